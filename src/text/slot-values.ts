// What the names in a template stand for.
import { kernel, world } from "../rules/ambient.ts";
import { type Entity, isEntity } from "../world/entity.ts";

/** The entity that holds the clock, the score and every module's globals. */
export const STORY_ID = "rulewright:story";

export type Slots = Readonly<Record<string, unknown>>;

export interface Scope {
  readonly slots: Slots;
  readonly actor: Entity | undefined;
}

/** A slot's value or, failing that, the entity with this id, or a field of either: "radio.tuned.channel". Last, a global. */
export function lookUp(name: string, scope: Scope, observer: Entity | undefined): unknown {
  if (Object.hasOwn(scope.slots, name)) return scope.slots[name];
  const found = name === "actor" ? scope.actor : name === "observer" ? observer : world.entity(name);
  const dot = found === undefined ? name.lastIndexOf(".") : -1;
  if (dot < 0) return found;
  const [owner, field] = [name.slice(0, dot), name.slice(dot + 1)];
  return fieldOf(lookUp(owner, scope, observer), field) ?? fieldOf(fieldOf(world.entity(STORY_ID), owner), field);
}

/** An entity's fields are its components. */
function fieldOf(value: unknown, key: string): unknown {
  if (isEntity(value)) {
    const component = kernel("A template").state.keyOf(key);
    return component === undefined ? undefined : value.read(component);
  }
  return typeof value === "object" && value !== null && Object.hasOwn(value, key) ? (value as Slots)[key] : undefined;
}

/** A value that is no entity, list or message, as text. An object has none, unless it has a `toString` of its own. */
export function plainText(value: unknown, holder: string): string {
  const isObject = typeof value === "object" && value !== null;
  if (!isObject || (typeof value.toString === "function" && value.toString !== Object.prototype.toString))
    return String(value);
  const fields = Object.keys(value).join(", ") || "it has none";
  throw new Error(`${holder} holds an object, which cannot be written. Give one of its fields (${fields}).`);
}

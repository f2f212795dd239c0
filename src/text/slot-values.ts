// What the names in a template stand for.
import { world } from "../rules/ambient.ts";
import { keyOf } from "../world/definitions.ts";
import { type Entity, isEntity } from "../world/entity.ts";

export type Slots = Readonly<Record<string, unknown>>;

export interface Scope {
  readonly slots: Slots;
  readonly actor: Entity | undefined;
}

/** A slot's value or, failing that, the entity with this id, or a field of either: "radio.tuned.channel". */
export function lookUp(name: string, scope: Scope, observer: Entity | undefined): unknown {
  if (Object.hasOwn(scope.slots, name)) return scope.slots[name];
  const found = name === "actor" ? scope.actor : name === "observer" ? observer : world.entity(name);
  const dot = found === undefined ? name.lastIndexOf(".") : -1;
  return dot < 0 ? found : fieldOf(lookUp(name.slice(0, dot), scope, observer), name.slice(dot + 1));
}

/** An entity's fields are its components. */
function fieldOf(value: unknown, key: string): unknown {
  if (isEntity(value)) {
    const component = keyOf(key);
    return component === undefined ? undefined : value.read(component);
  }
  return typeof value === "object" && value !== null && Object.hasOwn(value, key) ? (value as Slots)[key] : undefined;
}

import { current, type Draft, Immer, isDraft, original } from "immer";
import type { ComponentType, Definition, EventType, FactType, Filled, Link, Part } from "./definitions.ts";
import { byFields, Entity } from "./entity.ts";
import { Fault } from "./fault.ts";
import { Destroyed, Emitted, MadeId, Spawned, Wrote } from "./journal-entries.ts";
import { BadData, type Fields, type Frozen, isPlainObject, type Json, NO_DATA } from "./json.ts";
import { ALL_KEYS } from "./parts.ts";
import type { Slot } from "./shape.ts";
import type { State } from "./state.ts";

/** The only way to change the world. */
export interface Transaction {
  spawn(id: string | undefined, ...parts: Part[]): Entity;
  spawn(...parts: Part[]): Entity;
  /** Adds components, or replaces their data. */
  set(entity: Entity, ...parts: Part[]): void;
  /** Changes some fields of a component that the entity has. `undefined` clears an optional field. */
  patch<Data>(entity: Entity, component: ComponentType<Data>, fields: NoInfer<Partial<Frozen<Data>>>): void;
  /** Changes a component that the entity has, through an immer draft. */
  update<Data>(entity: Entity, component: ComponentType<Data>, recipe: (draft: Draft<Data>) => unknown): void;
  remove(entity: Entity, component: ComponentType): void;
  /** Removes the entity, and every relation's link to it. */
  destroy(entity: Entity): void;
  record(fact: Filled<FactType>): void;
  emit(event: Filled<EventType>): void;
}

// A checker freezes what is stored; immer would also freeze the author's own objects.
const immer = new Immer({ autoFreeze: false });

/** `(draft) => draft.count++` and `(draft) => draft.list.pop()` return by accident what immer would take for new data. */
function isReplacement(result: unknown, draft: unknown): boolean {
  if (!isDraft(draft)) return true;
  if (typeof result !== "object" || result === null || isDraft(result)) return false;
  return Array.isArray(result) === Array.isArray(draft) && current(draft) === original(draft);
}

/** Checks each write, journals it, and passes it to the store. */
export class Writer {
  /** No more of the open transaction's facts than this await their reactions. With none, no dispatch need look. */
  unheard = 0;

  constructor(private readonly state: State) {}

  spawn(id: string | undefined, parts: readonly Part[]): Entity {
    const { store, journal } = this.state;
    if (id === "") this.fail("An entity's id cannot be empty.");
    if (id !== undefined && store.find(id)) this.fail(`There is already an entity "${id}".`);
    const entity = store.handleFor(id ?? this.makeId());
    journal.add(new Spawned(entity));
    store.admit(entity);
    this.set(entity, parts);
    return entity;
  }

  set(entity: Entity, parts: readonly Part[]): void {
    this.checkName(entity);
    for (const part of parts) this.writeChecked(entity, this.unwrap(part, "component"), part.data);
  }

  patch(entity: Entity, given: ComponentType, fields: object): void {
    this.checkName(entity);
    if (this.state.store.reads !== undefined) {
      byFields(entity, given, Object.keys(fields ?? {}), () => this.patch(entity, given, fields));
      return;
    }
    const before = entity.get(given) as Fields;
    const component = this.state.meet(given);
    try {
      const data = component.checker.patched(before, fields as Fields);
      this.replace(entity, component, before as Json, data);
      const { written } = this.state;
      if (entity.order < written.declared) written.noteChange(entity, component.name, before, data, fields as Fields);
    } catch (error) {
      this.reject(error, component, entity);
    }
  }

  update(entity: Entity, component: ComponentType, recipe: (draft: never) => unknown): void {
    this.checkName(entity);
    const data = immer.produce(entity.get(component), (draft: unknown) => {
      const result = recipe(draft as never);
      if (result instanceof Promise) {
        // The rest of the async recipe will reject on the revoked draft. The fault is already reported, so ignore that.
        result.catch(() => {});
        this.fail("tx.update needs a recipe that is not async.");
      }
      return isReplacement(result, draft) ? result : undefined;
    });
    // The recipe is the author's code, and may have destroyed the entity.
    this.checkName(entity);
    this.writeChecked(entity, component, data);
  }

  remove(entity: Entity, given: ComponentType): void {
    if (given?.kind !== "component") this.fail("tx.remove takes a component: Lid, not Lid().");
    this.checkName(entity);
    const component = this.state.components[given.key] ?? given;
    this.write(entity, component, undefined);
    const { written } = this.state;
    if (entity.order < written.declared) written.noteWhole(entity, component.name);
  }

  destroy(entity: Entity): void {
    const { store, journal } = this.state;
    this.checkName(entity);
    store.reads?.add(entity.parts.outlineOf(ALL_KEYS));
    for (const relation of store.relations) {
      for (const source of [...store.pointingAt(entity, relation.key)]) this.unlink(source, relation, entity.id);
    }
    for (const slot of entity.shape.slots) this.write(entity, slot, undefined);
    this.state.written.forget(entity);
    journal.add(new Destroyed(entity, entity.order));
    store.dismiss(entity);
  }

  record(filled: Filled<FactType>, rule: string | null): void {
    const { facts, journal, step } = this.state;
    const type = this.unwrap(filled, "fact");
    this.state.meetFact(type);
    const fact = Object.freeze({ type: type.name, data: this.conform(type, filled.data), step, rule });
    journal.add(facts.record(type, fact));
    this.unheard++;
  }

  emit(filled: Filled<EventType>): void {
    const type = this.unwrap(filled, "event");
    const event = Object.freeze({ type: type.name, data: this.conform(type, filled.data) });
    this.state.journal.add(new Emitted(type, event));
  }

  private writeChecked(entity: Entity, given: ComponentType, input: unknown): void {
    const { written } = this.state;
    const component = this.state.meet(given);
    const data = this.conform(component, input, entity);
    if (entity.order < written.declared) {
      // Of an object only the fields that differ count, since a rule that sets one field must give them all.
      if (component.isRelation || data === NO_DATA || !isPlainObject(data)) written.noteWhole(entity, component.name);
      else written.noteChange(entity, component.name, entity.read(component.key), data);
    }
    this.write(entity, component, data);
  }

  private write(entity: Entity, slot: Slot, data: Json | undefined): void {
    const before = entity.read(slot.key);
    if (before !== data) this.replace(entity, slot, before, data);
  }

  private replace(entity: Entity, slot: Slot, before: Json | undefined, data: Json | undefined): void {
    this.state.journal.add(new Wrote(entity, slot, before, data));
    this.state.store.put(entity, slot, data);
  }

  private unlink(entity: Entity, relation: Slot, id: string): void {
    const link = entity.read(relation.key) as Link;
    if (typeof link.to === "string") this.write(entity, relation, undefined);
    else {
      const rest = { ...link, to: link.to.filter((other) => other !== id) };
      this.write(entity, relation, this.conform(relation as ComponentType, rest, entity));
    }
  }

  private conform(type: Definition, data: unknown, on?: Entity): Json {
    try {
      return type.checker.whole(data);
    } catch (error) {
      return this.reject(error, type, on);
    }
  }

  private reject(error: unknown, { kind, name }: Definition, on: Entity | undefined): never {
    if (!(error instanceof BadData)) throw error;
    return this.state.journal.abort(error.toFault(name, on ? `on "${on.id}"` : `in a new ${kind}`));
  }

  private makeId(): string {
    const { state } = this;
    state.journal.add(new MadeId(state, state.madeIds));
    while (state.store.find(`#${++state.madeIds}`));
    return `#${state.madeIds}`;
  }

  private checkName(entity: Entity): void {
    if (!(entity instanceof Entity)) {
      if (typeof entity === "function") this.fail("A write needs an entity. To get a handle's, call it: lamp().");
      this.fail(`A write needs an entity, not ${typeof entity === "string" ? `the id "${entity}"` : entity}.`);
    }
    if (entity.store !== this.state.store) this.fail(`"${entity.id}" belongs to another engine.`);
    if (entity.order < 0) this.fail(`"${entity.id}" does not exist, so it cannot be written to.`);
  }

  private unwrap<Of extends Definition>(filled: Filled<Of>, kind: Of["kind"]): Of {
    if (filled?.of?.kind === kind) return filled.of;
    if (typeof filled === "function") this.fail(`Call "${(filled as Definition).name}" with its data to write it.`);
    const given = filled?.of ? `the ${filled.of.kind} "${filled.of.name}"` : JSON.stringify(filled);
    return this.fail(`Expected ${kind === "event" ? "an" : "a"} ${kind} with its data, not ${given}.`);
  }

  private fail(message: string): never {
    return this.state.journal.abort(new Fault("INVALID_WRITE", message));
  }
}

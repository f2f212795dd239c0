import { type Draft, Immer } from "immer";
import { conform } from "./conform.ts";
import type { ComponentType, Definition, EventType, FactType, Filled, Link, Part } from "./definitions.ts";
import { Entity, type Row } from "./entity.ts";
import { Destroyed, Emitted, Spawned, Wrote } from "./entries.ts";
import { Fault } from "./fault.ts";
import { Undoable } from "./journal.ts";
import { BadData, type Frozen, type Json } from "./json.ts";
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

// conform freezes what is stored; immer would also freeze the author's own objects.
const immer = new Immer({ autoFreeze: false });

/** Checks each write, journals it, and passes it to the store. */
export class Writer {
  /** Counts facts ever recorded, so that a dispatch that recorded none need not look for them. */
  recordings = 0;

  constructor(private readonly state: State) {}

  spawn(id: string | undefined, parts: readonly Part[]): Entity {
    const { store, journal } = this.state;
    if (id === "") this.#fail("An entity's id cannot be empty.");
    if (id !== undefined && store.find(id)) this.#fail(`There is already an entity "${id}".`);
    const row = store.rowFor(id ?? this.#makeId());
    journal.add(new Spawned(row));
    store.admit(row);
    this.set(row.entity, parts);
    return row.entity;
  }

  set(entity: Entity, parts: readonly Part[]): void {
    const row = this.#rowOf(entity);
    for (const part of parts) this.#check(row, this.#unwrap(part, "component"), part.data);
  }

  patch(entity: Entity, component: ComponentType, fields: object): void {
    const row = this.#rowOf(entity);
    this.#check(row, component, { ...(entity.get(component) as object), ...fields });
  }

  update(entity: Entity, component: ComponentType, recipe: (draft: never) => unknown): void {
    const row = this.#rowOf(entity);
    const data = immer.produce(entity.get(component), (draft: unknown) => {
      const result = recipe(draft as never);
      if (result instanceof Promise) this.#fail("tx.update needs a recipe that is not async.");
      // `(draft) => draft.count++` returns a value by accident, which immer would take for the new data.
      return typeof draft === "object" && typeof result !== "object" ? undefined : result;
    });
    this.#check(row, component, data);
  }

  remove(entity: Entity, component: ComponentType): void {
    if (component?.kind !== "component") this.#fail("tx.remove takes a component: Lid, not Lid().");
    this.#write(this.#rowOf(entity), component, undefined);
  }

  destroy(entity: Entity): void {
    const { store, journal } = this.state;
    const row = this.#rowOf(entity);
    for (const relation of store.relations) {
      for (const source of [...store.pointingAt(row, relation.key)]) this.#unlink(source.row, relation, entity.id);
    }
    for (const slot of row.shape.slots) this.#write(row, slot, undefined);
    journal.add(new Destroyed(row, row.order));
    store.dismiss(row);
  }

  record(filled: Filled<FactType>, rule: string | null): void {
    const { facts, journal, step } = this.state;
    const type = this.#unwrap(filled, "fact");
    this.state.meetFact(type);
    const fact = Object.freeze({ type: type.name, data: this.#conform(type, filled.data), step, rule });
    journal.add(facts.record(type, fact));
    this.recordings++;
  }

  emit(filled: Filled<EventType>): void {
    const type = this.#unwrap(filled, "event");
    const event = Object.freeze({ type: type.name, data: this.#conform(type, filled.data) });
    this.state.journal.add(new Emitted(type, event));
  }

  #check(row: Row, component: ComponentType, data: unknown): void {
    this.state.meet(component);
    this.#write(row, component, this.#conform(component, data, row.entity));
  }

  #write(row: Row, slot: Slot, data: Json | undefined): void {
    const before = row.read(slot.key);
    if (before === data) return;
    this.state.journal.add(new Wrote(row, slot, before, data));
    this.state.store.put(row, slot, data);
  }

  #unlink(row: Row, relation: Slot, id: string): void {
    const link = row.read(relation.key) as Link;
    if (typeof link.to === "string") this.#write(row, relation, undefined);
    else this.#check(row, relation as ComponentType, { ...link, to: link.to.filter((other) => other !== id) });
  }

  #conform({ kind, name, schema }: Definition, data: unknown, on?: Entity): Json {
    try {
      return conform(schema, data);
    } catch (error) {
      if (!(error instanceof BadData)) throw error;
      return this.state.journal.abort(error.toFault(name, on ? `on "${on.id}"` : `in a new ${kind}`));
    }
  }

  #makeId(): string {
    const { state } = this;
    const before = state.madeIds;
    state.journal.add(
      new Undoable(() => {
        state.madeIds = before;
      }),
    );
    while (state.store.find(`#${++state.madeIds}`));
    return `#${state.madeIds}`;
  }

  #rowOf(entity: Entity): Row {
    if (!(entity instanceof Entity)) {
      this.#fail(`A write needs an entity, not ${typeof entity === "string" ? `the id "${entity}"` : entity}.`);
    }
    const { row } = entity;
    if (row.owner !== this.state.store) this.#fail(`"${entity.id}" belongs to another engine.`);
    if (row.order < 0) this.#fail(`"${entity.id}" does not exist, so it cannot be written to.`);
    return row;
  }

  #unwrap<Of extends Definition>(filled: Filled<Of>, kind: Of["kind"]): Of {
    if (filled?.of?.kind === kind) return filled.of;
    if (typeof filled === "function") this.#fail(`Call "${(filled as Definition).name}" with its data to write it.`);
    return this.#fail(`Expected a ${kind} with its data, not ${filled?.of ? `the ${filled.of.kind} "${filled.of.name}"` : JSON.stringify(filled)}.`);
  }

  #fail(message: string): never {
    return this.state.journal.abort(new Fault("INVALID_WRITE", message));
  }
}

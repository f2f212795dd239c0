import type { ComponentType } from "./definitions.ts";
import type { EntityIndex } from "./entity-index.ts";
import { type Fields, type Frozen, type Json, setField } from "./json.ts";
import { ALL_KEYS, ANY_COMPONENT, EntityParts, type Reads } from "./parts.ts";
import type { Shape, Slot } from "./shape.ts";

/** @internal What an entity, and an entry that undoes a change to it, need of its store. */
export interface EntityStore {
  reads: Reads | undefined;
  spawned: number;
  find(id: string): Entity | undefined;
  put(entity: Entity, slot: Slot, data: Json | undefined): void;
  admit(entity: Entity, order: number): void;
  dismiss(entity: Entity): void;
}

/** A stable handle: one object for an id, through writes, undo and restore, that always reads current data. */
export class Entity {
  // The store's fields are on the handle itself: in a large world each further hop is a cache miss.
  /** @internal */
  shape: Shape;
  /** @internal */
  readonly store: EntityStore;
  /** @internal Which of the ids that rules name this is, or -1. */
  named: number;
  /** @internal Where its data begins in its shape's cells. */
  row: number;
  /** @internal Its place in spawning order, or negative while it does not exist. */
  order: number;
  /** @internal By relation, the entities that point here. */
  inbound: (EntityIndex<Entity> | undefined)[] | undefined;
  /** @internal What `target` last gave. */
  lastTarget: Entity | undefined;
  readonly id: string;
  /** @internal A second id that `is` matches. See `Store.alias`. */
  alias: string | undefined;
  /** @internal There are none until something that is tracked reads it. */
  knownParts: EntityParts | undefined;

  /** @internal */
  constructor(id: string, store: EntityStore, shape: Shape, named: number) {
    // This is their order in memory, with the most used first.
    this.shape = shape;
    this.store = store;
    this.named = named;
    this.row = 0;
    this.order = -1;
    this.id = id;
    this.inbound = this.lastTarget = this.alias = this.knownParts = undefined;
  }

  /** The id that rules know it by: its own, unless it stands in for an entity that the game declared. */
  get declaredId(): string {
    return this.alias ?? this.id;
  }

  /** False once it is destroyed, or its spawning undone. It then has no components. */
  get exists(): boolean {
    const { reads } = this.store;
    reads?.add(reads.isCoarse ? this.parts.makeup : this.parts.existence);
    return this.order >= 0;
  }

  has(component: ComponentType): boolean {
    const { reads } = this.store;
    reads?.add(reads.isCoarse ? this.parts.makeup : this.parts.presenceOf(component.key), component.key);
    return this.shape.placeOf(component.key) >= 0;
  }

  /** The component's data, which must be there. */
  get<Data>(component: ComponentType<Data>): Frozen<Data> {
    const data = this.read(component.key);
    if (data !== undefined) return data as Frozen<Data>;
    throw new Error(`"${this.id}" ${this.exists ? "has" : "does not exist, so it has"} no ${component.name}.`);
  }

  maybe<Data>(component: ComponentType<Data>): Frozen<Data> | undefined {
    return this.read(component.key) as Frozen<Data> | undefined;
  }

  /** One field of a component, if it has both. A search then knows that the other fields make no difference. */
  field<Data, Name extends keyof Data & string>(
    component: ComponentType<Data>,
    name: Name,
  ): Frozen<Data[Name]> | undefined {
    const { key } = component;
    this.store.reads?.add(this.parts.dataOf(key), key, name);
    const place = this.shape.placeOf(key);
    return place < 0 ? undefined : ((this.dataAt(place) as Fields)[name] as Frozen<Data[Name]>);
  }

  /** The entity that its relation points to, if it has that relation and the entity exists. */
  target(relation: ComponentType<{ to: string }>): Entity | undefined {
    const link = this.read(relation.key) as { readonly to: string } | undefined;
    if (link === undefined) return undefined;
    const last = this.lastTarget;
    if (last !== undefined && last.id === link.to && last.exists) return last;
    if (typeof link.to !== "string") throw new TypeError(`The ${relation.name} of "${this.id}" has no one id in "to".`);
    this.lastTarget = this.store.find(link.to);
    return this.lastTarget;
  }

  /** @internal */
  read(key: number): Json | undefined {
    const { reads } = this.store;
    const place = this.shape.placeOf(key);
    reads?.add(reads.isCoarse && place < 0 ? this.parts.makeup : this.parts.dataOf(key), key);
    return place < 0 ? undefined : this.dataAt(place);
  }

  /** @internal By its place among the shape's slots. */
  dataAt(place: number): Json {
    return this.shape.cells[this.row + place] as Json;
  }

  /** @internal */
  get parts(): EntityParts {
    this.knownParts ??= new EntityParts(this.id);
    return this.knownParts;
  }

  /** @internal */
  components(): Record<string, Json> {
    const components: Record<string, Json> = {};
    const { reads } = this.store;
    reads?.add(this.parts.outlineOf(ALL_KEYS), ANY_COMPONENT);
    this.shape.slots.forEach(({ name, key }, at) => {
      reads?.add(this.parts.dataOf(key), key);
      setField(components, name, this.dataAt(at));
    });
    return components;
  }

  /** @internal Whether its components are these very objects, and no others. */
  hasJust(components: Readonly<Fields>): boolean {
    const { slots } = this.shape;
    let at = 0;
    for (const name in components) if (name !== slots[at]?.name || components[name] !== this.dataAt(at++)) return false;
    return at === slots.length;
  }

  toString(): string {
    return this.id;
  }

  toJSON(): string {
    return this.id;
  }

  /** @internal What console.log shows. */
  [Symbol.for("nodejs.util.inspect.custom")](): object {
    return { id: this.id, ...this.components() };
  }
}

/** Runs `work`, which goes by nothing but these fields of one component, so that a footprint need have no more. */
export function byFields<Value>(entity: Entity, { key }: Slot, fields: readonly string[], work: () => Value): Value {
  const { store } = entity;
  const { reads } = store;
  if (reads === undefined) return work();
  reads.add(entity.parts.presenceOf(key), key);
  for (const field of fields) reads.add(entity.parts.dataOf(key), key, field);
  store.reads = undefined;
  try {
    return work();
  } finally {
    store.reads = reads;
  }
}

export function isEntity(value: unknown): value is Entity {
  return value instanceof Entity;
}

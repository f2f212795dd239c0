import type { ComponentType } from "./definitions.ts";
import type { Frozen, Json } from "./json.ts";
import type { Members } from "./members.ts";
import type { Shape } from "./shape.ts";

/** @internal The store's side of an entity. */
export class Row {
  /** Its place in spawning order, or -1 while it does not exist. */
  order = -1;
  values: Json[] = [];
  /** By relation, the entities that point here. */
  inbound: (Members | undefined)[] | undefined;
  readonly entity: Entity;

  constructor(
    id: string,
    readonly owner: object,
    public shape: Shape,
  ) {
    this.entity = new Entity(id, this);
  }

  read(key: number): Json | undefined {
    const place = this.shape.placeOf(key);
    return place < 0 ? undefined : this.values[place];
  }
}

/** A stable handle: one object for an id, through writes, undo and restore, that always reads current data. */
export class Entity {
  readonly id: string;
  readonly #row: Row;

  /** @internal */
  constructor(id: string, row: Row) {
    this.id = id;
    this.#row = row;
  }

  /** @internal */
  get row(): Row {
    return this.#row;
  }

  /** False once it is destroyed, or its spawning undone. It then has no components. */
  get exists(): boolean {
    return this.#row.order >= 0;
  }

  has(component: ComponentType): boolean {
    return this.#row.shape.placeOf(component.key) >= 0;
  }

  /** The component's data, which must be there. */
  get<Data>(component: ComponentType<Data>): Frozen<Data> {
    const data = this.maybe(component);
    if (data !== undefined) return data;
    throw new Error(`"${this.id}" ${this.exists ? "has" : "does not exist, so it has"} no ${component.name}.`);
  }

  maybe<Data>(component: ComponentType<Data>): Frozen<Data> | undefined {
    return this.#row.read(component.key) as Frozen<Data> | undefined;
  }

  toString(): string {
    return this.id;
  }

  toJSON(): string {
    return this.id;
  }
}

export function isEntity(value: unknown): value is Entity {
  return value instanceof Entity;
}

import type { Json } from "./json.ts";

/** A component's name and key. A component that is known only from a snapshot has nothing more. */
export interface Slot {
  readonly name: string;
  readonly key: number;
}

export const KINDS = [
  "string",
  "integer",
  "fraction",
  "boolean",
  "array",
  "object",
  "function",
  "undefined",
  "other",
  "entity",
] as const;
export type Kind = (typeof KINDS)[number];

const MAX_SHAPES = 50_000;
const SPARE_CELLS = 256;

/** An entity, as far as its shape is concerned. */
interface RowOwner {
  shape: Shape;
  row: number;
}

/** What the rule index can know of a value: its kind and, for an entity, its set of components. */
export class Shape {
  /** By component key, where entities of this shape keep that component's data, or -1. */
  private readonly places: number[] = [];
  /** By component key, the shape with that component added or removed. */
  readonly neighbours = new Map<number, Shape>();
  /**
   * A row for each entity of this shape: the entity, then its data in the order of the slots. In a large world, one
   * dense array is far likelier to be in the processor's cache than an array for each entity.
   */
  readonly cells: (RowOwner | Json | undefined)[] = [];
  private used = 0;

  constructor(
    /** Unique in an engine, and small, for the rule index to keep arrays by. */
    readonly number: number,
    readonly kind: Kind,
    /** Sorted by name, so that neither shapes nor snapshots depend on the order of writes. */
    readonly slots: readonly Slot[] = [],
  ) {
    slots.forEach(({ key }, place) => {
      while (this.places.length <= key) this.places.push(-1);
      this.places[key] = place;
    });
  }

  placeOf(key: number): number {
    return key < this.places.length ? (this.places[key] as number) : -1;
  }

  /** Takes in an entity whose shape differs by one component. `added` is its data, if it is new. */
  receive(entity: RowOwner, added: Json | undefined): void {
    const { shape: old, row } = entity;
    const { slots, cells } = this;
    // An entity with no components has no row, so that nothing here keeps a dead one's handle.
    if (slots.length > 0) cells[this.used++] = entity;
    entity.shape = this;
    entity.row = this.used;
    for (const { key } of slots) {
      const place = old.placeOf(key);
      cells[this.used++] = place < 0 ? added : old.cells[row + place];
    }
    if (old.slots.length > 0) old.vacate(row);
  }

  /** The last row fills the gap. */
  private vacate(row: number): void {
    const { cells } = this;
    const width = this.slots.length + 1;
    this.used -= width;
    if (row - 1 < this.used) (cells[this.used] as RowOwner).row = row;
    for (let at = 0; at < width; at++) {
      cells[row - 1 + at] = cells[this.used + at];
      cells[this.used + at] = undefined;
    }
    if (cells.length > 4 * this.used + SPARE_CELLS) cells.length = this.used;
  }
}

/** Gives entities with the same components the same shape. It is only a cache, so it may be cleared. */
export class Shapes {
  #count = KINDS.indexOf("entity");
  readonly bare = new Shape(this.#count++, "entity");
  readonly #known = new Map<string, Shape>([["", this.bare]]);

  toggle(shape: Shape, slot: Slot): Shape {
    return shape.neighbours.get(slot.key) ?? this.#link(shape, slot);
  }

  #link(shape: Shape, slot: Slot): Shape {
    if (this.#known.size >= MAX_SHAPES) this.#forget();
    const slots =
      shape.placeOf(slot.key) < 0
        ? [...shape.slots, slot].sort((left, right) => (left.name < right.name ? -1 : 1))
        : shape.slots.filter(({ key }) => key !== slot.key);
    const signature = slots.map(({ key }) => key).join();
    const neighbour = this.#known.get(signature) ?? new Shape(this.#count++, "entity", slots);
    this.#known.set(signature, neighbour);
    shape.neighbours.set(slot.key, neighbour);
    return neighbour;
  }

  #forget(): void {
    for (const shape of this.#known.values()) shape.neighbours.clear();
    this.#known.clear();
    this.#known.set("", this.bare);
  }
}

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

const MAX_LAYOUTS = 50_000;
const SPARE_CELLS = 256;

/** A set of components, and the order in which an entity keeps their data. It holds no data itself. */
export class Layout {
  /** By component key, the place of that component's data, or -1. */
  readonly places: number[] = [];
  /** By component key, the layout with that component added or removed. */
  readonly neighbours = new Map<number, Layout>();

  constructor(
    /** Unique among its `Layouts`, and small, for the rule index to keep arrays by. */
    readonly number: number,
    /** Sorted by name, so that neither layouts nor snapshots depend on the order of writes. */
    readonly slots: readonly Slot[] = [],
  ) {
    slots.forEach(({ key }, place) => {
      while (this.places.length <= key) this.places.push(-1);
      this.places[key] = place;
    });
  }
}

/** Gives the same components the same layout, in every engine that shares a rulebook. It is only a cache. */
export class Layouts {
  // Lower numbers are for the other kinds of value.
  #count = KINDS.indexOf("entity");
  readonly bare = new Layout(this.#count++);
  readonly #known = new Map<string, Layout>([["", this.bare]]);

  toggle(layout: Layout, slot: Slot): Layout {
    return layout.neighbours.get(slot.key) ?? this.#link(layout, slot);
  }

  #link(layout: Layout, slot: Slot): Layout {
    if (this.#known.size >= MAX_LAYOUTS) this.#forget();
    const others = layout.slots.filter(({ key }) => key !== slot.key);
    const slots =
      others.length < layout.slots.length
        ? others
        : [...others, slot].sort((left, right) => (left.name < right.name ? -1 : 1));
    const signature = slots.map(({ key }) => key).join();
    const neighbour = this.#known.get(signature) ?? new Layout(this.#count++, slots);
    this.#known.set(signature, neighbour);
    layout.neighbours.set(slot.key, neighbour);
    return neighbour;
  }

  #forget(): void {
    for (const layout of this.#known.values()) layout.neighbours.clear();
    this.#known.clear();
    this.#known.set("", this.bare);
  }
}

/** An entity, as far as its shape is concerned. */
interface RowOwner {
  shape: Shape;
  row: number;
}

/** What the rule index can know of a value: its kind and, for an entity, its set of components. */
export class Shape {
  // Copied from the layout, so that a read need not fetch that too.
  readonly number: number;
  readonly slots: readonly Slot[];
  private readonly places: readonly number[];
  /**
   * A row for each entity of this shape: the entity, then its data in the order of the slots. In a large world, one
   * dense array is far likelier to be in the processor's cache than an array for each entity.
   */
  readonly cells: (RowOwner | Json | undefined)[] = [];
  private used = 0;

  constructor(
    readonly layout: Layout,
    readonly kind: Kind,
  ) {
    this.number = layout.number;
    this.slots = layout.slots;
    this.places = layout.places;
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

  /** Takes in an entity that has no components yet, with its data in the order of the slots. */
  receiveWhole(entity: RowOwner, data: readonly Json[]): void {
    const { cells } = this;
    let { used } = this;
    if (data.length > 0) cells[used++] = entity;
    entity.shape = this;
    entity.row = used;
    for (const one of data) cells[used++] = one;
    this.used = used;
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

/** One store's shape for each layout. It is only a cache, so it may be cleared. */
export class Shapes {
  readonly bare: Shape;
  readonly #known = new Map<Layout, Shape>();

  constructor(private readonly layouts: Layouts) {
    this.bare = this.of(layouts.bare);
  }

  toggle(shape: Shape, slot: Slot): Shape {
    return this.of(this.layouts.toggle(shape.layout, slot));
  }

  of(layout: Layout): Shape {
    let shape = this.#known.get(layout);
    if (shape === undefined) {
      if (this.#known.size >= MAX_LAYOUTS) this.#known.clear();
      shape = new Shape(layout, "entity");
      this.#known.set(layout, shape);
    }
    return shape;
  }
}

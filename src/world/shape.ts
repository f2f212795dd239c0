/** The part of a component that a shape needs: all there is of one known only from a snapshot. */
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

/** What the rule index can know of a value: its kind and, for an entity, its set of components. */
export class Shape {
  /** By component key, where entities of this shape keep that component's data, or -1. */
  private readonly places: number[] = [];
  /** By component key, the shape with that component added or removed. */
  readonly neighbours = new Map<number, Shape>();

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
}

/** Gives entities with the same components the same shape. Only speed depends on that, so it may forget. */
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

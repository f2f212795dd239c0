import { Changes, type EntityChanges } from "./changes.ts";
import { type Entity, isEntity } from "./entity.ts";
import type { Logged, Ring } from "./facts.ts";
import type { Json } from "./json.ts";
import type { State } from "./state.ts";
import { componentsIn, type EntityImage } from "./store-image.ts";
import type { FieldMasks } from "./written-fields.ts";

/**
 * Its place in spawning order, or -1 if it is gone; the components that were set; those that were removed; and, if
 * that has changed, all that has ever been written to it.
 */
export type EntityDelta = readonly [
  id: string,
  order: number,
  set: Record<string, Json>,
  removed?: string[],
  written?: FieldMasks,
];

/** Of the earlier facts of this type, those with an `order` from `from` to `to` remain. The added lie on either side. */
export interface FactsDelta {
  readonly type: string;
  readonly from: number;
  readonly to: number;
  readonly added: readonly Logged[];
}

/** How one state differs from an earlier one. */
export interface Delta {
  readonly step: number;
  readonly madeIds: number;
  readonly random: readonly number[];
  readonly entities: readonly EntityDelta[];
  readonly facts: readonly FactsDelta[];
}

/** The whole state in the form of a delta. Its entities can be iterated once, later, and show the state as it is now. */
export type Whole = Omit<Delta, "entities"> & { readonly entities: Iterable<EntityDelta> };

/** A ring of facts as of the last delta. */
interface ToldFacts {
  readonly oldest: Logged;
  readonly newest: Logged;
  /** In their places in the ring. */
  readonly items: Logged[];
}

/** Tells what has changed since it was last asked, by a turn, an undo or a restore alike, at the cost of that change. */
export class DeltaTracker {
  private readonly changes = new Changes((entity) => {
    if (this.originals?.has(entity) === false) this.originals.set(entity, this.entire(entity));
  });
  /** By type of fact. */
  private readonly told = new Map<string, ToldFacts>();
  /** While a whole state is being read, the entities that have changed since, as they were. */
  private originals: Map<Entity, EntityDelta> | undefined = undefined;

  constructor(private readonly state: State) {
    state.store.changes.push(this.changes);
    this.takeFacts();
  }

  /** Only between transactions. What was written and then undone is left out. */
  take(): Delta {
    const entities = this.changes.take().flatMap((changes) => this.deltaOf(changes));
    return { entities, facts: this.takeFacts(), ...this.counters };
  }

  /** Only one can be read at a time, and only between transactions. */
  whole(): Whole {
    const { store, facts } = this.state;
    this.originals = new Map();
    return {
      ...this.counters,
      entities: this.asTheyWere(store.everythingMadeOrNot().slice(), this.originals),
      facts: Array.from(facts.rings, ([type, ring]) => ({ type, from: 0, to: facts.recorded, added: ring.select({}) })),
    };
  }

  private *asTheyWere(
    entities: readonly (Entity | EntityImage)[],
    originals: ReadonlyMap<Entity, EntityDelta>,
  ): Generator<EntityDelta> {
    try {
      for (const entity of entities) {
        yield isEntity(entity)
          ? (originals.get(entity) ?? this.entire(entity))
          : [entity.id, entity.order, componentsIn(entity)];
      }
    } finally {
      this.originals = undefined;
    }
  }

  private entire(entity: Entity): EntityDelta {
    const written = this.state.written.of(entity);
    return written
      ? [entity.id, entity.order, entity.components(), [], written]
      : [entity.id, entity.order, entity.components()];
  }

  private get counters(): Pick<Delta, "step" | "madeIds" | "random"> {
    const { step, madeIds, dice } = this.state;
    return { step, madeIds, random: dice.state };
  }

  private deltaOf({ entity, existed, exists, components, formerMask, isReplaced }: EntityChanges): EntityDelta[] {
    const { id, order } = entity;
    if (!exists) return existed ? [[id, -1, {}]] : [];
    const changed = components.filter(({ before, after }) => before !== after);
    const set = Object.fromEntries(
      changed.flatMap(({ slot, after }) => (after === undefined ? [] : [[slot.name, after]])),
    );
    const removed = changed.flatMap(({ slot, after }) => (after === undefined ? slot.name : []));
    const written = this.state.written.of(entity);
    if (formerMask && formerMask.mask !== written) return [[id, order, set, removed, written ?? {}]];
    if (removed.length > 0) return [[id, order, set, removed]];
    return changed.length > 0 || isReplaced ? [[id, order, set]] : [];
  }

  private takeFacts(): FactsDelta[] {
    const { rings } = this.state.facts;
    const types = new Set([...this.told.keys(), ...rings.keys()]);
    return [...types].flatMap((type) => this.takeRing(type, rings.get(type)));
  }

  /** A ring changes only at its ends: an undo takes back the newest, and may bring back the oldest. */
  private takeRing(type: string, ring: Ring | undefined): FactsDelta[] {
    if (ring === undefined || ring.total === 0) {
      return this.told.delete(type) ? [{ type, from: 0, to: -1, added: [] }] : [];
    }
    const { oldest, newest, items = [] } = this.told.get(type) ?? {};
    const at = (place: number): Logged => ring.items[place % ring.keep] as Logged;
    let first = Math.max(0, ring.total - ring.keep);
    const last = ring.total - 1;
    if (at(first) === oldest && at(last) === newest) return [];
    this.told.set(type, { oldest: at(first), newest: at(last), items });
    const isNew = (place: number): boolean =>
      items[place % ring.keep] !== at(place) || at(place).order < (oldest?.order ?? Infinity);
    const added: Logged[] = [];
    const add = (place: number): void => {
      items[place % ring.keep] = at(place);
      added.push(at(place));
    };
    while (first <= last && isNew(first)) add(first++);
    let kept = last;
    while (kept >= first && isNew(kept)) kept--;
    for (let place = kept + 1; place <= last; place++) add(place);
    return [
      first <= kept ? { type, from: at(first).order, to: at(kept).order, added } : { type, from: 0, to: -1, added },
    ];
  }
}

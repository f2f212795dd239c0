// A journal cannot outlast its process. A reversal is what undoing one would do, as plain JSON.
import { Changes, type EntityChanges } from "./changes.ts";
import { type Fact, Recorded } from "./facts.ts";
import type { Entry } from "./journal.ts";
import { MadeId } from "./journal-entries.ts";
import { Drew } from "./random.ts";
import { restoreSnapshot, type Snapshot, takeSnapshot } from "./snapshot.ts";
import { countBelow } from "./sorted.ts";
import type { State } from "./state.ts";
import type { FieldMasks } from "./written-fields.ts";

type Components = Snapshot["entities"][number]["components"];
/** Items to put back into a list, each with its index, in rising order. */
type Returns<Item> = readonly (readonly [place: number, item: Item])[];

export interface Reversal {
  /** Facts from this step onwards are removed. */
  readonly step: number;
  readonly madeIds?: number | undefined;
  readonly random?: readonly number[] | undefined;
  readonly spawned: readonly string[];
  readonly destroyed: Returns<string>;
  readonly changed: readonly (readonly [id: string, set: Components, removed: readonly string[]])[];
  readonly forgotten: Returns<Fact>;
  readonly written: readonly (readonly [id: string, mask: FieldMasks | null])[];
}

/** The `order` of each entity and fact that undoing brings back. */
export interface Returning {
  readonly entities: readonly number[];
  readonly facts: readonly number[];
}

const ascending = (one: number, other: number): number => one - other;

function placed<Item>(items: [order: number, item: Item][], countBefore: (order: number) => number): Returns<Item> {
  return items.sort(([one], [other]) => one - other).map(([order, item], at) => [countBefore(order) + at, item]);
}

/** `entries` are oldest first, and began at `step`. `later` is what is brought back in undoing all that followed them. */
export function reversalOf(
  { store, facts }: State,
  step: number,
  entries: readonly Entry[],
  later: readonly Returning[],
): { readonly reversal: Reversal; readonly returning: Returning } {
  const changes = Changes.of(entries);
  const forgotten = entries.flatMap((entry) =>
    entry instanceof Recorded && entry.forgotten && entry.forgotten.fact.step < step ? entry.forgotten : [],
  );
  const destroyed = changes.flatMap(({ entity, formerOrder }): [number, string][] =>
    formerOrder === undefined ? [] : [[formerOrder, entity.id]],
  );
  const laterBelow = (kind: keyof Returning, order: number): number =>
    later.reduce((sum, { [kind]: orders }) => sum + countBelow(orders.length, (at) => orders[at] as number, order), 0);
  const entitiesBelow = (order: number): number => store.countBefore(order) + laterBelow("entities", order);
  return {
    reversal: {
      step,
      madeIds: entries.find((entry) => entry instanceof MadeId)?.before,
      random: entries.find((entry) => entry instanceof Drew)?.before.getState(),
      spawned: changes.flatMap((one) =>
        one.exists && (!one.existed || one.formerOrder !== undefined) ? one.entity.id : [],
      ),
      destroyed: placed(destroyed, entitiesBelow),
      changed: changes.flatMap(changeBack),
      forgotten: placed(
        forgotten.map(({ order, fact }) => [order, fact]),
        (order) => facts.countBelow(order) + laterBelow("facts", order),
      ),
      written: changes.flatMap(({ entity, formerMask }) => (formerMask ? [[entity.id, formerMask.mask ?? null]] : [])),
    },
    returning: {
      entities: destroyed.map(([order]) => order),
      facts: forgotten.map(({ order }) => order).sort(ascending),
    },
  };
}

/** A destroyed entity is rebuilt from scratch, since another entity may now have its id. */
function changeBack({ entity, existed, formerOrder, components }: EntityChanges): Reversal["changed"] {
  const changed = components.filter(({ before, after }) =>
    formerOrder === undefined ? JSON.stringify(before) !== JSON.stringify(after) : before !== undefined,
  );
  if (!existed || changed.length === 0) return [];
  const set = changed.flatMap(({ slot, before }) => (before === undefined ? [] : [[slot.name, before]]));
  const removed = changed.flatMap(({ slot, before }) => (before === undefined ? slot.name : []));
  return [[entity.id, Object.fromEntries(set), removed]];
}

function withReturns<Item>(items: readonly Item[], returns: Returns<Item>): Item[] {
  const whole = [...items];
  for (const [place, item] of returns) whole.splice(place, 0, item);
  return whole;
}

/** Undoes what a reversal stands for. If its data no longer meets the schemas, it throws and changes nothing. */
export function reverse(state: State, reversal: Reversal): void {
  const now = takeSnapshot(state);
  const { step, madeIds = now.madeIds, random = now.random } = reversal;
  const components = new Map(now.entities.map(({ id, components }) => [id, components]));
  for (const id of reversal.spawned) components.delete(id);
  const ids = withReturns([...components.keys()], reversal.destroyed);
  for (const [id, set, removed] of reversal.changed) {
    const kept = Object.entries(components.get(id) ?? {}).filter(([name]) => !removed.includes(name));
    components.set(id, { ...Object.fromEntries(kept), ...set });
  }
  const masks = state.written.byId();
  for (const [id, mask] of reversal.written) {
    if (mask === null) masks.delete(id);
    else masks.set(id, mask);
  }
  const entities = ids.map((id) => ({ id, components: components.get(id) ?? {} }));
  const facts = withReturns(
    now.facts.filter((fact) => fact.step < step),
    reversal.forgotten,
  );
  restoreSnapshot(state, { ...now, step, madeIds, random, entities, facts });
  state.restoreWritten(masks);
}

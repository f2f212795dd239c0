// A journal cannot outlast its process. A reversal is what undoing one would do, as plain JSON.
import type { Entity } from "./entity.ts";
import { Destroyed, MadeId, Spawned, Wrote } from "./entries.ts";
import { type Fact, type Logged, Recorded } from "./facts.ts";
import type { Entry } from "./journal.ts";
import type { Json } from "./json.ts";
import { Drew } from "./random.ts";
import { restoreSnapshot, type Snapshot, takeSnapshot } from "./snapshot.ts";
import { countBelow } from "./sorted.ts";
import type { State } from "./state.ts";
import { type FieldMasks, Marked } from "./written.ts";

type Components = Snapshot["entities"][number]["components"];
/** Things to put back into a list, each with the place that it is to have, the first first. */
type Returns<Item> = readonly (readonly [place: number, item: Item])[];

export interface Reversal {
  /** Facts of this step and later go. */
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

/** An entity before the entries, and each of its components that they wrote, before and after. */
interface Touched {
  readonly isNew: boolean;
  destroyedAt: number | undefined;
  readonly data: Map<string, { readonly before: Json | undefined; after: Json | undefined }>;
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
  const touched = new Map<Entity, Touched>();
  const masks = new Map<string, FieldMasks | null>();
  const forgotten: Logged[] = [];
  for (const entry of entries) {
    if (entry instanceof Wrote || entry instanceof Spawned || entry instanceof Destroyed) touch(touched, entry);
    else if (entry instanceof Marked && !masks.has(entry.entity.id)) masks.set(entry.entity.id, entry.before ?? null);
    else if (entry instanceof Recorded && entry.forgotten && entry.forgotten.fact.step < step)
      forgotten.push(entry.forgotten);
  }
  const all = [...touched];
  const destroyed = all.flatMap(([{ id }, { destroyedAt }]): [number, string][] =>
    destroyedAt === undefined ? [] : [[destroyedAt, id]],
  );
  const laterBelow = (kind: keyof Returning, order: number): number =>
    later.reduce((sum, { [kind]: orders }) => sum + countBelow(orders.length, (at) => orders[at] as number, order), 0);
  const entitiesBelow = (order: number): number => {
    const present = store.everything.list();
    return countBelow(present.length, (at) => (present[at] as Entity).order, order) + laterBelow("entities", order);
  };
  return {
    reversal: {
      step,
      madeIds: entries.find((entry) => entry instanceof MadeId)?.before,
      random: entries.find((entry) => entry instanceof Drew)?.before.getState(),
      spawned: all.flatMap(([{ id }, { isNew, destroyedAt }]) => (isNew || destroyedAt !== undefined ? id : [])),
      destroyed: placed(destroyed, entitiesBelow),
      changed: all.flatMap(([{ id }, past]) => changeBack(id, past)),
      forgotten: placed(
        forgotten.map(({ order, fact }) => [order, fact]),
        (order) => facts.countBelow(order) + laterBelow("facts", order),
      ),
      written: [...masks],
    },
    returning: {
      entities: destroyed.map(([order]) => order),
      facts: forgotten.map(({ order }) => order).sort(ascending),
    },
  };
}

function touch(touched: Map<Entity, Touched>, entry: Wrote | Spawned | Destroyed): void {
  const past = touched.get(entry.entity) ?? {
    isNew: entry instanceof Spawned,
    destroyedAt: undefined,
    data: new Map(),
  };
  touched.set(entry.entity, past);
  // What is spawned again under the same id is another entity, and is simply removed.
  if (past.isNew || past.destroyedAt !== undefined) return;
  if (entry instanceof Destroyed) past.destroyedAt = entry.order;
  else if (entry instanceof Wrote) {
    const { before } = past.data.get(entry.slot.name) ?? entry;
    past.data.set(entry.slot.name, { before, after: entry.after });
  }
}

function changeBack(id: string, { data }: Touched): Reversal["changed"] {
  const changes = [...data].filter(([, { before, after }]) => JSON.stringify(before) !== JSON.stringify(after));
  if (changes.length === 0) return [];
  const set = changes.flatMap(([name, { before }]) => (before === undefined ? [] : [[name, before]]));
  return [[id, Object.fromEntries(set), changes.flatMap(([name, { before }]) => (before === undefined ? name : []))]];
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

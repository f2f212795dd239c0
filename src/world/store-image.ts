// Entities and their indexes, for any number of stores to start from. A store makes each entity only when it is first
// wanted, so a session of a large world costs what is played of it.
import { targetsOf } from "./definitions.ts";
import type { Entity } from "./entity.ts";
import { getOrCreate } from "./get-or-create.ts";
import type { Json } from "./json.ts";
import type { Layout } from "./shape.ts";

export interface EntityImage {
  readonly id: string;
  readonly order: number;
  readonly layout: Layout;
  /** In the order of the layout's slots. It is frozen, so every copy can hold the same objects. */
  readonly data: readonly Json[];
}

/** Each list is of ids, in spawning order. */
export interface StoreImage {
  readonly entities: ReadonlyMap<string, EntityImage>;
  readonly ids: readonly string[];
  /** Of the last of them, or -1. */
  readonly lastOrder: number;
  /** By component key. */
  readonly holders: ReadonlyMap<number, readonly string[]>;
  /** By the id that they point to, and then by the relation's key. */
  readonly sources: ReadonlyMap<string, ReadonlyMap<number, readonly string[]>>;
}

export function imageOfEntity(entity: Entity): EntityImage {
  const { id, order, shape } = entity;
  return { id, order, layout: shape.layout, data: shape.slots.map((_, place) => entity.dataAt(place)) };
}

export const componentsIn = ({ layout, data }: EntityImage): Record<string, Json> =>
  Object.fromEntries(layout.slots.map(({ name }, place) => [name, data[place] as Json]));

export function indexEntities(entities: readonly EntityImage[], relationKeys: ReadonlySet<number>): StoreImage {
  const [holders, sources] = [new Map<number, string[]>(), new Map<string, Map<number, string[]>>()];
  for (const { id, layout, data } of entities) {
    for (const [place, { key }] of layout.slots.entries()) {
      getOrCreate(holders, key, () => []).push(id);
      for (const target of relationKeys.has(key) ? targetsOf(data[place]) : []) {
        const byRelation = getOrCreate(sources, target, () => new Map<number, string[]>());
        getOrCreate(byRelation, key, () => []).push(id);
      }
    }
  }
  const ids = entities.map(({ id }) => id);
  return {
    entities: new Map(entities.map((entity) => [entity.id, entity])),
    ids,
    lastOrder: entities.at(-1)?.order ?? -1,
    holders,
    sources,
  };
}

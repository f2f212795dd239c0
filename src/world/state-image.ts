// A copy of a state that has been checked already. Unlike a snapshot it is not JSON, and is very quick to start from.
import type { ComponentType, FactType } from "./definitions.ts";
import { type Fact, FactLog } from "./facts.ts";
import { lazy } from "./lazy.ts";
import type { State } from "./state.ts";
import { imageOfEntity, indexEntities, type StoreImage } from "./store-image.ts";

/** It leaves out the random numbers, and the record of what has been written. */
export interface StateImage {
  readonly components: readonly ComponentType[];
  readonly factTypes: readonly FactType[];
  readonly store: () => StoreImage;
  readonly spawned: number;
  readonly facts: readonly Fact[];
  readonly step: number;
  readonly madeIds: number;
}

export function takeImage({ components, factTypes, store, facts, step, madeIds }: State): StateImage {
  const entities = store.everything.list().map(imageOfEntity);
  const relationKeys = new Set(store.relations.map(({ key }) => key));
  return {
    components: components.filter((component) => component !== undefined),
    factTypes: [...factTypes.values()],
    store: lazy(() => indexEntities(entities, relationKeys)),
    spawned: store.spawned,
    facts: facts.select(undefined),
    step,
    madeIds,
  };
}

/** Fills a new state, which must have the same `Layouts` as the one that the image was taken from. */
export function startFromImage(state: State, image: StateImage): void {
  const { store } = state;
  for (const component of image.components) state.declare(component);
  for (const type of image.factTypes) state.meetFact(type);
  store.startFrom(image.store());
  store.spawned = image.spawned;
  state.facts = new FactLog(image.facts);
  state.step = image.step;
  state.madeIds = image.madeIds;
}

// A copy of a state that has been checked already. Unlike a snapshot it is not JSON, and is very quick to start from.
import type { ComponentType, FactType } from "./definitions.ts";
import { type Fact, FactLog } from "./facts.ts";
import type { Json } from "./json.ts";
import type { Layout } from "./shape.ts";
import type { State } from "./state.ts";

interface EntityImage {
  readonly id: string;
  readonly order: number;
  readonly layout: Layout;
  /** In the order of the layout's slots. It is frozen, so every copy can hold the same objects. */
  readonly data: readonly Json[];
}

/** It leaves out the random numbers, and the record of what has been written. */
export interface StateImage {
  readonly components: readonly ComponentType[];
  readonly factTypes: readonly FactType[];
  readonly entities: readonly EntityImage[];
  readonly spawned: number;
  readonly facts: readonly Fact[];
  readonly step: number;
  readonly madeIds: number;
}

export function takeImage({ components, factTypes, store, facts, step, madeIds }: State): StateImage {
  return {
    components: components.filter((component) => component !== undefined),
    factTypes: [...factTypes.values()],
    entities: store.everything.list().map((entity) => {
      const { id, order, shape } = entity;
      return { id, order, layout: shape.layout, data: shape.slots.map((_, place) => entity.dataAt(place)) };
    }),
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
  for (const { id, order, layout, data } of image.entities) store.admitWhole(store.handleFor(id), order, layout, data);
  store.spawned = image.spawned;
  state.facts = new FactLog(image.facts);
  state.step = image.step;
  state.madeIds = image.madeIds;
}

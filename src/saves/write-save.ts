// Writing a save needs none of the engine, so a page can do it for its worker.
import { hash } from "../world/hash.ts";
import type { Snapshot } from "../world/snapshot.ts";
import type { FieldMasks } from "../world/written.ts";
import { changesBetween } from "./entity-changes.ts";

export const FORMAT = 1;
export const HEAD = '{"rulewright":"save"';

/** What a save holds besides the snapshot. */
export interface Playthrough {
  /** The seed that it began with. */
  readonly seed: number;
  /** False while the opening waits for an answer. */
  readonly hasBegun: boolean;
}

/** All that writing a save takes of an edition. It is plain JSON, so it can outlast the edition's code. */
export interface Imprint {
  readonly id: string;
  readonly release: number;
  readonly versions: readonly (readonly [string, number])[];
  readonly relations: readonly string[];
  /** The names of the components that its modules list. The imprint of an older stored world has none. */
  readonly components?: readonly string[];
  readonly declared: Snapshot["entities"];
}

export function writeSave(
  { id, release, versions, relations, components = [], declared }: Imprint,
  current: Snapshot,
  { seed, hasBegun }: Playthrough,
  written: ReadonlyMap<string, FieldMasks> = new Map(),
): string {
  const { step, madeIds, random, facts } = current;
  const entities = changesBetween(declared, current.entities, written, new Set(relations));
  const held = new Set(entities.flatMap(({ now = {} }) => Object.keys(now)));
  const listed = components.filter((name) => held.has(name));
  const state = { step, madeIds, random, entities, facts };
  const save = JSON.stringify({ game: id, release, seed, hasBegun, versions, listed, ...state });
  return `${HEAD},"format":${FORMAT},"check":"${hash(save)}","save":${save}}\n`;
}

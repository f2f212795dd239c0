// Writing a save needs none of the engine, so a page can do it for its worker.
import { hash } from "../world/hash.ts";
import type { Snapshot } from "../world/snapshot.ts";
import { changesBetween } from "./changes.ts";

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
  readonly declared: Snapshot["entities"];
}

export function writeSave(
  { id, release, versions, relations, declared }: Imprint,
  current: Snapshot,
  { seed, hasBegun }: Playthrough,
): string {
  const { step, madeIds, random, facts } = current;
  const entities = changesBetween(declared, current.entities, new Set(relations));
  const save = JSON.stringify({ game: id, release, seed, hasBegun, versions, step, madeIds, random, entities, facts });
  return `${HEAD},"format":${FORMAT},"check":"${hash(save)}","save":${save}}\n`;
}

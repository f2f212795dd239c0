// Writing a save needs none of the engine, so a page can do it for its worker.
import type { Playthrough } from "../session/lifecycle.ts";
import { hash } from "../world/hash.ts";
import type { Snapshot } from "../world/snapshot.ts";
import type { FieldMasks } from "../world/written-fields.ts";
import { changesBetween } from "./entity-changes.ts";

export const FORMAT = 1;
export const HEAD = '{"rulewright":"save"';

/** All that writing a save takes of the game. It is plain JSON, so it can outlast the game's code. */
export interface SaveHeader {
  readonly id: string;
  readonly release: number;
  readonly versions: readonly (readonly [string, number])[];
  readonly relations: readonly string[];
  /** The names of the components that its modules list. The header of an older stored world has none. */
  readonly components?: readonly string[];
  readonly declared: Snapshot["entities"];
}

export function writeSave(
  { id, release, versions, relations, components = [], declared }: SaveHeader,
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

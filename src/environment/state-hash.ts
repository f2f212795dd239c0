// A state's hash is made from those of its entities, so each is hashed once for as long as it is unchanged.
import { BOOKKEEPING } from "../agents/exact/trials.ts";
import { SceneProgress, scenePhase } from "../story/scenes.ts";
import { STORY_ID } from "../story/story-info.ts";
import { Elapsed, type Time } from "../story/time.ts";
import { Timer } from "../story/timers.ts";
import type { DataOf } from "../world/definitions.ts";
import type { EntityState, WorldState } from "../world/immutable-state.ts";
import { isPlainObject } from "../world/json.ts";
import { compare, EMPTY, type Vector } from "../world/vector.ts";

/** Odd numbers with their bits well mixed, one for each 32 bits of the hash. */
const MULTIPLIERS = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f];
const NOTHING = [0, 0, 0, 0];
const leftOut = new Set(BOOKKEEPING.map(({ name }) => name));
const digests = new WeakMap<EntityState, readonly number[]>();

const withSortedKeys = (_: string, value: unknown): unknown =>
  isPlainObject(value)
    ? Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)))
    : value;

function mix(hash: number, word: number, multiplier: number): number {
  const product = Math.imul(hash ^ word, multiplier);
  return product ^ (product >>> 15);
}

function digest(value: unknown): readonly number[] {
  const text = JSON.stringify(value, withSortedKeys);
  return MULTIPLIERS.map((multiplier) => {
    let hash = multiplier;
    for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at), multiplier);
    return hash;
  });
}

function digestOf(entity: EntityState): readonly number[] {
  const parts = Object.entries(entity.components);
  const kept = parts.filter(([name]) => !leftOut.has(name));
  const known = kept.length === 0 && parts.length > 0 ? NOTHING : digest([entity.id, Object.fromEntries(kept)]);
  digests.set(entity, known);
  return known;
}

function itemsOf<Item>(vector: Vector<Item>): Item[] {
  const items: Item[] = [];
  compare(EMPTY, vector, (_place, _was, item) => item && items.push(item));
  return items;
}

/** Timers and scenes are taken relative to now. Of the clock and scenes' ages, only `timesRead` count. */
export function hashOf(
  { entities, facts }: Pick<WorldState, "entities" | "facts">,
  timesRead: ReadonlySet<string>,
  question: unknown,
): string {
  const all = itemsOf(entities);
  const now = all.find(({ id }) => id === STORY_ID)?.components[Elapsed.name] as unknown as Time;
  const [sum, series] = [[...NOTHING], [...NOTHING]];
  const add = (words: readonly number[]): void => {
    for (let at = 0; at < sum.length; at++) sum[at] = ((sum[at] as number) + (words[at] as number)) | 0;
  };
  // Queries give entities in the order of their spawning, and timers that are due together fire in it.
  const addInOrder = (words: readonly number[]): void => {
    for (let at = 0; at < series.length; at++)
      series[at] = mix(series[at] as number, words[at] as number, MULTIPLIERS[at] as number);
  };
  const timers: DataOf<typeof Timer>[] = [];
  for (const entity of all) {
    const timer = entity.components[Timer.name] as DataOf<typeof Timer> | undefined;
    const scene = entity.components[SceneProgress.name] as DataOf<typeof SceneProgress> | undefined;
    if (timer) timers.push({ ...timer, due: timer.due - now[timer.unit] });
    else if (scene) {
      const { turn, minute, ...rest } = scene;
      const isAgeRead = timesRead.has(scenePhase(entity.id, rest.isHappening));
      const age = isAgeRead ? [now.turns - turn, now.minutes - minute] : !rest.isHappening && now.turns === turn;
      add(digest([entity.id, rest, age]));
    } else (entity.id.startsWith("rulewright:") ? add : addInOrder)(digests.get(entity) ?? digestOf(entity));
  }
  timers.sort((one, other) => one.unit.localeCompare(other.unit) || one.due - other.due);
  add(series);
  const logs = facts.map(({ type, total, items }) => [type, total, itemsOf(items).map(({ fact }) => fact.data)]);
  add(digest([timers, logs, timesRead.has("") && now, question ?? null]));
  return sum.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

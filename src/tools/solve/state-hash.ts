// A state's hash is the XOR of one for each component's data, so a turn changes it by what its journal wrote.
import { createHash } from "node:crypto";
import type { Engine } from "../../commands/engine.ts";
import { Pronouns, Them } from "../../parser/pronouns.ts";
import { Request } from "../../story/requests.ts";
import { SceneProgress, scenePhase } from "../../story/scenes.ts";
import { Score } from "../../story/score.ts";
import { STORY_ID } from "../../story/story-info.ts";
import { Elapsed } from "../../story/time.ts";
import { Timer, TimerChanges } from "../../story/timers.ts";
import { Variants } from "../../text/variants.ts";
import { Changes } from "../../world/changes.ts";
import type { Entity } from "../../world/entity.ts";
import type { Entry } from "../../world/journal.ts";
import { Emitted } from "../../world/journal-entries.ts";
import { type Fields, type Json, sameValue } from "../../world/json.ts";
import { CLOCK, STEP } from "../../world/parts.ts";
import type { Slot } from "../../world/shape.ts";
import type { Relevance } from "./relevance.ts";

/** Components that affect only text. */
export const TEXT_ONLY: readonly Slot[] = [Variants, Pronouns, Them];
/** These hold readings of the clock, so `contextKey` gives them relative to now. */
const TIMED: readonly Slot[] = [Elapsed, Timer, TimerChanges, SceneProgress];
const HASHED_SEPARATELY = new Set([...TEXT_ONLY, ...TIMED].map(({ key }) => key));
const LEAVING = new Set<unknown>(["undo", "restore", "restart", "quit"]);
const MAX_DIGESTS = 200_000;

/** The net effect of a turn on one component. */
export interface Change {
  readonly entity: Entity;
  readonly slot: Slot;
  readonly before: Json | undefined;
  readonly after: Json | undefined;
}

const EXISTENCE: Slot = { name: "", key: -1 };

export const placeOf = ({ entity, slot }: Pick<Change, "entity" | "slot">): string => `${slot.key}:${entity.id}`;

/** A score, less whether the player likes to be told of it. */
const withoutNotify = (score: Json | undefined): Json | undefined => score && { ...(score as Fields), notify: true };

/** Whether a turn has asked the session to leave this playthrough. */
export const isLeaving = (entries: readonly Entry[]): boolean =>
  entries.some((one) => one instanceof Emitted && one.of === Request && LEAVING.has((one.event.data as Fields).kind));

export function changesIn(entries: readonly Entry[]): Change[] {
  const all = Changes.of(entries).flatMap(({ entity, existed, exists, components }): Change[] => [
    { entity, slot: EXISTENCE, before: existed || undefined, after: exists || undefined },
    ...components.map(({ slot, before, after }) =>
      slot.key === Score.key
        ? { entity, slot, before: withoutNotify(before), after: withoutNotify(after) }
        : { entity, slot, before, after },
    ),
  ]);
  // A timer, a scene or the holder of variants is nothing but its one component.
  const isBookkeeping = (entity: Entity): boolean =>
    entity.id.startsWith("rulewright:") || all.some((one) => one.entity === entity && one.slot.key === Timer.key);
  return all.filter(
    ({ entity, slot, before, after }) => !sameValue(before, after) && !(slot === EXISTENCE && isBookkeeping(entity)),
  );
}

export class StateHasher {
  private readonly digests = new Map<string, bigint>();
  /** By entity, its place in spawning order at the start. */
  private readonly firstOrder: ReadonlyMap<Entity, number>;

  constructor(
    private readonly engine: Engine,
    private readonly relevance: Relevance,
  ) {
    this.firstOrder = new Map(engine.kernel.store.everything.list().map((one) => [one, one.order]));
  }

  /** 128 bits, so that no search that fits in memory is likely to see two alike. */
  digest(text: string): bigint {
    let digest = this.digests.get(text);
    if (digest === undefined) {
      if (this.digests.size >= MAX_DIGESTS) this.digests.clear();
      digest = BigInt(`0x${createHash("sha256").update(text).digest("hex").slice(0, 32)}`);
      this.digests.set(text, digest);
    }
    return digest;
  }

  matters({ slot }: Change): boolean {
    return !HASHED_SEPARATELY.has(slot.key) && !this.relevance.unread.has(slot.key);
  }

  /** The value to XOR into a state's hash for these changes. `clamp` maps capped counters to their caps. */
  hashOfChanges(changes: readonly Change[], clamp?: (place: string, data: Json) => Json): bigint {
    let hashOfChanges = 0n;
    for (const change of changes) {
      const place = placeOf(change);
      for (const data of [change.before, change.after]) {
        if (data !== undefined)
          hashOfChanges ^= this.digest(`${place}\0${JSON.stringify(clamp ? clamp(place, data) : data)}`);
      }
    }
    return hashOfChanges;
  }

  /** Timers, scenes, what play has made, and whatever the rules read of the clock and the facts, as they are now. */
  contextKey(): string {
    const { store, state } = this.engine.kernel;
    const { times, facts } = this.relevance;
    const now = this.engine.require(STORY_ID).get(Elapsed);
    const timers = store.holders(Timer.key).list();
    const scenes = store.holders(SceneProgress.key).list();
    const logs = [...facts].map((name) => {
      const type = name === undefined ? undefined : state.factTypes.get(name);
      return name !== undefined && type === undefined ? [] : state.facts.select(type);
    });
    // Lists are in spawning order, so a rule can tell which of two things was made first.
    const made = store.everything
      .list()
      .filter((one) => this.firstOrder.get(one) !== one.order && !one.id.startsWith("rulewright:") && !one.has(Timer));
    return JSON.stringify([
      made.map(({ id }) => id),
      timers.map((timer) => timer.get(Timer)).map((timer) => ({ ...timer, due: timer.due - now[timer.unit] })),
      scenes.map((scene) => {
        const { turn, minute, ...rest } = scene.get(SceneProgress);
        const isAgeRead = times.has(scenePhase(scene.id, rest.isHappening));
        const age = isAgeRead ? [now.turns - turn, now.minutes - minute] : !rest.isHappening && now.turns === turn;
        return [scene.id, rest, age];
      }),
      times.has(CLOCK) && now,
      times.has(STEP) && state.step,
      logs.map((log) => log.map(({ type, data, rule, step }) => [type, data, rule, times.has(STEP) && step])),
    ]);
  }
}

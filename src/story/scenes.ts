import * as z from "zod";
import { finderOf, kernel, stack, tx } from "../rules/ambient.ts";
import { derived, perEngine } from "../rules/derived.ts";
import { LoadError } from "../rules/errors.ts";
import { alone } from "../rules/fail-alone.ts";
import { labelled } from "../rules/guards.ts";
import { component } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import { SCENE_AGE, SCENE_TIMES } from "../world/parts.ts";
import type { Store } from "../world/store.ts";
import { didYouMean } from "../world/suggest.ts";
import { hasEnded } from "./score.ts";
import { asWorldEvent, playersFor } from "./shared/world-events.ts";
import { STORY_ID } from "./story-info.ts";
import { Elapsed, elapsed } from "./time.ts";

export interface SceneDefinition {
  /** With neither this nor `after`, it begins when play does. With both, it waits for both. */
  readonly begins?: () => boolean;
  /** It begins once this other scene has ended, or has ended in this way. */
  readonly after?: string | { readonly scene: string; readonly ending: string };
  /** The first time, it begins when play does, whatever `begins` and `after` say. */
  readonly atStart?: boolean;
  /** True, or the name of an ending. The default is never. */
  readonly ends?: () => boolean | string | undefined;
  /** If nothing ends it sooner, it ends after so long, with the ending "timeUp". */
  readonly lasts?: { readonly turns?: number; readonly minutes?: number };
  readonly recurring?: boolean;
  /** In place of all the rest: the scene is on whenever this holds, which keeps a history of any condition. */
  readonly while?: () => boolean;
}

export interface Scene {
  readonly isHappening: boolean;
  /** How often it has begun. */
  readonly times: number;
  /** How long since it began or, if it is over, since it ended. */
  readonly turns: number;
  readonly minutes: number;
  /** How it last ended: the name that `ends` gave, "ended" or "timeUp". */
  readonly ending: string | undefined;
  /** Whether it has ended since the clock last ticked. */
  readonly hasJustEnded: boolean;
}

declare module "../rules/module.ts" {
  interface RulesetOptions {
    readonly scenes?: Readonly<Record<string, SceneDefinition>>;
  }
}

const ProgressSchema = z.object({
  isHappening: z.boolean(),
  times: z.int(),
  /** When it last began or ended, and how often the scene that it comes after had ended by then. */
  turn: z.int(),
  minute: z.number(),
  cues: z.int(),
  ending: z.string().optional(),
});
type Progress = Readonly<z.output<typeof ProgressSchema>>;

/** Each scene that has ever begun is an entity with this. */
export const SceneProgress = component("rulewright:scene", ProgressSchema);
export const sceneId = (name: string): string => `rulewright:scene:${name}`;

const NOT_YET: Progress = { isHappening: false, times: 0, turn: 0, minute: 0, cues: 0 };

interface Plan extends Omit<SceneDefinition, "after"> {
  readonly name: string;
  readonly id: string;
  readonly find: () => Entity | undefined;
  /** Its name in fault messages. */
  readonly part: string;
  readonly after: { readonly scene: string; readonly ending?: string } | undefined;
  /** Finds the scene that it comes after. */
  readonly findEarlier: (() => Entity | undefined) | undefined;
}

const plans = derived((modules): ReadonlyMap<string, Plan> => {
  const declared = modules.flatMap(({ definition }) => Object.entries(definition.scenes ?? {}));
  return new Map(
    // Written out, so that all have one hidden class. Each is read twice a turn.
    declared.map(([name, { after, begins, atStart, ends, lasts, recurring, while: holds }]) => [
      name,
      {
        name,
        id: sceneId(name),
        find: finderOf(sceneId(name)),
        part: `scene "${name}"`,
        after: typeof after === "string" ? { scene: after } : after,
        findEarlier: after ? finderOf(sceneId(typeof after === "string" ? after : after.scene)) : undefined,
        begins,
        atStart,
        ends,
        lasts,
        recurring,
        while: holds,
      },
    ]),
  );
});

function planOf(name: string): Plan {
  const plan = plans().get(name);
  if (plan === undefined) throw new LoadError(`There is no scene "${name}".${didYouMean(name, plans().keys())}`);
  return plan;
}

const progressOf = ({ find }: Plan): Progress => find()?.get(SceneProgress) ?? NOT_YET;

export const sceneNames = (): Iterable<string> => plans().keys();

/** The ids of the scenes that others come after. */
export const followedScenes = (): string[] =>
  [...plans().values()].flatMap(({ after }) => (after ? sceneId(after.scene) : []));

export function verifyScenes(): void {
  for (const { after } of plans().values()) if (after) planOf(after.scene);
}

export function scene(name: string): Scene {
  const { isHappening, times, turn, minute, ending } = progressOf(planOf(name));
  const { turns, minutes } = times === 0 ? { turns: 0, minutes: 0 } : elapsed();
  const hasJustEnded = times > 0 && !isHappening && turns === turn;
  const known = { isHappening, times, turns: turns - turn, minutes: minutes - minute, ending, hasJustEnded };
  if (kernel("scene").store.reads === undefined) return known;
  // A search needs to know whether a scene's age or its count is read, since they never stop growing.
  return new Proxy(known, {
    get(_, field: keyof Scene) {
      if (field === "turns" || field === "minutes") noteAgeRead(name, isHappening);
      if (field === "times") kernel("scene").store.reads?.add(SCENE_TIMES, sceneId(name));
      return known[field];
    },
  });
}

/** Whether any scene's `hasJustEnded` is true. */
export function hasSceneJustEnded(store: Store): boolean {
  const isJustOver = (scene: Entity): boolean => {
    const { isHappening, turn } = scene.get(SceneProgress);
    return !isHappening && turn === store.find(STORY_ID)?.get(Elapsed).turns;
  };
  return store.holders(SceneProgress.key).list().some(isJustOver);
}

export const scenePhase = (id: string, isHappening: boolean): string => `${id}:${isHappening}`;

function noteAgeRead(name: string, isHappening: boolean): void {
  kernel("scene").store.reads?.add(SCENE_AGE, scenePhase(sceneId(name), isHappening));
}

/** A guard, or a `when`, that holds while a scene is happening. */
export function during(name: string): () => boolean {
  return labelled("during", [name], () => progressOf(planOf(name)).isHappening, "scene");
}

function predecessorEndings({ findEarlier }: Plan): number {
  const { times, isHappening } = findEarlier?.()?.get(SceneProgress) ?? NOT_YET;
  return isHappening ? times - 1 : times;
}

/** Whether it is left to the scene's own condition. Most scenes are over, or are waiting for another. */
function mayBegin(plan: Plan, { times, cues }: Progress): boolean {
  if (plan.while || (times === 0 && plan.atStart)) return true;
  if (times > 0 && !plan.recurring) return false;
  const { after } = plan;
  if (after && predecessorEndings(plan) <= cues) return false;
  return after?.ending === undefined || after.ending === scene(after.scene).ending;
}

function shouldBegin(plan: Plan, { times }: Progress): boolean {
  if (plan.while) return plan.while();
  return (times === 0 && plan.atStart) || plan.begins === undefined || plan.begins();
}

function endingDue(plan: Plan, { turn, minute }: Progress): string | undefined {
  const ending = plan.while ? !plan.while() : plan.ends?.();
  if (ending) return typeof ending === "string" ? ending : "ended";
  if (plan.lasts === undefined) return undefined;
  noteAgeRead(plan.name, true);
  const { turns = Infinity, minutes = Infinity } = plan.lasts;
  return elapsed().turns - turn >= turns || elapsed().minutes - minute >= minutes ? "timeUp" : undefined;
}

function note(plan: Plan, { isHappening, times, ending }: Pick<Progress, "isHappening" | "times" | "ending">): void {
  const { turns: turn, minutes: minute } = elapsed();
  tx.set(
    plan.find() ?? tx.spawn(plan.id),
    SceneProgress({ isHappening, times, turn, minute, cues: predecessorEndings(plan), ending }),
  );
}

/** How a scene stood as of a count of the writes to all the scenes' progress. */
interface Standing {
  readonly plan: Plan;
  writes: number;
  progress: Progress;
  /** Whether it is not happening, and cannot begin until another has changed. */
  isDormant: boolean;
}

const standings = perEngine((): Standing[] =>
  Array.from(plans().values(), (plan) => ({ plan, writes: -1, progress: NOT_YET, isDormant: false })),
);

/** Ends the scene if it is due to end, and returns whether it did. */
function end({ plan, progress }: Standing): boolean {
  const ending = endingDue(plan, progress);
  if (ending === undefined) return false;
  const audience = playersFor(() => endingDue(plan, progress) === ending);
  note(plan, { isHappening: false, times: progress.times, ending });
  asWorldEvent(() => stack("sceneEnds", plan.name, ending), audience);
  return true;
}

function begin({ plan, progress }: Standing): boolean {
  if (!shouldBegin(plan, progress)) return false;
  const audience = playersFor(() => shouldBegin(plan, progress));
  note(plan, { isHappening: true, times: progress.times + 1, ending: progress.ending });
  asWorldEvent(() => stack("sceneBegins", plan.name), audience);
  return true;
}

/**
 * One scene's end may begin another, so this repeats until nothing changes. None begins twice, so the loop ends.
 * A scene that fails stays as it was.
 */
export function changeScenes(): void {
  const all = standings();
  if (all.length === 0) return;
  const { store } = kernel("A scene");
  // A footprint must have every scene.
  const progresses = store.reads === undefined ? store.holders(SceneProgress.key) : undefined;
  let begun: readonly Plan[] | undefined;
  for (let isStill = false; !isStill && !hasEnded(); ) {
    isStill = true;
    for (const standing of all) {
      const { plan } = standing;
      if (standing.writes !== progresses?.writes) {
        standing.progress = progressOf(plan);
        standing.isDormant = !standing.progress.isHappening && !mayBegin(plan, standing.progress);
        standing.writes = progresses?.writes ?? -1;
      }
      if (standing.isDormant) continue;
      const change = standing.progress.isHappening ? end : begin;
      if ((change === begin && begun?.includes(plan)) || alone(plan.part, change, standing) !== true) continue;
      if (change === begin) begun = [...(begun ?? []), plan];
      if (hasEnded()) return;
      isStill = false;
    }
  }
}

import { z } from "zod";
import { stack, tx } from "../rules/ambient.ts";
import { derived } from "../rules/derived.ts";
import { component } from "../world/definitions.ts";
import { didYouMean } from "../world/suggest.ts";
import { storyState } from "./story.ts";
import { clock } from "./time.ts";

export interface SceneDefinition {
  /** The default is when play begins. */
  readonly begins?: () => boolean;
  /** True, or the name of an ending. The default is never. */
  readonly ends?: () => boolean | string | undefined;
  readonly recurring?: boolean;
  /** In place of all three: the scene is on whenever this holds, which keeps a history of any condition. */
  readonly while?: () => boolean;
}

export interface Scene {
  readonly isHappening: boolean;
  /** How often it has begun. */
  readonly times: number;
  /** How long since it began or, if it is over, since it ended. */
  readonly turns: number;
  readonly minutes: number;
  /** How it last ended: the name that `ends` gave, or "ended". */
  readonly ending: string | undefined;
  /** Whether it ended this very turn. */
  readonly hasJustEnded: boolean;
}

declare module "../rules/module.ts" {
  interface RulesetOptions {
    readonly scenes?: Readonly<Record<string, SceneDefinition>>;
  }
}

declare module "../rules/signatures.ts" {
  interface Signatures {
    /** Every given runs. */
    sceneBegins(name: string): void;
    sceneEnds(name: string, ending: string): void;
  }
}

const Progress = z.object({
  isHappening: z.boolean(),
  times: z.int(),
  turn: z.int(),
  minute: z.number(),
  ending: z.string().optional(),
});
export const Scenes = component("rulewright:scenes", z.record(z.string(), Progress));

const definitions = derived(
  (modules) => new Map(modules.flatMap(({ definition }) => Object.entries(definition.scenes ?? {}))),
);

const NOT_YET: Scene = { isHappening: false, times: 0, turns: 0, minutes: 0, ending: undefined, hasJustEnded: false };

export function scene(name: string): Scene {
  if (!definitions().has(name))
    throw new Error(`There is no scene "${name}".${didYouMean(name, definitions().keys())}`);
  const all = storyState().get(Scenes);
  const progress = Object.hasOwn(all, name) ? all[name] : undefined;
  if (progress === undefined) return NOT_YET;
  const { isHappening, times, turn, minute, ending } = progress;
  const turns = clock().turns - turn;
  return {
    isHappening,
    times,
    turns,
    minutes: clock().minutes - minute,
    ending,
    hasJustEnded: !isHappening && turns === 0,
  };
}

/** A guard, or a `when`, that holds while a scene is happening. */
export function during(name: string): () => boolean {
  return () => scene(name).isHappening;
}

/** One scene's end may begin another, so it goes round until all is still. None begins twice, so it does end. */
export function changeScenes(): void {
  const scenes = definitions();
  if (scenes.size === 0) return;
  const begun = new Set<string>();
  for (let isStill = false; !isStill; ) {
    isStill = true;
    for (const [name, { begins, ends, recurring, while: holds }] of scenes) {
      const { isHappening, times, ending: lastEnding } = scene(name);
      const mayBegin = !isHappening && !begun.has(name) && (times === 0 || recurring || holds);
      const ended = isHappening && (holds ? !holds() : ends?.());
      if (!ended && !(mayBegin && ((holds ?? begins)?.() ?? true))) continue;
      const ending = !ended ? lastEnding : ended === true ? "ended" : ended;
      const { turns: turn, minutes: minute } = clock();
      tx.patch(storyState(), Scenes, {
        [name]: { isHappening: !ended, times: ended ? times : times + 1, turn, minute, ending },
      });
      if (ended) stack("sceneEnds", name, ending as string);
      else {
        begun.add(name);
        stack("sceneBegins", name);
      }
      isStill = false;
    }
  }
}

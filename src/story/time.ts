import * as z from "zod";
import { tokenize, wordsOf } from "../parser/words.ts";
import { tx } from "../rules/ambient.ts";
import { derived } from "../rules/derived.ts";
import { restoreOnStop } from "../rules/stopping.ts";
import { language } from "../text/current-language.ts";
import { component } from "../world/definitions.ts";
import { CLOCK } from "../world/parts.ts";
import { storyInfo, storyState } from "./story-info.ts";

export const DAY = 24 * 60;

export interface Time {
  readonly turns: number;
  readonly minutes: number;
}

/** Counted from when play began, not from midnight, so that a save follows a change to the story's `startTime`. */
export const Elapsed = component("rulewright:elapsed", z.object({ turns: z.int(), minutes: z.number() }));

export const start: () => { readonly minutes: number } = derived(() => ({
  minutes: storyInfo().startTime === undefined ? 9 * 60 : timeOfDay(storyInfo().startTime),
}));

export function elapsed(): Time {
  return storyState().get(Elapsed);
}

/** How many turns have been finished, and how many minutes have passed since the midnight before the story began. */
export function clock(): Time {
  const story = storyState();
  story.store.reads?.add(CLOCK);
  const { turns, minutes } = story.get(Elapsed);
  return { turns, minutes: start().minutes + minutes };
}

export function advanceClock(minutes: number): void {
  tx.patch(storyState(), Elapsed, { minutes: elapsed().minutes + minutes });
}

export function withinDay(minutes: number): number {
  return ((minutes % DAY) + DAY) % DAY;
}

/** "9:30 pm", or else the present time, as whole minutes after midnight. */
export function timeOfDay(written?: string): number {
  if (written === undefined) return Math.floor(withinDay(clock().minutes));
  const minutes = language().readTime(wordsOf(tokenize(written)).filter((word) => word !== "."));
  if (minutes === undefined) throw new RangeError(`"${written}" is not a time, as "9:30 pm" and "21:30" are.`);
  return minutes;
}

export function usualMinutes(): number {
  return storyInfo().minutesPerTurn ?? 1;
}

let minutesThisTurn: number | undefined;
restoreOnStop(
  () => minutesThisTurn,
  (was) => {
    minutesThisTurn = was;
  },
);

/** Runs `work` with turns of this length. */
export function withTurnsOf(minutes: number, work: () => void): void {
  const outer = minutesThisTurn;
  minutesThisTurn = minutes;
  try {
    work();
  } finally {
    minutesThisTurn = outer;
  }
}

export function tick(): void {
  const story = storyState();
  const { turns, minutes } = story.get(Elapsed);
  tx.set(story, Elapsed({ turns: turns + 1, minutes: minutes + (minutesThisTurn ?? usualMinutes()) }));
}

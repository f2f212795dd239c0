import { z } from "zod";
import { tokenize, wordsOf } from "../parser/words.ts";
import { call, tx, world } from "../rules/ambient.ts";
import { current } from "../rules/transactor.ts";
import { language } from "../text/language.ts";
import { component } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import { sameValue } from "../world/json.ts";
import { recallValues, StoredValue, storeValues } from "./stored.ts";
import { storyState } from "./story.ts";

const DAY = 24 * 60;

export const Clock = component("rulewright:clock", z.object({ turns: z.int(), minutes: z.number() }));

export const Timer = component(
  "rulewright:timer",
  z.object({ unit: z.enum(["turns", "minutes"]), due: z.number(), name: z.string(), args: z.array(StoredValue) }),
);

/** How many turns have been finished, and how many minutes have passed since the midnight before the story began. */
export function clock(): { readonly turns: number; readonly minutes: number } {
  return storyState().get(Clock);
}

export function advanceClock(minutes: number): void {
  tx.patch(storyState(), Clock, { minutes: clock().minutes + minutes });
}

/** "9:30 pm" as minutes after midnight. */
export function timeOfDay(written: string): number {
  const minutes = language().readTime(wordsOf(tokenize(written)).filter((word) => word !== "."));
  if (minutes === undefined) throw new RangeError(`"${written}" is not a time, as "9:30 pm" and "21:30" are.`);
  return minutes;
}

function setTimer(unit: "turns" | "minutes", due: number, name: string, args: readonly unknown[]): void {
  const { book } = current("A timer").runtime;
  if (book.table(name, args.length) === undefined) {
    throw new Error(`A timer is to call "${name}", which has no rules.${book.hint(name, args.length)}`);
  }
  tx.spawn(Timer({ unit, due, name, args: storeValues(args) }));
}

/** Calls a function at the end of the turn that is `turns` after this one. */
export function schedule(turns: number, name: string, ...args: unknown[]): void {
  setTimer("turns", clock().turns + turns, name, args);
}

/** Calls a function at the end of the first turn to reach this time of day. */
export function scheduleAt(time: string | number, name: string, ...args: unknown[]): void {
  const { minutes } = clock();
  const wanted = typeof time === "string" ? timeOfDay(time) : time;
  setTimer("minutes", minutes + ((((wanted - minutes) % DAY) + DAY) % DAY), name, args);
}

function timersFor(name: string, args: readonly unknown[]): Entity[] {
  const stored = storeValues(args);
  return world.query(Timer).filter((timer) => {
    const data = timer.get(Timer);
    return data.name === name && sameValue(data.args.slice(0, stored.length), stored);
  });
}

/** Cancels the timers for a function, or only those whose arguments begin with these. */
export function unschedule(name: string, ...args: unknown[]): void {
  for (const timer of timersFor(name, args)) tx.destroy(timer);
}

export function isScheduled(name: string, ...args: unknown[]): boolean {
  return timersFor(name, args).length > 0;
}

/** One that is set while these fire waits for the next turn, so that a timer may set itself. */
export function fireTimers(shouldStop: () => boolean): void {
  for (const timer of world.query(Timer)) {
    const data = timer.maybe(Timer);
    if (data === undefined || data.due > clock()[data.unit] || shouldStop()) continue;
    tx.destroy(timer);
    const args = recallValues(data.args);
    if (args) call(data.name, ...args);
  }
}

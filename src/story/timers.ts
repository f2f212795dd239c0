import * as z from "zod";
import { call, kernel, tx, world } from "../rules/ambient.ts";
import { perEngine } from "../rules/derived.ts";
import { alone } from "../rules/fail-alone.ts";
import { restoreOnStop } from "../rules/stopping.ts";
import { component } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import { sameValue } from "../world/json.ts";
import { hasEnded } from "./score.ts";
import { isPresent, sharing, tryAsPlayer } from "./shared/players.ts";
import { asWorldEvent, timerOwner } from "./shared/world-events.ts";
import { recallValues, StoredValue, storeValues } from "./stored-actions.ts";
import { storyState } from "./story-info.ts";
import { clock, DAY, elapsed, type Time, timeOfDay, withinDay } from "./time.ts";

type Unit = keyof Time;

export const Timer = component(
  "rulewright:timer",
  z.object({
    unit: z.enum(["turns", "minutes"]),
    due: z.number(),
    name: z.string(),
    args: z.array(StoredValue),
    /** In a shared world, the character whose turn set it. */
    by: z.string().optional(),
  }),
);

/** On the story, and written anew whenever a timer comes or goes. */
export const TimerChanges = component("rulewright:timerChanges", z.object({ count: z.int() }));

/** The timers in the order that they fall due, so that a turn need look only at the first. */
interface TimerQueue extends Record<Unit, Entity[]> {
  /** The `TimerChanges` object that it was built for. An undo or a restore replaces that object, forcing a rebuild. */
  stamp: unknown;
}

const cachedQueue = perEngine((): TimerQueue => ({ stamp: undefined, turns: [], minutes: [] }));
const dueOf = (timer: Entity): number => timer.get(Timer).due;

function queue(): TimerQueue {
  const known = cachedQueue();
  const stamp = storyState().get(TimerChanges);
  // A footprint must have the timers themselves.
  if (known.stamp === stamp && kernel("A timer").store.reads === undefined) return known;
  const timers = world.query(Timer).sort((one, other) => dueOf(one) - dueOf(other));
  const counting = (unit: Unit): Entity[] => timers.filter((timer) => timer.get(Timer).unit === unit);
  return Object.assign(known, { stamp, turns: counting("turns"), minutes: counting("minutes") });
}

function changeQueue(change: (known: TimerQueue) => void): void {
  const known = queue();
  const story = storyState();
  // If the change fails half done, the queue matches no stamp, and so is rebuilt.
  known.stamp = undefined;
  change(known);
  tx.set(story, TimerChanges({ count: story.get(TimerChanges).count + 1 }));
  known.stamp = story.get(TimerChanges);
}

function countDueBy(timers: readonly Entity[], time: number): number {
  let low = 0;
  for (let high = timers.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (dueOf(timers[middle] as Entity) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}

function setTimer(unit: Unit, delay: number, name: string, args: readonly unknown[]): void {
  const { book } = kernel("A timer");
  if (book.table(name, args.length) === undefined) {
    throw new Error(`A timer is to call "${name}", which has no rules.${book.hint(name, args.length)}`);
  }
  const due = elapsed()[unit] + delay;
  changeQueue(({ [unit]: timers }) => {
    timers.splice(
      countDueBy(timers, due),
      0,
      tx.spawn(Timer({ unit, due, name, args: storeValues(args), by: timerOwner()?.id })),
    );
  });
}

/** Calls a function at the end of the turn that is `turns` after this one. */
export function schedule(turns: number, name: string, ...args: unknown[]): void {
  setTimer("turns", turns, name, args);
}

let isFiring = false;
restoreOnStop(
  () => isFiring,
  (was) => {
    isFiring = was;
  },
);

/** Calls a function at the end of the first turn to start at or after this time of day. */
export function scheduleAt(time: string | number, name: string, ...args: unknown[]): void {
  const delay = withinDay((typeof time === "string" ? timeOfDay(time) : time) - clock().minutes);
  // A timer that sets itself for the same time again means tomorrow.
  setTimer("minutes", delay === 0 && isFiring ? DAY : delay, name, args);
}

function timersFor(name: string, args: readonly unknown[]): Entity[] {
  const { turns, minutes } = queue();
  const wanted = storeValues(args);
  return turns.concat(minutes).filter((timer) => {
    const data = timer.get(Timer);
    return data.name === name && wanted.every((value, at) => sameValue(value, data.args[at]));
  });
}

function cancel(timer: Entity): void {
  changeQueue(({ [timer.get(Timer).unit]: timers }) => {
    timers.splice(timers.indexOf(timer), 1);
    tx.destroy(timer);
  });
}

/** Cancels the timers for a function, or only those whose arguments begin with these. */
export function unschedule(name: string, ...args: unknown[]): void {
  for (const timer of timersFor(name, args)) cancel(timer);
}

export function isScheduled(name: string, ...args: unknown[]): boolean {
  return timersFor(name, args).length > 0;
}

/** One that is set while these fire waits for the next turn, so that a timer may set itself. */
export function fireTimers(): void {
  const { turns, minutes } = queue();
  if (turns.length + minutes.length === 0) return;
  const now = elapsed();
  const due = [...turns.slice(0, countDueBy(turns, now.turns)), ...minutes.slice(0, countDueBy(minutes, now.minutes))];
  const wasFiring = isFiring;
  isFiring = true;
  try {
    for (const timer of due) if (timer.exists && !hasEnded()) fire(timer);
  } finally {
    isFiring = wasFiring;
  }
}

function fire(timer: Entity): void {
  const { name, args, by } = timer.get(Timer);
  const ring = (): void => {
    const values = recallValues(args);
    if (values) call(name, ...values);
  };
  const owner = by === undefined ? undefined : world.entity(by);
  const go = (): void => {
    cancel(timer);
    if (owner && !isPresent(owner)) ring();
    else alone(`timer "${name}"`, owner ? ring : () => asWorldEvent(ring));
  };
  // If it asks a question in another's turn, or fails while its owner is away, it is undone and stays due.
  if (typeof IS_PAGE === "undefined" && owner && owner !== sharing()?.player) tryAsPlayer(owner, go);
  else go();
}

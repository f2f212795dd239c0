import { component, type Entity, fact, tx } from "rulewright/lib/standard";
import * as z from "zod";

/** By task, the number of steps done. A task that has not begun, or that will repeat, is left out. */
export const Progress = component("agendaProgress", z.record(z.string(), z.int()));
/** The time of the timetable's entry that is in force, once there is one. */
export const Appointment = component("appointment", z.object({ time: z.string().optional() }));
/** The name of the state that they were last put in, which outlasts an update that removes that state. */
export const EnteredState = component("enteredState", z.string());
/** Where `sendTo` has sent them. */
export const Errand = component("sentTo", z.object({ to: z.string() }));
/** It overrides what was declared. With no `to`, they have been told to follow nobody. */
export const Leader = component("followsNow", z.object({ to: z.string().optional() }));
/** The turns that they will let go by. */
export const Delayed = component("delayedFor", z.int().positive());
/** The ways that have refused them on this journey, each as a room's id and a direction. */
export const RefusedWays = component("refusedWays", z.array(z.object({ room: z.string(), direction: z.string() })));
/** On a player: by character, the way that they were seen to leave this room. */
export const Departures = component("departures", z.record(z.string(), z.string()));

export const StateChanged = fact(
  "stateChanged",
  z.object({ actor: z.string(), from: z.string().nullable(), to: z.string().nullable() }),
  { keep: 100 },
);
export const TaskDone = fact("taskDone", z.object({ actor: z.string(), task: z.string() }), { keep: 100 });

/** Keeps a character from doing anything of their own accord, in this turn or for more. */
export function delay(actor: Entity, turns = 1): void {
  if (turns > (actor.maybe(Delayed) ?? 0)) tx.set(actor, Delayed(turns));
}

export function setProgress(actor: Entity, task: string, done: number | undefined): void {
  const { [task]: before, ...others } = actor.maybe(Progress) ?? {};
  if (before === done) return;
  // They are sorted so that the same progress is the same data, however it came about.
  const all = Object.entries(done === undefined ? others : { ...others, [task]: done }).sort();
  if (all.length === 0) tx.remove(actor, Progress);
  else tx.set(actor, Progress(Object.fromEntries(all)));
}

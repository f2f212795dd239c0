import {
  clock,
  type Entity,
  given,
  hook,
  ruleset,
  Story,
  scheduleAt,
  storyInfo,
  timeOfDay,
  tx,
} from "rulewright/lib/standard";
import { Appointment, setProgress } from "./components.ts";
import { declaredCharacters } from "./declare.ts";

const DAY = 24 * 60;
export const TIMETABLE = "timetable";

/** Timers fire after characters have had their turn, so an entry's is set a turn early. */
const timerFor = (time: string): number => (timeOfDay(time) - (storyInfo().minutesPerTurn ?? 1) + DAY) % DAY;

function appoint(actor: Entity, time: string): void {
  tx.set(actor, Appointment({ time }));
  setProgress(actor, TIMETABLE, undefined);
}

/** Sets the timers, as play begins or in a save from before the character had a timetable. */
export function startTimetable(actor: Entity): void {
  const { timetable, daily } = declaredCharacters().get(actor.id) ?? {};
  if (timetable === undefined || actor.has(Appointment)) return;
  tx.set(actor, Appointment({}));
  const start = timeOfDay(storyInfo().startTime ?? "9 am");
  const elapsed = clock().minutes - start;
  const now = daily ? elapsed % DAY : elapsed;
  const dueOf = (time: string): number => (timeOfDay(time) - start + DAY) % DAY;
  for (const time of Object.keys(timetable).sort((one, other) => dueOf(one) - dueOf(other))) {
    const isInForce = dueOf(time) < now + (storyInfo().minutesPerTurn ?? 1);
    if (isInForce) appoint(actor, time);
    if (daily || !isInForce) scheduleAt(timerFor(time), "appointmentDue", actor, time);
  }
}

@ruleset({ name: "timetables", requires: [Story], components: [Appointment], idsIn: { appointment: "none" } })
export class Timetables {
  /** The timer for an entry in a character's timetable. */
  appointmentDue = hook("actor: entity, time: string");

  @given({}) "appointmentDue: it takes the place of the last"(actor: Entity, time: string): void {
    const { timetable, daily } = declaredCharacters().get(actor.id) ?? {};
    if (timetable?.[time] === undefined) return;
    appoint(actor, time);
    if (daily) scheduleAt(timerFor(time), "appointmentDue", actor, time);
  }
}

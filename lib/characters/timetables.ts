import {
  clock,
  type Entity,
  given,
  hook,
  isScheduled,
  ruleset,
  Story,
  scheduleAt,
  storyInfo,
  timeOfDay,
  tx,
  unschedule,
  world,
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

const startTime = (): number => timeOfDay(storyInfo().startTime ?? "9 am");
/** The minutes from the story's start until an entry is first due. */
const dueOf = (time: string): number => (timeOfDay(time) - startTime() + DAY) % DAY;
const timesOf = (timetable: object): string[] => Object.keys(timetable).sort((one, other) => dueOf(one) - dueOf(other));

/** Sets the timers, and the entry that is in force by now. */
function setTimetable(actor: Entity, times: readonly string[], daily: boolean | undefined): void {
  const elapsed = clock().minutes - startTime();
  const now = daily ? elapsed % DAY : elapsed;
  const past = times.filter((time) => dueOf(time) < now + (storyInfo().minutesPerTurn ?? 1));
  // Before the day's first entry, yesterday's last stands.
  const inForce = past.at(-1) ?? (elapsed >= DAY ? times.at(-1) : undefined);
  if (inForce === undefined) tx.set(actor, Appointment({}));
  else if (inForce !== actor.maybe(Appointment)?.time) appoint(actor, inForce);
  for (const time of times)
    if (daily || !past.includes(time)) scheduleAt(timerFor(time), "appointmentDue", actor, time);
}

/** As play begins, or in a save from before the character had a timetable. */
export function startTimetable(actor: Entity): void {
  const { timetable, daily } = declaredCharacters().get(actor.id) ?? {};
  if (timetable && !actor.has(Appointment)) setTimetable(actor, timesOf(timetable), daily);
}

/** Sets a timetable afresh if a save's entry and timers are not those that it would have left. */
function mendTimetable(actor: Entity): void {
  const { timetable = {}, daily } = declaredCharacters().get(actor.id) ?? {};
  const [times, { time: inForce }] = [timesOf(timetable), actor.get(Appointment)];
  const reached = inForce === undefined ? -1 : times.indexOf(inForce);
  const isSet = (time: string, at: number): boolean =>
    isScheduled("appointmentDue", actor, time) === Boolean(daily || at > reached);
  if ((inForce === undefined || reached >= 0) && times.every(isSet)) return;
  unschedule("appointmentDue", actor);
  setTimetable(actor, times, daily);
}

@ruleset({ name: "timetables", requires: [Story], components: [Appointment], idsIn: { appointment: "none" } })
export class Timetables {
  /** The timer for an entry in a character's timetable. */
  appointmentDue = hook("actor: entity, time: string");

  @given({}) "mendWorld: timetables that have changed" = () => world.query(Appointment).forEach(mendTimetable);

  @given({}) "appointmentDue: it takes the place of the last"(actor: Entity, time: string): void {
    const { timetable, daily } = declaredCharacters().get(actor.id) ?? {};
    if (timetable?.[time] === undefined) return;
    appoint(actor, time);
    if (daily) scheduleAt(timerFor(time), "appointmentDue", actor, time);
  }
}

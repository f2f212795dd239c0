// Whether there is anything left for a character's action to do.
import {
  Closed,
  Device,
  type Entity,
  encloses,
  given,
  holderOf,
  holds,
  hook,
  isEntity,
  isHeld,
  Lockable,
  Locked,
  On,
  Openable,
  Room,
  ruleset,
  wears,
} from "rulewright/lib/standard";
import { isAt } from "./walking.ts";

type Outcome = (actor: Entity, thing: Entity, other: Entity | undefined) => boolean;

const placed =
  (how: Parameters<typeof isHeld>[1]): Outcome =>
  (_, thing, other) =>
    other !== undefined && isHeld(thing, how, other);

/** By verb, what holds once it has been done. */
const OUTCOMES: Readonly<Record<string, Outcome>> = {
  open: (_, thing) => thing.has(Openable) && !thing.has(Closed),
  close: (_, thing) => thing.has(Closed),
  lock: (_, thing) => thing.has(Locked),
  unlock: (_, thing) => thing.has(Lockable) && !thing.has(Locked),
  switchOn: (_, thing) => thing.has(On),
  switchOff: (_, thing) => thing.has(Device) && !thing.has(On),
  take: holds,
  drop: (actor, thing) => holderOf(thing) === holderOf(actor),
  wear: wears,
  doff: (actor, thing) => !wears(actor, thing),
  insert: placed("in"),
  putOn: placed("on"),
  putUnder: placed("under"),
  putBehind: placed("behind"),
  give: (_, thing, other) => other !== undefined && holds(other, thing),
  enter: (actor, thing) => holderOf(actor) === thing,
  getOff: (actor, thing) => !encloses(thing, actor),
  goTo: isAt,
};

@ruleset({ name: "done-already" })
export class DoneAlready {
  /** Whether what a character's action would bring about is so already. Their step then goes on without it. */
  isDoneAlready = hook("actor: entity, verb: verb, nouns: nouns -> boolean");

  @given({}) "isDoneAlready: the standard actions"(actor: Entity, verb: string, nouns: readonly unknown[]): boolean {
    const [thing, other] = nouns.filter(isEntity);
    if (thing === undefined) return verb === "exit" && holderOf(actor)?.has(Room) === true;
    return OUTCOMES[verb]?.(actor, thing, other) === true;
  }
}

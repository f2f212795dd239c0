// What joints do when things are moved.

import {
  before,
  call,
  check,
  contentsOf,
  type Entity,
  type Fact,
  given,
  holderOf,
  Moved,
  meets,
  move,
  next,
  occupantOf,
  on,
  outermost,
  Person,
  Pushable,
  pass,
  refuse,
  responses,
  ruleset,
  Standard,
  say,
  type Trip,
  type Verdict,
  waysFrom,
  when,
  world,
} from "rulewright/lib/standard";
import { Physics, roomsOf } from "rulewright/lib/vocabulary";
import { attachmentsOf, detach, hasJoints, holdsJoint, jointOf, Rope } from "./joints.ts";
import { wordsFor } from "./wording.ts";

const says = responses("tether", {
  held: "{The actor} [can't] leave while {the thing} [are] {joined} {the other}.",
  taut: "{The thing} [go] taut, and [reach] no further.",
  dragged: "{The actor} [drag] {the things} along.",
  parted: "{The actor} [come] free.",
});

const withContents = (thing: Entity): Entity[] => [thing, ...contentsOf(thing).flatMap(withContents)];
const slackOf = (...ends: Entity[]): number => Math.max(...ends.map((end) => end.maybe(Rope)?.length ?? 0));

function leadsWithin(steps: number, from: readonly Entity[], to: readonly Entity[]): boolean {
  if (from.some((room) => to.includes(room))) return true;
  return steps > 0 && leadsWithin(steps - 1, [...new Set(from.flatMap(waysFrom).map((way) => way.to))], to);
}

/** Whether a joint can hold, with `thing` in one of `rooms`. Either way round will do, since some exits are one-way. */
function spans(thing: Entity, other: Entity, rooms = roomsOf(thing)): boolean {
  const [slack, there] = [slackOf(thing, other), roomsOf(other)];
  return leadsWithin(slack, there, rooms) || leadsWithin(slack, rooms, there);
}

/** Things that go off-stage together, as a player who logs out does with all that they hold, stay joined. */
export const canHold = (thing: Entity, other: Entity): boolean =>
  outermost(thing) === outermost(other) || spans(thing, other);

/** What a journey would pull along, and the first joint that would not let it be made. */
function effectsOfJourney(actor: Entity, from: Entity, to: Entity, { vehicle = actor, pushing }: Trip) {
  const moving = new Set((pushing ? [vehicle, pushing] : [vehicle]).flatMap(withContents));
  const isLoose = (thing: Entity): boolean =>
    holderOf(thing) === from &&
    (thing.has(Pushable) || (meets(thing, "portable") && !occupantOf(thing))) &&
    !call("isTooHeavyToDrag", thing, actor);
  const dragged: Entity[] = [];
  for (const thing of moving) {
    for (const other of attachmentsOf(thing).filter((one) => !moving.has(one) && isLoose(one))) {
      dragged.push(other);
      for (const one of withContents(other)) moving.add(one);
    }
  }
  const [blocker] = [...moving].flatMap((thing) =>
    attachmentsOf(thing).flatMap((other) =>
      moving.has(other) || spans(thing, other, [to]) ? [] : [jointOf(thing, other)],
    ),
  );
  return { dragged, blocker };
}

const movesJoint = (actor: Entity, _from: Entity, _to: Entity, { vehicle = actor, pushing }: Trip): boolean =>
  holdsJoint(vehicle) || (pushing !== undefined && holdsJoint(pushing));

@ruleset({ name: "tethers", requires: [Standard, Physics], responses: [says] })
export class Tethers {
  @check({ when: hasJoints }) @when(movesJoint) "travel: not beyond what a joint allows"(
    actor: Entity,
    from: Entity,
    to: Entity,
    trip: Trip,
  ): Verdict {
    const { blocker } = effectsOfJourney(actor, from, to, trip);
    if (blocker === undefined) return pass;
    const isStretched = slackOf(blocker.thing) > 0;
    return refuse(says[isStretched ? "taut" : "held"]({ actor, ...wordsFor(blocker) }));
  }

  @before({ when: hasJoints }) @when(movesJoint) "travel: drag what is attached and loose"(
    actor: Entity,
    from: Entity,
    to: Entity,
    trip: Trip,
  ): Verdict {
    const things = effectsOfJourney(actor, from, to, trip).dragged;
    if (things.length > 0) say(says.dragged({ actor, things }));
    for (const thing of things) move(thing, to, "in");
    return next();
  }

  @given({}) "inTow: what is attached and loose" = (actor: Entity, to: Entity, trip: Trip) =>
    effectsOfJourney(actor, outermost(actor), to, trip).dragged;

  @on(Moved)
  @when(hasJoints)
  "a joint parts if its ends are taken apart"({ data }: Fact<{ thing: string }>): void {
    const moved = world.entity(data.thing);
    for (const thing of moved && holdsJoint(moved) ? withContents(moved) : []) {
      for (const other of attachmentsOf(thing)) {
        if (canHold(thing, other)) continue;
        detach(thing, other);
        if (meets(other, "portable") || other.has(Person) || other.has(Pushable)) say(says.parted({ actor: other }));
      }
    }
  }
}

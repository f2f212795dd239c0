import {
  Container,
  check,
  contentsOf,
  Door,
  type Entity,
  encloses,
  exists,
  given,
  type How,
  holderOf,
  howHeld,
  LoadError,
  Location,
  Person,
  Pushable,
  pass,
  priority,
  refuse,
  responses,
  ruleset,
  Standard,
  stack,
  type Trip,
  tx,
  type Verdict,
  world,
} from "rulewright/lib/standard";
import { Physics } from "rulewright/lib/vocabulary";
import { Bulk, bearersOf, bulkOf, Limits, type Load, loadsOn, Soft, Weight, weightOf } from "./measures.ts";

export { Bulk, bulkOf, Limits, loadOf, Soft, Weight, weightOf } from "./measures.ts";

const says = responses("bulk", {
  tooBig: "{The thing} [are] too big for {the holder}.",
  noRoom: "There [are] not enough room left {if holder is supporter}on{else}in{/if} {the holder} for {the thing}.",
  tooHeavy: "{The holder} [won't] take the weight.",
  unwieldy: "{The thing} [are] too big for {the holder} to carry.",
  handsFull: "{The holder} [have] too much in {their holder} arms to manage {the thing} as well.",
  unliftable: "{The thing} [are] too heavy for {the holder} to lift.",
  laden: "{The holder} [can't] carry that much more weight.",
  narrow: "{The thing} [won't] fit through {the door}.",
});

/** A thing that would be too much even by itself gets different words from one that only adds too much. */
function objection({ holder, measure, limit }: Load, thing: Entity): Verdict {
  const isPerson = holder.has(Person);
  const isTooMuchAlone = (measure === "weight" ? weightOf(thing) : bulkOf(thing)) > limit;
  const forWeight = isPerson ? (isTooMuchAlone ? says.unliftable : says.laden) : says.tooHeavy;
  const forBulk = isTooMuchAlone ? says[isPerson ? "unwieldy" : "tooBig"] : says[isPerson ? "handsFull" : "noRoom"];
  return refuse((measure === "weight" ? forWeight : forBulk)({ holder, thing }));
}

function unlessOverloadingAll(things: readonly [Entity, ...Entity[]], holder: Entity, how: How): Verdict {
  const before = loadsOn(bearersOf(holder));
  if (before.length === 0 || things.some((thing) => thing === holder || encloses(thing, holder))) return pass;
  // It is tried for real, and either verdict undoes it.
  for (const thing of things) tx.set(thing, Location({ to: holder.id, how }));
  const over = loadsOn(bearersOf(holder)).find(
    ({ amount, limit }, at) => amount > Math.max(limit, before[at]?.amount ?? 0),
  );
  return over ? objection(over, things[0]) : pass;
}

/** For a check to return: refuses if the move would take any holder over a limit, or further over it. */
export const unlessOverloading = (thing: Entity, holder: Entity, how: How): Verdict =>
  unlessOverloadingAll([thing], holder, how);

function moversOf(actor: Entity, to: Entity, trip: Trip): [Entity, ...Entity[]] {
  return [trip.vehicle ?? actor, ...(trip.pushing ? [trip.pushing] : []), ...stack("inTow", actor, to, trip).flat()];
}

function unlessOverloadingBeside(thing: Entity, other: Entity): Verdict {
  const holder = holderOf(other);
  return holder ? unlessOverloading(thing, holder, howHeld(other) as How) : pass;
}

function unlessTooMuchFor(door: Entity, movers: readonly Entity[]): Verdict {
  const { bulk = Infinity, largest = Infinity, weight = Infinity } = door.get(Limits);
  const things = movers.flatMap((mover) => [mover, ...contentsOf(mover, "carried", "worn")]);
  const thing = things.find((one) => bulkOf(one) > Math.min(bulk, largest));
  if (thing) return refuse(says.narrow({ thing, door }));
  const total = movers.reduce((sum, mover) => sum + weightOf(mover), 0);
  return total > weight ? refuse(says.tooHeavy({ holder: door })) : pass;
}

/** The checks come last, when the action is otherwise possible and its implicit steps have been taken. */
@ruleset({
  name: "bulk and weight",
  requires: [Standard, Physics],
  components: [Bulk, Weight, Soft, Limits],
  responses: [says],
})
export class BulkAndWeight {
  @check({}) @priority(-10) "take, doff: within the limits of bulk and weight" = (actor: Entity, thing: Entity) =>
    unlessOverloading(thing, actor, "carried");

  @check({}) @priority(-10) "give: within the limits of bulk and weight" = (_: Entity, thing: Entity, other: Entity) =>
    unlessOverloading(thing, other, "carried");

  @check({}) @priority(-10) "insert: within the limits of bulk and weight" = (_: Entity, thing: Entity, box: Entity) =>
    unlessOverloading(thing, box, "in");

  @check({}) @priority(-10) "putOn: within the limits of bulk and weight" = (_: Entity, thing: Entity, top: Entity) =>
    unlessOverloading(thing, top, "on");

  @check({}) @priority(-10) "drop: within the limits of bulk and weight" = (actor: Entity, thing: Entity) =>
    unlessOverloadingBeside(thing, actor);

  @check({}) @priority(-10) "enter: within the limits of bulk and weight" = (actor: Entity, thing: Entity) =>
    unlessOverloading(actor, thing, thing.has(Container) ? "in" : "on");

  @check({}) @priority(-10) "getOff: within the limits of bulk and weight" = unlessOverloadingBeside;

  @check({ to: Limits }) "travel: within a room's limits"(actor: Entity, _: Entity, to: Entity, trip: Trip): Verdict {
    return unlessOverloadingAll(moversOf(actor, to, trip), to, "in");
  }

  @check({ when: exists(Limits) }) "travel: within a door's limits"(
    actor: Entity,
    _: Entity,
    to: Entity,
    trip: Trip,
  ): Verdict {
    return trip.door?.has(Limits) ? unlessTooMuchFor(trip.door, moversOf(actor, to, trip)) : pass;
  }

  @check({}) "bear: within the limits of weight"(thing: Entity, weight: number): Verdict {
    const over = loadsOn(bearersOf(thing)).find(
      ({ measure, amount, limit }) => measure === "weight" && weight > 0 && amount + weight > limit,
    );
    return over ? refuse(says[over.holder.has(Person) ? "laden" : "tooHeavy"]({ holder: over.holder })) : pass;
  }

  @given({ actor: Limits }) "isTooHeavyToDrag: twice what one can lift, unless it is pushable" = (
    thing: Entity,
    actor: Entity,
  ) => !thing.has(Pushable) && weightOf(thing) > 2 * (actor.get(Limits).weight ?? Infinity);

  @given({}) @priority(-100) "build: nothing starts overloaded"(): void {
    const over = loadsOn(world.query(Limits).filter((one) => !one.has(Door))).find((one) => one.amount > one.limit);
    if (over)
      throw new LoadError(
        `"${over.holder}" starts with ${over.amount}, over its "${over.measure}" limit of ${over.limit}.`,
      );
  }
}

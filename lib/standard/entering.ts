import {
  a,
  after,
  check,
  type Entity,
  evident,
  given,
  instead,
  next,
  non,
  pass,
  refuse,
  ruleset,
  stop,
  type Verdict,
} from "rulewright";
import { act, implicitly, report, responses, verb } from "rulewright/story";
import { Closed, Container, Door, Enterable, type How, Openable, Passage, Room } from "./components.ts";
import { wayFrom, waysFrom } from "./exits.ts";
import { Going, vehicleOf } from "./going.ts";
import { firstOpen } from "./opening.ts";
import { forActor } from "./places.ts";
import { isFull } from "./taking.ts";
import { encloses, holderOf, holds, howHeld, isHeld, move, moveBeside, outermost } from "./tree.ts";

const howToEnter = (thing: Entity): How => (thing.has(Container) ? "in" : "on");
const isEnclosed = (actor: Entity): boolean => holderOf(actor)?.has(Room) === false;

/** What holds a thing, passing over whatever it is merely part of, under or behind. */
function floorOf(thing: Entity): Entity | undefined {
  const holder = holderOf(thing);
  return holder && howHeld(thing) !== "in" && howHeld(thing) !== "on" ? floorOf(holder) : holder;
}

/** Whoever carries or wears a thing, or what it is in, unless the actor is already being carried along with it. */
function bearerOf(actor: Entity, thing: Entity): Entity | undefined {
  const holder = holderOf(thing);
  if (holder === undefined || holder === actor || encloses(holder, actor)) return undefined;
  return holds(holder, thing) ? holder : bearerOf(actor, holder);
}

const stepOut = (actor: Entity, holder: Entity): Verdict | undefined =>
  howHeld(actor) === "on" ? implicitly(actor, "getOff", holder) : implicitly(actor, "exit");

function goBy(actor: Entity, passage: Entity): Verdict | undefined {
  const leads = passage.get(Passage);
  const direction = typeof leads === "string" ? leads : leads[outermost(actor).id];
  return typeof direction === "string" ? act(actor, "go", direction) : pass;
}

const leaving = <const Slot extends string>(slot: Slot) =>
  [`get off ${slot}`, `get/climb out/down/off of/from ${slot}`, `exit/leave/dismount ${slot}`] as const;

const isEitherWithin = (actor: Entity, thing: Entity): boolean => encloses(actor, thing) || encloses(thing, actor);

const says = responses("enter", {
  cannot: "{The thing} [aren't] something to get into or onto.",
  already: "{The actor} [are] {how} {the thing} already.",
  carried: "{The actor} [would] have to put {the thing} down first.",
  theirs: "{The bearer} [would] have to put {the thing} down first.",
  shut: "{The thing} [are] shut.",
  full: "There [are] no room {how} {the thing}.",
  done: "{The actor} [get] {if thing is container}into{else}on{/if} {the thing}.",
});

const exitSays = responses("exit", {
  free: "{The actor} [aren't] in or on anything.",
  notOn: "{The actor} [aren't] in or on {the thing}.",
  shutIn: "{The actor} [are] shut inside {the thing}.",
  done: "{The actor} [get] {if wasOn}off{else}out of{/if} {the thing}.",
});

@ruleset({
  name: "entering",
  requires: [Going],
  responses: [says, exitSays],
  // CLIMB alone stops short of a direction and of a thing alike. As the later line, this one gives the question.
  grammar: { climb: "climb [thing]" },
  predicates: {
    occupied: a(
      "entity",
      forActor((actor, thing) => holderOf(actor) === thing),
    ),
  },
})
export class Entering {
  enter = verb(
    [
      "get onto/into/in/on/inside [thing:enterable]",
      "enter/cross/board [thing:enterable]",
      "sit/lie (down) on/in/inside/upon [thing:enterable]",
      "stand/climb on/onto/in/into [thing:enterable]",
      "go/walk in/into/inside/through [thing:enterable]",
    ],
    {
      doing: "{if thing is door}going through{else}getting {if thing is container}into{else}onto{/if}{/if} {the thing}",
    },
  );

  @given({ verb: "enter", when: (_, actor, thing) => isEitherWithin(actor, thing) })
  "preference: not entering what one holds, or is in" = 0;

  @check({ thing: Enterable }) "enter: first get to where it is"(actor: Entity, thing: Entity): Verdict {
    const floor = floorOf(thing);
    for (let holder = holderOf(actor); holder && floor && holder !== floor; holder = holderOf(actor)) {
      const failure = encloses(holder, thing) ? implicitly(actor, "enter", floor) : stepOut(actor, holder);
      if (failure || holderOf(actor) === holder) return failure ?? stop();
    }
    return next();
  }

  @check({ thing: a(Container, Closed) }) "enter: first open it" = (actor: Entity, thing: Entity) =>
    thing.has(Openable) ? firstOpen(actor, thing) : refuse(says.shut({ thing }));

  @check({ thing: (thing) => isFull(thing, howToEnter(thing)) }) "enter: needs room" = (_: Entity, thing: Entity) =>
    refuse(says.full({ thing, how: howToEnter(thing) }));

  @check({ when: bearerOf }) @evident() "enter: not what another holds" = (actor: Entity, thing: Entity) =>
    refuse(says.theirs({ thing, bearer: bearerOf(actor, thing) }));

  @check({ when: isEitherWithin }) @evident() "enter: not what one holds, or is in" = (actor: Entity, thing: Entity) =>
    refuse(says[encloses(actor, thing) ? "carried" : "already"]({ actor, thing, how: howToEnter(thing) }));

  @check({ thing: non(Enterable) }) @evident() "enter: needs something enterable" = says.cannot;

  @instead({ thing: Door }) @evident() "enter: a door is a way to go"(
    actor: Entity,
    door: Entity,
  ): Verdict | undefined {
    const way = waysFrom(outermost(actor)).find((one) => one.door === door);
    return way ? act(actor, "go", way.direction) : pass;
  }

  @instead({ thing: Passage }) @evident() "enter: a passage is a way to go" = goBy;
  // These two verbs are other modules', which need not be loaded.
  @instead("entity", Passage) @evident() "climb: a passage is a way to go" = goBy;
  @instead("entity", Passage) @evident() "goTo: a passage is a way to go" = goBy;
  @given({}) "enter: get in or on" = (actor: Entity, thing: Entity) => move(actor, thing, howToEnter(thing));
  @after({}) "enter: report" = says.done;

  exit = verb(["get out/up/down/off", "exit/leave/out", "stand (up)", "go out", ...leaving("[source!occupied]")]);

  @given({}) "exit: get off, or else go outside"(actor: Entity): Verdict | undefined {
    if (isEnclosed(actor)) return act(actor, "getOff", holderOf(actor));
    return wayFrom(outermost(actor), "outside") ? act(actor, "go", "outside") : refuse(exitSays.free({ actor }));
  }

  @instead({ actor: isEnclosed, direction: "outside" })
  @evident()
  "go: outside, from within something, is exit" = (actor: Entity) => act(actor, "exit");

  @check({
    actor: isEnclosed,
    when: (actor, direction) =>
      howHeld(actor) === "on" && !vehicleOf(actor) && wayFrom(outermost(actor), direction)?.to,
  })
  "go: first get off"(actor: Entity): Verdict {
    for (let seat = holderOf(actor); seat && howHeld(actor) === "on"; seat = holderOf(actor)) {
      const failure = stepOut(actor, seat);
      if (failure || holderOf(actor) === seat) return failure ?? stop();
    }
    return next();
  }

  getOff = verb(leaving("[thing]"), { doing: "getting {if thing is container}out of{else}off{/if} {the thing}" });

  @check({ thing: Closed, when: (actor, thing) => isHeld(actor, "in", thing) }) "getOff: not while shut in" =
    exitSays.shutIn;

  @check({ when: (actor, thing) => holderOf(actor) !== thing || !holderOf(thing) })
  @evident()
  "getOff: must be in or on it" = exitSays.notOn;

  @given({}) "getOff: step down"(actor: Entity, thing: Entity): void {
    const floor = floorOf(thing);
    if (floor === holderOf(thing)) moveBeside(actor, thing);
    else move(actor, floor as Entity);
  }

  @after({}) "getOff: report" = (actor: Entity, thing: Entity) =>
    report(exitSays.done({ actor, thing, wasOn: howToEnter(thing) === "on" }));
}

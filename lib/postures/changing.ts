// SIT, LIE and STAND, where one is or on something else.
import {
  act,
  actionVariables,
  Container,
  call,
  canReach,
  contentsOf,
  Enterable,
  type Entity,
  holderOf,
  implicitly,
  type Message,
  type ModuleDefinition,
  narrateEarly,
  ownerOf,
  type RuleDefinition,
  refuse,
  responses,
  rule,
  Standard,
  stop,
  type Verdict,
  verb,
} from "rulewright/lib/standard";
import { isOnFloor, type PostureName, postureOf, posturesFor, Suits, setPosture } from "./state.ts";

export const says = responses("posture", {
  standing: "standing",
  sitting: "sitting",
  lying: "lying",
  stand: "{The actor} [stand] {if thing}{how} {the thing}{else}up{/if}.",
  sit: "{The actor} [sit] {if wasLying}up{else}down{/if} {if thing}{how} {the thing}{else}on the ground{/if}.",
  lie: "{The actor} [lie] down {if thing}{how} {the thing}{else}on the ground{/if}.",
  already: "{The actor} [are] {posture}{if thing} {how} {the thing}{/if} already.",
  unsuited: "{if thing}{The thing} [are]{else}This [are]{/if} no place for {posture}.",
  heading: "{heading}, {posture}",
  state: "{The actor} [are] {posture} {if thing}{how} {the thing}{else}on the ground{/if}.",
  high: "{The thing} [are] too high to reach from here.",
});

const VERBS = { standing: "stand", sitting: "sit", lying: "lie" } as const;

/** The slots for a posture in or on a thing or, with none, on the ground. */
export const slotsFor = (actor: Entity, posture: PostureName, thing: Entity | undefined) => ({
  actor,
  thing,
  how: thing?.has(Container) ? "in" : "on",
  posture: says[posture](),
});

export const seatOf = (actor: Entity): Entity | undefined => (isOnFloor(actor) ? undefined : holderOf(actor));

export const reportOf = (actor: Entity, posture: PostureName, wasLying = false): Message =>
  says[VERBS[posture]]({ ...slotsFor(actor, posture, seatOf(actor)), wasLying });

function changeHere(actor: Entity, posture: PostureName): Verdict | undefined {
  const [was, slots] = [postureOf(actor), slotsFor(actor, posture, seatOf(actor))];
  if (was === posture) return refuse(says.already(slots));
  if (!posturesFor(holderOf(actor)).includes(posture)) return refuse(says.unsuited(slots));
  setPosture(actor, posture);
  narrateEarly(reportOf(actor, posture, was === "lying"));
  return undefined;
}

/** It goes by way of ENTER, so that a game's rules for that still hold. */
function changeOn(actor: Entity, posture: PostureName, seat: Entity): Verdict | undefined {
  if (holderOf(actor) === seat) return changeHere(actor, posture);
  actionVariables().posture = { seat, posture };
  return act(actor, "enter", seat);
}

/** With nothing named, it is where one is if that is furniture, or else the one thing here that is made for it. */
function changeAnywhere(actor: Entity, posture: PostureName): Verdict | undefined {
  const seat = seatOf(actor);
  if (posture === "standing")
    return seat && (postureOf(actor) === posture || posturesFor(seat)[0] !== posture)
      ? act(actor, "getOff", seat)
      : changeHere(actor, posture);
  const isFree = (one: Entity): boolean =>
    one.has(Enterable) &&
    one.maybe(Suits)?.[0] === posture &&
    contentsOf(one, "in", "on").length === 0 &&
    !ownerOf(one) &&
    canReach(actor, one);
  const [free] = seat || postureOf(actor) !== "standing" ? [] : (call("scope", actor)?.filter(isFree) ?? []);
  return free ? changeOn(actor, posture, free) : changeHere(actor, posture);
}

function changeOnGround(actor: Entity, posture: PostureName): Verdict | undefined {
  for (let seat = seatOf(actor); seat; seat = seatOf(actor)) {
    const failure = implicitly(actor, "getOff", seat);
    if (failure || seatOf(actor) === seat) return failure ?? stop();
  }
  return changeHere(actor, posture);
}

export const postureVerbs = {
  sitOnGround: verb("sit (down) on/upon (the) floor/ground", { doing: "sitting on the ground" }),
  lieOnGround: verb("lie/lay (down) on/upon (the) floor/ground", { doing: "lying on the ground" }),
  sit: verb(["sit (down/up)", "sit (down) on/in/inside/upon/at [thing:enterable]", "take/have a seat"], {
    doing: "sitting down",
  }),
  lie: verb(["lie/lay/recline (down)", "lie/lay/recline (down) on/in/inside/upon [thing:enterable]"], {
    doing: "lying down",
  }),
  stand: verb(["stand (up)", "get up", "stand (up) on/onto/in/upon [thing:enterable]"], { doing: "standing up" }),
};

function rulesFor(posture: PostureName): RuleDefinition[] {
  const action = VERBS[posture];
  const named = (label: string) => `${action}: ${label}` as `${typeof action}: `;
  return [
    rule.check(
      named("only on what allows it"),
      { thing: (seat: Entity) => !seat.has(Enterable) || !posturesFor(seat).includes(posture) },
      (actor: Entity, seat?: Entity) => refuse(says.unsuited(slotsFor(actor, posture, seat))),
      { evident: true },
    ),
    rule.given(named("take the posture"), {}, (actor: Entity, seat?: Entity) =>
      seat ? changeOn(actor, posture, seat) : changeAnywhere(actor, posture),
    ),
  ];
}

export const Changing: ModuleDefinition = {
  name: "changing posture",
  requires: [Standard],
  responses: [says],
  verbs: postureVerbs,
  rules: [
    ...(["standing", "sitting", "lying"] as const).flatMap(rulesFor),
    rule.given("sitOnGround: take the posture", {}, (actor) => changeOnGround(actor, "sitting")),
    rule.given("lieOnGround: take the posture", {}, (actor) => changeOnGround(actor, "lying")),
  ],
};

// FILL, POUR and EMPTY, which are one transfer named from either end.
import {
  a,
  act,
  anything,
  Closed,
  Container,
  call,
  canReach,
  check,
  contentsOf,
  type Entity,
  evident,
  firstInHand,
  firstOpen,
  given,
  howHeld,
  Likelihood,
  meets,
  narrateEarly,
  non,
  Openable,
  pass,
  refuse,
  ruleset,
  Standard,
  say,
  stop,
  Transparent,
  type Verdict,
} from "rulewright/lib/standard";
import { Physics } from "rulewright/lib/vocabulary";
import { liquidsCalled } from "./kinds.ts";
import { amountIn, Filled, liquidIn, roomIn, Spring, spend, transfer, Vessel } from "./vessels.ts";
import { says } from "./wording.ts";

export const hasLiquid = (thing: Entity): boolean => liquidIn(thing) !== undefined;
const isEmpty = a(Vessel, non(Filled));
/** What is shut may or may not be empty, for all that a player knows. */
export const isOnView = (thing: Entity): boolean => !thing.has(Closed) || thing.has(Transparent);
const isWaterInHand = (thing: Entity): boolean =>
  thing.maybe(Filled)?.liquid === "water" && howHeld(thing) === "carried" && isOnView(thing);

function firstUncovered(actor: Entity, thing: Entity): Verdict {
  return thing.has(Closed) && !thing.has(Openable) ? refuse(says.shut({ thing })) : firstOpen(actor, thing);
}

/** From a spring that would not change what is in it or, failing that, from the one such vessel. */
function fillFromAnything(actor: Entity, thing: Entity): Verdict | undefined {
  const isSource = (one: Entity): boolean => one !== thing && hasLiquid(one) && isOnView(one) && canReach(actor, one);
  const sources = call("scope", actor)?.filter(isSource) ?? [];
  const alike = sources.filter((one) => !hasLiquid(thing) || liquidIn(one) === liquidIn(thing));
  const source = alike.find((one) => !one.has(Vessel)) ?? (alike.length === 1 ? alike[0] : undefined);
  return source
    ? act(actor, "fill", thing, source)
    : refuse(says[sources.length > 0 ? "whichSource" : "noSource"]({ actor, thing }));
}

/** What holds the liquid that these words name. It tells PUT ALE IN BUCKET, which pours, from PUT JUG IN BUCKET. */
function namedLiquid(words: readonly string[], _: string, actor: Entity): Entity | undefined {
  const liquids = liquidsCalled(words.join(" "));
  if (liquids.length === 0) return undefined;
  const named = call("scope", actor)?.filter((one) => isOnView(one) && liquids.includes(liquidIn(one) ?? "")) ?? [];
  // A container may be what is being poured into.
  return named.find((one) => !one.has(Vessel)) ?? named.find((one) => !one.has(Container)) ?? named[0];
}
namedLiquid.standsFor = "thing";

@ruleset({
  name: "pouring",
  requires: [Standard, Physics],
  predicates: {
    liquidSource: a("entity", hasLiquid),
    onlyForLiquid: a(Vessel, non(Container)),
    forThingsAndLiquid: a(Vessel, Container),
    waterInHand: a("entity", isWaterInHand),
    onlySpring: a(Spring, non(Container)),
  },
  tokens: { namedLiquid },
  mistakes: [
    { line: "water [thing]", when: (actor: Entity) => !contentsOf(actor).some(isWaterInHand), reply: says.noWater },
  ],
  grammar: {
    fill: "put [thing!vessel] in/into [thing!onlySpring]",
    pour: [
      // It comes first, so that WATER STRAW takes water for its missing noun, and no other liquid.
      { line: "water [thing] with [thing!waterInHand]", reversed: true },
      { line: "extinguish/douse/quench/soak/splash/water [thing] with [thing:filled]", reversed: true },
      "throw/splash/sprinkle [thing!filled] on/onto/over [thing]",
      "put/add [thing!liquidSource] in/into/to [thing!onlyForLiquid]",
      "put/add (the/some) [namedLiquid] in/into/to [thing!forThingsAndLiquid]",
    ],
  },
})
export class Pouring {
  @check({ thing: Vessel, other: a(Closed, hasLiquid) }) "fill: first open the source" = (
    actor: Entity,
    _: Entity,
    source?: Entity,
  ) => firstUncovered(actor, source as Entity);

  @check({ thing: a(Vessel, Closed) }) "fill, pour, empty, drink, taste: first open the vessel" = (
    actor: Entity,
    vessel: Entity,
  ) => firstUncovered(actor, vessel);

  @check({ thing: Vessel, other: a(isEmpty, isOnView) }) @evident() "fill: not from what is empty" = (
    _: Entity,
    __: Entity,
    thing?: Entity,
  ) => refuse(says.empty({ thing }));

  @check({ thing: a(Vessel, isOnView, (vessel) => roomIn(vessel) === 0) }) @evident() "fill: not what is full" =
    says.full;
  @check({ thing: Vessel, when: (_, vessel, source) => vessel === source }) @evident() "fill, pour: not into itself" =
    says.itself;

  @given({ thing: Vessel }) "fill: needs a source"(actor: Entity, thing: Entity, other?: Entity): Verdict | undefined {
    return other ? refuse(says[other.has(Vessel) ? "empty" : "dry"]({ thing: other })) : fillFromAnything(actor, thing);
  }

  @given({ thing: Vessel, other: hasLiquid }) "fill: as far as it will go"(
    actor: Entity,
    vessel: Entity,
    other?: Entity,
  ): Verdict | undefined {
    const source = other as Entity;
    if (roomIn(vessel) === 0) return refuse(says.full({ thing: vessel }));
    const [liquid, old] = [liquidIn(source), liquidIn(vessel)];
    const refusal = transfer(source, vessel);
    if (refusal) return refusal;
    narrateEarly(says.filled({ actor, vessel, source, liquid, isFull: roomIn(vessel) === 0 }));
    if (old && old !== liquid) say(says.mixed({ actor, liquid: liquidIn(vessel) }));
    return undefined;
  }

  @check({ thing: a(Filled, "portable") }) "pour: first get it in hand" = (actor: Entity, vessel: Entity) =>
    firstInHand(actor, vessel);
  @check({ thing: a(isEmpty, isOnView) }) @evident() "pour, drink: not from what is empty" = says.empty;
  @given({ thing: isEmpty }) "pour, drink: it turns out to be empty" = (_: Entity, thing: Entity) =>
    stop(says.empty({ thing }));

  @given({ thing: hasLiquid }) "pour: spill it all"(actor: Entity, thing: Entity, other?: Entity): Verdict | undefined {
    const liquid = liquidIn(thing);
    if (!thing.has(Vessel)) return refuse(says.noVessel({ actor, liquid }));
    if (!meets(thing, "portable")) return refuse(says.fixed({ thing }));
    narrateEarly(
      says.spilt({
        actor,
        liquid,
        other,
        into: other && (hasLiquid(other) || (other.has(Container) && !other.has(Closed))),
      }),
    );
    spend(thing, amountIn(thing), "spilt", other);
    return undefined;
  }

  @given({ thing: hasLiquid, other: Vessel }) "pour: into a vessel is to fill it" = (
    actor: Entity,
    source: Entity,
    vessel?: Entity,
  ) => act(actor, "fill", vessel, source);

  @given({ thing: [Filled, a(Vessel, non(Container))] }) "empty: a vessel is poured" = (
    actor: Entity,
    ...nouns: [Entity, Entity?]
  ) => act(actor, "pour", ...nouns.filter(Boolean));

  @given({ thing: Filled, other: Filled }) "mix: pour one into the other" = (
    actor: Entity,
    one: Entity,
    other?: Entity,
  ) => (roomIn(other as Entity) > 0 ? act(actor, "pour", one, other) : act(actor, "pour", other, one));

  @given({ verb: ["pour", "empty", "drink"], position: 0, thing: a(Filled, isOnView) })
  "likelihood: using what has liquid in it" = Likelihood.likely;
  @given({ verb: "fill", position: 0, thing: Vessel }) "likelihood: filling a vessel" = Likelihood.likely;
  @given({ verb: "fill", position: 1, thing: hasLiquid }) "likelihood: filling from what has liquid" =
    Likelihood.likely;

  @given({ verb: ["fill", "pour"], other: anything, when: (_verb, _actor, one, _at, other) => one === other })
  "likelihood: not pouring a thing into itself" = Likelihood.veryUnlikely;

  @given({ verb: "fill", thing: Vessel, other: a(hasLiquid, isOnView) }) "isUnlisted: filling is not far-fetched" =
    false;

  @given({ verb: ["fill", "pour", "drink"] })
  "appeal: filling, pouring and drinking"(_: Entity, action: string, nouns: readonly unknown[]): number | Verdict {
    const [one, other] = nouns as [Entity, Entity?];
    if (action === "fill") return one.has(Vessel) && other && isOnView(other) && hasLiquid(other) ? 4 : pass;
    return isOnView(one) && one.has(Filled) && !other ? 2 : pass;
  }
}

import {
  a,
  act,
  any,
  attempt,
  Closed,
  Container,
  check,
  component,
  contentsOf,
  Device,
  type Entity,
  evident,
  type Fact,
  firstInHand,
  given,
  holderOf,
  holds,
  hook,
  LoadError,
  type Message,
  Moved,
  narrateEarly,
  non,
  On,
  on,
  pass,
  priority,
  refuse,
  ruleset,
  stack,
  stackedHook,
  stop,
  tell,
  text,
  tx,
  type Verdict,
  world,
  worldTurn,
} from "rulewright/lib/standard";
import { isRaining, LiquidDrawn, Roofless, Skies, Substances } from "rulewright/lib/vocabulary";
import { declaredMixture, LIQUID, type Liquid, liquidNamed, namesOfLiquid, proofreadLiquids } from "./kinds.ts";
import { hasLiquid, isOnView, Pouring } from "./pouring.ts";
import { drainUnknownLiquids } from "./updates.ts";
import {
  add,
  amountIn,
  availableIn,
  Filled,
  LiquidSpent,
  liquidIn,
  roomIn,
  Spring,
  spend,
  Vessel,
  VesselFilled,
  weightOfPortion,
  wetWith,
} from "./vessels.ts";
import { says } from "./wording.ts";

export type { Liquid } from "./kinds.ts";
export { renameLiquids } from "./updates.ts";
export {
  amountIn,
  Filled,
  holding,
  LiquidSpent,
  liquidIn,
  Spring,
  spend,
  transfer,
  Vessel,
  VesselFilled,
} from "./vessels.ts";

/** It has marks on its side, so EXAMINE gives the exact amount. */
export const Graduated = component("graduated");

const traitsOf = (thing: Entity): Liquid => liquidNamed(liquidIn(thing) as string);
/** A fountain supplies water too, but has its own rules for a drink. */
const isOurs = a(any(Filled, Spring), hasLiquid);

function noteOn(vessel: Entity): Message {
  return says[amountIn(vessel) === 0 ? "emptyNote" : roomIn(vessel) === 0 ? "fullNote" : "partNote"]({
    liquid: liquidIn(vessel),
  });
}

function isUnderOpenSky(thing: Entity): boolean {
  const holder = holderOf(thing);
  return !thing.has(Closed) && (holder ? isUnderOpenSky(holder) : thing.has(Roofless));
}

@ruleset({
  name: "liquids",
  requires: [Pouring, Skies, Substances],
  components: [Vessel, Filled, Spring, Graduated],
  facts: [LiquidSpent, VesselFilled],
  idsIn: {
    ...Object.fromEntries(["filled", "spring", "liquidSpent", "vesselFilled"].map((place) => [place, "none"])),
    ...Object.fromEntries(
      ["liquidSpent.to", "vesselFilled.vessel", "vesselFilled.from"].map((place) => [place, "values"]),
    ),
  },
  responses: [says],
  kinds: { liquid: LIQUID },
  liquids: { water: {} },
  disable: [{ rule: "notes: empty", when: (thing: Entity) => thing.has(Filled) }],
})
export class Liquids {
  /** The liquid that comes of adding one to another. With none, they may not be mixed. */
  mixture = hook("old: liquid, added: liquid -> string");
  /** What a mouthful does to whoever drinks it. */
  swallow = stackedHook("actor: entity, liquid: liquid");
  /** A turn's rain falls into an open vessel. */
  catchRain = hook("vessel: entity");

  @given({}) "mixture: as declared" = (old: string, added: string) => declaredMixture(old, added) ?? pass;
  @given({ thing: Spring }) "supplies: a spring" = (spring: Entity) => spring.get(Spring);
  @given({ thing: a(Spring, Device, non(On)) }) "supplies: not a tap that is off" = () => undefined;
  @given({ thing: Filled }) "extraWeight: the liquid in it" = (vessel: Entity) => weightOfPortion(vessel.get(Filled));
  @given({}) "bear: unless a check objects" = true;

  @check({ thing: a(isOurs, isOnView, (one) => traitsOf(one).drinkable === false) })
  @evident()
  "drink, taste: not what is unfit" = (_: Entity, one: Entity) => refuse(says.undrinkable({ liquid: liquidIn(one) }));

  @given({ thing: isOurs }) "drink: a mouthful"(actor: Entity, source: Entity): Verdict | undefined {
    const [liquid, { taste, drinkable }] = [liquidIn(source) as string, traitsOf(source)];
    if (drinkable === false) return stop(says.undrinkable({ liquid }));
    narrateEarly(says.drunk({ actor, liquid, isLast: availableIn(source) === 1 }));
    if (taste) tell(actor, text(taste, { actor }));
    spend(source, 1, "drunk", actor);
    stack("swallow", actor, liquid);
    return undefined;
  }

  @given({ thing: isOurs }) "taste: the liquid"(actor: Entity, source: Entity): Verdict | undefined {
    const [liquid, { taste, drinkable }] = [liquidIn(source), traitsOf(source)];
    if (drinkable === false) return stop(says.undrinkable({ liquid }));
    return void tell(actor, taste ? text(taste, { actor }) : says.tasted({ liquid }));
  }

  @given({ thing: a(isOurs, non(Closed), (one) => traitsOf(one).smell) }) "smell: the liquid" = (
    actor: Entity,
    source?: Entity,
  ) => tell(actor, text(traitsOf(source as Entity).smell as string, { actor }));

  @check({ other: isOurs, when: (actor, thing) => !holds(actor, thing) }) "dip: first get it in hand" = firstInHand;

  @given({ thing: Vessel, other: isOurs }) "dip: a vessel is filled" = (
    actor: Entity,
    vessel: Entity,
    source: Entity,
  ) => act(actor, "fill", vessel, source);

  @given({ thing: non(Vessel), other: a(isOurs, non(Closed)) }) "dip: in a liquid"(
    actor: Entity,
    thing: Entity,
    source: Entity,
  ): void {
    narrateEarly(says.dipped({ actor, thing, liquid: liquidIn(source) }));
    wetWith(liquidIn(source) as string, thing, source);
  }

  @on(Moved)
  "what is put into liquid gets wet"({ data }: Fact<{ thing: string; to: string | null; how: string | null }>): void {
    const holder = data.how === "in" ? world.entity(data.to ?? "") : undefined;
    const liquid = holder?.has(Container) && liquidIn(holder);
    const thing = liquid && world.entity(data.thing);
    if (thing) wetWith(liquid, thing, holder);
  }

  @given({ player: worldTurn, when: isRaining }) "everyTurn: rain fills open vessels"(): void {
    for (const vessel of world.query(Vessel))
      if (roomIn(vessel) > 0 && (liquidIn(vessel) ?? "water") === "water" && isUnderOpenSky(vessel))
        attempt("catchRain", vessel);
  }

  @given({}) "catchRain: a measure of water"(vessel: Entity): Verdict | undefined {
    tx.record(LiquidDrawn({ liquid: "water", amount: 1 }));
    return add(vessel, { liquid: "water", amount: 1 });
  }

  @given({ thing: a(isOurs, isOnView) }) "synonyms: the liquid in it" = (one: Entity) =>
    namesOfLiquid(liquidIn(one) as string);
  @given({ thing: a(Vessel, isOnView, any(Filled, non(Container))) }) "notes: how full it is" = noteOn;

  @given({ thing: a(Vessel, isOnView, any(Filled, non(Container))) }) "details: how full it is" = (thing: Entity) =>
    thing.has(Graduated) && thing.has(Filled)
      ? says.measured({ thing, ...thing.get(Filled), room: roomIn(thing) })
      : says.state({ thing, level: noteOn(thing) });

  @given({ thing: a(Filled, isOnView, (vessel) => contentsOf(vessel).length === 0) }) "search: there is only liquid" = (
    actor: Entity,
    thing: Entity,
  ) => tell(actor, says.state({ thing, level: noteOn(thing) }));

  @given({}) "mendWorld: drain the liquids that the game no longer has" = drainUnknownLiquids;

  @given({}) "proofread: the liquids" = proofreadLiquids;

  @given({}) @priority(-50) "build: vessels hold known liquids, and no more than fits"(): void {
    for (const spring of world.query(Spring)) liquidNamed(spring.get(Spring), `"${spring}" is a spring of`);
    for (const vessel of world.query(Filled)) {
      liquidNamed(vessel.get(Filled).liquid, `"${vessel}" holds`);
      if (roomIn(vessel) < 0)
        throw new LoadError(
          `"${vessel}" holds ${amountIn(vessel)} measures, but has room for ${vessel.maybe(Vessel) ?? 0}.`,
        );
    }
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/liquids": Liquids;
  }
}

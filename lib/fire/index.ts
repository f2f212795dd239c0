import {
  a,
  absent,
  act,
  after,
  any,
  anything,
  call,
  canReach,
  check,
  type Entity,
  encloses,
  ensure,
  evident,
  exists,
  given,
  holds,
  howHeld,
  instead,
  type Kind,
  Lamp,
  Likelihood,
  Location,
  type Message,
  meets,
  narrateEarly,
  non,
  outermost,
  Person,
  priority,
  refuse,
  ruleset,
  Scenery,
  Standard,
  sees,
  type ThingOptions,
  textFor,
  thing,
  Undescribed,
  verb,
  world,
} from "rulewright/lib/standard";
import { expose, Material, roomsOf } from "rulewright/lib/vocabulary";
import {
  Burning,
  canCatch,
  Damp,
  FireEnded,
  Flammable,
  Igniter,
  ignite,
  isSpent,
  isWild,
  putOut,
  says,
  Vented,
} from "./flames.ts";
import { Spreading } from "./spreading.ts";

export { Burning, Damp, FireEnded, Flammable, Igniter, ignite, putOut, Vented } from "./flames.ts";

export const match: Kind<ThingOptions> = thing.kind({ with: [Flammable({ turns: 3, tame: true }), Igniter()] });
export const lighter: Kind<ThingOptions> = thing.kind({ with: [Flammable({ tame: true }), Igniter()] });
export const candle: Kind<ThingOptions> = thing.kind({ with: [Flammable({ tame: true })] });

/** A flame in reach or, failing that, a match or a lighter that the actor has. */
function flameFor(actor: Entity, target: Entity): Entity | undefined {
  const near = call("scope", actor)?.filter((one) => one !== target && (one.has(Burning) || one.has(Igniter))) ?? [];
  const usable = near.filter((one) => canReach(actor, one));
  return usable.find((one) => one.has(Burning)) ?? usable.find((one) => canCatch(one) && encloses(actor, one));
}

const noteOn = (one: Entity): Message =>
  one.has(Burning) ? says.burningNote() : isSpent(one) ? says.spentNote() : says.dampNote();
const isTouchedByFire = any(Burning, Damp, a(Flammable, isSpent));

/** Whether a room's description would hide a blaze, since only its lists say "on fire". */
function isLeftOutOfLists(one: Entity, actor: Entity): boolean {
  if (encloses(one, actor)) return true;
  // What burns for ever is a feature of the place, like a hearth, which the game's own words will cover.
  if (one.maybe(Flammable)?.turns === undefined) return false;
  const isUnlisted = one.has(Scenery) || one.has(Undescribed) || !one.has(Location) || howHeld(one) === "part";
  return isUnlisted || call("paragraph", one, actor) !== undefined;
}

const takesFire = [Flammable, a(Material, non(Person))];

@ruleset({
  name: "fire",
  requires: [Standard, Spreading],
  components: [Flammable, Burning, Igniter, Vented, Damp],
  facts: [FireEnded],
  idsIn: { fireEnded: "none", "fireEnded.thing": "values" },
  disable: [{ rule: "notes: lit", when: (one: Entity) => isWild(one) }],
  responses: [says],
  grammar: { extinguish: ["put/blow/stamp out [thing:burning]", "put/blow/snuff/stamp [thing:burning] out"] },
})
export class Fire {
  burn = verb(
    [
      "strike [thing!igniter]",
      "kindle/relight [thing:flammable]",
      "kindle/relight [thing:flammable] with/from [thing:burning]",
      "light [thing:flammable] from [thing:burning]",
      "set fire to [thing:flammable]",
      "set [thing:flammable] alight/ablaze",
      "set [thing:flammable] on fire",
    ],
    { doing: "lighting {the thing}{if other} with {the other}{/if}" },
  );

  @check({ thing: a(Flammable, (one) => howHeld(one) === "worn") }) @evident() "burn: not what is being worn" =
    says.worn;
  @check({ thing: Damp }) @evident() "burn: not what is damp" = says.damp;
  @check({ thing: isSpent }) @evident() "burn: not what is burnt out" = says.spent;
  @check({ thing: Burning }) @evident() "burn: not twice" = says.already;

  // As a given, it would have a game's afters run twice.
  @instead({ thing: a(any(...takesFire), non(a(Flammable, Igniter))), other: absent, when: flameFor })
  @priority(-1)
  "burn: with a flame that is to hand" = (actor: Entity, target: Entity) =>
    act(actor, "burn", target, flameFor(actor, target));

  @given({ thing: takesFire, other: absent }) "burn: not with no flame to hand" = (actor: Entity, target: Entity) =>
    refuse(says.noFlame({ actor, thing: target }));

  @given({ thing: a(Flammable, Igniter), other: absent }) "burn: a match lights by itself"(
    actor: Entity,
    target: Entity,
  ): void {
    ignite(target, actor);
    narrateEarly(says.lit({ actor, thing: target }));
  }

  @check({
    thing: takesFire,
    other: a(Igniter, non(Burning)),
    when: (_, target, flame) => target !== flame && !meets(target, isTouchedByFire),
  })
  "burn: first strike the match" = (actor: Entity, _: Entity, flame?: Entity) =>
    ensure(() => flame?.has(Burning) === true, actor, "burn", flame);

  @given({ thing: takesFire, other: anything }) "burn: needs a flame" = (_: Entity, __: Entity, other?: Entity) =>
    refuse(says.notAFlame({ other }));

  @given({ thing: takesFire, other: Burning }) "burn: light it from the flame"(
    actor: Entity,
    target: Entity,
    flame?: Entity,
  ): void {
    const isLit = ignite(target, actor);
    narrateEarly(says[isLit ? "lit" : "applied"]({ actor, thing: target, flame }));
    if (!isLit) expose(target, "fire", flame);
  }

  @check({ thing: non(Burning, Lamp) }) @evident() "extinguish: only what is alight" = says.unlit;
  @check({ thing: isWild }) "extinguish: not a blaze, by hand" = says.fierce;
  @given({ thing: Lamp }) "extinguish: a lamp is switched off" = (actor: Entity, lamp: Entity) =>
    act(actor, "switchOff", lamp);

  @given({ thing: Burning }) "extinguish: put it out"(actor: Entity, target: Entity): void {
    narrateEarly(says.putOut({ actor, thing: target }));
    putOut(target, "hand");
  }

  @check({ thing: a(isWild, "portable"), when: (actor, target) => !holds(actor, target) })
  @evident()
  "take: not what is on fire" = says.hot;
  @check({ thing: isWild }) @evident() "wear, eat, enter, touch: not what is on fire" = says.tooHot;

  @after({ thing: isWild }) "getOff: away from the flames" = says.fled;

  @given({ when: exists(Burning) }) @priority(8) "lookStep: a blaze that no list tells of" =
    (actor: Entity): Message =>
    () => {
      const isHere = (one: Entity): boolean => roomsOf(one).includes(outermost(actor)) && sees(actor, one);
      const things = world.query(Burning).filter((one) => isWild(one) && isHere(one) && isLeftOutOfLists(one, actor));
      return things.length > 0 ? textFor(actor, says.blazing({ actor, things })) : "";
    };

  @given({ thing: Burning }) "shines: what is burning" = true;
  @given({ thing: Burning }) "synonyms: its flame" = () => ["flame", "burning"];
  @given({ thing: a(Burning, isWild) }) "synonyms: a blaze" = () => ["fire", "flames", "blaze"];
  // A tame flame is "lit", as all that shines is.
  @given({ thing: a(isTouchedByFire, (one) => isWild(one) || !one.has(Burning)) }) "notes: on fire, damp or burnt out" =
    noteOn;
  @given({ thing: isTouchedByFire }) "details: alight, damp or burnt out" = (one: Entity) =>
    says.state({ thing: one, state: noteOn(one) });

  @given({ verb: "burn", position: 0, thing: canCatch }) "likelihood: lighting what will burn" = Likelihood.likely;
  @given({ verb: "extinguish", thing: Burning }) "likelihood: putting out what is alight" = Likelihood.likely;
  @given({ verb: "burn", position: 1, thing: Burning }) "likelihood: lighting with a flame" = Likelihood.likely;

  @given({ verb: ["burn", "extinguish"] }) "appeal: lighting and putting out"(
    _: Entity,
    action: string,
    nouns: readonly unknown[],
  ): number {
    const [target, other] = nouns as [Entity, Entity?];
    if (other) return 0;
    return action === "burn" ? (canCatch(target) ? 3 : 0) : target.has(Burning) ? 3 : 0;
  }
}

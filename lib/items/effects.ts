// What potions, scrolls and wands do. A new effect is one more rule on `takeEffect`.
import {
  a,
  any,
  contentsOf,
  type Entity,
  equals,
  type Guard,
  given,
  hook,
  non,
  Person,
  Places,
  pass,
  priority,
  type RuleDefinition,
  random,
  responses,
  rule,
  ruleset,
  say,
  tx,
  type Verdict,
} from "rulewright/lib/standard";
import {
  afflict,
  Bodies,
  beatitudeOf,
  Conditions,
  Cursed,
  Dead,
  expose,
  Health,
  Holiness,
  heal,
  isAlive,
  Struck,
  Substances,
  setBeatitude,
} from "rulewright/lib/vocabulary";

/** 1 if it is cursed, 3 if it is blessed, and otherwise 2. */
export const potencyOf = (item: Entity): number => ({ cursed: 1, uncursed: 2, blessed: 3 })[beatitudeOf(item)];

const says = responses("effect", {
  nothing: "Nothing [seem] to come of it.",
  healing: "{The target} [look] the better for it.",
  fire: "A sheet of flame [wash] over {the target}.",
  removeCurse: "A clear note [ring] around {the target}.",
});

const creature: Guard = a(any(Person, Health), non(Dead));

const STATUSES = [
  { effect: "poison", status: "poisoned", turns: 3 },
  { effect: "confusion", status: "confused", turns: 3 },
  { effect: "sleep", status: "asleep", turns: 2 },
  { effect: "regeneration", status: "regenerating", turns: 5 },
];

const Afflictions = {
  name: "afflictingEffects",
  requires: [Places, Bodies, Conditions, Holiness],
  rules: STATUSES.map(
    ({ effect, status, turns }): RuleDefinition =>
      rule.given(`takeEffect: ${effect}`, [equals(effect), creature, "entity", "entity"], (_, target, item) =>
        afflict(target, status, turns * potencyOf(item)),
      ),
  ),
};

@ruleset({ name: "effects", requires: [Afflictions, Substances], responses: [says] })
export class Effects {
  /** `actor` has used `item` on `target`. A rule that has nothing to do there passes. */
  takeEffect = hook("effect: string, target: entity, item: entity, actor: entity");

  // Last of all, so that an effect from a module loaded earlier is still reached.
  @given({}) @priority(-1) "takeEffect: nothing"(_effect: string, _target: Entity, _item: Entity, actor: Entity): void {
    say(says.nothing({ actor }));
  }

  @given({ effect: "healing", target: Health })
  "takeEffect: healing"(_: string, target: Entity, item: Entity): Verdict | undefined {
    if (heal(target, 4 * potencyOf(item)) === 0) return pass;
    say(says.healing({ actor: target, target }));
    return undefined;
  }

  @given({ effect: "fire" }) "takeEffect: fire"(_: string, target: Entity, item: Entity, actor: Entity): void {
    say(says.fire({ actor: target, target }));
    expose(target, "fire", item);
    if (!isAlive(target)) return;
    const potency = potencyOf(item);
    afflict(target, "burning", potency);
    const amount = potency * random.int(1, 3);
    tx.record(Struck({ victim: target.id, amount, kind: "fire", by: actor.id, using: item.id }));
  }

  @given({ effect: "removeCurse", item: non(Cursed) })
  "takeEffect: removeCurse"(_: string, target: Entity, item: Entity): Verdict | undefined {
    const reached = potencyOf(item) > 2 ? contentsOf(target, "worn", "carried") : contentsOf(target, "worn");
    const cursed = [target, ...reached].filter((thing) => thing.has(Cursed));
    if (cursed.length === 0) return pass;
    say(says.removeCurse({ actor: target, target }));
    for (const thing of cursed) setBeatitude(thing, "uncursed", "removeCurse");
    return undefined;
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/items/effects": Effects;
  }
}

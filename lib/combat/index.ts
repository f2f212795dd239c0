import {
  a,
  absent,
  after,
  anything,
  asPlayer,
  check,
  component,
  contentsOf,
  type Entity,
  evident,
  type Fact,
  fact,
  firstInHand,
  given,
  horizonOf,
  isEntity,
  non,
  Observer,
  on,
  People,
  pass,
  priority,
  random,
  report,
  responses,
  ruleset,
  type Speech,
  say,
  storyEnding,
  thingsInView,
  tryTo,
  tx,
  type Verdict,
  world,
  worldTurn,
} from "rulewright/lib/standard";
import { type Harm, Health, Hostile, isAlive, Pet, Strikes, Struck } from "rulewright/lib/vocabulary";
import * as z from "zod";
import { Damage, wearOf } from "./damage.ts";

export { armourOf, Damage } from "./damage.ts";

/** What it costs to attack this creature. */
export const Thorns = component("thorns", z.object({ amount: z.int().positive() }));

const Attack = z.object({ attacker: z.string(), victim: z.string(), weapon: z.string().optional() });
/** A blow at close quarters, as against any other way of being `Struck`. */
export const Attacked = fact("attacked", Attack, { keep: 100 });

const says = responses("attack", {
  self: "{The actor} [have] enemies enough.",
  spent: "{The actor} [have] no fight left.",
  done: "{The actor} [strike] {the victim}{if weapon} with {the weapon}{/if}.",
  provoked: "{The actor} [turn] on {the attacker}.",
  hurt: "{The thing} [are] wounded.",
  badlyHurt: "{The thing} [are] badly wounded.",
  down: "{The thing} [lie] still.",
});

const MAKESHIFT = { min: 1, max: 2 };

/** The carried weapon that does most on average, counting how far it is spoilt. */
export function bestWeapon(actor: Entity): Entity | undefined {
  const worth = (weapon: Entity): number => weapon.get(Strikes).min + weapon.get(Strikes).max - 2 * wearOf(weapon);
  return contentsOf(actor, "carried")
    .filter((thing) => thing.has(Strikes) && !thing.has(Health))
    .sort((one, other) => worth(other) - worth(one))[0];
}

function strike(actor: Entity, victim: Entity, weapon: Entity | undefined): void {
  const { min, max } = (weapon ?? actor).maybe(Strikes) ?? MAKESHIFT;
  const amount = random.int(min, Math.max(min, max));
  tx.record(Struck({ victim: victim.id, amount, kind: "blow", by: actor.id, using: weapon?.id }));
  tx.record(Attacked({ attacker: actor.id, victim: victim.id, weapon: weapon?.id }));
}

const isSelf = (actor: Entity, victim: Entity): boolean => actor === victim;
const isPlayersPet = (one: Entity): boolean => one.has(Pet) && world.entity(one.get(Pet).to)?.has(Observer) === true;
// Asking of the player whose turn it is would make the rule theirs, to be run on every turn of a shared world.
const isStillPlaying = (one: Entity): boolean => asPlayer(one, storyEnding) === undefined;
const isTarget = (one: Entity): boolean =>
  (one.has(Observer) || isPlayersPet(one)) && !one.has(Hostile) && isAlive(one) && isStillPlaying(one);
const isEnemy = (one: unknown): boolean => isEntity(one) && one.has(Hostile) && !one.has(Observer) && isAlive(one);
const spent = a(Health, non("alive"));

// People has the stock refusal for `attack`, which stays the answer for whatever is not alive.
@ruleset({
  name: "combat",
  requires: [People, Damage],
  components: [Thorns],
  facts: [Attacked],
  idsIn: { attacked: "values" },
  responses: [says],
})
export class Combat {
  @check({ thing: "alive", other: anything })
  "attack: first get the weapon in hand"(actor: Entity, _: Entity, weapon: Entity): Verdict {
    return firstInHand(actor, weapon);
  }

  @check({ thing: "alive", when: isSelf }) @evident() "attack: not oneself" = says.self;

  @check({ actor: spent }) @evident() "attack: needs some health" = says.spent;

  @given({ verb: "attack" }) "appeal: attacking an enemy"(
    _: Entity,
    __: string,
    nouns: readonly unknown[],
  ): number | Verdict {
    return nouns.length === 1 && isEnemy(nouns[0]) ? 10 : pass;
  }

  @given({ verb: ["talk", "give"], nouns: (nouns: readonly unknown[]) => nouns.some(isEnemy) })
  "appeal: no chat or gifts for an enemy" = 0;

  @given({ thing: "alive", other: absent })
  "attack: with the best weapon to hand"(actor: Entity, victim: Entity): void {
    strike(actor, victim, bestWeapon(actor));
  }

  @given({ thing: "alive", other: anything })
  "attack: with a chosen weapon"(actor: Entity, victim: Entity, weapon: Entity): void {
    strike(actor, victim, weapon);
  }

  @after({ thing: "alive" }) "attack: report"(actor: Entity, victim: Entity, weapon = bestWeapon(actor)): Verdict {
    return report(says.done({ actor, victim, weapon }));
  }

  // The prick is no attack, so thorns never answer thorns.
  @on(Attacked)
  "thorns prick the attacker"({ data }: Fact<z.output<typeof Attack>>): void {
    const thorns = world.entity(data.victim)?.maybe(Thorns);
    if (thorns) tx.record(Struck({ victim: data.attacker, amount: thorns.amount, kind: "thorn" }));
  }

  // Behind other reactions, so that they still find the victim peaceful.
  @on(Struck)
  @priority(-10)
  "a player's victim turns hostile"({ data: { victim, by } }: Fact<Harm>): void {
    const [actor, attacker] = [world.entity(victim), world.entity(by ?? "")];
    if (!actor || !attacker?.has(Observer) || !isAlive(actor)) return;
    if (actor.has(Hostile) || actor.has(Observer) || actor.maybe(Pet)?.to === by) return;
    tx.set(actor, Hostile());
    say(says.provoked({ actor, attacker }));
  }

  @given({ player: worldTurn }) @priority(10) "everyTurn: the hostile attack"(): void {
    for (const place of new Set(world.query(Observer).map(horizonOf))) {
      const present = thingsInView(place, undefined);
      for (const foe of present) {
        if (!foe.has(Hostile) || foe.has(Observer) || !isAlive(foe)) continue;
        const targets = present.filter(isTarget);
        if (targets.length > 0) tryTo(foe, "attack", random.pick(targets));
      }
    }
  }

  // Positional, since the game may not have Looking, which declares the hook.
  @given(Health, "entity") "details: wounds"(thing: Entity): Speech | Verdict {
    const { now, max } = thing.get(Health);
    if (now >= max) return pass;
    return (now === 0 ? says.down : now * 3 <= max ? says.badlyHurt : says.hurt)({ thing });
  }
}

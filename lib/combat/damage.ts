// The one path from `Struck` to lost health.
import {
  call,
  contentsOf,
  type Entity,
  type Fact,
  given,
  hook,
  next,
  on,
  priority,
  responses,
  ruleset,
  Sight,
  say,
  tx,
  world,
} from "rulewright/lib/standard";
import {
  Armour,
  Blessed,
  Bodies,
  Cursed,
  Damaged,
  type Harm,
  Health,
  Holiness,
  isAlive,
  madeOf,
  Spoilt,
  Struck,
  Substances,
  Undead,
  Werewolf,
} from "rulewright/lib/vocabulary";

const says = responses("damage", {
  none: "{The actor} [are] unharmed.",
  blow: "{The actor} [take] {amount} damage.",
  other: "{The actor} [take] {amount} {kind} damage.",
  silver: "{The actor} [smoke] at the touch of silver.",
  holy: "{The actor} [shrink] from the blessing on {the using}.",
});

export const wearOf = (thing: Entity): number => thing.maybe(Spoilt)?.degree ?? 0;

/** Its own, and that of what it wears. Spoiling can make a piece useless, but no worse. */
export function armourOf(creature: Entity): number {
  let total = 0;
  for (const piece of [creature, ...contentsOf(creature, "worn")]) {
    const points = piece.maybe(Armour)?.points ?? 0;
    total += points > 0 ? Math.max(0, points - wearOf(piece)) : points;
  }
  return total;
}

const named = (id: string | undefined): Entity | undefined => (id === undefined ? undefined : world.entity(id));

@ruleset({ name: "damage", requires: [Sight, Bodies, Holiness, Substances], responses: [says] })
export class Damage {
  /** The health that some harm costs. An exception adjusts `next<number>()`, and gives the result. */
  damage = hook("victim: entity, amount: number, kind: string, using: entity?, by: entity? -> number");

  // Ahead of other reactions, so that the cost is told straight after the blow.
  @on(Struck)
  @priority(10)
  "harm costs health"({ data }: Fact<Harm>): void {
    const actor = world.entity(data.victim);
    if (!actor || !isAlive(actor)) return;
    const { kind } = data;
    const cost = call("damage", actor, data.amount, kind, named(data.using), named(data.by)) ?? 0;
    const { now } = actor.get(Health);
    const amount = Math.min(now, Math.floor(cost));
    if (amount <= 0) {
      if (kind === "blow") say(says.none({ actor }));
      return;
    }
    tx.patch(actor, Health, { now: now - amount });
    say((kind === "blow" ? says.blow : says.other)({ actor, amount, kind }));
    tx.record(Damaged({ ...data, amount, left: now - amount }));
  }

  // Each rule wraps those above it, so the sum is worked from the top down.
  @given({}) @priority(-10) "damage: as dealt"(_: Entity, amount: number): number {
    return amount;
  }

  @given({ kind: "blow", using: Spoilt })
  "damage: less from a spoilt weapon"(_victim: Entity, _amount: number, _kind: string, using: Entity): number {
    return Math.max(0, next<number>() - wearOf(using));
  }

  @given({ kind: "blow", using: Cursed }) "damage: less from a cursed weapon"(): number {
    return Math.max(0, next<number>() - 1);
  }

  @given({ kind: "blow", using: Blessed }) "damage: more from a blessed weapon"(): number {
    return next<number>() + 1;
  }

  @given({ victim: Werewolf, using: madeOf("silver") })
  "damage: silver against a werewolf"(actor: Entity, _amount: number, _kind: string, using: Entity): number {
    say(says.silver({ actor, using }));
    return next<number>() * 2;
  }

  @given({ victim: Undead, using: Blessed })
  "damage: a blessing against the undead"(actor: Entity, _amount: number, _kind: string, using: Entity): number {
    say(says.holy({ actor, using }));
    return next<number>() * 2;
  }

  @given({ kind: "blow" }) "damage: armour softens a blow"(victim: Entity): number {
    return Math.max(0, next<number>() - armourOf(victim));
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/combat": Damage;
  }
}

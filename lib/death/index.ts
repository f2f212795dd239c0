import {
  animal,
  asPlayer,
  banish,
  call,
  canReach,
  check,
  component,
  contentsOf,
  createAnother,
  type Entity,
  endStory,
  evident,
  type Fact,
  given,
  holderOf,
  hook,
  horizonOf,
  moveBeside,
  Named,
  nameOf,
  Observer,
  on,
  type Part,
  priority,
  Reach,
  responses,
  roomOf,
  ruleset,
  say,
  textFor,
  thing,
  thingsInView,
  tx,
  world,
} from "rulewright/lib/standard";
import {
  Armour,
  Bodies,
  Corpse,
  Damaged,
  Dead,
  Died,
  type Harm,
  Health,
  Hostile,
  isAlive,
  Strikes,
  Struck,
  Undead,
} from "rulewright/lib/vocabulary";
import * as z from "zod";

/** Its death does this much harm to every creature in reach. */
export const Explodes = component("explodes", z.object({ amount: z.int().positive() }));
/** Its death leaves two of it, each with half its greatest health, until there is too little to halve. */
export const Splits = component("splits");
export const Kills = component("kills", z.object({ count: z.int().positive() }));

const says = responses("death", {
  dies: "{The actor} [die].",
  ending: "You have died",
  cannot: "{The actor} [are] dead.",
  drops: "{The actor} [leave] {a things} behind.",
  explodes: "{The actor} [burst] apart.",
  splits: "{The actor} [come] apart into two, and both halves stir.",
  corpse: "{if isProper}the corpse of {name}{else}{name} corpse{/if}",
});

type Ending = Fact<Omit<Harm, "amount">>;

/** A player's body is left as it fell, since the story is still told from there. */
function bodyIn({ data }: Ending): Entity | undefined {
  const body = world.entity(data.victim);
  return body && holderOf(body) && !body.has(Observer) ? body : undefined;
}

const canSplit = (body: Entity): boolean => body.has(Splits) && (body.maybe(Health)?.max ?? 0) > 1;

function halfOf(body: Entity): Part[] {
  const max = Math.floor(body.get(Health).max / 2);
  const [name, strikes, armour] = [body.maybe(Named), body.maybe(Strikes), body.maybe(Armour)];
  return [
    Health({ now: max, max }),
    ...[Splits, Hostile, Undead].filter((tag) => body.has(tag)).map((tag) => tag()),
    ...(name ? [Named(name)] : []),
    ...(strikes ? [Strikes(strikes)] : []),
    ...(armour ? [Armour(armour)] : []),
  ];
}

@ruleset({ name: "death", requires: [Reach, Bodies], components: [Explodes, Splits, Kills], responses: [says] })
export class Death {
  /** A creature's health has run out. An instead rule can spare it. */
  die = hook("creature: entity, harm: Harm");

  @on(Damaged)
  "no health left is death"({ data: { left, ...harm } }: Fact<Harm & { left: number }>): void {
    const victim = world.entity(harm.victim);
    if (left === 0 && victim && !victim.has(Dead)) call("die", victim, harm);
  }

  @given({}) "die: and be known to"(actor: Entity, { kind, by, using }: Harm): void {
    tx.set(actor, Dead());
    if (actor.has(Health)) tx.patch(actor, Health, { now: 0 });
    say(says.dies({ actor }));
    tx.record(Died({ victim: actor.id, kind, by, using, place: roomOf(actor)?.id }));
  }

  @check({ actor: Dead }) @priority(20) @evident() "act: not when dead" = says.cannot;

  @on(Died)
  "a player's death ends the story"({ data }: Ending): void {
    const actor = world.entity(data.victim);
    if (actor?.has(Observer)) asPlayer(actor, () => endStory(textFor(actor, says.ending({ actor })), { won: false }));
  }

  @on(Died)
  "the killer is credited"({ data: { victim, by } }: Ending): void {
    const killer = by === undefined || by === victim ? undefined : world.entity(by);
    if (killer) tx.set(killer, Kills({ count: (killer.maybe(Kills)?.count ?? 0) + 1 }));
  }

  @on(Died)
  "a corpse is left"(death: Ending): void {
    const body = bodyIn(death);
    if (!body || body.has(Explodes) || canSplit(body)) return;
    const name = textFor(undefined, says.corpse({ name: nameOf(body), isProper: body.maybe(Named)?.proper }));
    const remains = Corpse({ of: body.id, worth: body.maybe(Health)?.max ?? 0 });
    moveBeside(createAnother(thing("corpse", name, { aka: ["body"], with: [remains] })), body);
  }

  @on(Died)
  "belongings are dropped"(death: Ending): void {
    const actor = bodyIn(death);
    const things = actor ? contentsOf(actor, "carried", "worn") : [];
    if (!actor || things.length === 0) return;
    say(says.drops({ actor, things }));
    for (const one of things) moveBeside(one, actor);
  }

  @on(Died)
  "some split in two"(death: Ending): void {
    const actor = bodyIn(death);
    if (!actor || !canSplit(actor)) return;
    say(says.splits({ actor }));
    for (let made = 0; made < 2; made++) {
      const half = createAnother(animal("half", nameOf(actor)));
      tx.set(half, ...halfOf(actor));
      moveBeside(half, actor);
    }
  }

  @on(Died)
  "some explode"(death: Ending): void {
    const actor = bodyIn(death);
    if (!actor?.has(Explodes)) return;
    say(says.explodes({ actor }));
    const { amount } = actor.get(Explodes);
    for (const near of thingsInView(horizonOf(actor), undefined)) {
      if (isAlive(near) && canReach(actor, near))
        tx.record(Struck({ victim: near.id, amount, kind: "blast", by: actor.id }));
    }
  }

  // Last, so that every other reaction finds the creature where it fell.
  @on(Died)
  @priority(-100)
  "the creature leaves the stage"(death: Ending): void {
    const body = bodyIn(death);
    if (body) banish(body);
  }
}

declare module "rulewright" {
  interface Declarations {
    "rulewright/lib/death": Death;
  }
  interface KindTypes {
    Harm: Harm;
  }
}

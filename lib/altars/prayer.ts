// Standing with the gods, and what a prayer may bring.
import { type Chance, chanceTable, component, type Entity, fact, random, say, tx, world } from "rulewright";
import { canReach, clock, contentsOf, responses, sees } from "rulewright/lib/standard";
import {
  afflict,
  beatitudeOf,
  Cursed,
  cure,
  Health,
  heal,
  isAlive,
  setBeatitude,
  statusOf,
} from "rulewright/lib/vocabulary";
import * as z from "zod";

export const Altar = component("altar");
/** `welcomeAt` is the first turn on which another prayer will not give offence. */
export const Devotion = component("devotion", z.object({ favour: z.int().default(0), welcomeAt: z.int().default(0) }));
export const FavourChanged = fact(
  "favourChanged",
  z.object({ actor: z.string(), from: z.int(), to: z.int(), cause: z.string() }),
  { keep: 100 },
);

export const favourOf = (actor: Entity): number => actor.maybe(Devotion)?.favour ?? 0;

export function changeFavour(actor: Entity, by: number, cause: string): void {
  if (by === 0) return;
  const from = favourOf(actor);
  tx.set(actor, Devotion({ ...actor.maybe(Devotion), favour: from + by }));
  tx.record(FavourChanged({ actor: actor.id, from, to: from + by, cause }));
}

export const altarBy = (actor: Entity): Entity | undefined =>
  world.query(Altar).find((altar) => sees(actor, altar) && canReach(actor, altar));

export const prayerSays = responses("prayer", {
  silence: "No answer [come].",
  heal: "An unseen hand [close] {the actor's} wounds.",
  cure: "A clean wind [blow] through {the actor}.",
  uncurse: "A weight [lift] from all that {the actor} [have].",
  bless: "A shaft of light [rest] on {the thing}.",
  anger: "Thunder [mutter] over {the actor's} head.",
});

const AILMENTS = ["poisoned", "burning", "confused", "stuck", "unlucky"];

const ailmentsOf = (actor: Entity): string[] => AILMENTS.filter((status) => statusOf(actor, status));
const belongings = (actor: Entity, beatitude: string): Entity[] =>
  contentsOf(actor, "carried", "worn").filter((thing) => beatitudeOf(thing) === beatitude);
const isTooSoon = (actor: Entity): boolean => clock().turns < (actor.maybe(Devotion)?.welcomeAt ?? 0);
const isWelcome = (actor: Entity): boolean => !isTooSoon(actor) && favourOf(actor) >= 0;

/** A boon comes only to a welcome prayer that needs it, and uses up a point of any favour. */
function boon(
  id: string,
  base: number,
  isNeeded: (actor: Entity) => boolean,
  grant: (actor: Entity) => void,
): Chance<[actor: Entity]> {
  return {
    id,
    when: (actor) => isWelcome(actor) && isNeeded(actor),
    weight: (actor) => ({ base, favour: 5 * favourOf(actor), altar: altarBy(actor) ? 20 : 0 }),
    apply: (actor) => {
      grant(actor);
      if (favourOf(actor) > 0) changeFavour(actor, -1, "boon");
    },
  };
}

export const Prayer = chanceTable<[actor: Entity]>("prayer", [
  { id: "silence", weight: 20, apply: (actor) => say(prayerSays.silence({ actor })) },
  boon(
    "heal",
    40,
    (actor) => isAlive(actor) && actor.get(Health).now < actor.get(Health).max,
    (actor) => {
      say(prayerSays.heal({ actor }));
      heal(actor, actor.get(Health).max);
    },
  ),
  boon(
    "cure",
    40,
    (actor) => ailmentsOf(actor).length > 0,
    (actor) => {
      say(prayerSays.cure({ actor }));
      for (const status of ailmentsOf(actor)) cure(actor, status);
    },
  ),
  boon(
    "uncurse",
    20,
    (actor) => belongings(actor, "cursed").length > 0,
    (actor) => {
      say(prayerSays.uncurse({ actor }));
      for (const thing of belongings(actor, "cursed")) setBeatitude(thing, "uncursed", "prayer");
    },
  ),
  boon(
    "bless",
    5,
    (actor) => altarBy(actor) !== undefined && belongings(actor, "uncursed").length > 0,
    (actor) => {
      const thing = random.pick(belongings(actor, "uncursed"));
      say(prayerSays.bless({ actor, thing }));
      setBeatitude(thing, "blessed", "prayer");
    },
  ),
  {
    id: "anger",
    when: (actor) => !isWelcome(actor),
    weight: (actor) => ({ tooSoon: isTooSoon(actor) ? 40 : 0, disfavour: 10 * Math.max(0, -favourOf(actor)) }),
    apply: (actor) => {
      say(prayerSays.anger({ actor }));
      changeFavour(actor, -1, "anger");
      afflict(actor, "unlucky", 30);
      const things = contentsOf(actor, "carried", "worn").filter((thing) => !thing.has(Cursed));
      if (things.length > 0) setBeatitude(random.pick(things), "cursed", "prayer");
    },
  },
]);

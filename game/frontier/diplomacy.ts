// War, and haggling over treaties. A treaty ends a war, and bars another for a while.
import { ask, say, tx, type Verdict, world } from "rulewright";
import { barUndo } from "rulewright/story";
import * as z from "zod";
import { no, order } from "./orders.ts";
import { game, inform, PeopleName, Realm, type Relation, realmOf, relate } from "./state.ts";
import { type People, TREATY_TURNS, titled } from "./tables.ts";
import { ACCEPT, REFUSE, readBid, wordBid, wordTerms } from "./terms.ts";
import type { View } from "./view.ts";

const COUNTER_OFFERS = 3;

function relateBoth(us: People, them: People, changes: Partial<Relation>): void {
  relate(us, them, changes);
  relate(them, us, changes);
}

function sign(payer: People, payee: People, gold: number): void {
  const boundUntil = game.turn + TREATY_TURNS;
  relateBoth(payer, payee, { isAtWar: false, since: game.turn, boundUntil, lead: 0 });
  for (const [us, them, gain] of [
    [payer, payee, -gold],
    [payee, payer, gold],
  ] as const) {
    tx.patch(world.require(us), Realm, { gold: realmOf(us).gold + gain });
    const paid = gain === 0 ? "" : ` You ${gain > 0 ? "receive" : "pay"} ${Math.abs(gain)} gold.`;
    inform(us, `You and ${titled(them)} swear to keep the peace until turn ${boundUntil}.${paid}`);
  }
}

/** `gold` is what the hearer would gain. Each side is given only the choices that its own purse allows. */
function haggle(speaker: People, hearer: People, gold: number, countersLeft: number): void {
  const canAfford = (gain: number): boolean => realmOf(hearer).gold + gain >= 0;
  const counters = countersLeft > 0 ? [gold + 10, gold + 20].filter(canAfford).map(wordBid) : [];
  // Refusal comes last, since that is what silence is taken for.
  const choices = [...(canAfford(gold) ? [ACCEPT] : []), ...counters, REFUSE];
  const choice = ask(world.require(hearer), wordTerms({ from: speaker, gold }), choices);
  const counter = readBid(choice);
  if (counter !== undefined) haggle(hearer, speaker, 0 - counter, countersLeft - 1);
  else if (choice === ACCEPT) sign(speaker, hearer, gold);
  else {
    inform(speaker, `${titled(hearer)} refuses, and the talks are over.`);
    inform(hearer, `You send the ${titled(speaker)} envoy home.`);
  }
}

function holdTalks(speaker: People, hearer: People, gold: number): undefined {
  relateBoth(speaker, hearer, { lastTalks: game.turn });
  haggle(speaker, hearer, gold, COUNTER_OFFERS);
  barUndo();
}

function withRival(view: View, them: People, work: (relation: Relation) => Verdict | undefined): Verdict | undefined {
  const relation = view.realm.relations[them];
  if (them === view.me) return no("That is your own people.");
  if (relation === undefined) return no("You have met no such people.");
  return relation.hasFallen ? no(`The ${titled(them)} people are no more.`) : work(relation);
}

function askOpeningBid({ me, realm }: View, them: People): number | undefined {
  const bids = [-20, -10, 0, 10, 20].filter((gain) => realm.gold + gain >= 0).map(wordBid);
  const prompt = `What terms do you put to ${titled(them)} for ${TREATY_TURNS} turns of peace?`;
  const gain = readBid(ask(world.require(me), prompt, [...bids, "cancel"]));
  return gain === undefined ? undefined : 0 - gain;
}

const ForRival = z.object({ people: PeopleName });

const Talk = order(
  "TALK",
  ForRival.extend({
    gold: z.int().min(-999).max(999).optional().describe("What you offer; below zero, what you demand."),
  }).describe("Proposes a treaty, and haggles over it."),
  (view, { people: them, gold: given }) =>
    withRival(view, them, ({ lastTalks, boundUntil }) => {
      const { me, realm, turn } = view;
      if (boundUntil > turn) return no(`Your treaty with ${titled(them)} holds until turn ${boundUntil}.`);
      if (lastTalks === turn) return no(`${titled(them)} will hear no more from you this turn.`);
      const gold = given ?? askOpeningBid(view, them);
      if (gold === undefined) return no("Your envoy stays at home.");
      if (gold > realm.gold) return no(`You have only ${realm.gold} gold.`);
      return holdTalks(me, them, gold);
    }),
)
  .typed("talk/negotiate/peace (to/with) [people]", (_, people: People) => ({ people }))
  .typed("offer [people] [number] (gold)", (_, people: People, gold: number) => ({ people, gold }))
  .typed("demand [number] (gold) from/of [people]", (_, gold: number, people: People) => ({ people, gold: 0 - gold }));

const War = order("WAR", ForRival.describe("Declares war."), (view, { people: them }) =>
  withRival(view, them, ({ isAtWar, boundUntil }) => {
    if (isAtWar) return no(`You are at war with ${titled(them)} already.`);
    if (boundUntil > view.turn) return no(`You swore to keep the peace with ${titled(them)} until turn ${boundUntil}.`);
    relateBoth(view.me, them, { isAtWar: true, since: view.turn, lead: 0 });
    say(`You declare war on ${titled(them)}.`);
    inform(them, `${titled(view.me)} declares war on you!`);
    return undefined;
  }),
).typed(["war (on/with) [people]", "declare war (on) [people]"], (_, people: People) => ({ people }));

export const diplomacyOrders = [Talk, War];

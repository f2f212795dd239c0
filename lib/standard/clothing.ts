import { a, after, check, type Entity, evident, given, next, non, ruleset, type Verdict } from "rulewright";
import { implicitly, responses, verb } from "rulewright/story";
import { Wearable } from "./components.ts";
import { firstInHand, isFull, Taking } from "./taking.ts";
import { contentsOf, move, wears } from "./tree.ts";

/** For a check to return: takes off whatever is in a garment's way, outermost first, and goes on. */
function firstUncover(actor: Entity, garment: Entity): Verdict {
  const { covers, layer } = garment.get(Wearable);
  const isInTheWay = (other: Entity): boolean => {
    const theirs = other.maybe(Wearable);
    const isOver = theirs !== undefined && (wears(actor, garment) ? theirs.layer > layer : theirs.layer >= layer);
    return isOver && theirs.covers.some((place) => covers.includes(place));
  };
  for (const other of contentsOf(actor, "worn").filter(isInTheWay)) {
    const failure = wears(actor, other) ? implicitly(actor, "doff", other) : undefined;
    if (failure) return failure;
  }
  return next();
}

const says = responses("wear", {
  cannot: "{The thing} [aren't] something to wear.",
  already: "{The actor} [have] {the thing} on already.",
  done: "{The actor} [put] {the thing} on.",
});

const doffSays = responses("doff", {
  unworn: "{The actor} [aren't] wearing {the thing}.",
  full: "{The actor} [have] no hand free for {the thing}.",
  done: "{The actor} [take] {the thing} off.",
});

@ruleset({
  name: "clothing",
  requires: [Taking],
  responses: [says, doffSays],
  predicates: { unworn: a(Wearable, non("worn")) },
})
export class Clothing {
  wear = verb(["put on [thing:unworn]", "wear/don [thing:unworn]", "put [thing:unworn] on"]);

  @check({ thing: Wearable }) "wear: first take off what is in the way" = firstUncover;
  @check({}) "wear: first take it" = firstInHand;
  @check({ when: wears }) @evident() "wear: can't put on what is worn" = says.already;
  @check({ thing: non(Wearable) }) @evident() "wear: can only wear clothing" = says.cannot;
  @given({}) "wear: put it on" = (actor: Entity, thing: Entity) => move(thing, actor, "worn");
  @after({}) "wear: report" = says.done;

  doff = verb([
    "take off [thing:worn]",
    "take [thing:worn] off",
    "doff/shed/disrobe [thing:worn]",
    "remove [thing:worn!wearable]",
  ]);

  @check({ actor: (actor) => isFull(actor, "carried") }) @evident() "doff: needs a free hand" = doffSays.full;
  @check({ thing: Wearable }) "doff: first take off what is over it" = firstUncover;
  @check({ when: (actor, thing) => !wears(actor, thing) }) @evident() "doff: can only take off what is worn" =
    doffSays.unworn;
  @given({}) "doff: take it off" = (actor: Entity, thing: Entity) => move(thing, actor, "carried");
  @after({}) "doff: report" = doffSays.done;
}

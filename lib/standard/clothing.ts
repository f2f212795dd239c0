import {
  a,
  after,
  check,
  type Entity,
  evident,
  given,
  next,
  non,
  pass,
  refuse,
  ruleset,
  type Verdict,
  when,
} from "rulewright";
import { implicitly, report, responses } from "rulewright/story";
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
  grammar: {
    wear: ["put on [thing:unworn]", "wear/don [thing:unworn]", "put [thing:unworn] on"],
    doff: [
      "take off [thing:worn]",
      "take [thing:worn] off",
      "doff/shed/disrobe [thing:worn]",
      "remove [thing:worn!wearable]",
    ],
  },
})
export class Clothing {
  @check("entity", Wearable)
  "wear: first take off what is in the way"(actor: Entity, thing: Entity): Verdict {
    return firstUncover(actor, thing);
  }

  @check("entity", "entity")
  "wear: first take it"(actor: Entity, thing: Entity): Verdict {
    return firstInHand(actor, thing);
  }

  @check("entity", "entity")
  @when(wears)
  @evident()
  "wear: can't put on what is worn"(actor: Entity, thing: Entity): Verdict {
    return refuse(says.already({ actor, thing }));
  }

  @check("entity", non(Wearable))
  @evident()
  "wear: can only wear clothing"(_: Entity, thing: Entity): Verdict {
    return refuse(says.cannot({ thing }));
  }

  @given("entity", "entity")
  "wear: put it on"(actor: Entity, thing: Entity): void {
    move(thing, actor, "worn");
  }

  @after("entity", "entity")
  "wear: report"(actor: Entity, thing: Entity): Verdict {
    return report(says.done({ actor, thing }));
  }

  @check("entity", "entity")
  @evident()
  "doff: needs a free hand"(actor: Entity, thing: Entity): Verdict {
    return isFull(actor, "carried") ? refuse(doffSays.full({ actor, thing })) : pass;
  }

  @check("entity", Wearable)
  "doff: first take off what is over it"(actor: Entity, thing: Entity): Verdict {
    return firstUncover(actor, thing);
  }

  @check("entity", "entity")
  @when((actor: Entity, thing: Entity) => !wears(actor, thing))
  @evident()
  "doff: can only take off what is worn"(actor: Entity, thing: Entity): Verdict {
    return refuse(doffSays.unworn({ actor, thing }));
  }

  @given("entity", "entity")
  "doff: take it off"(actor: Entity, thing: Entity): void {
    move(thing, actor, "carried");
  }

  @after("entity", "entity")
  "doff: report"(actor: Entity, thing: Entity): Verdict {
    return report(doffSays.done({ actor, thing }));
  }
}

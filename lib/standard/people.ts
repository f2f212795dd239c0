import {
  after,
  anything,
  call,
  check,
  delegate,
  type Entity,
  equals,
  evident,
  given,
  non,
  Observer,
  pass,
  refuse,
  ruleset,
  type Verdict,
  when,
} from "rulewright";
import { doing, isVerb, Likelihood, report, responses } from "rulewright/story";
import { Person } from "./components.ts";
import { readDirection } from "./directions.ts";
import { Reach } from "./reach.ts";
import { stockVerbs } from "./stock.ts";
import { firstInHand, isFull, Taking } from "./taking.ts";
import { encloses, holds, move, ownerOf } from "./tree.ts";

declare module "rulewright" {
  interface Signatures {
    /** Whether someone will take a gift. Nobody will, unless a rule says so. */
    accepts(recipient: Entity, gift: Entity, giver: Entity): boolean;
  }
}

const noAnswer = (who: string): string => `{The ${who}} [give] no answer.`;
const heard = ["scope"] as const;

/** All that can be said or done to people, and that does nothing until a game has a rule for it. */
const Sociable = stockVerbs("sociable", [Reach], {
  askAbout: {
    ofPeople: true,
    grammar: "ask/question [thing:someoneElse] about [text]",
    needs: heard,
    refusal: noAnswer("thing"),
  },
  tellAbout: {
    ofPeople: true,
    grammar: "tell [thing:someoneElse] about [text]",
    needs: heard,
    refusal: "{The thing} [show] no interest.",
  },
  answer: { grammar: "[thing!someoneElse] , [speech]", needs: heard, refusal: noAnswer("thing") },
  talk: {
    ofPeople: true,
    grammar: "talk/speak/chat to/with [thing:someoneElse]",
    needs: heard,
    refusal: "{The thing} [have] nothing to say.",
  },
  greet: {
    ofPeople: true,
    grammar: [
      "greet [thing:someoneElse]",
      "hello/hi [thing:someoneElse]",
      "say hello/hi to [thing:someoneElse]",
      "[thing!someoneElse] , hello/hi",
    ],
    needs: heard,
    refusal: noAnswer("thing"),
  },
  call: {
    ofPeople: true,
    grammar: ["call (out)", "call (to/for) [thing:someoneElse]", "shout/yell/scream"],
    needs: heard,
    reply: "{The actor} [call] out, to no effect.",
  },
  wake: {
    ofPeople: true,
    grammar: ["wake/awake/awaken (up) [thing:someoneElse]", "wake [thing:someoneElse] up"],
    refusal: "{The thing} [aren't] asleep.",
  },
  kiss: { ofPeople: true, grammar: "kiss [thing:someoneElse]", refusal: "This [aren't] the moment for that." },
  hug: { ofPeople: true, grammar: "hug/embrace [thing:someoneElse]", refusal: "{The actor} [think] better of it." },
  attack: {
    grammar: ["attack/hit/break/kill/smash/fight/punch/thump/crack/wreck/destroy/murder/torture/kick [thing]"].flatMap(
      (line) => [line, `${line} with [thing:carried]`],
    ),
    refusal: "Force [won't] help here.",
  },
});

const says = responses("give", {
  lifeless: "{The other} [can't] take an interest in anything.",
  self: "{The actor} [would] be no better off.",
  unwanted: "{The other} [don't want] {the thing}.",
  full: "{The other} [can't] carry any more.",
  done: "{The actor} [give] {the thing} to {the other}.",
  unimpressed: "{The other} [glance] at {the thing}, and [say] nothing.",
  pointless: "Throwing {the thing} [would] gain nothing.",
});

const backwards = (line: string): { line: string; reversed: true } => ({ line, reversed: true });

@ruleset({
  name: "people",
  requires: [Taking, Sociable],
  responses: [says],
  tokens: {
    speech: (words, typed, actor) => (isVerb(words[0] ?? "") || readDirection(words, typed, actor) ? undefined : typed),
  },
  grammar: {
    give: [
      "give/offer/pay/feed/hand [thing:carried] to [thing:someoneElse]",
      backwards("give/offer/pay/feed/hand [thing!person] [thing:carried]"),
    ],
    show: [
      "show/present/display [thing:carried] to [thing:someoneElse]",
      backwards("show/present/display [thing!person] [thing:carried]"),
    ],
    throwAt: "throw/toss/hurl/drop [thing:carried] at/against [thing]",
    throwToward: "throw/toss/hurl [thing:carried] [direction]",
    askFor: "ask [thing:someoneElse] for [thing]",
    answer: backwards("answer/say/shout/speak [text] to [thing:someoneElse]"),
    order: ["[thing!person] , [command]", "tell/ask/order [thing!person] to [command]"],
  },
  needs: { show: ["reach", "sight"], throwAt: ["reach", "scope"], askFor: ["scope", "scope"] },
})
export class People {
  @check("entity", "entity", "entity")
  "give: needs a willing taker with a free hand"(actor: Entity, thing: Entity, other: Entity): Verdict {
    if (!call("accepts", other, thing, actor) || encloses(thing, other)) return refuse(says.unwanted({ thing, other }));
    return isFull(other, "carried") ? refuse(says.full({ other })) : pass;
  }

  @check("entity", "entity", "entity")
  "give: first get it in hand"(actor: Entity, thing: Entity, other: Entity): Verdict {
    return other === actor ? refuse(says.self({ actor })) : firstInHand(actor, thing);
  }

  @check("entity", "entity", non(Person))
  @evident()
  "give: only to people"(_actor: Entity, _thing: Entity, other: Entity): Verdict {
    return refuse(says.lifeless({ other }));
  }

  @given("entity", "entity", "entity")
  "give: hand it over"(_: Entity, thing: Entity, other: Entity): void {
    move(thing, other, "carried");
  }

  @after("entity", "entity", "entity")
  "give: report"(actor: Entity, thing: Entity, other: Entity): Verdict {
    return report(says.done({ actor, thing, other }));
  }

  @given(Observer, "entity", anything)
  "accepts: the player takes what is offered"(): boolean {
    return true;
  }

  @check("entity", "portable", "entity")
  "show: first take it"(actor: Entity, thing: Entity, other: Entity): Verdict {
    return holds(actor, thing) || encloses(other, thing) ? pass : firstInHand(actor, thing);
  }

  @given("entity", "entity", "entity")
  "show: stock"(actor: Entity, thing: Entity, other: Entity): Verdict {
    return refuse(
      says[other === actor ? "self" : other.has(Person) ? "unimpressed" : "lifeless"]({ actor, thing, other }),
    );
  }

  @check("entity", "entity", "entity")
  "throwAt: first get it in hand"(actor: Entity, thing: Entity): Verdict {
    return firstInHand(actor, thing);
  }

  @given("entity", "entity", "entity")
  "throwAt: stock"(_: Entity, thing: Entity): Verdict {
    return refuse(says.pointless({ thing }));
  }

  @check("entity", "entity", "string")
  "throwToward: first get it in hand"(actor: Entity, thing: Entity): Verdict {
    return firstInHand(actor, thing);
  }

  @given("entity", "entity", "string")
  "throwToward: stock"(_: Entity, thing: Entity): Verdict {
    return refuse(says.pointless({ thing }));
  }

  @given("entity", doing("show", "throwAt", "throwToward"), "array")
  "isUnlisted: showing or throwing what is not in hand"(
    actor: Entity,
    _: string,
    [thing]: readonly unknown[],
  ): boolean | Verdict {
    return !holds(actor, thing as Entity) || pass;
  }

  @check("entity", non(Person), "entity")
  @evident()
  "askFor: only people"(_: Entity, other: Entity): Verdict {
    return refuse(says.lifeless({ other }));
  }

  @given(doing("askFor"), "entity", "entity", equals(1), "entity")
  @when((_verb: string, _actor: Entity, thing: Entity, _position: number, other: Entity) => ownerOf(thing) === other)
  "likelihood: asking for what they have"(): number {
    return Likelihood.likely;
  }

  @given("entity", "entity", "entity")
  "askFor: an order to give"(actor: Entity, other: Entity, thing: Entity): unknown {
    return delegate("order", actor, other, "give", [thing, actor]);
  }
}

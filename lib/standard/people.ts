import {
  after,
  anything,
  call,
  check,
  delegate,
  type Entity,
  evident,
  given,
  hook,
  non,
  Observer,
  pass,
  refuse,
  refusing,
  ruleset,
  type Verdict,
} from "rulewright";
import { Likelihood, responses, verb } from "rulewright/story";
import { Person } from "./components.ts";
import { readDirection } from "./directions.ts";
import { orWith } from "./handling.ts";
import { Reach } from "./reach.ts";
import { firstInHand, isFull, Taking } from "./taking.ts";
import { encloses, holds, move, ownerOf } from "./tree.ts";

const noAnswer = (who: string): string => `{The ${who}} [give] no answer.`;
const heard = ["scope"] as const;

const pointless = refusing((_: Entity, thing: Entity) => says.pointless({ thing }));

/** All that can be said or done to people, and that does nothing until a game has a rule for it. */
@ruleset({ name: "sociable", requires: [Reach] })
export class Sociable {
  askAbout = verb(
    ["ask/question [thing:someoneElse] about [text]", "talk/speak/chat to/with [thing:someoneElse] about [text]"],
    { ofPeople: true, needs: heard, refusal: noAnswer("thing") },
  );
  tellAbout = verb("tell [thing:someoneElse] about/that [text]", {
    ofPeople: true,
    needs: heard,
    refusal: "{The thing} [show] no interest.",
  });
  answer = verb("[thing!someoneElse] , [speech]", {
    takes: "thing: entity, text: text",
    doing: 'saying "{text}" to {the thing}',
    needs: heard,
    refusal: noAnswer("thing"),
  });
  talk = verb("talk/speak/chat to/with [thing:someoneElse]", {
    ofPeople: true,
    needs: heard,
    refusal: "{The thing} [have] nothing to say.",
  });
  discuss = verb(["talk/speak/chat about [text]", "discuss [text]"], { doing: "talking about {text}" });
  greet = verb(
    [
      "greet [thing:someoneElse]",
      "hello/hi [thing:someoneElse]",
      "say hello/hi to [thing:someoneElse]",
      "[thing!someoneElse] , hello/hi",
    ],
    { ofPeople: true, needs: heard, refusal: noAnswer("thing") },
  );
  farewell = verb(
    [
      "bye/goodbye/farewell (to) [thing:someoneElse]",
      "say bye/goodbye/farewell to [thing:someoneElse]",
      "[thing!someoneElse] , bye/goodbye/farewell",
    ],
    {
      ofPeople: true,
      needs: heard,
      doing: "saying goodbye to {the thing}",
      reply: "{The actor} [say] goodbye to {the thing}.",
    },
  );
  call = verb(["call (out)", "call (to/for) [thing:someoneElse]", "shout/yell/scream"], {
    ofPeople: true,
    needs: heard,
    reply: "{The actor} [call] out, to no effect.",
  });
  wake = verb(["wake/awake/awaken (up) [thing:someoneElse]", "wake [thing:someoneElse] up"], {
    ofPeople: true,
    refusal: "{The thing} [aren't] asleep.",
  });
  kiss = verb("kiss [thing:someoneElse]", { ofPeople: true, refusal: "This [aren't] the moment for that." });
  hug = verb("hug/embrace [thing:someoneElse]", { ofPeople: true, refusal: "{The actor} [think] better of it." });
  attack = verb(
    orWith("attack/hit/break/kill/smash/fight/punch/thump/crack/wreck/destroy/murder/torture/kick [thing]"),
    {
      refusal: "Force [won't] help here.",
    },
  );
}

const says = responses("give", {
  lifeless: "{The other} [can't] take an interest in anything.",
  self: "{The actor} [would] be no better off.",
  unwanted: "{The other} [don't want] {the thing}.",
  full: "{The other} [can't] carry any more.",
  done: "{The actor} [give] {the thing} to {the other}.",
  unimpressed: "{The other} [glance] at {the thing}, and [say] nothing.",
  pointless: "Throwing {the thing} [would] gain nothing.",
});

const backwards = <const Line extends string>(line: Line) => ({ line, reversed: true }) as const;

@ruleset({
  name: "people",
  requires: [Taking, Sociable],
  responses: [says],
  tokens: {
    speech: (words, typed, actor) => (readDirection(words, typed, actor) ? undefined : typed),
  },
  grammar: {
    answer: backwards("answer/say/shout/speak [text] to [thing:someoneElse]"),
    order: ["[thing!person] , [command]", "tell/ask/order [thing!person] to [command]"],
  },
})
export class People {
  give = verb([
    "give/offer/pay/feed/hand [thing:carried] to [thing:someoneElse]",
    backwards("give/offer/pay/feed/hand [thing!person] [thing:carried]"),
  ]);
  /** Whether someone will take a gift. Nobody will, unless a rule says so. */
  accepts = hook("recipient: entity, gift: entity, giver: entity -> boolean");

  @check({}) "give: needs a willing taker with a free hand"(actor: Entity, thing: Entity, other: Entity): Verdict {
    if (!call("accepts", other, thing, actor) || encloses(thing, other)) return refuse(says.unwanted({ thing, other }));
    return isFull(other, "carried") ? refuse(says.full({ other })) : pass;
  }

  @check({}) "give: first get it in hand" = (actor: Entity, thing: Entity, other: Entity) =>
    other === actor ? refuse(says.self({ actor })) : firstInHand(actor, thing);

  @check({ other: non(Person) }) @evident() "give: only to people" = says.lifeless;
  @given({}) "give: hand it over" = (_: Entity, thing: Entity, other: Entity) => move(thing, other, "carried");
  @after({}) "give: report" = says.done;
  @given({ recipient: Observer }) "accepts: the player takes what is offered" = true;

  show = verb(
    [
      "show/present/display [thing:carried] to [thing:someoneElse]",
      backwards("show/present/display [thing!person] [thing:carried]"),
    ],
    { needs: ["reach", "sight"] },
  );

  @check({ thing: "portable", when: (actor, thing, other) => !holds(actor, thing) && !encloses(other, thing) })
  "show: first take it" = firstInHand;

  @given({}) "show: stock" = refusing((actor: Entity, thing: Entity, other: Entity) =>
    says[other === actor ? "self" : other.has(Person) ? "unimpressed" : "lifeless"]({ actor, thing, other }),
  );

  throwAt = verb("throw/toss/hurl/drop [thing:carried] at/against [thing]", { needs: ["reach", "scope"] });
  throwToward = verb("throw/toss/hurl [thing:carried] [direction]");

  @check({}) "throwAt: first get it in hand" = firstInHand;
  @given({}) "throwAt: stock" = pointless;
  @check({}) "throwToward: first get it in hand" = firstInHand;
  @given({}) "throwToward: stock" = pointless;

  @given({ verb: ["show", "throwAt", "throwToward"], when: (actor, _, [thing]) => !holds(actor, thing as Entity) })
  "isUnlisted: showing or throwing what is not in hand" = true;

  askFor = verb("ask [thing:someoneElse] for [thing]", { needs: ["scope", "scope"] });

  askForSubject = verb("ask [thing:someoneElse] for [text]", {
    ofPeople: true,
    needs: heard,
    refusal: "{The thing} [give] no sign of obliging.",
  });

  @check({ thing: non(Person) }) @evident() "askFor: only people" = refusing((_: Entity, other: Entity) =>
    says.lifeless({ other }),
  );

  @given({
    verb: "askFor",
    position: 1,
    other: anything,
    when: (_verb, _actor, thing, _position, other) => ownerOf(thing) === other,
  })
  "likelihood: asking for what they have" = Likelihood.likely;

  @given({}) "askFor: an order to give" = (actor: Entity, owner: Entity, thing: Entity) =>
    delegate("order", actor, owner, "give", [thing, actor]);
}

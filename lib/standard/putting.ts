import {
  after,
  type ComponentType,
  check,
  type Entity,
  evident,
  given,
  type ModuleDefinition,
  non,
  pass,
  type RuleDefinition,
  refuse,
  refusing,
  rule,
  ruleset,
  type Verdict,
} from "rulewright";
import { Likelihood, report, responses, verb } from "rulewright/story";
import { Closed, Container, type How, Openable, SpaceBehind, SpaceUnder, Supporter } from "./components.ts";
import { firstOpen, Opening } from "./opening.ts";
import { firstInHand, isFull, Taking, unlessPortable } from "./taking.ts";
import { encloses, holderOf, howHeld, isHeld, move, moveBeside } from "./tree.ts";

const dropSays = responses("drop", {
  unheld: "{The actor} [don't have] {the thing}.",
  full: "There [are] no room left {how} {the holder}.",
  done: "{The actor} [put] {the thing} down.",
});

@ruleset({ name: "dropping", requires: [Taking], responses: [dropSays] })
export class Dropping {
  drop = verb([
    "drop/discard/throw [things:carried]",
    "put/set down [things:carried]",
    "put/set [things:carried] down",
  ]);

  @check({}) "drop: first get it in hand" = firstInHand;

  @check({}) "drop: can't overfill what one is in"(actor: Entity): Verdict {
    const [holder, how] = [holderOf(actor), howHeld(actor)];
    return holder && how && isFull(holder, how) ? refuse(dropSays.full({ holder, how })) : pass;
  }

  @check({ when: (actor, thing) => !encloses(actor, thing) }) @evident() "drop: can't drop what one lacks" =
    dropSays.unheld;
  @given({}) "drop: leave it here" = (actor: Entity, thing: Entity) => moveBeside(thing, actor);
  @after({}) "drop: report" = dropSays.done;

  @given({ verb: "drop", when: (_, actor, thing) => !encloses(actor, thing) })
  "likelihood: not dropping what one lacks" = Likelihood.veryUnlikely;
}

const says = responses("put", {
  unsuitable: "Nothing [can] go {how} {the holder}.",
  itself: "{The thing} [can't] go {how} {themselves thing}.",
  loop: "{The thing} [can't] go {how} something that {they thing} [hold].",
  already: "{The thing} [are] {how} {the holder} already.",
  shut: "{The holder} [are] shut.",
  full: "There [are] no room left {how} {the holder}.",
  done: "{The actor} [put] {the thing} {how} {the holder}.",
});

export const puttingVerbs = {
  insert: verb("put/insert/place/drop/discard/throw [things:carried] in/into/inside [thing:container]"),
  putOn: verb("put/place/set/drop/discard/throw [things:carried] on/onto/upon [thing:supporter]"),
  putUnder: verb("put/place/hide [things:carried] under/underneath/beneath [thing:spaceUnder]"),
  putBehind: verb("put/place/hide [things:carried] behind [thing:spaceBehind]"),
};

/** The four ways of putting differ only in where the thing ends up, and in what can take it. */
function putting(action: keyof typeof puttingVerbs, how: How, suitable: ComponentType): RuleDefinition[] {
  type Step = (actor: Entity, thing: Entity, holder: Entity) => Verdict;
  const checks: Record<string, Step> = {
    "can't overfill": (_, __, holder) => (isFull(holder, how) ? refuse(says.full({ holder, how })) : pass),
    "first open it": (actor, _, holder) => {
      if (how !== "in" || !holder.has(Closed) || encloses(holder, actor)) return pass;
      return holder.has(Openable) ? firstOpen(actor, holder) : refuse(says.shut({ holder }));
    },
    "first get it in hand": firstInHand,
    "can't put what can't be carried": unlessPortable,
    "can't put it where it is": (_, thing, holder) =>
      isHeld(thing, how, holder) ? refuse(says.already({ thing, holder, how })) : pass,
    "needs somewhere suitable": refusing((_, __, holder) => says.unsuitable({ holder, how })),
    "can't put a thing within itself": (_, thing, holder) =>
      thing === holder || encloses(thing, holder)
        ? refuse(says[thing === holder ? "itself" : "loop"]({ thing, how }))
        : pass,
  };
  const named = (label: string) => `${action}: ${label}` as `${typeof action}: `;
  return [
    ...Object.entries(checks).map(([label, step]) =>
      rule.check(named(label), label.startsWith("needs") ? { other: non(suitable) } : {}, step, {
        evident: /^(can't put|needs)/.test(label),
      }),
    ),
    rule.given(named("move it"), {}, (_, thing, holder) => move(thing, holder, how)),
    rule.after(named("report"), {}, (actor, thing, holder) => report(says.done({ actor, thing, holder, how }))),
    rule.given(
      `likelihood: not what is already ${how} it`,
      {
        verb: action,
        position: 0,
        when: (_verb, _actor, thing, _at, holder) => holder && (thing === holder || isHeld(thing, how, holder)),
      },
      Likelihood.veryUnlikely,
    ),
  ];
}

export const Putting: ModuleDefinition = {
  name: "putting",
  requires: [Dropping, Opening],
  responses: [says],
  verbs: puttingVerbs,
  rules: [
    ...putting("insert", "in", Container),
    ...putting("putOn", "on", Supporter),
    ...putting("putUnder", "under", SpaceUnder),
    ...putting("putBehind", "behind", SpaceBehind),
  ],
};

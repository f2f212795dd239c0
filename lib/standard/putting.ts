import {
  after,
  anything,
  type ComponentType,
  check,
  type Entity,
  equals,
  evident,
  given,
  type ModuleDefinition,
  pass,
  type RuleDefinition,
  refuse,
  rule,
  ruleset,
  type Verdict,
  when,
} from "rulewright";
import { doing, Likelihood, report, responses } from "rulewright/story";
import { Closed, Container, type How, Openable, SpaceBehind, SpaceUnder, Supporter } from "./components.ts";
import { firstOpen, Opening } from "./opening.ts";
import { firstInHand, isFull, Taking, unlessPortable } from "./taking.ts";
import { encloses, holderOf, howHeld, isHeld, move, moveBeside } from "./tree.ts";

const dropSays = responses("drop", {
  unheld: "{The actor} [don't have] {the thing}.",
  full: "There [are] no room left {how} {the holder}.",
  done: "{The actor} [put] {the thing} down.",
});

@ruleset({
  name: "dropping",
  requires: [Taking],
  responses: [dropSays],
  grammar: {
    drop: ["drop/discard/throw [things:carried]", "put/set down [things:carried]", "put/set [things:carried] down"],
  },
})
export class Dropping {
  @check("entity", "entity")
  "drop: first get it in hand"(actor: Entity, thing: Entity): Verdict {
    return firstInHand(actor, thing);
  }

  @check("entity", "entity")
  "drop: can't overfill what one is in"(actor: Entity): Verdict {
    const [holder, how] = [holderOf(actor), howHeld(actor)];
    return holder && how && isFull(holder, how) ? refuse(dropSays.full({ holder, how })) : pass;
  }

  @check("entity", "entity")
  @when((actor: Entity, thing: Entity) => !encloses(actor, thing))
  @evident()
  "drop: can't drop what one lacks"(actor: Entity, thing: Entity): Verdict {
    return refuse(dropSays.unheld({ actor, thing }));
  }

  @given("entity", "entity")
  "drop: leave it here"(actor: Entity, thing: Entity): void {
    moveBeside(thing, actor);
  }

  @after("entity", "entity")
  "drop: report"(actor: Entity, thing: Entity): Verdict {
    return report(dropSays.done({ actor, thing }));
  }

  @given(doing("drop"), "entity", "entity", anything, anything)
  @when((_: string, actor: Entity, thing: Entity) => !encloses(actor, thing))
  "likelihood: not dropping what one lacks"(): number {
    return Likelihood.veryUnlikely;
  }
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

/** The four ways of putting differ only in where the thing ends up, and in what can take it. */
function putting(verb: string, how: How, suitable: ComponentType): RuleDefinition[] {
  const things = ["entity", "entity", "entity"] as const;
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
    "needs somewhere suitable": (_, __, holder) =>
      holder.has(suitable) ? pass : refuse(says.unsuitable({ holder, how })),
    "can't put a thing within itself": (_, thing, holder) =>
      thing === holder || encloses(thing, holder)
        ? refuse(says[thing === holder ? "itself" : "loop"]({ thing, how }))
        : pass,
  };
  return [
    ...Object.entries(checks).map(([label, step]) =>
      rule.check(`${verb}: ${label}`, things, step, { evident: /^(can't put|needs)/.test(label) }),
    ),
    rule.given(`${verb}: move it`, things, (_: Entity, thing: Entity, holder: Entity) => move(thing, holder, how)),
    rule.after(`${verb}: report`, things, (actor: Entity, thing: Entity, holder: Entity) =>
      report(says.done({ actor, thing, holder, how })),
    ),
    rule.given(
      `likelihood: not what is already ${how} it`,
      [doing(verb), "entity", "entity", equals(0), "entity"],
      () => Likelihood.veryUnlikely,
      {
        when: (_verb, _actor, thing, _position, holder) => thing === holder || isHeld(thing, how, holder),
      },
    ),
  ];
}

export const Putting: ModuleDefinition = {
  name: "putting",
  requires: [Dropping, Opening],
  responses: [says],
  grammar: {
    insert: "put/insert/place/drop/discard/throw [things:carried] in/into/inside [thing:container]",
    putOn: "put/place/set/drop/discard/throw [things:carried] on/onto/upon [thing:supporter]",
    putUnder: "put/place/hide [things:carried] under/underneath/beneath [thing:spaceUnder]",
    putBehind: "put/place/hide [things:carried] behind [thing:spaceBehind]",
  },
  rules: [
    ...putting("insert", "in", Container),
    ...putting("putOn", "on", Supporter),
    ...putting("putUnder", "under", SpaceUnder),
    ...putting("putBehind", "behind", SpaceBehind),
  ],
};

import {
  a,
  type Entity,
  equals,
  type Guard,
  type ModuleDefinition,
  non,
  pass,
  type RuleDefinition,
  refuse,
  rule,
  tx,
  type Verdict,
  world,
} from "rulewright";
import { doing, first, Likelihood, report, responses } from "rulewright/story";
import { Closed, Lockable, Locked } from "./components.ts";
import { Opening } from "./opening.ts";
import { isInView } from "./sight.ts";
import { firstInHand, Taking } from "./taking.ts";

/** The key to a thing, if the actor has it about them and can get at it. */
function keyWith(actor: Entity, thing: Entity): Entity | undefined {
  const key = world.entity(thing.maybe(Lockable)?.key ?? "");
  return key && isInView(actor, actor, key) ? key : undefined;
}

const isWrongKey = (_: Entity, thing: Entity, key?: Entity): boolean => thing.maybe(Lockable)?.key !== key?.id;

const says = responses("lock", {
  noLock: "{The thing} [have] no lock.",
  alreadyLocked: "{The thing} [are] locked already.",
  alreadyUnlocked: "{The thing} [aren't] locked.",
  wrongKey: "{if key}{The key} [don't fit] {the thing}.{else}{The thing} [need] a key.{/if}",
  locked: "{The actor} [lock] {the thing}{if key} with {the key}{/if}.",
  unlocked: "{The actor} [unlock] {the thing}{if key} with {the key}{/if}.",
});

/** `lock` and `unlock` take a key, or none for a bolt. The rules for both are alike, so each is written once. */
function locking(nouns: readonly Guard[], suffix: string): RuleDefinition[] {
  const check = (name: string, guard: Guard, body: Step, when?: typeof isWrongKey): RuleDefinition =>
    rule.check(name + suffix, ["entity", guard, ...nouns], body, when && { when });
  const both = (verb: "lock" | "unlock"): RuleDefinition[] => [
    check(
      `${verb}: needs the right key`,
      "entity",
      (_, thing, key) => refuse(says.wrongKey({ thing, key })),
      isWrongKey,
    ),
    check(`${verb}: first take the key`, "entity", (actor, _, key) => (key ? firstInHand(actor, key) : pass)),
  ];
  const all = ["entity", "entity", ...nouns];
  const noLock: Step = (_, thing) => refuse(says.noLock({ thing }));
  return [
    check("lock: first close it", non(Closed), (actor, thing) => first(actor, "close", thing)),
    ...both("lock"),
    check("lock: can't lock what is locked", Locked, (_, thing) => refuse(says.alreadyLocked({ thing }))),
    check("lock: needs a lock", non(Lockable), noLock),
    rule.given(`lock: lock it${suffix}`, all, (_: Entity, thing: Entity) => tx.set(thing, Locked())),
    rule.after(`lock: report${suffix}`, all, ((actor, thing, key) =>
      report(says.locked({ actor, thing, key }))) as Step),

    ...both("unlock"),
    check("unlock: can only unlock what is locked", non(Locked), (_, thing) => refuse(says.alreadyUnlocked({ thing }))),
    check("unlock: needs a lock", non(Lockable), noLock),
    rule.given(`unlock: unlock it${suffix}`, all, (_: Entity, thing: Entity) => tx.remove(thing, Locked)),
    rule.after(`unlock: report${suffix}`, all, ((actor, thing, key) =>
      report(says.unlocked({ actor, thing, key }))) as Step),
  ];
}

type Step = (actor: Entity, thing: Entity, key?: Entity) => Verdict;

export const Locks: ModuleDefinition = {
  name: "locks",
  requires: [Opening, Taking],
  responses: [says],
  predicates: {
    bolted: a(Lockable, (thing: Entity) => thing.get(Lockable).key === undefined),
    unlocked: a(Lockable, non(Locked)),
  },
  grammar: {
    lock: ["lock [thing:unlocked] with/using [thing]", "lock/bolt [thing:unlocked!bolted]"],
    unlock: ["unlock/open [thing:locked] with/using [thing]", "unlock/unbolt [thing:locked!bolted]"],
  },
  rules: [
    ...locking(["entity"], ""),
    ...locking([], ", by hand"),
    rule.check(
      "open: first unlock it, given the means",
      ["entity", a(Locked, Lockable)],
      (actor: Entity, thing: Entity) => {
        if (thing.get(Lockable).key === undefined) return first(actor, "unlock", thing);
        const key = keyWith(actor, thing);
        return key ? first(actor, "unlock", thing, key) : pass;
      },
    ),
    rule.given(
      "likelihood: the key that one has for it",
      [doing("lock", "unlock"), "entity", "entity", equals(1), "entity"],
      (_verb, actor, key, _position, thing) => (key === keyWith(actor, thing as Entity) ? Likelihood.veryLikely : pass),
    ),
  ],
};

import {
  a,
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
  pass,
  refuse,
  ruleset,
  tx,
  type Verdict,
  when,
} from "rulewright";
import { doing, ensure, first, Likelihood, language, nameOf, report, responses, wordsIn } from "rulewright/story";
import { Closed, Lockable, Locked } from "./components.ts";
import { Opening } from "./opening.ts";
import { forActor } from "./places.ts";
import { thingsInView } from "./sight.ts";
import { firstInHand, Taking } from "./taking.ts";

declare module "rulewright" {
  interface Signatures {
    fits(key: Entity, thing: Entity): boolean;
    /** Whether an actor can lock and unlock a thing with no key. */
    worksByHand(thing: Entity, actor: Entity): boolean;
  }
}

/** A key to a thing that the actor has about them and can get at. */
function keyWith(actor: Entity, thing: Entity): Entity | undefined {
  return thingsInView(actor, actor).find((key) => call("fits", key, thing));
}

const meansFor = (actor: Entity, thing: Entity): Entity | undefined =>
  call("worksByHand", thing, actor) ? undefined : keyWith(actor, thing);

const lacksTheMeans = (actor: Entity, thing: Entity, key?: Entity): boolean =>
  !(key ? call("fits", key, thing) : call("worksByHand", thing, actor));

/** Whether LOCK or UNLOCK with one noun can mean this, rather than a namesake whose key must be asked for. */
function isMeantWithNoKey(actor: Entity, thing: Entity): boolean {
  const isRival = (other: Entity): boolean =>
    other.has(Locked) && lacksTheMeans(actor, other) && headOf(other) === headOf(thing);
  return !lacksTheMeans(actor, thing) && (thing.has(Locked) || !call("scope", actor)?.some(isRival));
}

const headOf = (thing: Entity): string | undefined => language().head(wordsIn(nameOf(thing)));

const says = responses("lock", {
  noLock: "{The thing} [have] no lock.",
  already: "{The thing} {if thing is locked}[are:thing] locked already{else}[aren't:thing] locked{/if}.",
  wrongKey: "{if key}{The key} [don't fit] {the thing}.{else}{The thing} [need] a key.{/if}",
  locked: "{The actor} [lock] {the thing}{if key} with {the key}{/if}.",
  unlocked: "{The actor} [unlock] {the thing}{if key} with {the key}{/if}.",
});

/** The one-noun actions go on to the two-noun ones, with `undefined` for no key, so that one rule serves for both. */
@ruleset({
  name: "locks",
  requires: [Opening, Taking],
  responses: [says],
  predicates: {
    keyless: a(Lockable, forActor(isMeantWithNoKey)),
    unlocked: a(Lockable, non(Locked)),
  },
  grammar: {
    lock: ["lock [thing:unlocked] with/using [thing]", "lock/bolt [thing:unlocked!keyless]"],
    unlock: ["unlock/open [thing:locked] with/using [thing]", "unlock/unbolt [thing:locked!keyless]"],
  },
})
export class Locks {
  @given("entity", Lockable)
  "fits: the declared key"(key: Entity, thing: Entity): boolean {
    return [key.id, key.declaredId].includes(thing.get(Lockable).key ?? "");
  }

  @given(Lockable, anything)
  "worksByHand: what has no key"(thing: Entity): boolean {
    return thing.get(Lockable).key === undefined;
  }

  @given("entity", "entity")
  "lock: by hand, or with the key that one has"(actor: Entity, thing: Entity): unknown {
    return delegate("lock", actor, thing, meansFor(actor, thing));
  }

  @check("entity", "entity", anything)
  "lock: first close it"(actor: Entity, thing: Entity): Verdict {
    return ensure(() => thing.has(Closed), actor, "close", thing);
  }

  @check("entity", "entity", anything)
  @when(lacksTheMeans)
  "lock: needs the right key"(_: Entity, thing: Entity, key?: Entity): Verdict {
    return refuse(says.wrongKey({ thing, key }));
  }

  @check("entity", "entity", "entity")
  "lock: first take the key"(actor: Entity, _: Entity, key: Entity): Verdict {
    return firstInHand(actor, key);
  }

  @check("entity", Locked, anything)
  "lock: can only lock what is unlocked"(_: Entity, thing: Entity): Verdict {
    return refuse(says.already({ thing }));
  }

  @check("entity", non(Lockable), anything)
  @evident()
  "lock: needs a lock"(_: Entity, thing: Entity): Verdict {
    return refuse(says.noLock({ thing }));
  }

  @given("entity", "entity", anything)
  "lock: lock it"(_: Entity, thing: Entity): void {
    tx.set(thing, Locked());
  }

  @after("entity", "entity", anything)
  "lock: report"(actor: Entity, thing: Entity, key?: Entity): Verdict {
    return report(says.locked({ actor, thing, key }));
  }

  @given("entity", "entity")
  "unlock: by hand, or with the key that one has"(actor: Entity, thing: Entity): unknown {
    return delegate("unlock", actor, thing, meansFor(actor, thing));
  }

  @check("entity", "entity", anything)
  @when(lacksTheMeans)
  "unlock: needs the right key"(_: Entity, thing: Entity, key?: Entity): Verdict {
    return refuse(says.wrongKey({ thing, key }));
  }

  @check("entity", "entity", "entity")
  "unlock: first take the key"(actor: Entity, _: Entity, key: Entity): Verdict {
    return firstInHand(actor, key);
  }

  @check("entity", non(Locked), anything)
  "unlock: can only unlock what is locked"(_: Entity, thing: Entity): Verdict {
    return refuse(says.already({ thing }));
  }

  @check("entity", non(Lockable), anything)
  @evident()
  "unlock: needs a lock"(_: Entity, thing: Entity): Verdict {
    return refuse(says.noLock({ thing }));
  }

  @given("entity", "entity", anything)
  "unlock: unlock it"(_: Entity, thing: Entity): void {
    tx.remove(thing, Locked);
  }

  @after("entity", "entity", anything)
  "unlock: report"(actor: Entity, thing: Entity, key?: Entity): Verdict {
    return report(says.unlocked({ actor, thing, key }));
  }

  @check("entity", a(Lockable, Locked))
  "open: first unlock it, given the means"(actor: Entity, thing: Entity): Verdict {
    if (call("worksByHand", thing, actor)) return first(actor, "unlock", thing);
    const key = keyWith(actor, thing);
    return key ? first(actor, "unlock", thing, key) : pass;
  }

  @given(doing("lock", "unlock"), "entity", "entity", equals(1), "entity")
  @when((_verb, actor, key, _position, thing) => call("fits", key, thing) && key === keyWith(actor, thing))
  "likelihood: the key that one has for it"(): number {
    return Likelihood.veryLikely;
  }
}

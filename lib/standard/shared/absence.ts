// What becomes of a player who is away, while others keep the clock going.
import {
  after,
  call,
  check,
  component,
  type Entity,
  given,
  hook,
  isEntity,
  next,
  pass,
  priority,
  refuse,
  ruleset,
  tx,
  type Verdict,
  world,
} from "rulewright";
import { asPlayer, audienceOf, Character, clock, isIdle, responses, tell, textFor, worldTurn } from "rulewright/story";
import * as z from "zod";
import { sees } from "../sight.ts";
import { Characters, letGo } from "./characters.ts";

/** On a character whose player has left: the turn at which they did. */
const LeftAt = component("leftAt", z.int());
/** On the same: what they have let go of since, in words. */
const Forfeited = component("forfeited", z.string());

const says = responses("absence", {
  idle: "{The other} [are] not playing just now.",
  things: "{the things}",
  found: "{The things} [turn] up, left behind by {the owner}.",
  forfeited: "{note}[[You were away for so long that you let go of {things}, which others might need.]]{/note}",
});

function forfeit(owner: Entity): void {
  tx.remove(owner, LeftAt);
  const things = letGo(owner);
  const [first] = things;
  if (first === undefined) return;
  tx.set(owner, Forfeited(textFor(owner, says.things({ things }))));
  for (const reader of audienceOf(first)) if (sees(reader, first)) tell(reader, says.found({ things, owner }));
}

@ruleset({
  name: "absence",
  requires: [Characters],
  components: [LeftAt, Forfeited],
  idsIn: { leftAt: "none", forfeited: "none" },
  responses: [says],
})
export class Absence {
  /** For how many turns of the clock a player who has left keeps what they found. */
  turnsKept = hook("character: entity -> number");

  @check({ verb: ["attack", "throwAt"] })
  @priority(1)
  "act: not against an idle player"(_actor: Entity, _verb: string, nouns: readonly unknown[]): Verdict {
    const other = nouns.filter(isEntity).find(isIdle);
    return other ? refuse(says.idle({ other })) : pass;
  }

  @given({}) "turnsKept: five hundred" = 500;

  @after({ character: Character }) "leaveStage: note when"(actor: Entity): Verdict {
    tx.set(actor, LeftAt(clock().turns));
    return next();
  }

  @after({ character: Character }) "enterStage: tell what was let go"(actor: Entity): Verdict {
    if (actor.has(Forfeited)) tell(actor, says.forfeited({ things: actor.get(Forfeited) }));
    tx.remove(actor, LeftAt);
    tx.remove(actor, Forfeited);
    return next();
  }

  /** Or the only key could be gone for ever. */
  @given({ player: worldTurn }) "everyTurn: what the long absent found comes back"(): void {
    for (const owner of world.query(LeftAt)) {
      if (clock().turns - owner.get(LeftAt) >= (call("turnsKept", owner) ?? 0)) asPlayer(owner, () => forfeit(owner));
    }
  }
}

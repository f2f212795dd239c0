// The things that there is only one of. They come back by themselves, so that nobody can keep them from the rest.
import {
  after,
  call,
  component,
  type Entity,
  given,
  holderOf,
  hook,
  type Message,
  next,
  ownerOf,
  roomOf,
  ruleset,
  say,
  text,
  thing,
  toThoseIn,
  tx,
  type Verdict,
  world,
  worldTurn,
} from "rulewright/lib/standard";
import { Streets } from "./streets.ts";

export const lent = thing.kind("lent");

/** On something that has been taken from its place: who or what has it, and for how many ticks they have. */
export const OnLoan = component("onLoan", { holder: "", ticks: 0 });

const LONGEST_LOAN = 60;

/** What a gossip would tell this player of where someone or something is. */
export function whereabouts(thing: Entity, player: Entity): Message {
  const owner = ownerOf(thing);
  if (owner === player) return text('"You have {them thing} yourself."', { thing });
  const slots = { thing, owner: owner !== thing && owner, place: roomOf(thing) };
  const advice = slots.place === roomOf(player) ? "You need only look round." : "Try {b}{place}{/b}.";
  return text(`"{if owner}{The owner} had {them thing}, last I heard. {/if}${advice}"`, slots);
}

@ruleset({ name: "lending", requires: [Streets], components: [OnLoan], idsIn: { onLoan: "none" } })
export class Lending {
  /** Puts something that was lent back where the next player will look for it. */
  putBack = hook("thing: entity");

  @after({ thing: lent }) "take: the loan begins"(actor: Entity, thing: Entity): Verdict {
    tx.set(thing, OnLoan({ holder: actor.id, ticks: 0 }));
    return next();
  }

  @given({ player: worldTurn }) "everyTurn: the jackdaw fetches back what is overdue"(): void {
    for (const thing of world.query(OnLoan)) {
      const [holder, loan] = [holderOf(thing) as Entity, thing.get(OnLoan)];
      const ticks = loan.holder === holder.id ? loan.ticks + 1 : 0;
      tx.set(thing, OnLoan({ holder: holder.id, ticks }));
      if (ticks < LONGEST_LOAN) continue;
      say(
        toThoseIn(
          roomOf(thing) as Entity,
          text("The town jackdaw drops in, and makes off with {the thing}.", { thing }),
        ),
      );
      putBack(thing);
    }
  }
}

export function putBack(thing: Entity): void {
  tx.remove(thing, OnLoan);
  call("putBack", thing);
}

declare module "rulewright" {
  interface Declarations {
    lending: Lending;
  }
}

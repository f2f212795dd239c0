// The order in which the player's short list takes actions.
import type { Action } from "../parser/command.ts";
import { call } from "../rules/ambient.ts";
import { getOrCreate } from "../world/get-or-create.ts";

export const SHORT_LIST = 50;
/** Each action that is listed lowers the appeal of the next of its verb, so that one verb cannot fill the list. */
const REPEAT_COST = 0.25;

/** Only actions whose appeal is above 0 are on the short list. */
function appealOf({ actor, verb, nouns }: Action): number {
  return call("appeal", actor, verb, nouns) ?? call("usualAppeal", actor, verb, nouns) ?? 1 / (1 + nouns.length);
}

interface Offer {
  readonly action: Action;
  readonly isSample?: boolean;
  describe(): { readonly meant: Action } | undefined;
}

/** It must be stepped inside a transaction. */
export function* likeliestFirst<Item extends Offer>(
  items: Iterable<Item>,
  countListed: (verb: string) => number,
): Generator<Item, undefined> {
  const byVerb = new Map<string, { readonly item: Item; readonly appeal: number }[]>();
  for (const item of items) {
    // Of many things that are alike, it goes by the one that the line means.
    const action = item.isSample ? item.describe()?.meant : item.action;
    const appeal = action ? appealOf(action) : 0;
    if (appeal > 0) getOrCreate(byVerb, item.action.verb, () => []).push({ item, appeal });
  }
  // The best last, and of equals the earliest.
  for (const queue of byVerb.values()) queue.reverse().sort((one, other) => one.appeal - other.appeal);
  for (;;) {
    let [best, most] = [undefined as { item: Item }[] | undefined, -Infinity];
    for (const [verb, queue] of byVerb) {
      const appeal = (queue.at(-1)?.appeal ?? -Infinity) - REPEAT_COST * countListed(verb);
      if (appeal > most) [best, most] = [queue, appeal];
    }
    const next = best?.pop();
    if (next === undefined) return;
    yield next.item;
  }
}

// The words of a negotiation. A bot is sent the same question as a person, so they are read back here too.
import { PEOPLES, type People, TREATY_TURNS, titled } from "./tables.ts";

/** `gold` is what the one who hears the terms would gain; below zero, what they would pay. */
type Terms = { readonly from: People; readonly gold: number };

export const ACCEPT = "accept";
export const REFUSE = "refuse";

export function wordTerms({ from, gold }: Terms): string {
  const peace = `${TREATY_TURNS} turns of peace`;
  if (gold === 0) return `${titled(from)} proposes ${peace}, with no gold paid.`;
  return `${titled(from)} ${gold > 0 ? "offers" : "demands"} ${Math.abs(gold)} gold for ${peace}.`;
}

export function readTerms(prompt: string): Terms | undefined {
  const [, name, verb, sum] = /^(\w+) (proposes|offers|demands) (\d+)/.exec(prompt) ?? [];
  const from = PEOPLES.find((people) => titled(people) === name);
  return from && { from, gold: verb === "proposes" ? 0 : Number(sum) * (verb === "offers" ? 1 : -1) };
}

/** A proposal by which the speaker would gain this much. */
export const wordBid = (gain: number): string =>
  gain === 0 ? "no gold" : `${gain > 0 ? "demand" : "offer"} ${Math.abs(gain)} gold`;

export function readBid(choice: string): number | undefined {
  const [, verb, sum] = /^(demand|offer) (\d+)/.exec(choice) ?? [];
  if (verb === undefined) return choice === wordBid(0) ? 0 : undefined;
  return Number(sum) * (verb === "demand" ? 1 : -1);
}

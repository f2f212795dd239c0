// How big and how heavy things are, and what their holders can take.
import { component, contentsOf, type Entity, holderOf, howHeld, stack } from "rulewright/lib/standard";
import * as z from "zod";

const Amount = z.int().nonnegative();

/** Each is in whatever unit the game likes, and is 0 for a thing that has none. */
export const Bulk = component("bulk", Amount);
export const Weight = component("weight", Amount);
/** A sack, say: the bulk of what is in it adds to its own. */
export const Soft = component("soft");
/** The most `bulk` and `weight` that it takes in all, and the bulk of the `largest` one thing. */
export const Limits = component(
  "limits",
  z.strictObject({ bulk: Amount.optional(), weight: Amount.optional(), largest: Amount.optional() }),
);
type Measure = "largest" | "bulk" | "weight";

const sum = (amounts: readonly number[]): number => amounts.reduce((total, one) => total + one, 0);

export const bulkOf = (thing: Entity): number =>
  (thing.maybe(Bulk) ?? 0) + (thing.has(Soft) ? sum(contentsOf(thing, "in").map(bulkOf)) : 0);

/** With its parts, and all that is in it, on it or carried by it. */
export const weightOf = (thing: Entity): number =>
  (thing.maybe(Weight) ?? 0) + sum(contentsOf(thing, "part").map(weightOf)) + loadOf(thing, "weight");

/** What a holder has taken on, in one of the measures of `Limits`. What is worn has weight, but takes up no room. */
export function loadOf(holder: Entity, measure: Measure): number {
  if (measure === "weight")
    return sum([...contentsOf(holder, "in", "on", "carried", "worn").map(weightOf), ...stack("extraWeight", holder)]);
  const bulks = contentsOf(holder, "in", "on", "carried").map(bulkOf);
  return measure === "bulk" ? sum(bulks) : Math.max(0, ...bulks);
}

/** A thing, and whatever its weight rests on, innermost first. */
export function bearersOf(thing: Entity): Entity[] {
  const [holder, how] = [holderOf(thing), howHeld(thing)];
  return holder && how !== "under" && how !== "behind" ? [thing, ...bearersOf(holder)] : [thing];
}

export interface Load {
  readonly holder: Entity;
  readonly measure: Measure;
  readonly limit: number;
  readonly amount: number;
}

/** Each limit that these holders have, with how much of it is used. */
export function loadsOn(holders: readonly Entity[]): Load[] {
  return holders.flatMap((holder) =>
    (["largest", "bulk", "weight"] as const).flatMap((measure) => {
      const limit = holder.maybe(Limits)?.[measure];
      return limit === undefined ? [] : [{ holder, measure, limit, amount: loadOf(holder, measure) }];
    }),
  );
}

import * as z from "zod";
import { tx } from "../rules/ambient.ts";
import { derived } from "../rules/derived.ts";
import { component } from "../world/definitions.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import { TALLY } from "../world/parts.ts";

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** Actions to keep count of, for `timesDone`. */
    readonly counted?: readonly string[];
  }
}

const Counts = z.record(z.string(), z.int());
export const Done = component("rulewright:done", Counts);
export const Tried = component("rulewright:tried", Counts);

const counted = derived((modules) => new Set(modules.flatMap(({ definition }) => definition.counted ?? [])));

export const isCounted = (verb: string): boolean => counted().has(verb);

function countIn(tally: typeof Done, verb: string, thing: Entity): number {
  if (!counted().has(verb)) throw new Error(`Nobody is counting "${verb}". Add counted: ["${verb}"] to your module.`);
  const counts = thing.maybe(tally);
  return counts !== undefined && Object.hasOwn(counts, verb) ? (counts[verb] as number) : 0;
}

export function count(tally: typeof Done, verb: string, [noun]: readonly unknown[], actor: Entity): void {
  const thing = isEntity(noun) ? noun : actor;
  if (!counted().has(verb) || !thing.exists) return;
  tx.set(thing, tally({ ...thing.maybe(tally), [verb]: countIn(tally, verb, thing) + 1 }));
}

/** How often, before now, an action has succeeded on a thing or, if it takes none, for an actor. */
export function timesDone(verb: string, thing: Entity): number {
  thing.store.reads?.add(TALLY, Done.key);
  return countIn(Done, verb, thing);
}

/** As `timesDone`, but of attempts by a player or through `tryTo`, refused ones included. */
export function timesTried(verb: string, thing: Entity): number {
  thing.store.reads?.add(TALLY, Tried.key);
  return countIn(Tried, verb, thing);
}

import { isComponent } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import { bySpawning, type EntityIndex } from "../world/entity-index.ts";
import type { Store } from "../world/store.ts";
import { a, type Guard } from "./guards.ts";
import { matches, type Pattern } from "./pattern.ts";
import type { Runtime } from "./runtime.ts";

/** The entities that meet every guard, in spawning order. */
export function query(runtime: Runtime, guards: readonly Guard[]): Entity[] {
  if (guards.length !== 1 || !isComponent(guards[0])) return search(runtime, guards);
  const holders = runtime.store.holders(guards[0].key);
  return holders.count === 0 ? [] : holders.list().slice();
}

function search(runtime: Runtime, guards: readonly Guard[]): Entity[] {
  const { store, book, journal } = runtime;
  const pattern = book.vocabulary.compile(a(...guards), { place: "A query", module: book.moduleOf(runtime.ruleId) });
  const savepoint = journal.head;
  const candidates = possibleMatches(store, pattern);
  if (candidates === store.everything) store.reads?.add(store.population);
  const found = candidates.list().filter((entity) => matches(pattern, entity));
  runtime.afterGuard(savepoint);
  return found;
}

type PossibleMatches = Pick<EntityIndex<Entity>, "count" | "list">;

/** The smallest indexed set that holds every match. */
export function possibleMatches(store: Store, pattern: Pattern): PossibleMatches {
  if (pattern.op === "component") return store.holders(pattern.component.key);
  if (pattern.op === "is") {
    const entity = store.find(pattern.id);
    return { count: 1, list: () => (entity ? [entity] : []) };
  }
  if (pattern.op !== "all" && pattern.op !== "any") return store.everything;
  const parts = pattern.parts.map((part) => possibleMatches(store, part));
  const choices = pattern.op === "all" ? parts : [union(parts)];
  return choices.reduce((best, other) => (other.count < best.count ? other : best), store.everything);
}

function union(parts: readonly PossibleMatches[]): PossibleMatches {
  return {
    count: parts.reduce((sum, { count }) => sum + count, 0),
    list: () => [...new Set(parts.flatMap((part) => part.list()))].sort(bySpawning),
  };
}

import type { Entity } from "./entity.ts";
import { Destroyed, Spawned, Wrote } from "./entries.ts";
import type { Entry } from "./journal.ts";
import { sameValue } from "./json.ts";

/** The ids of the entities that differ, in the order first touched. What was changed and changed back is in none. */
export interface Diff {
  readonly created: string[];
  readonly mutated: string[];
  readonly deleted: string[];
}

/** Compares the world as it is with how it was before `entries`. It costs what they did, not what the world holds. */
export function diffOf(entries: readonly Entry[]): Diff {
  const touched = new Map<Entity, { readonly existed: boolean; readonly firstWrites: Wrote[] }>();
  for (const entry of entries) {
    if (!(entry instanceof Wrote || entry instanceof Spawned || entry instanceof Destroyed)) continue;
    const past = touched.get(entry.entity) ?? { existed: !(entry instanceof Spawned), firstWrites: [] };
    touched.set(entry.entity, past);
    if (entry instanceof Wrote && !past.firstWrites.some(({ slot }) => slot.key === entry.slot.key))
      past.firstWrites.push(entry);
  }
  const diff: Diff = { created: [], mutated: [], deleted: [] };
  for (const [entity, { existed, firstWrites }] of touched) {
    if (existed !== entity.exists) (existed ? diff.deleted : diff.created).push(entity.id);
    else if (existed && firstWrites.some(({ slot, before }) => !sameValue(before, entity.read(slot.key))))
      diff.mutated.push(entity.id);
  }
  return diff;
}

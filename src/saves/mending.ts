// An update may change what kind of thing an entity is, under what play did to it. Only the rules know what that means.
import { stack, world } from "../rules/ambient.ts";
import type { Entity } from "../world/entity.ts";
import type { Snapshot } from "../world/snapshot.ts";
import { type EntityChange, targetsIn } from "./entity-changes.ts";

/** What an update has done to an entity that a save holds. */
export interface EntityUpdate<Source = Entity> {
  /** These three are names of components. */
  readonly lost: readonly string[];
  readonly gained: readonly string[];
  /** Those that play had given it or changed. */
  readonly written: readonly string[];
  /** What play had linked to it, such as by putting them inside. */
  readonly linked: readonly Source[];
}

declare module "../rules/hooks.ts" {
  interface KindTypes {
    EntityUpdate: EntityUpdate;
  }
}

/** By id. */
export type Updates = ReadonlyMap<string, EntityUpdate<string>>;

export function updatesTo(
  saved: readonly EntityChange[],
  restored: Snapshot["entities"],
  relations: ReadonlySet<string>,
): Updates {
  const had = new Map(saved.map((change) => [change.id, change]));
  const updates = new Map<string, EntityUpdate<string> & { readonly linked: string[] }>();
  for (const { id, components } of restored) {
    const { now, others } = had.get(id) ?? {};
    if (!now || !others) continue;
    const written = Object.keys(now);
    const before = [...written, ...others];
    const lost = before.filter((name) => !Object.hasOwn(components, name));
    const gained = Object.keys(components).filter((name) => !before.includes(name));
    if (lost.length + gained.length > 0) updates.set(id, { lost, gained, written, linked: [] });
  }
  for (const { id, now = {} } of saved)
    for (const to of new Set(targetsIn(now, relations))) updates.get(to)?.linked.push(id);
  return updates;
}

export function mend(updates: Updates): void {
  for (const [id, update] of updates) {
    const entity = world.exactly(id);
    if (entity) stack("mend", entity, { ...update, linked: update.linked.flatMap((one) => world.exactly(one) ?? []) });
  }
  stack("mendWorld");
}

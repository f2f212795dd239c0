import { type Fields, isPlainObject, sameValue } from "../world/json.ts";
import type { Snapshot } from "../world/snapshot.ts";

type Entities = Snapshot["entities"];

/** How play has changed one entity. With no `was` it is new; with no `now` it is gone. Else only what differs is given. */
export interface EntityChange {
  id: string;
  was?: Fields | undefined;
  now?: Fields | undefined;
}

const own = (fields: Fields, key: string): unknown => (Object.hasOwn(fields, key) ? fields[key] : undefined);

/** What play has done to the world that the author declared. */
export function changesBetween(declared: Entities, current: Entities): EntityChange[] {
  const unmet = new Map(declared.map(({ id, components }, place) => [id, { place, components }]));
  const changes: EntityChange[] = [];
  let reached = -1;
  for (const { id, components: now } of current) {
    const original = unmet.get(id);
    unmet.delete(id);
    // One that is out of its declared order has been destroyed and spawned again, and so is new.
    if (original === undefined || original.place < reached) {
      reached = Infinity;
      changes.push({ id, now });
      continue;
    }
    reached = original.place;
    const differing = (these: Fields, those: Fields): [string, unknown][] =>
      Object.entries(these).filter(([name, data]) => !sameValue(data, own(those, name)));
    const [lost, gained] = [differing(original.components, now), differing(now, original.components)];
    if (lost.length + gained.length > 0)
      changes.push({ id, was: Object.fromEntries(lost), now: Object.fromEntries(gained) });
  }
  return [...changes, ...[...unmet.keys()].map((id) => ({ id, was: {} }))];
}

/** Lays those changes over the world as it is declared today. `isIndivisible` names components not to merge by field. */
export function applyChanges(
  declared: Entities,
  changes: readonly EntityChange[],
  isIndivisible: (name: string) => boolean,
): Entities {
  const world = new Map<string, Fields>(declared.map(({ id, components }) => [id, components]));
  for (const { id, was, now } of changes) {
    const fresh = world.get(id);
    if (was && now) {
      if (!fresh)
        throw new Error(`It needs "${id}", which the game no longer has; a migration must rename or drop it.`);
      world.set(id, mergeFields(was, now, fresh, isIndivisible));
    } else {
      world.delete(id);
      if (now) world.set(id, now);
    }
  }
  return Array.from(world, ([id, components]) => ({ id, components })) as Entities;
}

/** Where play changed a field, play's value; elsewhere, the author's latest. */
function mergeFields(
  was: Fields,
  now: Fields,
  fresh: Fields,
  isIndivisible: (key: string) => boolean = () => false,
): Fields {
  const keys = new Set([...Object.keys(now), ...Object.keys(fresh)]);
  const merged = [...keys].map((key) => {
    const [before, played, declared] = [own(was, key), own(now, key), own(fresh, key)];
    if (sameValue(before, played)) return [key, declared];
    const canMerge = isPlainObject(before) && isPlainObject(played) && isPlainObject(declared) && !isIndivisible(key);
    return [key, canMerge ? mergeFields(before, played, declared) : played];
  });
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

import type { Link } from "../world/definitions.ts";
import { type Fields, isPlainObject } from "../world/json.ts";
import type { Snapshot } from "../world/snapshot.ts";

type Entities = Snapshot["entities"];
type Relations = ReadonlySet<string>;

/** How play has changed one entity. With no `was` it is new; with no `now` it is gone. Else only what differs is given. */
export interface EntityChange {
  id: string;
  was?: Fields | undefined;
  now?: Fields | undefined;
}

const UNCHANGED: readonly EntityChange[] = [];

export const own = (fields: Fields, key: string): unknown => (Object.hasOwn(fields, key) ? fields[key] : undefined);

/** The order of keys counts, since rules can see it. */
const isSame = (one: unknown, other: unknown): boolean =>
  one === other || JSON.stringify(one) === JSON.stringify(other);

function targetsIn(components: Fields, relations: Relations): string[] {
  return Object.entries(components).flatMap(([name, data]) => (relations.has(name) ? (data as Link).to : []));
}

/** Components less their links to these entities, as `tx.destroy` leaves them. */
export function unlinked(components: Fields, ids: ReadonlySet<string>, relations: Relations): Fields {
  if (ids.size === 0) return components;
  const kept = Object.entries(components).flatMap(([name, data]) => {
    if (!relations.has(name)) return [[name, data]];
    const { to } = data as Link;
    if (Array.isArray(to)) return [[name, { ...(data as Link), to: to.filter((id) => !ids.has(id)) }]];
    return ids.has(to) ? [] : [[name, data]];
  });
  return Object.fromEntries(kept);
}

/** The declared world once these have been destroyed. Other changes are measured from it, and laid over it. */
function survivors(declared: Entities, gone: ReadonlySet<string>, relations: Relations): Map<string, Fields> {
  return new Map(
    declared.filter(({ id }) => !gone.has(id)).map(({ id, components }) => [id, unlinked(components, gone, relations)]),
  );
}

/** The declared entities that are no more, even if another has since been spawned with the same id. */
function destroyed(declared: Entities, current: Entities): Set<string> {
  // Entities are in spawning order, so the survivors come first, and in their declared order.
  const gone = new Set<string>();
  let at = 0;
  for (const { id } of declared) {
    if (current[at]?.id === id) at++;
    else gone.add(id);
  }
  return gone;
}

/** What play has done to the world that the author declared. */
export function changesBetween(declared: Entities, current: Entities, relations: Relations): EntityChange[] {
  const gone = destroyed(declared, current);
  const originals = gone.size === 0 ? declared : declared.filter(({ id }) => !gone.has(id));
  const differing = (these: Fields, those: Fields): [string, unknown][] =>
    Object.entries(these).filter(([name, data]) => !isSame(data, own(those, name)));
  const changes = current.flatMap((entry, at): readonly EntityChange[] => {
    const original = originals[at];
    if (entry === original) return UNCHANGED;
    const { id, components: now } = entry;
    if (original === undefined) return [{ id, now }];
    const was = unlinked(original.components, gone, relations);
    const [lost, gained] = [differing(was, now), differing(now, was)];
    return lost.length + gained.length > 0
      ? [{ id, was: Object.fromEntries(lost), now: Object.fromEntries(gained) }]
      : UNCHANGED;
  });
  // What play has linked to is listed even if unchanged, so that its removal from the game will be noticed.
  const linked = new Set(changes.flatMap(({ now = {} }) => targetsIn(now, relations)));
  for (const { id } of changes) linked.delete(id);
  const unchanged = originals.filter(({ id }) => linked.has(id)).map(({ id }) => ({ id, was: {}, now: {} }));
  return [...Array.from(gone, (id) => ({ id, was: {} })), ...unchanged, ...changes];
}

/** Lays those changes over the world as it is declared today. */
export function applyChanges(declared: Entities, changes: readonly EntityChange[], relations: Relations): Entities {
  const world = survivors(declared, new Set(changes.flatMap(({ id, now }) => (now ? [] : [id]))), relations);
  for (const { id, was, now } of changes) {
    if (now === undefined) continue;
    const fresh = world.get(id);
    if (!was && fresh)
      throw new Error(`It has a "${id}" of its own, and now the game has one too; a migration must rename or drop it.`);
    world.set(id, was && fresh ? mergeFields(was, now, fresh, relations) : now);
  }
  return Array.from(world, ([id, components]) => ({ id, components })) as Entities;
}

/**
 * Where play changed a field, play's value; elsewhere, the author's latest. A relation is taken whole: half of one,
 * such as where a thing is without how it is held there, would be a link that nobody made.
 */
function mergeFields(was: Fields, now: Fields, fresh: Fields, relations?: Relations): Fields {
  const keys = new Set([...Object.keys(now), ...Object.keys(fresh)]);
  const merged = [...keys].map((key) => {
    const [before, played, declared] = [own(was, key), own(now, key), own(fresh, key)];
    if (isSame(before, played)) return [key, declared];
    const base = before ?? {};
    const canMerge = isPlainObject(base) && isPlainObject(played) && isPlainObject(declared) && !relations?.has(key);
    return [key, canMerge ? mergeFields(base, played, declared) : played];
  });
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

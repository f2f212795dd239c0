import type { Link } from "../world/definitions.ts";
import { type Fields, isPlainObject, own } from "../world/json.ts";
import type { Snapshot } from "../world/snapshot.ts";
import { type FieldMasks, type Mask, maskOf, withDifferences } from "../world/written-fields.ts";

type Entities = Snapshot["entities"];
type Relations = ReadonlySet<string>;

/** What play has done to one entity. With no `was` it is new; with no `now` it is gone. Else both are only parts of it. */
export interface EntityChange {
  id: string;
  was?: Fields | undefined;
  now?: Fields | undefined;
  /** What play wrote, even if it is as it was. */
  written?: FieldMasks | undefined;
  /** The names of its other components. */
  others?: string[] | undefined;
}

/** Named here, since a save is written without the engine. */
const TIMER = "rulewright:timer";

export interface SavedTimer {
  name: string;
  readonly args: readonly ({ readonly id: string } | { readonly value?: unknown })[];
}

export const timerIn = ({ now }: EntityChange): SavedTimer | undefined => now?.[TIMER] as SavedTimer | undefined;

export const idsGivenTo = (timer: SavedTimer | undefined): string[] =>
  timer?.args.flatMap((arg) => ("id" in arg ? arg.id : [])) ?? [];

/** The order of keys counts, since rules can see it. */
const isSame = (one: unknown, other: unknown): boolean =>
  one === other || JSON.stringify(one) === JSON.stringify(other);

export function targetsIn(components: Fields, relations: Relations): string[] {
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

const only = (fields: Fields, isWanted: (name: string) => boolean): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => isWanted(name)));

/** The same writes give the same bytes, in whatever order they came. */
function inOrder<Kind extends Mask>(mask: Kind): Kind {
  const fields = Object.entries(mask).sort(([one], [other]) => (one < other ? -1 : 1));
  return mask === true ? mask : (Object.fromEntries(fields.map(([field, inner]) => [field, inOrder(inner)])) as Kind);
}

/** All that play wrote to a declared entity. An older save lists nothing, and has only its differences to go by. */
export function writtenIn({ was, now, written }: EntityChange): FieldMasks | undefined {
  return was && now && withDifferences(written, was, now);
}

/** What play has done to the world that the author declared. */
export function changesBetween(
  declared: Entities,
  current: Entities,
  masks: ReadonlyMap<string, FieldMasks>,
  relations: Relations,
): EntityChange[] {
  const gone = destroyed(declared, current);
  const originals = gone.size === 0 ? declared : declared.filter(({ id }) => !gone.has(id));
  const changeAt = (at: number, isLinked: boolean): EntityChange | undefined => {
    const [entry, original] = [current[at] as Entities[number], originals[at]];
    const { id, components: now } = entry;
    if (original === undefined) return { id, now };
    const mask = masks.get(id);
    if (entry === original && mask === undefined && !isLinked) return undefined;
    const was = unlinked(original.components, gone, relations);
    const isWanted = (name: string): boolean =>
      maskOf(mask, name) !== undefined || !isSame(own(was, name), own(now, name));
    const others = Object.keys(now).filter((name) => !isWanted(name));
    const change = { id, was: only(was, isWanted), now: only(now, isWanted), others };
    const written = withDifferences(mask, change.was, change.now);
    if (written && Object.keys(written).length > 0) return { ...change, written: inOrder(written) };
    return isLinked || Object.keys(change.now).length > 0 ? change : undefined;
  };
  const changes = current.map((_, at) => changeAt(at, false));
  // What play has linked to is listed even if it is untouched, so that an update which changes it will be noticed.
  const linked = new Set(
    changes.flatMap((change) =>
      change ? [...targetsIn(change.now ?? {}, relations), ...idsGivenTo(timerIn(change))] : [],
    ),
  );
  return [
    ...Array.from(gone, (id) => ({ id, was: {} })),
    ...current.flatMap(({ id }, at) => (linked.has(id) ? changeAt(at, true) : changes[at]) ?? []),
  ];
}

/** Lays those changes over the world as it is declared today. */
export function applyChanges(declared: Entities, changes: readonly EntityChange[], relations: Relations): Entities {
  const world = survivors(declared, new Set(changes.flatMap(({ id, now }) => (now ? [] : [id]))), relations);
  for (const { id, was, now, written } of changes) {
    if (now === undefined) continue;
    const fresh = world.get(id);
    if (!was && fresh)
      throw new Error(`It has a "${id}" of its own, and now the game has one too; a migration must rename or drop it.`);
    world.set(id, was && fresh ? mergeFields(was, now, fresh, written, relations) : now);
  }
  return Array.from(world, ([id, components]) => ({ id, components })) as Entities;
}

/**
 * Where play wrote a field, play's value; elsewhere, the author's latest. A relation is taken whole: half of one,
 * such as where a thing is without how it is held there, would be a link that nobody made.
 */
function mergeFields(was: Fields, now: Fields, fresh: Fields, written?: Mask, relations?: Relations): Fields {
  const keys = new Set([...Object.keys(now), ...Object.keys(fresh)]);
  const merged = [...keys].map((key) => {
    const [before, played, declared] = [own(was, key), own(now, key), own(fresh, key)];
    // Writing all of an object does not write a field that it did not have yet.
    const mask = written === true && played === undefined ? undefined : maskOf(written, key);
    if (mask === undefined && isSame(before, played)) return [key, declared];
    // A field that play made, such as an exit that it opened, takes no part of one that has been declared since.
    const isComponent = relations !== undefined;
    const base = before ?? (isComponent && {});
    const canMerge = isPlainObject(base) && isPlainObject(played) && isPlainObject(declared) && !relations?.has(key);
    return [key, canMerge ? mergeFields(base, played, declared, mask) : played];
  });
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

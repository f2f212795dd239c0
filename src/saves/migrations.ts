import { refusePromise } from "../rules/pattern.ts";
import { sceneId } from "../story/scenes.ts";
import { declaredIdOf } from "../story/shared/ids.ts";
import { type Fields, isPlainObject, own } from "../world/json.ts";
import type { FieldMasks } from "../world/written-fields.ts";
import { type EntityChange, timerIn, unlinked } from "./entity-changes.ts";
import { type IdPlaces, withIdsRenamed, withMasksRenamed } from "./id-places.ts";

/** The part of a save that migrations change. */
export interface SavedWorld {
  entities: EntityChange[];
  facts: { type: string; data: unknown; step: number; rule: string | null }[];
  /** @internal Those of its components that the game's modules listed when it was made. */
  listed: string[];
}

/** Old name to new. */
type Renames = Readonly<Record<string, string>>;
/** By the name of a component or fact, once that has been renamed. */
type ByType<Value> = Readonly<Record<string, Value>>;

/** One step from an older release of a module to a newer. Drops go by old names, and come before renames. */
export interface Migration {
  readonly dropComponents?: readonly string[];
  readonly renameComponents?: Renames;
  readonly dropFacts?: readonly string[];
  readonly renameFacts?: Renames;
  readonly dropFields?: ByType<readonly string[]>;
  readonly renameFields?: ByType<Renames>;
  /** Values for new fields that have no default, where the game declares none. */
  readonly addFields?: ByType<Readonly<Fields>>;
  /** What play put in or linked to one goes back to where it is declared. */
  readonly dropEntities?: readonly string[];
  /** References follow, by way of `idsIn`. */
  readonly renameEntities?: Renames;
  readonly dropScenes?: readonly string[];
  readonly renameScenes?: Renames;
  /** By the function that they call. */
  readonly dropTimers?: readonly string[];
  readonly renameTimers?: Renames;
  /** For anything else. It runs last, and changes the save in place. */
  readonly update?: (world: SavedWorld) => void;
}

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** Oldest first. A save records how many there were, so only ever add to the end, and keep the module's name. */
    readonly migrations?: readonly Migration[];
  }
}

export function migrate(
  world: SavedWorld,
  migration: Migration,
  relations: ReadonlySet<string>,
  places: IdPlaces,
): void {
  migrateTypes(world, migration);
  changeData(world, (name, data) => (isPlainObject(data) ? migrateFields(name, data, migration) : data));
  for (const change of world.entities) change.written &&= migrateMasks(change, migration);
  // In a shared world, each player's copy of a thing goes the same way.
  const withCopies = (id: string): string[] => [
    id,
    ...world.entities.flatMap((one) => (declaredIdOf(one.id) === id ? one.id : [])),
  ];
  dropEntities(
    world,
    new Set([...(migration.dropEntities ?? []).flatMap(withCopies), ...(migration.dropScenes ?? []).map(sceneId)]),
    relations,
  );
  const renames = new Map([
    ...Object.entries(migration.renameEntities ?? {}).flatMap(([old, id]) =>
      withCopies(old).map((one) => [one, id + one.slice(old.length)] as const),
    ),
    ...Object.entries(migration.renameScenes ?? {}).map(([old, name]) => [sceneId(old), sceneId(name)] as const),
  ]);
  for (const change of world.entities) change.id = renames.get(change.id) ?? change.id;
  if (renames.size > 0) {
    changeData(world, (name, data) => withIdsRenamed(name, data, renames, places));
    for (const change of world.entities) change.written &&= withMasksRenamed(change.written, renames, places);
  }
  migrateTimers(world, migration);
  const result = migration.update?.(world) as Partial<SavedWorld> | undefined;
  // Either would leave the save as it was, yet counted as migrated.
  refusePromise(result, "A migration's update");
  if ((result?.entities ?? world.entities) !== world.entities || (result?.facts ?? world.facts) !== world.facts)
    throw new Error("A migration's update must change the save in place, not return a new one.");
}

const renamed = (name: string, renames: Renames = {}): string => (own(renames, name) as string | undefined) ?? name;

function withKeysChanged(fields: Fields, drops: readonly string[] = [], renames?: Renames): Fields {
  const kept = Object.entries(fields).filter(([key]) => !drops.includes(key));
  const changed = Object.fromEntries(kept.map(([key, value]) => [renamed(key, renames), value]));
  if (Object.keys(changed).length === kept.length) return changed;
  throw new Error(`A migration gives two of ${kept.map(([key]) => `"${key}"`).join(", ")} the same name.`);
}

function changeComponents(world: SavedWorld, change: (components: Fields) => Fields): void {
  for (const entity of world.entities) {
    entity.was &&= change(entity.was);
    entity.now &&= change(entity.now);
  }
}

/** Changes the data of every component and fact. */
function changeData(world: SavedWorld, change: (name: string, data: unknown) => unknown): void {
  changeComponents(world, (components) =>
    Object.fromEntries(Object.entries(components).map(([name, data]) => [name, change(name, data)])),
  );
  for (const fact of world.facts) fact.data = change(fact.type, fact.data);
}

function migrateTypes(
  world: SavedWorld,
  { dropComponents, renameComponents, dropFacts, renameFacts }: Migration,
): void {
  changeComponents(world, (components) => withKeysChanged(components, dropComponents, renameComponents));
  for (const change of world.entities) {
    change.others &&= change.others.flatMap((name) =>
      dropComponents?.includes(name) ? [] : renamed(name, renameComponents),
    );
  }
  world.listed = world.listed.map((name) => renamed(name, renameComponents));
  world.facts = world.facts.filter(({ type }) => !dropFacts?.includes(type));
  for (const fact of world.facts) fact.type = renamed(fact.type, renameFacts);
}

const partFor = <Value>(name: string, byType: ByType<Value> = {}): Value | undefined =>
  own(byType, name) as Value | undefined;

/** A field that is added to both `was` and `now` is one that play has not changed, so a declared value wins. */
function migrateFields(name: string, data: Fields, { dropFields, renameFields, addFields }: Migration): Fields {
  const kept = withKeysChanged(data, partFor(name, dropFields), partFor(name, renameFields));
  return { ...partFor(name, addFields), ...kept };
}

/** The record of what was written follows drops and renames. Play has not written a field that is added. */
function migrateMasks({ written = {}, now = {} }: EntityChange, migration: Migration): FieldMasks {
  const { dropComponents = [], renameComponents, dropFields, renameFields, addFields } = migration;
  const masks = Object.entries(written).filter(([name]) => !dropComponents.includes(name));
  const migrated = masks.map(([old, mask]) => {
    const name = renamed(old, renameComponents);
    const [added, data] = [partFor(name, addFields), own(now, name)];
    if (mask !== true) return [name, withKeysChanged(mask, partFor(name, dropFields), partFor(name, renameFields))];
    if (added === undefined || !isPlainObject(data)) return [name, mask];
    return [name, Object.fromEntries(Object.keys(data).flatMap((key) => (key in added ? [] : [[key, true]])))];
  });
  return Object.fromEntries(migrated);
}

function dropEntities(world: SavedWorld, ids: ReadonlySet<string>, relations: ReadonlySet<string>): void {
  world.entities = world.entities
    .filter(({ id }) => !ids.has(id))
    .map(({ id, was, now, written, others }) => {
      const kept = now && unlinked(now, ids, relations);
      // With neither a `was` nor a `now`, the link is one that play never changed.
      const cut = Object.keys(now ?? {}).filter((name) => !Object.hasOwn(kept ?? {}, name));
      const masks = written && (withKeysChanged(written, cut) as FieldMasks);
      return { id, was: was && withKeysChanged(was, cut), now: kept, written: masks, others };
    });
}

function migrateTimers(world: SavedWorld, { dropTimers, renameTimers }: Migration): void {
  world.entities = world.entities.filter((change) => {
    const timer = timerIn(change);
    if (timer === undefined) return true;
    if (dropTimers?.includes(timer.name)) return false;
    timer.name = renamed(timer.name, renameTimers);
    return true;
  });
}

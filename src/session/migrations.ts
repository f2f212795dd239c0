import { declaredIdOf } from "../world/entity.ts";
import { type Fields, isPlainObject } from "../world/json.ts";
import { type EntityChange, own, unlinked } from "./changes.ts";
import { type IdPlaces, withIdsRenamed } from "./references.ts";
import { sceneId } from "./scenes.ts";
import { Timer } from "./timers.ts";

/** The part of a save that migrations change. */
export interface SavedWorld {
  entities: EntityChange[];
  facts: { type: string; data: unknown; step: number; rule: string | null }[];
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
  if (renames.size > 0) changeData(world, (name, data) => withIdsRenamed(name, data, renames, places));
  migrateTimers(world, migration);
  migration.update?.(world);
}

const renamed = (name: string, renames: Renames = {}): string => (own(renames, name) as string | undefined) ?? name;

function withKeysChanged(fields: Fields, drops: readonly string[] = [], renames?: Renames): Fields {
  const kept = Object.entries(fields).filter(([key]) => !drops.includes(key));
  const changed = Object.fromEntries(kept.map(([key, value]) => [renamed(key, renames), value]));
  if (Object.keys(changed).length === kept.length) return changed;
  throw new Error(`A migration gives two of ${kept.map(([key]) => `"${key}"`).join(", ")} the same name.`);
}

function changeComponents(world: SavedWorld, change: (components: Fields) => Fields): void {
  world.entities = world.entities.map(({ id, was, now }) => ({ id, was: was && change(was), now: now && change(now) }));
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
  world.facts = world.facts.filter(({ type }) => !dropFacts?.includes(type));
  for (const fact of world.facts) fact.type = renamed(fact.type, renameFacts);
}

/** A field that is added to both `was` and `now` is one that play has not changed, so a declared value wins. */
function migrateFields(name: string, data: Fields, { dropFields, renameFields, addFields }: Migration): Fields {
  const part = <Value>(byType: ByType<Value> = {}): Value | undefined => own(byType, name) as Value | undefined;
  return { ...part(addFields), ...withKeysChanged(data, part(dropFields), part(renameFields)) };
}

function dropEntities(world: SavedWorld, ids: ReadonlySet<string>, relations: ReadonlySet<string>): void {
  world.entities = world.entities
    .filter(({ id }) => !ids.has(id))
    .map(({ id, was, now }) => {
      const kept = now && unlinked(now, ids, relations);
      // With neither a `was` nor a `now`, the link is one that play never changed.
      const cut = Object.keys(now ?? {}).filter((name) => !Object.hasOwn(kept ?? {}, name));
      return { id, was: was && withKeysChanged(was, cut), now: kept };
    });
}

export function timerIn({ now }: EntityChange): { name: string } | undefined {
  return now?.[Timer.name] as { name: string } | undefined;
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

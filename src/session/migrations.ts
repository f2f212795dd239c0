import { Named } from "../text/names.ts";
import { type Fields, isPlainObject } from "../world/json.ts";
import type { EntityChange } from "./changes.ts";

/** The part of a save that migrations change. */
export interface SavedWorld {
  entities: EntityChange[];
  facts: { type: string; data: unknown; step: number; rule: string | null }[];
}

type Renames = Readonly<Record<string, string>>;

/** One step from an older release of a module to a newer. Its parts are applied in this order. */
export interface Migration {
  /** Old id to new. Any saved string that is exactly the old id changes with it, except in a thing's name. */
  readonly renameEntities?: Renames;
  readonly renameComponents?: Renames;
  /** By component, under its new name: old field to new. */
  readonly renameFields?: Readonly<Record<string, Renames>>;
  readonly renameFacts?: Renames;
  readonly dropEntities?: readonly string[];
  readonly dropComponents?: readonly string[];
  /** For anything else. It changes the save in place. */
  readonly update?: (world: SavedWorld) => void;
}

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** Oldest first. A save records how many there were, so only ever add to the end, and keep the module's name. */
    readonly migrations?: readonly Migration[];
  }
}

const renamed = (name: string, renames: Renames = {}): string =>
  Object.hasOwn(renames, name) ? (renames[name] as string) : name;

function mapFields(fields: Fields, change: (key: string, value: unknown) => [string, unknown] | undefined): Fields {
  return Object.fromEntries(
    Object.entries(fields).flatMap(([key, value]) => [change(key, value)].filter((pair) => pair !== undefined)),
  );
}

function withIdsRenamed(data: unknown, renames: Renames | undefined): unknown {
  if (renames === undefined) return data;
  if (typeof data === "string") return renamed(data, renames);
  if (Array.isArray(data)) return data.map((item) => withIdsRenamed(item, renames));
  return isPlainObject(data) ? mapFields(data, (key, value) => [key, withIdsRenamed(value, renames)]) : data;
}

export function migrate(world: SavedWorld, migration: Migration): void {
  const { renameEntities, renameComponents, renameFields, renameFacts, dropEntities, dropComponents } = migration;
  const migrateComponents = (components: Fields | undefined): Fields | undefined =>
    components &&
    mapFields(components, (oldName, oldData) => {
      const name = renamed(oldName, renameComponents);
      if (dropComponents?.includes(name)) return undefined;
      const data = name === Named.name ? oldData : withIdsRenamed(oldData, renameEntities);
      const fields = renameFields?.[name];
      return [
        name,
        fields && isPlainObject(data) ? mapFields(data, (key, value) => [renamed(key, fields), value]) : data,
      ];
    });
  world.entities = world.entities
    .map(({ id, was, now }) => ({
      id: renamed(id, renameEntities),
      was: migrateComponents(was),
      now: migrateComponents(now),
    }))
    .filter(({ id }) => !dropEntities?.includes(id));
  world.facts = world.facts.map((fact) => ({
    ...fact,
    type: renamed(fact.type, renameFacts),
    data: withIdsRenamed(fact.data, renameEntities),
  }));
  migration.update?.(world);
}

import { z } from "zod";
import type { LoadedModule } from "../rules/module.ts";
import { hash } from "../world/hash.ts";
import { type Fields, isPlainObject } from "../world/json.ts";
import { late } from "../world/late.ts";
import type { Snapshot } from "../world/snapshot.ts";
import { applyChanges } from "./changes.ts";
import { lossesOf } from "./losses.ts";
import { type Migration, migrate } from "./migrations.ts";
import { idPlaces } from "./references.ts";
import { FORMAT, HEAD, type Imprint, type Playthrough } from "./save-text.ts";

/** A save that cannot be restored. The message is for the player. */
export class SaveError extends Error {
  override name = "SaveError";
}

/** The game as it is today, which saves are written from and read into. */
export interface Edition {
  readonly id: string;
  readonly release: number;
  readonly seats: readonly string[];
  readonly modules: readonly LoadedModule[];
  /** The state just after `build`. */
  readonly declared: Snapshot;
}

export interface Loaded {
  readonly snapshot: Snapshot;
  readonly playthrough: Playthrough;
  /** The names of what had to be left out, for the player to be told. */
  readonly lost: readonly string[];
}

const NEWER_RELEASE = "It was made by a newer release of this game.";
const MAX_CHARACTERS = 256_000_000;

const envelopeSchema = late(() =>
  z.object({
    rulewright: z.literal("save"),
    format: z.int(),
    check: z.unknown().optional(),
    save: z.unknown().optional(),
  }),
);

const saveSchema = late(() => {
  const components = z.custom<Fields>(isPlainObject).optional();
  // With room to go on counting, or the next save could not be read.
  const counter = z.int().max(2 ** 52);
  return z.object({
    game: z.string(),
    release: z.number(),
    seed: z.int(),
    hasBegun: z.boolean(),
    /** For each module that has migrations, how many. */
    versions: z.array(z.tuple([z.string(), z.int().nonnegative()])),
    step: counter,
    madeIds: counter,
    random: z.array(z.int()),
    entities: z.array(z.object({ id: z.string(), was: components, now: components })),
    facts: z.array(z.object({ type: z.string(), data: z.unknown(), step: z.int(), rule: z.string().nullable() })),
  });
});

function relationsOf(modules: readonly LoadedModule[]): Set<string> {
  const components = modules.flatMap(({ definition }) => definition.components ?? []);
  return new Set(components.flatMap(({ name, isRelation }) => (isRelation ? [name] : [])));
}

function versionsOf(modules: readonly LoadedModule[]): [string, number][] {
  return modules.flatMap(({ name, definition: { migrations } }) =>
    migrations?.length ? [[name, migrations.length]] : [],
  );
}

export function imprintOf({ id, release, modules, declared }: Edition): Imprint {
  return {
    id,
    release,
    versions: versionsOf(modules),
    relations: [...relationsOf(modules)],
    declared: declared.entities,
  };
}

/** What a save stands for in this edition. The snapshot's data has yet to meet the components' schemas. */
export function readSave({ id, release, modules, declared }: Edition, contents: string): Loaded {
  const save = unwrap(contents);
  if (save.game !== id) throw new SaveError(`It belongs to another game, "${save.game}".`);
  if (save.release > release) throw new SaveError(NEWER_RELEASE);
  const relations = relationsOf(modules);
  const places = idPlaces(modules, relations);
  for (const migration of migrationsSince(new Map(save.versions), modules)) migrate(save, migration, relations, places);
  const losses = lossesOf(save, modules, declared);
  migrate(save, losses, relations, places);
  const entities = applyChanges(declared.entities, save.entities, relations);
  const { step, madeIds, random, facts, seed, hasBegun } = save;
  return {
    snapshot: { format: declared.format, step, madeIds, random, entities, facts },
    playthrough: { seed, hasBegun },
    lost: Object.values(losses).flat(),
  };
}

function migrationsSince(versions: ReadonlyMap<string, number>, modules: readonly LoadedModule[]): Migration[] {
  if (modules.some(({ name, definition }) => (versions.get(name) ?? 0) > (definition.migrations?.length ?? 0))) {
    throw new SaveError(NEWER_RELEASE);
  }
  // If the one has only been renamed to the other, its migrations would be applied a second time.
  const lost = [...versions.keys()].find((saved) => !modules.some(({ name }) => name === saved));
  const [fresh] = versionsOf(modules).find(([name]) => !versions.has(name)) ?? [];
  if (lost !== undefined && fresh !== undefined) {
    throw new Error(`It has had the migrations of "${lost}", a module that is gone, and not those of "${fresh}".`);
  }
  return modules.flatMap(({ name, definition }) => definition.migrations?.slice(versions.get(name)) ?? []);
}

function unwrap(contents: string): z.output<ReturnType<typeof saveSchema>> {
  if (contents.length > MAX_CHARACTERS)
    throw new SaveError("It is larger than the 256 million characters that a save may be.");
  let json: unknown;
  try {
    json = JSON.parse(contents.trim());
  } catch {
    const head = contents.slice(0, 100).replace(/\s/g, "").slice(0, HEAD.length);
    throw new SaveError(HEAD.startsWith(head) ? "It is cut short or damaged." : "It is not a save.");
  }
  const envelope = envelopeSchema().safeParse(json).data;
  if (envelope === undefined) throw new SaveError("It is not a save.");
  if (envelope.format > FORMAT) {
    throw new SaveError(
      `It is in format ${envelope.format}, from a newer Rulewright; this one reads format ${FORMAT}.`,
    );
  }
  const save = saveSchema().safeParse(envelope.save).data;
  if (save === undefined || envelope.format < FORMAT || envelope.check !== hash(JSON.stringify(envelope.save))) {
    throw new SaveError("It has been damaged or altered.");
  }
  return save;
}

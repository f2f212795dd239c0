import { z } from "zod";
import type { LoadedModule } from "../rules/module.ts";
import { hash } from "../world/hash.ts";
import { type Fields, isPlainObject } from "../world/json.ts";
import type { Snapshot } from "../world/snapshot.ts";
import { applyChanges, changesBetween } from "./changes.ts";
import { migrate } from "./migrations.ts";

/** A save that cannot be restored. The message is for the player. */
export class SaveError extends Error {
  override name = "SaveError";
}

/** The game as it is today, which saves are written from and read into. */
export interface Edition {
  readonly id: string;
  readonly release: number;
  readonly modules: readonly LoadedModule[];
  /** The state just after `build`. */
  readonly declared: Snapshot;
}

const FORMAT = 1;
const MAX_CHARACTERS = 256 * 2 ** 20;

const Components = z.custom<Fields>(isPlainObject).optional();
const Envelope = z.object({ rulewright: z.literal("save"), format: z.int(), check: z.unknown(), save: z.unknown() });
const Save = z.object({
  game: z.string(),
  release: z.number(),
  seed: z.int(),
  /** For each module that has migrations, how many. */
  versions: z.array(z.tuple([z.string(), z.int().nonnegative()])),
  step: z.int(),
  madeIds: z.int(),
  random: z.array(z.int()),
  entities: z.array(z.object({ id: z.string(), was: Components, now: Components })),
  facts: z.array(z.object({ type: z.string(), data: z.unknown(), step: z.int(), rule: z.string().nullable() })),
});

export function writeSave({ id, release, modules, declared }: Edition, current: Snapshot, seed: number): string {
  const { step, madeIds, random, facts } = current;
  const versions = modules.flatMap(({ name, definition: { migrations } }) =>
    migrations?.length ? [[name, migrations.length]] : [],
  );
  const entities = changesBetween(declared.entities, current.entities);
  const save = JSON.stringify({ game: id, release, seed, versions, step, madeIds, random, entities, facts });
  return `{"rulewright":"save","format":${FORMAT},"check":"${hash(save)}","save":${save}}\n`;
}

/** The snapshot that a save stands for in this edition. Its data has yet to meet the components' schemas. */
export function readSave({ id, release, modules, declared }: Edition, contents: string): Snapshot {
  const save = unwrap(contents);
  if (save.game !== id) throw new SaveError(`It belongs to another game, "${save.game}".`);
  const versions = new Map(save.versions);
  const isAhead = modules.some(
    ({ name, definition }) => (versions.get(name) ?? 0) > (definition.migrations?.length ?? 0),
  );
  if (isAhead || save.release > release) throw new SaveError("It was made by a newer release of this game.");
  for (const { name, definition } of modules) {
    for (const migration of definition.migrations?.slice(versions.get(name)) ?? []) migrate(save, migration);
  }
  // Half of a link, such as where a thing is without how it is held there, would be a link that nobody made.
  const relations = new Set(
    modules
      .flatMap(({ definition }) => definition.components ?? [])
      .flatMap((one) => (one.isRelation ? [one.name] : [])),
  );
  const entities = applyChanges(declared.entities, save.entities, (name) => relations.has(name));
  const { step, random, facts } = save;
  return { format: declared.format, step, madeIds: Math.max(save.madeIds, declared.madeIds), random, entities, facts };
}

function unwrap(contents: string): z.output<typeof Save> {
  if (contents.length > MAX_CHARACTERS) throw new SaveError("It is larger than the 256 MB that a save may be.");
  let json: unknown;
  try {
    json = JSON.parse(contents.trim());
  } catch {
    throw new SaveError(
      /"rulewright"|^\s*$/.test(contents.slice(0, 40)) ? "It is cut short or damaged." : "It is not a save.",
    );
  }
  const envelope = Envelope.safeParse(json).data;
  if (envelope === undefined) throw new SaveError("It is not a save.");
  if (envelope.format > FORMAT) {
    throw new SaveError(
      `It is in format ${envelope.format}, from a newer Rulewright; this one reads format ${FORMAT}.`,
    );
  }
  const save = Save.safeParse(envelope.save).data;
  if (save === undefined || envelope.format < FORMAT || envelope.check !== hash(JSON.stringify(envelope.save))) {
    throw new SaveError("It has been damaged or altered.");
  }
  return save;
}

import * as z from "zod";
import type { Engine } from "../commands/engine.ts";
import { stack } from "../rules/ambient.ts";
import { EngineError } from "../rules/errors.ts";
import type { LoadedModule } from "../rules/module.ts";
import type { Rulebook } from "../rules/rulebook.ts";
import type { Playthrough } from "../session/lifecycle.ts";
import { STORY_ID, thePlayer } from "../story/story-info.ts";
import { elapsed } from "../story/time.ts";
import { reserveKey } from "../world/component-keys.ts";
import { reasonFor } from "../world/fault.ts";
import { hash } from "../world/hash.ts";
import { type Fields, isPlainObject } from "../world/json.ts";
import { lazy } from "../world/lazy.ts";
import type { Snapshot } from "../world/snapshot.ts";
import type { FieldMasks } from "../world/written-fields.ts";
import { applyChanges, type EntityChange, writtenIn } from "./entity-changes.ts";
import { idPlaces } from "./id-places.ts";
import type { LoadedGame } from "./loaded-game.ts";
import { keepPlayersInPlace, lossesOf } from "./losses.ts";
import { mend, type Updates, updatesTo } from "./mending.ts";
import { type Migration, migrate } from "./migrations.ts";
import { FORMAT, HEAD, type SaveHeader } from "./write-save.ts";

/** A save that cannot be restored. The message is for the player. */
export class SaveError extends Error {
  override name = "SaveError";
}

export interface LoadedSave {
  readonly snapshot: Snapshot;
  readonly playthrough: Playthrough;
  /** The names of what had to be left out, for the player to be told. */
  readonly lost: readonly string[];
  readonly written: ReadonlyMap<string, FieldMasks>;
  readonly updates: Updates;
  /** Whether it had to be changed to fit the game, so that a new save would not hold all that this one does. */
  readonly isAltered: boolean;
}

const NEWER_RELEASE = "It was made by a newer release of this game.";
const MAX_CHARACTERS = 256_000_000;

const envelopeSchema = lazy(() =>
  z.object({
    rulewright: z.literal("save"),
    format: z.int(),
    check: z.unknown().optional(),
    save: z.unknown().optional(),
  }),
);

const isMasks = (value: unknown): boolean =>
  isPlainObject(value) && Object.values(value).every((inner) => inner === true || isMasks(inner));

const saveSchema = lazy(() => {
  const components = z.custom<Fields>(isPlainObject).optional();
  const mask = z.custom<FieldMasks>(isMasks);
  const names = z.array(z.string());
  // With room to go on counting, or the next save could not be read.
  const counter = z.int().max(2 ** 52);
  return z.object({
    game: z.string(),
    release: z.number(),
    seed: z.int(),
    hasBegun: z.boolean(),
    /** For each module that has migrations, how many. */
    versions: z.array(z.tuple([z.string(), z.int().nonnegative()])),
    listed: names.default([]),
    step: counter,
    madeIds: counter,
    random: z.array(z.int()),
    entities: z.array(
      z.object({
        id: z.string(),
        was: components,
        now: components,
        written: mask.optional(),
        others: names.optional(),
      }),
    ),
    facts: z.array(z.object({ type: z.string(), data: z.unknown(), step: z.int(), rule: z.string().nullable() })),
  });
});

/** The names that the modules' components, or only their relations, are stored under. */
function listedIn({ modules, vocabulary }: Rulebook, isRelation?: true): string[] {
  const components = modules.flatMap(({ definition }) => definition.components ?? []);
  return components.flatMap((one) => (isRelation && !one.isRelation ? [] : vocabulary.storedName(one)));
}

function versionsOf(modules: readonly LoadedModule[]): [string, number][] {
  return modules.flatMap(({ name, definition: { migrations } }) =>
    migrations?.length ? [[name, migrations.length]] : [],
  );
}

export function headerOf({ id, release, modules, declared, book }: LoadedGame): SaveHeader {
  // Globals are listed too, and are components of the story.
  const globals = Object.keys(declared.entities.find((entity) => entity.id === STORY_ID)?.components ?? {});
  return {
    id,
    release,
    versions: versionsOf(modules),
    relations: [...new Set(listedIn(book, true))],
    components: [...new Set([...listedIn(book), ...globals])].sort(),
    declared: declared.entities,
  };
}

/** What a save stands for in this edition. The snapshot's data has yet to meet the components' schemas. */
function readSave(game: LoadedGame, contents: string): LoadedSave {
  const { id, title, release, declared, book } = game;
  const save = unwrap(contents);
  if (save.game !== id && !(save.game === title && isMostlyDeclared(save.entities, declared)))
    throw new SaveError(`It belongs to another game, "${save.game}".`);
  if (save.release > release) throw new SaveError(NEWER_RELEASE);
  const relations = new Set(listedIn(book, true));
  const places = idPlaces(game, relations);
  const apply = (migration: Migration): void => {
    keepPlayersInPlace(save, game, new Set(migration.dropEntities), relations);
    migrate(save, migration, relations, places);
  };
  const migrations = migrationsSince(new Map(save.versions), book);
  migrations.forEach(apply);
  const losses = lossesOf(save, game);
  if (losses.names.length > 0) apply(losses.migration);
  const entities = applyChanges(declared.entities, save.entities, relations);
  // A component that no module lists is restored alike whether or not this process has met its definition.
  for (const { now = {} } of save.entities) Object.keys(now).forEach(reserveKey);
  const masks = save.entities.map((change) => [change.id, writtenIn(change)] as const);
  const { step, madeIds, random, facts, seed, hasBegun } = save;
  return {
    snapshot: { format: declared.format, step, madeIds, random, entities, facts },
    playthrough: { seed, hasBegun },
    lost: losses.names,
    written: new Map(masks.filter((pair): pair is [string, FieldMasks] => pair[1] !== undefined)),
    updates: updatesTo(save.entities, entities, relations),
    isAltered: migrations.length + losses.names.length > 0,
  };
}

/** Another game may have had the same title. Its saves are about things that this one does not have. */
function isMostlyDeclared(entities: readonly EntityChange[], declared: Snapshot): boolean {
  const ids = new Set(declared.entities.map(({ id }) => id));
  const saved = entities.filter(({ id, was }) => was && id !== STORY_ID);
  return saved.filter(({ id }) => ids.has(id)).length * 2 >= saved.length;
}

function migrationsSince(versions: ReadonlyMap<string, number>, { modules, vocabulary }: Rulebook): Migration[] {
  if (modules.some(({ name, definition }) => (versions.get(name) ?? 0) > (definition.migrations?.length ?? 0))) {
    throw new SaveError(NEWER_RELEASE);
  }
  // If the one has only been renamed to the other, its migrations would be applied a second time.
  const lost = [...versions.keys()].find((saved) => !modules.some(({ name }) => name === saved));
  const [fresh] = versionsOf(modules).find(([name]) => !versions.has(name)) ?? [];
  if (lost !== undefined && fresh !== undefined) {
    throw new Error(`It has had the migrations of "${lost}", a module that is gone, and not those of "${fresh}".`);
  }
  return modules.flatMap((module) => {
    const due = module.definition.migrations?.slice(versions.get(module.name)) ?? [];
    // A module's migrations know its components by their own names.
    const shared = vocabulary.sharedBy(module);
    if (due.length === 0 || shared.length === 0) return due;
    const unshared = shared.map(([name, stored]) => [stored, name]);
    return [
      { renameComponents: Object.fromEntries(unshared) },
      ...due,
      { renameComponents: Object.fromEntries(shared) },
    ];
  });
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

/** Restores a save. A bad one leaves the engine as it was. */
export function restoreSave(
  engine: Engine,
  game: LoadedGame,
  contents: string,
  checkAllowed: (loaded: LoadedSave) => void,
): LoadedSave {
  try {
    const loaded = readSave(game, contents);
    checkAllowed(loaded);
    let isMended = false;
    engine.restoreVerified(loaded.snapshot, () =>
      engine.simulate(() => {
        const { step } = engine;
        engine.transact(() => [elapsed(), thePlayer(), mend(loaded.updates)]);
        isMended = engine.step !== step;
        engine.transact(() => stack("verify"));
      }),
    );
    engine.kernel.state.restoreWritten(loaded.written);
    return isMended ? { ...loaded, isAltered: true } : loaded;
  } catch (error) {
    if (error instanceof SaveError) throw error;
    const cause = error instanceof EngineError ? error.cause : error;
    const message = reasonFor(cause);
    throw new SaveError(`It does not fit this release of the game. ${message}`, { cause: error });
  }
}

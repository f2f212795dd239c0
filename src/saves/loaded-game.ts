import type { Engine } from "../commands/engine.ts";
import { grammar } from "../parser/grammar.ts";
import { stack } from "../rules/ambient.ts";
import { EngineError, LoadError } from "../rules/errors.ts";
import { rewordings, stockResponses } from "../text/prose.ts";
import { checkTemplate } from "../text/template.ts";
import { reasonFor } from "../world/fault.ts";
import { sameValue } from "../world/json.ts";
import { mendLinks } from "./changed-links.ts";
import { type Edition, type Loaded, readSave, SaveError } from "./read-save.ts";
import { storyInfo, thePlayer } from "../story/story-info.ts";
import { elapsed, start } from "../story/time.ts";

/** Builds the declared world in a new engine, and checks all that can be checked before play. */
export function buildEdition(engine: Engine, isKnownToLoad = false): Edition {
  const { random } = engine.snapshot();
  return asLoading(() => {
    const {
      id,
      title,
      release = 1,
      seats = [],
    } = engine.transact(() => {
      if (!isKnownToLoad) {
        grammar();
        stockResponses().forEach(checkTemplate);
      }
      rewordings();
      start();
      stack("build");
      stack("verify");
      thePlayer();
      return storyInfo();
    });
    const declared = engine.snapshot();
    if (!sameValue(declared.random, random)) {
      throw new LoadError(
        'A "build" rule drew a random number. Draw it in a "begin" rule, so that saves keep the result.',
      );
    }
    if (declared.madeIds > 0) {
      throw new LoadError(
        'A "build" rule set a timer or spawned an entity without an id, which a save could not find again after an update. Give it an id, or make it in a "begin" rule.',
      );
    }
    const { state, book } = engine.transactor.runtime;
    const components = state.components.flatMap((component) => component?.name ?? []);
    state.written.declared = state.store.spawned;
    return { id, title, release, seats, modules: engine.modules, book, components, declared };
  });
}

/** A load error met inside a transaction is thrown as itself, and not as a rule's failure. */
export function asLoading<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof EngineError && error.cause instanceof LoadError ? error.cause : error;
  }
}

/** Restores a save. A bad one leaves the engine as it was. */
export function restoreSave(engine: Engine, edition: Edition, contents: string, vet: (loaded: Loaded) => void): Loaded {
  try {
    const loaded = readSave(edition, contents);
    vet(loaded);
    engine.restoreVerified(loaded.snapshot, () =>
      engine.simulate(() =>
        engine.transact(() => [elapsed(), thePlayer(), mendLinks(loaded.changedLinks), stack("verify")]),
      ),
    );
    engine.transactor.runtime.state.restoreWritten(loaded.written);
    return loaded;
  } catch (error) {
    if (error instanceof SaveError) throw error;
    const cause = error instanceof EngineError ? error.cause : error;
    const message = reasonFor(cause);
    throw new SaveError(`It does not fit this release of the game. ${message}`, { cause: error });
  }
}

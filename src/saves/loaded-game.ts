import { createEngine, type Engine } from "../commands/engine.ts";
import { grammar } from "../parser/grammar.ts";
import { stack } from "../rules/ambient.ts";
import { asLoading, LoadError } from "../rules/errors.ts";
import type { LoadedModule, Module } from "../rules/module.ts";
import type { Rulebook } from "../rules/rulebook.ts";
import { type Slip, slips } from "../rules/slips.ts";
import { forSession } from "../story/hook-isolation.ts";
import { withSharing } from "../story/shared/module.ts";
import { withWorldTurns } from "../story/shared/shared-time.ts";
import { storyInfo, thePlayer } from "../story/story-info.ts";
import { start } from "../story/time.ts";
import { Story } from "../story/turn-sequence.ts";
import { rewordings } from "../text/prose.ts";
import { sameValue } from "../world/json.ts";
import type { Snapshot } from "../world/snapshot.ts";

/** The game as it is today, which saves are written from and read into. */
export interface LoadedGame {
  readonly id: string;
  /** Saves that were made before the game had an id go by this. */
  readonly title: string | undefined;
  readonly release: number;
  readonly seats: readonly string[];
  readonly modules: readonly LoadedModule[];
  readonly book: Rulebook;
  /** The names of those that its modules list, guard on or build with. */
  readonly components: readonly string[];
  /** The state just after `build`. */
  readonly declared: Snapshot;
}

export interface GameOptions {
  readonly modules: readonly Module[];
  readonly seed: number;
  readonly undoLimit?: number | undefined;
  readonly isShared?: boolean | undefined;
  /** Takes the mistakes that loading is sure of, in place of a load error. */
  readonly onSlips?: OnSlips | undefined;
}

export type OnSlips = (sure: readonly LoadError[]) => void;

const refuseSlips: OnSlips = (sure) => {
  if (sure.length > 0) throw LoadError.all(sure);
};

function sureSlips(modules: readonly LoadedModule[]): LoadError[] {
  const isIntended = ({ kind, subject }: Slip): boolean =>
    modules.some(({ definition }) => definition.intended?.[kind]?.includes(subject));
  const sure = new Map(slips().flatMap((slip) => (slip.isSure && !isIntended(slip) ? [[slip.message, slip]] : [])));
  return Array.from(sure.values(), ({ message, declaration }) => new LoadError(message, declaration));
}

export function loadGame(options: GameOptions): { readonly engine: Engine; readonly game: LoadedGame } {
  const { seed, isShared } = options;
  const modules = [Story, ...(isShared ? withSharing(options.modules) : options.modules)];
  const undoLimit = isShared ? 0 : options.undoLimit;
  const engine = createEngine({ modules: forSession(modules, isShared ? withWorldTurns : undefined), seed, undoLimit });
  return { engine, game: build(engine, options.onSlips ?? refuseSlips) };
}

/** Builds the declared world in a new engine, and checks all that can be checked before play. */
function build(engine: Engine, onSlips: OnSlips): LoadedGame {
  const { random } = engine.snapshot();
  return asLoading(() => {
    const {
      id,
      title,
      release = 1,
      seats = [],
    } = engine.transact(() => {
      grammar();
      rewordings();
      start();
      stack("build");
      stack("verify");
      thePlayer();
      stack("proofread");
      onSlips(sureSlips(engine.modules));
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
    const { state, book } = engine.kernel;
    const components = state.components.flatMap((component) => component?.name ?? []);
    state.written.declared = state.store.spawned;
    return { id, title, release, seats, modules: engine.modules, book, components, declared };
  });
}

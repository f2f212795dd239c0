import { Engine } from "../commands/engine.ts";
import { grammar } from "../parser/grammar.ts";
import { stack } from "../rules/ambient.ts";
import { ByModules } from "../rules/by-modules.ts";
import { ClassInstances } from "../rules/class-instances.ts";
import { asLoading, LoadError } from "../rules/errors.ts";
import type { LoadedModule, Module } from "../rules/module.ts";
import { currentProbe } from "../rules/probe.ts";
import type { Rulebook } from "../rules/rulebook.ts";
import { type Slip, slips } from "../rules/slips.ts";
import { forSession } from "../story/hook-isolation.ts";
import { withSharing } from "../story/shared/module.ts";
import { withWorldTurns } from "../story/shared/shared-time.ts";
import { storyInfo, thePlayer } from "../story/story-info.ts";
import { start } from "../story/time.ts";
import { Story } from "../story/turn-sequence.ts";
import { rewordings } from "../text/prose.ts";
import type { ComponentType } from "../world/definitions.ts";
import { sameValue } from "../world/json.ts";
import type { Snapshot } from "../world/snapshot.ts";
import { type StateImage, startFromImage, takeImage } from "../world/state-image.ts";

/** The game as it is today, which saves are written from and read into. */
export interface LoadedGame {
  readonly id: string;
  /** Saves that were made before the game had an id go by this. */
  readonly title: string | undefined;
  readonly release: number;
  readonly seats: readonly string[];
  readonly modules: readonly LoadedModule[];
  readonly book: Rulebook;
  /** Those that its modules list, guard on or build with. */
  readonly components: readonly ComponentType[];
  /** The state just after `build`. */
  readonly declared: Snapshot;
}

export interface GameOptions {
  readonly modules: readonly Module[];
  readonly seed: number;
  readonly undoLimit?: number | undefined;
  readonly isShared?: boolean | undefined;
  /** Shares nothing with other sessions, so that all of the game's code runs again, and holds its instances itself. */
  readonly loadsAfresh?: boolean | undefined;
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

/** What all the sessions of a game share. Nothing that a session does changes it. */
interface SharedGame {
  readonly game: LoadedGame;
  readonly image: StateImage;
}

const forOnePlayer = /* @__PURE__ */ new ByModules<SharedGame>();
const forSharedWorlds = /* @__PURE__ */ new ByModules<SharedGame>();

interface Loaded {
  readonly engine: Engine;
  readonly game: LoadedGame;
}

/** A new engine that holds the declared world. Only the first for a list of modules loads them and builds it. */
export function loadGame(options: GameOptions): Loaded {
  if (!Array.isArray(options.modules)) throw new LoadError("A game needs a list of modules: { modules: [...] }.");
  // Whoever takes the slips must see them found, and may let a game load that others must not.
  const isAlone = options.loadsAfresh || options.onSlips;
  return typeof IS_PAGE === "undefined" && !isAlone ? loadOnce(options) : load(options, undefined);
}

function loadOnce(options: GameOptions): Loaded {
  const games = options.isShared ? forSharedWorlds : forOnePlayer;
  const probe = currentProbe();
  const key = probe ? [...options.modules, probe] : options.modules;
  const known = games.get(key);
  if (known) {
    const engine = new Engine({ modules: [], book: known.game.book, ...settingsOf(options) });
    startFromImage(engine.kernel.state, known.image);
    return begin(engine, known.game);
  }
  const classes = new ClassInstances();
  const { engine, game } = load(options, classes);
  if (!classes.hasOwnFields) games.set(key, { game, image: takeImage(engine.kernel.state) });
  return { engine, game };
}

const settingsOf = ({ seed, isShared, undoLimit }: GameOptions) => ({ seed, undoLimit: isShared ? 0 : undoLimit });

function load(options: GameOptions, classes: ClassInstances | undefined): Loaded {
  const { isShared, onSlips = refuseSlips } = options;
  const modules =
    typeof IS_PAGE === "undefined" && isShared
      ? forSession([Story, ...withSharing(options.modules)], classes, withWorldTurns)
      : forSession([Story, ...options.modules], classes, undefined);
  const engine = new Engine({ modules, instances: classes?.first, ...settingsOf(options) });
  return begin(engine, build(engine, onSlips));
}

/** Takes the engine's world as the declared one. Of that, only the random numbers differ between sessions. */
function begin(engine: Engine, game: LoadedGame): Loaded {
  const { written, store, dice } = engine.kernel.state;
  written.declared = store.spawned;
  return { engine, game: { ...game, declared: { ...game.declared, random: dice.state } } };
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
    const components = state.components.flatMap((component) => component ?? []);
    return { id, title, release, seats, modules: engine.modules, book, components, declared };
  });
}

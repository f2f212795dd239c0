import { typeOf } from "../../agents/slot-fillers.ts";
import { readOptions } from "../../commands/read-options.ts";
import type { Chart } from "../../host/drawable-types.ts";
import { openSession } from "../../node/load.ts";
import { sitesOf } from "../../node/sites.ts";
import { grammar } from "../../parser/grammar.ts";
import type { CompiledLine } from "../../parser/grammar-lines.ts";
import { tokenize, wordsOf } from "../../parser/words.ts";
import { stack } from "../../rules/ambient.ts";
import type { RuleEngine } from "../../rules/engine.ts";
import type { LoadedModule, Module } from "../../rules/module.ts";
import { type Pattern, settle } from "../../rules/pattern.ts";
import { storyInfo } from "../../story/story-info.ts";
import { groupedBy } from "../../world/grouped-by.ts";
import { type CataloguedRule, catalogue, loadedRules } from "../common/catalogue.ts";
import { grammarLines } from "../common/queries.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { isGamesOwn } from "../common/sources.ts";
import { chartPuzzles, type PuzzleChart } from "../solve/puzzles/puzzle-chart.ts";

export interface IndexedModule {
  readonly name: string;
  /** It is the game's, and not a library's or Rulewright's. */
  readonly isOwn: boolean;
}

export interface IndexedAction {
  /** Empty for the lines that only get a reply. */
  readonly action: string;
  readonly lines: readonly { readonly line: string; readonly module: string; readonly isConditional: boolean }[];
  /** The ids of the rules on `act` whose guard for the verb lets this one by, or may. */
  readonly actRules: readonly string[];
}

/** A game as it stands when play begins. It is plain JSON. */
export interface GameIndex extends Chart {
  readonly title: string;
  readonly seed: number;
  /** In load order. */
  readonly modules: readonly IndexedModule[];
  readonly grammar: readonly IndexedAction[];
  readonly rules: readonly CataloguedRule[];
  /** Null if it was not asked for, or the game has seats. */
  readonly puzzles: PuzzleChart | null;
}

/** An alias is a copy of a line under another first word, which its text does not show. */
function asTyped({ line, elements: [first] }: CompiledLine): string {
  const [word] = first?.kind === "literal" ? first.words : [];
  const [written] = wordsOf(tokenize(line.replace(/[/\s].*/s, "")));
  return word === undefined || word === written ? line : line.replace(/^\S+/, () => word);
}

function actions(engine: RuleEngine): IndexedAction[] {
  const { modules } = engine;
  const { outOfWorld } = grammar();
  const onAct = loadedRules(engine).filter(
    ({ entry }) => entry.function === "act" && entry.arity === 3 && entry.phase !== "on",
  );
  const actRulesFor = (action: string): string[] =>
    action === "" || outOfWorld.has(action)
      ? []
      : onAct.flatMap(({ entry, compiled }) => (settle(compiled.patterns[1] as Pattern, action) ? entry.id : []));
  const declared = modules.flatMap(({ name, definition }) =>
    Object.values(definition.grammar ?? {})
      .flat()
      .map((one) => `${name} ${typeof one === "string" ? one : one.line}`),
  );
  const rank = ({ module, line }: CompiledLine): number => declared.indexOf(`${module} ${line}`);
  const live = [...new Set(grammarLines())].sort((one, other) => rank(one) - rank(other));
  const byAction = groupedBy(live, ({ verb }) => typeOf(verb));
  return Array.from(byAction, ([action, lines]) => ({
    action,
    lines: lines.map((line) => ({ line: asTyped(line), module: line.module, isConditional: line.when !== undefined })),
    actRules: actRulesFor(action),
  })).sort((one, other) => one.action.localeCompare(other.action, "en"));
}

/** By where its rules were written, or asked for. A module with none is the game's if it declares some of the game. */
function isOwn({ definition }: LoadedModule, folder: string): boolean {
  const { rules = [] } = definition;
  if (rules.some((rule) => sitesOf(rule).some((site) => isGamesOwn(site, folder)))) return true;
  return "story" in definition || (rules.length === 0 && ("world" in definition || "grammar" in definition));
}

export interface IndexOptions {
  /** The default is 1. */
  readonly seed?: number | undefined;
  /** The game's folder, which is needed only if that is inside `node_modules`. */
  readonly folder?: string;
  /** How long to look for a win, for the puzzle chart. The default is 0, for no chart. */
  readonly puzzleSeconds?: number | undefined;
}

/** Rules have sites, and so are known for the game's own, if the modules came from the tools' `loadGame`. */
export function indexGame(modules: readonly Module[], options: IndexOptions = {}): GameIndex {
  readOptions(options, "indexGame", ["seed", "folder", "puzzleSeconds"]);
  const { seed = DEFAULT_SEED, folder = "", puzzleSeconds = 0 } = options;
  const { engine } = openSession({ modules, seed });
  // A transaction that lasts for seconds is stopped, so this has only what needs one.
  const { title, charts, lines } = engine.transact(() => ({
    title: storyInfo().title ?? storyInfo().id,
    charts: stack("chart"),
    lines: actions(engine),
  }));
  return {
    title,
    seed,
    modules: engine.modules.map((module) => ({ name: module.name, isOwn: isOwn(module, folder) })),
    places: charts.flatMap(({ places }) => places),
    things: charts.flatMap(({ things }) => things),
    grammar: lines,
    rules: catalogue(engine),
    puzzles: puzzleSeconds > 0 ? chartPuzzles(modules, seed, puzzleSeconds) : null,
  };
}

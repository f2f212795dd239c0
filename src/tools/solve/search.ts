// Runs the two searches. What they find is still to be confirmed.

import { UsageError } from "../../node/faults.ts";
import type { Module } from "../../rules/module.ts";
import { createSession, type Session } from "../../session.ts";
import { Ended } from "../../story/score.ts";
import { STORY_ID, storyInfo } from "../../story/story-info.ts";
import { Budget } from "./budget.ts";
import { type Claim, worldOf } from "./confirm-findings.ts";
import { Explorer, movesOf } from "./explorer.ts";
import { Findings, linesOf } from "./findings.ts";
import { type DeadEndRoute, FullSearch } from "./full-search.ts";
import { GameRules } from "./game-rules.ts";
import type { Move } from "./moves.ts";
import { answerOpening, opensAlike } from "./opening.ts";
import type { OutsideState } from "./outside-state.ts";
import type { DeadEnd, Ending, Fault, SearchOptions, Solution } from "./types.ts";
import { WinSearch } from "./win-search.ts";

/** The win search gets this many times the full search's effort until a win is found. Then it is the reverse. */
const EFFORT_RATIO = 4;
/** Enough work for the full search to finish a small game alone. */
const HEAD_START = 1_200_000;

export interface Found extends Pick<Solution, "stoppedBy" | "gaps" | "caps" | "assumptions" | "states"> {
  readonly endings: readonly Claim<Ending>[];
  readonly deadEnds: readonly Claim<DeadEnd>[];
  readonly faults: readonly Claim<Fault>[];
  /** The endings that say nothing of being a win or not, unless the `win` option has settled that. */
  readonly undeclared: readonly string[];
  /** Whether all that follows from the start was visited, with no win. */
  readonly isStartDead: boolean;
}

export function search(
  modules: readonly Module[],
  options: SearchOptions & { readonly seed: number },
  outside: OutsideState,
): Found {
  const { seed, seconds = 45, megabytes = 1024, win, quick = false, prune = true, onProgress } = options;
  if (!(seconds > 0 && megabytes > 0)) throw new RangeError("The time and memory budgets must be more than 0.");
  const budget: Budget = new Budget(seconds, megabytes, (spent) => {
    const { endings, hasWon } = findings;
    onProgress?.({
      seconds: budget.seconds,
      spent,
      states: fullSearch.size + winSearch.size,
      endings: endings.length,
      hasWon,
    });
  });
  // State outside the world is found by following the rules to their instances, and by watching the game load.
  const start = (): Session => createSession({ modules, seed, undoLimit: 0, loadsAfresh: true });
  const searched = start();
  const { engine } = searched;
  if (searched.opening.undoneBy) throw searched.opening.undoneBy;
  if (engine.transact(storyInfo).seats)
    throw new UsageError("Only a game for one player can be solved. This has seats.");
  const opening = answerOpening(searched);
  const gameRules = new GameRules(engine, (body) => outside.isGamesCode(body));
  outside.watchGame(engine, gameRules.definitions);
  const [replaySession, isOpeningFixed] = outside.acrossSessions(() => [start(), opensAlike(start())] as const);
  for (const line of opening) replaySession.play(line);

  const findings = new Findings(replaySession, opening, win);
  for (const { failure } of searched.opening.errors) findings.addFault(failure, () => []);
  const explorer = new Explorer(engine, gameRules, budget, findings, outside, prune);
  const [fullSearch, winSearch] = [new FullSearch(explorer), new WinSearch(explorer)];
  const ended = engine.require(STORY_ID).maybe(Ended);
  if (ended) findings.addEnding({ text: ended.text, won: ended.won }, []);
  else alternateSearches(explorer, fullSearch, winSearch, quick);
  outside.check();

  const deadEnds = fullSearch.deadEnds();
  const isDone = ended !== undefined || fullSearch.isDone;
  return {
    endings: findings.endings,
    deadEnds: claimsFor(deadEnds, explorer, opening),
    faults: findings.faults,
    undeclared: [...findings.undeclared],
    isStartDead: ended ? !findings.hasWon : deadEnds.some(({ route, isProved }) => isProved && !route.move),
    stoppedBy: budget.exceeded ?? (isDone ? null : "first win"),
    gaps: [
      ...(opening.length > 0 ? ["The opening's questions were answered in only one way."] : []),
      ...(isOpeningFixed ? [] : ["Chance decides how the game begins, and only this seed's beginning was searched."]),
      ...fullSearch.gaps,
      ...findings.gaps,
    ],
    caps: capsOf(fullSearch),
    assumptions: assumptionsOf(explorer),
    states: isDone ? fullSearch.size : fullSearch.size + winSearch.size,
  };
}

function alternateSearches(
  { budget, findings, relevance }: Explorer,
  fullSearch: FullSearch,
  winSearch: WinSearch,
  quick: boolean,
): void {
  let lead = HEAD_START;
  while (budget.spend(0) && !(quick && findings.hasWon)) {
    if (fullSearch.isDone && !findings.hasWon && fullSearch.counters.widenTests()) continue;
    // Other rolls may yet win a game that the full search could not.
    if (fullSearch.isDone && (findings.hasWon || !relevance.hasChance || winSearch.isDone)) return;
    const isWinSearchNext = fullSearch.isDone || (lead <= 0 && !winSearch.isDone);
    const { work } = budget;
    (isWinSearchNext ? winSearch : fullSearch).step();
    lead +=
      (budget.work - work) * (isWinSearchNext ? 1 : -1) * (isWinSearchNext === findings.hasWon ? EFFORT_RATIO : 1);
  }
}

/** The first route to end with each command. One on several things is left out if one of them is enough. */
function claimsFor(
  deadEnds: readonly DeadEndRoute[],
  explorer: Explorer,
  opening: readonly string[],
): Claim<DeadEnd>[] {
  const actionsOf = (move: Move | undefined): string[] =>
    move?.actions.map(({ verb, nouns }) => `${verb} ${nouns}`) ?? [];
  const alone = new Set(deadEnds.map(({ route }) => actionsOf(route.move).join("\n")));
  const byCommand = new Map<string, Claim<DeadEnd>>();
  for (const { route, isProved } of deadEnds) {
    const [command, actions] = [route.move?.lines.join("\n"), actionsOf(route.move)];
    if (command === undefined || byCommand.has(command)) continue;
    if (actions.length > 1 && actions.some((action) => alone.has(action))) continue;
    const world = explorer.at(route, () => worldOf(explorer.engine));
    byCommand.set(command, {
      finding: { commands: [...opening, ...linesOf(movesOf(route))], isProved },
      outcome: "a dead end",
      holds: (engine) => worldOf(engine) === world,
    });
  }
  return [...byCommand.values()];
}

function capsOf({ counters, overrun }: FullSearch): string[] {
  return [...overrun]
    .filter(({ cap }) => cap !== undefined)
    .map(
      ({ name, cap, direction }) =>
        `${name.replace(`${STORY_ID}.`, "")} is taken to act the same from ${cap} ${direction > 0 ? "up" : "down"}. Only the next ${counters.testedRange} values and some far beyond were tried. For a proof, have the rule stop counting there.`,
    );
}

function assumptionsOf({ relevance, moves }: Explorer): string[] {
  const notes = [...relevance.unread.values()];
  return [
    "The player does not UNDO, RESTORE or RESTART.",
    "The game asks nothing else of the machine that it runs on, and keeps nothing in JavaScript's or Rulewright's own objects.",
    "Which variant of a text comes up changes only text.",
    "A long wait does the same as waiting turn by turn.",
    ...(moves.shortcuts.length > 0 ? [`These verbs are only shortcuts: ${moves.shortcuts.join(", ")}.`] : []),
    ...(notes.length > 0
      ? [`These notes, which the game's rules never read, change only text: ${notes.join(", ")}.`]
      : []),
    ...(relevance.facts.size > 0 ? ["Rules go by which facts there are, and not by the step of each."] : []),
  ];
}

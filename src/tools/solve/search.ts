// Runs the two searches. What they find is still to be confirmed.

import { UsageError } from "../../node/faults.ts";
import type { Module } from "../../rules/module.ts";
import { createSession, type Session } from "../../session.ts";
import { Ended } from "../../story/score.ts";
import { STORY_ID, storyInfo } from "../../story/story-info.ts";
import { Authorship } from "./authorship.ts";
import { Budget } from "./budget.ts";
import { type Claim, worldOf } from "./claims.ts";
import { Explorer, movesOf } from "./explorer.ts";
import { Findings, linesOf } from "./findings.ts";
import { Hunt } from "./hunt.ts";
import type { Move } from "./moves.ts";
import { answerOpening, opensAlike } from "./opening.ts";
import type { OutsideState } from "./outside-state.ts";
import { Survey, type Trap } from "./survey.ts";
import type { DeadEnd, Ending, Fault, SearchOptions, Solution } from "./terms.ts";

/** The hunt gets this many times the survey's effort until it wins, and then the survey does. */
const FAVOUR = 4;
/** Enough work for the survey to finish a small game alone. */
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
    onProgress?.({ seconds: budget.seconds, spent, states: survey.size + hunt.size, endings: endings.length, hasWon });
  });
  const start = (): Session => createSession({ modules, seed, undoLimit: 0 });
  const searched = start();
  const { engine } = searched;
  if (searched.opening.undoneBy) throw searched.opening.undoneBy;
  if (engine.transact(storyInfo).seats)
    throw new UsageError("Only a game for one player can be solved. This has seats.");
  const opening = answerOpening(searched);
  const authorship = new Authorship(engine, (body) => outside.isGamesCode(body));
  outside.watchGame(engine, authorship.definitions);
  const [witness, isOpeningFixed] = outside.acrossSessions(() => [start(), opensAlike(start())] as const);
  for (const line of opening) witness.play(line);

  const findings = new Findings(witness, opening, win);
  for (const { failure } of searched.opening.errors) findings.addFault(failure, () => []);
  const explorer = new Explorer(engine, authorship, budget, findings, outside, prune);
  const [survey, hunt] = [new Survey(explorer), new Hunt(explorer)];
  const ended = engine.require(STORY_ID).maybe(Ended);
  if (ended) findings.addEnding({ text: ended.text, won: ended.won }, []);
  else takeTurns(explorer, survey, hunt, quick);
  outside.check();

  const traps = survey.deadEnds();
  const isDone = ended !== undefined || survey.isDone;
  return {
    endings: findings.endings,
    deadEnds: claimsFor(traps, explorer, opening),
    faults: findings.faults,
    undeclared: [...findings.undeclared],
    isStartDead: ended ? !findings.hasWon : traps.some(({ route, isProved }) => isProved && !route.move),
    stoppedBy: budget.exceeded ?? (isDone ? null : "first win"),
    gaps: [
      ...(opening.length > 0 ? ["The opening's questions were answered in only one way."] : []),
      ...(isOpeningFixed ? [] : ["Chance decides how the game begins, and only this seed's beginning was searched."]),
      ...survey.gaps,
      ...findings.gaps,
    ],
    caps: capsOf(survey),
    assumptions: assumptionsOf(explorer),
    states: isDone ? survey.size : survey.size + hunt.size,
  };
}

function takeTurns({ budget, findings, relevance }: Explorer, survey: Survey, hunt: Hunt, quick: boolean): void {
  let lead = HEAD_START;
  while (budget.spend(0) && !(quick && findings.hasWon)) {
    if (survey.isDone && !findings.hasWon && survey.counters.lookHarder()) continue;
    // Other rolls may yet win a game that the survey could not.
    if (survey.isDone && (findings.hasWon || !relevance.hasChance || hunt.isDone)) return;
    const isHunting = survey.isDone || (lead <= 0 && !hunt.isDone);
    const { work } = budget;
    (isHunting ? hunt : survey).step();
    lead += (budget.work - work) * (isHunting ? 1 : -1) * (isHunting === findings.hasWon ? FAVOUR : 1);
  }
}

/** The first route to end with each command. One on several things is left out if one of them is enough. */
function claimsFor(traps: readonly Trap[], explorer: Explorer, opening: readonly string[]): Claim<DeadEnd>[] {
  const actionsOf = (move: Move | undefined): string[] =>
    move?.actions.map(({ verb, nouns }) => `${verb} ${nouns}`) ?? [];
  const alone = new Set(traps.map(({ route }) => actionsOf(route.move).join("\n")));
  const byCommand = new Map<string, Claim<DeadEnd>>();
  for (const { route, isProved } of traps) {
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

function capsOf({ counters, overrun }: Survey): string[] {
  return [...overrun]
    .filter(({ cap }) => cap !== undefined)
    .map(
      ({ name, cap, direction }) =>
        `${name.replace(`${STORY_ID}.`, "")} is taken to act the same from ${cap} ${direction > 0 ? "up" : "down"}. Only the next ${counters.reach} values and some far beyond were tried. For a proof, have the rule stop counting there.`,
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

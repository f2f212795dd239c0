// Looks for a win, and then for a proof. What they find is still to be confirmed.
import { UsageError } from "../../node/faults.ts";
import type { Module } from "../../rules/module.ts";
import { probing } from "../../rules/probe.ts";
import { type Chapter, chaptersIn, meantDeadEndsIn } from "../../story/solve-options.ts";
import { storyInfo } from "../../story/story-info.ts";
import { didYouMean } from "../../world/suggest.ts";
import { notingRuns } from "../common/rules-run.ts";
import { Budget } from "./budget.ts";
import { type Claim, worldOf } from "./confirm-findings.ts";
import { Findings } from "./findings.ts";
import { GameRules } from "./game-rules.ts";
import { describeGrowth } from "./growth.ts";
import { answerOpening, opensAlike } from "./opening.ts";
import type { OutsideState } from "./outside/outside-state.ts";
import type { Cause } from "./proof/causes.ts";
import { type Proof, Prover, Unprovable } from "./proof/prover.ts";
import type { Step } from "./proof/ways.ts";
import { SearchedGame } from "./searched-game.ts";
import { resume, startSession } from "./sessions.ts";
import {
  DEFAULT_MEGABYTES,
  DEFAULT_SECONDS,
  type DeadEnd,
  type Ending,
  type Fault,
  type Limit,
  type SearchOptions,
} from "./types.ts";
import { WinFinder } from "./win/win-finder.ts";

/** Of the time that is left, the share for a proof while no win has been found. */
const PROOF_SHARE = 0.6;

export interface Found {
  readonly endings: readonly Claim<Ending>[];
  readonly deadEnds: readonly Claim<DeadEnd>[];
  readonly faults: readonly Claim<Fault>[];
  /** The endings that say nothing of being a win or not, unless the `win` option has settled that. */
  readonly undeclared: readonly string[];
  readonly proof: Proof | undefined;
  readonly hasEndedAtOnce: boolean;
  /** The chapters that the proof covers. */
  readonly chapters: readonly string[];
  /** The names in `meantDeadEnds` that no cause has. */
  readonly strayMarks: readonly string[];
  readonly stoppedBy: Limit | null;
  readonly growth: readonly string[];
  /** Those that are not the proof's. */
  readonly gaps: readonly string[];
  readonly states: number;
}

export function search(
  modules: readonly Module[],
  options: SearchOptions & { readonly seed: number },
  outside: OutsideState,
): Found {
  const {
    seed,
    seconds = DEFAULT_SECONDS,
    megabytes = DEFAULT_MEGABYTES,
    win,
    quick = false,
    prune = true,
    onProgress,
  } = options;
  if (!(seconds > 0 && megabytes > 0)) throw new RangeError("The time and memory budgets must be more than 0.");
  const budget: Budget = new Budget(seconds, megabytes, (spent) =>
    onProgress?.({
      seconds: budget.seconds,
      spent,
      states: statesSoFar(),
      endings: findings.endings.length,
      hasWon: findings.hasWon,
    }),
  );
  const ran = new Set<string | null>();
  const session = quick ? startSession(modules, seed) : probing(notingRuns(ran), () => startSession(modules, seed));
  const { engine } = session;
  if (session.opening.undoneBy) throw session.opening.undoneBy;
  if (engine.transact(storyInfo).seats)
    throw new UsageError("Only a game for one player can be solved. This has seats.");
  if (options.from) resume(session, options.from);
  const chapters = options.from ? [] : chaptersUpTo(chaptersIn(engine.modules), options.chapter);
  const opening = answerOpening(session);
  const gameRules = new GameRules(engine, outside.inspector.isGamesCode);
  if (!options.isUnwatched) outside.watchGame(engine, gameRules.definitions);

  const game = new SearchedGame(session, gameRules, budget, prune);
  game.freeText.constants = [...outside.constants];
  const findings = new Findings(opening, win);
  const finder = new WinFinder(game, findings);
  const prover = new Prover(game, finder.effects, findings, outside, ran);
  const statesSoFar = (): number => prover.states || finder.size;
  const endedAtOnce = game.ending;
  const gaps = opening.length > 0 ? ["The opening's questions were answered in only one way."] : [];
  for (const { failure } of session.opening.errors) findings.addFault(failure, []);
  const prove = (): void => {
    if (!options.from && !outside.acrossSessions(() => opensAlike(startSession(modules, seed))))
      gaps.push("Chance decides how the game begins, and only this seed's beginning was searched.");
    prover.stopsAtWin = quick;
    try {
      if (!endedAtOnce)
        prover.prove(finder.route, options.chapter === undefined ? [...chapters, undefined] : chapters, !prune);
    } catch (error) {
      if (!(error instanceof Unprovable)) throw error;
      if (error.message !== "") gaps.push(error.message);
    }
  };

  if (endedAtOnce) findings.addEnding(endedAtOnce, []);
  let stoppedBy = endedAtOnce ? undefined : budget.within(budget.secondsLeft, () => finder.run(true));
  if (quick && findings.hasWon) stoppedBy = "first win";
  if (!options.isUnwatched) {
    stoppedBy ??= budget.within(budget.secondsLeft * (findings.hasWon || finder.isExhausted ? 1 : PROOF_SHARE), prove);
    const isProved = endedAtOnce || (prover.proof?.isFinished && prover.proof.chapter === options.chapter);
    if (!isProved && !findings.hasWon)
      stoppedBy = budget.within(budget.secondsLeft, () => finder.run(false)) ?? stoppedBy;
    // Their overtime counts from now, since trimming a win may have used up its own.
    if (!isProved) budget.within(Math.max(0, budget.secondsLeft), () => finder.reportOthers());
  }
  outside.check();

  const { proof } = prover;
  const causes = proof?.causes ?? [];
  const marks = meantDeadEndsIn(engine.modules);
  const isMarked = (mark: string, { name, others }: Cause): boolean => mark === name || others.includes(mark);
  const isTooLarge = stoppedBy === "time" || stoppedBy === "memory";
  return {
    endings: findings.endings,
    deadEnds: causes.map((cause) =>
      claimFor(
        game,
        opening,
        cause,
        marks.some((mark) => isMarked(mark, cause)),
      ),
    ),
    faults: findings.faults,
    undeclared: [...findings.undeclared],
    proof,
    hasEndedAtOnce: endedAtOnce !== undefined,
    chapters: chapters.map(({ name }) => name).slice(0, chapters.findIndex(({ name }) => name === proof?.chapter) + 1),
    strayMarks: marks.filter((mark) => !causes.some((cause) => isMarked(mark, cause))),
    stoppedBy: stoppedBy ?? null,
    growth: isTooLarge ? describeGrowth(game.player, finder.effects.changing, prover.valueCounts) : [],
    gaps: [...gaps, ...finder.gaps],
    states: statesSoFar(),
  };
}

function chaptersUpTo(chapters: readonly Chapter[], last: string | undefined): readonly Chapter[] {
  const names = chapters.map(({ name }) => name);
  if (last !== undefined && !names.includes(last))
    throw new UsageError(`The game has no chapter "${last}".${didYouMean(last, names)}`);
  return last === undefined ? chapters : chapters.slice(0, names.indexOf(last) + 1);
}

function claimFor(game: SearchedGame, opening: readonly string[], cause: Cause, isMeant: boolean): Claim<DeadEnd> {
  const { name, isTimed, others, steps, lost, isProved } = cause;
  game.goTo((steps.at(-1) as Step).to);
  const world = worldOf(game.engine);
  const commands = [...opening, ...steps.flatMap(({ lines }) => lines)];
  return {
    finding: { commands, isProved, cause: name, isTimed, others, lost, isMeant },
    outcome: "a dead end",
    holds: (engine) => worldOf(engine) === world,
  };
}

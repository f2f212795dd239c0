// Searches a game, then replays each finding and reports only those that are confirmed.

import { setImmediate } from "node:timers/promises";
import { readOptions } from "../../commands/read-options.ts";
import { findGame, loadGame } from "../../node/load.ts";
import { BUNDLE } from "../../node/sites.ts";
import type { Module } from "../../rules/module.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { type Claim, holdsInNewSession } from "./confirm-findings.ts";
import { Inspector } from "./outside/inspector.ts";
import { OutsideInput } from "./outside/outside-input.ts";
import { OutsideState } from "./outside/outside-state.ts";
import { type Found, search } from "./search.ts";
import { DEFAULT_SECONDS, type SearchOptions, type Solution, type SolveOptions } from "./types.ts";

const OPTIONS = ["seed", "seconds", "megabytes", "win", "quick", "chapter", "prune", "onProgress"] as const;

/** What an earlier search saw these modules change, which a later one may find changed already. */
const changedBefore = new WeakMap<Module, string>();

/** Loads a game by its name or path, searches it, and confirms each finding on a copy that is loaded afresh. */
export async function solveGame(game: string, options: SearchOptions = {}): Promise<Solution> {
  readOptions(options, "solveGame", OPTIONS, "seed: 1", ["from"]);
  if (!options.quick) return solveCopy(game, options);
  // A win that a fresh copy confirms needs no watch on what is outside the world, which is slow to set up.
  const first = await solveCopy(game, { ...options, isUnwatched: true });
  const seconds = (options.seconds ?? DEFAULT_SECONDS) - first.seconds;
  return first.walkthrough || first.stoppedBy === "time" || first.stoppedBy === "memory" || seconds <= 0
    ? first
    : solveCopy(game, { ...options, seconds });
}

async function solveCopy(game: string, options: SearchOptions): Promise<Solution> {
  // By its path, so that even a bundled game is compiled anew.
  const load = (): Promise<Module[]> => loadGame(findGame(game).path);
  const input = new OutsideInput((file) => file.endsWith(BUNDLE));
  let run: SolverRun | undefined;
  try {
    const modules = await load();
    run = new SolverRun(input, options);
    const { endings, faults, deadEnds } = run.search(modules);
    // What the rules' promises go on to do happens only now.
    await setImmediate();
    run.checkOutside();
    // Where nothing outside the world changes, a new session of one copy is as fresh as a new copy.
    const all = [...endings, ...faults, ...deadEnds];
    for (const claims of run.isSelfContained ? [all] : [...endings, ...faults].map((claim) => [claim])) {
      if (claims.length === 0 || run.processState.changed) continue;
      input.calls.clear();
      run.confirm(claims, await load());
    }
    return run.conclude([]);
  } finally {
    run?.close();
    input.close();
  }
}

/** As `solveGame`, of modules that are loaded already. If they change anything outside the world, nothing is claimed. */
export function solve(given: SolveOptions): Solution {
  readOptions(given, "solve", ["modules", ...OPTIONS], "modules: [...]", ["from"]);
  const { modules, ...options } = given;
  const input = new OutsideInput();
  let run: SolverRun | undefined;
  try {
    run = new SolverRun(input, options);
    const { gameState, processState } = run;
    gameState.changed = modules.map((module) => changedBefore.get(module)).find(Boolean);
    const { endings, faults, deadEnds } = run.search(modules);
    const { changed, unseen, keptInputs } = gameState;
    const isAsGiven = !changed && !processState.changed && unseen.size + keptInputs.size === 0;
    for (const claim of isAsGiven ? [...endings, ...faults, ...deadEnds] : []) {
      input.calls.clear();
      run.confirm([claim], modules);
    }
    if (changed) changedBefore.set(modules.at(-1) as Module, changed);
    return run.conclude([
      "The modules are as they would be if loaded afresh: loading them drew on no chance or date, and no play has changed them.",
    ]);
  } finally {
    run?.close();
    input.close();
  }
}

export class SolverRun {
  readonly gameState: OutsideState;
  readonly processState: OutsideState;
  private readonly inspector = new Inspector();
  private readonly started = performance.now();
  private readonly seed: number;
  private readonly inputsUsed = new Set<string>();
  private readonly confirmed = new Set<Claim>();
  private found!: Found;

  constructor(
    private readonly input: OutsideInput,
    private readonly options: SearchOptions,
  ) {
    this.seed = options.seed ?? DEFAULT_SEED;
    this.gameState = new OutsideState(this.inspector, input);
    this.processState = new OutsideState(this.inspector, input).watchProcess();
  }

  get isSelfContained(): boolean {
    return this.outsideGaps().length === 0;
  }

  close(): void {
    this.inspector.close();
  }

  search(modules: readonly Module[]): Found {
    this.found = search(modules, { ...this.options, seed: this.seed }, this.gameState);
    this.checkOutside();
    return this.found;
  }

  checkOutside(): void {
    this.gameState.check();
    this.processState.check();
    for (const name of [...this.input.calls.keys(), ...this.gameState.keptInputs]) this.inputsUsed.add(name);
  }

  /** A claim that holds only by luck, or only today, is not confirmed. */
  confirm(claims: readonly Claim[], modules: readonly Module[]): void {
    for (const claim of claims) {
      if (holdsInNewSession(modules, this.seed, claim, this.options.from) && this.input.calls.size === 0)
        this.confirmed.add(claim);
    }
  }

  conclude(assumptions: readonly string[]): Solution {
    const { found, confirmed, seed } = this;
    const { stoppedBy, states, undeclared, proof, chapters, hasEndedAtOnce } = found;
    const caps = proof?.caps ?? [];
    const isWhole = hasEndedAtOnce || (proof?.isFinished === true && proof.chapter === undefined);
    const kept = <Finding extends Claim["finding"]>(claims: readonly Claim<Finding>[]): Finding[] =>
      claims.filter((claim) => confirmed.has(claim)).map(({ finding }) => finding);
    const endings = kept(found.endings);
    const win = endings.find(({ won }) => won);
    const isStartDead = hasEndedAtOnce ? !win : proof?.isLost === true;
    const unconfirmed = [...found.endings, ...found.faults, ...(this.isSelfContained ? found.deadEnds : [])]
      .filter((claim) => !confirmed.has(claim))
      .map(({ finding, outcome }) => {
        const way = finding.commands.join(" > ") || "The opening";
        return `"${way}" seemed to lead to ${outcome}, but that could not be confirmed, and is left out.`;
      });
    const undeclaredWins = undeclared.map((text) => `The game does not say whether "${text}" is a win`);
    // Any of these puts the whole search in doubt, and not only the states that lead to it.
    const doubts = [
      ...this.outsideGaps(),
      ...unconfirmed,
      ...(win ? [] : undeclaredWins.map((words) => `${words}. Use endStory(text, { won }), or --win.`)),
      ...(win && isStartDead ? ["A win was found that the proof had ruled out."] : []),
    ];
    const gaps = [...doubts, ...found.gaps, ...(proof?.gaps ?? [])];
    const isSure = gaps.length + caps.length === 0;
    const isExhaustive = isWhole && isSure;
    const isTrusted = proof?.isFinished === true && doubts.length === 0;
    // What can be typed in any state may get out of any dead end.
    const isClosed = proof?.hasOpenGaps === false;
    const deadEnds = (doubts.length > 0 ? [] : kept(found.deadEnds)).map((one) => ({
      ...one,
      isProved: one.isProved && isClosed,
    }));
    return {
      seed,
      verdict: win ? "winnable" : isStartDead && isSure ? "unwinnable" : "unknown",
      walkthrough: win?.commands ?? null,
      endings,
      deadEnds: deadEnds.sort((one, other) => one.commands.length - other.commands.length),
      hasLookedForDeadEnds: isExhaustive || (isTrusted && !isStartDead),
      isExhaustive,
      stoppedBy,
      chapters: isTrusted ? chapters : [],
      unreached: (isExhaustive && proof?.unreached) || null,
      strayMarks: isExhaustive ? found.strayMarks : [],
      gaps,
      caps,
      assumptions: [
        ...assumptions,
        ...(proof?.assumptions ?? []),
        ...(win ? undeclaredWins.map((words) => `${words}, so it is not one.`) : []),
      ],
      faults: kept(found.faults),
      states,
      deadStates: isExhaustive ? (proof?.deadStates ?? 0) : null,
      checkedTurns: proof?.checkedTurns ?? 0,
      seconds: (performance.now() - this.started) / 1000,
    };
  }

  private outsideGaps(): string[] {
    const remedy = "Keep such state in globals or a component.";
    return [
      ...[this.gameState, this.processState].flatMap(({ changed }) =>
        changed ? `The game changes ${changed}, which is outside the world, where no search can follow. ${remedy}` : [],
      ),
      ...[...this.gameState.unseen].map((name) => `The search cannot tell whether the game changes ${name}. ${remedy}`),
      ...[...this.inputsUsed].map(
        (name) =>
          `The game uses ${name}, which neither the seed nor the player decides. A game has random, a clock and globals of its own.`,
      ),
    ];
  }
}

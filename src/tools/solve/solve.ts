// Searches a game, then replays each finding and reports only those that are confirmed.

import { setImmediate } from "node:timers/promises";
import { readOptions } from "../../commands/read-options.ts";
import { findGame, loadGame } from "../../node/load.ts";
import { BUNDLE } from "../../node/sites.ts";
import type { Module } from "../../rules/module.ts";
import { OutsideInput } from "./outside/outside-input.ts";
import { SolverRun } from "./solver-run.ts";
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

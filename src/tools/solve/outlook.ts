// Whether a game can be won from a state in the midst of play.
import type { Module } from "../../rules/module.ts";
import type { Snapshot } from "../../world/snapshot.ts";
import { OutsideInput } from "./outside/outside-input.ts";
import { SolverRun } from "./solver-run.ts";
import type { Limit } from "./types.ts";

export interface Outlook {
  /** It is "probably lost" if a proof has found no win, but has gaps. */
  readonly verdict: "winnable" | "lost" | "probably lost" | "unknown";
  /** A way to win from there. It is empty if the game has been won. */
  readonly walkthrough: readonly string[] | null;
  readonly gaps: readonly string[];
  readonly stoppedBy: Limit | null;
  /** Whether the search may have changed something that the modules keep outside the world. */
  readonly hasChangedModules: boolean;
}

export function outlookFrom(modules: readonly Module[], seed: number, from: Snapshot, seconds: number): Outlook {
  const input = new OutsideInput();
  let run: SolverRun | undefined;
  try {
    run = new SolverRun(input, { seed, from, seconds, quick: true });
    const { endings, faults, deadEnds, proof, undeclared } = run.search(modules);
    const { isSelfContained, gameState } = run;
    if (isSelfContained) run.confirm([...endings, ...faults, ...deadEnds], modules);
    const { verdict, walkthrough, gaps, caps, stoppedBy } = run.conclude([]);
    const hasSeenWin = endings.some(({ finding }) => finding.won);
    const seemsLost = proof?.isLost && isSelfContained && !hasSeenWin && undeclared.length === 0;
    return {
      verdict: verdict === "unwinnable" ? "lost" : verdict === "unknown" && seemsLost ? "probably lost" : verdict,
      walkthrough,
      gaps: walkthrough ? [] : [...gaps, ...caps],
      stoppedBy,
      hasChangedModules: gameState.changed !== undefined || gameState.unseen.size > 0,
    };
  } finally {
    run?.close();
    input.close();
  }
}

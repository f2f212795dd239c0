// What the solver takes and gives.
import type { Module } from "../../rules/module.ts";

export interface SolveOptions extends SearchOptions {
  readonly modules: readonly Module[];
}

export interface SearchOptions {
  /** The default is 1. */
  readonly seed?: number | undefined;
  /** The default is 45. */
  readonly seconds?: number | undefined;
  /** Of the process's heap. The default is 1,024. */
  readonly megabytes?: number | undefined;
  /** Only endings whose text has these words are wins, whatever the game says. */
  readonly win?: string | undefined;
  /** Stops at the first win. */
  readonly quick?: boolean | undefined;
  /** False tries every action as a whole turn, and merges no states by a library's notes or a counter's cap. */
  readonly prune?: boolean | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export interface Progress {
  readonly seconds: number;
  /** The share of the time or the memory that is spent, whichever is more. */
  readonly spent: number;
  readonly states: number;
  readonly endings: number;
  readonly hasWon: boolean;
}

export interface Ending {
  readonly text: string;
  readonly won: boolean;
  readonly commands: readonly string[];
}

export interface DeadEnd {
  /** From the start. If the search was exhaustive, the game could still be won before the last. */
  readonly commands: readonly string[];
  /** False if it rests on one of the `caps`: a value that was not tried might yet win. */
  readonly isProved: boolean;
}

export interface Fault {
  readonly message: string;
  /** The lines of its stack that are in the game's own files. */
  readonly stack: readonly string[];
  readonly commands: readonly string[];
}

export type Limit = "time" | "memory" | "first win";

export interface Solution {
  readonly seed: number;
  readonly verdict: "winnable" | "unwinnable" | "unknown";
  readonly walkthrough: readonly string[] | null;
  readonly endings: readonly Ending[];
  /** For each command that can lead into one, the shortest way found. Shortest first. */
  readonly deadEnds: readonly DeadEnd[];
  /** Whether, given `assumptions`, there is no other ending and no other dead end. Never with a gap or a cap. */
  readonly isExhaustive: boolean;
  readonly stoppedBy: Limit | null;
  /** What the search met and could not follow. No dead end is reported from which one of these can be reached. */
  readonly gaps: readonly string[];
  /** The counters whose values were not all told apart. Nothing that rests on one is proved. */
  readonly caps: readonly string[];
  readonly assumptions: readonly string[];
  /** Rules that failed on the way. The search goes on from there as play would. */
  readonly faults: readonly Fault[];
  readonly states: number;
  readonly seconds: number;
}

// What the solver takes and gives.
import type { Module } from "../../rules/module.ts";
import type { Snapshot } from "../../world/snapshot.ts";

export const DEFAULT_SECONDS = 300;
export const DEFAULT_MEGABYTES = 2048;

export interface SolveOptions extends SearchOptions {
  readonly modules: readonly Module[];
}

export interface SearchOptions {
  /** The default is 1. */
  readonly seed?: number | undefined;
  /** The default is 300. */
  readonly seconds?: number | undefined;
  /** The default is 2,048. */
  readonly megabytes?: number | undefined;
  /** Only endings whose text has these words are wins, whatever the game says. */
  readonly win?: string | undefined;
  /** Stops at the first win. */
  readonly quick?: boolean | undefined;
  /** Proves no further than the end of this chapter. */
  readonly chapter?: string | undefined;
  /** False leaves nothing out of a proof, however large the game: not descriptions, a library's notes, or any verb. */
  readonly prune?: boolean | undefined;
  /** @internal A state to search from, in place of the opening. */
  readonly from?: Snapshot | undefined;
  /** @internal Only looks for a win, until it stalls, and does not watch what is outside the world. */
  readonly isUnwatched?: boolean | undefined;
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

/** One cause of dead ends, with a shortest example. */
export interface DeadEnd {
  /** From the start. The game could still be won before the last. */
  readonly commands: readonly string[];
  /** False if a gap or a cap can be reached from there, so that something which was not tried might yet win. */
  readonly isProved: boolean;
  /** Its name for `meantDeadEnds`: the command that loses the game or, if `isTimed`, what runs on. */
  readonly cause: string;
  /** Whether the game is lost by being too slow. */
  readonly isTimed: boolean;
  /** Other commands that lose it in the same way. */
  readonly others: readonly string[];
  /** The first things on the way to a win that can no longer be had, each with the command that would have got it. */
  readonly lost: readonly string[];
  readonly isMeant: boolean;
}

/** What a game has that no play can reach. */
export interface Unreached {
  /** Ids, of the game's own rules for actions, turns, scenes and facts. */
  readonly rules: readonly string[];
  /** The ids of rooms. */
  readonly places: readonly string[];
  /** The names given to `award`. */
  readonly deeds: readonly string[];
  readonly bestScore: number;
  readonly maxScore: number | null;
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
  /** Each cause once, the shortest first. */
  readonly deadEnds: readonly DeadEnd[];
  /** If false, an empty `deadEnds` shows nothing: the search stopped before it had looked, or cannot be trusted. */
  readonly hasLookedForDeadEnds: boolean;
  /** Whether, given `assumptions`, there is no other ending and no other dead end. Never with a gap or a cap. */
  readonly isExhaustive: boolean;
  readonly stoppedBy: Limit | null;
  /** If the time or the memory ran out, what made the search large, and what would make it smaller. */
  readonly growth: readonly string[];
  /** If the proof is not of the whole game, the chapters that it is of. Its dead ends then keep the last from ending. */
  readonly chapters: readonly string[];
  /** Null unless the search was exhaustive. */
  readonly unreached: Unreached | null;
  /** The names in `meantDeadEnds` that no cause has, if the search was exhaustive. */
  readonly strayMarks: readonly string[];
  /** What the search met and could not follow. */
  readonly gaps: readonly string[];
  /** The counters that never stopped. Nothing that rests on one is proved. */
  readonly caps: readonly string[];
  readonly assumptions: readonly string[];
  /** Rules that failed on the way. The search goes on from there as play would. */
  readonly faults: readonly Fault[];
  readonly states: number;
  /** Of those, the ones from which the game cannot be won. Null unless all were found. */
  readonly deadStates: number | null;
  /** How many turns of random play were found to be as the proof has them. */
  readonly checkedTurns: number;
  readonly seconds: number;
}

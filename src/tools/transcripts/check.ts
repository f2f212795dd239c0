import { readOptions } from "../../commands/read-options.ts";
import { UsageError } from "../../node/faults.ts";
import { writeAtomically } from "../../node/files.ts";
import type { Module } from "../../rules/module.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { isExact, readScript } from "./format.ts";
import { failedChecks } from "./loose-checks.ts";
import { playScript, rewritten } from "./play.ts";

export interface TranscriptOptions {
  /** Rewrites a transcript that differs, unless a rule or a check failed in playing it. */
  readonly update?: boolean | undefined;
  /** For a transcript that gives none. The default is 1. */
  readonly seed?: number | undefined;
}

export interface Difference {
  readonly line: number;
  /** Null for the opening. */
  readonly command: string | null;
  readonly expected: string;
  readonly actual: string;
}

export interface TranscriptResult {
  readonly file: string;
  readonly status: "passed" | "failed" | "updated";
  readonly commands: number;
  readonly differences: readonly Difference[];
  /** What no update can accept: a rule that threw, a check that failed, or a file that cannot be played. */
  readonly errors: readonly { readonly line: number; readonly message: string }[];
}

/** Plays one transcript file, and compares what the game says with what the file says. */
export function checkTranscript(
  game: Module | readonly Module[],
  file: string,
  options: TranscriptOptions = {},
): TranscriptResult {
  readOptions(options, "checkTranscript", ["update", "seed"]);
  try {
    return compare([game].flat(), file, options);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { file, status: "failed", commands: 0, differences: [], errors: [{ line: 1, message: error.message }] };
  }
}

function compare(modules: readonly Module[], file: string, options: TranscriptOptions): TranscriptResult {
  const script = readScript(file);
  const commands = script.exchanges.length - 1;
  if (commands === 0) throw new UsageError('It has no commands. Begin each with ">", as in "> look".');
  const seed = script.seed ?? options.seed ?? DEFAULT_SEED;
  const played = playScript(modules, script, seed);
  const differences = played
    .filter((one) => isExact(one) && one.text !== one.actual)
    .map(({ line, command, text, actual }) => ({ line, command, expected: text, actual }));
  const errors = played.flatMap((one) =>
    one.failure === undefined ? failedChecks(one) : [{ line: one.line, message: one.failure }],
  );
  const result = { file, commands, differences, errors };
  if (errors.length > 0) return { ...result, status: "failed" };
  if (differences.length === 0) return { ...result, status: "passed" };
  if (!options.update) return { ...result, status: "failed" };
  writeAtomically(file, rewritten(script, played, seed));
  return { ...result, status: "updated" };
}

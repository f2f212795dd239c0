import type { Module } from "../../rules/module.ts";
import { checkTranscript, type TranscriptOptions } from "./check.ts";
import { showTranscriptResult } from "./show.ts";

export { checkTranscript, type Difference, type TranscriptOptions, type TranscriptResult } from "./check.ts";
export { findTranscripts } from "./find.ts";
export { type Coverage, type TestOptions, type TestReport, testGame } from "./run.ts";
export { showTestReport } from "./show.ts";

/** For vitest, or any other runner: throws, with the diff, if the transcript fails. */
export function assertTranscript(game: Module | readonly Module[], file: string, options?: TranscriptOptions): void {
  const result = checkTranscript(game, file, options);
  if (result.status === "failed") throw new Error(showTranscriptResult(result));
}

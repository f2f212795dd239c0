import { join } from "node:path";
import { readOptions } from "../../commands/read-options.ts";
import { UsageError } from "../../node/faults.ts";
import { loadGameWithSites } from "../../node/load.ts";
import { bySite } from "../../node/sites.ts";
import { probing } from "../../rules/probe.ts";
import { createSession } from "../../session.ts";
import { type CataloguedRule, catalogue } from "../common/catalogue.ts";
import { notingRuns } from "../common/rules-run.ts";
import { DEFAULT_SEED } from "../common/seed.ts";
import { isGamesOwn, sourceOf } from "../common/sources.ts";
import { checkTranscript, type TranscriptOptions, type TranscriptResult } from "./check.ts";
import { transcriptsOf } from "./find.ts";

export interface TestOptions extends TranscriptOptions {
  /** Files and folders. The default is the game's `transcripts` folder. */
  readonly paths?: readonly string[] | undefined;
  /** Whose rules to count. The default is the game's own. */
  readonly coverage?: "game" | "all" | "off" | undefined;
}

export interface Coverage {
  readonly rules: number;
  /** By file and line. */
  readonly neverRan: readonly CataloguedRule[];
}

export interface TestReport {
  readonly ok: boolean;
  readonly transcripts: readonly TranscriptResult[];
  readonly coverage: Coverage | null;
}

/** Plays the transcripts of a bundled game, or of the one at a path. */
export async function testGame(game: string, options: TestOptions = {}): Promise<TestReport> {
  readOptions(options, "testGame", ["paths", "coverage", "update", "seed"]);
  const { paths, coverage = "game", update, seed } = options;
  const { folder } = sourceOf(game);
  const files = transcriptsOf(game, paths);
  if (files.length === 0) {
    throw new UsageError(
      `There are no transcripts in ${join(folder, "transcripts")}. Put a .txt file of "> command" lines there, and fill in its replies with --update.`,
    );
  }
  const modules = await loadGameWithSites(game);
  const playAll = (): TranscriptResult[] => files.map((file) => checkTranscript(modules, file, { update, seed }));
  const ran = new Set<string | null>();
  const transcripts = coverage === "off" ? playAll() : probing(notingRuns(ran), playAll);
  const ok = transcripts.every(({ status }) => status !== "failed");
  if (coverage === "off") return { ok, transcripts, coverage: null };

  const records = catalogue(createSession({ modules, seed: DEFAULT_SEED }).engine).filter(
    ({ site }) => coverage === "all" || isGamesOwn(site, folder),
  );
  // A rule for several forms of a verb has a record for each.
  const rules = [...new Map(records.map((one) => [one.id, one])).values()];
  const neverRan = rules.filter(({ id }) => !ran.has(id)).sort(bySite);
  return { ok, transcripts, coverage: { rules: rules.length, neverRan } };
}

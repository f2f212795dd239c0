// Most authors never run tsc or the doctor, so `dev` does after each load. Each has a process of its own, so play goes on.
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join, parse, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Problem } from "../../host/dev-messages.ts";
import { ownFolder } from "../../node/folders.ts";
import { showSite } from "../../node/sites.ts";
import type { Diagnosis } from "../doctor/finding.ts";
import { LIB } from "../starter/project.ts";

const [, BUILT] = ownFolder("src");

/** For a game with no tsconfig.json. As when it is played, it gets the running copy of Rulewright. */
const usualOptions = (): object => ({
  target: "es2023",
  lib: LIB,
  module: "preserve",
  strict: true,
  noImplicitAny: false,
  skipLibCheck: true,
  allowImportingTsExtensions: true,
  // Given a .js file here, tsc does not look for its types.
  paths: {
    rulewright: [join(BUILT, "index.d.ts")],
    "rulewright/story": [join(BUILT, "story.d.ts")],
    "rulewright/lib/*": [join(ownFolder("lib")[1], "*/index.d.ts")],
    zod: [fileURLToPath(import.meta.resolve("zod")).replace(/js$/, "d.ts")],
  },
});

const foldersFrom = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...foldersFrom(dirname(folder))];

function outputOf(args: readonly string[], signal: AbortSignal): Promise<string> {
  return new Promise((done) =>
    execFile(process.execPath, args, { signal, maxBuffer: 2 ** 26 }, (_, output) => done(output)),
  );
}

/** The game's own, or else one that is installed beside Rulewright. */
export function findTsc(entry: string): string | undefined {
  const folders = [entry, import.meta.url].flatMap((from) => createRequire(from).resolve.paths("typescript") ?? []);
  return folders.map((folder) => join(folder, "typescript/bin/tsc")).find(existsSync);
}

async function typeErrors(entry: string, signal: AbortSignal): Promise<Problem[]> {
  const tsc = /\.[cm]?tsx?$/.test(entry) ? findTsc(entry) : undefined;
  if (tsc === undefined) return [];
  const above = foldersFrom(dirname(entry));
  const own = above.map((folder) => join(folder, "tsconfig.json")).find(existsSync);
  const typeRoots = above.map((folder) => join(folder, "node_modules/@types"));
  const compilerOptions = { ...(own ? {} : usualOptions()), noEmit: true, rootDir: parse(entry).root, typeRoots };
  const folder = mkdtempSync(join(tmpdir(), "rulewright-"));
  try {
    writeFileSync(
      join(folder, "tsconfig.json"),
      JSON.stringify({ extends: own, files: [entry], include: [], compilerOptions }),
    );
    const output = await outputOf([tsc, "-p", folder, "--pretty", "false"], signal);
    return Array.from(
      output.matchAll(/^(\S.*)\((\d+),\d+\): error \w+: (.*(?:\n .*)*)/gm),
      ([, file = "", line, text = ""]) => ({
        by: "tsc",
        place: showSite({ file: resolve(file), line: Number(line) }),
        // The lines before the last say only which of a function's forms was tried.
        message: text.split("\n").at(-1)?.trim() ?? "",
      }),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function findings(game: string, signal: AbortSignal): Promise<Problem[]> {
  const output = await outputOf([join(BUILT, "cli/bin.cjs"), "doctor", game, "--json"], signal);
  if (signal.aborted) return [];
  const report: Partial<Diagnosis> & { error?: string } = output ? JSON.parse(output) : { error: "It did not finish." };
  if (report.error) return [{ by: "doctor", place: game, message: report.error }];
  return (report.findings ?? []).map((one) => ({
    by: "doctor",
    place: showSite(one),
    message: `${one.message} ${one.remedy}`,
  }));
}

/** Nothing, if the signal has aborted it. `entry` is the game's first source file. */
export async function checkInBackground(
  game: string,
  entry: string,
  signal: AbortSignal,
): Promise<Problem[] | undefined> {
  const problems = (await Promise.all([typeErrors(entry, signal), findings(game, signal)])).flat();
  return signal.aborted ? undefined : problems;
}

// Runs an author's TypeScript with no build step.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildFailure, build, formatMessages, type Plugin } from "esbuild";
import { recordOrigins } from "../rules/origins.ts";
import { didYouMean } from "../world/suggest.ts";
import { UsageError } from "./faults.ts";
import { ownModules, runningCopyOf } from "./own-modules.ts";
import { BUNDLE } from "./sites.ts";

/** Told of each file that the compiler is about to read, whether or not the game then compiles. */
export type OnRead = (file: string) => void;

export interface LoadOptions {
  readonly onRead?: OnRead | undefined;
}

const runningCopies = ownModules((specifier) => ({ path: runningCopyOf(specifier), external: true }));

function reporting(onRead: OnRead): Plugin {
  return {
    name: "reporting",
    setup: (build) => build.onLoad({ filter: /./, namespace: "file" }, ({ path }) => void onRead(path)),
  };
}

export async function compileAndImport(path: string, { onRead }: LoadOptions): Promise<Record<string, unknown>> {
  recordOrigins();
  process.setSourceMapsEnabled(true);
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "rulewright-")));
  const outfile = join(folder, BUNDLE);
  try {
    await build({
      entryPoints: [path],
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
      target: "node20",
      keepNames: true,
      sourcemap: "inline",
      logLevel: "silent",
      // A CommonJS package, once bundled, still requires Node's own modules.
      banner: { js: `const require = (await import("node:module")).createRequire(${JSON.stringify(outfile)});` },
      plugins: onRead ? [runningCopies, reporting(onRead)] : [runningCopies],
    }).catch(explainBuildFailure);
    return await import(pathToFileURL(outfile).href).catch(explainMissingName);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The compiler does not look inside Rulewright and zod, so it is Node that finds a misspelt import from there. */
async function explainMissingName(error: unknown): Promise<never> {
  const report = /^(.*)\nSyntaxError: The requested module '(file:.*)' does not provide an export named '(\S*)'/s;
  const [, excerpt, url, name] = (error instanceof SyntaxError && error.stack?.match(report)) || [];
  if (url === undefined || name === undefined) throw error;
  const hint = didYouMean(name, Object.keys(await import(url)));
  throw new UsageError(`${excerpt}There is no "${name}" in that module.${hint}`);
}

export async function explainBuildFailure({ errors }: BuildFailure): Promise<never> {
  throw new UsageError((await formatMessages(errors, { kind: "error" })).join("").trimEnd());
}

import {
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { BuildFailure, Plugin } from "esbuild";
import type { Module } from "../rules/module.ts";
import { recordOrigins } from "../rules/origins.ts";
import { didYouMean } from "../world/suggest.ts";
import { UsageError } from "./faults.ts";
import { BUNDLE } from "./sites.ts";

const GAMES = new URL("../../game/", import.meta.url);

/** Told of each file that the compiler is about to read, whether or not the game then compiles. */
export type OnRead = (file: string) => void;

export interface LoadOptions {
  readonly onRead?: OnRead | undefined;
  /** Whether a loop in the game's source throws once it has run for a few seconds. */
  readonly stopsLoops?: boolean;
  /** Whether the id of a player's copy of something passes for the declared one. */
  readonly isShared?: boolean;
}

export function bundledGames(): string[] {
  return readdirSync(GAMES).filter((name) => existsSync(new URL(`${name}/index.js`, GAMES)));
}

/** Where a game's module is, from a bundled game's name or the path of a file or folder. */
export function findGame(game: string): { readonly path: string; readonly isBundled: boolean } {
  const isFile = statSync(game, { throwIfNoEntry: false })?.isFile();
  const isBundled = !isFile && bundledGames().includes(game);
  if (!isBundled && !existsSync(game)) {
    const hint = didYouMean(game, bundledGames()) || ` The bundled games are: ${bundledGames().join(", ")}.`;
    throw new UsageError(`There is no game or file called "${game}".${hint}`);
  }
  return { isBundled, path: isBundled ? fileURLToPath(new URL(`${game}/index.js`, GAMES)) : resolve(game) };
}

/** As `loadGame`, noting where each rule was written, and stopping endless loops. */
export function loadGameWithSites(game: string, onRead?: OnRead): Promise<Module[]> {
  recordOrigins();
  process.setSourceMapsEnabled(true);
  return loadGame(game, { onRead, stopsLoops: true });
}

/** A game to be played in a shared world, where `thing.id === "cloak"` must hold of each player's cloak. */
export const loadSharedGame = (game: string): Promise<Module[]> => loadGame(game, { isShared: true });

export async function loadGame(game: string, options: LoadOptions = {}): Promise<Module[]> {
  const { path, isBundled } = findGame(game);
  const exported = isBundled ? await import(pathToFileURL(path).href) : await compileAndImport(path, options);
  if (exported.default === undefined) {
    throw new UsageError(
      `${game} has no default export. Export the game's module, or a list of modules, as the default.`,
    );
  }
  return [exported.default].flat();
}

/** Rules find their engine through the runtime's own variables, so a game must share the copy that is running it. */
export const SHARED = /^(rulewright|zod)(\/|$)/;

const sharedRuntime: Plugin = {
  name: "shared-runtime",
  setup(build) {
    build.onResolve({ filter: SHARED }, ({ path, kind }) => {
      const file = ownCopyOf(path);
      if (file === undefined) return { errors: [{ text: `There is no "${path}".` }] };
      return { path: kind === "require-call" ? file : pathToFileURL(file).href, external: true };
    });
  },
};

function reporting(onRead: OnRead): Plugin {
  return {
    name: "reporting",
    setup: (build) => build.onLoad({ filter: /./, namespace: "file" }, ({ path }) => void onRead(path)),
  };
}

export function ownCopyOf(specifier: string): string | undefined {
  try {
    return realpathSync(fileURLToPath(import.meta.resolve(specifier)));
  } catch {
    return undefined;
  }
}

async function compileAndImport(
  path: string,
  { onRead, stopsLoops, isShared }: LoadOptions,
): Promise<{ default?: Module | Module[] }> {
  const { build } = await import("esbuild");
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
      banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
      plugins: onRead ? [sharedRuntime, reporting(onRead)] : [sharedRuntime],
    }).catch(explainBuildFailure);
    const rewrite = (change: (code: string) => string): void =>
      writeFileSync(outfile, change(readFileSync(outfile, "utf8")));
    if (stopsLoops) rewrite((await import("./loops.ts")).withLoopsWatched);
    if (isShared) rewrite((await import("./copies.ts")).withCopiesMatched);
    recordOrigins();
    process.setSourceMapsEnabled(true);
    return await import(pathToFileURL(outfile).href).catch(explainMissingName);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The compiler does not look inside the shared runtime, so it is Node that finds a misspelt import from there. */
async function explainMissingName(error: unknown): Promise<never> {
  const report = /^(.*)\nSyntaxError: The requested module '(file:.*)' does not provide an export named '(\S*)'/s;
  const [, excerpt, url, name] = (error instanceof SyntaxError && error.stack?.match(report)) || [];
  if (url === undefined || name === undefined) throw error;
  const hint = didYouMean(name, Object.keys(await import(url)));
  throw new UsageError(`${excerpt}There is no "${name}" in that module.${hint}`);
}

export async function explainBuildFailure({ errors }: BuildFailure): Promise<never> {
  const { formatMessages } = await import("esbuild");
  throw new UsageError((await formatMessages(errors, { kind: "error" })).join("").trimEnd());
}

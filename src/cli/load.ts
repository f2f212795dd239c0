import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";
import type { Module } from "../rules/module.ts";
import { didYouMean } from "../world/suggest.ts";
import { BUNDLE, UsageError } from "./faults.ts";

const GAMES = new URL("../../game/", import.meta.url);

export function bundledGames(): string[] {
  return readdirSync(GAMES).filter((name) => existsSync(new URL(`${name}/index.js`, GAMES)));
}

/** A game's modules, from a bundled game's name or the path of a file or folder. */
export async function loadGame(game: string): Promise<Module[]> {
  const isFile = statSync(game, { throwIfNoEntry: false })?.isFile();
  const isBundled = !isFile && bundledGames().includes(game);
  if (!isBundled && !existsSync(game)) {
    const hint = didYouMean(game, bundledGames()) || ` The bundled games are: ${bundledGames().join(", ")}.`;
    throw new UsageError(`There is no game or file called "${game}".${hint}`);
  }
  const exported = isBundled
    ? await import(new URL(`${game}/index.js`, GAMES).href)
    : await compileAndImport(resolve(game));
  if (exported.default === undefined) {
    throw new UsageError(
      `${game} has no default export. Export the game's module, or a list of modules, as the default.`,
    );
  }
  return [exported.default].flat();
}

/** Rules find their engine through the runtime's own variables, so a game must share the copy that is running it. */
const sharedRuntime: Plugin = {
  name: "shared-runtime",
  setup(build) {
    build.onResolve({ filter: /^(rulewright|zod)(\/|$)/ }, ({ path, kind }) => {
      const file = ownCopyOf(path);
      if (file === undefined) return { errors: [{ text: `There is no "${path}".` }] };
      return { path: kind === "require-call" ? file : pathToFileURL(file).href, external: true };
    });
  },
};

function ownCopyOf(specifier: string): string | undefined {
  try {
    return realpathSync(fileURLToPath(import.meta.resolve(specifier)));
  } catch {
    return undefined;
  }
}

async function compileAndImport(path: string): Promise<{ default?: Module | Module[] }> {
  const { build, formatMessages } = await import("esbuild");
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
      plugins: [sharedRuntime],
    }).catch(async (failure) => {
      throw new UsageError((await formatMessages(failure.errors, { kind: "error" })).join("").trimEnd());
    });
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

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Module } from "../rules/module.ts";
import { recordOrigins } from "../rules/origins.ts";
import { didYouMean } from "../world/suggest.ts";
import type { LoadOptions, OnRead } from "./compile.ts";
import { UsageError } from "./faults.ts";
import { bundledGames, isBundledGame, specifierOf } from "./games.ts";
import { importOwn } from "./own-modules.ts";

/** Where a game's module is, from a bundled game's name or the path of a file or folder. */
export function findGame(game: string): { readonly path: string; readonly isBundled: boolean } {
  const isBundled = isBundledGame(game);
  if (!isBundled && !existsSync(game)) {
    const hint = didYouMean(game, bundledGames()) || ` The bundled games are: ${bundledGames().join(", ")}.`;
    throw new UsageError(`There is no game or file called "${game}".${hint}`);
  }
  return { isBundled, path: isBundled ? fileURLToPath(new URL(specifierOf(game), import.meta.url)) : resolve(game) };
}

/** As `loadGame`, noting where each rule was written. */
export function loadGameWithSites(game: string, onRead?: OnRead): Promise<Module[]> {
  recordOrigins();
  process.setSourceMapsEnabled(true);
  return loadGame(game, { onRead });
}

export async function loadGame(game: string, options: LoadOptions = {}): Promise<Module[]> {
  const { path, isBundled } = findGame(game);
  const exported = isBundled
    ? await importOwn(specifierOf(game))
    : await (await import("./compile.ts")).compileAndImport(path, options);
  if (exported.default === undefined) {
    throw new UsageError(
      `${game} has no default export. Export the game's module, or a list of modules, as the default.`,
    );
  }
  return [exported.default as Module | Module[]].flat();
}

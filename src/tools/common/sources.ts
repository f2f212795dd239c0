import { realpathSync, statSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { ownFolder } from "../../node/folders.ts";
import { findGame } from "../../node/load.ts";
import type { Site } from "../../node/sites.ts";

const LIBRARIES = ownFolder("lib");

/** The folder that a game's source is in, and its entry: a file, or that folder again. */
export function sourceOf(game: string): { readonly folder: string; readonly entry: string } {
  const { path, isBundled } = findGame(game);
  const entry = isBundled ? join(ownFolder("game")[0], game, "index.ts") : realpathSync(path);
  return { entry, folder: statSync(entry).isDirectory() ? entry : dirname(entry) };
}

/** Whether a site is in the game itself, and not in Rulewright's libraries or an installed one. */
export function isGamesOwn(site: Site | undefined, gameFolder: string): boolean {
  if (site === undefined) return false;
  if (site.file.startsWith(gameFolder + sep) && gameFolder.split(sep).includes("node_modules")) return true;
  return !site.file.split(sep).includes("node_modules") && !LIBRARIES.some((lib) => site.file.startsWith(lib));
}

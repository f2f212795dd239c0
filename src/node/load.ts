import { existsSync, readdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Module } from "../rules/module.ts";
import { recordOrigins } from "../rules/origins.ts";
import { createSession, type Session, type SessionOptions } from "../session.ts";
import { didYouMean } from "../world/suggest.ts";
import type { OnRead } from "./compile.ts";
import { UsageError } from "./faults.ts";
import { ownFolder } from "./folders.ts";
import { commandEntry } from "./own-modules.ts";

const [, GAMES] = ownFolder("game");
const bundledPath = (name: string): string => join(GAMES, name, "index.js");

const ENDINGS = [".ts", ".js"];

export const bundledGames = (): string[] => readdirSync(GAMES).filter((name) => existsSync(bundledPath(name)));

/** Where a game's module is, from a bundled game's name or the path of a file or folder. */
export function findGame(game: string): { readonly path: string; readonly isBundled: boolean } {
  // A file of the same name comes first.
  const isBundled = bundledGames().includes(game) && !statSync(game, { throwIfNoEntry: false })?.isFile();
  if (!isBundled && !existsSync(game)) {
    const file = ENDINGS.map((ending) => game + ending).find(existsSync);
    const hint = file
      ? ` Did you mean "${file}"?`
      : didYouMean(game, bundledGames()) || ` The bundled games are: ${bundledGames().join(", ")}.`;
    throw new UsageError(`There is no game or file called "${game}".${hint}`);
  }
  return { isBundled, path: isBundled ? bundledPath(game) : resolve(game) };
}

/** As `loadGame`, noting where each rule was written. */
export function loadGameWithSites(game: string, onRead?: OnRead): Promise<Module[]> {
  recordOrigins();
  process.setSourceMapsEnabled(true);
  return loadGame(game, onRead);
}

export async function loadGame(game: string, onRead?: OnRead): Promise<Module[]> {
  const { path, isBundled } = findGame(game);
  if (/\.txt$/i.test(path))
    throw new UsageError(`${game} is text, and not a game. Name the game first, as in game.ts.`);
  const exported = isBundled
    ? await import(commandEntry(`game/${game}`) ?? pathToFileURL(path).href)
    : await (await import("./compile.ts")).compileAndImport(path, onRead);
  if (exported.default === undefined) {
    throw new UsageError(
      `${game} has no default export. Export the game's module, or a list of modules, as the default.`,
    );
  }
  return [exported.default as Module | Module[]].flat();
}

/** As `createSession`, but throws a fault in the opening. A session would play on, in a world that was never set up. */
export function openSession(options: SessionOptions): Session {
  const session = createSession(options);
  if (session.opening.undoneBy) throw session.opening.undoneBy;
  return session;
}

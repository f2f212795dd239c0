import { existsSync, readdirSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { lazy } from "../world/lazy.ts";

const GAMES = fileURLToPath(new URL("../../game/", import.meta.url));

export const bundledGames: () => readonly string[] = lazy(() =>
  readdirSync(GAMES).filter((name) => existsSync(`${GAMES}${name}/index.js`)),
);

/** A file of the same name comes first. */
export const isBundledGame = (game: string): boolean =>
  bundledGames().includes(game) && !statSync(game, { throwIfNoEntry: false })?.isFile();

/** How this folder imports a bundled game. */
export const specifierOf = (game: string): string => `../../game/${game}/index.js`;

import { existsSync, readdirSync, statSync } from "node:fs";

const GAMES = new URL("../../game/", import.meta.url);

export function bundledGames(): string[] {
  return readdirSync(GAMES).filter((name) => existsSync(new URL(`${name}/index.js`, GAMES)));
}

/** A file of the same name comes first. */
export const isBundledGame = (game: string): boolean =>
  bundledGames().includes(game) && !statSync(game, { throwIfNoEntry: false })?.isFile();

/** How this folder imports a bundled game. */
export const specifierOf = (game: string): string => `../../game/${game}/index.js`;

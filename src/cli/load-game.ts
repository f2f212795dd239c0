import { findGame, loadGame } from "../node/load.ts";
import type { Module } from "../rules/module.ts";

/** Loads a game, and warns of any rule in it that silences a stranger's. */
export async function loadAndWarn(game: string): Promise<Module[]> {
  const modules = await loadGame(game);
  if (findGame(game).isBundled) return modules;
  const { warningsAbout } = await import("../tools/doctor/load-warnings.ts");
  for (const warning of warningsAbout(modules)) console.error(warning);
  return modules;
}

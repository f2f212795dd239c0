import type { Command } from "commander";
import { GAME, wholeNumber } from "../arguments.ts";
import { writePage } from "../write-page.ts";

interface Options {
  readonly out: string;
  readonly seed?: number;
  readonly cheats?: boolean;
}

export function addBuild(program: Command): void {
  program
    .command("build")
    .description("make a game into one HTML file that plays offline")
    .argument("<game>", GAME)
    .requiredOption("--out <file>", "the file to write")
    .option("--seed <number>", "begin every game with this seed", wholeNumber)
    .option("--cheats", "put the game's cheats in the page's menu")
    .action(async (game: string, { out, seed, cheats }: Options) => {
      const { buildPage } = await import("../build.ts");
      console.log(writePage(await buildPage(game, { seed, cheats, isRelease: true }), out));
    });
}

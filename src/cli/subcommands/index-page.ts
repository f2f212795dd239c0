import type { Command } from "commander";
import { loadGameWithSites } from "../../node/load.ts";
import { printable } from "../../node/printable.ts";
import { sourceOf } from "../../tools/common/sources.ts";
import { GAME, wholeNumber } from "../arguments.ts";
import { writeJson } from "../output.ts";
import { writePage } from "../write-page.ts";

interface Options {
  readonly out?: string;
  readonly seed?: number;
  readonly puzzleTime: number;
  readonly json?: boolean;
}

/** Not index.html, which is what a published game is called. */
const OUT = "game-index.html";

const PUZZLE_SECONDS = 10;

const MORE = `
The page shows the game as it is when play begins, secrets and all.

Examples:
  rulewright index game.ts
  rulewright index delve --seed 7 --out delve.html

Exit code: 0 if the index was made, 1 if the game did not load or the file could not be written.`;

export function addIndex(program: Command): void {
  program
    .command("index")
    .description("write one HTML page with a game's map, puzzles, things, grammar and rules")
    .argument("<game>", GAME)
    .option("--out <file>", `the file to write (default: ${OUT})`)
    .option("--seed <number>", "the seed, for a world that is made at random (default: 1)", wholeNumber)
    .option(
      "--puzzle-time <seconds>",
      "how long to look for a win to chart, or 0 for no chart",
      wholeNumber,
      PUZZLE_SECONDS,
    )
    .option("--json", "print the index as JSON, and write a page only if --out is given")
    .addHelpText("after", MORE)
    .action(async (game: string, { out, seed, puzzleTime, json }: Options) => {
      const modules = await loadGameWithSites(game);
      const { indexGame, indexPage } = await import("../../tools/index-page/index.ts");
      const index = indexGame(modules, { seed, folder: sourceOf(game).folder, puzzleSeconds: puzzleTime });
      if (out !== undefined || !json) {
        const written = writePage(indexPage(index), out ?? OUT);
        if (!json) console.log(printable(written));
      }
      if (json) writeJson(index);
    });
}

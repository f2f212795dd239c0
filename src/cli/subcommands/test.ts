import { type Command, Option } from "commander";
import type { TestOptions } from "../../tools/transcripts/index.ts";
import { GAME, wholeNumber } from "../arguments.ts";
import { writeReport } from "../output.ts";

const HELP = `
A transcript is the text that SCRIPT records: each "> command", then its reply.
To write a new one, list the commands and fill in the replies with --update.

Examples:
  rulewright test game.ts
  rulewright test game.ts transcripts/ending.txt --update

Exits with 1 if a transcript differs, a rule fails in play or there are no
transcripts. Rules that never ran are listed, and do not fail the run.`;

export function addTest(program: Command): void {
  program
    .command("test")
    .description("play a game's transcripts, and show what changed and which rules never ran")
    .argument("<game>", GAME)
    .argument("[transcripts...]", "files or folders (default: transcripts/ beside the game, or else here)")
    .option("-u, --update", "accept the game's present text into the transcripts")
    .option("--seed <number>", "the seed for transcripts that give none (default: 1)", wholeNumber)
    .addOption(new Option("--coverage <rules>", "whose rules to count").choices(["game", "all", "off"]).default("game"))
    .option("--json", "write the report as one JSON object")
    .addHelpText("after", HELP)
    .action(
      async (
        game: string,
        paths: string[],
        { json, update, seed, coverage }: TestOptions & { readonly json?: boolean },
      ) => {
        const { showTestReport, testGame } = await import("../../tools/transcripts/index.ts");
        writeReport(await testGame(game, { paths, update, seed, coverage }), json, showTestReport);
      },
    );
}

import type { Command } from "commander";
import { UsageError } from "../../node/faults.ts";
import { printable } from "../../node/printable.ts";
import { GAME } from "../arguments.ts";
import { writeJson } from "../output.ts";
import { writePage } from "../write-page.ts";

interface Options {
  readonly out?: string;
  readonly byFolder?: boolean;
  readonly json?: boolean;
}

const OUT = "feedback.html";

const MORE = `
Testers type SCRIPT, in the page or the terminal, and begin a comment with *.
Each transcript is played again in the game as it is now, to see what has been mended.

Examples:
  rulewright feedback game.ts inbox
  rulewright feedback game.ts ann.txt bo.txt --out round-2.html

Exit code: 0 if every file was read, 1 if one could not be, or the game did not load.`;

export function addFeedback(program: Command): void {
  program
    .command("feedback")
    .description("write one HTML page of what testers said, tried and got stuck on")
    .argument("<game>", GAME)
    .argument("<files...>", "testers' transcripts, or folders of .txt files")
    .option("--out <file>", `the file to write (default: ${OUT})`)
    .option("--by-folder", "take each folder's files as one tester's (default: each file is a tester)")
    .option("--json", "print the feedback as JSON, and write a page only if --out is given")
    .addHelpText("after", MORE)
    .action(async (game: string, files: string[], { out, byFolder, json }: Options) => {
      const { feedbackPage, gatherFeedback } = await import("../../tools/feedback/index.ts");
      const { showFeedback } = await import("../../tools/feedback/show.ts");
      if (out !== undefined && /\.txt$/i.test(out))
        throw new UsageError(`--out names a page to write, and ${out} may be a transcript.`);
      const feedback = await gatherFeedback(game, files, { byFolder });
      if (out !== undefined || !json) {
        const written = writePage(feedbackPage(feedback), out ?? OUT);
        if (!json) console.log(`${showFeedback(feedback)}\n${printable(written)}`);
      }
      if (json) writeJson(feedback);
      if (feedback.leftOut.some(({ isError }) => isError)) process.exitCode = 1;
    });
}

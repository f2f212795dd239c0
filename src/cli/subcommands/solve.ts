import { Console } from "node:console";
import { type Command, InvalidArgumentError } from "commander";
import { printable } from "../../node/printable.ts";
import { DEFAULT_SEED } from "../../tools/common/seed.ts";
import type { Progress, Solution } from "../../tools/solve/index.ts";
import { GAME, wholeNumber } from "../arguments.ts";
import { writeJson } from "../json.ts";

interface Options {
  readonly seed: number;
  readonly time: number;
  readonly memory: number;
  readonly win?: string;
  readonly quick?: boolean;
  readonly strict?: boolean;
  readonly json?: boolean;
}

const HELP = `
The walkthrough goes to standard output, one command a line, and the report to
standard error:
  rulewright solve cloak --seed 7 | rulewright play cloak --seed 7

Exit codes:
  0  a win was found
  1  the game or the options are at fault
  2  the game cannot be won
  3  no win was found, but the search was not exhaustive
  4  with --strict: a win was found, but dead ends or failing rules were found
     or not ruled out`;

const BAR = 20;
const CLEAR_LINE = "\r\x1b[K";

function amount(typed: string): number {
  if (/^\d*\.?\d+$/.test(typed) && Number(typed) > 0) return Number(typed);
  throw new InvalidArgumentError("It must be a number above 0.");
}

function showProgress({ spent, seconds, states, endings, hasWon }: Progress): void {
  const bar = "█".repeat(Math.round(spent * BAR)).padEnd(BAR, "░");
  const line = `${bar} ${Math.floor(seconds)} s, states: ${states}, endings: ${endings}${hasWon ? ", won" : ""}`;
  process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
}

function exitCodeFor({ verdict, isExhaustive, deadEnds, faults }: Solution, isStrict: boolean): number {
  if (verdict !== "winnable") return verdict === "unwinnable" ? 2 : 3;
  return isStrict && (!isExhaustive || deadEnds.length + faults.length > 0) ? 4 : 0;
}

export function addSolve(program: Command): void {
  program
    .command("solve")
    .description("search a game for a winning walkthrough, its endings and its dead ends")
    .argument("<game>", GAME)
    .option("--seed <number>", "the seed for all that is random; give play the same", wholeNumber, DEFAULT_SEED)
    .option("--time <seconds>", "how long to search", amount, 45)
    .option("--memory <megabytes>", "how large the heap may grow", amount, 1024)
    .option("--win <words>", "count as wins only the endings that have these words")
    .option("--quick", "stop at the first win")
    .option("--strict", "fail unless the search is exhaustive and finds no dead end or failing rule")
    .option("--json", "write everything as one JSON object")
    .addHelpText("after", HELP)
    .action(async (game: string, { seed, time, memory, win, quick, strict = false, json }: Options) => {
      // An author's console.log must not get into the walkthrough.
      globalThis.console = new Console(process.stderr);
      const { solveGame, describeSolution } = await import("../../tools/solve/index.ts");
      const onProgress = process.stderr.isTTY ? showProgress : undefined;
      const solution = await solveGame(game, { seed, seconds: time, megabytes: memory, win, quick, onProgress });
      if (onProgress) process.stderr.write(CLEAR_LINE);
      process.exitCode = exitCodeFor(solution, strict);
      if (json) return writeJson(solution);
      for (const line of solution.walkthrough ?? []) process.stdout.write(`${printable(line)}\n`);
      console.error(printable(describeSolution(solution)));
    });
}

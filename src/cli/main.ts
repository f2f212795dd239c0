import { Console } from "node:console";
import { Option, program } from "commander";
import { describeFault, UsageError } from "../node/faults.ts";
import { loadGame } from "../node/load.ts";
import { STUCK_SECONDS, watchRules } from "../node/watchdog/index.ts";
import { GAME, wholeNumber } from "./arguments.ts";
import { writeJson } from "./json.ts";
import { playPiped } from "./piped.ts";
import { openGame, type StartOptions } from "./stored-game.ts";
import { addDev } from "./subcommands/dev.ts";
import { addDoctor } from "./subcommands/doctor.ts";
import { addIndex } from "./subcommands/index-page.ts";
import { addNew } from "./subcommands/new.ts";
import { addServe } from "./subcommands/serve.ts";
import { addSolve } from "./subcommands/solve.ts";
import { addTest } from "./subcommands/test.ts";

interface Options extends StartOptions {
  readonly author?: boolean;
  readonly json?: boolean;
  readonly web?: boolean;
  readonly port?: number;
  readonly cheats?: boolean;
  readonly stuck?: number;
}

const AS_JSON = "write one JSON object for the opening and one for each line";
const CHEATS = "put the game's cheats in the page's menu";
/** With `--json` each of these writes one object, even if it fails. */
const REPORTERS = ["new", "test", "doctor", "solve", "index"];
/** A stray promise fails these. */
const CHECKERS = ["test", "doctor"];

program
  .name("rulewright")
  .description("Plays games that are written as rulebooks.")
  .hook("preAction", (_, command) => {
    // An author's console.log must not break the JSON.
    if (command.opts<Options>().json) globalThis.console = new Console(process.stderr);
    if (command.name() === "new") return;
    const onFault = (error: unknown): void => {
      console.error(describeFault(error));
      if (CHECKERS.includes(command.name())) process.exitCode ||= 1;
    };
    watchRules({ stuck: command.opts<Options>().stuck, onFault });
  });

// What piped play does not need is imported late, to keep its start quick.
program
  .command("play")
  .description("play a game in the terminal or a browser, or play the lines of piped input")
  .argument("<game>", GAME)
  .option("--seed <number>", "begin a new game with this seed for all that is random", wholeNumber)
  .option("--seat <id>", "in a game of several players, play only this one")
  .option("--json", AS_JSON)
  .addOption(new Option("--web", "serve the game to a browser on this machine").conflicts(["json", "seat"]))
  .option("--port <number>", "with --web, the port (default: 7853, or any if that is taken)", wholeNumber)
  .option("--cheats", `with --web, ${CHEATS}`)
  .action(async (game: string, { seed, seat, json = false, web, port, cheats }: Options) => {
    if (web) {
      const [{ buildPage }, { servePage }] = await Promise.all([import("./build.ts"), import("./serve-page.ts")]);
      const url = await servePage(await buildPage(game, { seed, cheats }), port);
      return console.log(`Play at ${url}\nCtrl-C stops serving it.`);
    }
    if (port !== undefined || cheats) throw new UsageError("--port and --cheats are for use with --web.");
    const modules = await loadGame(game);
    const opening = { seed, seat };
    const isPiped = json || !process.stdin.isTTY || !process.stdout.isTTY;
    if (isPiped) await playPiped(openGame({ modules, ...opening }).session, json);
    else await (await import("./interactive.ts")).playInteractively(modules, opening);
  });

program
  .command("build")
  .description("make a game into one HTML file that plays offline")
  .argument("<game>", GAME)
  .requiredOption("--out <file>", "the file to write")
  .option("--seed <number>", "begin every game with this seed", wholeNumber)
  .option("--cheats", CHEATS)
  .action(async (game: string, { out, seed, cheats }: Options & { readonly out: string }) => {
    const { buildPage, writePage } = await import("./build.ts");
    console.log(writePage(await buildPage(game, { seed, cheats, isRelease: true }), out));
  });

program
  .command("replay")
  .description("play back a game that was played in the terminal")
  .argument("<game>", GAME)
  .argument("[recording]", "the path of a recording (default: the game's latest)")
  .option("--json", AS_JSON)
  .action(async (game: string, recording: string | undefined, { json = false }: Options) => {
    const { replayRecording } = await import("./replay.ts");
    await replayRecording(await loadGame(game), recording, json);
  });

program
  .command("mcp")
  .description("let an agent play a game, as an MCP server on standard input and output")
  .argument("<game>", GAME)
  .option("--seed <number>", "the seed for all that is random", wholeNumber)
  .option("--seat <id>", "in a game of several players, the one that the agent plays (default: the first)")
  .option("--author", "show ids, effects and faults, and add tools to simulate, trace and read the state")
  .action(async (game: string, { seed, seat, author = false }: Options) => {
    const { serveMcp } = await import("./mcp.ts");
    await serveMcp(game, { seed, seat }, author);
  });

for (const add of [addServe, addNew, addDev, addTest, addDoctor, addSolve, addIndex]) add(program);
for (const command of program.commands.filter((one) => one.name() !== "new")) {
  const help = `stop a rule that runs for this long, or never if 0 (default: ${STUCK_SECONDS})`;
  command.option("--stuck <seconds>", help, wholeNumber);
}

// A reader that has seen enough, as `head` has, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

// The author's own line is often more than the usual ten frames down.
Error.stackTraceLimit = 40;

program.parseAsync().catch((error: unknown) => {
  const fault = describeFault(error);
  console.error(fault);
  const isOwed = program.commands.some((one) => REPORTERS.includes(one.name()) && one.opts<Options>().json);
  if (isOwed) writeJson({ ok: false, error: fault });
  process.exitCode = 1;
});

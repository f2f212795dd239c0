import type { Command } from "commander";
import { ALLOW, GAME, verbList } from "../arguments.ts";
import type { EnvOptions } from "../env/serve.ts";

const HELP = `
Each line of input is a request, or a list of them, and gets one line in reply:
  {"op":"reset","env":0,"seed":1}
  {"op":"step","env":0,"line":"go north"}
  {"op":"fork","env":0,"to":1}
  [{"op":"hash","env":0},{"op":"close","env":1}]`;

export function addEnv(program: Command): void {
  program
    .command("env")
    .description("run episodes of a game for a learning agent, as JSON lines on standard input and output")
    .argument("<game>", GAME)
    .option("--no-text", "leave each step's text empty")
    .option("--allow <verbs>", ALLOW, verbList)
    .addHelpText("after", HELP)
    .action(async (game: string, options: EnvOptions) => {
      const { serveEnvironments } = await import("../env/serve.ts");
      await serveEnvironments(game, options);
    });
}

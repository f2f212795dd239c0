import type { Command } from "commander";
import { GAME, wholeNumber } from "../arguments.ts";

interface Options {
  readonly seed?: number;
  readonly seat?: string;
  readonly author?: boolean;
}

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .description("let an agent play a game, as an MCP server on standard input and output")
    .argument("<game>", GAME)
    .option("--seed <number>", "the seed for all that is random", wholeNumber)
    .option("--seat <id>", "in a game of several players, the one that the agent plays (default: the first)")
    .option("--author", "show ids, effects and faults, and add tools to simulate, trace and read the state")
    .action(async (game: string, { seed, seat, author = false }: Options) => {
      const { serveMcp } = await import("../mcp.ts");
      await serveMcp(game, { seed, seat }, author);
    });
}

import { type Command, Option } from "commander";
import { UsageError } from "../../node/faults.ts";
import { ALLOW, GAME, verbList, wholeNumber } from "../arguments.ts";
import type { EpisodeOptions } from "../mcp.ts";

interface Options extends EpisodeOptions {
  readonly seat?: string;
  readonly author?: boolean;
  readonly episode?: boolean;
}

export function addMcp(program: Command): void {
  const episode = new Option("--episode", "serve one scored episode, with no saves, undo, restart or hints");
  const list = new Option("--list <kind>", "with --episode, the actions that each reply lists (default: short)");
  program
    .command("mcp")
    .description("let an agent play a game, as an MCP server on standard input and output")
    .argument("<game>", GAME)
    .option("--seed <number>", "the seed for all that is random", wholeNumber)
    .option("--seat <id>", "in a game of several players, the one that the agent plays (default: the first)")
    .option("--author", "show ids, effects and faults, and add tools to simulate, trace and read the state")
    .addOption(episode.conflicts(["author", "seat"]))
    .addOption(list.choices(["short", "exact", "none"]))
    .option("--allow <verbs>", `with --episode, ${ALLOW}`, verbList)
    .action(async (game: string, { seed, seat, author = false, episode, allow, list }: Options) => {
      if (!episode && (allow || list)) throw new UsageError("--allow and --list need --episode.");
      const { serveEpisode, serveMcp } = await import("../mcp.ts");
      await (episode ? serveEpisode(game, { seed, allow, list }) : serveMcp(game, { seed, seat }, author));
    });
}

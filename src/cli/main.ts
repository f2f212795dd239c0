#!/usr/bin/env node
import { Console } from "node:console";
import { InvalidArgumentError, program } from "commander";
import { EngineError, LoadError } from "../rules/errors.ts";
import { createSession } from "../session/session.ts";
import { bundledGames, loadGame, UsageError } from "./load.ts";
import { playPiped } from "./piped.ts";

function wholeNumber(typed: string): number {
  if (/^-?\d{1,15}$/.test(typed)) return Number(typed);
  throw new InvalidArgumentError("It must be a whole number.");
}

program.name("rulewright").description("Plays games that are written as rulebooks.");

program
  .command("play")
  .description("play a game in the terminal, or play the lines of piped input")
  .argument("<game>", `a bundled game (${bundledGames().join(", ")}) or the path of a TypeScript module`)
  .option("--seed <number>", "the seed for all that is random (default: a fresh one)", wholeNumber)
  .option("--json", "write one JSON object for the opening and one for each line")
  .action(async (game: string, { seed, json = false }: { seed?: number; json?: boolean }) => {
    // An author's console.log must not break the JSON.
    if (json) globalThis.console = new Console(process.stderr);
    const modules = await loadGame(game);
    await playPiped(createSession({ modules, seed }), json);
  });

// A reader that has seen enough, as `head` has, is no error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  const isPlain = error instanceof UsageError || error instanceof LoadError;
  console.error(isPlain ? error.message : error instanceof EngineError ? error.stack : error);
  process.exitCode = 1;
}

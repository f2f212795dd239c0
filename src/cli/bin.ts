#!/usr/bin/env node
// The `rulewright` command. Node takes longer to load hundreds of modules than a game takes to open, so what plays
// a game is run as one script, which make-bin.ts writes. The author's tools need source maps, and run from the modules.
import { fileURLToPath } from "node:url";
import { isBundledGame } from "../node/games.ts";
import { runCached } from "./code-cache.ts";

const args = process.argv.slice(2);
const [subcommand = "help", game = ""] = args;
const isBundled = isBundledGame(game);

function scriptFor(): string | undefined {
  if (args.includes("--web") || args.includes("--author")) return undefined;
  if (["help", "--help", "-h"].includes(subcommand)) return "bundled-games.script";
  if (["play", "replay"].includes(subcommand)) return isBundled ? "bundled-games.script" : "any-game.script";
  return ["mcp", "solve"].includes(subcommand) ? "any-game.script" : undefined;
}

const script = scriptFor();
if (script === undefined) void import("./main.js");
else {
  const url = new URL(script, import.meta.url);
  const use = [subcommand, isBundled ? game : "own", process.stdout.isTTY ? "terminal" : "piped"].join("-");
  runCached(fileURLToPath(url), use, [require, (specifier: string) => import(specifier), url]);
}

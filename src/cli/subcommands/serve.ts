import { type Command, InvalidArgumentError } from "commander";
import { GAME, wholeNumber } from "../arguments.ts";

const MORE = `
Each player has a story of their own, unless the game says
story: { shared: true }, or the data folder already holds a shared world.
A player can invite friends into their story: /help, in play, says how.

A player's first line is their name. A new name chooses a password, and a known
one gives it. Telnet is plain text, passwords included, and so is the page
unless a proxy adds TLS.

Examples:
  rulewright serve lighthouse --telnet 4000
  rulewright serve frontier --option opponents=3 --option size=large
  rulewright serve game.ts --host 0.0.0.0 --data ./world
  rulewright serve game.ts --origin https://game.example --trust-proxy`;

function portNumber(typed: string): number {
  if (/^\d{1,5}$/.test(typed) && Number(typed) < 2 ** 16) return Number(typed);
  throw new InvalidArgumentError("A port is a whole number from 0 to 65535.");
}

function withLimit(typed: string, limits: object = {}): object {
  const [, name, value] = typed.match(/^(\w+)=(\d+(?:\.\d+)?)$/) ?? [];
  if (name !== undefined) return { ...limits, [name]: Number(value) };
  throw new InvalidArgumentError("Write it as connections=200.");
}

/** A value is JSON if it can be, such as 3 or true, and otherwise text. */
function withOption(typed: string, options: object = {}): object {
  const [, name, value = ""] = typed.match(/^([^=]+)=(.*)$/s) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Write it as size=small.");
  try {
    return { ...options, [name]: JSON.parse(value) };
  } catch {
    return { ...options, [name]: value };
  }
}

const withOrigin = (typed: string, origins: string[] = []): string[] => [...origins, typed];

export function addServe(program: Command): void {
  program
    .command("serve")
    .description("serve a game to many players, in browsers and over telnet")
    .argument("<game>", GAME)
    .option("--port <number>", "the port for browsers (default: 7854)", portNumber)
    .option("--telnet <number>", "the port for telnet and MUD clients (default: none)", portNumber)
    .option("--data <folder>", "where accounts and worlds are kept (default: the game's own folder)")
    .option("--private", "give each player a story of their own, even if the game is shared")
    .option("--host <address>", "the address to listen on (default: 127.0.0.1, this machine alone)")
    .option("--origin <url>", "where browsers find the page, if by a name or a proxy; repeatable", withOrigin)
    .option("--trust-proxy [address]", "believe X-Forwarded-For from this proxy (default: one on this machine)")
    .option("--limit <name=number>", "change a limit, such as connections=200; repeatable", withLimit)
    .option("--option <name=value>", "set one of the game's own options, such as size=small; repeatable", withOption)
    .option("--seed <number>", "the seed of a world that is new", wholeNumber)
    .addHelpText("after", MORE)
    .action(async (game: string, options) => (await import("../serving.ts")).serveUntilStopped(game, options));
}

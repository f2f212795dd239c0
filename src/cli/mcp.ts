import { createRequire } from "node:module";
import { Writable } from "node:stream";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { discreetly } from "../host/discretion.ts";
import { createMcpServer } from "../mcp/server.ts";
import { describeFault } from "../node/faults.ts";
import { loadGame } from "../node/load.ts";
import { noting } from "./recording.ts";
import { type Opening, openGame } from "./stored-game.ts";

/** Serves a game over standard input and output, until the input closes. */
export async function serveMcp(game: string, opening: Opening, author: boolean): Promise<void> {
  const output = claimStdout();
  const options = { ...opening, modules: await loadGame(game) };
  const { session, storage } = openGame(author ? options : discreetly(options), (disk) =>
    noting(disk, ({ error }) => error !== undefined && console.error(error)),
  );
  const { version } = createRequire(import.meta.url)("rulewright/package.json");
  const onFault = (error: unknown): void => console.error(describeFault(error));
  serveStdio(() => createMcpServer(session, { author, storage, onFault, version }), {
    transport: new StdioServerTransport(process.stdin, output),
    onerror: ({ message }) => console.error(message),
  });
  // A timer of the game's own would otherwise keep the process alive.
  process.stdin.once("end", () => output.end(() => process.exit(0)));
}

/** Gives the only way left to write to standard output. All else that is written there goes to standard error. */
function claimStdout(): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  return new Writable({ write: (chunk, _, done) => write(chunk, done) });
}

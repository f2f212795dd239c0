import { createRequire } from "node:module";
import { Writable } from "node:stream";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { withPlayerView } from "../host/player-view.ts";
import { createMcpServer } from "../mcp/server.ts";
import { describeFault } from "../node/faults.ts";
import { loadAndWarn } from "./load-game.ts";
import { observedStorage } from "./recording.ts";
import { openGame, type StartOptions } from "./stored-game.ts";

/** Serves a game over standard input and output, until the input closes. */
export async function serveMcp(game: string, startOptions: StartOptions, author: boolean): Promise<void> {
  const output = claimStdout();
  const options = { ...startOptions, modules: await loadAndWarn(game) };
  const { session, storage } = openGame(author ? options : withPlayerView(options), (disk) =>
    observedStorage(disk, ({ error }) => error !== undefined && console.error(error)),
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

/** Returns the only stream that still reaches standard output. Every other write there goes to standard error. */
function claimStdout(): Writable {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  return new Writable({ write: (chunk, _, done) => write(chunk, done) });
}

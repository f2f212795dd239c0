import { describeFault, UsageError } from "../node/faults.ts";
import { printable } from "../node/printable.ts";
import { isLoopback } from "../server/addresses.ts";
import { type GameServer, type ServeOptions, StoreError, serve } from "../server/index.ts";
import { sourceOf } from "../tools/common/sources.ts";
import { loadAndWarn } from "./load-game.ts";

interface Serving extends Omit<ServeOptions, "modules"> {
  readonly origin?: readonly string[];
  readonly option?: ServeOptions["options"];
  readonly limit?: ServeOptions["limits"];
}

/** What the store or the system refuses is for the user to mend, and needs no stack. */
function asUsageError(error: unknown): unknown {
  const isForUser = error instanceof StoreError || (error instanceof Error && "syscall" in error);
  return isForUser ? new UsageError(error.message) : error;
}

function greeting({ title, url, telnet, data, isShared }: GameServer, { host, origin = [] }: Serving): string {
  const lines = [
    `Serving ${title}, with ${isShared ? "one world for all" : "a world for each player"}.`,
    ...[url, ...origin].map((place) => `Play at ${place}`),
    telnet !== undefined && `or with: telnet ${new URL(url).hostname.replace(/[[\]]/g, "")} ${telnet}`,
    `Accounts and worlds are in ${data}`,
    host === undefined || host === "localhost" || isLoopback(host)
      ? "Only this machine can connect; --host changes that."
      : `Other machines can connect to ${host}. Without TLS, their passwords travel as plain text.`,
    "Ctrl-C stops serving it.",
  ];
  return lines.filter(Boolean).join("\n");
}

export async function serveUntilStopped(game: string, options: Serving): Promise<void> {
  const server = await serve({
    ...options,
    modules: await loadAndWarn(game),
    folder: sourceOf(game).folder,
    origins: options.origin,
    limits: options.limit,
    options: options.option,
    onFault: (error) => console.error(`${new Date().toISOString()} fault: ${describeFault(asUsageError(error))}`),
    onLog: (line) => console.log(`${new Date().toISOString()} ${printable(line)}`),
  }).catch((error) => Promise.reject(asUsageError(error)));

  let wasSignalled = false;
  const stop = (): void => {
    // With no listener left, a second signal ends the process at once.
    process.off("SIGINT", stop).off("SIGTERM", stop);
    wasSignalled = true;
    void server.close();
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  console.log(greeting(server, options));
  await server.stopped;
  if (!wasSignalled) throw new UsageError("The server has stopped, because its world has.");
  console.log("The server has stopped.");
}

import { existsSync } from "node:fs";
import { isIP, type Server } from "node:net";
import { join, resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { UsageError } from "../node/faults.ts";
import { gameFolder } from "../node/file-names.ts";
import { readMedia } from "../node/page/game-media.ts";
import { identify, remotePages } from "../node/page/page.ts";
import { watchRules } from "../node/watchdog/index.ts";
import { LoadError } from "../rules/errors.ts";
import { loadOrder } from "../rules/load-order.ts";
import type { Module } from "../rules/module.ts";
import { optionsOf, readOptions } from "../story/game-options.ts";
import { isDeclaredShared } from "../story/shared/module.ts";
import type { Fields } from "../world/json.ts";
import { Accounts } from "./accounts.ts";
import { ConnectionRegistry } from "./connection-registry.ts";
import { type Limits, limitsWith } from "./limits.ts";
import { LOOPBACK, listen, urlOf } from "./listen.ts";
import { LoginLimiter } from "./login-limiter.ts";
import { Invitations } from "./party/invitations.ts";
import { lockFolder } from "./store/index.ts";
import { telnetServer } from "./telnet/index.ts";
import { webServer } from "./web.ts";
import {
  holdsSharedWorld,
  type Invitation,
  PrivateWorlds,
  sharedWorld,
  type WorldStoreOptions,
  type Worlds,
} from "./worlds.ts";

const USUAL_PORT = 7854;

export interface ServeOptions {
  readonly modules: readonly Module[];
  /** Where the paths of the game's pictures, sounds and style sheet begin. The default is the working directory. */
  readonly folder?: string | undefined;
  /** For browsers. The default is 7854, and 0 is any that is free. */
  readonly port?: number | undefined;
  /** The port for telnet, which is off without one. */
  readonly telnet?: number | undefined;
  /** The address to listen on. The default is 127.0.0.1. */
  readonly host?: string | undefined;
  /** The folder of accounts and worlds. The default is the game's own, in the user's data directory. */
  readonly data?: string | undefined;
  /** Gives each player a story of their own, even if the game is shared or `data` holds a shared world. */
  readonly private?: boolean | undefined;
  /** For a world that is new. */
  readonly seed?: number | undefined;
  /** Values for the game's `options`, for each story that is begun or restarted. With none, its owner can choose. */
  readonly options?: Readonly<Fields> | undefined;
  /** Where browsers find the page, if by a name or through a proxy. */
  readonly origins?: readonly string[] | undefined;
  /** Whose X-Forwarded-For to believe: a proxy's address, or true for one on this machine. */
  readonly trustProxy?: string | boolean | undefined;
  readonly limits?: Partial<Limits> | undefined;
  /** scrypt's N, a power of two. The default is 32,768. One under 8,192 is too weak for real passwords. */
  readonly passwordCost?: number | undefined;
  /** The seconds after which a rule is stopped as endless, or never if 0. The default is 3. */
  readonly stuck?: number | undefined;
  /** The default is `console.error`. */
  readonly onFault?: ((error: unknown) => void) | undefined;
  /** Given a line for each login and each refusal. */
  readonly onLog?: ((line: string) => void) | undefined;
}

export interface GameServer {
  readonly title: string;
  readonly url: string;
  readonly port: number;
  readonly telnet: number | undefined;
  readonly data: string;
  /** Whether all the players are in one world. */
  readonly isShared: boolean;
  /** Resolves once it has closed, or has lost its world to another process. */
  readonly stopped: Promise<void>;
  /** Saves, tells the players, and frees the ports and the folder. */
  close(): Promise<void>;
}

/** Serves a game to browsers and to telnet. If it cannot start, it throws and leaves nothing open. */
export function serve(options: ServeOptions): Promise<GameServer> {
  return serveFrom(options, async ({ data, isShared, storeOptions, limits, onClose, close }) => {
    onClose(await lockFolder(data));
    return isShared ? sharedWorld(storeOptions, close) : new PrivateWorlds(storeOptions, limits.idleSeconds);
  });
}

/** What a server's worlds are opened with. */
export interface ServerContext {
  /** The game's id. */
  readonly id: string;
  readonly data: string;
  readonly isShared: boolean;
  readonly storeOptions: WorldStoreOptions;
  readonly limits: Limits;
  /** For word of one that was made in another process. */
  onInvitation(invitation: Invitation): void;
  /** Adds a step to closing. */
  onClose(step: () => Promise<void>): void;
  close(): Promise<void>;
}

/** As `serve`, wherever the worlds may run. */
export async function serveFrom(
  options: ServeOptions,
  openWorlds: (context: ServerContext) => Promise<Worlds>,
): Promise<GameServer> {
  const { modules, seed, host = LOOPBACK, origins, trustProxy, onFault = console.error, onLog = () => {} } = options;
  // To Node, no host means every one.
  if (host === "") throw new UsageError("The host is empty. Give an address, such as 127.0.0.1 or 0.0.0.0.");
  if (typeof trustProxy === "string" && !isIP(trustProxy)) {
    throw new UsageError(`The proxy "${trustProxy}" is not an IP address.`);
  }
  const limits = limitsWith(options.limits);

  // Left to itself, V8 soon collects the whole heap each time that it has grown by a tenth, and every player waits.
  setFlagsFromString("--heap-growing-percent=300");

  const { onClose, close, stopped } = closingSteps();
  const unwatch = watchRules({ stuck: options.stuck, onFault });
  onClose(async () => unwatch());
  try {
    const { id, title } = identify(modules);
    const chosen = checkedOptions(modules, options.options ?? {});
    const page = (await remotePages(title, "serve"))(await readMedia(modules, options.folder ?? "."));
    const data = resolve(options.data ?? usualFolder(id, title));
    const accounts = new Accounts(join(data, "accounts"), options.passwordCost, onFault);
    const { sleepSeconds, holdSeconds, undoTurns } = limits;
    const storeOptions = {
      modules,
      seed,
      options: chosen,
      onFault,
      sleepSeconds,
      holdSeconds,
      undoTurns,
      folder: join(data, "worlds"),
    };
    const isShared = !options.private && (isDeclaredShared(modules) || (await holdsSharedWorld(storeOptions.folder)));
    let onInvitation = (_: Invitation): void => {};
    const worlds = await openWorlds({
      id,
      data,
      isShared,
      storeOptions,
      limits,
      onClose,
      close,
      onInvitation: (one) => onInvitation(one),
    });
    const connections: ConnectionRegistry = new ConnectionRegistry({
      ...{ limits, accounts, worlds, onFault, log: onLog },
      loginLimiter: new LoginLimiter(accounts, limits),
      invitations: isShared ? undefined : new Invitations(join(data, "parties")),
      address: () => (origins?.[0] ? new URL(origins[0]).href : urlOf(host, port)),
      announce: (invitation) => {
        connections.tell(invitation);
        worlds.relay?.(invitation);
      },
    });
    onInvitation = (invitation) => connections.tell(invitation);
    const servers: Server[] = [];
    onClose(async () => {
      const closed = servers.map((server) => new Promise((resolve) => server.close(resolve)));
      await connections.close();
      await Promise.all(closed);
    });
    const open = async (server: Server, wanted: number): Promise<number> => {
      const port = await listen(server, wanted, host);
      servers.push(server.on("error", onFault));
      return port;
    };
    const site = webServer(connections, { page, isShared, host, origins, trustProxy });
    onClose(async () => site.closeAllConnections());
    const port = await open(site, options.port ?? USUAL_PORT);
    const telnet =
      options.telnet === undefined ? undefined : await open(telnetServer(connections, title), options.telnet);
    return { title, url: urlOf(host, port), port, telnet, data, isShared, stopped, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** A bad one must stop the server from starting, and not each player from logging in. With none, players choose. */
function checkedOptions(modules: readonly Module[], given: Readonly<Fields>): Readonly<Fields> | undefined {
  const known = optionsOf(loadOrder(modules));
  try {
    readOptions(known, given);
  } catch (error) {
    throw error instanceof LoadError ? new UsageError(error.message) : error;
  }
  return Object.keys(given).length > 0 ? given : undefined;
}

/** A game that has gained an id keeps the accounts and worlds that it had under its title. */
function usualFolder(id: string, title: string): string {
  const [own, earlier] = [id, title].map((name) => join(gameFolder(name), "server")) as [string, string];
  return !existsSync(own) && existsSync(earlier) ? earlier : own;
}

/** Steps that `close` takes once, the latest first. */
function closingSteps(): Pick<GameServer, "close" | "stopped"> & { onClose(step: () => Promise<void>): void } {
  const steps: (() => Promise<void>)[] = [];
  let begin = (): void => {};
  const stopped = new Promise<void>((resolve) => {
    begin = resolve;
  }).then(async () => {
    for (const step of steps.reverse()) await step();
  });
  const close = (): Promise<void> => {
    begin();
    return stopped;
  };
  return { onClose: (step) => void steps.push(step), close, stopped };
}

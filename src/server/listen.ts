import { once } from "node:events";
import { type AddressInfo, isIPv6, type Server } from "node:net";
import { UsageError } from "../node/faults.ts";
import { reasonFor } from "../world/fault.ts";

export const LOOPBACK = "127.0.0.1";
/** Room for every player to come back at once after a restart. */
const BACKLOG = 4096;

/** Gives the port that was taken. */
export async function listen(server: Server, port: number, host: string): Promise<number> {
  try {
    await once(server.listen({ port, host, backlog: BACKLOG }), "listening");
  } catch (error) {
    throw new UsageError(`The game could not be served. ${reasonFor(error)}`);
  }
  return (server.address() as AddressInfo).port;
}

/** Where this machine's own browser finds a server that listens on `host`. */
export function urlOf(host: string, port: number): string {
  const name = host === "0.0.0.0" || host === "::" ? LOOPBACK : host;
  return `http://${isIPv6(name) ? `[${name}]` : name}:${port}/`;
}

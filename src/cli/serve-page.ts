import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { reasonFor, UsageError } from "../tools/faults.ts";

const LOOPBACK = "127.0.0.1";
/** A browser keeps saves by port, so the same one is used whenever it is free. */
const USUAL_PORT = 7853;

/** Any other name is a site that has pointed its own at this machine. */
const isLocalName = (host = ""): boolean => /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host);

export type Upgrade = (request: IncomingMessage, socket: Duplex, head: Buffer) => void;

/** Serves one page to this machine alone, and gives its address. `upgrade` gets the WebSockets that the page opens. */
export async function servePage(page: string, port: number | undefined, upgrade?: Upgrade): Promise<string> {
  const server = createServer(({ url = "", headers }, response) => {
    const isLocal = isLocalName(headers.host);
    if (!isLocal || url.split("?")[0] !== "/") response.writeHead(isLocal ? 404 : 403).end();
    else response.writeHead(200, { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" }).end(page);
  });
  server.on("upgrade", (request, socket, head) => {
    const { host, origin } = request.headers;
    // A browser lets any site open a WebSocket to this machine, but says which site it is.
    if (upgrade && isLocalName(host) && origin === `http://${host}`) upgrade(request, socket, head);
    else socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
  });
  const listen = async (on: number): Promise<unknown> => once(server.listen(on, LOOPBACK), "listening");
  try {
    await (port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(port));
  } catch (error) {
    throw new UsageError(`The game could not be served. ${reasonFor(error)}`);
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { reasonFor, UsageError } from "../tools/faults.ts";

const LOOPBACK = "127.0.0.1";
/** A browser keeps saves by port, so the same one is used whenever it is free. */
const USUAL_PORT = 7853;

/** Serves one page to this machine alone, and gives its address. */
export async function servePage(page: string, port: number | undefined): Promise<string> {
  const server = createServer(({ url = "", headers }, response) => {
    // Any other name is a site that has pointed its own at this machine.
    const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(headers.host ?? "");
    if (!isLocal || url.split("?")[0] !== "/") response.writeHead(isLocal ? 404 : 403).end();
    else response.writeHead(200, { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" }).end(page);
  });
  const listen = async (on: number): Promise<unknown> => once(server.listen(on, LOOPBACK), "listening");
  try {
    await (port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(port));
  } catch (error) {
    throw new UsageError(`The game could not be served. ${reasonFor(error)}`);
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

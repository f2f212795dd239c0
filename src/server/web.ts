import type { Server } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { isJson } from "../commands/json-actions.ts";
import { VERSION } from "../host/protocol.ts";
import { BlankLines, splitLines } from "../session/blank-lines.ts";
import { clientAddress, isProxy } from "./addresses.ts";
import { Headcount } from "./headcount.ts";
import { LONG_LINE } from "./intake.ts";
import type { Lobby } from "./lobby.ts";
import type { ClosedMessage, LoginMessage } from "./messages.ts";
import { type SiteOptions, siteFor, turnAway } from "./site.ts";
import { batching, destroySoon, type Wire } from "./wire.ts";

/** How long a connection may stay without becoming a WebSocket: time enough to fetch the page slowly. */
const FETCH_MILLISECONDS = 60_000;

export interface WebOptions extends Pick<SiteOptions, "host" | "origins"> {
  readonly page: string;
  readonly isShared: boolean;
  readonly trustProxy?: string | boolean | undefined;
}

export function webServer(lobby: Lobby, { page, isShared, trustProxy, host, origins }: WebOptions): Server {
  const { limits } = lobby.house;
  const sockets = new WebSocketServer({ noServer: true, clientTracking: false, maxPayload: limits.byteBurst });
  const fetching = new Headcount(limits.connections, limits.connectionsPerAddress);
  const releases = new WeakMap<Duplex, () => void>();

  const site = siteFor(page, {
    host,
    origins,
    allowsPrograms: true,
    upgrade: (request, stream, head) =>
      sockets.handleUpgrade(request, stream, head, (socket) => {
        releases.get(stream)?.();
        attend(socket, stream, lobby, wireFor(socket, stream, clientAddress(request, trustProxy), isShared));
      }),
  });

  // The lobby counts only WebSockets, and these have yet to say what they are.
  return site.on("connection", (socket: Socket) => {
    const peer = socket.remoteAddress ?? "";
    const refusal = fetching.refusal(isProxy(peer, trustProxy) ? "::1" : peer);
    if (refusal !== undefined) return turnAway(socket, 503, `${refusal}\n`);
    const uncount = fetching.add(peer);
    const timer = setTimeout(() => socket.destroy(), FETCH_MILLISECONDS);
    const release = (): void => {
      uncount();
      clearTimeout(timer);
    };
    releases.set(socket.once("close", release), release);
  });
}

function wireFor(socket: WebSocket, stream: Duplex, address: string, isShared: boolean): Wire {
  const batch = batching(stream);
  const send = (message: object): void => {
    batch();
    socket.send(JSON.stringify(message));
  };
  return {
    address,
    hasView: true,
    get backlog() {
      return socket.bufferedAmount;
    },
    send,
    ask: (step) => send({ v: VERSION, type: "login", ...step, isShared } satisfies LoginMessage),
    close(reason) {
      send({ v: VERSION, type: "closed", reason } satisfies ClosedMessage);
      socket.close(1000);
      destroySoon(stream);
    },
  };
}

function attend(socket: WebSocket, stream: Duplex, lobby: Lobby, wire: Wire): void {
  // `ws` closes the socket itself after an error, such as a frame that is too large.
  socket.on("error", () => destroySoon(stream));
  const visit = lobby.admit(wire);
  if (visit === undefined) return;
  const { lineBytes, probeSeconds } = lobby.house.limits;
  const blanks = new BlankLines();
  let isPinged = false;
  const probe = setInterval(() => {
    if (isPinged) visit.end("The connection has stopped answering.");
    else socket.ping();
    isPinged = true;
  }, probeSeconds * 1000);

  stream.prependListener("data", (bytes: Buffer) => {
    isPinged = false;
    probe.refresh();
    visit.admits(bytes.length);
  });
  socket.on("message", (data) => {
    const text = String(data);
    for (const line of isJson(text) ? [text] : splitLines(text).flatMap((one) => blanks.inputFor(one) ?? [])) {
      visit.hear(Buffer.byteLength(line) > lineBytes ? LONG_LINE : line);
    }
  });
  socket.on("close", () => {
    clearInterval(probe);
    visit.end();
  });
}

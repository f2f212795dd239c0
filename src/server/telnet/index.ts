import { createServer, type Server, type Socket } from "node:net";
import { stripVTControlCharacters } from "node:util";
import { LONG_LINE } from "../intake.ts";
import type { Lobby } from "../lobby.ts";
import { AYT } from "./codes.ts";
import { type TelnetEvents, TelnetParser } from "./parser.ts";
import { TelnetWire } from "./wire.ts";

/** Any site can make a browser post lines of its choosing to this port. */
const HTTP_REQUEST = /^[A-Z]+ \/\S* HTTP\/\d/;

export function telnetServer(lobby: Lobby, title: string): Server {
  const keepAliveInitialDelay = Math.ceil(lobby.house.limits.probeSeconds) * 1000;
  // Half open, so that a script that has sent all its lines still gets their replies.
  const options = { allowHalfOpen: true, noDelay: true, keepAlive: true, keepAliveInitialDelay };
  return createServer(options, (socket) => attend(socket, lobby, title));
}

function attend(socket: Socket, lobby: Lobby, title: string): void {
  // "close" follows every error. What a refused client sends is read all the same, or it might not see why.
  socket.on("error", () => {}).resume();
  const wire = new TelnetWire(socket, title);
  const visit = lobby.admit(wire);
  if (visit === undefined) return;
  const { terminal } = wire;
  const { lineBytes } = lobby.house.limits;
  let isFirst = true;
  const events: TelnetEvents = {
    line(text) {
      terminal.entered();
      if (isFirst && HTTP_REQUEST.test(text)) visit.end("This port is for telnet, not for browsers.");
      isFirst = false;
      // Arrow keys, in a client with no line editor.
      visit.hear(text.includes("\x1b") ? stripVTControlCharacters(text) : text);
    },
    longLine() {
      terminal.entered();
      visit.hear(LONG_LINE);
    },
    negotiation: (verb, option) => terminal.negotiation(verb, option),
    subnegotiation: (option, parameters) => terminal.subnegotiation(option, parameters),
    command(code) {
      if (code === AYT) terminal.print([{ text: "[Yes]", styles: [] }]);
    },
  };
  const parser = new TelnetParser(events, lineBytes);
  socket.on("data", (bytes) => visit.admits(bytes.length) && parser.write(bytes));
  socket.on("end", () => {
    parser.end();
    visit.finish();
  });
  socket.on("close", () => visit.end());
}

import { createServer, type Server, type Socket } from "node:net";
import { stripVTControlCharacters } from "node:util";
import type { ConnectionRegistry } from "../connection-registry.ts";
import { LONG_LINE } from "../input-queue.ts";
import { AYT } from "./codes.ts";
import { TelnetOutput } from "./output.ts";
import { type TelnetEvents, TelnetParser } from "./parser.ts";

/** Any site can make a browser post lines of its choosing to this port. */
const HTTP_REQUEST = /^[A-Z]+ \/\S* HTTP\/\d/;

export function telnetServer(registry: ConnectionRegistry, title: string): Server {
  const keepAliveInitialDelay = Math.ceil(registry.context.limits.probeSeconds) * 1000;
  // Half open, so that a script that has sent all its lines still gets their replies.
  const options = { allowHalfOpen: true, noDelay: true, keepAlive: true, keepAliveInitialDelay };
  return createServer(options, (socket) => handleSocket(socket, registry, title));
}

function handleSocket(socket: Socket, registry: ConnectionRegistry, title: string): void {
  // "close" follows every error. What a refused client sends is read all the same, or it might not see why.
  socket.on("error", () => {}).resume();
  const output = new TelnetOutput(socket, title);
  const connection = registry.admit(output);
  if (connection === undefined) return;
  const { terminal } = output;
  const { lineBytes } = registry.context.limits;
  let isFirst = true;
  const events: TelnetEvents = {
    line(text) {
      terminal.entered();
      if (isFirst && HTTP_REQUEST.test(text)) connection.end("This port is for telnet, not for browsers.");
      isFirst = false;
      // Arrow keys, in a client with no line editor.
      connection.receiveLine(text.includes("\x1b") ? stripVTControlCharacters(text) : text);
    },
    longLine() {
      terminal.entered();
      connection.receiveLine(LONG_LINE);
    },
    negotiation: (verb, option) => terminal.negotiation(verb, option),
    subnegotiation: (option, parameters) => terminal.subnegotiation(option, parameters),
    command(code) {
      if (code === AYT) terminal.print([{ text: "[Yes]", styles: [] }]);
    },
  };
  const parser = new TelnetParser(events, lineBytes);
  socket.on("data", (bytes) => connection.acceptBytes(bytes.length) && parser.write(bytes));
  socket.on("end", () => {
    parser.end();
    connection.finish();
  });
  socket.on("close", () => connection.end());
}

import { orNothing } from "../world/or-nothing.ts";
import type { Transport } from "./transport.ts";

/** An open WebSocket: a browser's, or one of the `ws` package. */
export interface Socket {
  send(text: string): void;
  close(): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
}

/** One message is one frame of JSON. Any other frame arrives as `undefined`, which each side declines as a bad message. */
export function socketTransport(socket: Socket): Transport {
  let receiver: ((message: unknown) => void) | undefined;
  socket.addEventListener("message", ({ data }) => receiver?.(parseFrame(data)));
  return {
    send: (message) => socket.send(JSON.stringify(message)),
    listen(receive) {
      receiver = receive;
    },
    close() {
      receiver = undefined;
      socket.close();
    },
  };
}

export function parseFrame(data: unknown): unknown {
  return typeof data === "string" ? orNothing(() => JSON.parse(data)) : undefined;
}

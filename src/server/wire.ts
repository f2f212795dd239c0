import type { Writable } from "node:stream";
import type { HostMessage } from "../host/protocol.ts";
import type { LoginStep } from "./messages.ts";

/** How long a closing connection has to take its last words. */
const GRACE_MILLISECONDS = 2000;

/** The way out to one client, in its own protocol. */
export interface Wire {
  readonly address: string;
  readonly hasView: boolean;
  /** The bytes that the network has not yet taken. */
  readonly backlog: number;
  ask(step: LoginStep): void;
  send(message: HostMessage): void;
  close(reason: string): void;
}

const SETTLED = Promise.resolve();

/** Once all that is being sent in this go has been. It is cheaper than `queueMicrotask`, which keeps a context. */
export const soon = (work: () => void): void => void SETTLED.then(work);

/** Gives a function to call before writing. All that is written in one go then leaves in one packet. */
export function batching(stream: Writable): () => void {
  const release = (): void => stream.uncork();
  return () => {
    if (stream.writableCorked > 0) return;
    stream.cork();
    soon(release);
  };
}

/** For a client that will not finish closing. */
export function destroySoon(stream: Writable): void {
  if (stream.destroyed) return;
  const timer = setTimeout(() => stream.destroy(), GRACE_MILLISECONDS);
  stream.once("close", () => clearTimeout(timer));
}

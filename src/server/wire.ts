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

/** Gives a function to call before writing. All that is written in one go then leaves in one packet, after `atLast`. */
export function batching(stream: Writable, atLast?: () => void): () => void {
  let isHolding = false;
  const release = (): void => {
    atLast?.();
    isHolding = false;
    stream.uncork();
  };
  return () => {
    if (isHolding) return;
    isHolding = true;
    stream.cork();
    queueMicrotask(release);
  };
}

/** For a client that will not finish closing. */
export function destroySoon(stream: Writable): void {
  if (stream.destroyed) return;
  const timer = setTimeout(() => stream.destroy(), GRACE_MILLISECONDS);
  stream.once("close", () => clearTimeout(timer));
}

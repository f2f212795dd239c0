import { constants } from "node:os";
import { describeFault } from "../node/faults.ts";
import { watchRules } from "../node/watchdog/index.ts";
import type { Module } from "../rules/module.ts";
import { pollForCtrlC } from "./ctrl-c.ts";
import { Sitting } from "./sitting.ts";
import type { Opening } from "./stored-game.ts";
import { type Playable, playInTerminal } from "./terminal.ts";

/** Plays on this process's own terminal. */
export function playInteractively(modules: readonly Module[], opening: Opening): Promise<void> {
  return playOnOwnTerminal(() => new Sitting(modules, opening));
}

export async function playOnOwnTerminal(sit: () => Playable): Promise<void> {
  const leaving = new AbortController();
  for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => {
      leaving.abort();
      process.exit(128 + constants.signals[signal]);
    });
  }
  const sitting = sit();
  const isInterrupted = pollForCtrlC(process.stdin);
  await playInTerminal(sitting, {
    input: process.stdin,
    output: process.stdout,
    signal: leaving.signal,
    onInterject: (interject) =>
      watchRules({ isInterrupted, onFault: (error) => interject(() => describeFault(error)) }),
  });
}

import { constants } from "node:os";
import { describeFault } from "../node/faults.ts";
import { watchRules } from "../node/watchdog/index.ts";
import type { Module } from "../rules/module.ts";
import { AutosavedGame } from "./autosaved-game.ts";
import { pollForCtrlC } from "./ctrl-c.ts";
import type { StartOptions } from "./stored-game.ts";
import { type Playable, playInTerminal } from "./terminal.ts";

/** Plays on this process's own terminal. */
export function playInteractively(modules: readonly Module[], startOptions: StartOptions): Promise<void> {
  return playOnOwnTerminal(() => new AutosavedGame(modules, startOptions));
}

export async function playOnOwnTerminal(open: () => Playable): Promise<void> {
  const leaving = new AbortController();
  for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"] as const) {
    process.once(signal, () => {
      leaving.abort();
      process.exit(128 + constants.signals[signal]);
    });
  }
  const game = open();
  const isInterrupted = pollForCtrlC(process.stdin);
  await playInTerminal(game, {
    input: process.stdin,
    output: process.stdout,
    signal: leaving.signal,
    onInterject: (interject) =>
      watchRules({ isInterrupted, onFault: (error) => interject(() => describeFault(error)) }),
  });
}

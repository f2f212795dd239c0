// Keeps a game's faults from stopping the process that runs it. There is one watch for all the engines of a thread.

import { url as debuggerUrl } from "node:inspector";
import { isMainThread } from "node:worker_threads";
import { readOptions } from "../../commands/read-options.ts";
import { setWatchdog } from "../../rules/stopping.ts";
import { describeFault } from "../faults.ts";
import { catchBackgroundErrors } from "./background-work.ts";
import { RuleStopper } from "./rule-stopper.ts";

export const STUCK_SECONDS = 3;

export interface WatchOptions {
  /** The seconds after which a rule is stopped, or never if 0. The default is 3. */
  readonly stuck?: number | undefined;
  /** Told of each promise or timeout that a rule left behind, if it fails. The default writes to standard error. */
  readonly onFault?: ((error: unknown) => void) | undefined;
  /** @internal Asked while a rule is taking long, which is stopped if so. */
  readonly isInterrupted?: () => boolean;
}

/** Where they differ, the latest counts. */
let watches: readonly WatchOptions[] = [];
let running: { readonly stopper: RuleStopper; readonly stopCatching: () => void } | undefined;

const latest = <Key extends keyof WatchOptions>(key: Key): WatchOptions[Key] =>
  watches.findLast((watch) => watch[key] !== undefined)?.[key];

function report(error: unknown): void {
  const onFault = latest("onFault");
  if (onFault) onFault(error);
  else console.error(describeFault(error));
}

/** Stops endless rules, and reports failed promises that rules left behind. Returns a function that ends this. */
export function watchRules(options: WatchOptions = {}): () => void {
  readOptions(options, "watchRules", ["stuck", "onFault"], "stuck: 3", ["isInterrupted"]);
  const { stuck = 0 } = options;
  if (!(stuck >= 0)) throw new RangeError(`"stuck" is a number of seconds, or 0 for never, not ${stuck}.`);
  // The inspector reaches no other thread.
  if (!isMainThread) return () => {};
  const watch = { ...options };
  setWatches([...watches, watch]);
  return () => setWatches(watches.filter((other) => other !== watch));
}

function setWatches(given: readonly WatchOptions[]): void {
  watches = given;
  if (watches.length > 0) {
    running ??= { stopper: new RuleStopper(report), stopCatching: catchBackgroundErrors(report) };
    // A rule that waits at a breakpoint is not endless.
    running.stopper.seconds = latest("stuck") ?? (debuggerUrl() === undefined ? STUCK_SECONDS : 0);
    running.stopper.isInterrupted = latest("isInterrupted");
  } else {
    running?.stopper.close();
    running?.stopCatching();
    running = undefined;
  }
  setWatchdog(running?.stopper);
}

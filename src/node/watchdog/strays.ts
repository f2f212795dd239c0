// A rule may start a promise or a timeout and leave it. If that fails, Node would end the process.
import { AsyncLocalStorage, executionAsyncResource } from "node:async_hooks";
import { EngineError, Stopped } from "../../rules/errors.ts";
import { BEAT_MILLISECONDS } from "./interrupter.ts";

const gamesWork = new AsyncLocalStorage<true>();

/** Marks all that `work` starts, and all that that starts in turn, as the game's. */
export const asGamesWork = <Result>(work: () => Result): Result => gamesWork.run(true, work);

/** Reports what the game leaves uncaught, and leaves any other error as fatal as it was. Gives a way to stop. */
export function catchStrays(onStray: (error: EngineError) => void): () => void {
  const onUncaught = (error: unknown): void => {
    if (gamesWork.getStore()) {
      const stray = new EngineError(error, null, "a promise or a timeout that a rule left behind");
      gamesWork.exit(() => onStray(stray));
    } else if (process.listenerCount("uncaughtException") === 1) {
      console.error(error);
      process.exit(1);
    }
  };
  // Node has forgotten whose a microtask was by the time that it reports its error. Of a promise it has not.
  const { queueMicrotask } = globalThis;
  globalThis.queueMicrotask = (task) =>
    gamesWork.getStore() ? void Promise.resolve().then(() => task()) : queueMicrotask(task);
  process.on("uncaughtException", onUncaught);
  return () => {
    globalThis.queueMicrotask = queueMicrotask;
    process.off("uncaughtException", onUncaught);
  };
}

/** Stops such work if it holds up the event loop. No transaction is open, so there is nothing to undo. */
export class EndlessStrays {
  private beats = 0;
  private isStopping = false;

  /** When the event loop has turned. */
  reset(): void {
    this.beats = 0;
    this.isStopping = false;
  }

  /** It runs in the middle of whatever is holding up the event loop. */
  shouldCut(seconds: number): boolean {
    if (this.isStopping) {
      this.reset();
      return true;
    }
    // A chain of promises is in Node's own code for much of the time, so it is counted from when it is first seen.
    const isGames = gamesWork.getStore() === true;
    if (isGames || this.beats > 0) this.beats++;
    if (!isGames || seconds === 0 || this.beats * BEAT_MILLISECONDS < seconds * 1000) return false;
    // A timeout that never ends would keep the process alive.
    clearTimeout(executionAsyncResource() as NodeJS.Timeout);
    // Node aborts if its record of the callbacks under way is left unfinished. This is how it clears that after an
    // uncaught exception, which is reported as usual. The cut waits a beat, for promises to stop being recorded.
    Reflect.get(process, "_fatalException")(new Stopped("It seems to be endless, and was stopped.", true));
    gamesWork.disable();
    this.isStopping = true;
    return false;
  }
}

// Stops an endless rule in two steps. First its transaction is doomed, so that the rule throws if it writes or
// dispatches. One that goes on regardless cannot be in the middle of a write, and is cut off.
import { getHeapStatistics } from "node:v8";
import { EngineError, Stopped } from "../../rules/errors.ts";
import type { Runtime, Transactor } from "../../rules/stopping.ts";
import { saveVariables, type Watchdog } from "../../rules/stopping.ts";
import { counted } from "../counted.ts";
import { Activities } from "./activities.ts";
import { Interrupter } from "./interrupter.ts";
import { asGamesWork, EndlessStrays } from "./strays.ts";

/** What has been stopped once gets this share of the time, so that it does not hold up every turn. */
const SHARE_AFTER_STOP = 1 / 20;
const BEATS_UNTIL_CUT = 3;
/** Less than the longest array, beyond which V8 ends the process. */
const MOST_BYTES = 512 * 2 ** 20;
/** So many dispatches of one transaction may say that they are still working. With more, the loop is around them. */
const MOST_WORKERS = 20;
/** A gap between beats counts for no more than this, since the process may have been suspended. */
const LONGEST_BEAT = 1000;

/** A transaction that is being watched, or a part of one that has been stopped before. */
class Run {
  error: EngineError | undefined = undefined;
  beatsSinceError = 0;
  /** When it was first seen or last made progress, and the memory then. */
  start: { readonly time: number; readonly bytes: number; readonly spare: number } | undefined = undefined;
  workers: Set<unknown> | undefined = undefined;
  /** By name, the parts that have been stopped within it, which are not tried again. */
  stoppedParts: Map<string, EngineError> | undefined = undefined;

  constructor(
    readonly runtime: Runtime,
    readonly outer: Run | undefined,
    readonly part?: string,
  ) {}

  get outermost(): Run {
    return this.outer?.outermost ?? this;
  }
}

function memory(): { readonly bytes: number; readonly spare: number } {
  const { used_heap_size, external_memory, total_available_size } = getHeapStatistics();
  return { bytes: used_heap_size + external_memory, spare: Math.min(MOST_BYTES, total_available_size / 2) };
}

export class Stopper implements Watchdog {
  /** With 0, no rule is too slow. */
  seconds = 0;
  /** Asked while a rule is taking long. */
  isInterrupted: (() => boolean) | undefined = undefined;
  private readonly interrupter: Interrupter;
  private readonly activities = new Activities();
  /** The names of what has been stopped in each engine. */
  private readonly stopped = new WeakMap<Runtime, Set<string>>();
  private current: Run | undefined = undefined;
  /** Set by `forEach`, for the next transaction: that it can be cut off already, or what it is to fail with. */
  private next: "covered" | EngineError | undefined = undefined;
  private lastError: EngineError | undefined = undefined;
  private time = 0;
  private lastBeat = 0;

  constructor(onError: (error: unknown) => void) {
    const strays = new EndlessStrays();
    this.interrupter = new Interrupter({
      shouldCut: () => this.shouldCut(),
      shouldCutLoose: () => strays.shouldCut(this.seconds),
      onPulse: () => strays.reset(),
      onError,
    });
  }

  run<Result>(transactor: Transactor, work: () => Result): Result {
    const { next } = this;
    this.next = undefined;
    if (next instanceof EngineError) throw next;
    const run = new Run(transactor.runtime, this.current);
    return next === "covered" ? this.watch(run, work) : this.watchAndCut(run, work);
  }

  runPart<Result>(runtime: Runtime, name: string, work: () => Result): Result {
    if (!this.current || !this.stopped.get(runtime)?.has(name)) return work();
    const known = this.current.outermost.stoppedParts?.get(name);
    if (known) throw known;
    return this.watchAndCut(new Run(runtime, this.current, name), work);
  }

  noteProgress(): void {
    const run = this.current?.outermost;
    if (run?.start === undefined) return;
    run.workers ??= new Set();
    if (run.workers.size <= MOST_WORKERS && run.workers.add(run.runtime.frame?.args).size <= MOST_WORKERS) {
      run.start = undefined;
    }
  }

  /**
   * Being ready to cut work off costs a third as much as a turn, so here the first transactions of all the items share
   * that. If one is cut off its item is begun again, and this time that transaction fails at once. So `work` must do
   * nothing before its first transaction that it cannot do twice.
   */
  forEach<Item>(transactor: Transactor, items: readonly Item[], work: (item: Item) => void): void {
    let at = 0;
    const doRest = (): void => {
      for (; at < items.length; at++) {
        this.next ??= "covered";
        work(items[at] as Item);
      }
    };
    try {
      while (at < items.length) {
        this.orIfCut([transactor, ...stateOf(transactor.runtime)], doRest, () => {
          this.next = this.lastError;
          this.leave(undefined);
          transactor.runtime.journal.rollBack(null);
          transactor.runtime.journal.doom = undefined;
        });
      }
    } finally {
      this.next = undefined;
    }
  }

  close(): void {
    this.interrupter.close();
  }

  private watchAndCut<Result>(run: Run, work: () => Result): Result {
    // Or the cut that is meant for a loop around this would land here each time.
    if (run.outer?.error) throw run.outer.error;
    return this.orIfCut(
      stateOf(run.runtime),
      () => this.watch(run, work),
      () => {
        this.leave(run.outer);
        throw this.lastError;
      },
    );
  }

  private orIfCut<Result>(state: readonly (object | undefined)[], work: () => Result, onCut: () => Result): Result {
    const restore = saveVariables(state);
    let result: Result | undefined;
    let thrown: [unknown] | undefined;
    const attempt = (): void => {
      try {
        result = work();
      } catch (error) {
        thrown = [error];
      }
    };
    // Marked from outside, since a cut would skip the unmarking.
    const hasEnded = asGamesWork(() => this.interrupter.runOrCut(attempt));
    if (thrown) throw thrown[0];
    if (hasEnded) return result as Result;
    restore();
    return onCut();
  }

  private watch<Result>(run: Run, work: () => Result): Result {
    let result: Result;
    this.current = run;
    if (run.outer === undefined) this.interrupter.start();
    try {
      result = work();
    } finally {
      this.leave(run.outer);
    }
    if (run.error) throw run.error;
    return result;
  }

  private leave(outer: Run | undefined): void {
    this.current = outer;
    this.interrupter.awaitCut();
    if (outer === undefined) this.interrupter.stop();
  }

  /** It runs in the middle of whatever is taking long. */
  private shouldCut(): boolean {
    const { current } = this;
    if (current === undefined) return false;
    const doomed = [current.outermost, current].find(({ error }) => error);
    if (doomed) return ++doomed.beatsSinceError % BEATS_UNTIL_CUT === 0;
    const gap = performance.now() - this.lastBeat;
    this.lastBeat += gap;
    this.time += Math.min(gap, LONGEST_BEAT);
    this.judge(current);
    return false;
  }

  private judge(current: Run): void {
    const { time } = this;
    const { outermost, runtime } = current;
    const used = memory();
    outermost.start ??= { time, ...used };
    const { start } = outermost;
    const activities = this.activities.at(time, runtime);
    const stopped = this.stopped.get(runtime) ?? new Set();
    const limit = this.seconds * 1000 || Infinity;
    const isInterrupted = this.isInterrupted?.();
    const isTooLarge = limit < Infinity && used.bytes - start.bytes > start.spare;
    const repeat = activities.find(({ name, since }) => stopped.has(name) && time - since >= limit * SHARE_AFTER_STOP);
    let reason: string;
    if (isInterrupted) reason = "It was stopped by Ctrl-C.";
    else if (isTooLarge) reason = "It seems to be endless, and was stopped before it used up the memory.";
    else if (repeat) reason = "It seems to be endless, and was stopped again.";
    else if (time - start.time < limit) return;
    else reason = `It seems to be endless, and was stopped after ${counted(this.seconds, "second")}.`;

    // The one at fault is the innermost that has lasted, and not whichever it happens to be calling.
    const halfway = (time + (repeat?.since ?? start.time)) / 2;
    const lasting = activities.filter(({ since }) => since <= halfway);
    const culprit = lasting.at(-1);
    for (const one of [culprit, lasting.findLast(({ isPart }) => isPart)]) {
      if (one && !isInterrupted) this.stopped.set(runtime, stopped.add(one.name));
    }
    const part = repeat && !isInterrupted ? current.part : undefined;
    const error = new EngineError(stoppedHere(reason, part === undefined), culprit?.rule ?? null, culprit?.name);
    if (part !== undefined) outermost.stoppedParts = new Map(outermost.stoppedParts).set(part, error);
    (part === undefined ? outermost : current).error = error;
    this.lastError = runtime.journal.doom = error;
    if (part === undefined) outermost.runtime.journal.doom = error;
  }
}

/** The objects whose fields a transaction changes and puts back. */
const stateOf = (runtime: Runtime): (object | undefined)[] => [runtime, runtime.sharing, runtime.tracer];

/** The author's line may be far below the engine's. */
function stoppedHere(reason: string, undoesAll: boolean): Stopped {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 200;
  const stopped = new Stopped(reason, undoesAll);
  Error.stackTraceLimit = stackTraceLimit;
  return stopped;
}

// Stops an endless rule in two steps. First its transaction is marked as failed, so the rule throws if it writes or
// dispatches. If it runs on even so, it cannot be in the middle of a write, and is terminated.
import { getHeapStatistics } from "node:v8";
import { EngineError, Stopped } from "../../rules/errors.ts";
import type { Runtime, Transactor } from "../../rules/stopping.ts";
import { saveVariables, type Watchdog } from "../../rules/stopping.ts";
import { counted } from "../counted.ts";
import { BackgroundWorkStopper, inGameContext, outsideGameContext } from "./background-work.ts";
import { Interrupter } from "./interrupter.ts";
import { RunningRules } from "./running-rules.ts";

/** What has been stopped once gets this share of the time, so that it does not hold up every turn. */
const SHARE_AFTER_STOP = 1 / 20;
const CHECKS_UNTIL_TERMINATION = 3;
/** Less than the longest array, beyond which V8 ends the process. */
const MOST_BYTES = 512 * 2 ** 20;
/** How many dispatches of one transaction may report progress. With more, an endless loop may be making them. */
const MAX_PROGRESS_REPORTERS = 20;
/** A gap between checks counts for no more than this, since the process may have been suspended. */
const LONGEST_GAP = 1000;

/** A transaction that is being watched, or a part of one that has been stopped before. */
class Run {
  error: EngineError | undefined = undefined;
  checksSinceError = 0;
  /** When it was first seen or last made progress, and the memory then. */
  start: { readonly time: number; readonly bytes: number; readonly spare: number } | undefined = undefined;
  progressReporters: Set<unknown> | undefined = undefined;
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

export class RuleStopper implements Watchdog {
  /** With 0, no rule is too slow. */
  seconds = 0;
  /** Asked while a rule is taking long. */
  isInterrupted: (() => boolean) | undefined = undefined;
  private readonly interrupter: Interrupter;
  private readonly runningRules = new RunningRules();
  /** The names of what has been stopped in each engine. */
  private readonly stopped = new WeakMap<Runtime, Set<string>>();
  private current: Run | undefined = undefined;
  /**
   * Set by `forEach` for the next transaction: "covered" if it can be terminated already, or the error to fail with.
   */
  private next: "covered" | EngineError | undefined = undefined;
  private lastError: EngineError | undefined = undefined;
  private time = 0;
  private lastCheck = 0;

  constructor(onError: (error: unknown) => void) {
    const background = new BackgroundWorkStopper();
    this.interrupter = new Interrupter({
      shouldTerminate: () => this.shouldTerminate(),
      shouldTerminateOther: () => background.shouldTerminate(this.seconds),
      onHeartbeat: () => background.reset(),
      onError,
    });
  }

  run<Result>(transactor: Transactor, work: () => Result): Result {
    const { next } = this;
    this.next = undefined;
    if (next instanceof EngineError) throw next;
    const run = new Run(transactor.runtime, this.current);
    return next === "covered" ? inGameContext(() => this.watch(run, work)) : this.watchTerminable(run, work);
  }

  get hasStopped(): boolean {
    return this.lastError !== undefined;
  }

  runPart<Input, Result>(runtime: Runtime, name: string, work: (input: Input) => Result, input: Input): Result {
    if (!this.current || !this.stopped.get(runtime)?.has(name)) return work(input);
    const known = this.current.outermost.stoppedParts?.get(name);
    if (known) throw known;
    return this.watchTerminable(new Run(runtime, this.current, name), () => work(input));
  }

  noteProgress(): void {
    const run = this.current?.outermost;
    if (run?.start === undefined) return;
    run.progressReporters ??= new Set();
    if (
      run.progressReporters.size <= MAX_PROGRESS_REPORTERS &&
      run.progressReporters.add(run.runtime.frame?.args).size <= MAX_PROGRESS_REPORTERS
    ) {
      run.start = undefined;
    }
  }

  /** Making work terminable can cost more than a turn, so here the first transactions of all the items share that. */
  forEach<Item>(
    transactorOf: (item: Item) => Transactor | undefined,
    items: Iterable<Item>,
    work: (item: Item) => void,
  ): void {
    // Within a transaction there is no outermost one to cover.
    if (this.current) {
      for (const item of items) work(item);
      return;
    }
    const rest = items[Symbol.iterator]();
    let item = rest.next();
    let saved: { readonly transactor: Transactor; readonly restore: () => void } | undefined;
    const doRest = (): void => {
      for (; !item.done; item = rest.next()) {
        const transactor = transactorOf(item.value);
        if (transactor && transactor !== saved?.transactor)
          saved = { transactor, restore: saveState(transactor.runtime, transactor) };
        if (transactor) this.next ??= "covered";
        work(item.value);
        this.next = undefined;
      }
    };
    const recover = (): void => {
      const { transactor, restore } = saved as NonNullable<typeof saved>;
      restore();
      this.next = this.lastError;
      this.leave(undefined);
      transactor.runtime.journal.rollBack(null);
      transactor.runtime.journal.fatalError = undefined;
    };
    try {
      this.next = undefined;
      while (!item.done) this.runOrRecover(() => outsideGameContext(doRest), recover);
    } finally {
      this.next = undefined;
    }
  }

  close(): void {
    this.interrupter.close();
  }

  private watchTerminable<Result>(run: Run, work: () => Result): Result {
    // Otherwise the termination meant for a loop around this would land here each time.
    if (run.outer?.error) throw run.outer.error;
    const restore = saveState(run.runtime);
    return this.runOrRecover(
      () => this.watch(run, work),
      () => {
        restore();
        this.leave(run.outer);
        throw this.lastError;
      },
    );
  }

  private runOrRecover<Result>(work: () => Result, onTerminated: () => Result): Result {
    let result: Result | undefined;
    let thrown: [unknown] | undefined;
    const attempt = (): void => {
      try {
        result = work();
      } catch (error) {
        thrown = [error];
      }
    };
    // The context is entered outside the terminable call, since a termination would skip leaving it.
    const hasEnded = inGameContext(() => this.interrupter.runTerminable(attempt));
    if (thrown) throw thrown[0];
    return hasEnded ? (result as Result) : onTerminated();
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
    this.interrupter.awaitTermination();
    if (outer === undefined) this.interrupter.stop();
  }

  /** It runs in the middle of whatever is taking long. */
  private shouldTerminate(): boolean {
    const { current } = this;
    if (current === undefined) return false;
    const doomed = [current.outermost, current].find(({ error }) => error);
    if (doomed) return ++doomed.checksSinceError % CHECKS_UNTIL_TERMINATION === 0;
    const gap = performance.now() - this.lastCheck;
    this.lastCheck += gap;
    this.time += Math.min(gap, LONGEST_GAP);
    this.failIfEndless(current);
    return false;
  }

  private failIfEndless(current: Run): void {
    const { time } = this;
    const { outermost, runtime } = current;
    const used = memory();
    outermost.start ??= { time, ...used };
    const { start } = outermost;
    const runningRules = this.runningRules.at(time, runtime);
    const stopped = this.stopped.get(runtime) ?? new Set();
    const limit = this.seconds * 1000 || Infinity;
    const isInterrupted = this.isInterrupted?.();
    const isTooLarge = limit < Infinity && used.bytes - start.bytes > start.spare;
    const repeat = runningRules.find(
      ({ name, since }) => stopped.has(name) && time - since >= limit * SHARE_AFTER_STOP,
    );
    let reason: string;
    if (isInterrupted) reason = "It was stopped by Ctrl-C.";
    else if (isTooLarge) reason = "It seems to be endless, and was stopped before it used up the memory.";
    else if (repeat) reason = "It seems to be endless, and was stopped again.";
    else if (time - start.time < limit) return;
    else reason = `It seems to be endless, and was stopped after ${counted(this.seconds, "second")}.`;

    // The one at fault is the innermost that has lasted, and not whichever it happens to be calling.
    const halfway = (time + (repeat?.since ?? start.time)) / 2;
    const lasting = runningRules.filter(({ since }) => since <= halfway);
    const culprit = lasting.at(-1);
    for (const one of [culprit, lasting.findLast(({ isPart }) => isPart)]) {
      if (one && !isInterrupted) this.stopped.set(runtime, stopped.add(one.name));
    }
    const part = repeat && !isInterrupted ? current.part : undefined;
    const error = new EngineError(stoppedHere(reason, part === undefined), culprit?.rule ?? null, culprit?.name);
    if (part !== undefined) outermost.stoppedParts = new Map(outermost.stoppedParts).set(part, error);
    (part === undefined ? outermost : current).error = error;
    this.lastError = runtime.journal.fatalError = error;
    if (part === undefined) outermost.runtime.journal.fatalError = error;
  }
}

/** Gives a function that puts back what a transaction changes and would have put back itself. */
function saveState(runtime: Runtime, transactor?: Transactor): () => void {
  const restore = saveVariables([transactor, runtime, runtime.hooks, runtime.tracer]);
  const { reads } = runtime.store;
  return () => {
    restore();
    runtime.store.reads = reads;
  };
}

/** The author's line may be far below the engine's. */
function stoppedHere(reason: string, undoesAll: boolean): Stopped {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 200;
  const stopped = new Stopped(reason, undoesAll);
  Error.stackTraceLimit = stackTraceLimit;
  return stopped;
}

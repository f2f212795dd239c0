// What the engine offers to a shell that stops endless rules from outside. Only the shell can do the stopping.
import type { Kernel } from "./kernel.ts";
import type { Part, Runtime } from "./runtime.ts";

export type { Part, Runtime };

/** An engine's kernel, as a watchdog sees it. */
export interface Transactor {
  readonly runtime: Runtime;
}

export interface Watchdog {
  /** Runs an outermost transaction, short of its commit. If it has to stop it, it throws an engine failure. */
  run<Result>(transactor: Transactor, work: () => Result): Result;
  /** Whether it has ever stopped anything. Until then, a part needs no watching of its own. */
  readonly hasStopped: boolean;
  /** As `run`, for a part of a transaction that fails alone. */
  runPart<Input, Result>(runtime: Runtime, name: string, work: (input: Input) => Result, input: Input): Result;
  /** As `forEachWatched`. */
  forEach<Item>(
    transactorOf: (item: Item) => Transactor | undefined,
    items: Iterable<Item>,
    work: (item: Item) => void,
  ): void;
  noteProgress(): void;
}

export let watchdog: Watchdog | undefined;

export function setWatchdog(given: Watchdog | undefined): void {
  watchdog = given;
}

/**
 * As `items.forEach(work)`, but cheaper to watch. If an item's first transaction has to be stopped, the item is begun again,
 * and that transaction then fails at once. So `work` must do nothing before it that it cannot do twice. Where the items
 * differ, `kernel` is a function, which gives nothing for one that cannot be begun again.
 */
export function forEachWatched<Item>(
  kernel: Kernel | ((item: Item) => Kernel | undefined),
  items: Iterable<Item>,
  work: (item: Item) => void,
): void {
  const kernelOf = typeof kernel === "function" ? kernel : () => kernel;
  if (watchdog) watchdog.forEach(kernelOf as (item: Item) => Transactor | undefined, items, work);
  else for (const item of items) work(item);
}

/** Call it on each pass of a loop that is sure to end but may take seconds, so that it is not stopped as endless. */
export function stillWorking(): void {
  watchdog?.noteProgress();
}

const variables: (() => () => void)[] = [];

/**
 * Stopping an endless rule skips its `finally` blocks. A variable that one of those puts back is named here, once,
 * and is then put back all the same.
 */
export function restoreOnStop<Value>(get: () => Value, set: (value: Value) => unknown): void {
  variables.push(() => {
    const value = get();
    return () => set(value);
  });
}

/** Gives a function that returns all such variables, and the fields of these objects, to what they are now. */
export function saveVariables(objects: readonly (object | undefined)[]): () => void {
  const restorers = variables.map((save) => save());
  const copies = objects.map((object) => ({ ...object }));
  return () => {
    for (const restore of restorers) restore();
    for (const [at, object] of objects.entries()) if (object) Object.assign(object, copies[at]);
  };
}

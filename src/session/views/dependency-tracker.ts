import type { Engine } from "../../commands/engine.ts";
import { EngineError, type Failure } from "../../rules/errors.ts";
import { pass } from "../../rules/verdict.ts";
import { Changes } from "../../world/changes.ts";
import { VOLATILE } from "../../world/state-parts.ts";
import { ReadIndex, Run } from "./read-index.ts";

/** A computation over the world. `onStale` is called once when anything that its last run read is written. */
export class Computation {
  lastRun: Run | undefined = undefined;

  constructor(readonly onStale: () => void) {}

  drop(): void {
    if (this.lastRun) this.lastRun.onStale = undefined;
  }
}

/** Runs computations without keeping what they write, and tells which of them later writes have made stale. */
export class DependencyTracker {
  private readonly readers = new ReadIndex();
  /** There are none before the first run, so a world that nobody views never notes its changes. */
  private changes: Changes | undefined = undefined;

  constructor(
    private readonly engine: Engine,
    private readonly onFault: (failure: Failure) => void,
  ) {}

  /** Returns nothing if the work fails or asks. Given a computation, it records what was read. */
  run<Value>(work: () => Value, computation?: Computation): Value | undefined {
    const { kernel } = this.engine;
    const { store } = kernel;
    if (this.changes === undefined) {
      this.changes = new Changes();
      store.changes.push(this.changes);
    }
    computation?.drop();
    if (computation) computation.lastRun = new Run(this.readers, computation.onStale);
    let value: Value | undefined;
    const transaction = (): typeof pass => {
      value = work();
      return pass;
    };
    store.reads = computation?.lastRun;
    try {
      // Tentative, so that a question asked here does not displace one that is waiting.
      kernel.tentatively(
        () => this.engine.transact(transaction),
        () => false,
      );
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      this.onFault(error.failure);
    } finally {
      store.reads = undefined;
    }
    return value;
  }

  /** Marks as stale each computation that read something written since the last call. */
  expireChanged(): void {
    const { store } = this.engine.kernel;
    const expire = (part: string): void => this.readers.expire(part);
    for (const changes of this.changes?.take() ?? []) store.partsChanged(changes, expire);
    expire(VOLATILE);
  }

  expireAll(): void {
    this.readers.expireAll();
  }
}

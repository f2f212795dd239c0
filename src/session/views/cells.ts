import type { Engine } from "../../commands/engine.ts";
import { EngineError, type Failure } from "../../rules/errors.ts";
import { pass } from "../../rules/verdict.ts";
import { Changes } from "../../world/changes.ts";
import { VOLATILE } from "../../world/watch.ts";
import { Readers, Reading } from "./readers.ts";

/** A computation over the world, which is told once if what its last run read has been written. */
export class Cell {
  reading: Reading | undefined = undefined;

  constructor(readonly onStale: () => void) {}

  drop(): void {
    if (this.reading) this.reading.onStale = undefined;
  }
}

/** Runs computations without keeping what they write, and tells which of them later writes have made stale. */
export class Cells {
  private readonly readers = new Readers();
  /** There are none before the first run, so a world that nobody views never notes its changes. */
  private changes: Changes | undefined = undefined;

  constructor(
    private readonly engine: Engine,
    private readonly onFault: (failure: Failure) => void,
  ) {}

  /** Gives nothing if the work fails or asks. With a cell, it notes what was read. */
  run<Value>(work: () => Value, cell?: Cell): Value | undefined {
    const { kernel } = this.engine;
    const { store } = kernel;
    if (this.changes === undefined) {
      this.changes = new Changes();
      store.changes.push(this.changes);
    }
    cell?.drop();
    if (cell) cell.reading = new Reading(this.readers, cell.onStale);
    let value: Value | undefined;
    const transaction = (): typeof pass => {
      value = work();
      return pass;
    };
    store.reads = cell?.reading;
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

  /** Tells each cell that read something written since the last time. */
  spread(): void {
    const { store } = this.engine.kernel;
    const expire = (part: string): void => this.readers.expire(part);
    for (const changes of this.changes?.take() ?? []) store.partsChanged(changes, expire);
    expire(VOLATILE);
  }

  touchAll(): void {
    this.readers.expireAll();
  }
}

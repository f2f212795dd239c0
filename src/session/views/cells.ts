import type { Engine } from "../../commands/engine.ts";
import { EngineError, type Failure } from "../../rules/errors.ts";
import { pass } from "../../rules/verdict.ts";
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
  private written = new Set<string>();

  constructor(
    private readonly engine: Engine,
    private readonly onFault: (failure: Failure) => void,
  ) {}

  /** Gives nothing if the work fails or asks. With a cell, it notes what was read. */
  run<Value>(work: () => Value, cell?: Cell): Value | undefined {
    const { transactor } = this.engine;
    const { store } = transactor.runtime;
    cell?.drop();
    if (cell) cell.reading = new Reading(this.readers, cell.onStale);
    let value: Value | undefined;
    const transaction = (): typeof pass => {
      value = work();
      return pass;
    };
    store.writes = undefined;
    store.reads = cell?.reading;
    try {
      // Tentative, so that a question asked here does not displace one that is waiting.
      transactor.tentatively(
        () => this.engine.transact(transaction),
        () => false,
      );
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      this.onFault(error.failure);
    } finally {
      store.reads = undefined;
      // Until the first run no write matters, so a world that nobody views never notes them.
      store.writes = this.written;
    }
    return value;
  }

  /** Tells each cell that read something written since the last time. */
  spread(): void {
    this.written.add(VOLATILE);
    for (const part of this.written) this.readers.expire(part);
    // Not `clear()`: V8 links the old table to the next, and the chain keeps everything in it from being collected young.
    this.written = new Set();
    const { store } = this.engine.transactor.runtime;
    store.writes &&= this.written;
  }

  touchAll(): void {
    this.readers.expireAll();
  }
}

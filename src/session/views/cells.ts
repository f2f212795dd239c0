import type { Engine } from "../../commands/engine.ts";
import { EngineError, type Failure } from "../../rules/errors.ts";
import { pass } from "../../rules/verdict.ts";
import { VOLATILE } from "../../world/watch.ts";

/** A computation over the world, with the parts that it last read. */
export class Cell {
  reads: ReadonlySet<string> = new Set();

  constructor(readonly onStale: () => void) {}
}

/** Runs computations without keeping what they write, and tells which of them later writes have made stale. */
export class Cells {
  private readonly readers = new Map<string, Set<Cell>>();
  private readonly written = new Set<string>();

  constructor(
    private readonly engine: Engine,
    private readonly onFault: (failure: Failure) => void,
  ) {
    engine.transactor.runtime.store.writes = this.written;
  }

  /** Gives nothing if the work fails or asks. With a cell, it notes what was read. */
  run<Value>(work: () => Value, cell?: Cell): Value | undefined {
    const { transactor } = this.engine;
    const { store } = transactor.runtime;
    const reads = cell && new Set<string>();
    let value: Value | undefined;
    const transaction = (): typeof pass => {
      value = work();
      return pass;
    };
    store.writes = undefined;
    store.reads = reads;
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
      store.writes = this.written;
    }
    if (cell && reads) this.subscribe(cell, reads);
    return value;
  }

  drop(cell: Cell): void {
    this.subscribe(cell, new Set());
  }

  /** Tells each cell that read something written since the last time. */
  spread(): void {
    this.written.add(VOLATILE);
    for (const part of this.written) for (const cell of this.readers.get(part) ?? []) cell.onStale();
    this.written.clear();
  }

  touchAll(): void {
    for (const part of this.readers.keys()) this.written.add(part);
  }

  private subscribe(cell: Cell, reads: ReadonlySet<string>): void {
    for (const part of cell.reads) {
      if (reads.has(part)) continue;
      const cells = this.readers.get(part);
      if (cells?.delete(cell) && cells.size === 0) this.readers.delete(part);
    }
    for (const part of reads) {
      if (!cell.reads.has(part)) this.readers.set(part, (this.readers.get(part) ?? new Set<Cell>()).add(cell));
    }
    cell.reads = reads;
  }
}

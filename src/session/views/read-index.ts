import type { Watch } from "../../world/state-parts.ts";

const SPARE_RUNS = 8;
const SPARE_PARTS = 10_000;

/** One run of a computation. It is over once anything that it read is written, or another run takes its place. */
export class Run implements Watch {
  constructor(
    private readonly readers: ReadIndex,
    /** There is none once it is over. */
    public onStale: (() => void) | undefined,
  ) {}

  add(part: string): void {
    this.readers.note(part, this);
  }

  expire(): void {
    const { onStale } = this;
    this.onStale = undefined;
    onStale?.();
  }
}

const isCurrent = (run: Run): boolean => run.onStale !== undefined;

/** The runs that have read one part of the state. */
interface PartReaders {
  last: Run;
  earlier: Run[] | undefined;
  sweepAt: number;
}

/**
 * The runs that have read each part of the state. Removing a run as it expires would cost more than
 * its reads did, so expired runs are swept out when a list has doubled.
 */
export class ReadIndex {
  private readonly byPart = new Map<string, PartReaders>();
  private sweepAt = SPARE_PARTS;

  note(part: string, run: Run): void {
    const entry = this.byPart.get(part);
    if (entry === undefined) this.open(part, run);
    else if (entry.last !== run) {
      if (isCurrent(entry.last)) keep(entry, entry.last);
      entry.last = run;
    }
  }

  expire(part: string): void {
    const entry = this.byPart.get(part);
    if (entry === undefined) return;
    entry.last.expire();
    for (const run of entry.earlier ?? []) run.expire();
    entry.earlier = undefined;
  }

  expireAll(): void {
    for (const part of this.byPart.keys()) this.expire(part);
  }

  private open(part: string, last: Run): void {
    if (this.byPart.size >= this.sweepAt) {
      for (const [old, entry] of this.byPart) {
        if (!isCurrent(entry.last) && !entry.earlier?.some(isCurrent)) this.byPart.delete(old);
      }
      this.sweepAt = 2 * this.byPart.size + SPARE_PARTS;
    }
    this.byPart.set(part, { last, earlier: undefined, sweepAt: SPARE_RUNS });
  }
}

function keep(entry: PartReaders, run: Run): void {
  entry.earlier ??= [];
  const { earlier } = entry;
  if (earlier.length >= entry.sweepAt) {
    // In place, since a new list would live long enough to burden the collector.
    let kept = 0;
    for (const one of earlier) if (isCurrent(one)) earlier[kept++] = one;
    earlier.length = kept;
    entry.sweepAt = 2 * kept + SPARE_RUNS;
  }
  earlier.push(run);
}

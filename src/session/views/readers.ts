import type { Watch } from "../../world/watch.ts";

const SPARE_READINGS = 8;
const SPARE_PARTS = 10_000;

/** One run of a computation. It is over once anything that it read is written, or another run takes its place. */
export class Reading implements Watch {
  constructor(
    private readonly readers: Readers,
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

const isCurrent = (reading: Reading): boolean => reading.onStale !== undefined;

/** Those who have read one part. */
interface Roll {
  last: Reading;
  earlier: Reading[] | undefined;
  sweepAt: number;
}

/**
 * Who has read each part of the state. Nobody is ever looked for in order to be struck off, which would cost more than
 * the reading did: those that are over are swept out when a list has doubled.
 */
export class Readers {
  private readonly rolls = new Map<string, Roll>();
  private sweepAt = SPARE_PARTS;

  note(part: string, reading: Reading): void {
    const roll = this.rolls.get(part);
    if (roll === undefined) this.open(part, reading);
    else if (roll.last !== reading) {
      if (isCurrent(roll.last)) keep(roll, roll.last);
      roll.last = reading;
    }
  }

  expire(part: string): void {
    const roll = this.rolls.get(part);
    if (roll === undefined) return;
    roll.last.expire();
    for (const reading of roll.earlier ?? []) reading.expire();
    roll.earlier = undefined;
  }

  expireAll(): void {
    for (const part of this.rolls.keys()) this.expire(part);
  }

  private open(part: string, last: Reading): void {
    if (this.rolls.size >= this.sweepAt) {
      for (const [old, roll] of this.rolls) {
        if (!isCurrent(roll.last) && !roll.earlier?.some(isCurrent)) this.rolls.delete(old);
      }
      this.sweepAt = 2 * this.rolls.size + SPARE_PARTS;
    }
    this.rolls.set(part, { last, earlier: undefined, sweepAt: SPARE_READINGS });
  }
}

function keep(roll: Roll, reading: Reading): void {
  roll.earlier ??= [];
  const { earlier } = roll;
  if (earlier.length >= roll.sweepAt) {
    // In place, since a new list would live long enough to burden the collector.
    let kept = 0;
    for (const one of earlier) if (isCurrent(one)) earlier[kept++] = one;
    earlier.length = kept;
    roll.sweepAt = 2 * kept + SPARE_READINGS;
  }
  earlier.push(reading);
}

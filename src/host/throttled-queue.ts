import type { Job, JobQueue } from "./scheduling.ts";

/** The most milliseconds of work that can be saved up, and so the longest that it holds up anything else. */
const BURST = 5;

/** Limits work to a share of the time. Jobs run at once while there is credit, and otherwise queue. */
export class ThrottledQueue implements JobQueue {
  private readonly waiting = new Set<Job>();
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  /** The milliseconds that could be spent as of `creditTime`. */
  private credit = BURST;
  private creditTime = performance.now();

  constructor(
    private readonly share: number,
    /** The milliseconds of work that each job leads to later. */
    private readonly laterCost = 0,
  ) {
    if (!(share > 0 && share <= 1)) throw new RangeError(`A share of the time is above 0 and at most 1, not ${share}.`);
  }

  add(job: Job): void {
    if (this.timer !== undefined) this.waiting.add(job);
    else if (this.hasCredit()) this.run(job);
    else {
      this.waiting.add(job);
      this.drain();
    }
  }

  delete(job: Job): void {
    if (!this.waiting.delete(job) || this.waiting.size > 0) return;
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private drain(): void {
    this.timer = undefined;
    for (const job of this.waiting) {
      if (!this.hasCredit()) {
        this.timer = setTimeout(() => this.drain(), (1 - this.credit) / this.share);
        return;
      }
      this.waiting.delete(job);
      this.run(job);
    }
  }

  private hasCredit(): boolean {
    this.updateCredit(0);
    return this.credit > 0;
  }

  private run(job: Job): void {
    job();
    this.credit -= this.laterCost;
    this.updateCredit(1);
  }

  /** Each millisecond since the last update earns `share` and spends `cost`. */
  private updateCredit(cost: number): void {
    const now = performance.now();
    const credit = this.credit + (now - this.creditTime) * (this.share - cost);
    // One long pause, for a collection say, must not be paid for over the next many seconds.
    this.credit = Math.max(-BURST, Math.min(BURST, credit));
    this.creditTime = now;
  }
}

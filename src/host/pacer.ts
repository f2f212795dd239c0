/** The most milliseconds of work that can be saved up, and so the longest that it holds up anything else. */
const BURST = 5;

/** Keeps work that can wait to a share of the time. While there is time it is done at once, and otherwise in turn. */
export class Pacer<Job> {
  private readonly waiting = new Set<Job>();
  private timer: ReturnType<typeof setTimeout> | undefined = undefined;
  /** The milliseconds that could be spent as of `reckoned`. */
  private credit = BURST;
  private reckoned = performance.now();

  constructor(
    private readonly share: number,
    private readonly work: (job: Job) => void,
  ) {
    if (!(share > 0 && share <= 1)) throw new RangeError(`A share of the time is above 0 and at most 1, not ${share}.`);
  }

  /** A job that is already waiting keeps its place, and is done once. */
  add(job: Job): void {
    this.waiting.add(job);
    if (this.timer === undefined) this.drain();
  }

  delete(job: Job): void {
    if (!this.waiting.delete(job) || this.waiting.size > 0) return;
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private drain(): void {
    this.timer = undefined;
    this.reckon(0);
    for (const job of this.waiting) {
      if (this.credit <= 0) {
        this.timer = setTimeout(() => this.drain(), (1 - this.credit) / this.share);
        return;
      }
      this.waiting.delete(job);
      this.work(job);
      this.reckon(1);
    }
  }

  /** Each millisecond since the last time has earned the share, and cost this. */
  private reckon(cost: number): void {
    const now = performance.now();
    const credit = this.credit + (now - this.reckoned) * (this.share - cost);
    // One long pause, for a collection say, must not be paid for over the next many seconds.
    this.credit = Math.max(-BURST, Math.min(BURST, credit));
    this.reckoned = now;
  }
}

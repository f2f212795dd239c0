import { getHeapStatistics } from "node:v8";
import type { Limit } from "./terms.ts";

const LOOK_EVERY_MS = 100;
/** Taken now, since the one that stands in for it during a search is slow. */
const now = performance.now.bind(performance);

export class Budget {
  /** Counts effort without the clock, so that two runs share it out alike. */
  work = 0;
  exceeded: Limit | undefined = undefined;
  private readonly start = now();
  private nextLook = 0;
  private readonly bytes: number;

  constructor(
    private readonly limit: number,
    megabytes: number,
    private readonly onLook: (spent: number) => void,
  ) {
    // Past Node's own limit there would be a crash in place of a report.
    this.bytes = Math.min(megabytes * 2 ** 20, getHeapStatistics().heap_size_limit * 0.75);
  }

  get seconds(): number {
    return (now() - this.start) / 1000;
  }

  /** False once there is nothing left. */
  spend(work: number): boolean {
    this.work += work;
    if (this.exceeded === undefined && now() >= this.nextLook) this.look();
    return this.exceeded === undefined;
  }

  private look(): void {
    this.nextLook = now() + LOOK_EVERY_MS;
    const [time, memory] = [this.seconds / this.limit, getHeapStatistics().used_heap_size / this.bytes];
    if (memory >= 1) this.exceeded = "memory";
    else if (time >= 1) this.exceeded = "time";
    this.onLook(Math.min(1, Math.max(time, memory)));
  }
}

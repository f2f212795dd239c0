import { getHeapStatistics } from "node:v8";
import type { Limit } from "./terms.ts";

const LOOK_EVERY_MS = 100;

export class Budget {
  /** Counts effort without the clock, so that two runs share it out alike. */
  work = 0;
  exceeded: Limit | undefined = undefined;
  private readonly start = performance.now();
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
    return (performance.now() - this.start) / 1000;
  }

  /** False once there is nothing left. */
  spend(work: number): boolean {
    this.work += work;
    if (this.exceeded === undefined && performance.now() >= this.nextLook) this.look();
    return this.exceeded === undefined;
  }

  private look(): void {
    this.nextLook = performance.now() + LOOK_EVERY_MS;
    const [time, memory] = [this.seconds / this.limit, getHeapStatistics().used_heap_size / this.bytes];
    if (memory >= 1) this.exceeded = "memory";
    else if (time >= 1) this.exceeded = "time";
    this.onLook(Math.min(1, Math.max(time, memory)));
  }
}

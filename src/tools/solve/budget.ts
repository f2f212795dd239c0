import { getHeapStatistics } from "node:v8";
import type { Limit } from "./types.ts";

const CHECK_EVERY_MS = 100;
/** Bound now, because OutsideInput replaces it with a slow proxy during a search. */
const now = performance.now.bind(performance);

export class Budget {
  /** Effort is counted rather than timed, so that every run divides it between the searches alike. */
  work = 0;
  exceeded: Limit | undefined = undefined;
  private readonly start = now();
  private nextCheck = 0;
  private readonly bytes: number;

  constructor(
    private readonly limit: number,
    megabytes: number,
    private readonly onCheck: (spent: number) => void,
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
    if (this.exceeded === undefined && now() >= this.nextCheck) this.checkLimits();
    return this.exceeded === undefined;
  }

  private checkLimits(): void {
    this.nextCheck = now() + CHECK_EVERY_MS;
    const [time, memory] = [this.seconds / this.limit, getHeapStatistics().used_heap_size / this.bytes];
    if (memory >= 1) this.exceeded = "memory";
    else if (time >= 1) this.exceeded = "time";
    this.onCheck(Math.min(1, Math.max(time, memory)));
  }
}

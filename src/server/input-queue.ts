import { setTimeout } from "node:timers/promises";
import type { Limits } from "./limits.ts";
import { TokenBucket } from "./token-bucket.ts";

/** Stands in the queue for a line that was too long, so that its refusal comes in its turn. */
export const LONG_LINE = Symbol("a long line");
export type QueuedLine = string | typeof LONG_LINE;

/** One connection's lines, given out one at a time and at the allowed rate. */
export class InputQueue {
  private readonly waiting: QueuedLine[] = [];
  private readonly lines: TokenBucket;
  private readonly bytes: TokenBucket;
  private isEnded = false;
  private wake: (() => void) | undefined = undefined;

  constructor(private readonly limits: Limits) {
    this.lines = new TokenBucket(limits.lineBurst, limits.linesPerSecond);
    this.bytes = new TokenBucket(limits.byteBurst, limits.bytesPerSecond);
  }

  /** Tells whether that many more are within the limit. */
  count(bytes: number): boolean {
    this.bytes.spend(bytes);
    return this.bytes.wait(0) === 0;
  }

  /** Tells whether there was room. */
  add(line: QueuedLine): boolean {
    if (this.waiting.length >= this.limits.waitingLines) return false;
    if (!this.isEnded) this.waiting.push(line);
    this.wake?.();
    return true;
  }

  discard(): void {
    this.waiting.length = 0;
  }

  /** No more will come, but those that wait are still given. */
  end(): void {
    this.isEnded = true;
    this.wake?.();
  }

  /** Gives `take` each line in turn, until there will be no more. */
  each(take: (line: QueuedLine) => Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      let isTaking = false;
      // No promise waits between lines. It would live long enough to burden the collector.
      const takeWaiting = async (): Promise<void> => {
        isTaking = true;
        while (this.waiting.length > 0) {
          const line = await this.next();
          if (line !== undefined) await take(line);
        }
        isTaking = false;
        if (this.isEnded) resolve();
      };
      this.wake = () => void (isTaking || takeWaiting().catch(reject));
      this.wake();
    });
  }

  /** The next line, or nothing once there will be no more. */
  async next(): Promise<QueuedLine | undefined> {
    while (this.waiting.length === 0) {
      if (this.isEnded) return undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    const seconds = this.lines.wait();
    if (seconds > 0) await setTimeout(seconds * 1000, undefined, { ref: false });
    this.lines.spend();
    return this.waiting.shift();
  }
}

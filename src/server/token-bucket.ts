/** A token bucket: `burst` may be spent at once, and it refills at `perSecond`. */
export class TokenBucket {
  private spent = 0;
  private at = performance.now();

  constructor(
    private readonly burst: number,
    private readonly perSecond: number,
  ) {}

  get isFull(): boolean {
    return this.owed() === 0;
  }

  /** The seconds until there is this much to spend. */
  wait(amount = 1): number {
    return Math.max(0, this.owed() + amount - this.burst) / this.perSecond;
  }

  spend(amount = 1): void {
    this.spent = this.owed() + amount;
  }

  private owed(): number {
    const now = performance.now();
    this.spent = Math.max(0, this.spent - ((now - this.at) / 1000) * this.perSecond);
    this.at = now;
    return this.spent;
  }
}

/** A bucket for each key. Those that have refilled are forgotten. */
export class TokenBuckets {
  /** The one spent longest ago is first. */
  private readonly byKey = new Map<string, TokenBucket>();

  constructor(
    private readonly burst: number,
    private readonly perSecond: number,
  ) {}

  wait(key: string): number {
    return this.byKey.get(key)?.wait() ?? 0;
  }

  spend(key: string): void {
    for (const [old, bucket] of this.byKey) {
      if (!bucket.isFull) break;
      this.byKey.delete(old);
    }
    const bucket = this.byKey.get(key) ?? new TokenBucket(this.burst, this.perSecond);
    bucket.spend();
    this.byKey.delete(key);
    this.byKey.set(key, bucket);
  }
}

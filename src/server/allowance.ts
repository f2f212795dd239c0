/** A token bucket: `burst` may be spent at once, and it refills at `perSecond`. */
export class Allowance {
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

/** An allowance for each key. Those that have refilled are forgotten. */
export class Allowances {
  /** The one spent longest ago is first. */
  private readonly byKey = new Map<string, Allowance>();

  constructor(
    private readonly burst: number,
    private readonly perSecond: number,
  ) {}

  wait(key: string): number {
    return this.byKey.get(key)?.wait() ?? 0;
  }

  spend(key: string): void {
    for (const [old, allowance] of this.byKey) {
      if (!allowance.isFull) break;
      this.byKey.delete(old);
    }
    const allowance = this.byKey.get(key) ?? new Allowance(this.burst, this.perSecond);
    allowance.spend();
    this.byKey.delete(key);
    this.byKey.set(key, allowance);
  }
}

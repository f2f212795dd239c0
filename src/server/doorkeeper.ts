import type { Account, Accounts } from "./accounts.ts";
import { isLoopback, networkOf } from "./addresses.ts";
import { DEFAULT_LIMITS, type Limits } from "./limits.ts";
import { TokenBuckets } from "./token-bucket.ts";

/** scrypt shares Node's four threads with the disk, whose flushes every reply waits for. */
const HASHES_AT_ONCE = 2;
const SUSPECT_SECONDS = 900;

/** Who is trying to get in. Once `signal` aborts, no hash is begun for them. */
export interface Caller {
  readonly address: string;
  readonly signal?: AbortSignal | undefined;
}

/** A refusal that another try at once would only repeat. */
class Throttled extends RangeError {
  constructor(what: string, seconds: number) {
    const whole = Math.ceil(seconds);
    super(`There have been too many ${what}. Try again in ${whole} second${whole === 1 ? "" : "s"}.`);
  }
}

/** Rations the work of passwords. A process has one, for all its connections. */
export class Doorkeeper {
  private readonly byName: TokenBuckets;
  private readonly byAddress: TokenBuckets;
  /** The addresses that have lately been wrong about a name. */
  private readonly suspects = new TokenBuckets(1, 1 / SUSPECT_SECONDS);
  private readonly newcomers: TokenBuckets;
  private readonly waiting: (() => void)[] = [];
  private hashing = 0;

  constructor(
    readonly accounts: Accounts,
    limits: Limits = DEFAULT_LIMITS,
  ) {
    this.byName = new TokenBuckets(limits.guessesPerName, 1 / limits.guessSeconds);
    this.byAddress = new TokenBuckets(limits.guessesPerAddress, 1 / limits.guessSeconds);
    this.newcomers = new TokenBuckets(limits.accountsPerHour, limits.accountsPerHour / 3600);
  }

  /** Whether the password is right. It throws Throttled rather than look. */
  check(account: Account, password: string, caller: Caller): Promise<boolean> {
    const network = networkOf(caller.address);
    const pair = `${network} ${account.name}`;
    return this.inTurn(caller, async () => {
      // A name's limit binds only those who have been wrong about it, or a stranger could keep its owner out.
      const isSuspect = this.suspects.wait(pair) > 0;
      const wait = Math.max(this.byAddress.wait(network), isSuspect ? this.byName.wait(account.name) : 0);
      if (wait > 0) throw new Throttled("wrong passwords", wait);
      if (await this.accounts.verify(account, password)) return true;
      this.byAddress.spend(network);
      if (this.byName.wait(account.name) === 0) this.byName.spend(account.name);
      if (!isSuspect) this.suspects.spend(pair);
      return false;
    });
  }

  /** The new account, or nothing if the name has been taken. It may throw Throttled. */
  enrol(name: string, password: string, caller: Caller): Promise<Account | undefined> {
    const network = networkOf(caller.address);
    return this.inTurn(caller, () => {
      const wait = this.newcomers.wait(network);
      if (wait > 0) throw new Throttled("new players from your address", wait);
      if (!isLoopback(caller.address)) this.newcomers.spend(network);
      return this.accounts.create(name, password);
    });
  }

  private async inTurn<Result>({ signal }: Caller, work: () => Promise<Result>): Promise<Result> {
    if (this.hashing < HASHES_AT_ONCE) this.hashing++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      signal?.throwIfAborted();
      return await work();
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.hashing--;
    }
  }
}

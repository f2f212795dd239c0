import pLimit from "p-limit";
import type { Account, Accounts } from "./accounts.ts";
import { isLoopback, networkOf } from "./addresses.ts";
import { DEFAULT_LIMITS, type Limits } from "./limits.ts";
import { TokenBuckets } from "./token-bucket.ts";

/** scrypt shares Node's four threads with the disk, whose flushes every reply waits for. */
const HASHES_AT_ONCE = 2;
const FAILURE_MEMORY_SECONDS = 900;

/** Who is trying to get in. Once `signal` aborts, no hash is begun for them. */
export interface LoginClient {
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

/** Limits password guesses, new accounts and the hashes under way. A process has one, for all its connections. */
export class LoginLimiter {
  private readonly byName: TokenBuckets;
  private readonly byAddress: TokenBuckets;
  /** The addresses that have lately been wrong about a name. */
  private readonly recentFailures = new TokenBuckets(1, 1 / FAILURE_MEMORY_SECONDS);
  private readonly newAccounts: TokenBuckets;
  private readonly limit = pLimit(HASHES_AT_ONCE);

  constructor(
    readonly accounts: Accounts,
    limits: Limits = DEFAULT_LIMITS,
  ) {
    this.byName = new TokenBuckets(limits.guessesPerName, 1 / limits.guessSeconds);
    this.byAddress = new TokenBuckets(limits.guessesPerAddress, 1 / limits.guessSeconds);
    this.newAccounts = new TokenBuckets(limits.accountsPerHour, limits.accountsPerHour / 3600);
  }

  /** Whether the password is right. It throws Throttled rather than look. */
  check(account: Account, password: string, client: LoginClient): Promise<boolean> {
    const network = networkOf(client.address);
    const pair = `${network} ${account.name}`;
    return this.queued(client, async () => {
      // A name's limit binds only those who have been wrong about it, or a stranger could keep its owner out.
      const hasFailed = this.recentFailures.wait(pair) > 0;
      const wait = Math.max(this.byAddress.wait(network), hasFailed ? this.byName.wait(account.name) : 0);
      if (wait > 0) throw new Throttled("wrong passwords", wait);
      if (await this.accounts.verify(account, password)) return true;
      this.byAddress.spend(network);
      if (this.byName.wait(account.name) === 0) this.byName.spend(account.name);
      if (!hasFailed) this.recentFailures.spend(pair);
      return false;
    });
  }

  /** The new account, or nothing if the name has been taken. It may throw Throttled. */
  register(name: string, password: string, client: LoginClient): Promise<Account | undefined> {
    const network = networkOf(client.address);
    return this.queued(client, () => {
      const wait = this.newAccounts.wait(network);
      if (wait > 0) throw new Throttled("new players from your address", wait);
      if (!isLoopback(client.address)) this.newAccounts.spend(network);
      return this.accounts.create(name, password);
    });
  }

  private queued<Result>({ signal }: LoginClient, work: () => Promise<Result>): Promise<Result> {
    return this.limit(() => {
      signal?.throwIfAborted();
      return work();
    });
  }
}

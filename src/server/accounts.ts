import { randomBytes, randomUUID, scrypt, timingSafeEqual } from "node:crypto";
import { link, mkdir, open, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as z from "zod";
import { errnoOf, UsageError } from "../node/faults.ts";
import { fileNameFor } from "../node/file-names.ts";
import { keyOf } from "./account-names.ts";
import { moveFile, syncFolder } from "./store/folders.ts";

const HASH_BYTES = 32;
const BLOCK_SIZE = 8;
/** The least that OWASP's Password Storage Cheat Sheet allows: by N, the p that goes with r = 8. From 2^17 it is 1. */
const LEAST_P = new Map([
  [2 ** 13, 10],
  [2 ** 14, 5],
  [2 ** 15, 3],
  [2 ** 16, 2],
]);

const Hashing = z.object({ N: z.int().positive(), r: z.int().positive(), p: z.int().positive(), salt: z.base64() });
const Account = z.object({ version: z.literal(1), name: z.string(), scrypt: Hashing, hash: z.base64().length(44) });
export type Account = z.output<typeof Account>;

function hashed(password: string, { salt, ...cost }: Account["scrypt"]): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.r * (cost.N + cost.p) };
  return new Promise((resolve, reject) =>
    scrypt(password.normalize("NFKC"), Buffer.from(salt, "base64"), HASH_BYTES, options, (error, hash) =>
      error ? reject(error) : resolve(hash),
    ),
  );
}

/** The parameters for a wanted N. */
function costFor(N: number): Omit<Account["scrypt"], "salt"> {
  return { N, r: BLOCK_SIZE, p: LEAST_P.get(N) ?? 1 };
}

async function accountFor(name: string, password: string, cost: number): Promise<Account> {
  const hashing = { ...costFor(cost), salt: randomBytes(16).toString("base64") };
  return { version: 1, name, scrypt: hashing, hash: (await hashed(password, hashing)).toString("base64") };
}

async function writePrivately(path: string, contents: string): Promise<void> {
  const file = await open(path, "wx", 0o600);
  try {
    await file.writeFile(contents);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** A file for each player, only ever replaced whole and never cached, so that several processes can share the folder. */
export class Accounts {
  /** `cost` is scrypt's N. Each account remembers its own. */
  constructor(
    private readonly folder: string,
    private readonly cost = 2 ** 15,
    private readonly onFault: (error: unknown) => void = console.error,
  ) {
    if (!(Number.isInteger(Math.log2(cost)) && cost > 1 && cost < 2 ** 32)) {
      throw new UsageError(`The passwordCost must be a power of two, such as 32768, not ${cost}.`);
    }
  }

  /** The account of this name, or of one that looks like it. */
  async find(name: string): Promise<Account | undefined> {
    const path = this.pathOf(name);
    try {
      return Account.parse(JSON.parse((await readFile(path, "utf8")).trim()));
    } catch (error) {
      if (errnoOf(error) === "ENOENT") return undefined;
      throw new Error(`The account in ${path} could not be read.`, { cause: error });
    }
  }

  /** Settles once the account is on disk, or with nothing if the name has been taken. */
  async create(name: string, password: string): Promise<Account | undefined> {
    const account = await accountFor(name, password, this.cost);
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    try {
      // Unlike a rename, a link fails if the name is there, so exactly one of two rivals wins.
      await this.write(account, link);
    } catch (error) {
      if (errnoOf(error) === "EEXIST") return undefined;
      throw error;
    }
    await syncFolder(dirname(this.folder));
    return account;
  }

  /** Whether the password is right. If it is, a hash that is weaker than a new account's is replaced. */
  async verify(account: Account, password: string): Promise<boolean> {
    if (!timingSafeEqual(await hashed(password, account.scrypt), Buffer.from(account.hash, "base64"))) return false;
    await this.rehash(account, password).catch((cause) =>
      this.onFault(new Error(`The password of ${account.name} keeps its older hash for now.`, { cause })),
    );
    return true;
  }

  private async rehash({ name, scrypt: had, hash }: Account, password: string): Promise<void> {
    const { N, r, p } = costFor(Math.max(this.cost, had.N));
    if (had.N >= N && had.r >= r && had.p >= p) return;
    await this.write(await accountFor(name, password, N), async (draft, path) => {
      // The file may have been deleted since it was read, to reset the password, and even made anew.
      if ((await this.find(name))?.hash === hash) await moveFile(draft, path);
    });
  }

  /** The whole file is on disk before `place` gives it the account's name. */
  private async write(account: Account, place: (draft: string, path: string) => Promise<void>): Promise<void> {
    const draft = join(this.folder, `${randomUUID()}.draft`);
    try {
      await writePrivately(draft, `${JSON.stringify(account)}\n`);
      await place(draft, this.pathOf(account.name));
    } finally {
      await rm(draft, { force: true });
    }
    await syncFolder(this.folder);
  }

  private pathOf(name: string): string {
    return join(this.folder, `${fileNameFor(keyOf(name))}.json`);
  }
}

import { randomBytes, randomUUID, scrypt, timingSafeEqual } from "node:crypto";
import { link, mkdir, open, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { errnoOf } from "../tools/faults.ts";
import { fileNameFor } from "../tools/file-names.ts";
import { keyOf } from "./names.ts";
import { syncFolder } from "./store/folders.ts";

const HASH_BYTES = 32;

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

async function writePrivately(path: string, contents: string): Promise<void> {
  const file = await open(path, "wx", 0o600);
  try {
    await file.writeFile(contents);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** A file for each player, never changed once made and never cached, so that several processes can share the folder. */
export class Accounts {
  /** `cost` is scrypt's N for new accounts. Each account remembers its own. */
  constructor(
    private readonly folder: string,
    private readonly cost = 2 ** 15,
  ) {}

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
    const hashing = { N: this.cost, r: 8, p: 1, salt: randomBytes(16).toString("base64") };
    const hash = (await hashed(password, hashing)).toString("base64");
    const account: Account = { version: 1, name, scrypt: hashing, hash };
    const draft = join(this.folder, `${randomUUID()}.draft`);
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    try {
      await writePrivately(draft, `${JSON.stringify(account)}\n`);
      // Unlike a rename, a link fails if the name is there, so exactly one of two rivals wins.
      await link(draft, this.pathOf(name));
    } catch (error) {
      if (errnoOf(error) === "EEXIST") return undefined;
      throw error;
    } finally {
      await rm(draft, { force: true });
    }
    await syncFolder(this.folder);
    await syncFolder(dirname(this.folder));
    return account;
  }

  async verify(account: Account, password: string): Promise<boolean> {
    return timingSafeEqual(await hashed(password, account.scrypt), Buffer.from(account.hash, "base64"));
  }

  private pathOf(name: string): string {
    return join(this.folder, `${fileNameFor(keyOf(name))}.json`);
  }
}

import { scryptSync } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { Accounts } from "../../src/server/accounts.ts";
import { contentsOf } from "./store-support.ts";
import { dial, PASSWORD, script, start, temporaryFolder } from "./support.ts";

vi.mock("node:fs/promises", async (importOriginal) => {
  const real = await importOriginal<typeof import("node:fs/promises")>();
  return { ...real, rename: vi.fn(real.rename) };
});

/** Ann and Zoë have N = 32,768 and Bob has 16, all with p = 1. */
function released() {
  const data = temporaryFolder();
  const folder = join(data, "accounts");
  cpSync(join(import.meta.dirname, "../released/accounts"), folder, { recursive: true });
  return { data, folder, read: (file: string) => JSON.parse(readFileSync(join(folder, file), "utf8")) };
}

test.each([
  [2 ** 13, 2 ** 13, 10],
  [2 ** 14, 2 ** 14, 5],
  [undefined, 2 ** 15, 3],
  [2 ** 16, 2 ** 16, 2],
  [2 ** 17, 2 ** 17, 1],
])("a passwordCost of %s hashes with N = %i and p = %i, as OWASP asks", async (cost, N, p) => {
  const { scrypt, hash } = await new Accounts(temporaryFolder(), cost).create("Ann", PASSWORD);
  const expected = scryptSync(PASSWORD, Buffer.from(scrypt.salt, "base64"), 32, { N, r: 8, p, maxmem: 2 ** 28 });
  expect(hash).toBe(expected.toString("base64"));
  expect(scrypt).toMatchObject({ N, r: 8, p });
});

test.each([0, 1, 30_000, Number.NaN])("a passwordCost of %s is refused at the start", async (passwordCost) => {
  await expect(start({ passwordCost })).rejects.toThrow("must be a power of two");
});

test.each([
  ["Ann", PASSWORD, "ann.json"],
  ["Zoë", "café au lait", "zoe.json"],
  ["Bob", PASSWORD, "bob.json"],
])("%s's account from the first release is rehashed once, by the right password", async (name, password, file) => {
  const { data, folder, read } = released();
  const server = await start({ data, passwordCost: undefined });
  const before = contentsOf(folder);
  expect(await script(server, name, "a guess")).toContain("wrong password");
  expect(contentsOf(folder)).toEqual(before);

  expect(await script(server, name, password)).toContain(`Welcome back, ${name}`);
  expect(read(file)).toMatchObject({ name, scrypt: { N: 2 ** 15, r: 8, p: 3 } });
  expect(statSync(join(folder, file)).mode & 0o777).toBe(0o600);
  const after = contentsOf(folder);
  expect({ ...after, [file]: before[file] }).toEqual(before);

  expect(await script(server, name, password)).toContain("Welcome back");
  expect(contentsOf(folder)).toEqual(after);
});

test("two processes may rehash at once, and a lower passwordCost lowers no account's", async () => {
  const { folder, read } = released();
  const [here, there] = [new Accounts(folder, 16), new Accounts(folder, 16)];
  const ann = await here.find("Ann");
  expect(await Promise.all([here, there].map((one) => one.verify(ann, PASSWORD)))).toEqual([true, true]);
  expect(read("ann.json").scrypt).toMatchObject({ N: 2 ** 15, p: 3 });
  expect(await here.verify(await here.find("Ann"), PASSWORD)).toBe(true);
  expect(readdirSync(folder)).toHaveLength(3);
});

test("a rehash that cannot be written is reported, lets the player in, and changes nothing", async () => {
  const { folder } = released();
  const before = contentsOf(folder);
  const onFault = vi.fn();
  const accounts = new Accounts(folder, 32, onFault);
  vi.mocked(rename).mockRejectedValueOnce(new Error("ENOSPC"));
  expect(await accounts.verify(await accounts.find("Bob"), PASSWORD)).toBe(true);
  expect(onFault.mock.calls).toMatchObject([[{ cause: { message: "ENOSPC" } }]]);
  expect(contentsOf(folder)).toEqual(before);
});

test("a login that began before a password was reset does not bring the old one back", async () => {
  const { data, folder } = released();
  const server = await start({ data });
  const slow = dial(server, "Bob");
  await slow.sees("Password for Bob");
  rmSync(join(folder, "bob.json"));
  await script(server, "Bob", "a new password");
  const reset = contentsOf(folder);
  slow.socket.end(`${PASSWORD}\n`);
  await slow.closed;
  expect(contentsOf(folder)).toEqual(reset);
});

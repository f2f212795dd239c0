import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { keyOf, readName } from "../../src/server/account-names.ts";
import { Accounts } from "../../src/server/accounts.ts";
import { networkOf } from "../../src/server/addresses.ts";
import { limitsWith } from "../../src/server/limits.ts";
import { LoginLimiter } from "../../src/server/login-limiter.ts";
import { PASSWORD, temporaryFolder } from "./support.ts";

test.each([
  ["Alice", "aLICE"],
  ["Alice", "Ａｌｉｃｅ"],
  ["Alice", "A1ice"],
  ["Alice", "AIice"],
  ["José", "Jose\u0301"],
  ["José", "jose"],
  ["Coco", "Сосо"],
  ["Tom", "ΤΟΜ"],
  ["Mary-Ann", "maryann"],
  ["Strauß", "STRAUSS"],
])("%s and %s are one name", (one, other) => expect(keyOf(readName(one))).toBe(keyOf(readName(other))));

test("different names stay apart", () => {
  const names = ["Ann", "Anna", "Иван", "さくら", "桜子", "राम", "रमा", "محمد", "p1", "p10", "p11", "p2"];
  expect(new Set(names.map((name) => keyOf(readName(name)))).size).toBe(names.length);
});

test.each([
  "",
  "x",
  "x".repeat(25),
  "../etc",
  "a/b",
  "two words",
  "9lives",
  "Aliсe",
  "a\u200db",
  "a\u3164",
  "{b}x",
  "<i>",
])("%j is no name", (name) => expect(() => readName(name)).toThrow(RangeError));

test("an account is a private file with no password in it, and of rivals in two processes one wins", async () => {
  const folder = join(temporaryFolder(), "accounts");
  const [here, there] = [new Accounts(folder, 16), new Accounts(folder, 32)];
  const made = await Promise.all([here.create("Con", "café one"), there.create("CON", "café two")]);
  expect(made.filter(Boolean)).toHaveLength(1);
  const [file, ...others] = readdirSync(folder).map((name) => join(folder, name));
  expect(others).toEqual([]);
  expect([statSync(folder).mode & 0o777, statSync(file).mode & 0o777]).toEqual([0o700, 0o600]);
  expect(readFileSync(file, "utf8")).not.toContain("café");
  const account = await there.find("con");
  const tries = await Promise.all(["cafe\u0301 one", "cafe\u0301 two"].map((word) => here.verify(account, word)));
  expect(tries).toEqual(made.map(Boolean));

  writeFileSync(file, "{");
  await expect(here.find("Con")).rejects.toThrow(file);
});

async function limiterWith(limits = {}) {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const loginLimiter = new LoginLimiter(new Accounts(temporaryFolder(), 16), limitsWith(limits));
  const account = await loginLimiter.accounts.create("Ann", PASSWORD);
  const guess = (address, password = "wrong", whose = account) =>
    loginLimiter.check(whose, password, { address }).catch(({ message }) => message);
  return { loginLimiter, account, guess };
}

test("guesses at a name are slowed, from every address that makes them, but its owner gets in", async () => {
  const { guess } = await limiterWith();
  for (let count = 0; count < 5; count++) expect(await guess("192.0.2.1")).toBe(false);
  expect(await guess("192.0.2.1", PASSWORD)).toBe("There have been too many wrong passwords. Try again in 30 seconds.");
  expect([await guess("192.0.2.2"), await guess("192.0.2.2")]).toEqual([false, expect.stringContaining("30 seconds")]);
  expect(await guess("192.0.2.3", PASSWORD)).toBe(true);
  vi.advanceTimersByTime(30_000);
  expect(await guess("192.0.2.1", PASSWORD)).toBe(true);
});

test("an address cannot guess at many names, nor make accounts without end", async () => {
  const { loginLimiter, account, guess } = await limiterWith({ guessesPerAddress: 3, accountsPerHour: 1 });
  for (const name of ["a", "b", "c"]) expect(await guess("2001:db8::1", "wrong", { ...account, name })).toBe(false);
  expect(await guess("2001:db8::2")).toContain("too many wrong passwords");
  await loginLimiter.register("Bob", PASSWORD, { address: "192.0.2.1" });
  await expect(loginLimiter.register("Cyd", PASSWORD, { address: "192.0.2.1" })).rejects.toThrow(
    "too many new players",
  );
});

test("a flood has two hashes at a time, is throttled as it goes, and costs nothing once its callers have gone", async () => {
  const { loginLimiter, account, guess } = await limiterWith();
  let [running, most] = [0, 0];
  const verify = vi.spyOn(loginLimiter.accounts, "verify").mockImplementation(async () => {
    most = Math.max(most, ++running);
    await new Promise(setImmediate);
    running--;
    return false;
  });
  await Promise.all(Array.from({ length: 50 }, () => guess("192.0.2.1")));
  await expect(
    loginLimiter.check(account, "x", { address: "192.0.2.9", signal: AbortSignal.abort() }),
  ).rejects.toThrow();
  expect([most, verify.mock.calls.length]).toEqual([2, 6]);
});

test("addresses are counted by subscriber", () => {
  const addresses = ["::ffff:192.0.2.1", "2001:DB8:0:0:1::5", "2001:db8:1:2:3:4:5:6", "fe80::1%eth0", "::1"];
  expect(addresses.map(networkOf)).toEqual([
    "192.0.2.1",
    "2001:db8:0:0::/64",
    "2001:db8:1:2::/64",
    "fe80:0:0:0::/64",
    "::1",
  ]);
});

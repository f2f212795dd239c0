import { once } from "node:events";
import { mkdirSync, readdirSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { lockFolder } from "../../src/server/store/index.ts";
import { serving, start } from "./store-process.ts";
import { temporaryFolder } from "./store-support.ts";

afterEach(() => void vi.unstubAllEnvs());

function made(...parts: string[]): string {
  mkdirSync(join(...parts), { recursive: true });
  return join(...parts);
}

describe.skipIf(process.platform === "win32")("a folder's lock", () => {
  test.each(["data", "long".repeat(40)])("holds whatever the length of TMPDIR, for the folder %s", async (name) => {
    const root = temporaryFolder();
    const folder = join(root, name);
    const names = [...Array.from({ length: 90 }, (_, at) => "t".repeat(at + 1)), "é".repeat(30)];
    for (const temporary of [...names.map((one) => made(root, one)), join(root, "missing")]) {
      vi.stubEnv("TMPDIR", temporary);
      const release = await lockFolder(folder);
      await expect(lockFolder(folder), temporary).rejects.toThrow("Another server");
      vi.stubEnv("TMPDIR", root);
      await expect(lockFolder(folder), temporary).rejects.toThrow("Another server");
      await release();
      expect(readdirSync(folder)).toEqual([]);
    }
    expect(readdirSync(root, { recursive: true }).sort()).toEqual([name, ...names].sort());
  });

  test("holds whatever the length of the folder's own path", async () => {
    const root = temporaryFolder();
    for (let length = 1; length < 90; length++) {
      const folder = join(root, "é".repeat(length / 2) + "d".repeat(length % 2));
      const release = await lockFolder(folder, { isCluster: true });
      expect(readdirSync(folder)).toEqual([expect.stringMatching(/^\w{12}\.member$/)]);
      await expect(lockFolder(folder)).rejects.toThrow("Another server");
      await release();
    }
  });

  test("keeps a second server out under a long TMPDIR, until the first is killed", async () => {
    const data = join(temporaryFolder(), "long".repeat(40));
    const command = ["env", `TMPDIR=${made(temporaryFolder(), "t".repeat(120))}`, ...serving(data)];
    const first = await start(command);
    await expect(start(command)).rejects.toThrow("Another server is using");
    await first.kill();
    await start(serving(data));
    expect(readdirSync(data).filter((name) => name.endsWith(".lock"))).toHaveLength(1);
  });

  test.each(["0123456789ab.lock", "0123456789ab.l", "01234"])(
    "of the first release, at %s, is heeded",
    async (name) => {
      const folder = temporaryFolder();
      const older = createServer((socket) => socket.destroy()).listen(join(folder, name));
      onTestFinished(() => void older.close());
      await once(older, "listening");
      await expect(lockFolder(folder)).rejects.toThrow("Another server");
    },
  );

  test("can be tried by another user, and leaves the folder's other files alone", async () => {
    const folder = temporaryFolder();
    made(folder, "2024");
    onTestFinished(await lockFolder(folder));
    const [lock] = readdirSync(folder).filter((name) => name.endsWith(".lock"));
    expect(statSync(join(folder, lock)).mode & 0o222).toBe(0o222);
    expect(readdirSync(folder)).toContain("2024");
  });
});

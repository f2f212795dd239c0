// A stand-in for Windows at its strictest: a file that is open can be neither renamed nor renamed over.
import { open } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openWorld } from "../../src/server/store/index.ts";
import Ledger from "./store-ledger.ts";
import { contentsOf, joinAs, numbersIn, temporaryFolder } from "./store-support.ts";

const disk = vi.hoisted(() => ({ renamed: [] as string[], onRefusal: () => {} }));

vi.mock("node:fs/promises", async (importOriginal) => {
  const real = await importOriginal<typeof import("node:fs/promises")>();
  const opened = [];
  return {
    ...real,
    async open(path, ...rest) {
      const handle = await real.open(path, ...rest);
      opened.push({ path, handle });
      return handle;
    },
    async rename(from, to) {
      if (opened.some(({ path, handle }) => handle.fd !== -1 && [from, to].includes(path))) {
        disk.onRefusal();
        throw Object.assign(new Error(`EPERM: operation not permitted, rename '${from}'`), { code: "EPERM" });
      }
      await real.rename(from, to);
      disk.renamed.push(to);
    },
  };
});

async function served(folder: string, game: object = Ledger) {
  const faults = [];
  const world = await openWorld({ modules: [game], folder, onFault: (one) => faults.push(one) });
  onTestFinished(() => world.close());
  return { world, faults, ann: joinAs(world) };
}

test("a world opens, replaces its file with new snapshots, and keeps every command", async () => {
  const folder = temporaryFolder();
  const { world, ann, faults } = await served(folder);
  const numbers = Array.from({ length: 60 }, (_, at) => at);
  for (const number of numbers) {
    await ann.play(`note ${number}`);
    expect(faults).toEqual([]);
  }
  await world.close();
  expect(disk.renamed.filter((path) => path === join(folder, "1.world")).length).toBeGreaterThan(1);
  expect(numbersIn(await (await served(folder)).ann.play("ledger"))).toEqual(numbers);
});

test("a file that another program has open for a moment is waited for", async () => {
  const folder = temporaryFolder();
  await (await served(folder)).world.close();
  const scanner = await open(join(folder, "1.world"));
  disk.onRefusal = vi.fn(() => void scanner.close());
  const { faults } = await served(folder, { name: "update", requires: [Ledger], migrations: [{}] });
  expect(disk.onRefusal).toHaveBeenCalled();
  expect(faults).toEqual([]);
  expect(Object.keys(contentsOf(folder))).toContain("before-update.world");
});

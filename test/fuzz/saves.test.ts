import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { createSession, SaveError } from "rulewright/story";
import { expect, test } from "vitest";
import { FileStorage } from "../../src/node/file-storage.ts";
import { recover, StoreError } from "../../src/server/store/format.ts";
import { openWorld } from "../../src/server/store/index.ts";
import { hash } from "../../src/world/hash.ts";
import { commandsFor } from "../games/commands.ts";
import { joinAs, temporaryFolder } from "../server/store-support.ts";
import { bytes, game, start } from "../session/support.ts";
import { damaged, fuzz, joined, mangled, ODD_NAMES, unlessRefused } from "./support.ts";

const sealed = (save) => JSON.stringify({ rulewright: "save", format: 1, check: hash(JSON.stringify(save)), save });

test.each([
  ["cloak", 100],
  ["lighthouse", 40],
  ["delve", 20],
  ["frontier", 20],
  ["scry", 40],
])("a save of %s with a right checksum and wrong contents is refused whole, or can be played", async (name, runs) => {
  const session = createSession({ modules: [(await import(`../../game/${name}/index.ts`)).default].flat(), seed: 1 });
  const nextLine = commandsFor(session, 1);
  for (let turn = 0; turn < 40; turn++) session.play(nextLine({ question: null }) ?? "look");
  fuzz(runs, mangled(JSON.parse(session.save()).save), (save) => {
    const before = bytes(session);
    if (!unlessRefused(SaveError, () => session.restore(sealed(save)))) return expect(bytes(session)).toBe(before);
    // A game's own rules may trip over what they never wrote, but that is a failed turn and not a crash.
    for (const line of ["look", "wait", "undo"]) expect(session.play(line).text).not.toBe("");
    session.restore(session.save());
  });
});

test("a save without the story's own entity or its clock, or with no steps left, is refused", () => {
  const session = start();
  session.play("wait");
  const good = session.save();
  for (const now of [undefined, {}]) {
    const { save } = JSON.parse(good);
    save.entities.find(({ id }) => id === "rulewright:story").now = now;
    expect(() => session.restore(sealed(save))).toThrow(SaveError);
    expect(session.save()).toBe(good);
  }
  expect(() => session.restore(sealed({ ...JSON.parse(good).save, step: 2 ** 53 - 1 }))).toThrow(SaveError);
});

test("a damaged save is refused, unless it says the same", () => {
  const session = start();
  session.play("take lamp. north");
  const good = session.save();
  fuzz(300, damaged(Buffer.from(good)), (file) => {
    unlessRefused(SaveError, () => session.restore(file.toString()));
    expect(session.save()).toBe(good);
  });
});

test("no name for a save leaves the save folder", () => {
  const root = temporaryFolder();
  const storage = new FileStorage(() => join(root, "a", "b", "game"));
  const session = start({}, { storage: () => storage });
  const pieces = [
    "..",
    "../",
    "..\\",
    "/",
    ".",
    "a",
    "C:",
    "\0",
    "%2e",
    "．．／",
    "~",
    "con",
    "É",
    '"',
    " ",
    ...ODD_NAMES,
  ];
  fuzz(60, joined(pieces, 4, ""), (name) => {
    expect(session.play(`save ${name}`).failure).toBeUndefined();
    storage.write(name, name);
    expect(storage.read(name)).toBe(name);
  });
  const strays = readdirSync(root, { recursive: true }).filter(
    (path) => !/^a(.b(.game(.saves(.[\w.-]+)?)?)?)?$/.test(path),
  );
  expect(strays).toEqual([]);
});

test("a damaged world log is refused, or gives a state that the world was once in", async () => {
  const folder = temporaryFolder();
  const served = await openWorld({ modules: [game()], folder, seed: 1, onFault: expect.unreachable });
  const player = joinAs(served);
  for (const line of ["take lamp", "north", "drop lamp"]) await player.play(line);
  const logs = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  const good = logs
    .map(({ name }) => readFileSync(join(folder, name)))
    .find((file) => file.includes("end of snapshot"));
  await served.close();
  const read = (file) => unlessRefused(StoreError, () => recover("log", file).game.save);
  const ends = [...good.keys()].filter((at) => good[at] === 10);
  const states = [undefined, ...ends.map((end) => read(good.subarray(0, end + 1)))];
  expect(new Set(states).size).toBeGreaterThan(3);
  fuzz(500, fc.oneof(damaged(good), fc.uint8Array().map(Buffer.from)), (file) => expect(states).toContain(read(file)));
});

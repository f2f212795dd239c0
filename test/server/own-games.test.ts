import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { rule } from "rulewright";
import { room } from "rulewright/lib/standard";
import { expect, onTestFinished, test, vi } from "vitest";
import { openWorld } from "../../src/server/store/index.ts";
import { joinAs, textOf } from "./store-support.ts";
import { HALL, PASSWORD, script, start, temporaryFolder } from "./support.ts";

vi.mock("env-paths", () => ({ default: (name) => ({ data: `${process.env.XDG_DATA_HOME}/${name}` }) }));

/** Opens a private world, plays, and closes it. Gives all that was said on arrival, and then to each line. */
async function visit(folder, lines, game = HALL, onFault = () => {}) {
  const world = await openWorld({ modules: [game], folder, shared: false, seed: 1, onFault });
  const ann = joinAs(world);
  await expect.poll(() => ann.heard.length).toBeGreaterThan(0);
  const texts = [textOf(ann.heard)];
  for (const line of lines) texts.push(await ann.play(line));
  await world.close();
  return texts;
}

test("UNDO, AGAIN and a question outlast the server", async () => {
  const folder = temporaryFolder();
  await visit(folder, ["take coin", Array(60).fill("z").join("."), "undo", "x red ball"]);
  expect((await visit(folder, ["g", "take ball"]))[1]).toContain("red ball");
  const [arrival, answer] = await visit(folder, ["blue"]);
  expect([arrival, answer]).toEqual([expect.stringMatching(/Which.*\?$/), expect.stringContaining("blue ball")]);
  const [, , before, , after] = await visit(folder, [Array(62).fill("undo").join("."), "i", "undo. undo", "i"]);
  expect([before.includes("coin"), before.includes("ball"), after.includes("coin")]).toEqual([true, false, false]);
});

test.each(["restart", "restore"])("%s keeps the game that it replaces, and says so after the reply", async (line) => {
  const folder = temporaryFolder();
  const told = (await visit(folder, ["save", "e", line])).at(-1);
  expect(told).toMatch(/Hall[\s\S]*RESTORE autosave-1 returns to the game that you just left: Yard, turn 2, .*\.$/);
  const [, list, restored] = await visit(folder, ["saves", "restore autosave-1"]);
  expect(list).toMatch(/autosave-1: Yard, turn 2, .*\ndefault: Hall, turn 1, /);
  expect(restored).toContain("Yard");
});

test("a replaced game is not written over until it is safe", async () => {
  const folder = temporaryFolder();
  await visit(folder, ["e"]);
  writeFileSync(join(folder, "saves"), "a file where a folder should be");
  const world = await openWorld({ modules: [HALL], folder, shared: false, onFault: () => {} });
  const ann = joinAs(world);
  const restarted = ann.play("restart");
  await expect.poll(() => textOf(ann.heard)).toContain("play is paused");
  rmSync(join(folder, "saves"));
  mkdirSync(join(folder, "saves"));
  expect(await restarted).toContain("RESTORE autosave-1");
  await world.close();
  expect((await visit(folder, ["restore autosave-1"]))[1]).toContain("Yard");
});

test("after an update that drops something, the player is told, and the game as it was is kept", async () => {
  const folder = temporaryFolder();
  await visit(folder, ["take coin"]);
  const [arrival] = await visit(folder, ["z"], { ...HALL, world: [room("hall", "Hall")] });
  expect(arrival).toMatch(/The game has changed[\s\S]*kept as "before-update-1"/);
  expect((await visit(folder, ["restore before-update-1. i"]))[1]).toContain("You have:\n  a coin");
});

test("a game that will not resume is kept, and a new one begins", async () => {
  const [folder, faults] = [temporaryFolder(), []];
  const newer = { ...HALL, story: { ...HALL.story, release: 2 } };
  await visit(folder, ["e"], newer);
  const [arrival] = await visit(folder, ["z"], HALL, (fault) => faults.push(fault.message));
  expect(arrival).toMatch(/could not be resumed.*kept as "unrestored-1"/);
  expect(faults).toEqual([expect.stringContaining("newer release")]);
  expect((await visit(folder, ["restore unrestored-1"], newer))[1]).toContain("Yard");
});

test.each([true, false])("another player is answered in the midst of a long line (private: %s)", async (isPrivate) => {
  let waits = 0;
  const slowly = rule.after("wait: slowly", ["entity"], () => {
    waits++;
    for (const end = performance.now() + 12; performance.now() < end; );
  });
  const folder = temporaryFolder();
  const open = async (name) => {
    const world = await openWorld({
      modules: [{ ...HALL, rules: [slowly] }],
      folder: join(folder, name),
      shared: !isPrivate,
    });
    onTestFinished(() => world.close());
    return world;
  };
  const first = await open("first");
  const [ann, bob] = [joinAs(first), joinAs(isPrivate ? await open("second") : first, "Bob")];
  await Promise.all([ann.play("look"), bob.play("e")]);
  const [long, next] = [ann.play(`${"z.".repeat(150)}take coin`), ann.play("i")];
  expect(await bob.play("look")).toContain("Yard");
  expect(waits).toBeLessThan(150);
  expect((await long).match(/wait/g)).toHaveLength(150);
  expect(await next).toContain("You have:\n  a coin");
  expect(ann.heard.filter(({ type, id }) => type === "reply" && id === 2)).toHaveLength(1);
});

test("a game that gains an id still has its accounts and private worlds", async () => {
  vi.stubEnv("XDG_DATA_HOME", temporaryFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  const before = await start({ data: undefined, private: true });
  await script(before, "Ann", PASSWORD, "e");
  await before.close();
  const after = await start({
    data: undefined,
    private: true,
    modules: [{ ...HALL, story: { ...HALL.story, id: "new" } }],
  });
  expect(await script(after, "login Ann", PASSWORD)).toContain("Yard");
});

import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { room, Standard, thing } from "rulewright/lib/standard";
import { beforeEach, expect, test, vi } from "vitest";
import { AutosavedGame } from "../../src/cli/autosaved-game.ts";
import { Playback, readRecording } from "../../src/cli/recording.ts";
import { readGame } from "../../src/saves/autosave-format.ts";
import Duel from "../host/duel.ts";
import Casino from "./fixtures/casino.ts";
import { filesMatching, sandbox } from "./support.ts";

// The real one would go by the home folder at the time of its import, on macOS.
vi.mock("env-paths", () => ({ default: (name) => ({ data: `${process.env.XDG_DATA_HOME}/${name}` }) }));

// Recordings are named for the time, which each sitting moves on.
beforeEach(() => {
  vi.useFakeTimers();
});

function sit(lines = [], { seed, seat, modules = [Casino] } = {}) {
  vi.setSystemTime(Date.now() + 1000);
  const sitting = new AutosavedGame(modules, { seed, seat });
  for (const line of lines) sitting.play(line);
  return sitting;
}

const place = ({ session }) => session.status.left;
const notices = (sitting) => sitting.takeNotices().join("\n");
const autosavePath = () => filesMatching(/autosave\.jsonl$/)[0];
const worldOf = ({ session }) => ({ ...session.engine.snapshot(), step: 0 });

test("the next sitting takes up where the last left off", () => {
  sit(["take chip", "e"]);
  const next = sit();
  expect(notices(next)).toBe("Resumed where you left off. RESTART begins afresh.");
  expect(next.reply.text).toContain("Vault");
  expect(next.play("i").text).toContain("chip");
});

test("a kill loses nothing, even of lines that lean on UNDO, AGAIN and a save since removed", () => {
  const killed = sit(["roll", "save", "e", "restore", "take chip", "roll", "g", "e", "undo"]);
  for (const path of filesMatching(/default\.json$/)) rmSync(path);
  expect(worldOf(sit())).toEqual(worldOf(killed));
});

test("the autosave needs no recording, and is not played again on a game that has changed", () => {
  sit(["take chip", "e"]);
  for (const path of filesMatching(/recordings./)) rmSync(path);
  const next = sit([], { modules: [Casino, { name: "update", story: { minutesPerTurn: 5 } }] });
  expect(place(next)).toBe("Vault");
  expect(next.play("i").text).toContain("chip");
});

test("a recording whose last line was cut short is read without it", () => {
  sit(["look", "e"]);
  const [path] = filesMatching(/recordings./);
  appendFileSync(path, '{"input":"w');
  expect(readRecording(path).lines).toEqual([{ input: "look" }, { input: "e" }]);
});

test("one who only glanced gets the opening again", () => {
  sit(["xyzzyx", "quit"]);
  const next = sit();
  expect(next.reply).toBe(next.session.opening);
});

test("after an ending a new game begins, and the turn before the ending is kept", () => {
  sit(["e", "die"]);
  const next = sit();
  expect(place(next)).toBe("Hall");
  expect(notices(next)).toMatch(/reached an ending.*RESTORE autosave-1/);
  expect(next.play("restore autosave-1")).toMatchObject({ ended: null, text: expect.stringContaining("Vault") });
});

test("a seed begins a new game, and the old one is kept", () => {
  sit(["e"]);
  const next = sit([], { seed: 7 });
  expect(next.reply.text).toContain("seed 7");
  expect(notices(next)).toContain("RESTORE autosave-1");
  expect(next.play("restore autosave-1").text).toContain("Vault");
});

test.each([[["restart"]], [["restore"]], [["die", "restart"]]])("a mistaken %j can be taken back", (mistake) => {
  const sitting = sit(["save", "e", ...mistake]);
  expect(place(sitting)).toBe("Hall");
  expect(notices(sitting)).toMatch(
    /^RESTORE autosave-1 returns to the game that you just left: Vault, turn \d, .+\d\d:\d\d\.$/,
  );
  expect(sitting.play("restore autosave-1")).toMatchObject({ ended: null, text: expect.stringContaining("Vault") });
});

test("nothing is set aside when nothing is lost", () => {
  expect(notices(sit(["restart", "restart", "e", "restore nothing"]))).toBe("");
});

test("only the latest 20 recordings and games set aside are kept", () => {
  for (let seed = 0; seed < 23; seed++) sit(["e"], { seed });
  const seeds = filesMatching(/recordings./).map((path) => readRecording(path).start.seed);
  expect(seeds).toEqual(Array.from({ length: 20 }, (_, at) => at + 3));
  expect(filesMatching(/autosave-\d+\.json$/)).toHaveLength(20);
  expect(filesMatching(/autosave-[12]\.json$/)).toEqual([]);
});

test("an autosave from a newer release is kept, and restores there", () => {
  const modules = [Casino, { name: "update", story: { release: 2 } }];
  sit(["e"], { modules });
  expect(notices(sit(["look"]))).toMatch(/could not be resumed.*newer release.*"unrestored-1"/);
  expect(sit([], { modules }).play("restore unrestored-1").text).toContain("Vault");
});

test("a damaged autosave is kept as it was", () => {
  sit(["e"]);
  writeFileSync(autosavePath(), "scribble");
  expect(notices(sit(["look"]))).toContain('"unrestored-1"');
  expect(readFileSync(filesMatching(/unrestored-1/)[0], "utf8")).toBe("scribble");
});

test("an autosave that can neither be restored nor set aside is left alone", () => {
  sit(["e"]);
  writeFileSync(autosavePath(), "scribble");
  writeFileSync(join(autosavePath(), "../saves"), "a file where a folder should be");
  const next = sit(["look"]);
  expect(notices(next)).toContain("Autosave is off");
  expect(readFileSync(autosavePath(), "utf8")).toBe("scribble");
});

test("a disk that cannot be written is reported once, and play goes on", () => {
  writeFileSync(join(sandbox, "data"), "a file where a folder should be");
  const sitting = sit(["look", "take chip", "e"]);
  expect(sitting.takeNotices()).toEqual([expect.stringContaining("Autosave is off")]);
  expect(place(sitting)).toBe("Vault");
  expect(sitting.willResume).toBe(false);
  expect(sitting.play("save").text).toContain("Nothing was saved.");
});

test("a resumed sitting plays back exactly, without the disk", () => {
  sit(["roll", "save early", "e"]);
  const sitting = sit();
  const lines = ["roll", "restore early", "roll", "restore x", "script", "save", "restart", "roll"];
  const shown = JSON.stringify([sitting.reply, ...lines.map((line) => sitting.play(line))]);
  const recording = readRecording(filesMatching(/recordings./).at(-1));
  rmSync(join(sandbox, "data"), { recursive: true });

  const playback = new Playback([Casino], recording.start);
  expect(JSON.stringify([playback.reply, ...recording.lines.map((line) => playback.play(line))])).toBe(shown);
  expect(filesMatching(/./)).toEqual([]);
});

test("a recording keeps its seat, and so does the game", () => {
  const bet = '{"type":"BET","payload":{"amount":1}}';
  const duel = { modules: [Duel], seat: "right" };
  sit([bet, "pass", bet], duel);
  expect(sit([bet], duel).reply.text).toBe("The stake of right is 3.");
  expect(sit([bet], { ...duel, seat: "left" }).reply.text).toBe("The stake of left is 1.");
});

test("two terminals on one game each keep their own, however they take turns", () => {
  const [one, other] = [sit(), sit()];
  for (const lines of [
    ["take chip", "roll"],
    ["roll", "e"],
    ["roll", "roll"],
  ]) {
    for (const [at, sitting] of [one, other].entries()) {
      sitting.play(lines[at]);
    }
  }
  expect(notices(other)).toContain("RESTORE autosave-1 will return to this one.");
  expect([one.willResume, other.willResume]).toEqual([true, false]);
  expect(filesMatching(/autosave-\d+\.json$/).map((path) => readGame(readFileSync(path, "utf8")).save)).toEqual([
    other.session.save(),
  ]);
  expect(worldOf(sit())).toEqual(worldOf(one));
});

test("UNDO, AGAIN and a question outlast a kill, time after time", () => {
  sit(["e", ...Array(60).fill("z"), "roll"]);
  const again = sit(["g", "examine"]);
  const next = sit();
  expect(next.reply.question).toBe(again.reply.question);
  expect(next.play("me").actions).toMatchObject([{ name: "examine", ok: true }]);
  for (let turn = 0; turn < 63; turn++) next.play("undo");
  expect(place(next)).toBe("Vault");
  next.play("undo");
  expect(place(next)).toBe("Hall");
});

test("a long game is not pushed out by many short ones", () => {
  sit(["e", "z", "z", "z"]);
  sit(
    Array(30)
      .fill(["restart", "roll"])
      .flatMap((lines, at) => [...lines, at % 2 ? "e" : "take chip", `save ${at}`]),
  );
  const list = sit().play("saves").text;
  expect(list).toMatch(/^autosave-1: Vault, turn 5, .+\d\d:\d\d$/m);
  expect(list).toMatch(/^29: Vault, turn 3, /m);
});

test("after an update that drops something, a resume and QUIT leave the whole game as a save", () => {
  const withCoin = [Casino, { name: "coin", world: [thing("coin", "coin", { in: "hall" })] }];
  sit(["take coin", "e"], { modules: withCoin });
  const updated = sit(["quit"]);
  expect(notices(updated)).toContain('is kept as "before-update-1"');
  expect(sit([], { modules: withCoin }).play("restore before-update-1. i").text).toContain("coin");
});

test("a game that gains an id finds what it stored under its title, and shares nothing new", () => {
  const withId = (id) => ({ modules: [Casino, { name: "id", story: { id } }] });
  sit(["save old", "e"]);
  const one = sit(["take chip", "save new"], withId("one"));
  expect(place(one)).toBe("Vault");
  expect(one.play("restore old").text).toContain("Hall");
  expect(sit([], withId("other")).play("restore new").text).toContain('There is no save called "new"');
});

test("the autosave begins again once the disk can be written, and the game that was left is kept", () => {
  const sitting = sit(["e"]);
  const saves = join(autosavePath(), "../saves");
  writeFileSync(saves, "a file where a folder should be");
  sitting.play("restart");
  expect(notices(sitting)).toContain("Autosave is off");
  expect(readGame(readFileSync(autosavePath(), "utf8")).about.place).toBe("Vault");
  rmSync(saves);
  sitting.play("take chip");
  expect(notices(sitting)).toBe("Autosave is working again.");
  expect(sit().play("restore autosave-1").text).toContain("Vault");
});

test("a game that was replaced while it could not be kept is the one that is resumed", () => {
  const sitting = sit(["e"]);
  const saves = join(autosavePath(), "../saves");
  writeFileSync(saves, "a file where a folder should be");
  sitting.play("restart");
  expect(notices(sitting)).toContain("Autosave is off");
  sitting.play("take chip");
  rmSync(saves);
  expect(place(sit())).toBe("Vault");
});

test("a named save that an update has to change is kept as it was, though SAVE then writes over it", () => {
  const withCoin = [Casino, { name: "coin", world: [thing("coin", "coin", { in: "hall" })] }];
  sit(["take coin", "save", "undo"], { modules: withCoin });
  expect(notices(sit(["restore", "save"]))).toContain('is kept as "before-update-1"');
  expect(sit([], { modules: withCoin }).play("restore before-update-1. i").text).toContain("coin");
});

test("another game of the same title does not take up what was stored under that title", () => {
  const { title } = sit(["take chip", "e"]).session.game;
  const other = { name: "other", requires: [Standard], story: { id: "other", title }, world: [room("cave", "Cave")] };
  const sitting = sit([], { modules: [other] });
  expect([sitting.reply, notices(sitting)]).toEqual([sitting.session.opening, expect.stringContaining("another game")]);
});

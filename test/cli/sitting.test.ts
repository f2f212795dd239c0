import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { thing } from "rulewright/lib/standard";
import { beforeEach, expect, test, vi } from "vitest";
import { Playback, readRecording } from "../../src/cli/recording.ts";
import { Sitting } from "../../src/cli/sitting.ts";
import { readGame } from "../../src/saves/saved-game.ts";
import Duel from "../host/duel.ts";
import Casino from "./fixtures/casino.ts";
import { filesMatching, sandbox } from "./support.ts";

// The real one would go by the home folder at the time of its import, on macOS.
vi.mock("env-paths", () => ({ default: (name) => ({ data: `${process.env.XDG_DATA_HOME}/${name}` }) }));

// The clock stands still, so a sitting that is not flushed is one whose process was killed.
beforeEach(() => {
  vi.useFakeTimers();
});

function sit(lines = [], { seed, seat, modules = [Casino] } = {}) {
  vi.setSystemTime(Date.now() + 1000);
  const sitting = new Sitting(modules, { seed, seat });
  for (const line of lines) sitting.play(line);
  return sitting;
}

const place = ({ session }) => session.status.left;
const notices = (sitting) => sitting.takeNotices().join("\n");
const autosavePath = () => filesMatching(/autosave\.jsonl$/)[0];
const worldOf = ({ session }) => ({ ...session.engine.snapshot(), step: 0 });

test("the next sitting takes up where the last left off", () => {
  sit(["take chip", "e"]).flush();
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

test("a turn does not wait for a save; a pause brings one", () => {
  const sitting = sit(["look"]);
  const save = vi.spyOn(sitting.session, "save");
  for (const line of ["take chip", "e", "roll"]) sitting.play(line);
  expect(save).not.toHaveBeenCalled();
  vi.runAllTimers();
  expect(save).toHaveBeenCalledOnce();
  for (const path of filesMatching(/recordings./)) rmSync(path);
  expect(place(sit())).toBe("Vault");
});

test("a line that was cut short in the recording is left out", () => {
  sit(["look", "e"]);
  appendFileSync(filesMatching(/recordings./)[0], '{"input":"w');
  expect(place(sit())).toBe("Vault");
});

test("lines are not played again on a game that has changed under them", () => {
  sit(["take chip", "e"]);
  const next = sit([], { modules: [Casino, { name: "update", story: { minutesPerTurn: 5 } }] });
  expect(place(next)).toBe("Hall");
  expect(next.play("i").text).toContain("chip");
});

test("one who only glanced gets the opening again", () => {
  sit(["xyzzyx", "quit"]).flush();
  const next = sit();
  expect(next.reply).toBe(next.session.opening);
});

test("after an ending a new game begins, and the turn before the ending is kept", () => {
  sit(["e", "die"]).flush();
  const next = sit();
  expect(place(next)).toBe("Hall");
  expect(notices(next)).toMatch(/reached an ending.*RESTORE autosave-1/);
  expect(next.play("restore autosave-1")).toMatchObject({ ended: null, text: expect.stringContaining("Vault") });
});

test("a seed begins a new game, and the old one is kept", () => {
  sit(["e"]).flush();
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
  sit(["e"], { modules }).flush();
  expect(notices(sit(["look"]))).toMatch(/could not be resumed.*newer release.*"unrestored-1"/);
  expect(sit([], { modules }).play("restore unrestored-1").text).toContain("Vault");
});

test("a damaged autosave is kept as it was", () => {
  sit(["e"]).flush();
  writeFileSync(autosavePath(), "scribble");
  expect(notices(sit(["look"]))).toContain('"unrestored-1"');
  expect(readFileSync(filesMatching(/unrestored-1/)[0], "utf8")).toBe("scribble");
});

test("an autosave that can neither be restored nor set aside is left alone", () => {
  sit(["e"]).flush();
  writeFileSync(autosavePath(), "scribble");
  writeFileSync(join(autosavePath(), "../saves"), "a file where a folder should be");
  const next = sit(["look"]);
  next.flush();
  expect(notices(next)).toContain("Autosave is off");
  expect(readFileSync(autosavePath(), "utf8")).toBe("scribble");
});

test("a disk that cannot be written is reported once, and play goes on", () => {
  writeFileSync(join(sandbox, "data"), "a file where a folder should be");
  const sitting = sit(["look", "take chip", "e"]);
  sitting.flush();
  expect(sitting.takeNotices()).toEqual([expect.stringContaining("Autosave is off")]);
  expect(place(sitting)).toBe("Vault");
  expect(sitting.willResume).toBe(false);
  expect(sitting.play("save").text).toContain("Nothing was saved.");
});

test("a resumed sitting plays back exactly, without the disk", () => {
  sit(["roll", "save early", "e"]).flush();
  const sitting = sit();
  const lines = ["roll", "restore early", "roll", "restore x", "script", "save", "restart", "roll"];
  const shown = JSON.stringify([sitting.reply, ...lines.map((line) => sitting.play(line))]);
  const recording = readRecording(filesMatching(/recordings./).at(-1));
  rmSync(join(sandbox, "data"), { recursive: true });

  const playback = new Playback([Casino], recording.start);
  expect(JSON.stringify([playback.reply, ...recording.lines.map((line) => playback.play(line))])).toBe(shown);
  expect(filesMatching(/./)).toEqual([]);
});

test("a recording keeps its seat, so that catching up plays the same game", () => {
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
      sitting.flush();
    }
  }
  expect(notices(other)).toContain("RESTORE autosave-1 will return to this one.");
  expect([one.willResume, other.willResume]).toEqual([true, false]);
  expect(filesMatching(/autosave-\d+\.json$/).map((path) => readGame(readFileSync(path, "utf8")).save)).toEqual([
    other.session.save(),
  ]);
  expect(worldOf(sit())).toEqual(worldOf(one));
});

test.each([
  ["a pause", (sitting) => sitting.flush()],
  ["a kill", () => {}],
])("UNDO, AGAIN and a question outlast %s, time after time", (_, stop) => {
  stop(sit(["e", ...Array(60).fill("z"), "roll"]));
  const again = sit(["g", "examine"]);
  stop(again);
  const next = sit();
  expect(next.reply.question).toBe(again.reply.question);
  expect(next.play("me").actions).toMatchObject([{ name: "examine", ok: true }]);
  for (let turn = 0; turn < 63; turn++) next.play("undo");
  expect(place(next)).toBe("Vault");
  next.play("undo");
  expect(place(next)).toBe("Hall");
});

test("a long game is not pushed out by many short ones", () => {
  sit(["e", "z", "z", "z"]).flush();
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
  sit(["take coin", "e"], { modules: withCoin }).flush();
  const updated = sit(["quit"]);
  updated.flush();
  expect(notices(updated)).toContain('is kept as "before-update-1"');
  expect(sit([], { modules: withCoin }).play("restore before-update-1. i").text).toContain("coin");
});

test("a game that gains an id finds what it stored under its title, and shares nothing new", () => {
  const withId = (id) => ({ modules: [Casino, { name: "id", story: { id } }] });
  sit(["save old", "e"]).flush();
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
  sitting.flush();
  expect(notices(sitting)).toContain("Autosave is off");
  expect(readGame(readFileSync(autosavePath(), "utf8").split("\n")[1]).about.place).toBe("Vault");
  rmSync(saves);
  sitting.play("take chip");
  expect(notices(sitting)).toBe("Autosave is working again.");
  expect(sit().play("restore autosave-1").text).toContain("Vault");
});

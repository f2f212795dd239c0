import { ask, random, rule, say } from "rulewright";
import { award, clock, endStory, schedule } from "rulewright/story";
import { expect, test } from "vitest";
import { bytes, everyTurn, fail, names, placeOf, play, read, start } from "./support.ts";

const BUSY = {
  verbs: {
    crash: () => [award(1), fail()],
    muse: (me) => [award(1), ask(me, "Which?", ["tea", "jam"])],
    die: () => endStory("Dead"),
  },
  scenes: { spell: { recurring: true, lasts: { turns: 3 } } },
  rules: [everyTurn("fuse", () => schedule(random.int(0, 9), "bang")), rule.given("bang", [], () => say("Bang."))],
};

test("a thousand turns are undone exactly, with timers, scenes, dice and pronouns", { tags: ["long"] }, () => {
  const session = start(BUSY);
  const lines = ["take lamp", "x box", "n", "drop lamp", "take me", "take it", "s", "drop all"];
  const states = Array.from({ length: 1005 }, (_, at) => [bytes(session), session.play(lines[at % lines.length])][0]);
  expect(read(session, clock).turns).toBe(1005);
  session.play("crash");
  for (const state of states.slice(5).reverse()) {
    session.play("undo");
    expect(bytes(session)).toBe(state);
  }
  expect(session.play("undo").text).toBe("There is no turn to undo.");
});

test("playing on after an undo goes as it did before", () => {
  const session = start(BUSY);
  const round = () => [session.play("z. z. z. z. z. z").text, bytes(session)];
  session.play("z. z. z");
  const first = round();
  session.play("undo. undo. undo. undo. undo. undo");
  expect(round()).toEqual(first);
});

test.each([
  ["a parse error", ["frob"]],
  ["an empty line", [""]],
  ["an overlong line", ["z ".repeat(5000)]],
  ["a parser question", ["take ball"]],
  ["an out-of-world command", ["score", "save", "version", "pronouns", "restore nothing"]],
  ["a waiting question", ["muse", "pardon"]],
  ["a dropped question", ["muse", "score"]],
  ["an engine failure", ["crash"]],
])("%s changes nothing and costs no undo step", (_, lines) => {
  const session = start(BUSY, { undoLimit: 1 });
  const before = bytes(session);
  const after = play(session, "take lamp") && bytes(session);
  play(session, ...lines);
  expect(bytes(session)).toBe(after);
  session.play("undo");
  expect(bytes(session)).toBe(before);
});

test("what a parsing hook wrote is undone with its turn", () => {
  const session = start({ rules: [rule.given("rewrite", ["entity", "string"], (_, line) => [award(1), line][1])] });
  const before = bytes(session);
  play(session, "z", "undo");
  expect(bytes(session)).toBe(before);
});

test("an ending is undone", () => {
  const session = start(BUSY);
  const before = bytes(session);
  expect(play(session, "die", "z", "frob", "undo").ended).toBeNull();
  expect(bytes(session)).toBe(before);
});

test("a chain goes on past an undo, and stops at one that fails", () => {
  const session = start();
  expect(names(session.play("take lamp. undo. take box"))).toEqual(["take", "take"]);
  expect([placeOf(session, "lamp"), placeOf(session, "box")]).toEqual(["hall", "player"]);
  expect(names(session.play("undo. undo. n"))).toEqual([]);
});

test("a chain goes on past a restart or a restore, which undo cannot cross", () => {
  const session = start(BUSY);
  const fresh = start(BUSY);
  session.play("take lamp. save. n. restore. take box");
  expect(["lamp", "box", "player"].map((id) => placeOf(session, id))).toEqual(["player", "player", "hall"]);
  expect(play(session, "undo", "undo").text).toBe("There is no turn to undo.");
  session.play("restart. n");
  fresh.play("n");
  expect(bytes(session)).toBe(bytes(fresh));
});

test("with a limit of 0 nothing is undone", () => {
  expect(play(start({}, { undoLimit: 0 }), "z", "undo").text).toBe("There is no turn to undo.");
});

import { anything, is, rule, say } from "rulewright";
import { award, endStory } from "rulewright/story";
import { expect, test } from "vitest";
import { atBeginning, bytes, fail, names, start } from "./support.ts";

test.each([
  ["rewrite", ["entity", "string"]],
  ["scope", ["entity"]],
  ["name", [is("lamp")]],
  ["take", ["entity", "entity"]],
  ["timeTaken", [anything, anything, anything, anything]],
  ["passTime", ["entity"]],
])("a throw in %s is reported and undone, and play goes on", (name, guards) => {
  let isBroken = false;
  const session = start({
    rules: [rule.given(name, guards, () => [say("Half."), fail()], { when: () => isBroken })],
  });
  const before = bytes(session);
  isBroken = true;
  const reply = session.play("take lamp. n");
  expect(reply.text).toBe(`[The game has a fault, so nothing happened. In rule "game/${name}": Snap.]`);
  expect(reply).toMatchObject({ actions: [], failure: { kind: "engine", rule: `game/${name}` } });
  expect(bytes(session)).toBe(before);
  isBroken = false;
  expect(names(session.play("take lamp"))).toEqual(["take"]);
});

test("a failed opening is reported and undone, and play goes on", () => {
  const session = start({ rules: [atBeginning(() => [endStory("Over"), fail()])] });
  expect(session.opening).toMatchObject({ ended: null, failure: { rule: "game/begin" } });
  expect(session.opening.text).toMatch(/Snap\.[\s\S]*Hall/);
  expect(names(session.play("n"))).toEqual(["go"]);
  expect(session.play("restart").failure.rule).toBe("game/begin");
});

test("the turns before a failure in a chain stand", () => {
  const reply = start({ verbs: { crash: () => [award(1), fail()] } }).play("n. crash. s");
  expect(names(reply)).toEqual(["go"]);
});

test("a failure is told even when no text can be rendered", () => {
  const session = start({ rules: [rule.given("narration", [anything], fail)] });
  expect(session.play("look").text).toBe('In rule "game/narration": Snap.');
});

test("a faulty status or prompt gives the default", () => {
  const session = start({ rules: ["status", "prompt"].map((name) => rule.given(name, ["entity"], fail)) });
  expect([session.status, session.prompt]).toEqual([{ left: "", right: "" }, "> "]);
});

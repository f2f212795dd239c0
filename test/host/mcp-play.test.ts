import { rule } from "rulewright";
import { MemoryStorage } from "rulewright/story";
import { describe, expect, test } from "vitest";
import Cloak from "../../game/cloak/index.ts";
import Lighthouse from "../../game/lighthouse/index.ts";
import Duel from "./duel.ts";
import { connect } from "./support.ts";

test("cloak is won through the tools alone", async () => {
  const { call, play, client } = await connect(Cloak);
  expect(client.getInstructions()).toContain("Cloak of Darkness");
  expect((await call("observe")).text).toContain("The November rain");
  await call("act", { type: "go", payload: { direction: "west" } });
  const [hang] = (await call("legal_actions", { type: "putOn", about: "cloak", json: true })).data.actions;
  expect(hang.action.payload).toEqual({ thing: "velvet cloak", other: "small brass hook" });
  await call("act", hang.action);
  expect((await call("observe")).text).toMatch(/^Cloakroom.*Score 1/s);
  await play("e. s");
  expect((await play("read message")).data.ended).toBe("You have won");
  expect((await call("legal_actions")).data.total).toBe(0);
  expect((await call("undo")).data.ended).toBeNull();
});

test("a player's tools are described, and each takes a plain object", async () => {
  const tools = await (await connect(Cloak)).tools();
  expect(tools.map(({ name }) => name).join(" ")).toBe("observe play undo save restore legal_actions act");
  for (const { description, inputSchema } of tools) {
    expect(description.length).toBeGreaterThan(40);
    expect(inputSchema.type).toBe("object");
    expect(JSON.stringify(inputSchema)).not.toMatch(/anyOf|oneOf|allOf/);
  }
  const readers = tools.filter(({ annotations }) => annotations.readOnlyHint);
  expect(readers.map(({ name }) => name)).toEqual(["observe", "legal_actions"]);
  expect(tools.at(-1).description).toMatch(/\{thing, other\?\}: .*unlock/);
});

test.each([
  ["act", { type: "tkae" }, 'Did you mean "take"?'],
  ["act", { type: "take", thing: "cloak" }, 'belong in "payload"'],
  [
    "act",
    { type: "take", payload: { thign: "cloak" } },
    'payload.thign: there is no such field. Did you mean "thing"?',
  ],
  ["act", { type: "take", payload: { thing: 3 } }, "payload.thing: Invalid input: expected string"],
  ["act", { type: "take", payload: { thing: "claok" } }, 'Did you mean "cloak"?'],
  ["act", { type: "take", payload: { thing: "hook" } }, 'nothing called "hook" is here'],
  ["act", {}, 'needs a "type"'],
  ["play", { lien: "w" }, 'Did you mean "line"?'],
  ["play", { line: '{"type":' }, "not valid JSON"],
  ["legal_actions", { type: "exmaine" }, 'Did you mean "examine"?'],
  ["legal_actions", { limit: 0 }, "arguments.limit"],
  ["save", { name: "../up" }, "arguments.name: Expected up to 60"],
  ["restore", {}, "You have none."],
  ["undo", {}, "no turn to undo"],
])("%s %j is an error that says %s, and changes nothing", async (name, args, hint) => {
  const { call, session } = await connect(Cloak);
  const before = session.save();
  expect(await call(name, args)).toMatchObject({ isError: true, text: expect.stringContaining(hint) });
  expect(session.save()).toBe(before);
});

test("the pages of a long list hold each action once, and the first has every type", async () => {
  const { call, session } = await connect(Lighthouse);
  const first = await call("legal_actions", { json: true });
  const { total, types, actions } = first.data;
  expect(first.text).toContain(`${total - 100} more: call again with offset 100`);
  expect(first.text).toContain(`go ${types.go},`);
  expect(new Set(actions.map(({ action }) => action.type))).toEqual(new Set(Object.keys(types)));
  const lines = [];
  for (let offset = 0; offset !== null; ) {
    const { data } = await call("legal_actions", { offset, limit: 400 });
    lines.push(...data.actions);
    offset = data.nextOffset;
  }
  const all = session.legalActions({ all: true }).map(({ line }) => line);
  expect(lines.sort()).toEqual(all.sort());
});

test("the tools and typed lines share their saves", async () => {
  const { call, play } = await connect(Cloak);
  await play("w. save typed");
  await play("e");
  await call("save", { name: "By Tool" });
  expect((await call("restore", { name: "typed" })).text).toContain("Cloakroom");
  expect((await play("restore by tool")).text).toContain("Foyer");
  expect((await call("restore", { name: "x" })).text).toContain('You have "typed", "by tool".');
});

test("a story without a title keeps its id, so a player's save suits the author", async () => {
  const storage = new MemoryStorage();
  await (await connect(Duel, { storage })).call("save");
  expect((await (await connect(Duel, { storage, author: true })).call("restore")).isError).toBe(false);
});

test("the parser's question is repeated until it is answered", async () => {
  const { call, play } = await connect(Cloak);
  const { question } = (await play("examine")).data;
  expect((await call("observe")).text).toContain(question);
  expect((await call("legal_actions", { limit: 1 })).text).toContain(question);
  expect((await play("carpet")).text).toContain("Deep, clean");
  expect((await call("observe")).data.question).toBeNull();
});

test("saving does not answer a rule's question", async () => {
  const { call, play } = await connect(Duel);
  expect((await call("NAME")).data.question).toBe("Your name?");
  expect((await call("save", { name: "here" })).text).toBe('Saved as "here".');
  expect((await play("Ada")).text).toBe("Hello, Ada.");
});

test("play goes on after QUIT", async () => {
  const { play } = await connect(Cloak);
  await play("quit");
  expect((await play("w")).text).toContain("Cloakroom");
});

describe("the author", () => {
  test("has tools that a player cannot call", async () => {
    const { call } = await connect(Cloak);
    for (const name of ["simulate", "trace", "state"]) await expect(call(name)).rejects.toThrow("not found");
    expect((await call("legal_actions", { succeeding: true })).isError).toBe(true);
  });

  test("simulates a line or an action, and nothing changes", async () => {
    const { call, session } = await connect(Duel, { author: true });
    const before = session.save();
    const { data } = await call("simulate", { action: { type: "BET", payload: { amount: 2 } } });
    expect(data).toMatchObject({ diff: { mutated: ["left"] }, effects: [{ secretEffect: true }] });
    expect((await call("simulate", { line: "roll" })).data.actions[0].args).toEqual([{ die: "loaded-die" }]);
    expect(await call("simulate")).toMatchObject({ isError: true, text: expect.stringContaining("either") });
    expect(session.save()).toBe(before);
  });

  test("traces a turn, or one function in it", async () => {
    const { call } = await connect(Cloak, { author: true });
    const whole = (await call("trace", { line: "w" })).data.trace;
    expect(whole).toContain('set player.location = {to: "cloakroom"');
    expect(whole).not.toMatch(/skipped|undone/);
    const part = (await call("trace", { line: "e", only: "go", skipped: true })).data.trace;
    expect(part).toMatch(/^call go\(player, "east"\).*skipped/s);
  });

  test("reads the state, and lists by id what would succeed", async () => {
    const { call, session } = await connect(Cloak, { author: true });
    expect((await call("state")).data).toEqual(session.engine.snapshot());
    expect((await call("state", { id: "message" })).data.components.scuffs).toEqual({ count: 0 });
    expect((await call("state", { id: "mesage" })).text).toContain('Did you mean "message"?');
    const listed = async (query) => (await call("legal_actions", query)).data.actions;
    expect(await listed({ type: "drop" })).toEqual(["drop velvet cloak"]);
    expect(await listed({ type: "drop", succeeding: true })).toEqual([]);
    expect((await listed({ type: "doff", json: true }))[0].action.payload).toEqual({ thing: "cloak" });
  });

  test("is told of a fault in full", async () => {
    const fault = rule.check("jump: broken", ["entity"], () => null.spring);
    const { play } = await connect([Cloak, { rules: [fault] }], { author: true });
    expect(await play("jump")).toMatchObject({ isError: true, text: expect.stringMatching(/jump: broken.*spring/) });
  });
});

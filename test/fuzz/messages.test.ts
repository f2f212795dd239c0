import fc from "fast-check";
import { command, createEngine, createReducer } from "rulewright";
import { Client, Host } from "rulewright/host";
import { createSession, createStoryReducer } from "rulewright/story";
import { expect, test } from "vitest";
import { z } from "zod";
import Scry from "../../game/scry/index.ts";
import Duel from "../host/duel.ts";
import { bytes, game, start } from "../session/support.ts";
import { fuzz, mangled } from "./support.ts";

const ACTIONS = [
  { type: "take", payload: { thing: "lamp" }, answers: ["yes"] },
  { type: "go", payload: { direction: "north" } },
  { type: "LOAD_DECK", payload: { player: "A", cards: ["4 Forest", { name: "Elf", count: 9 }] } },
  { type: "DRAW", payload: { player: "A", count: 1 } },
];
const REQUESTS = [
  { type: "start" },
  { type: "setOption", name: "size", value: 1 },
  { type: "setOptions", values: { size: 1 } },
  { type: "cheat", name: "win", params: { by: 1 } },
  { type: "choose", choice: 1, answer: 0 },
  { type: "resync" },
  ...["look", ...ACTIONS].map((input) => ({ type: "action", input })),
].map((request) => ({ v: 1, id: 1, ...request }));

const DEEP = `${"[".repeat(40_000)}${"]".repeat(40_000)}`;
const GAMES = [
  ["a story", [game()]],
  ["scry", [Scry]],
];

test.each(GAMES)("a mangled action on %s is played or rejected, alike by a session and a reducer", (_, modules) => {
  const reducer = createStoryReducer({ modules, seed: 1 });
  const session = createSession({ modules, seed: 1 });
  const before = bytes(session);
  fuzz(400, fc.oneof(mangled(...ACTIONS), fc.jsonValue()), (action) => {
    const { failure, rejection } = session.simulate(typeof action === "string" ? [action] : action).result;
    expect(failure).toBeUndefined();
    expect(bytes(session)).toBe(before);
    const reduced = reducer.dispatch(reducer.initial, action);
    expect(reduced.failure?.kind).not.toBe("engine");
    if (rejection) expect(reduced).toMatchObject({ failure: rejection, state: reducer.initial });
  });
});

function seated(modules, options = {}) {
  const heard = [];
  let send: (message: unknown) => void;
  const host = new Host({ modules, seed: 1, onFault: expect.unreachable, ...options });
  if (options.shared) host.begin();
  const listen = (receive) => {
    send = receive;
  };
  host.connect({ send: (message) => heard.push(message), listen, close() {} }, { name: "Ann" });
  return { heard, send };
}

test.each([...GAMES, ["a duel", [Duel]], ["a shared world", [game()], { shared: true }]])(
  "the host of %s closes every request, however mangled, with no fault",
  (_, modules, options) => {
    const { heard, send } = seated(modules, options);
    fuzz(400, fc.oneof(mangled(...REQUESTS), fc.constantFrom(...REQUESTS), fc.jsonValue()), (request) => {
      heard.length = 0;
      send(request);
      expect(heard.filter(({ type }) => type === "done" || type === "error")).toHaveLength(1);
      expect(heard.map(({ code }) => code)).not.toContain("FAULT");
    });
  },
);

test("a client outlasts whatever its host sends", () => {
  const { heard, send } = seated([game()]);
  for (const request of REQUESTS) send(request);
  expect(heard.map(({ type }) => type)).toContain("patch");
  fuzz(300, fc.array(fc.oneof(mangled(...heard), fc.constantFrom(...heard)), { maxLength: 4 }), (messages) => {
    const first = heard.find(({ type }) => type === "snapshot");
    new Client({ send() {}, close() {}, listen: (receive) => [first, ...messages].forEach(receive) });
  });
});

test.each([
  `{"type":${DEEP}}`,
  `{"type":"take","payload":{"thing":${DEEP}}}`,
  `{"type":"take","payload":{"thing":"ball"},"answers":${DEEP}}`,
  `{"type":"LOAD_DECK","payload":{"player":"A","cards":${DEEP}}}`,
])("an action nested 40,000 deep is rejected, as text or as an object (%#)", (json) => {
  for (const [, modules] of GAMES) {
    const session = createSession({ modules, seed: 1 });
    const reducer = createStoryReducer({ modules });
    for (const reply of [session.play(json), session.act(JSON.parse(json))]) expect(reply.rejection).toBeDefined();
    expect(reducer.dispatch(reducer.initial, JSON.parse(json)).failure.kind).toBe("domain");
    const { heard, send } = seated(modules);
    for (const input of [json, JSON.parse(json)])
      for (const one of [{ type: "start" }, { type: "action", input }]) send({ v: 1, id: 1, ...one });
    expect(heard.map(({ code }) => code)).not.toContain("FAULT");
  }
});

test("a schema that throws has refused its input", () => {
  const params = z.object({
    url: z
      .string()
      .default("")
      .transform((url) => new URL(url).host),
  });
  const commands = [
    command("visit", params)
      .mutate(() => undefined)
      .typed("visit [text]", (_, url) => ({ url })),
  ];
  const modules = [{ name: "visiting", commands }];
  const action = { type: "visit", payload: { url: "nowhere" } };
  const failure = { code: "INVALID_PARAMS", message: expect.stringContaining("Invalid URL") };
  const [reducer, session] = [createReducer({ modules }), start({ commands })];
  expect(createEngine({ modules }).execute("visit", action.payload).failure).toMatchObject(failure);
  expect(reducer.dispatch(reducer.initial, action).failure).toMatchObject(failure);
  expect(session.act(action).rejection).toMatchObject(failure);
  expect(session.play("visit nowhere").rejection).toMatchObject(failure);
  expect(session.actionSchema).toBeDefined();
});

test("a player who types a bad value is told so in plain words, or in the schema's own", () => {
  const params = z.object({
    count: z
      .int()
      .min(1)
      .lt(9)
      .refine((count) => count !== 4, "Four is unlucky."),
  });
  const roll = command("roll", params).mutate(() => undefined);
  const session = start({ commands: [roll.typed("roll [number]", (_, count) => ({ count }))] });
  expect(["0", "9", "4"].map((count) => session.play(`roll ${count}`).text)).toEqual([
    "That needs to be at least 1.",
    "That needs to be less than 9.",
    "Four is unlucky.",
  ]);
});

test("legal actions of a misspelt type give the near name", () => {
  expect(() => start().legalActions({ type: "tkae" })).toThrow('There is no action "tkae". Did you mean "take"?');
  expect(start().legalActions({ type: "drop", as: "author" })).toEqual([]);
});

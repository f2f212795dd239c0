// What clients and models' APIs are told of the tools.
import { command } from "rulewright";
import { MemoryStorage } from "rulewright/story";
import { expect, test } from "vitest";
import { z } from "zod";
import * as mini from "zod/mini";
import Cloak from "../../game/cloak/index.ts";
import Duel from "./duel.ts";
import { connect } from "./support.ts";

async function echoing(schema, key = "ECHO") {
  const got = [];
  const echo = command(key, schema).emit((_, params) => void got.push(params));
  const { tools, call } = await connect({ ...Duel, commands: [echo] });
  const tool = (await tools()).at(-1);
  return { tool, got, call: (args) => call(tool.name, args) };
}

function propertyNames(schema): string[] {
  if (typeof schema !== "object" || schema === null) return [];
  return [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(propertyNames)];
}

test("every tool that can end or overwrite a game is destructive, and the rest only read", async () => {
  const { tools } = await connect([Cloak, { commands: [command("DIE", z.object({})).emit(() => {})] }], {
    author: true,
  });
  const listed = await tools();
  const where = (hint: string) => listed.filter(({ annotations }) => annotations[hint]).map(({ name }) => name);
  expect(where("readOnlyHint")).toEqual(["observe", "legal_actions", "simulate", "state"]);
  expect(where("destructiveHint")).toEqual(["play", "undo", "save", "restore", "act", "DIE", "trace"]);
});

test("a tool that says it only reads changes neither the game nor the saves", async () => {
  const storage = new MemoryStorage();
  const { call, play, session } = await connect(Cloak, { author: true, storage });
  await call("save", { name: "early" });
  await play("west");
  const state = () => [session.save(), storage.list().map((name) => [name, storage.read(name)])];
  const before = state();
  for (const name of ["observe", "legal_actions", "state"]) await call(name);
  await call("legal_actions", { succeeding: true });
  for (const line of ["east", "save early", "save other", "restore early", "undo", "restart. yes", "quit. yes"]) {
    await call("simulate", { line });
    expect(state(), line).toEqual(before);
  }
});

const Stake = z.object({ "bet size": z.int() });
const Tree = z.object({ "sub-trees": z.array(z.lazy(() => Tree)) });
const LONG = "x".repeat(70);

test.each([
  ["a space", Stake, { bet_size: 1 }, { "bet size": 1 }],
  [
    "a clash",
    z.object({ "a.b": z.int(), a_b: z.int(), "a b": z.int() }),
    { a_b_2: 1, a_b: 2, a_b_3: 3 },
    { "a.b": 1, a_b: 2, "a b": 3 },
  ],
  [
    "no Latin letters",
    z.object({ 数: z.int(), "": z.int(), $n: z.int(), "2nd": z.int() }),
    { _: 1, __2: 2, _n: 3, _2nd: 4 },
    { 数: 1, "": 2, $n: 3, "2nd": 4 },
  ],
  [
    "great length",
    z.object({ [LONG]: z.int(), [`${LONG}y`]: z.int() }),
    { [LONG.slice(12)]: 1, [`${LONG.slice(12)}_2`]: 2 },
    { [LONG]: 1, [`${LONG}y`]: 2 },
  ],
  ["a list", z.array(Stake.nullable()), { payload: [{ bet_size: 1 }, null] }, [{ "bet size": 1 }, null]],
  ["a tuple", z.tuple([z.int(), Stake]), { payload: [1, { bet_size: 1 }] }, [1, { "bet size": 1 }]],
  ["a union", z.union([z.string(), Stake]), { payload: { bet_size: 1 } }, { "bet size": 1 }],
  ["recursion", Tree, { sub_trees: [{ sub_trees: [] }] }, { "sub-trees": [{ "sub-trees": [] }] }],
  ["a definition", z.object({ a: Stake.meta({ id: "a/stake" }) }), { a: { bet_size: 1 } }, { a: { "bet size": 1 } }],
  [
    "data that looks like a listed name",
    z.object({ "by name": z.record(z.string(), Stake), note: z.unknown() }),
    { by_name: { bet_size: { bet_size: 1 } }, note: { bet_size: 2 } },
    { "by name": { bet_size: { "bet size": 1 } }, note: { bet_size: 2 } },
  ],
])("properties with %s are listed as every API allows, and reach the command", async (_, schema, args, params) => {
  const { tool, got, call } = await echoing(schema);
  for (const name of propertyNames(tool.inputSchema)) expect(name).toMatch(/^[A-Za-z_]\w{0,63}$/);
  expect(tool.inputSchema.required.toSorted()).toEqual(Object.keys(args).sort());
  expect((await call(args)).isError).toBe(false);
  expect(got).toEqual([params]);
});

test("a renamed property keeps its own name for errors and for programs, and its default", async () => {
  const stake = Stake.default({ "bet size": 5 }).describe("What is risked.");
  const { tool, got, call } = await echoing(z.object({ "my stake": stake }));
  expect(tool.inputSchema.properties.my_stake).toMatchObject({
    description: 'The game calls this "my stake". What is risked.',
    default: { bet_size: 5 },
    required: ["bet_size"],
  });
  expect((await call({ my_stake: { bet_size: "x" } })).text).toContain("my stake.bet size: Invalid input");
  await call({ "my stake": { "bet size": 1 } });
  expect(got).toEqual([{ "my stake": { "bet size": 1 } }]);
});

test.each([
  ["2-for-1", "_2-for-1"],
  ["-x", "_-x"],
])("the command %s is the tool %s", async (key, name) => {
  const { tool, call } = await echoing(z.object({}), key);
  expect([tool.name, (await call({})).isError]).toEqual([name, false]);
});

test("a zod/mini schema is listed with its description", async () => {
  const { tool, got, call } = await echoing(mini.optional(mini.int()).check(mini.describe("Counts.")));
  await call({ payload: 2 });
  expect([tool.description, got]).toEqual(["Counts.", [2]]);
});

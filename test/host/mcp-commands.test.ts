import { command, say } from "rulewright";
import { expect, test } from "vitest";
import { z } from "zod";
import Duel from "./duel.ts";
import { connect } from "./support.ts";

const echo = (key, schema) => command(key, schema).emit((_, params) => say(`${key} got ${JSON.stringify(params)}`));

test("a command has a tool, with its schema and description", async () => {
  const { tools, call } = await connect(Duel);
  const listed = await tools();
  expect(listed.map(({ name }) => name).slice(6)).toEqual(["BET", "ROLL", "NAME", "CHALLENGE"]);
  expect(listed[6]).toMatchObject({
    description: "Raises your stake.",
    inputSchema: { type: "object", required: ["amount"], properties: { on: { enum: ["high", "low"] } } },
  });
  expect(await call("BET", { amount: 2 })).toMatchObject({ text: "The stake of left is 2.", isError: false });
});

test.each([
  [{ amount: "two" }, "payload.amount: Invalid input: expected number"],
  [{ amount: 1, on: "hihg" }, 'Did you mean "high"?'],
  [{ amuont: 1 }, 'Did you mean "amount"?'],
  [{ amount: 10 }, "The limit is 9."],
])("BET %j is an error that says %s", async (args, hint) => {
  const { call } = await connect(Duel);
  expect(await call("BET", args)).toMatchObject({ isError: true, text: expect.stringContaining(hint) });
});

test("any key gets a valid name of its own, and one that is valid keeps it", async () => {
  const long = "x".repeat(70);
  const keys = [
    "a b",
    "a_b",
    "a.b",
    "state",
    "game_state",
    "observe",
    "constructor",
    "引く",
    "捨てる",
    long,
    `${long}y`,
  ];
  const { tools, call } = await connect({ ...Duel, commands: keys.map((key) => echo(key, z.object({}))) });
  const names = (await tools()).map(({ name }) => name).slice(6);
  expect(names.slice(0, 6)).toEqual(["a_b_2", "a_b", "a_b_3", "game_state_2", "game_state", "game_observe"]);
  for (const [at, key] of keys.entries()) {
    expect(names[at]).toMatch(/^[\w-]{1,64}$/);
    expect((await call(names[at])).text).toBe(`${key} got {}`);
  }
});

const Tree = z.object({ kids: z.array(z.lazy(() => Tree)) });

test.each([
  ["a number", z.number(), { payload: 3 }, "3"],
  ["a list", z.array(Tree), { payload: [{ kids: [] }] }, '[{"kids":[]}]'],
  ["a union", z.union([z.object({ a: z.int() }), z.object({ b: z.int() })]), { payload: { b: 1 } }, '{"b":1}'],
  ["a custom check", z.custom((value) => value === "x"), { payload: "x" }, '"x"'],
  ["a recursive object", Tree, { kids: [{ kids: [] }] }, '{"kids":[{"kids":[]}]}'],
  ["a record", z.record(z.string(), z.int()), { a: 1 }, '{"a":1}'],
  ["a transform", z.object({ a: z.int() }).transform(({ a }) => a + 1), { a: 1 }, "2"],
  ["a date", z.object({ at: z.coerce.date() }), { at: 0 }, '{"at":"1970-01-01T00:00:00.000Z"}'],
])("params may be %s", async (_, schema, args, got) => {
  const { tools, call } = await connect({ ...Duel, commands: [echo("ECHO", schema)] });
  const { inputSchema } = (await tools()).at(-1);
  expect(inputSchema).toMatchObject({ type: "object", properties: expect.any(Object) });
  expect(Object.keys(inputSchema).join()).not.toMatch(/Of|\$ref/);
  expect((await call("ECHO", args)).text).toBe(`ECHO got ${got}`);
});

test("an agent keeps to its seat", async () => {
  const { call, play, client } = await connect(Duel, { seat: "right" });
  expect(client.getInstructions()).toContain("Yours is right");
  expect((await play("pass")).text).toContain("only for your own seat");
  expect((await call("BET", { amount: 1 })).text).toContain("of right");
});

test("the author may pass from seat to seat", async () => {
  const { call, play } = await connect(Duel, { author: true });
  await play("pass");
  expect((await call("BET", { amount: 1 })).text).toMatch(/of right.*secretEffect/s);
});

test("neither undo nor restore goes back past a revelation", async () => {
  const { call, play } = await connect(Duel);
  await call("save");
  await play("roll");
  for (const name of ["undo", "restore"]) {
    expect(await call(name)).toMatchObject({ isError: true, text: expect.stringContaining("revealed") });
  }
});

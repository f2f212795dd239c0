import { ask, call, command, rule, tx, world } from "rulewright";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { arena, bytes, Health, Ouch } from "./support.ts";

const strike = (id) => ({ key: "strike", params: { id } });

function watched(...modules) {
  const engine = arena(...modules);
  const listener = vi.fn();
  engine.on(Ouch, listener);
  return { engine, listener, before: bytes(engine) };
}

describe("simulate", () => {
  test("foretells execute exactly, and leaves no trace", () => {
    const { engine, listener, before } = watched();
    const { result, diff, effects } = engine.simulate("strike", { id: "ann", sides: 1000 });
    expect([bytes(engine), listener.mock.calls]).toEqual([before, []]);
    expect(diff).toEqual({ created: [], mutated: ["ann"], deleted: [] });
    expect(engine.execute("strike", { id: "ann", sides: 1000 })).toEqual({ ...result, effects });
  });

  test("uses up no id", () => {
    const engine = arena();
    expect(engine.simulate("summon", {}).diff.created).toEqual([engine.execute("summon", {}).data.made.id]);
  });

  test("counts those whose links a destruction cuts", () => {
    const engine = arena();
    engine.execute("summon", { leader: "ann" });
    expect(engine.simulate("banish", { id: "ann" }).diff).toEqual({ created: [], mutated: ["#1"], deleted: ["ann"] });
  });

  test("of any dispatch gives its outcome, and only what is different at the end", () => {
    const churn = rule.given("churn", ["entity", "entity"], (ann, bob) => {
      tx.patch(ann, Health, { points: 1 });
      tx.patch(ann, Health, { points: 50 });
      tx.destroy(tx.spawn("brief"));
      tx.destroy(bob);
      tx.spawn("bob");
      return "churned";
    });
    const { engine, before } = watched({ rules: [churn] });
    const { result, diff } = engine.simulate("churn", engine.require("ann"), engine.require("bob"));
    expect([result.value, diff, bytes(engine)]).toEqual([
      "churned",
      { created: [], mutated: ["bob"], deleted: [] },
      before,
    ]);
  });

  test.each([
    ["strike", "domain"],
    ["crash", "engine"],
    ["strik", "domain"],
  ])("of a failing %s has an empty diff", (key, kind) => {
    const { engine, before } = watched();
    expect(engine.simulate(key, { id: "nobody" })).toMatchObject({
      result: { failure: { kind } },
      diff: { created: [] },
      effects: [],
    });
    expect(bytes(engine)).toBe(before);
  });

  test("leaves questions and the undo history as they were", () => {
    const engine = arena({ rules: [rule.given("quiz", ["string"], (prompt) => ask(world.require("ann"), prompt))] });
    const start = bytes(engine);
    engine.checkpoint();
    engine.execute("summon", {});
    engine.call("quiz", "Real?");
    engine.simulate(() => [
      engine.checkpoint(),
      engine.undo(),
      engine.call("quiz", "Imagined?"),
      engine.execute("summon", {}),
    ]);
    expect(engine.question().prompt).toBe("Real?");
    expect([engine.undo(), bytes(engine), engine.undo()]).toEqual([true, start, false]);
  });

  test("works inside a rule, and undoes even work that throws", () => {
    const { engine, before } = watched({
      rules: [rule.given("ponder", [], () => engine.simulate("summon", {}).diff.created)],
    });
    expect(engine.call("ponder")).toEqual(["#1"]);
    expect(() => engine.simulate(() => [engine.execute("summon", {}), JSON.parse("{")])).toThrow();
    expect(bytes(engine)).toBe(before);
  });
});

describe("batch", () => {
  test.each([true, false])("that succeeds is the same as its commands one by one: atomic %s", (atomic) => {
    const [{ engine, listener }, plain] = [watched(), arena()];
    const results = ["ann", "bob"].map((id) => plain.execute("strike", { id }));
    const batch = engine.batch([strike("ann"), strike("bob")], { atomic });
    expect(JSON.stringify(batch)).toBe(
      JSON.stringify({ ok: true, results, effects: results.flatMap(({ effects }) => effects) }),
    );
    expect([bytes(engine), listener.mock.calls.length]).toEqual([bytes(plain), 2]);
  });

  test.each([strike("nobody"), { key: "crash" }, { key: "unknown" }])(
    "that is atomic is undone by its first failure: %o",
    (bad) => {
      const { engine, listener, before } = watched();
      const { ok, results, effects } = engine.batch([strike("ann"), bad, strike("bob")], { atomic: true });
      expect([ok, results.map((result) => result.ok), effects]).toEqual([false, [true, false], []]);
      expect([bytes(engine), listener.mock.calls]).toEqual([before, []]);
    },
  );

  test("that is not atomic goes on, and is ok if any command was", () => {
    const engine = arena();
    const { ok, results, effects } = engine.batch([{ key: "crash" }, strike("ann"), strike("nobody"), strike("bob")]);
    expect([ok, results.map((result) => result.ok), effects.length]).toEqual([true, [false, true, false, true], 2]);
    expect([engine.batch([strike("nobody")]).ok, engine.batch([]).ok]).toEqual([false, false]);
  });

  test("that is atomic can be undone like any other commit", () => {
    const { engine, before } = watched();
    engine.checkpoint();
    engine.batch([strike("ann"), strike("bob")], { atomic: true });
    engine.undo();
    expect(bytes(engine)).toBe(before);
  });
});

test("a simulated dispatch or function gives the effects of the commands that it runs", () => {
  const engine = arena({ rules: [rule.given("brawl", [], () => call("strike", { id: "ann", sides: 1 }))] });
  expect(engine.simulate("brawl").effects).toEqual([{ roll: 1 }]);
  expect(engine.simulate(() => engine.execute("strike", { id: "ann", sides: 1 })).effects).toEqual([{ roll: 1 }]);
});

test("a simulation gives every effect, whatever follows it in its transaction", () => {
  const brawl = rule.given("brawl", [], () => {
    for (const id of ["ann", "bob"]) call("strike", { id, sides: 1 });
    tx.spawn("dust");
  });
  expect(arena({ rules: [brawl] }).simulate("brawl").effects).toEqual([{ roll: 1 }, { roll: 1 }]);
});

describe("a simulation with a seed", () => {
  const params = { id: "ann", sides: 1e9 };
  const rollOf = ({ effects }) => effects[0].roll;

  test("fails if the seed is put among params that have none, and so shows no real roll", () => {
    const Sow = command("sow", z.object({ seed: z.int() })).calc((_, { seed }) => ({ seed }));
    const engine = arena({ commands: [Sow] });
    expect(engine.simulate("summon", { seed: 7 }).result.failure).toMatchObject({
      code: "INVALID_PARAMS",
      message: expect.stringContaining("Write simulate(key, params, { seed })."),
    });
    expect(engine.simulate("sow", { seed: 7 }).result.data).toEqual({ seed: 7 });
  });

  test("rolls by that seed alone, and leaves the real rolls as they were", () => {
    const engine = arena();
    const before = bytes(engine);
    const seeded = [1, 2].map((seed) => rollOf(engine.simulate("strike", params, { seed })));
    expect(bytes(engine)).toBe(before);
    expect(new Set([...seeded, rollOf(engine.execute("strike", params))]).size).toBe(3);
    expect(rollOf(engine.simulate("strike", params, { seed: 1 }))).toBe(seeded[0]);
  });

  test("covers all within it, and works inside a rule", () => {
    const engine = arena();
    const before = bytes(engine);
    const expected = rollOf(engine.simulate("strike", params, { seed: 1 }));
    const nested = () => engine.simulate(() => engine.simulate("strike", params), { seed: 1 }).result;
    expect([rollOf(nested()), rollOf(engine.transact(nested))]).toEqual([expected, expected]);
    expect(() => engine.simulate(() => JSON.parse("{"), { seed: 1 })).toThrow(SyntaxError);
    expect(bytes(engine)).toBe(before);
  });

  test.each([
    [{ seed: "one" }, "The seed must be a whole number, not one."],
    [{ sed: 1 }, 'simulate has no option "sed". Did you mean "seed"?'],
    [1, "The options of simulate must be an object, such as { seed: 1 }, not 1."],
  ])("refuses the options %j", (options, message) => {
    expect(() => arena().simulate("strike", params, options)).toThrow(message);
  });
});

test.each([
  [{ atomc: true }, 'batch has no option "atomc". Did you mean "atomic"?'],
  [true, "The options of batch must be an object, such as { atomic: true }, not true."],
])("a batch with the options %j runs nothing", (options, message) => {
  const { engine, before } = watched();
  expect(() => engine.batch([strike("ann"), strike("nobody")], options)).toThrow(message);
  expect(bytes(engine)).toBe(before);
});

test("a simulation cannot be async, since what follows an await would be real", () => {
  const { engine, before } = watched();
  expect(() => engine.simulate(async () => engine.execute("strike", { id: "ann" }))).toThrow(
    "The function given to simulate returned a promise",
  );
  expect(bytes(engine)).toBe(before);
});

test("batch refuses a command that is not in a list", () => {
  expect(() => arena().batch(strike("ann"))).toThrow("batch takes a list, such as [{ key, params }]");
});

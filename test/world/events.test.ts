import { createEngine, random, refuse, rule, say, tx, world } from "rulewright";
import { expect, test, vi } from "vitest";
import { bytes, Lit, Moved, Rang, tiny } from "./support.ts";

const ring = (n = 1) => tx.emit(Rang({ n }));

test("listeners hear whole events, in order, only after the outermost commit", () => {
  const { engine, box } = tiny();
  const heard = [];
  engine.on(Rang, (event) => heard.push([event, world.require("box").has(Lit), engine.step]));
  engine.transact(() => {
    engine.transact(() => ring(1));
    engine.transact(() => ring(2) ?? refuse());
    ring(3);
    expect(heard).toEqual([]);
    tx.set(box, Lit());
  });
  expect(heard).toEqual([1, 3].map((n) => [{ type: "rang", data: { n } }, true, 2]));
});

test("an outcome lists its events, and a snapshot does not", () => {
  const engine = createEngine({ modules: [{ rules: [rule.given("f", [], ring)] }] });
  const saved = bytes(engine);
  expect(engine.attempt("f").events).toEqual([{ type: "rang", data: { n: 1 } }]);
  expect(bytes(engine)).toBe(saved);
});

test("a listener can stop listening, even while it is being told", () => {
  const { engine } = tiny();
  const heard = [];
  const off = engine.on(Rang, () => heard.push("once") && off());
  engine.on(Rang, () => heard.push("always"));
  engine.transact(() => [ring(), ring()]);
  expect(heard).toEqual(["once", "always", "always"]);
});

test("a listener that throws or rejects harms neither the commit nor other listeners", async () => {
  const errors = [];
  const { engine, box } = tiny({ onListenerError: (error, event) => errors.push([error.name, event.type]) });
  const later = vi.fn();
  engine.on(Rang, () => null.field);
  engine.on(Rang, () => Promise.reject(new RangeError("late")));
  engine.on(Rang, later);
  engine.transact(() => [ring(), tx.set(box, Lit())]);
  await Promise.resolve();
  expect([box.has(Lit), later.mock.calls.length]).toEqual([true, 1]);
  expect(errors).toEqual([
    ["TypeError", "rang"],
    ["RangeError", "rang"],
  ]);
});

test.each([
  ["tx", () => tx.spawn()],
  ["random", () => random.float()],
  ["say", () => say("Hi.")],
  ["a transaction of its own", (engine) => engine.transact(() => tx.spawn())],
  ["undo", (engine) => engine.undo()],
  ["restore", (engine) => engine.restore(engine.snapshot())],
])("a listener cannot write with %s", (_name, write) => {
  const errors = [];
  const { engine } = tiny({ onListenerError: (error) => errors.push(error.message) });
  const saved = bytes(engine);
  engine.on(Rang, () => write(engine));
  engine.transact(ring);
  expect(errors).toEqual([expect.stringContaining("listener")]);
  expect(bytes(engine)).toBe(saved);
});

test("facts cannot be listened to", () => {
  expect(() => tiny().engine.on(Moved, () => {})).toThrow("write an @on rule");
});

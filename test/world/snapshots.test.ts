import { random, tx } from "rulewright";
import { describe, expect, test } from "vitest";
import { Bag, bytes, Lid, Lit, Moved, tiny } from "./support.ts";

const play = (engine) =>
  engine.transact(() => tx.record(Moved({ thing: `${tx.spawn(Bag({ coins: random.int(1, 1e9), items: [] }))}` })));

describe("a snapshot", () => {
  test("has the same bytes for the same seed and inputs", () => {
    const played = [1, 1, 2].map((seed) => tiny({ seed }).engine).map((engine) => play(engine) ?? bytes(engine));
    expect(played[0]).toBe(played[1]);
    expect(played[0]).not.toBe(played[2]);
  });

  test("does not depend on the order of components or fields", () => {
    const [one, other] = [tiny().engine, tiny().engine];
    one.transact(() => tx.spawn("a", Lit(), Lid({ open: true, label: "x" })));
    other.transact(() => tx.spawn("a", Lid({ label: "x", open: true }), Lit()));
    expect(bytes(one)).toBe(bytes(other));
  });

  test("carries the world, facts, ids and generator to another engine", () => {
    const [one, other] = [tiny().engine, tiny({ seed: 9 }).engine];
    play(one);
    other.restore(JSON.parse(bytes(one)));
    play(one);
    play(other);
    expect(bytes(other)).toBe(bytes(one));
  });

  test("is not changed by later play, and shares nothing with the engine that restores it", () => {
    const { engine, box } = tiny();
    const [taken, saved] = [engine.snapshot(), bytes(engine)];
    play(engine);
    expect(JSON.stringify(taken)).toBe(saved);
    const parsed = JSON.parse(saved);
    engine.restore(parsed);
    parsed.entities[1].components.bag.items.pop();
    parsed.random.fill(1);
    expect([bytes(engine), Object.isFrozen(box.get(Bag).items)]).toEqual([saved, true]);
  });

  const entity = (components, id = "a") => ({ id, components });
  test.each([
    ["reads format 1 only", { format: 2 }],
    ["snapshot.random", { random: [0, 0, 0, 0] }],
    ["snapshot.entities", { entities: undefined }],
    ['two entities called "a"', { entities: [entity({}), entity({})] }],
    ['unknown component, "lidd". Did you mean "lid"?', { entities: [entity({ lidd: {} })] }],
    ['lid.open on "b" in the snapshot', { entities: [entity({}), entity({ lid: { open: 1 } }, "b")] }],
    ["moved.thing in the snapshot's facts", { facts: [{ type: "moved", data: {}, step: 0, rule: null }] }],
  ])("is refused whole: %s", (message, damage) => {
    const { engine } = tiny();
    const saved = bytes(engine);
    expect(() => engine.restore({ ...engine.snapshot(), step: 99, ...damage })).toThrow(message);
    expect(bytes(engine)).toBe(saved);
  });
});

describe("undo", () => {
  test("goes back a checkpoint at a time, through any number of transactions", () => {
    const { engine } = tiny();
    const saved = [1, 0, 3].map((count) => {
      engine.checkpoint();
      const before = bytes(engine);
      for (let done = 0; done < count; done++) play(engine);
      return before;
    });
    expect(saved.map(() => engine.undo() && bytes(engine))).toEqual(saved.toReversed());
    expect(engine.undo()).toBe(false);
  });

  test("keeps only undoLimit checkpoints", () => {
    const { engine } = tiny({ undoLimit: 2 });
    for (let turn = 0; turn < 4; turn++) engine.checkpoint() ?? play(engine);
    expect([engine.undo(), engine.undo(), engine.undo(), engine.facts().length]).toEqual([true, true, false, 2]);
  });

  test("cannot cross a restore", () => {
    const { engine } = tiny();
    engine.checkpoint();
    engine.restore(engine.snapshot());
    expect(engine.undo()).toBe(false);
  });

  test.each(["checkpoint", "undo", "restore", "answer"])("%s cannot be used inside a transaction", (method) => {
    const { engine } = tiny();
    expect(() => engine.transact(() => engine[method]())).toThrow(`engine.${method} cannot be used from a rule`);
  });
});

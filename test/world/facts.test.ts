import { fact, random, refuse, tx, world } from "rulewright";
import { expect, test } from "vitest";
import { z } from "zod";
import { bytes, Lit, Moved, tiny } from "./support.ts";

const Tick = fact("tick", z.int(), { keep: 3 });
const dataOf = (facts) => facts.map(({ data }) => data.thing ?? data);
const tick = (...numbers) => numbers.map((n) => tx.record(Tick(n)));

test("a fact is frozen, and visible at once to its own transaction", () => {
  const { engine } = tiny();
  const [seen] = engine.transact(() => tx.record(Moved({ thing: "box" })) ?? world.facts(Moved));
  expect(engine.facts(Moved)).toEqual([{ type: "moved", data: { thing: "box" }, step: 1, rule: null }]);
  expect([seen.data.thing, Object.isFrozen(seen), Object.isFrozen(seen.data)]).toEqual(["box", true, true]);
});

test("a step is a committed transaction that changed an entity or recorded a fact", () => {
  const { engine, box } = tiny();
  const works = [
    () => world.query(),
    () => random.float(),
    () => tick(1) && refuse(),
    () => tick(1, 2),
    () => tx.set(box, Lit()),
  ];
  expect(works.map((work) => [engine.transact(work), engine.step][1])).toEqual([1, 1, 1, 2, 3]);
});

test("facts are found by type, entity and step", () => {
  const { engine, box } = tiny();
  for (const [n, thing] of ["box", "room", "box"].entries())
    engine.transact(() => [tx.record(Moved({ thing })), tick(n)]);
  const steps = (filter) => engine.facts(Moved, filter).map(({ step }) => step);
  expect(
    [{ about: box }, { about: "room" }, { since: 2 }, { until: 2 }, { last: 1, until: 2 }, { last: 0 }].map(steps),
  ).toEqual([[1, 3], [2], [2, 3], [1, 2], [2], []]);
  expect(dataOf(engine.facts())).toEqual(["box", 0, "room", 1, "box", 2]);
  expect(dataOf(engine.facts(undefined, { last: 3 }))).toEqual([1, "box", 2]);
});

test("each type keeps its last few, and a refusal brings back those it pushed out", () => {
  const { engine } = tiny();
  engine.transact(() => [tx.record(Moved({ thing: "box" })), tick(1, 2, 3, 4)]);
  engine.transact(() => tick(5, 6, 7, 8) && refuse());
  expect(dataOf(engine.facts())).toEqual(["box", 2, 3, 4]);
});

test.each([
  [undefined, 10_000],
  [0, 0],
  [Infinity, 10_005],
])("keep: %s holds %i of 10,005", (keep, count) => {
  const Beat = fact("beat", undefined, { keep });
  const { engine } = tiny();
  engine.transact(() => Array.from({ length: 10_005 }, () => tx.record(Beat())));
  expect(engine.facts(Beat)).toHaveLength(count);
});

test("a restored log longer than its type allows is trimmed by the next such fact, unless that is undone", () => {
  const { engine } = tiny();
  engine.restore({
    ...engine.snapshot(),
    facts: [1, 2, 3, 4, 5].map((data) => ({ type: "tick", data, step: 0, rule: null })),
  });
  const saved = bytes(engine);
  engine.transact(() => tick(6, 7) && refuse());
  expect(bytes(engine)).toBe(saved);
  engine.transact(() => tick(6));
  expect(dataOf(engine.facts(Tick))).toEqual([4, 5, 6]);
});

import { createEngine, random, refuse } from "rulewright";
import { expect, test } from "vitest";

const seeded = (seed) => createEngine({ modules: [], seed });
const draws = (engine, count, draw = () => random.int(1, 1e9)) =>
  engine.transact(() => Array.from({ length: count }, draw));

test("the same seed gives the same draws, and other seeds others", () => {
  expect(draws(seeded(7), 5)).toEqual(draws(seeded(7), 5));
  const seeds = [0, 1, 2, -1, 2 ** 32, 2 ** 32 + 1];
  expect(new Set(seeds.map((seed) => draws(seeded(seed), 1)[0])).size).toBe(seeds.length);
});

test("neighbouring seeds do not begin alike", () => {
  const firsts = Array.from({ length: 60 }, (_, seed) => draws(seeded(seed), 1, () => random.int(1, 6))[0]);
  expect(new Set(firsts).size).toBe(6);
});

test("int includes both ends, float stays below 1, and pick reaches every item", () => {
  const engine = seeded(1);
  expect(new Set(draws(engine, 100, () => random.int(-1, 1)))).toEqual(new Set([-1, 0, 1]));
  expect(new Set(draws(engine, 100, () => Math.floor(random.float() * 2)))).toEqual(new Set([0, 1]));
  expect(new Set(draws(engine, 100, () => random.pick(["a", "b"])))).toEqual(new Set(["a", "b"]));
});

test("shuffle gives every order, and leaves its list alone", () => {
  const list = Object.freeze([1, 2, 3]);
  const orders = new Set(draws(seeded(1), 100, () => random.shuffle(list).join("")));
  expect([...orders].sort()).toEqual(["123", "132", "213", "231", "312", "321"]);
});

test("an undone draw comes up again, and a kept one does not", () => {
  const engine = seeded(1);
  engine.transact(() => random.shuffle([random.float(), random.int(1, 6)]) && refuse());
  expect([...draws(engine, 1), ...draws(engine, 1)]).toEqual(draws(seeded(1), 2));
});

test("bad seeds and ranges are refused", () => {
  expect(() => seeded(0.5)).toThrow("The seed must be a whole number");
  expect(() => draws(seeded(1), 1, () => random.int(2, 1))).toThrow("the lower first");
  expect(() => draws(seeded(1), 1, () => random.int(0, 1.5))).toThrow("two whole numbers");
  expect(() => draws(seeded(1), 1, () => random.pick([]))).toThrow("at least one item");
});

import { chanceTable, component, createEngine, random, roll, rule, tx } from "rulewright";
import { expect, test } from "vitest";

const Spent = component("spent");
const entry = (id, weight, more = {}) => ({ id, weight, apply: () => id, ...more });

function well(entries, ...amend) {
  const table = chanceTable("wish", entries);
  const wish = rule.given("wish", ["number"], (luck) => [tx.spawn(Spent()), roll(table, luck)][1]);
  const base = { name: "well", chances: [table], rules: [wish] };
  const later = amend.map((change, at) => ({ name: `later${at}`, requires: [base], chances: [change(table)] }));
  return { table, engine: createEngine({ modules: [base, ...later], seed: 5 }) };
}

const usual = () => [
  entry("gold", (luck) => ({ base: 1, lucky: luck })),
  entry("frog", 6),
  entry("dust", 0),
  entry("doom", 2, { when: (luck) => luck < 1 }),
];
const weights = ({ engine, table }, luck) =>
  Object.fromEntries(engine.odds(table, luck).map(({ id, weight }) => [id, weight]));

test("the odds are listed without a roll", () => {
  const { engine, table } = well(usual());
  const before = engine.snapshot();
  expect(engine.odds(table, 1)).toEqual([
    { id: "gold", weight: 2, chance: 0.25 },
    { id: "frog", weight: 6, chance: 0.75 },
  ]);
  expect(engine.snapshot()).toEqual(before);
});

test("outcomes come up as often as their weights say", () => {
  const { engine, table } = well(usual());
  const counts = {};
  const rolls = 20_000;
  for (const id of engine.transact(() => Array.from({ length: rolls }, () => roll(table, 0.5))))
    counts[id] = (counts[id] ?? 0) + 1;
  const expected = engine.odds(table, 0.5);
  const chiSquared = expected.reduce(
    (sum, { id, chance }) => sum + (counts[id] - chance * rolls) ** 2 / (chance * rolls),
    0,
  );
  expect(Object.keys(counts).sort()).toEqual(["doom", "frog", "gold"]);
  // Exceeded by chance one time in a thousand, with two degrees of freedom.
  expect(chiSquared).toBeLessThan(13.8);
});

test.each([[[]], [[entry("dust", 0), entry("never", 5, { when: () => false })]]])(
  "a table with nothing to come up leaves the dispatch unhandled",
  (entries) => {
    const { engine } = well(entries);
    const before = engine.snapshot();
    expect([engine.attempt("wish", 0).failure.code, engine.snapshot()]).toEqual(["UNHANDLED", before]);
  },
);

test.each([-1, Number.NaN, Infinity, () => ({ base: 1, cursed: -2 }), () => "3", () => undefined, async () => 1])(
  "a bad weight names its entry: %#",
  (weight) => {
    expect(well([entry("fine", 1), entry("odd", weight)]).engine.attempt("wish", 0).failure).toMatchObject({
      kind: "engine",
      code: "INVALID_CHANCE",
      message: expect.stringContaining('entry "odd" of the table "wish"'),
    });
  },
);

test("a weight may not roll dice of its own", () => {
  expect(well([entry("sly", () => random.int(1, 2))]).engine.attempt("wish", 0).failure.code).toBe("GUARD_WROTE");
});

test("forcing picks an entry that could have come up, and draws as a roll would", () => {
  const [{ engine, table }, plain] = [well(usual()), well(usual()).engine];
  const forced = (id) => engine.force(table, id, () => engine.attempt("wish", 1));
  expect(["doom", "dust", "glod"].map((id) => forced(id).failure.message)).toEqual([
    expect.stringMatching(/"doom" cannot be forced.*when\(.*\) fails/),
    expect.stringContaining("its weight is 0"),
    expect.stringContaining('Did you mean "gold"?'),
  ]);
  expect([1, 2, 3, 4].map(() => [forced("gold").value, plain.call("wish", 1)][0])).toEqual(Array(4).fill("gold"));
  expect(engine.snapshot()).toEqual(plain.snapshot());
  expect(Array.from({ length: 9 }, () => engine.call("wish", 1))).toContain("frog");
});

test("later modules add, remove and reweight, for their own engine only", () => {
  const amended = well(
    usual(),
    (table) => table.add(entry("fish", 4)),
    (table) => table.remove("doom"),
    (table) => table.reweight("doom", "moot", (weight) => weight + 1),
    (table) => table.reweight("fish", "rain", (weight, luck) => weight * 2 + luck),
  );
  expect(weights(amended, 0.5)).toEqual({ gold: 1.5, frog: 6, fish: 8.5 });
  expect(weights({ table: amended.table, engine: createEngine({ modules: [] }) }, 0)).toEqual({
    gold: 1,
    frog: 6,
    doom: 2,
  });
});

test.each([
  [(table) => table.remove("forg"), /"wish", in module "later0", has no entry "forg". Did you mean "frog"/],
  [(table) => table.add(entry("frog", 1)), /second entry called "frog"/],
  [(table) => table.add({ id: "half" }), /needs an id, a weight and an apply/],
  [() => chanceTable("other", []).remove("x"), /before any module has listed it/],
  [() => chanceTable("wish", []), /has the name of another/],
])("a bad amendment is a load error: %#", (change, message) => {
  expect(() => well(usual(), change)).toThrow(message);
});

test("a trace gives each weight and why, what was skipped, and the roll and total", () => {
  const { engine, table } = well(usual(), (wish) => wish.reweight("frog", "drought", (weight) => weight - 2));
  const { text } = engine.trace(() => engine.force(table, "gold", () => engine.call("wish", 3)));
  expect(
    text
      .split("\n")
      .slice(-5)
      .map((line) => line.trim()),
  ).toEqual([
    expect.stringMatching(/^roll wish: [0-7]\.\d\d of 8 -> gold \(forced\)$/),
    "gold weighs 4 (base 1, lucky +3)",
    "frog weighs 4 (base 6, drought -2)",
    "dust weighs 0",
    expect.stringMatching(/^doom skipped: when\(.+\) fails$/),
  ]);
});

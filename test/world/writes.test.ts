import { component, event, fact, refuse, relation, stop, tx } from "rulewright";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { Bag, bytes, Lid, Lit, Moved, Rang, thrownBy, tiny } from "./support.ts";

const Anything = component("anything", z.any());

/** The box's `type` once `write` has run. */
function dataAfter(type, write) {
  const { engine, box } = tiny();
  engine.transact(() => write(box));
  return box.maybe(type);
}

function failureOf(write) {
  const { engine, box } = tiny();
  const saved = bytes(engine);
  const { code, message } = thrownBy(() => engine.transact(() => write(box)));
  expect(bytes(engine)).toBe(saved);
  return `${code} ${message}`;
}

test("set replaces, patch merges, and remove takes away", () => {
  const label = (box) => tx.patch(box, Lid, { label: "tea" });
  expect(dataAfter(Lid, label)).toEqual({ open: true, label: "tea" });
  expect(dataAfter(Lid, (box) => [label(box), tx.set(box, Lid({ open: false }))])).toEqual({ open: false });
  expect(dataAfter(Lid, (box) => [tx.remove(box, Lid), tx.remove(box, Lit)])).toBeUndefined();
  expect(dataAfter(Bag, (box) => tx.patch(box, Bag, { coins: 2 }))).toEqual({ coins: 2, items: [{ name: "key" }] });
});

test("undefined fields are dropped, and -0 is 0", () => {
  const cleared = dataAfter(Lid, (box) => ["tea", undefined].map((label) => tx.patch(box, Lid, { label })));
  expect(cleared).toStrictEqual({ open: true });
  expect(dataAfter(Bag, (box) => tx.patch(box, Bag, { coins: -0 })).coins).toBe(0);
});

test("stored data is a deep-frozen copy, and the author's object stays their own", () => {
  const given = { list: [{ n: 1 }] };
  const stored = dataAfter(Anything, (box) => tx.set(box, Anything(given)));
  given.list[0].n = 2;
  expect([stored.list[0].n, Object.isFrozen(stored.list), Object.isFrozen(stored.list[0])]).toEqual([1, true, true]);
});

test("defaults are filled in, and data need not be an object", () => {
  const Fuel = component("fuel", z.object({ left: z.int().default(3) }));
  const Owner = component("owner", z.string().nullable());
  expect(dataAfter(Fuel, (box) => tx.set(box, Fuel()))).toEqual({ left: 3 });
  expect(dataAfter(Owner, (box) => tx.set(box, Owner(null)))).toBeNull();
  expect(dataAfter(Owner, (box) => [tx.set(box, Owner("a")), tx.update(box, Owner, (name) => `${name}b`)])).toBe("ab");
});

test("a field named __proto__ is plain data", () => {
  const stored = dataAfter(Anything, (box) => tx.set(box, Anything(JSON.parse('{"__proto__":{"n":1}}'))));
  expect([JSON.stringify(stored), stored.n]).toEqual(['{"__proto__":{"n":1}}', undefined]);
});

describe("update", () => {
  test.each([
    ["a number", (bag) => bag.coins++, { coins: 1, items: [{ name: "key" }] }],
    ["an item", (bag) => bag.items.pop(), { coins: 0, items: [] }],
    ["a list", (bag) => bag.items.splice(0), { coins: 0, items: [] }],
    ["a list, having changed nothing", (bag) => bag.items.splice(5), { coins: 0, items: [{ name: "key" }] }],
    ["part of the draft", (bag) => bag.items.sort(), { coins: 0, items: [{ name: "key" }] }],
  ])("ignores a recipe's accidental result: %s", (_name, recipe, expected) => {
    expect(dataAfter(Bag, (box) => tx.update(box, Bag, recipe))).toEqual(expected);
  });

  test("takes new data from a recipe that leaves its draft alone", () => {
    const bag = dataAfter(Bag, (box) => tx.update(box, Bag, (old) => ({ ...old, coins: 9 })));
    expect(bag).toEqual({ coins: 9, items: [{ name: "key" }] });
  });
});

describe("bad data is refused with its path", () => {
  const circular = {};
  circular.self = circular;
  const Span = component(
    "span",
    z.object({ ends: z.array(z.int()), most: z.int() }).refine((span) => span.ends.length <= span.most, "too many"),
  );
  const Growing = component(
    "growing",
    z.int().transform((n) => n + 1),
  );

  test.each([
    ['lid.open on "box"', (box) => tx.set(box, Lid({ open: 1 }))],
    [
      'lid.opem on "box": its schema has no such field. Did you mean "open"?',
      (box) => tx.patch(box, Lid, { opem: false }),
    ],
    ['bag.coin on "box": its schema has no such field', (box) => tx.patch(box, Bag, { coin: 1 })],
    ['bag.items[0].name on "box"', (box) => tx.patch(box, Bag, { items: [{ name: 1 }] })],
    [
      'bag.items[0].size on "box": its schema has no such field',
      (box) => tx.patch(box, Bag, { items: [{ name: "a", size: 1 }] }),
    ],
    ['bag.items[1] on "box"', (box) => tx.update(box, Bag, (bag) => bag.items.push(7))],
    ['span on "box": too many', (box) => [tx.set(box, Span({ ends: [1], most: 1 })), tx.patch(box, Span, { most: 0 })]],
    ['lit on "box": it was declared without a schema', (box) => tx.set(box, Lit({ n: 1 }))],
    ["must accept its own output unchanged", (box) => tx.set(box, Growing(1))],
    ["moved.thing in a new fact", (box) => tx.record(Moved({ thing: box }))],
    ["rang.n in a new event", () => tx.emit(Rang({}))],
    ["it is circular", (box) => tx.set(box, Anything(circular))],
    ['anything.who on "box": an instance of Entity is not plain JSON', (box) => tx.set(box, Anything({ who: box }))],
  ])("%s", (message, write) => {
    const failure = failureOf(write);
    expect(failure).toMatch(/^INVALID_DATA /);
    expect(failure).toContain(message);
  });

  test.each([
    ["an instance of Date", new Date(0)],
    ["an instance of Map", new Map()],
    ["a function", () => 1],
    ["a bigint", 1n],
    ["a symbol", Symbol("s")],
    ["NaN", Number.NaN],
    ["Infinity", Infinity],
    ["undefined", undefined],
  ])("%s is not JSON", (name, value) => {
    expect(failureOf((box) => tx.set(box, Anything({ deep: [0, value] })))).toBe(
      `INVALID_DATA anything.deep[1] on "box": ${name} is not plain JSON`,
    );
  });
});

test.each([
  ['already an entity "box"', () => tx.spawn("box")],
  ["id cannot be empty", () => tx.spawn("")],
  ['needs an entity, not the id "box"', () => tx.set("box", Lit())],
  ["needs an entity, not undefined", () => tx.destroy(undefined)],
  ["belongs to another engine", () => tx.set(tiny().box, Lit())],
  ['"box" does not exist', (box) => [tx.destroy(box), tx.set(box, Lit())]],
  ["does not exist, so it cannot be written to", (box) => tx.update(box, Lid, () => tx.destroy(box))],
  ['Call "lit" with its data', (box) => tx.set(box, Lit)],
  ["tx.remove takes a component", (box) => tx.remove(box, Lit())],
  ['Expected a fact with its data, not the event "rang"', () => tx.record(Rang({ n: 1 }))],
  ['Expected an event with its data, not {"n":1}', () => tx.emit({ n: 1 })],
  ["not async", (box) => tx.update(box, Lid, async (lid) => Object.assign(await null, lid))],
  ['Two different components are named "lit"', (box) => tx.set(box, component("lit")())],
  ['Two different facts are named "moved"', () => tx.record(fact("moved")())],
  [
    "must be in a module's components",
    (box) => tx.set(box, relation("on", z.object({ to: z.string() }))({ to: "room" })),
  ],
])("a bad write: %s", (message, write) => {
  const failure = failureOf(write);
  expect(failure).toMatch(/^INVALID_WRITE /);
  expect(failure).toContain(message);
});

test.each([
  ["scalars", z.object({ n: z.int(), note: z.string().optional(), on: z.boolean().default(true) }), { note: "a" }],
  ["a list", z.object({ n: z.int(), list: z.array(z.int()).nullable() }), { list: [1] }],
  ["other keys", z.looseObject({ n: z.int() }), JSON.parse('{ "__proto__": [1], "more": { "deep": 2 } }')],
])("a patch of %s is checked, frozen and whole, before and after its schema is compiled", (_, schema, rest) => {
  const Tally = component("tally", schema);
  const { engine, box } = tiny();
  engine.transact(() => tx.set(box, Tally({ n: 0, ...rest })));
  const first = box.get(Tally);
  for (let n = 1; n < 100; n++) {
    engine.transact(() => tx.patch(box, Tally, { n }));
    const data = box.get(Tally);
    expect(JSON.stringify(data)).toBe(JSON.stringify({ ...first, n }));
    expect([data, ...Object.values(data)].every(Object.isFrozen)).toBe(true);
    expect(() => engine.transact(() => tx.patch(box, Tally, { n: 0.5 }))).toThrow('tally.n on "box"');
  }
});

test("a patch of a record adds a key at the end, and is held to the record's keys, values and checks", () => {
  const patched = (schema, fields) => {
    const Scores = component("scores", schema);
    const { engine, box } = tiny();
    engine.transact(() => [tx.set(box, Scores({ bo: 1, al: 2 })), tx.patch(box, Scores, fields)]);
    expect(Object.isFrozen(box.get(Scores))).toBe(true);
    return JSON.stringify(box.get(Scores));
  };
  const scores = z.record(z.string(), z.int());
  expect(patched(scores, { cy: 3, bo: 4 })).toBe('{"bo":4,"al":2,"cy":3}');
  expect(patched(scores, { bo: undefined })).toBe('{"al":2}');
  expect(() => patched(scores, { cy: 0.5 })).toThrow('scores.cy on "box"');
  expect(() => patched(z.record(z.string().length(2), z.int()), { dee: 3 })).toThrow('scores.dee on "box"');
  const few = scores.refine((all) => Object.keys(all).length < 3, "too many");
  expect(() => patched(few, { cy: 3 })).toThrow("too many");
});

test.each([
  ["an object", z.object({ deep: z.unknown() })],
  ["a record", z.record(z.string(), z.unknown())],
])("a patch of %s may nest only as deep as a whole write", (_, schema) => {
  const Nest = component("nest", schema);
  const { engine, box } = tiny();
  const nested = (depth) => (depth === 0 ? 0 : [nested(depth - 1)]);
  const patch = (depth) => engine.transact(() => tx.patch(box, Nest, { deep: nested(depth) }));
  engine.transact(() => tx.set(box, Nest({ deep: nested(199) })));
  patch(199);
  expect(() => engine.transact(() => tx.set(box, Nest({ deep: nested(200) })))).toThrow("nested more than 200");
  expect(() => patch(200)).toThrow("nested more than 200");
});

test("patch and update need the component to be there", () => {
  expect(failureOf((box) => tx.patch(box, Lit, {}))).toContain('"box" has no lit');
  expect(failureOf((box) => tx.update(box, Lit, () => {}))).toContain('"box" has no lit');
});

test("a definition needs a name, and a schema that is zod's", () => {
  expect(() => component("")).toThrow("needs a name");
  expect(() => event("bang", { n: z.int() })).toThrow("must be a zod schema");
  expect(() => fact("bang", undefined, { keep: -1 })).toThrow("must be a whole number");
});

test("engine.transact obeys verdicts, and nests as a savepoint", () => {
  const { engine } = tiny();
  engine.transact(() => {
    engine.transact(() => tx.spawn("refused") && refuse());
    return tx.spawn("stopped") && stop();
  });
  expect([engine.entity("refused"), engine.entity("stopped")?.id]).toEqual([undefined, "stopped"]);
});

import { a, any, anything, createEngine, equals, has, is, non, pass, rule, tx } from "rulewright";
import { expect, test, vi } from "vitest";
import { Count, Red, Round, tiny } from "./support.ts";

/** The names of the sample values that meet `guard`. */
function meeting(guard) {
  const { engine, ball, box } = tiny(rule.given("f", [guard], () => true));
  const samples = {
    ball,
    box,
    id: "ball",
    blank: "",
    one: 1,
    half: 0.5,
    nan: Number.NaN,
    no: false,
    list: [1],
    none: [],
    fields: { n: 1 },
    bare: {},
    fn: () => 1,
    nothing: undefined,
    nil: null,
  };
  return Object.keys(samples)
    .filter((name) => engine.call("f", samples[name]))
    .join(" ");
}

test.each([
  ["entity", "ball box"],
  ["string", "id blank"],
  ["number", "one half nan"],
  ["integer", "one"],
  ["boolean", "no"],
  ["array", "list none"],
  ["object", "fields bare"],
  ["function", "fn"],
  ["undefined", "nothing"],
  ["empty", "blank none bare"],
  ["red", "ball"],
])("the name %s", (name, expected) => {
  expect(meeting(name)).toBe(expected);
});

test.each([
  ["a component", Red, "ball"],
  ["a function, by truthiness", (value) => value?.length, "id list"],
  ["a", a("entity", non(Red)), "box"],
  ["any", any(Red, "integer"), "ball one"],
  ["an empty any", any(), ""],
  ["non, which is none of them", a("number", non("integer", Number.isNaN)), "half"],
  ["has", has("red", Round), "ball"],
  ["is", is("box"), "box"],
  ["non(is)", a("entity", non(is("box"))), "ball"],
  ["equals", any(equals("ball"), equals(Number.NaN), equals(null), equals(0)), "id nan nil"],
  ["equals, by content", any(equals([1]), equals({ n: 1 })), "list fields"],
  ["anything", anything, "ball box id blank one half nan no list none fields bare fn nothing nil"],
])("%s", (_name, guard, expected) => {
  expect(meeting(guard)).toBe(expected);
});

test("a and any stop early, left to right", () => {
  const spy = vi.fn(() => true);
  expect(meeting(a(Count, (entity) => entity.get(Count).n === 0))).toBe("ball");
  meeting(a(() => false, spy));
  meeting(any(() => true, spy));
  expect(spy).not.toHaveBeenCalled();
});

test("a function guard is asked on every call", () => {
  let isOn = false;
  const { engine, ball } = tiny(rule.given("f", [() => isOn], () => "on"));
  expect(engine.call("f", ball)).toBeUndefined();
  isOn = true;
  expect(engine.call("f", ball)).toBe("on");
});

test("a guard is not asked until its rule's turn", () => {
  const spy = vi.fn(() => true);
  const { engine } = tiny(
    rule.given("f: late", [spy], () => 1),
    rule.given("f", [anything], (n) => n || pass),
  );
  engine.call("f", 1);
  expect(spy).not.toHaveBeenCalled();
  engine.call("f", 0);
  expect(spy).toHaveBeenCalledOnce();
});

test("a name is a predicate before it is a component, even one that a later module binds; has skips predicates", () => {
  const rules = [rule.given("f: name", ["red"], () => "name"), rule.given("f: has", [has("red")], () => "has")];
  const engine = createEngine({ modules: [{ components: [Red], rules }, { predicates: { red: equals("rose") } }] });
  const ball = engine.transact(() => tx.spawn(Red()));
  expect([engine.stack("f", "rose"), engine.stack("f", ball)]).toEqual([["name"], ["has"]]);
});

test("the number of guards is the arity, and when sees every argument", () => {
  const { engine } = tiny(
    ...[0, 1, 2, 3, 4, 5].map((arity) =>
      rule.given(`f: ${arity}`, Array(arity).fill("number"), (...args) => args.join(""), {
        when: (...args) => args.length === arity && args.at(-1) !== 0,
      }),
    ),
  );
  const results = [[], [1], [1, 2], [1, 2, 3], [1, 2, 3, 4, 5], [1, 2, 3, 0]].map((args) => engine.call("f", ...args));
  expect(results).toEqual(["", "1", "12", "123", "12345", undefined]);
});

test("another engine's entity is judged by its own components, and does not mislead later calls", () => {
  const rules = [rule.given("f: red", [Red], () => "red"), rule.given("f: round", [Round], () => "round")];
  const [home, away] = [createEngine({ modules: [{ rules }] }), createEngine({ modules: [{ rules }] })];
  const red = home.transact(() => tx.spawn(Red()));
  const round = away.transact(() => tx.spawn(Round()));
  home.call("f", 0);
  expect([home.call("f", round), home.call("f", red), home.call("f", round)]).toEqual(["round", "red", "round"]);
});

test.each(["__proto__", "constructor", "toString"])("%s is a name like any other", (name) => {
  expect(createEngine({ modules: [] }).attempt(name).failure.code).toBe("UNHANDLED");
  expect(() => tiny(rule.given("f", [name], () => 1))).toThrow("unknown guard");
  const module = { name, predicates: { [name]: is(name) }, rules: [rule.given(name, [name], () => "found")] };
  const engine = createEngine({ modules: [module] });
  expect(
    engine.call(
      name,
      engine.transact(() => tx.spawn(name)),
    ),
  ).toBe("found");
});

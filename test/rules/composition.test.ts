import {
  a,
  any,
  component,
  createEngine,
  defineOptions,
  equals,
  event,
  fact,
  has,
  is,
  LoadError,
  rule,
} from "rulewright";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { Rang, Red, thrownBy } from "./support.ts";

const giving = (label, options?) => rule.given(`f: ${label}`, [], () => label, options);
const load = (...modules) => createEngine({ modules });
const order = (...modules) =>
  load(...modules)
    .stack("f")
    .join(" ");

const base = { name: "base", rules: [giving("three"), giving("two"), giving("one")] };
const on = (name, fields, requires = [base]) => ({ name, requires, ...fields });
const replacing = (name, requires?) => on(name, { rules: [giving(name, { replaces: "f: two" })] }, requires);

describe("requires", () => {
  test("loads dependencies first, and once", () => {
    const [left, right] = [on("left", {}), on("right", {})];
    const engine = load(on("top", {}, [left, right]), base, left);
    expect(engine.modules.map(({ name }) => name)).toEqual(["base", "left", "right", "top"]);
  });

  test("modules without names are told apart, and keep options that other layers add", () => {
    defineOptions(() => ({ spells: z.unknown() }));
    const engine = load({ rules: [giving("x")] }, { rules: [giving("x")], spells: [1] });
    expect(engine.modules.map(({ name }) => name)).toEqual(["module", "module#2"]);
    expect(engine.modules[1].definition.spells).toEqual([1]);
  });
});

describe("a module can change a rule that it requires", () => {
  test("a replacement takes its place and priority, unless it has its own", () => {
    expect(order(replacing("new"))).toBe("one new three");
    expect(order(on("m", { rules: [giving("new", { replaces: "base/f: two", priority: -1 })] }))).toBe("one three new");
    const urgent = { name: "urgent", rules: [giving("two", { priority: 1 }), giving("one")] };
    expect(order(replacing("new", [urgent]))).toBe("new one");
  });

  test("two modules may both remove it", () => {
    expect(order(on("left", { remove: ["f: two"] }), on("right", { remove: ["base/f: two"] }))).toBe("one three");
  });

  test("a module that requires two rivals settles them", () => {
    expect(order(replacing("judge", [replacing("left"), replacing("right")]))).toBe("one judge three");
  });

  test.each([
    [{ rule: "f: three", before: "f: two" }, "one three two"],
    [{ rule: "f: one", after: "f: two" }, "two one three"],
    [{ rule: "f: three", to: "first" }, "three one two"],
    [{ rule: "f: one", to: "last" }, "two three one"],
    [{ rule: "f: one", to: "first" }, "one two three"],
  ])("reorder %j", (reordering, expected) => {
    expect(order(on("m", { reorder: [reordering] }))).toBe(expected);
  });

  test("reordering crosses priorities, and may move the module's own rule", () => {
    const module = on("m", { rules: [giving("own", { priority: 9 })], reorder: [{ rule: "f: own", after: "f: one" }] });
    expect(order(module)).toBe("one own two three");
  });

  test("the original is unchanged for other engines", () => {
    load(replacing("new"), on("m", { remove: ["f: one"] }));
    expect(order(base)).toBe("one two three");
  });
});

describe("predicates", () => {
  const small = equals(1);
  const sizes = { name: "sizes", predicates: { small }, rules: [rule.given("f", ["small"], () => true)] };
  const wider = on("wider", { predicates: { small: any("small", equals(2)) } }, [sizes]);
  const smallIn = (engine) => [1, 2, 3].filter((n) => engine.call("f", n));

  test("a rebinding reaches earlier rules, and may build on the old meaning", () => {
    expect(smallIn(load(wider))).toEqual([1, 2]);
  });

  test("the same predicate or component listed twice is no clash, and undoes no rebinding", () => {
    const again = { name: "again", predicates: { small }, components: [Red, Red] };
    expect(smallIn(load(wider, again, { components: [Red] }))).toEqual([1, 2]);
  });

  test("a module that requires two rivals settles them", () => {
    const rival = { name: "rival", predicates: { small: equals(2) } };
    expect(smallIn(load(on("judge", { predicates: { small: equals(3) } }, [sizes, rival])))).toEqual([3]);
  });
});

describe("load errors", () => {
  const hen = { name: "hen", requires: [] };
  hen.requires.push({ name: "egg", requires: [hen] });
  const guarded = (guard) => ({
    name: "m",
    components: [Red],
    predicates: { open: Red },
    rules: [rule.given("f", [guard], () => 1)],
  });
  const pair = (key, left, right) => [
    { name: "left", [key]: left },
    { name: "right", [key]: right },
  ];
  const only = (definition) => [{ name: "m", rules: [definition] }];

  test.each(
    [
      [[on("top", {}, [hen])], "cycle: hen -> egg -> hen."],
      [[base, { name: "base" }], 'Two different modules are named "base"'],
      [[{ name: "m", rules: [giving("x"), giving("x")] }], 'Duplicate rule "f: x" in module "m"'],
      [
        [replacing("left"), replacing("right")],
        'Module "left" replaces "base/f: two", and the unrelated module "right" replaces it',
      ],
      [
        [on("left", { remove: ["f: two"] }), replacing("right")],
        'Module "left" removes "base/f: two", and the unrelated module "right" replaces it',
      ],
      [[on("m", { remove: ["f: two", "f: two"] })], 'Module "m" replaces or removes "base/f: two" twice'],
      [[base, replacing("m", [])], 'Module "m" replaces "f: two", a rule of "base", which it does not require'],
      [
        [on("m", { remove: ["f: tow"] })],
        'Module "m" removes "f: tow", but no such rule is in the modules that it requires ("base"). Did you mean "f: two"?',
      ],
      [[on("m", { reorder: [{ rule: "f: one", before: "f: thre" }] })], 'Did you mean "f: three"?'],
      [[on("m", { remove: ["f: two"] }, [base, { ...base, name: "twin" }])], 'could be "base/f: two" or "twin/f: two"'],
      [
        [on("m", { reorder: [{ rule: "f: one", to: "constructor" }] })],
        'Module "m" reorders "base/f: one", but needs a before',
      ],
      [
        [on("m", { rules: [rule.after("f", [], () => 1)], reorder: [{ rule: "f", before: "f: one" }] })],
        "another function, arity or phase",
      ],
      [
        [{ name: "m", requires: [{ name: "left", components: [Red] }], components: [component("red")] }],
        'Modules "left" and "m" have different components named "red"',
      ],
      [pair("facts", [Rang], [fact("rang")]), 'Modules "left" and "right" have different facts named "rang"'],
      [
        pair("predicates", { lit: () => 1 }, { lit: () => 1 }),
        'Modules "left" and "right" bind "lit" to different predicates',
      ],
      [[guarded("opem")], 'Rule "m/f" has an unknown guard, "opem". Did you mean "open"?'],
      [[guarded(a("entity", "rde", "strng"))], 'Rule "m/f" has an unknown guard, "rde".'],
      [[guarded("strng")], 'Did you mean "string"?'],
      [[guarded(has("rod"))], 'Rule "m/f" has a guard on an unknown component, "rod". Did you mean "red"?'],
      [[guarded(undefined)], 'Rule "m/f" has a guard that is undefined'],
      [[guarded(Rang)], 'Rule "m/f" has a guard that is rang'],
      [[guarded(is(3))], "For a value, use equals()"],
      [
        [{ name: "m", predicates: { unused: "entty" } }],
        'Predicate "unused" in module "m" has an unknown guard, "entty". Did you mean "entity"?',
      ],
      [
        [{ name: "m", predicates: { up: "down", down: "up" } }],
        'in module "m" is defined in a cycle: up -> down -> up',
      ],
      [[{ name: "m", predicates: { up: a("up") } }], 'Predicate "up" in module "m" is defined in terms of itself'],
      [[{ name: "m", require: [] }], 'Module "m" has an unknown option, "require". Did you mean "requires"?'],
      [[{ name: "m", requires: base }], 'The requires of module "m" must be a list'],
      [
        [on("m", {}, [undefined])],
        'The requires of "m" list undefined, which is neither a class nor a plain module. Do two files import',
      ],
      [[{ name: "m", components: [Rang] }], 'Module "m" gives rang where a component belongs'],
      [only(rule.on("hear", event("bang"), () => 1)), 'Module "m" gives bang where a fact belongs'],
      [only(rule.given("f", () => 1)), 'Rule "f" in module "m" needs a name, a list of guards and a function'],
      [only({ ...giving("x"), phase: "givn" }), 'unknown phase "givn". Did you mean "given"?'],
      [only(giving("x", { priority: "high" })), 'has the priority "high", which is not a number'],
      [only(giving("x", { when: "open" })), "has a when that is not a function"],
      [undefined, "An engine needs a list of modules"],
    ].map(([modules, message]) => [message, modules]),
  )("%s", (message, modules) => {
    const error = thrownBy(() => createEngine({ modules }));
    expect(error).toBeInstanceOf(LoadError);
    expect(error.message).toContain(message);
  });
});

test("a named rule, or what replaces it, is passed over while a disabling condition holds", () => {
  const base = {
    name: "base",
    rules: [rule.given("f: any", ["number"], () => "any"), rule.given("f: first", ["number"], () => "first")],
  };
  const odd = { name: "odd", requires: [base], disable: [{ rule: "f: first", when: (number) => number % 2 }] };
  const swap = {
    name: "swap",
    requires: [base],
    rules: [rule.given("f: new", ["number"], () => "new", { replaces: "f: first" })],
  };
  const answers = (...modules) => [1, 2].map((number) => createEngine({ modules }).call("f", number));
  expect([answers(odd), answers(odd, swap)]).toEqual([
    ["any", "first"],
    ["any", "new"],
  ]);
  expect(() => answers({ requires: [base], disable: [{ rule: "f: frist", when: () => true }] })).toThrow(
    'Did you mean "f: first"',
  );
});

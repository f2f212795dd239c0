import { createEngine, is, non, pass, refuse, rule, stop, tx } from "rulewright";
import { describe, expect, test } from "vitest";
import { adding, bytes, countOf, Red, tiny } from "./support.ts";

const giving = (phase, value, options?) => rule[phase](`f: ${value}`, [], () => value, options);

describe("with two rules in each phase", () => {
  function start() {
    const ran = [];
    const rules = ["after", "given", "before", "check"].flatMap((phase) =>
      [2, 1].map((turn) =>
        rule[phase](`f: ${phase}${turn}`, [], () => {
          ran.push(phase + turn);
          return phase === "check" || phase + turn;
        }),
      ),
    );
    return { ran, ...tiny(...rules) };
  }

  test.each([
    ["call", "given1", "check1 before1 given1 after1"],
    ["stack", ["given1", "given2"], "check1 before1 given1 given2 after1"],
    ["actStack", ["before1", "given1", "after1"], "check1 before1 given1 after1"],
  ])("%s", (mode, value, order) => {
    const { engine, ran } = start();
    expect(engine[mode]("f")).toEqual(value);
    expect(ran.join(" ")).toBe(order);
  });
});

test.each([
  ["refused", refuse()],
  ["stopped", stop()],
  ["unhandled", pass],
])("a dispatch that is %s gives undefined, or an empty list", (_name, verdict) => {
  const { engine } = tiny(rule.given("f", [], () => verdict));
  expect([engine.call("f"), engine.stack("f"), engine.actStack("f")]).toEqual([undefined, [], []]);
});

test("actStack has undefined where no rule ran, and a before or after alone handles a dispatch", () => {
  expect(tiny(giving("before", "b")).engine.actStack("f")).toEqual(["b", undefined, undefined]);
  expect(tiny(giving("after", "a")).engine.actStack("f")).toEqual([undefined, undefined, "a"]);
});

test("higher priority runs first, then the module loaded last, then the rule declared last", () => {
  const early = { rules: [giving("given", "urgent", { priority: 1 }), giving("given", "a"), giving("given", "b")] };
  const late = { rules: [giving("given", "c"), giving("given", "d"), giving("given", "idle", { priority: -1 })] };
  expect(createEngine({ modules: [early, late] }).stack("f")).toEqual(["urgent", "d", "c", "b", "a", "idle"]);
});

test("a rule for one entity keeps its place among general rules", () => {
  const { engine, ball } = tiny(
    ...["entity", is("ball"), Red].map((guard, at) => rule.given(`f: ${at}`, [guard], () => at)),
  );
  expect(engine.stack("f", ball)).toEqual([2, 1, 0]);
});

test("each rule is judged against the world as its turn finds it", () => {
  const { engine, box } = tiny(
    rule.given("paint", [non(Red)], (thing) => tx.set(thing, Red())),
    rule.after("paint: wet", [Red], () => "wet"),
    rule.after("paint: dry", [non(Red)], () => "dry"),
  );
  expect(engine.actStack("paint", box)[2]).toBe("wet");
});

test("a rule whose turn has gone is not judged again", () => {
  const { engine, box } = tiny(
    rule.given("f: paint", ["entity"], (thing) => tx.set(thing, Red()) ?? "painted"),
    rule.given("f: missed", [Red], () => "missed"),
  );
  expect(engine.stack("f", box)).toEqual(["painted"]);
});

test("an instead replaces the whole dispatch, and stands as the only given", () => {
  const others = [
    rule.check("f", [], () => false),
    ...["before", "given", "after"].map((phase) => giving(phase, phase)),
  ];
  const { engine } = tiny(giving("instead", "second"), giving("instead", "x"), ...others);
  expect([engine.call("f"), engine.stack("f"), engine.actStack("f")]).toEqual([
    "x",
    ["x"],
    [undefined, "x", undefined],
  ]);
});

test("an instead that passes leaves the dispatch to go on", () => {
  expect(
    tiny(
      rule.instead("f", [], () => pass),
      giving("given", 1),
    ).engine.call("f"),
  ).toBe(1);
});

describe("a dispatch is unhandled, and undone,", () => {
  test.each([
    ["when only a check runs", [rule.check("f", [Red], adding(1, true))]],
    [
      "when the givens that apply all pass",
      [
        rule.before("f: b", [Red], adding(1)),
        rule.given("f: g", [Red], adding(1, pass)),
        rule.after("f: a", [Red], () => expect.unreachable()),
      ],
    ],
  ])("%s", (_name, rules) => {
    const { engine, ball } = tiny(...rules);
    const saved = bytes(engine);
    expect(engine.attempt("f", ball)).toEqual({
      ok: false,
      text: "",
      failure: { kind: "domain", code: "UNHANDLED", message: "No rule handled f(ball).", rule: null },
    });
    expect(bytes(engine)).toBe(saved);
  });

  test("but not when a stack has one given that does not pass", () => {
    const { engine, ball } = tiny(
      rule.given("f: last", [Red], adding(10, pass)),
      rule.given("f", [Red], adding(1, "ran")),
      rule.given("f: first", [Red], adding(10, pass)),
      rule.after("f: after", [Red], adding(100)),
    );
    expect([engine.stack("f", ball), countOf(ball)]).toEqual([["ran"], 101]);
  });

  test("with a hint when the name or the arity is wrong", () => {
    const { engine } = tiny(rule.given("close", ["string", "string"], () => 1));
    expect(engine.attempt("clase", "a", "b").failure.message).toContain('Did you mean "close"?');
    expect(engine.attempt("close", "a").failure.message).toContain("Its rules take 2 arguments, not 1.");
  });
});

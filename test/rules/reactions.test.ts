import { call, next, pass, refuse, rule, say, stop, tx } from "rulewright";
import { expect, test } from "vitest";
import { add, bytes, countOf, Rang, tiny } from "./support.ts";

const record = (n) => tx.record(Rang({ n }));
const hear = rule.on("hear", Rang, (rang) => say(`heard ${rang.data.n}`));
const lines = (engine) => engine.attempt("f").text.split("\n");

test("every applicable reaction runs after the recording dispatch, fact by fact in recording order", () => {
  const { engine } = tiny(
    hear,
    rule.on("odd", Rang, () => say("odd"), { when: (rang) => rang.data.n % 2 }),
    rule.given("f", [], () => [1, 2].map(record)),
    rule.after("f: after", [], () => say("after")),
  );
  expect(lines(engine)).toEqual(["after", "odd", "heard 1", "heard 2"]);
});

test("a reaction is given the whole fact, and its own facts wait their turn", () => {
  const seen = [];
  const { engine } = tiny(
    rule.on("echo", Rang, (rang) => seen.push(rang) === 1 && record(10)),
    rule.given("f", [], () => [1, 2].map(record)),
  );
  expect(engine.attempt("f").facts).toEqual(seen);
  expect(seen).toEqual([
    { type: "rang", data: { n: 1 }, step: 1, rule: "m/f" },
    { type: "rang", data: { n: 2 }, step: 1, rule: "m/f" },
    { type: "rang", data: { n: 10 }, step: 1, rule: "m/echo" },
  ]);
});

test("a nested dispatch's facts are heard once, before it returns", () => {
  const { engine } = tiny(
    hear,
    rule.given("g", [], () => record(2)),
    rule.given("f", [], () => [record(1), call("g"), say("back")]),
  );
  expect(lines(engine)).toEqual(["heard 2", "back", "heard 1"]);
});

test("reactions are undone with the transaction", () => {
  const { engine, ball } = tiny(
    rule.on("tally", Rang, () => add(ball, 1)),
    rule.given("g", [], () => record(1)),
    rule.given("f", [], () => call("g") ?? refuse(`${countOf(ball)}`)),
  );
  expect([engine.attempt("f").text, countOf(ball)]).toEqual(["1", 0]);
});

test("a stopped dispatch's facts are heard, and a refused one's are not", () => {
  expect(
    lines(
      tiny(
        hear,
        rule.given("f", [], () => record(1) ?? stop("ow")),
      ).engine,
    ),
  ).toEqual(["ow", "heard 1"]);
  expect(
    lines(
      tiny(
        hear,
        rule.given("f", [], () => record(1) ?? refuse("no")),
      ).engine,
    ),
  ).toEqual(["no"]);
});

test("a reaction that passes is undone, and one that calls next does not make another run twice", () => {
  const { engine } = tiny(
    hear,
    rule.on("on", Rang, () => next()),
    rule.on("shy", Rang, () => say("shy") ?? pass),
    rule.given("f", [], () => record(1)),
  );
  expect(lines(engine)).toEqual(["heard 1"]);
});

test("facts recorded by engine.transact are heard", () => {
  const { engine, ball } = tiny(rule.on("tally", Rang, () => add(ball, 1)));
  engine.transact(() => record(1));
  expect([countOf(ball), engine.facts(Rang)[0].rule]).toEqual([1, null]);
});

test.each([
  ["refuses", refuse("No.")],
  ["stops", stop()],
])("a reaction that %s is an engine failure", (_name, verdict) => {
  const { engine } = tiny(
    rule.on("object", Rang, () => verdict),
    rule.given("f", [], () => record(1)),
  );
  const saved = bytes(engine);
  expect(engine.attempt("f").failure).toMatchObject({ kind: "engine", code: "INVALID_RESULT", rule: "m/object" });
  expect(bytes(engine)).toBe(saved);
});

test("a long chain of reactions ends well, and an endless one is caught", () => {
  const { engine } = tiny(
    rule.on("down", Rang, ({ data }) => data.n && record(data.n - 1)),
    rule.given("f", ["number"], record),
  );
  expect(engine.attempt("f", 2000).facts).toHaveLength(2001);
  const saved = bytes(engine);
  expect(engine.attempt("f", -1).failure).toMatchObject({ code: "RUNAWAY_RECURSION", rule: "m/down" });
  expect(bytes(engine)).toBe(saved);
});

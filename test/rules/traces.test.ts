import { a, ask, call, formatTrace, next, pass, refuse, rule, say, stop, tx } from "rulewright";
import { expect, test } from "vitest";
import { adding, Flashed, Rang, Red, Round, tiny } from "./support.ts";

const isHeavy = () => false;

test("a trace tells what was considered, why it was skipped, and what it did", () => {
  const { engine, ball, box } = tiny(
    rule.check("hit: fine", [Red, "entity"], () => pass),
    rule.check("hit: when", [Red, "entity"], () => false, { when: isHeavy }),
    rule.check("hit: heavy", [a(Red, isHeavy), "entity"], () => false),
    rule.check("hit: round", [Red, a("entity", Round)], () => false),
    rule.given(
      "hit",
      [Red, "entity"],
      adding(1, (thing) => call("dent", thing) ?? tx.record(Rang({ n: 1 })) ?? 7),
    ),
    rule.given("hit: wrap", [Red, "entity"], () => next()),
    rule.given("dent", [Red], (thing) => tx.remove(thing, Round) ?? refuse("Too hard.")),
    rule.on("flash", Rang, () => tx.emit(Flashed({ n: 2 }))),
  );
  const { value, text, steps } = engine.trace(() => engine.call("hit", ball, box));
  expect(value).toBe(7);
  expect(text.split("\n")).toEqual([
    "call hit(ball, box): done -> 7",
    '  check "m/hit: round" skipped: round fails on argument 2, box',
    '  check "m/hit: heavy" skipped: isHeavy fails on argument 1, ball',
    '  check "m/hit: when" skipped: when(isHeavy) fails',
    '  check "m/hit: fine" passed',
    '  given "m/hit: wrap" ran -> 7',
    '    given "m/hit" ran -> 7',
    "      set ball.count = {n: 1}, was {n: 0}",
    "      call dent(ball): refused",
    '        given "m/dent" refused',
    "          remove ball.round (undone)",
    '        say "Too hard."',
    "      record rang {n: 1}",
    "  reactions to rang",
    '    on "m/flash" ran',
    "      emit flashed {n: 2}",
  ]);
  expect(steps[0].steps[0]).toEqual({
    kind: "rule",
    rule: "m/hit: round",
    phase: "check",
    outcome: "skipped",
    failed: { guard: "round", argument: 1 },
    steps: [],
  });
  expect(JSON.parse(JSON.stringify(steps))).toStrictEqual(steps);
  expect(formatTrace(steps)).toBe(text);
});

test.each([
  ["refused", "refused", () => false],
  ["stopped", "stopped", () => stop()],
  ["unhandled", "passed", () => pass],
  ["asked", "asked", (ball) => ask(ball, "Sure?")],
  ["failed", "failed", () => null.field],
])("a dispatch that is %s says so", (outcome, ruleOutcome, body) => {
  const { engine, ball } = tiny(rule.check("f", [Red], adding(1, body)));
  const { steps } = engine.trace(() => engine.attempt("f", ball));
  const write = { kind: "write", entity: "ball", before: { n: 0 }, after: { n: 1 }, isUndone: outcome !== "stopped" };
  expect(steps).toMatchObject([{ outcome, steps: [{ outcome: ruleOutcome, steps: [write] }] }]);
});

test("a guard's own dispatches are shown under its rule", () => {
  const { engine } = tiny(
    rule.given("f", [(n) => call("g", n)], () => 1),
    rule.given("g", ["number"], () => true),
  );
  expect(engine.trace(() => engine.call("f", 1)).steps[0].steps).toMatchObject([
    { outcome: "ran", steps: [{ name: "g" }] },
  ]);
});

test("a transaction's effects and a call with no rules are shown, and nothing once the trace has ended", () => {
  const { engine, box } = tiny();
  const traced = engine.trace(() =>
    engine.transact(() => [tx.spawn("cat"), tx.destroy(box), say("Hi."), call("g", [1])]),
  );
  engine.transact(() => tx.spawn("dog"));
  expect(formatTrace(traced.steps)).toBe('spawn cat\ndestroy box\nsay "Hi."\ncall g([1]): unhandled');
});

test("tracing runs no code of its arguments, and copes with circular ones", () => {
  const odd = {
    get trap() {
      throw new Error("read");
    },
  };
  odd.self = odd;
  const { engine } = tiny(rule.given("f", ["object"], (value) => value));
  expect(engine.trace(() => engine.call("f", odd)).value).toBe(odd);
});

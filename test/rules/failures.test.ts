import {
  anything,
  attempt,
  call,
  component,
  EngineError,
  next,
  random,
  refuse,
  rule,
  say,
  tx,
  world,
} from "rulewright";
import { describe, expect, test } from "vitest";
import { add, adding, bytes, Count, countOf, Red, thrownBy, tiny } from "./support.ts";

function explode() {
  throw new Error("boom");
}

const swallowing = (work) => (ball) => {
  try {
    work(ball);
  } catch {}
  return "fine";
};

const bad = (body, guard = Red) => rule.given("bad", [guard], body);
const slowly = async () => explode();

describe.each([
  ["a throw", bad(explode), "RULE_EXCEPTION", "boom"],
  [
    "a thrown string",
    bad(() => {
      throw "boom";
    }),
    "RULE_EXCEPTION",
    'It threw "boom".',
  ],
  ["a guard that throws", bad(() => 1, explode), "RULE_EXCEPTION", "boom"],
  ["bad data", bad((ball) => add(ball, 0.5)), "INVALID_DATA", 'count.n on "ball"'],
  ["a bad write", bad(() => tx.spawn("ball")), "INVALID_WRITE", 'already an entity "ball"'],
  ["a guard that writes", bad(() => 1, adding(1, true)), "GUARD_WROTE", "Guards may only read"],
  ["a guard that writes and fails", bad(() => 1, adding(1, false)), "GUARD_WROTE", "Guards may only read"],
  [
    "a guard that draws",
    bad(
      () => 1,
      () => random.int(0, 1),
    ),
    "GUARD_WROTE",
    "Guards may only read",
  ],
  [
    "a guard that speaks",
    bad(
      () => 1,
      () => say("Hi."),
    ),
    "GUARD_WROTE",
    "Guards may only read",
  ],
  ["a query's guard that writes", bad(() => world.query(Red, adding(1))), "GUARD_WROTE", "Guards may only read"],
  [
    "a guard that calls next",
    bad(
      () => 1,
      () => next(),
    ),
    "RULE_EXCEPTION",
    "not in its guards",
  ],
  ["an async rule", bad(slowly), "ASYNC_RULE", "rules are synchronous"],
  ["an async guard", bad(() => 1, slowly), "ASYNC_RULE", "A guard returned a promise"],
  ["an async message", bad(() => say(slowly)), "ASYNC_RULE", "A message returned a promise"],
  ["text that is not text", bad(() => refuse(5)), "RULE_EXCEPTION", "a string or a message, not 5"],
  ["a message that gives no text", bad(() => say(() => null)), "RULE_EXCEPTION", "a string or undefined, not null"],
  ["a verdict not returned", rule.check("bad", [Red], () => void refuse("No.")), "INVALID_RESULT", "return"],
  ["a truthy check", rule.check("bad", [Red], () => 1), "INVALID_RESULT", "A check returned 1"],
  ["endless dispatch", bad((ball) => call("bad", ball)), "RUNAWAY_RECURSION", "nested more than"],
  [
    "a stack overflow",
    bad(function down() {
      return down() + 1;
    }),
    "RUNAWAY_RECURSION",
    "call stack",
  ],
])("%s", (_name, faulty, code, message) => {
  const start = () =>
    tiny(
      faulty,
      rule.given(
        "f",
        [Red],
        adding(
          1,
          swallowing((ball) => say("Hi.") ?? attempt("bad", ball)),
        ),
      ),
      rule.given("good", [Red], adding(1)),
    );

  test("undoes every enclosing dispatch, and only the outermost attempt returns it", () => {
    const { engine, ball } = start();
    const saved = bytes(engine);
    expect(engine.attempt("f", ball)).toEqual({
      ok: false,
      text: "",
      failure: { kind: "engine", code, rule: "m/bad", message: expect.stringContaining(message) },
    });
    expect(bytes(engine)).toBe(saved);
  });

  test("is thrown by engine.call, and the engine plays on", () => {
    const { engine, ball } = start();
    const error = thrownBy(() => engine.call("f", ball));
    expect(error).toBeInstanceOf(EngineError);
    expect(error).toMatchObject({ code, message: expect.stringMatching(/^In rule "m\/bad": /) });
    engine.call("good", ball);
    expect(countOf(ball)).toBe(1);
  });
});

test.each([
  ["bad data", (ball) => tx.set(ball, Count({ n: "x" })), "INVALID_DATA", "m/f"],
  ["a throw that next reached", () => next(), "RULE_EXCEPTION", "m/f: inner"],
  ["a query's guard that writes", () => world.query(Red, adding(1)), "GUARD_WROTE", "m/f"],
  ["a clash of components", () => tx.spawn(component("red")()), "INVALID_WRITE", "m/f"],
])("a rule's own catch cannot hide %s", (_name, work, code, blamed) => {
  const { engine, ball } = tiny(
    rule.given("f: inner", [Red], adding(1, explode)),
    rule.given("f", [Red], swallowing(work)),
  );
  const saved = bytes(engine);
  expect(engine.attempt("f", ball).failure).toMatchObject({ code, rule: blamed });
  expect(bytes(engine)).toBe(saved);
});

test("a throw after next has returned is the caller's", () => {
  const { engine } = tiny(
    rule.given("f: inner", [], () => 1),
    rule.given("f", [], () => next() && explode()),
  );
  expect(engine.attempt("f").failure.rule).toBe("m/f");
});

test.each(["boom", "", "r"])("an error with the message %j keeps the author's stack", (message) => {
  const cause = (function authorsOwnFunction() {
    return new Error(message);
  })();
  const { failure } = tiny(
    rule.given("f", [], () => {
      throw cause;
    }),
  ).engine.attempt("f");
  expect(failure.error.cause).toBe(cause);
  expect(failure.error.stack.split("\n").slice(0, 2)).toEqual([
    `EngineError: In rule "m/f": ${message}`,
    expect.stringContaining("authorsOwnFunction"),
  ]);
  expect(Object.keys(failure)).toEqual(["kind", "code", "message", "rule"]);
});

test("a guard may dispatch, and be refused, without a sound", () => {
  const { engine, ball } = tiny(
    rule.given("g", [Red], adding(1, refuse("No."))),
    rule.given("f", [anything], () => "ran", { when: (thing) => !call("g", thing) }),
  );
  expect(engine.attempt("f", ball)).toMatchObject({ value: "ran", text: "" });
});

test.each([
  ["call", () => call("f")],
  ["say", () => say("Hi.")],
  ["next", () => next()],
  ["tx", () => tx.spawn()],
  ["world", () => world.query()],
  ["random", () => random.float()],
])("%s outside a rule says where it can be used", (name, use) => {
  expect(use).toThrow(`${name} can only be used while a rule or engine.transact is running`);
});

test("a rule may run another engine, and each keeps its own transaction", () => {
  const other = tiny(rule.given("f", [Red], adding(5)));
  const { engine, ball } = tiny(
    rule.given("f", [Red], (own) => other.engine.call("f", other.ball) ?? add(own, 1) ?? refuse()),
  );
  expect(engine.attempt("f", ball).failure.code).toBe("REFUSED");
  expect([countOf(ball), countOf(other.ball)]).toEqual([0, 5]);
});

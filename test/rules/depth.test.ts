// In a file of its own, so that the engine's code is still cold and its stack frames at their largest.
import { attempt, call, next, rule } from "rulewright";
import { describe, expect, test } from "vitest";
import { tiny } from "./support.ts";

const LIMIT = 256;

describe.each([
  ["traced", (engine, depth) => engine.trace(() => engine.attempt("f", depth)).value],
  ["untraced", (engine, depth) => engine.attempt("f", depth)],
])("%s", (_name, descend) => {
  test.each([
    [
      "attempt behind a next",
      [
        rule.before("f", ["number"], (n) => n > 1 && attempt("f", n - 1)),
        rule.before("f: on", ["number"], () => next()),
      ],
    ],
    ["guards", [rule.given("f", [(n) => n === 1 || call("f", n - 1)], () => true)]],
    ["calls that end in one with no rule", [rule.given("f", ["number"], (n) => call(n > 1 ? "f" : "nothing", n - 1))]],
  ])("the limit is reached before the stack runs out, through %s", (_way, rules) => {
    const { engine } = tiny(...rules);
    expect(descend(engine, LIMIT).failure).toBeUndefined();
    expect(descend(engine, LIMIT + 1).failure.message).toContain(`nested more than ${LIMIT} deep`);
  });
});

import { actStack, attempt, call, delegate, next, pass, random, refuse, rule, stack, stop, tx } from "rulewright";
import { describe, expect, test, vi } from "vitest";
import { adding, bytes, countOf, Flashed, Rang, Red, tiny } from "./support.ts";

/** Attempts `f(ball)` on rules given as [phase, body] in running order, and named "m/f: 0" onwards. */
function play(...steps) {
  const { engine, ball } = tiny(...steps.map(([phase, body], at) => rule[phase](`f: ${at}`, [Red], body)).reverse());
  const outcome = engine.attempt("f", ball);
  return { ...outcome, ...outcome.failure, count: countOf(ball) };
}

test("true from a check keeps its writes and overrules the remaining checks", () => {
  const played = play(["check", adding(1, true)], ["check", () => false], ["given", adding(10)]);
  expect(played).toMatchObject({ ok: true, count: 11 });
});

test("pass from a check leaves the other checks their say", () => {
  expect(play(["check", () => pass], ["check", () => false], ["given", () => 1])).toMatchObject({ rule: "m/f: 1" });
});

test("false is a plain value outside a check", () => {
  expect(play(["before", () => false], ["given", () => false])).toMatchObject({ ok: true, value: false });
});

describe.each(["instead", "check", "before", "given", "after"])("in %s", (phase) => {
  test("refuse undoes the dispatch", () => {
    expect(play([phase, adding(1, refuse("No."))])).toMatchObject({ code: "REFUSED", rule: "m/f: 0", count: 0 });
  });

  test("stop keeps it, and ends it", () => {
    const played = play([phase, adding(1, stop("Ow."))], ["after", adding(10)]);
    expect(played).toMatchObject({ ok: false, kind: "domain", code: "STOPPED", text: "Ow.", count: 1 });
  });

  test("pass undoes the rule, and the next runs", () => {
    const played = play([phase, adding(1, pass)], [phase, adding(10, true)], ["after", () => {}]);
    expect(played).toMatchObject({ ok: true, count: 10 });
  });

  test("next keeps the rule's writes, and with none left gives a default", () => {
    const results = [];
    const noting = () => results[results.push(next()) - 1];
    const played = play([phase, adding(1, noting)], [phase, adding(10, noting)], ["after", () => {}]);
    expect(played).toMatchObject({ ok: true, count: 11 });
    expect(results).toEqual(phase === "check" ? [true, true] : [undefined, undefined]);
  });
});

test("a late refusal undoes the earlier phases, where a stop keeps them", () => {
  const earlier = [
    ["check", adding(1, true)],
    ["before", adding(10)],
    ["given", adding(100)],
  ];
  expect(play(...earlier, ["after", () => refuse()]).count).toBe(0);
  expect(play(...earlier, ["after", () => stop()]).count).toBe(111);
});

test.each([
  ["refuse", refuse()],
  ["pass", pass],
])("%s leaves no write, fact, event, draw or id", (_name, verdict) => {
  const { engine, ball } = tiny(
    rule.given(
      "f",
      [Red],
      adding(1, () => {
        tx.spawn(Red());
        tx.record(Rang({ n: random.int(1, 6) }));
        tx.emit(Flashed({ n: 1 }));
        return verdict;
      }),
    ),
  );
  const listener = vi.fn();
  engine.on(Flashed, listener);
  const saved = bytes(engine);
  engine.call("f", ball);
  expect(bytes(engine)).toBe(saved);
  expect(listener).not.toHaveBeenCalled();
});

describe("next", () => {
  test("gives the next rule's result, skipping those that pass", () => {
    expect(play(["given", () => next() * 2], ["given", () => pass], ["given", () => 21]).value).toBe(42);
  });

  test("goes further down each time it is called", () => {
    const played = play(["given", () => [next(), next(), next()]], ["given", () => 1], ["given", () => 2]);
    expect(played.value).toEqual([1, 2, undefined]);
  });

  test("uses a rule up, even for stack", () => {
    const { engine } = tiny(
      rule.given("f: c", [], () => "c"),
      rule.given("f: b", [], () => "b"),
      rule.given("f: a", [], () => `a${next()}`),
    );
    expect(engine.stack("f")).toEqual(["ab", "c"]);
  });

  test.each([
    ["a value", 1],
    ["pass", pass],
    ["stop", stop()],
  ])("cannot turn a refusal into %s", (_name, result) => {
    const ignoring = () => next() && result;
    const played = play(["given", adding(1, ignoring)], ["given", () => refuse("No.")], ["given", () => 1]);
    expect(played).toMatchObject({ code: "REFUSED", rule: "m/f: 1", text: "No.", count: 0 });
  });

  test("lets a refusal override the stop that it met", () => {
    const played = play(["given", () => next() && refuse("No.")], ["given", adding(1, stop("Ow."))]);
    expect(played).toMatchObject({ code: "REFUSED", text: "No.", count: 0 });
  });

  test("undoes an implicit action when a later check objects", () => {
    expect(play(["check", adding(1, next)], ["check", () => false])).toMatchObject({ code: "REFUSED", count: 0 });
  });

  test("followed by pass undoes the inner rule too, which is not run again", () => {
    const inner = vi.fn(adding(10, "inner"));
    const played = play(["given", adding(1, () => next() && pass)], ["given", inner], ["given", adding(100, "last")]);
    expect(played).toMatchObject({ value: "last", count: 100 });
    expect(inner).toHaveBeenCalledOnce();
  });
});

describe("a nested dispatch", () => {
  function nesting(outer, verdict) {
    const { engine, ball } = tiny(
      rule.given("f", [Red], adding(1, outer)),
      rule.given("g", [Red], adding(10, verdict)),
    );
    const outcome = engine.attempt("f", ball);
    return { ...outcome, ...outcome.failure, count: countOf(ball) };
  }

  test("has the same four ways in as the engine", () => {
    const all = (ball) => [call("g", ball), stack("g", ball), actStack("g", ball), attempt("g", ball).value];
    expect(nesting(all, 7).value).toEqual([7, [7], [undefined, 7, undefined], 7]);
  });

  test("is undone alone when it is refused", () => {
    expect(nesting((ball) => call("g", ball), refuse())).toMatchObject({ ok: true, value: undefined, count: 1 });
  });

  test("is undone with its caller, even if it stopped", () => {
    expect(nesting((ball) => call("g", ball) ?? refuse(), stop()).count).toBe(0);
  });

  test.each([
    [5, { ok: true, value: 5, count: 11 }],
    [refuse("No."), { code: "REFUSED", rule: "m/g", text: "No.", count: 0 }],
    [stop("Ow."), { code: "STOPPED", rule: "m/g", text: "Ow.", count: 11 }],
    [pass, { code: "UNHANDLED", count: 0 }],
  ])("hands its fate to the rule that returns delegate (%#)", (verdict, expected) => {
    expect(nesting((ball) => delegate("g", ball), verdict)).toMatchObject(expected);
  });
});

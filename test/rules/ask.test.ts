import { ask, attempt, call, random, rule, say } from "rulewright";
import { expect, test } from "vitest";
import { add, adding, bytes, countOf, Red, tiny } from "./support.ts";

const order = rule.given(
  "order",
  [Red],
  adding(1, (who) => {
    const size = ask(who, "Size?", ["small", "large"]);
    say("Ordered.");
    return `${size} ${ask(who, `Name for ${countOf(who)}?`)}`;
  }),
);

test("an unanswered question undoes the outermost dispatch, and waits", () => {
  const { engine, ball } = tiny(
    order,
    rule.given(
      "f",
      [Red],
      adding(10, (who) => attempt("order", who)),
    ),
  );
  const saved = bytes(engine);
  expect(engine.attempt("f", ball)).toMatchObject({ ok: false, text: "", failure: { kind: "domain", code: "ASKED" } });
  expect(bytes(engine)).toBe(saved);
  expect(engine.question()).toEqual({ who: ball, prompt: "Size?", choices: ["small", "large"] });
});

test("each answer runs it again with the answers so far", () => {
  const { engine, ball } = tiny(order);
  expect(engine.call("order", ball)).toBeUndefined();
  expect(engine.answer("large").failure.code).toBe("ASKED");
  expect(engine.answer("Ada")).toMatchObject({ ok: true, value: "large Ada", text: "Ordered." });
  expect([countOf(ball), engine.question()]).toEqual([1, undefined]);
  expect(engine.attempt("order", ball).failure.code).toBe("ASKED");
});

test("a question that has changed is asked anew, and earlier answers stand", () => {
  const { engine, ball } = tiny(order);
  engine.call("order", ball);
  engine.answer("small");
  engine.transact(() => add(ball, 5));
  expect(engine.answer("Ada").ok).toBe(false);
  expect(engine.question().prompt).toBe("Name for 6?");
  expect(engine.answer("Bo").value).toBe("small Bo");
});

test("an answer that is not a choice throws, and the question stays", () => {
  const { engine, ball } = tiny(order);
  expect(() => engine.answer("small")).toThrow("No question is waiting");
  engine.call("order", ball);
  expect(() => engine.answer("smal")).toThrow('takes one of ["small", "large"]. Did you mean "small"?');
  engine.answer("small");
  expect(() => engine.answer(3)).toThrow("which takes text");
});

test("a rule cannot catch a question", () => {
  const catching = (who) => {
    try {
      return call("order", who);
    } catch {
      return "caught";
    }
  };
  const { engine, ball } = tiny(order, rule.given("f", [Red], catching));
  expect(engine.attempt("f", ball).failure.code).toBe("ASKED");
});

test("a draw before the question comes up the same after it", () => {
  const { engine, ball } = tiny(rule.given("f", [Red], (who) => ask(who, `${random.int(1, 1e9)}?`, [true])));
  engine.call("f", ball);
  expect(engine.answer(true).value).toBe(true);
});

test("each entity has its own question, answered as the actor who raised it", () => {
  const { engine, ball, box } = tiny(
    rule.given("f", ["entity"], (who) => say((reader) => `${reader} ${ask(who, "?")}`)),
  );
  engine.actingAs(ball, () => engine.call("f", ball));
  engine.call("f", box);
  expect(engine.question().who).toBe(box);
  expect(engine.answer("yes", ball).text).toBe("ball yes");
  expect(engine.question(box).who).toBe(box);
});

test.each(["dismiss", "undo", "restore"])("%s drops the question", (method) => {
  const { engine, ball } = tiny(order);
  engine.checkpoint();
  engine.call("order", ball);
  engine[method](method === "restore" ? engine.snapshot() : undefined);
  expect(engine.question()).toBeUndefined();
});

test("a question with no choices is an engine failure", () => {
  const { engine, ball } = tiny(rule.given("f", [Red], (who) => ask(who, "Which?", [])));
  expect(engine.attempt("f", ball).failure.message).toContain("could never be answered");
});

test.each([
  ["nobody to answer it", () => ask("Which?", ["a", "b"])],
  ["no words", (who) => ask(who, ["a", "b"])],
])("a question with %s is an engine failure, and is not left open", (_, asking) => {
  const { engine, ball } = tiny(rule.given("f", [Red], asking));
  expect(engine.attempt("f", ball).failure.message).toContain("ask takes an entity and then a string");
  expect(engine.question()).toBeUndefined();
});

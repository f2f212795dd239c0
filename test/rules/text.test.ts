import { actingAs, attempt, call, next, Observer, pass, refuse, rule, say, stop, tx } from "rulewright";
import { describe, expect, test } from "vitest";
import { add, countOf, tiny } from "./support.ts";

/** A rule body that says `text`, and then gives `result` or calls it. */
const saying = (text, result?) => () => {
  say(text);
  return typeof result === "function" ? result() : result;
};
const helpers = [
  rule.given("chat", [], saying("Chat.")),
  rule.given("balk", [], saying("Lost.", refuse("Balked."))),
  rule.given("trip", [], saying("Step.", stop("Tripped."))),
];
const textOf = (...rules) => tiny(...helpers, ...rules).engine.attempt("f").text;

test("refuse keeps only its own text", () => {
  const body = saying("Own.", () => call("balk") ?? refuse("No."));
  expect(textOf(rule.before("f: b", [], saying("Before.")), rule.given("f", [], body))).toBe("No.");
});

test("false keeps what that rule said and nested refusals, but nothing else", () => {
  const body = saying("Own.", () => call("chat") ?? call("trip") ?? call("balk") ?? false);
  expect(textOf(rule.check("f", [], body), rule.check("f: first", [], saying("Earlier.", next)))).toBe("Own.\nBalked.");
});

test("false drops what the rules after it said", () => {
  const outer = rule.check(
    "f",
    [],
    saying("Own.", () => !next()),
  );
  expect(textOf(rule.check("f: inner", [], saying("Inner.", true)), outer)).toBe("Own.");
});

test("stop keeps all that was said, and pass none of its own", () => {
  expect(textOf(rule.given("f", [], saying("One.", stop("Two."))), rule.given("f: p", [], saying("Lost.", pass)))).toBe(
    "One.\nTwo.",
  );
});

test("a nested call adds its refusal to the caller's text, and attempt does not", () => {
  expect(
    textOf(
      rule.given(
        "f",
        [],
        saying("Own.", () => call("balk")),
      ),
    ),
  ).toBe("Own.\nBalked.");
  expect(textOf(rule.given("f", [], () => say(attempt("balk").text.toUpperCase())))).toBe("BALKED.");
});

test("a nested attempt that stops keeps its text, as it keeps its writes", () => {
  expect(textOf(rule.given("f", [], () => attempt("trip")))).toBe("Step.\nTripped.");
});

test("a wordless failure still has a message", () => {
  const { engine } = tiny(rule.check("f", [], () => false));
  expect(engine.attempt("f")).toMatchObject({ text: "", failure: { message: 'Refused by "m/f".' } });
});

test("an empty string ends a paragraph, once, and never at either end", () => {
  const body = () => ["", "One.", "Two.", "", "", "{Three} $&", ""].map((text) => say(text));
  expect(textOf(rule.given("f", [], body))).toBe("One.\nTwo.\n\n{Three} $&");
});

describe("with observers", () => {
  function start(body) {
    const world = tiny(rule.given("f", [], () => body(world)));
    world.engine.transact(() => tx.set(world.box, Observer()));
    return { ...world, heardBy: (actor) => world.engine.actingAs(actor, () => world.engine.attempt("f").text) };
  }

  test("a plain string reaches only the actor", () => {
    const { ball, box, heardBy } = start(({ ball }) => actingAs(ball, () => say("Psst.")));
    expect([heardBy(ball), heardBy(box)]).toEqual(["Psst.", ""]);
  });

  test.each([
    ["say", say],
    ["refuse", refuse],
    ["stop", stop],
  ])("%s renders a message once for each", (_name, speak) => {
    const readers = [];
    const { ball, box, heardBy } = start(() => speak((reader) => `${readers.push(reader.id)}: ${reader.id}`));
    expect([heardBy(ball), heardBy(box)]).toEqual(["1: ball", "3: box"]);
    expect(readers).toEqual(["ball", "box", "box"]);
  });

  test("an observer reads what another actor does, unless the message gives undefined", () => {
    const { box, heardBy } = start(({ ball }) =>
      actingAs(ball, () => {
        say((reader) => (reader === ball ? "You roll." : "It rolls."));
        say((reader) => (reader === ball ? "Dizzy." : undefined));
      }),
    );
    expect(heardBy(box)).toBe("It rolls.");
  });

  test("a message is rendered when it is said", () => {
    const { box, heardBy } = start(({ ball }) => {
      say(() => `Count ${countOf(ball)}.`);
      add(ball, 1);
    });
    expect(heardBy(box)).toBe("Count 0.");
  });
});

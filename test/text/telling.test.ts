import { anything, equals, LoadError, Observer, refuse, rule, say, tx } from "rulewright";
import { createSession, english, Named, responses, text } from "rulewright/story";
import { describe, expect, test } from "vitest";
import { stage } from "./support.ts";

/** A story with one verb, POKE, and one thing. */
function story(poke, { rules = [], ...additions } = {}) {
  const build = rule.given("build", [], () => {
    tx.spawn("me", Observer());
    tx.spawn("cat", Named({ name: "chat noir" }));
  });
  const module = {
    name: "poking",
    grammar: { poke: "poke" },
    rules: [build, rule.given("poke", ["entity"], poke), ...rules],
  };
  return createSession({ modules: [{ ...module, ...additions }], seed: 1 });
}

const poked = (session, times) => Array.from({ length: times }, () => session.play("poke").text).join(" ");

describe.each([
  ["said", say],
  ["refused", refuse],
])("variants that are %s", (_, speak) => {
  test.each([
    ["{cycle}a{or}b{or}c{/cycle}", "a b c a"],
    ["{stopping}a{or}b{/stopping}", "a b b b"],
    ["{first}a{/first}x", "ax x x x"],
    ["{cycle}{or}b{/cycle}x", "x bx x bx"],
  ])("%s", (template, wanted) => {
    const session = story(() => speak(text(template)));
    expect(poked(session, 4)).toBe(wanted);
  });

  test("a shuffle uses each once a round, and none twice running", () => {
    const session = story(() => speak(text("{shuffled}a{or}b{or}c{/shuffled}")));
    const seen = poked(session, 30).replaceAll(" ", "");
    expect(new Set(seen.match(/.../g).map((round) => [...round].sort().join("")))).toEqual(new Set(["abc"]));
    expect(seen).not.toMatch(/(.)\1/);
  });

  test("a random one varies, and follows the seed", () => {
    const run = () =>
      poked(
        story(() => speak(text("{random}a{or}b{/random}"))),
        20,
      );
    expect(run()).toMatch(/a b|b a/);
    expect(run()).toBe(run());
  });
});

test("a message that is kept and said again moves on, and undo takes it back", () => {
  const message = text("{cycle}a{or}b{or}c{/cycle}");
  const session = story(() => say(message));
  expect(poked(session, 2)).toBe("a b");
  session.play("undo");
  expect(poked(session, 1)).toBe("b");
});

test("two observers of one message read the same variant", () => {
  const { read } = stage();
  const message = text("{The actor} {cycle}[nod]{or}[bow]{/cycle}");
  const readings = ["ann", "bob", "ann", "bob"].map((reader) => read(message, {}, reader));
  expect(readings).toEqual(["You nod", "Ann nods", "You bow", "Ann bows"]);
});

test("styles nest, and reach the reply as spans", () => {
  const reply = story(() => say(text("{Word} {b}b{i}c{/i}{/b}.", { word: text("{tt}a{/tt}") }))).play("poke");
  expect(reply.text).toBe("A bc.");
  expect(reply.spans.map(({ text, styles }) => [text, ...styles].join(":"))).toEqual([
    "A:fixed",
    " ",
    "b:bold",
    "c:bold:italic",
    ".",
  ]);
});

test("text with nothing but styles in it makes no blank line", () => {
  const session = story(() => {
    for (const template of ["a", "{b}{/b}", "b"]) say(text(template));
  });
  expect(poked(session, 1)).toBe("a\nb");
});

describe("responses", () => {
  const says = responses("poke", { done: "Poked {n}." });
  const poking = (additions) => story(() => say(says.done({ n: 2 })), { responses: [says], ...additions });

  test("reword replaces one, and a response rule overrules that", () => {
    const reword = { "poke.done": "Prodded {words n}." };
    const rules = [rule.given("response", [equals("poke.done"), ({ n }) => n === 2], () => "Twice.")];
    expect([{}, { reword }, { reword, rules }].map((one) => poked(poking(one), 1))).toEqual([
      "Poked 2.",
      "Prodded two.",
      "Twice.",
    ]);
  });

  test.each([
    [{ reword: { "poke.dnoe": "" } }, /Did you mean "poke.done"/],
    [{ reword: { "poke.done": "{b}" } }, /never closed/],
    [{ responses: [responses("bad", { one: "[" })] }, /never closed/],
  ])("%j is a load error", (additions, message) => {
    expect(() => poking(additions)).toThrow(LoadError);
    expect(() => poking(additions)).toThrow(message);
  });
});

test("another language takes over both reading and writing", () => {
  const none = Object.fromEntries(Object.keys(english.keywords).map((key) => [key, new Set()]));
  const language = {
    ...english,
    keywords: { ...none, definite: new Set(["le"]), stops: new Set(["puis"]), again: new Set(["encore"]) },
    pronouns: new Map([["lui", "it"]]),
    ownersIn: () => [],
    withArticle: ({ name }) => `le ${name}`,
    pronoun: () => "tu",
    conjugate: (verb) => `${verb}s`,
  };
  const session = story(() => {}, {
    language,
    grammar: { pat: "caresse [thing]" },
    rules: [
      rule.given("scope", [anything], () => [session.engine.entity("cat")]),
      rule.given("pat", ["entity", "entity"], () => say(text("{The actor} [caresse] {the cat}."))),
    ],
  });
  expect(session.play("caresse le chat").text).toBe("Tu caresses le chat noir.");
  expect(session.play("caresse lui puis encore").actions).toHaveLength(2);
  for (const line of ["caresse the chat", "caresse it", "again", "caresse chat then caresse chat", "caresse all"]) {
    expect(session.play(line).actions).toEqual([]);
  }
});

import { anything, equals, is, rule } from "rulewright";
import { parserSays, stockResponses, text } from "rulewright/story";
import { describe, expect, test } from "vitest";
import { play, understood, workshop } from "./support.ts";

const KINDS = {
  empty: ".",
  tooLong: "z".repeat(1001),
  unknownVerb: "frob",
  noVerb: "the hat",
  unknownThing: "x unicorn",
  unknownFar: "go to narnia",
  partial: "take key sideways",
  notUnderstood: "hop scotch | blink",
  badValue: "go aviary",
  unsuitable: "pet hat",
  cannotAddress: "hat, go north",
  nestedOrder: "tell bob to tell me to wait",
  notAnOrder: "bob, undo",
  several: "open all",
  nothingSuitable: "drop all | drop all",
  nothingInSource: "take all from bag",
  nothingLeft: "drop all but bag and apple",
  tooFew: "take nine coins",
  notFromThere: "take key from bag",
  pronounUnset: "take it",
  pronounGone: "x hat | n | take it",
  nothingToRepeat: "g",
  nothingToCorrect: "oops hat",
  noCorrection: "frob | oops",
  mistake: "xyzzy",
};

const extras = {
  grammar: { blink: "blink twice", pet: "pet [thing!person]" },
  mistakes: [{ line: "xyzzy", reply: "Wrong cave." }],
};

describe.each(Object.entries(KINDS))("the error %s", (kind, lines) => {
  test("can be reworded by itself", () => {
    const reply = play(workshop({ ...extras, reword: { [`parser.${kind}`]: "Replaced." } }), lines);
    expect([reply.text, understood(reply)]).toEqual(["Replaced.", ""]);
  });

  test("is seen by parserError, with its line", () => {
    const rules = [rule.given("parserError", [anything, anything, anything, anything], (id, line) => `${id} ${line}`)];
    expect(play(workshop({ ...extras, rules }), lines).text).toBe(`parser.${kind} ${lines.split(" | ").at(-1)}`);
  });
});

test("every kind of error is a stock response", () => {
  const ids = workshop().engine.transact(() => [...stockResponses().keys()]);
  expect(ids).toEqual(expect.arrayContaining(Object.keys(KINDS).map((kind) => `parser.${kind}`)));
});

test("an error changes nothing", () => {
  const session = workshop(extras);
  const before = session.save();
  for (const line of ["frob", "x unicorn", "open all", "take it", "xyzzy", "take ball", "none"]) session.play(line);
  expect(session.save()).toBe(before);
});

test("parserError can add to the message, or swap it for another", () => {
  const rules = [
    rule.given("parserError: add", [anything, anything, anything, anything], (_id, _line, _speaker, message) =>
      text("{message} Try HELP.", { message }),
    ),
    rule.given("parserError: swap", [anything, equals("zorp"), anything, anything], () => parserSays.empty()),
  ];
  const session = workshop({ rules, reword: { "parser.unknownVerb": "Eh?", "parser.empty": "Speak." } });
  expect(["frob", "zorp"].map((line) => session.play(line).text)).toEqual(["Eh? Try HELP.", "Speak."]);
});

test("errorKind makes one error count as another", () => {
  const rules = [
    rule.given("errorKind", [equals("parser.partial"), anything, anything], () => "parser.unknownThing"),
    rule.given("errorKind: own", [anything, equals("help us"), anything], () => "plea"),
    rule.given("parserError", [equals("plea"), anything, anything, anything], () => "No."),
  ];
  const session = workshop({ rules });
  expect(session.play("take key sideways").text).toBe(session.play("x unicorn").text);
  expect(session.play("help us").text).toBe("No.");
});

test.each([
  ["take lmap", '"lamp"'],
  ["tkae lamp", '"take"'],
  ["tkae hat, lamp", '"take"'],
  ["bbo, take lamp", '"bob"'],
  ["go north quickly", '"go north"'],
  ["go aviary", '"aviary" as a direction'],
  ["take four coins", "three"],
])("%s gets a reply with %s", (line, words) => expect(play(workshop(), line).text).toContain(words));

describe("secrets", () => {
  test.each([
    ["", "take *", "gem"],
    ["", "take *", "gme"],
    ["", "take * from crate", "gem"],
    ["", "drop all but *", "gem"],
    ["", "x * in crate", "gem"],
    ["", "x *", "statu"],
    ["", "go to *", "cellar"],
    ["", "bob, take *", "gem"],
    ["", "*", "gem"],
    ["take ball | ", "*", "green"],
    ["d | ", "x *", "barrel"],
    ["d | ", "x *", "barel"],
  ])("%s%s says no more of %s than of nonsense", (before, line, word) => {
    const reply = (name) =>
      play(workshop(), before + line.replace("*", name)).text.replace(/ Did you mean "get"\?/, "");
    expect(reply(word)).toBe(reply("qqqqq"));
  });

  test("ALL finds nothing in the dark or in a shut crate", () => {
    for (const lines of ["d | take all", "take all from crate"]) expect(understood(play(workshop(), lines))).toBe("");
  });

  test("an order never brings up what only the listener can see", () => {
    const rules = [rule.given("isHidden: secret", [is("blue-ball"), is("player")], () => true)];
    for (const line of ["bob, take bleu", "bob, take all", "bob, take ball", "bob, take balls"]) {
      expect(JSON.stringify(play(workshop({ rules }), line))).not.toMatch(/blue/);
    }
    expect(understood(play(workshop({ rules }), "bob, take blue ball"))).toBe("bob: take blue-ball");
  });
});

test.each(["go {the gem}", "take hat {the gem} [open", "go \x0e+bold\x0fx", "ask bob about {b}x{/b}"])(
  "%j is never read as a template or a style",
  (line) => {
    const reply = play(workshop({ reword: { "parser.unknownThing": "No." } }), line);
    expect(reply.failure).toBeUndefined();
    expect(reply.text).not.toContain("green");
    expect(reply.spans.flatMap(({ styles }) => styles)).toEqual([]);
  },
);

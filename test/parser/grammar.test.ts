import { anything, is, LoadError, rule, say, world } from "rulewright";
import { oneOf, ownerOf, topic } from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import { play, table, understood, workshop } from "./support.ts";

describe("slots", () => {
  const colour = Object.assign(oneOf({ crimson: "red", "sky blue": "blue" }), { suggestions: () => ["crimson"] });
  const additions = {
    tokens: { colour },
    predicates: { tunable: is("lamp") },
    grammar: {
      dial: "dial [number]",
      alarm: "alarm (for) [time]",
      doze: "doze [duration]",
      paint: ["paint [thing] [colour]", { line: "daub [colour] on [thing]", reversed: true }],
      tune: "set [thing:tunable] to [number]",
      note: "note [raw]",
      scry: "scry [thing@afar]",
    },
    rules: [rule.given("range: afar", [(name) => name === "afar", anything], () => [world.require("barrel")])],
  };
  table(
    `
    dial 451 => dial 451
    dial -2.5 => dial -2.5
    dial two hundred and forty-one => dial 241
    dial five four =>
    dial | a dozen => dial 12
    alarm for 9:30 pm => alarm 1290
    alarm 7 a.m. => alarm 420
    alarm nine thirty-five => alarm 575
    alarm a quarter to midnight => alarm 1425
    alarm 25:00 =>
    doze ten minutes => doze 10
    doze an hour and a half => doze 90
    doze 2 hours 5 minutes => doze 125
    doze ten =>
    paint red ball sky blue => paint red-ball blue
    daub crimson on hat => paint hat red
    set lamp to 3 => tune lamp 3
    set lamp to loud =>
    set hat to loud => setTo hat loud
    note v1.b. z => note v1.b; wait
    scry barrel => scry barrel
    scry hat =>
  `,
    () => workshop(additions),
  );

  test.each([
    ["set lamp to loud", 'I can\'t read "loud" as a number.'],
    ["set lamp to", "What number do you want to set the brass lamp to?"],
    ["daub crimsen on hat", 'I can\'t read "crimsen" as a colour. Did you mean "crimson"?'],
  ])("%s", (line, reply) => expect(play(workshop(additions), line).text).toBe(reply));
});

test("a topic is found anywhere in free text", () => {
  const guards = [anything, is("bob"), topic("old/great war", "mary")];
  const session = workshop({ rules: [rule.given("askAbout", guards, () => say("Hush."))] });
  const replies = ["the Great War!", "Mary’s lamb", "the war"].map((words) => session.play(`ask bob about ${words}`));
  expect(replies.map(({ text }) => text === "Hush.")).toEqual([true, true, false]);
});

describe("changing the grammar", () => {
  const holdsHat = (actor) => ownerOf(world.require("hat")) === actor;
  const additions = {
    aliases: { nab: "take" },
    retire: { words: ["get"], actions: ["eat"] },
    grammar: { bow: { line: "curtsey", when: holdsHat }, magic: { line: "plugh", secret: true } },
    rules: [rule.given("rewrite", [anything, (line) => line === "?"], () => "look")],
  };
  table(
    `
    nab key from bench => take key
    get hat =>
    eat apple =>
    curtsey =>
    take hat | curtsey => bow
    plugh => magic
    ? => look
  `,
    () => workshop(additions),
  );

  test.each(["plugg", "curtsy"])("%s gets no hint of a verb that is secret or not on offer", (line) => {
    expect(play(workshop(additions), line).text).not.toMatch(/plugh|curtsey/);
  });
});

describe("lines that begin with a slot", () => {
  const additions = { grammar: { examine: "[thing]", mutter: "[text]" } };
  table(
    `
    brass lamp => examine lamp
    ball | red => examine red-ball
    oh dear me => mutter oh dear me
    n, s => go north; go south
    please take hat => take hat
    take => asks
    take | hat => take hat
    take ball | rde => asks
    ask bob about | lamp => askAbout bob lamp
  `,
    () => workshop(additions),
  );

  test.each(["take unicorn", "take key sideways", "hat, frob", "take it"])("%s keeps its error", (line) => {
    expect(play(workshop(additions), line).text).toBe(play(workshop(), line).text);
  });

  test("an unknown verb is still one, with bare nouns", () => {
    expect(play(workshop({ grammar: { examine: "[thing]" } }), "tkae hat").text).toContain('"take"');
  });
});

describe("mistakes", () => {
  const mistakes = [
    { line: "juggle [thing]", reply: "{The actor} [would] drop {the thing}." },
    { line: "take the plunge", reply: "Not yet." },
    { line: "take hat", reply: "Never.", when: () => false },
  ];

  test("a mistake replies, and ends the line", () => {
    const session = workshop({ mistakes });
    expect(session.play("take the plunge").text).toBe("Not yet.");
    const reply = session.play("juggle hat. n");
    expect([reply.text, understood(reply)]).toEqual(["You would drop the felt hat.", ""]);
    expect(understood(session.play("take hat"))).toBe("take hat");
  });

  test.each(["juggle", "juggle unicorn", "jugle hat"])("%s shows no sign of it", (line) => {
    expect(play(workshop({ mistakes }), line).text).toBe(play(workshop(), line).text);
  });
});

test.each([
  [{ grammar: { a: "" } }, /must begin/],
  [{ grammar: { a: "zap [thnig]" } }, /Did you mean "thing"/],
  [{ grammar: { a: "zap [thing:persn]" } }, /Did you mean "person"/],
  [{ grammar: { a: "zap [thing" } }, /cannot use/],
  [{ grammar: { a: "zap [command] now" } }, /not at its end/],
  [{ grammar: { a: { line: "zap [thing]", reversed: true } } }, /two slots/],
  [{ mistakes: [{ line: "zap", reply: "{b}No" }] }, /never closed/],
  [{ aliases: { nab: "tkae" } }, /Did you mean "take"/],
  [{ retire: { actions: ["tkae"] } }, /Did you mean "take"/],
])("%j is a load error", (additions, message) => {
  expect(() => workshop(additions)).toThrow(LoadError);
  expect(() => workshop(additions)).toThrow(message);
});

import { readFileSync } from "node:fs";
import { anything, ask, command, equals, is, refuse, rule, say } from "rulewright";
import { container, doing, door, involving, man, oneOf, room, Standard, thing } from "rulewright/lib/standard";
import { createSession } from "rulewright/story";
import { expect, test } from "vitest";
import { z } from "zod";
import { bytes, workshop } from "./support.ts";

const lines = (session, options) => session.legalActions(options).map(({ line }) => line);
const small = (world, module = {}) =>
  createSession({ modules: [{ name: "m", requires: [Standard], world, ...module }], seed: 1 });

test("each line and JSON form does what is listed; the author's succeed; and listing changes nothing", () => {
  const session = workshop();
  session.play("take coin. n. take sign, shaker and statue. s");
  const before = bytes(session);
  for (const as of ["author", "player"]) {
    const listed = session.legalActions({ as, all: true, byName: as === "player" });
    expect(listed.length).toBeGreaterThan(500);
    for (const { line, action, ...record } of listed.filter((_, at) => at % 3 === 0)) {
      const expected = [as === "author" ? { ...record, ok: true } : record];
      expect(session.simulate(line).result, line).toMatchObject({ actions: expected, question: null });
      expect(session.simulate(action).result.actions, line).toMatchObject(expected);
    }
  }
  expect(bytes(session)).toBe(before);
});

test("the author's list has only the key that fits, and the player's has them all", () => {
  const session = workshop();
  const own = (as) => lines(session, { as, type: "unlock", about: "key" }).filter((line) => line.startsWith("unlock"));
  expect([own("author"), own("player")]).toEqual([
    ["unlock oak door with key"],
    ["unlock oak door with key", "unlock oak door with key ring"],
  ]);
});

test("the player's list leaves out what is plainly futile, and what is unseen", () => {
  const listed = lines(workshop(), { all: true });
  expect(listed).toEqual(
    expect.arrayContaining(["go east", "take gold coin", "examine silver watch", "Bob, take felt hat"]),
  );
  const futile = [
    "go west",
    "take mural",
    "take apple",
    "take silver watch",
    "eat workbench",
    "drop felt hat",
    "close wooden crate",
    "kiss chair",
  ];
  expect(listed.filter((line) => futile.includes(line) || /gem|barrel|Store/.test(line))).toEqual([]);
});

test("worlds that differ only in secrets give the player one list", () => {
  const listFor = (isFirst) => {
    const [key, magic] = isFirst ? ["iron", "rock"] : ["brass", "safe"];
    const session = small(
      [
        room("hall", "Hall", { exits: isFirst ? { north: { to: "den", via: "panel" } } : {} }),
        room("den", "Den"),
        isFirst ? [door("panel", "panel", { concealed: true })] : [],
        container("safe", "safe", { in: "hall", key, locked: isFirst, contains: isFirst ? [thing("gem", "gem")] : [] }),
        ["iron", "brass"].map((id) => thing(id, `${id} key`, { carriedBy: "player" })),
        thing("rock", "rock", { in: "hall", fixed: true }),
        man("bob", "Bob", { in: "hall", topics: [{ about: magic, answer: "Aha." }] }),
      ],
      {
        rules: [
          rule.instead("eat: magic", [anything, is(magic)], () => say("Yum.")),
          rule.check("take: cursed", [anything, is(key)], () => refuse("Cursed.")),
          rule.given("obeys: perhaps", [anything, anything, anything, anything], () => isFirst),
        ],
      },
    );
    return [session.legalActions(), session.legalActions({ all: true })];
  };
  expect(listFor(true)).toEqual(listFor(false));
});

test("authors hide spoilers, and mark the insteads that are plain to see", () => {
  const session = small([room("hall", "Hall", { contains: [thing("bell", "bell", { fixed: true })] })], {
    grammar: { xyzzy: { line: "xyzzy", secret: true }, paint: "paint [colour]" },
    tokens: { colour: oneOf({ red: 1, blue: 2 }) },
    rules: [
      rule.given("xyzzy", [anything], () => say("Poof.")),
      rule.given("paint", [anything, anything], () => ask(session.engine.require("player"), "Why?")),
      rule.given("isUnlisted: the bell", [anything, doing("pull"), involving("bell")], () => true),
      rule.instead("enter: under the bell", [anything, is("bell")], () => say("Snug."), { evident: true }),
      rule.given("suggest: red is known", [equals("paint"), anything, anything, anything], () => "red"),
    ],
  });
  const some = (as) =>
    lines(session, { as, all: true }).filter((line) => /^(xyzzy|paint|pull bell|get onto bell)/.test(line));
  expect([some("player"), some("author")]).toEqual([
    ["get onto bell", "paint red"],
    ["xyzzy", "get onto bell", "paint red", "paint blue"],
  ]);
  expect(session.engine.question()).toBeUndefined();
});

test("namesakes are told apart, and a command that cannot be typed is listed as JSON", () => {
  const session = small(
    [room("hall", "Hall", { contains: ["ripe", "rotten"].map((id) => thing(id, "pear", { aka: [id] })) })],
    {
      commands: [command("PING", z.object({})).emit(() => say("Pong."))],
    },
  );
  expect([
    lines(session, { type: "take" }),
    lines(session, { type: "PING" }),
    lines(session, { limit: 2 }).length,
  ]).toEqual([["take ripe pear", "take rotten pear"], ['{"type":"PING","payload":{}}'], 2]);
});

test.each([
  ["cloak", "won"],
  ["lighthouse", "walkthrough"],
])("every step of %s's walkthrough is listed at its turn", async (game, name) => {
  const session = createSession({ modules: [(await import(`../../game/${game}/index.ts`)).default], seed: 1 });
  const transcript = readFileSync(new URL(`../../game/${game}/transcripts/${name}.txt`, import.meta.url), "utf8");
  for (const [, line] of transcript.matchAll(/^> (.*)$/gm)) {
    const [{ ok, ...record }] = session.simulate(line).result.actions;
    for (const as of ok ? ["player", "author"] : ["player"]) {
      expect(session.legalActions({ as, type: record.name }), `${line}, as ${as}`).toContainEqual(
        expect.objectContaining(record),
      );
    }
    session.play(line);
  }
  expect(session.legalActions()).toEqual([]);
});

test("the player's list is short, has ways out first, and has no room for stock answers or orders", () => {
  const session = workshop();
  const listed = lines(session);
  expect(listed.length).toBe(50);
  expect(listed[0]).toMatch(/^go /);
  expect(listed).toEqual(expect.arrayContaining(["take gold coin", "look", "inventory"]));
  expect(listed.filter((line) => /^(tie|squeeze|throw|Bob,)/.test(line))).toEqual([]);
  expect(lines(session, { all: true })).toEqual(expect.arrayContaining(listed));
  expect(lines(session, { limit: 5 })).toEqual(listed.slice(0, 5));
});

test("an appeal rule puts an action on the short list, or takes it off", () => {
  const session = small([room("hall", "Hall", { contains: [thing("bell", "bell")] })], {
    rules: [
      rule.given("appeal: a bell asks to be pulled", { verb: "pull", nouns: involving("bell") }, 10),
      rule.given("appeal: but not to be taken", { verb: "take" }, 0),
    ],
  });
  expect(lines(session)).toEqual(["pull bell", "examine bell", "inventory", "look", "wait"]);
});

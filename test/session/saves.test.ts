import { readFileSync } from "node:fs";
import fc from "fast-check";
import { component, random, rule, say, tx, world } from "rulewright";
import { create, Location, room, thing } from "rulewright/lib/standard";
import { award, clock, MemoryStorage, SaveError, scene, schedule, score } from "rulewright/story";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { bytes, fail, HOUSE, placeOf, play, read, start } from "./support.ts";

const Tally = component("tally", z.record(z.string(), z.int()));
const toggle = (id) => () =>
  world.entity(id) ? tx.destroy(world.require(id)) : create(thing(id, "odd thing", { in: "hall" }));

const LIVELY = {
  components: [Tally],
  world: [
    ...HOUSE,
    room("cell", "Cell", {
      description: "{cycle}One{or}Two{/cycle}",
      exits: { up: "hall" },
      with: [Tally({ a: 1, b: 2 })],
    }),
    thing("pea", "pea", { in: "box" }),
  ],
  scenes: { spell: { recurring: true, lasts: { turns: 3 } } },
  rules: [rule.given("bang", ["entity"], (what) => say(`Bang, ${what} ${random.int(1, 1e6)}.`))],
  verbs: {
    arm: (me) => [schedule(3, "bang", me), award(1)],
    boxes: toggle("box"),
    protos: toggle("__proto__"),
    relink: () => tx.set(world.require("pea"), Location({ to: "box", how: "in" })),
    shuffle: () =>
      tx.set(
        world.require("cell"),
        Tally(
          Object.fromEntries(
            random.shuffle([
              ["a", 1],
              ["b", 2],
            ]),
          ),
        ),
      ),
  },
};

test("after any play, a save restores to the byte in a new session, and plays on alike", { tags: ["long"] }, () => {
  const line = fc.constantFrom(
    ...[
      "arm",
      "boxes",
      "protos",
      "shuffle",
      "take all",
      "drop all",
      "put lamp in box",
      "d",
      "u",
      "x it",
      "undo",
      "brief",
    ],
  );
  const check = (lines, seed) => {
    const [one, other] = [start(LIVELY, { seed }), start(LIVELY)];
    play(one, ...lines);
    const saved = one.save();
    other.restore(saved);
    expect(bytes(other)).toBe(bytes(one));
    expect(other.save()).toBe(saved);
    expect(other.play("z. z. z. l").text).toBe(one.play("z. z. z. l").text);
  };
  fc.assert(fc.property(fc.array(line, { size: "medium" }), fc.nat(), check), { numRuns: 30 });
});

test("a link to an entity that was destroyed and made again is kept", () => {
  const session = start(LIVELY);
  const before = play(session, "boxes", "boxes", "relink") && bytes(session);
  play(session, "save", "restore");
  expect(bytes(session)).toBe(before);
});

// Never regenerate the fixture: it stands for the saves that players already have.
test("a format-1 save loads", () => {
  const session = start(LIVELY);
  session.restore(readFileSync(new URL("format-1.save", import.meta.url), "utf8"));
  expect(["player", "lamp", "__proto__", "box"].map((id) => placeOf(session, id))).toEqual([
    "attic",
    "player",
    "hall",
    undefined,
  ]);
  expect(read(session, () => [score(), clock().turns, scene("spell").times])).toEqual([1, 5, 2]);
  expect(session.play("drop it").actions).toMatchObject([{ args: ["lamp"], ok: true }]);
  expect(session.play("z").text).toContain("Bang, player");
});

const savedBy = (options) => {
  const session = start(options);
  return play(session, "take lamp") && session.save();
};
const GOOD = savedBy({});

test.each([
  ["a BOM", `\uFEFF${GOOD}`],
  ["pretty-printing and CRLF", JSON.stringify(JSON.parse(GOOD), null, 2).replaceAll("\n", "\r\n")],
])("%s does no harm", (_, contents) => {
  const session = start();
  session.restore(contents);
  expect(session.save()).toBe(GOOD);
});

test("a save cut at any length says so", () => {
  const session = start();
  for (let length = 0; length < GOOD.trimEnd().length; length++) {
    expect(() => session.restore(GOOD.slice(0, length))).toThrow(new SaveError("It is cut short or damaged."));
  }
});

test.each([
  ["altered", GOOD.replace('"to":"player"', '"to":"attic"'), /damaged or altered/],
  ["hollow", '{"rulewright":"save","format":1}', /damaged or altered/],
  ["prose", "Dear diary", /not a save/],
  ["other JSON", "null", /not a save/],
  ["foreign", savedBy({ story: { title: "Other" } }), /another game, "Other"/],
  ["newer-format", '{"rulewright":"save","format":2}', /format 2, from a newer Rulewright/],
  ["newer-release", savedBy({ story: { release: 2 } }), /newer release/],
  ["further-migrated", savedBy({ migrations: [{}] }), /newer release/],
])("a save that is %s leaves the game, its undo and the file alone", (_, contents, message) => {
  const storage = new MemoryStorage();
  storage.write("bad", contents);
  const session = start({}, { storage: () => storage });
  const before = bytes(session);
  const after = play(session, "n") && bytes(session);
  expect(() => session.restore(contents)).toThrow(SaveError);
  expect(session.play("restore bad. s")).toMatchObject({
    text: expect.stringMatching(message),
    actions: [{ name: "restore", ok: false }],
  });
  expect([bytes(session), storage.read("bad")]).toEqual([after, contents]);
  session.play("undo");
  expect(bytes(session)).toBe(before);
});

test("a game keeps its saves under a new title by taking the old one as its id", () => {
  const session = start({ story: { title: "Grander", id: "Test" } });
  session.restore(GOOD);
  expect(placeOf(session, "lamp")).toBe("player");
});

describe("names", () => {
  const savedAs = (typed) => {
    const storage = new MemoryStorage();
    start({}, { storage: () => storage }).play(`save ${typed}`);
    return storage.list();
  };

  test.each([
    ["", "default"],
    ["My  Game", "my game"],
    ['"my game"', "my game"],
    ["Café", "café"],
    ["__proto__", "__proto__"],
    ["constructor", "constructor"],
  ])("%j is kept as %j", (typed, name) => expect(savedAs(typed)).toEqual([name]));

  test.each(["../up", "/etc/x", "a/b", "a\\b", "c:x", "..", "a/../../b", "x".repeat(61)])(
    "%j cannot escape",
    (typed) => {
      expect(savedAs(typed).filter((name) => !/^[a-z]{1,60}$/.test(name))).toEqual([]);
    },
  );

  test("a missing one lists the others", () => {
    expect(play(start(), "save one", "restore two").text).toBe('There is no save called "two". You have "one".');
  });
});

test.each([
  ["write", "save. quit", /^Nothing was saved\. Snap\.$/],
  ["read", "restore", /not restored.*Snap\./],
  ["list", "restore", /not restored.*Snap\./],
  ["startTranscript", "script", /transcript.*Snap\./],
])("storage whose %s throws is reported, and ends the line", (method, line, message) => {
  const session = start({}, { storage: () => Object.assign(new MemoryStorage(), { [method]: fail }) });
  expect(session.play(line)).toMatchObject({ text: expect.stringMatching(message), actions: [{ ok: false }] });
  expect(session.hasQuit).toBe(false);
});

test("a save that a verify rule objects to leaves the game, and its undo, as they were", () => {
  const verbs = { toggle: toggle("odd"), smash: () => tx.destroy(world.require("red")) };
  const source = start({ verbs });
  play(source, "toggle", "take blue ball", "north");
  const objection = rule.given("verify", [], () => {
    if (world.entity("odd")) fail();
  });
  const session = start({ verbs, rules: [objection] });
  const history = ["take lamp", "smash", "put lamp in box"].map((line) => [bytes(session), session.play(line)][0]);
  const before = bytes(session);
  expect(() => session.restore(source.save())).toThrow(SaveError);
  expect(bytes(session)).toBe(before);
  for (const earlier of history.reverse()) {
    session.play("undo");
    expect(bytes(session)).toBe(earlier);
  }
});

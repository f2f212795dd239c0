// Games that are made to mislead, loaded from files so that each can be loaded afresh.

import type { Solution } from "rulewright/tools";
import { describe, expect, test } from "vitest";
import { rulewright, writeFiles } from "../cli/support.ts";

interface Parts {
  /** Code for the top of the file, for the module's options, and for its class. */
  readonly top?: string;
  readonly options?: string;
  readonly rules: string;
  readonly things?: string;
}

function write({ top = "", options = "", rules, things = "" }: Parts): string {
  writeFiles({
    "game.ts": `
      import { a, after, anything, ask, check, command, given, instead, is, next, pass, random, refuse, ruleset, say, tx, when, world } from "rulewright";
      import * as std from "rulewright/lib/standard";
      import { z } from "zod";
      const { container, endStory, globals, holderOf, man, room, scenery, thing } = std;
      const G = globals("g", { on: z.boolean().default(false), n: z.int().default(0) });
      const win = () => endStory("Free", { won: true });
      const countIn = (holder) => ["cup", "pen"].filter((id) => holderOf(world.require(id)).id === holder).length;
      ${top}
      @ruleset({ name: "game", requires: [std.Standard], globals: [G], ${options}
        world: [room("cell", "Cell", { contains: [${things}] })] })
      export default class Game { ${rules} }`,
    "latch.ts": "let isUp = false; export const set = () => { isUp = true; }; export const get = () => isUp;",
    "node_modules/latch/index.js":
      "const seen = []; exports.set = () => seen.push(1); exports.get = () => seen.length;",
  });
  return "game.ts";
}

function solved(parts: Parts): Solution {
  const { status, stdout, stderr } = rulewright(["solve", write(parts), "--json", "--time", "30"]);
  expect(stderr).toBe("");
  const solution: Solution = JSON.parse(stdout);
  expect(status).toBe({ winnable: 0, unwinnable: 2, unknown: 3 }[solution.verdict]);
  return solution;
}

const waysIn = ({ deadEnds }: Solution): string[] => deadEnds.map(({ commands }) => commands.join(". "));
const UNPROVED = { isExhaustive: false, stoppedBy: null, deadEnds: [] };
const CUP_AND_PEN = 'thing("cup", "cup"), thing("pen", "pen"),';

describe("state outside the world is seen as soon as it changes", () => {
  // Nothing that the player sees differs until the thousandth time.
  const counting = (top: string, raise: string, count: string, fields = ""): Parts => ({
    top,
    rules: `${fields}
      @given("entity") sing() { ${raise}; }
      @given("entity") jump() { if (${count} === 1000) win(); }`,
  });
  const toggling = (top: string, on: string): Parts => counting(top, `${on} = !${on}`, `Number(${on})`);

  test.each<[string, Parts, string]>([
    ["an object", counting("const state = { deep: { n: 0 } };", "state.deep.n++", "state.deep.n"), '"state"'],
    ["a Set", counting("const seen = new Set();", "seen.add(seen.size)", "seen.size"), '"seen"'],
    ["a Map", counting("const map = new Map([[1, 0]]);", "map.set(1, map.get(1) + 1)", "map.get(1)"), '"map"'],
    ["a WeakMap", counting("const map = new WeakMap();", "map.set(G, 1)", "map.get(G)"), '"map"'],
    ["a closure", counting("const tick = ((n) => (by) => (n += by))(0);", "tick(1)", "tick(0)"), '"n"'],
    ["a pattern's target", counting("let x = 0, y = 1;", "[x, y] = [y, x]", "x"), "changes"],
    ["a field", counting("", "this.n++", "this.n", "n = 0;"), "Game"],
    ["a #private field", counting("", "this.#n++", "this.#n", "#n = 0;"), "changes"],
    [
      "another class's",
      counting(
        "const box = new (class { #n = 0; add(by) { return (this.#n += by); } })();",
        "box.add(1)",
        "box.add(0)",
      ),
      '"box"',
    ],
    ["a static", counting("", "Game.n++", "Game.n", "static n = 0;"), "Game"],
    ["another file", counting('import { get, set } from "./latch.ts";', "set()", "get()"), '"isUp"'],
    ["a package", counting('import { get, set } from "latch";', "set()", "get()"), '"seen"'],
    ["a typed array", counting("const cells = new Int32Array(1);", "cells[0]++", "cells[0]"), '"cells"'],
    [
      "a generator",
      counting("const ids = (function* () { for (let n = 0; ; ) yield n++; })();", "", "ids.next().value"),
      '"ids"',
    ],
    ["a promise", counting("let n = 0;", "Promise.resolve().then(() => n++)", "n"), '"n"'],
    ["an entity", counting("", "std.thePlayer().sung = 1", "std.thePlayer().sung"), "an entity"],
    ["a switch that is put back", toggling("let isUp = false;", "isUp"), '"isUp"'],
    [
      "a guard that a library holds",
      { top: "const nth = (n) => () => --n === 0;", rules: '@given(a("entity", nth(1e6))) sing() { win(); }' },
      '"n"',
    ],
    [
      "a command's stage",
      {
        options: 'commands: [((n) => command("hum", z.object({})).mutate(() => void (++n === 1e6 && win())))(0)],',
        rules: "",
      },
      '"n"',
    ],
  ])("in %s", (_, parts, name) => {
    const solution = solved(parts);
    expect(solution).toMatchObject({ ...UNPROVED, verdict: "unknown" });
    expect(solution.gaps[0]).toContain(name);
  });

  test("a walkthrough is kept only if it wins a fresh copy", () => {
    const rules = (test: string): string => `
      @given("entity") jump() { log.push("jump"); }
      @given("entity") sing() { if (${test}) win(); }`;
    const top = "const log = [];";
    expect(solved({ top, rules: rules("true") })).toMatchObject({ ...UNPROVED, walkthrough: ["sing"] });
    expect(solved({ top, rules: rules("log.length > 0") })).toMatchObject({ verdict: "unknown", endings: [] });
  });

  test("a fresh copy would share a global, so nothing is confirmed", () => {
    const rules = `
      @given("entity") jump() { globalThis.hasJumped = true; }
      @given("entity") sing() { if (globalThis.hasJumped) win(); }`;
    const { status, stdout, stderr } = rulewright(["solve", write({ rules })]);
    expect([status, stdout]).toEqual([3, ""]);
    expect(stderr).toContain("The game changes a property of globalThis");
  });

  test("tables, fields and local variables that stay as they are cost no proof", () => {
    const solution = solved({
      top: "const table = new Map([[1, { words: ['la'] }]]); let limit = 2; const epoch = new Date(0);",
      rules: `
        #step = 1;
        #raise() { let limit = G.n; limit += this.#step; return limit; }
        @given("entity") sing() { G.n = Math.min(limit, this.#raise()); say(table.get(1).words[0] + epoch.getTime()); }
        @given("entity") jump() { if (G.n === 1) win(); }`,
    });
    expect(solution).toMatchObject({ walkthrough: ["sing", "jump"], isExhaustive: true });
    expect(waysIn(solution)).toEqual(["sing. sing"]);
  });
});

describe("what the seed does not decide", () => {
  test.each([
    ["Math.random", "const { random: read } = Math;"],
    ["Math.random", "const drawn = Math.random(); const read = () => drawn;"],
    ["Date", "const Now = Date; const read = () => new Now().getDay();"],
    ["Date.now", 'const read = globalThis["Da" + "te"].now;'],
    ["performance.now", "const read = performance.now.bind(performance);"],
    ["crypto.getRandomValues", "const read = () => crypto.getRandomValues(new Uint8Array(1))[0];"],
    ["crypto.randomInt", 'import { randomInt } from "node:crypto"; const read = () => randomInt(9);'],
  ])("%s, as in %s", (name, top) => {
    const rules = `
      @given("entity") sing() { if (read() === -1) endStory("Never", { won: true }); }
      @given("entity") jump() { if (read() >= 0) win(); }`;
    const solution = solved({ top, rules });
    expect(solution).toMatchObject({ ...UNPROVED, verdict: "unknown", endings: [] });
    expect(solution.gaps[0]).toContain(`The game uses ${name},`);
  });

  test("a win that does not draw on it stands, and --strict fails", () => {
    const rules = '@given("entity") sing() { say(String(Math.random())); } @given("entity") jump() { win(); }';
    expect(rulewright(["solve", write({ rules }), "--strict"])).toMatchObject({ status: 4, stdout: "jump\n" });
  });
});

describe("chance in the opening", () => {
  const game = (begin: string): Parts => ({
    rules: `@given("entity") begin() { ${begin} } @given("entity") sing() { if (G.n === 0) win(); }`,
  });

  test.each([
    "G.n = random.int(0, 50);",
    "if (random.int(0, 50) === 0) return refuse(); G.n = 1;",
    "G.n = Number(random.float() < 0.999);",
  ])("leaves the game unknown: %s", (begin) => {
    expect(solved(game(begin))).toMatchObject({ verdict: "unknown", gaps: [expect.stringContaining("begins")] });
  });

  test("is no gap if it changes only text", () => {
    expect(solved(game('say(random.pick(["Rain.", "Snow."]));'))).toMatchObject({ isExhaustive: true });
  });
});

describe("commands on several things", () => {
  /** Sets G.on when both arrive in one turn. */
  const atOnce = (holder: string): string => `
    @given("entity") begin() { G.n = countIn("${holder}"); }
    @given("entity") everyTurn() { G.on ||= countIn("${holder}") - G.n === 2; G.n = countIn("${holder}"); }`;

  test.each([
    ["player", "", "take cup and pen"],
    ["cell", "", "take cup. take pen. drop cup and pen"],
    ["box", 'container("box", "box", { scenery: true })', "put cup and pen in box"],
  ])("are tried, when they go to the %s", (holder, more, way) => {
    const rules = (test: string): string => `${atOnce(holder)} @given("entity") sing() { if (${test}) win(); }`;
    const things = CUP_AND_PEN + more;
    expect(solved({ things, rules: rules("G.on") }).walkthrough?.join(". ")).toBe(`${way}. sing`);
    expect(waysIn(solved({ things, rules: rules("!G.on") }))).toContain(way);
  });

  test("in either order, and when the first makes the second possible", () => {
    const rules = `
      @check("entity", is("cup")) take() { return countIn("player") === 0 ? refuse("Stuck.") : pass; }
      @given("entity") everyTurn() { if (countIn("player") === 2) win(); else std.move(world.require("pen"), world.require("cell")); }`;
    expect(solved({ things: CUP_AND_PEN, rules }).walkthrough).toEqual(["take pen and cup"]);
  });
});

test.each<[string, Parts, string[]]>([
  [
    "the game's own out-of-world verb",
    {
      options: 'grammar: { clue: "clue" }, outOfWorld: ["clue"],',
      rules: '@given("entity") clue() { G.on = true; } @given("entity") sing() { if (G.on) win(); }',
    },
    ["clue", "sing"],
  ],
  ["a library's out-of-world verb", { rules: '@after("entity") score() { win(); }' }, ["score"]],
  [
    "a shortcut that a rule for every verb singles out",
    { rules: '@given("entity", "string", anything, anything) attempted(_, verb) { if (verb === "goTo") win(); }' },
    [expect.stringMatching(/^go to /)],
  ],
  [
    "text that a rule for every verb reads",
    {
      things: 'man("bob", "Bob")',
      rules:
        '@given("entity", "string", anything, anything) attempted(_, verb, nouns) { if (nouns[1] === "kelp") win(); }',
    },
    [expect.stringContaining("kelp")],
  ],
  [
    "the clock, in a game that makes promises of its own",
    {
      options: "solving: {},",
      rules:
        '@given("entity") sing() { if (std.clock().turns === 2) win(); else endStory("Late", { won: false }); } @given("entity") everyTurn() { if (std.clock().turns > 2) endStory("Late", { won: false }); }',
    },
    ["wait", "wait", "sing"],
  ],
  [
    "the order in which things were made",
    {
      top: 'const make = (id) => void (world.entity(id) ?? tx.spawn(id)); const made = () => world.query("entity").slice(-2).join();',
      rules: `@given("entity") jump() { make("x"); } @given("entity") sing() { make("y"); }
        @given("entity") pray() { if (made() === [world.entity("y"), world.entity("x")].join()) win(); }`,
    },
    ["sing", "jump", "pray"],
  ],
])("a win is found that needs %s", (_, parts, walkthrough) => {
  expect(solved(parts).walkthrough).toEqual(walkthrough);
});

test.each<[string, Parts, string]>([
  [
    "a rule for every verb reads the text",
    {
      rules:
        '@given("entity", "string", anything, anything) attempted(_, __, nouns) { if (nouns[1] === String.fromCharCode(107, 101, 108, 112)) win(); }',
    },
    "takes any text",
  ],
  [
    "a token reads more than it suggests",
    {
      top: 'const word = Object.assign((words) => words[0], { suggestions: () => ["hello"] });',
      options: 'tokens: { word }, grammar: { hum: "hum [word]" },',
      rules: '@given("entity", "string") hum(_, word) { if (word === String.fromCharCode(107, 101, 108, 112)) win(); }',
    },
    "takes any text",
  ],
  [
    "a rule reads the lines that the parser refuses",
    {
      rules:
        '@given(anything, anything, anything, anything) parserError(_, line) { G.on ||= line === "plover"; return pass; } @given("entity") sing() { if (G.on) win(); }',
    },
    "reads whatever line",
  ],
  [
    "one long wait costs less than many short ones",
    {
      rules: `
        @given("entity", anything, anything, anything) attempted() { if (G.on) win(); else if (++G.n > 1) endStory("Tired", { won: false }); }
        @given("entity") everyTurn() { G.on = std.clock().turns === Math.round(Math.sqrt(1369)); }`,
    },
    '"wait" takes any',
  ],
  [
    "a rule takes its own turn back",
    { rules: '@given("entity") sing() { G.on = true; std.request("undo"); }' },
    "undoes",
  ],
  [
    "a rule of scope fails",
    {
      rules:
        '@given("entity") scope() { if (G.on) throw new Error("Oops"); return pass; } @given("entity") sing() { G.on = true; }',
    },
    "Oops",
  ],
])("a game is not called unwinnable if %s", (_, parts, gap) => {
  const solution = solved(parts);
  expect(solution).toMatchObject({ ...UNPROVED, verdict: "unknown" });
  expect(solution.gaps.join()).toContain(gap);
});

describe("a rule that fails", () => {
  test("alone is reported, and the rest of its turn stands", () => {
    const solution = solved({
      rules: `
        @given("entity") everyTurn() { throw new Error("Oops"); }
        @given("entity") jump() { G.on = true; }
        @given("entity") sing() { if (G.on) win(); }`,
    });
    expect(solution).toMatchObject({ walkthrough: ["jump", "sing"], faults: [{ commands: { length: 1 } }] });
    expect(solution.faults[0].message).toContain("Oops");
  });

  test("by running too long leaves the game unknown", () => {
    const game = write({ rules: '@given("entity") sing() { while (!G.on); win(); }' });
    const { status, stdout } = rulewright(["solve", game, "--json", "--stuck", "1"]);
    const gaps = [expect.stringContaining("might have finished")];
    expect([status, JSON.parse(stdout)]).toMatchObject([3, { gaps, faults: [{ commands: ["sing"] }] }]);
  });
});

test("a command that names one thing twice is tried", () => {
  const rules =
    '@given("entity", is("box"), is("box")) insert() {} @check("entity", is("box"), is("box")) "insert: win"() { win(); return true; }';
  expect(solved({ rules, things: 'container("box", "box")' }).verdict).toBe("winnable");
});

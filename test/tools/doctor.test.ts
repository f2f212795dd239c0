import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FINDING_KINDS } from "../../src/story/doctor-hooks.ts";
import { rulewright, writeFiles } from "../cli/support.ts";

const root = join(import.meta.dirname, "../..");
const IMPORTS = `import { a, after, anything, before, check, component, given, instead, is, next, overrule, pass, refuse, rule, ruleset, say, stack, world } from "rulewright";
import { container, doing, Edible, move, room, scenery, setExit, Standard, thing } from "rulewright/lib/standard";
`;

/** The findings must be just those that the source marks, each on its line as "// kind subject". */
function expectMarked(source: string, files = {}, ...options: string[]) {
  writeFiles({ "game.ts": IMPORTS + source, ...files });
  const marked = (IMPORTS + source).split("\n").flatMap((text, at) => {
    const [, mark] = text.split(" // ");
    return mark ? [`game.ts:${at + 1} ${mark}`] : [];
  });
  const { status, stdout, stderr } = rulewright(["doctor", "game.ts", "--json", ...options]);
  expect(stderr).toBe("");
  const { findings } = JSON.parse(stdout);
  const found = findings.map(({ file, line, kind, subject }) => `${file.split("/").at(-1)}:${line} ${kind} ${subject}`);
  expect(found).toEqual(marked);
  expect(status).toBe(marked.length > 0 ? 1 : 0);
  for (const { remedy } of findings) expect(remedy).toMatch(/^[A-Z].{20,}\.$/);
  return findings;
}

test("covered rules", () => {
  const [first] = expectMarked(`
const maybe = () => pass;
@ruleset({ name: "g", requires: [Standard], world: [room("r", "R", { contains: [thing("bun", "bun")] })] })
export default class Game {
  @given("entity", is("bun")) "rub: the bun"() { say("Crumbs."); } // covered-rule g/rub: the bun
  @given("entity", "entity") "rub: anything"() { say("You pass the next hour so."); }
  @check("entity", a(Edible, is("bun"))) "eat: stale"() { return refuse("Stale."); } // covered-rule g/eat: stale
  @instead("entity", Edible) "eat: never"() { return refuse("No."); }

  @given("entity", "entity") "push: anything"() { say("No."); }
  @given("entity", is("bun")) "push: narrower, and later"() { say("It rolls."); }
  @given("entity", is("bun")) "pull: behind one that passes"() { say("No."); }
  @given("entity", "entity") "pull: by way of a helper"() { return maybe(); }
  @given("entity", is("bun")) "touch: behind one that hands on"() { say("No."); }
  @given("entity", "entity") "touch: hands on"() { next(); }
  @given("entity") "everyTurn: one"() { stack("mine"); }
  @given("entity") "everyTurn: another"() { say("Tock."); }
  @given() "mine: one"() { return 1; }
  @given() "mine: another"() { return 2; }
}`);
  expect(first.message).toContain('"g/rub: anything" (game.ts:8)');
});

const LIBRARIES = `
const allow = () => true;
const Crumbs = { name: "crumbs", requires: [Standard], rules: [
  rule.check("take: sticky", ["entity", is("bun")], () => pass),
  rule.after("drop: crumbs", ["entity", is("bun")], () => next()),
  rule.before("eat: crumbs", ["entity", is("bun")], () => next()),
  rule.check("rub: crumbs", ["entity", is("bun")], () => pass),
] };`;
const WORLD = `world: [room("r", "R", { contains: [thing("bun", "bun", { edible: true }), thing("pie", "pie")] })]`;

test("rules that can be read to shadow an unrelated library's", () => {
  expectMarked(`${LIBRARIES}
const Noise = { name: "noise", requires: [Standard], rules: [
  rule.check("take: fine", ["entity", "entity"], () => true), // shadowed-rule noise/take: fine
  rule.after("drop: thud", ["entity", "entity"], () => { say("Thud."); }), // shadowed-rule noise/drop: thud
  rule.before("eat: munch", ["entity", Edible], () => say("Munch.")), // shadowed-rule noise/eat: munch
  rule.check("rub: only the pie", ["entity", is("pie")], () => true),
  rule.after("drop: hands on", ["entity", is("bun")], () => next()),
] };
export default { requires: [Crumbs, Noise], ${WORLD}, rules: [rule.check("rub: overrules", ["entity", Edible], () => overrule)] };`);
});

test("shadowing that only a transcript shows", () => {
  const source = `${LIBRARIES}
const Noise = { name: "noise", requires: [Standard], rules: [
  rule.check("take: fine", ["entity", "entity"], () => allow()), // shadowed-rule noise/take: fine
  rule.after("drop: sometimes", ["entity", "entity"], (_, it) => (it.id === "pie" ? next() : undefined)), // shadowed-rule noise/drop: sometimes
  rule.before("eat: hands on", ["entity", "entity"], () => { next(); }),
] };
export default { requires: [Crumbs, Noise], ${WORLD} };`;
  expectMarked(source.replace(/ \/\/ .*/g, ""), { "transcripts/a.txt": "> look\n" });
  const [first] = expectMarked(source, { "transcripts/a.txt": "> look\n> take bun\n> drop bun\n> eat bun\n" });
  expect(first.message).toMatch(/"crumbs\/take: sticky".* at transcripts\/a\.txt:2\./);
});

test("grammar with no rule", () => {
  const [misspelt, short] = expectMarked(`
export default { requires: [Standard], world: [room("r", "R")],
  grammar: {
    juggle: "juggle", // grammar-without-rule juggle
    hum: ["hum",
      "hum at [thing]"], // grammar-without-rule hum
    take: "nab [thing]",
    xyzzy: "xyzzy",
  },
  mistakes: [{ line: "fly", reply: "No." }],
  rules: [
    rule.given("jugle", ["entity"], () => say("Up.")),
    rule.given("hum", ["entity"], () => say("Hmm.")),
    rule.instead("act: magic", ["entity", doing("xyzzy"), anything], () => say("Poof.")),
  ],
};`);
  expect(misspelt.message).toContain('Did you mean "jugle"?');
  expect(short.message).toContain("this line gives 2");
});

test("rooms that cannot be reached", () => {
  expectMarked(
    `
const Portal = component("portal");
const cell = (id) => room(id, "Cell");
export default { requires: [Standard], grammar: { fly: "fly", hop: "hop", dig: "dig" },
  world: [
    room("hall", "Hall", { exits: { north: "yard" } }),
    room("yard", "Yard"),
    room("attic", "Attic", { exits: { down: { to: "hall", oneWay: true } } }), // unreachable-room attic
    cell("gaol"), // unreachable-room gaol
    room("sky", "Sky", { exits: { up: "space" } }),
    room("space", "Space"),
    room("pit", "Pit"),
    room("ring", "Ring", { with: [Portal()] }),
    room("moon", "Moon"),
  ],
  rules: [
    rule.given("fly", ["entity"], (actor) => move(actor, world.require("sky"))),
    rule.given("dig", ["entity"], () => setExit(world.require("yard"), "down", "pit")),
    rule.given("hop", ["entity"], (actor) => move(actor, world.require("MOON".toLowerCase()))),
    rule.given("heading: a guard leads nowhere", [is("attic"), anything], () => "Loft"),
  ],
};`,
    { "transcripts/a.txt": "> hop\n" },
  );
});

test("things that cannot be named", () => {
  expectMarked(`
export default { requires: [Standard],
  world: [
    room("r", "R", { contains: [
      thing("riddle", "???"), // unnameable-thing riddle
      thing("monster", "It"), // unnameable-thing monster
      thing("clown", "It", { aka: ["clown"] }),
      scenery("left", "drawer", { description: "Oak." }),
      scenery("right", "drawer", { description: "Ash." }), // unnameable-thing right
      thing("coin-1", "coin"), thing("coin-2", "coin"),
    ] }),
    thing("ring", "ring"), // unnameable-thing ring
    container("parcel", "parcel", { contains: [thing("gift", "gift")] }),
  ],
  rules: [rule.given("everyTurn: post", ["entity"], (player) => move(world.require("parcel"), player))],
};`);
});

const PROSE = `
export default { requires: [Standard],
  world: [
    room("hall", "Hall", {
      exits: { east: "kitchen" },
      description: "Clocks tick on every side, and a chandelier hangs in the gloom. The kitchen is east.", // unknown-noun chandelier
      contains: [scenery("clock", "clock", { description: "It has a pendulum." }), thing("lamp", "lamp")],
    }),
    room("kitchen", "Kitchen", {
      description: "It is as warm as a bath, with no sign of the cook. A fire crackles in the corner. " +
        "There is a place for the lamp{if lamp is lit} beside the clock{/if}. Exits lead west.", // unknown-noun clock
      contains: [scenery("fire", "fire")],
    }),
  ],
};`;

test("nouns that the parser does not know", () => {
  expectMarked(PROSE);
  expectMarked(PROSE.replace('"lamp")],', '"lamp")], // unknown-noun pendulum'), {}, "--thorough");
});

test("an author can say that a finding is meant", () => {
  const meaning = (kind: string) => PROSE.replace("world:", `intended: { "${kind}": ["clock"] }, world:`);
  writeFiles({ "game.ts": IMPORTS + meaning("unknown-noun") });
  const { stdout } = rulewright(["doctor", "game.ts"]);
  expect(stdout).toMatch(
    /^game\.ts:8 {2}unknown-noun\n.*"chandelier".*\n {2}Add scenery.*\n\n1 finding, and 1 intended/,
  );
  writeFiles({ "game.ts": IMPORTS + meaning("unknown-nouns") });
  expect(rulewright(["doctor", "game.ts"]).stderr).toContain('Did you mean "unknown-noun"?');
});

test("the bundled games and the recipes are clean", () => {
  const recipes = readdirSync(join(root, "game/recipes")).filter((name) => name.endsWith(".ts"));
  const games = readdirSync(join(root, "game")).filter((name) => name !== "recipes");
  const script = `import { diagnose } from "rulewright/tools";
    for (const game of process.argv.slice(1)) {
      const { findings, transcripts } = await diagnose(game);
      console.log(JSON.stringify([game, findings, transcripts.length > 0]));
    }`;
  const all = [...games, ...recipes.map((name) => `game/recipes/${name}`)];
  const output = execFileSync(process.execPath, ["--input-type=module", "-e", script, ...all], { cwd: root });
  expect(String(output).trim().split("\n")).toEqual(all.map((game) => JSON.stringify([game, [], true])));
});

test("slips in a rule's name, guards or ids, and state outside the world", () => {
  expectMarked(`
let tally = 0;
const ghost = thing("ghost", "ghost");
@ruleset({ name: "g", requires: [Standard], world: [room("r", "R", { contains: [thing("bun", "bun")] })] })
export default class Game {
  rings = 0;
  #knocks = 0;
  @given("entity", is("bun")) "tkae: misspelt"() {} // uncalled-rule g/tkae: misspelt
  @given("entity", is("bun")) "light: a word, and no action"() {} // uncalled-rule g/light: a word, and no action
  @given(is("bun")) "drop: no actor"() {} // uncalled-rule g/drop: no actor
  @given("entity", is("bnu")) "rub: nothing"() {} // unknown-id bnu
  @given("entity") "jump: a variable"() { tally++; } // outside-state g/jump: a variable
  @given("entity") "sing: a field"() { this.rings += 1; } // outside-state g/sing: a field
  @given("entity") "pray: a private field"() { this.#knocks++; } // outside-state g/pray: a private field

  @given("entity", is("ghost")) "push: one that is made later"() { void ghost; }
  @given("entity") "bake: called by name"() { let { n } = { n: 0 }; n++; [1].map((m) => (m += n)); }
  @given("entity") "sleep: calls it"(actor) { stack("bake", actor); }
}`);
});

test("--help lists every kind of finding", () => {
  const { stdout } = rulewright(["doctor", "--help"]);
  expect(Object.keys(FINDING_KINDS).filter((kind) => !stdout.includes(`\n  ${kind} `))).toEqual([]);
});

// Each slip is planted alone in a clean game. Doctor must point at its line, and say what may have been meant.
import { expect, test } from "vitest";
import { rulewright, writeFiles } from "../cli/support.ts";

const IMPORTS = `import { a, absent, act, after, anything, beforehand, call, check, component, container, doing, door, during, equals, given, globals, hook, instead, is, list, next, refuse, report, room, ruleset, Standard, say, scene, schedule, scenery, text, thing, tryTo, tx, verb, within, woman, world, you } from "rulewright/lib/standard"; import { Flammable } from "rulewright/lib/fire";`;

const game = ({ top = "", options = "", world = "", member = "" }) => `${IMPORTS}
const Dusty = component("dusty", { depth: 1 });
const tally = globals("tally", { rubs: 0 });
const cup = thing("cup", "cup", { with: [Dusty], description: "Rubbed {tally.rubs} times{if thing is dusty}, in vain{/if}." });
const hall = room("hall", "Hall", { exits: { north: "yard" }, contains: [cup] });
${top}
@ruleset({ name: "g", requires: [Standard], story: { title: "G" }, globals: [tally], scenes: { storm: { begins: () => tally.rubs > 2 } },
${options}
world: [hall, room("yard", "Yard"),
${world}
]})
export default class Game {
  shake = verb("shake [thing]", { reply: "{The thing} [rattle]." });
  floats = hook("thing: entity -> boolean");
  @given({ thing: Dusty }) "floats: dust" = true;
  @given({ actor: you, thing: cup }) "rub: the cup"() { tally.rubs++; say(call("floats", cup()) ? "Puff." : "Squeak."); }
${member}
}`;

const doctor = (source) => {
  writeFiles({ "game.ts": source });
  const { status, stdout, stderr } = rulewright(["doctor", "game.ts"]);
  return { status, output: stdout + stderr };
};

test("the game is clean to begin with", () => {
  expect(doctor(game({}))).toEqual({ status: 0, output: expect.stringMatching(/^No findings/) });
});

const inBody = (code) => `@after({}) "jump: slip"() { ${code}; return next(); }`;

test.each([
  ["member", `@check({}) "tkae: no" = "No.";`, '"take"'],
  ["member", `@given({}) "everyturn: tick" = "Tick.";`, '"everyTurn"'],
  ["member", `@given("entity") "everyturn: tick"() { say("Tick."); }`, '"everyTurn"'],
  ["member", `@given() "everyTurn: tick"() { say("Tick."); }`, "0 guards"],
  ["member", `@given("entity") "sceneBegins: rain"() { say("Rain."); }`, "can never run"],
  ["member", `@given({ scene: "strom" }) "sceneBegins: rain" = "Rain.";`, '"storm"'],
  ["member", `@check({ thnig: cup }) "take: no" = "No.";`, '"thing"'],
  ["member", `@check({ thing: "dutsy" }) "take: no" = "No.";`, '"dusty"'],
  ["member", `@check({ thing: is("cpu") }) "take: no" = "No.";`, '"cup"'],
  ["member", `@check({ actor: within("yrad") }) "jump: no" = "No.";`, '"yard"'],
  ["member", `@check({ verb: "examin" }) "act: no" = "No.";`, '"examine"'],
  ["member", `@check({ verb: "takeOff" }) "act: no" = "No.";`, '"doff"'],
  ["member", `@check({ direction: "nroth" }) "go: no" = "No.";`, '"north"'],
  ["member", `@check({ when: during("strom") }) "jump: no" = "No.";`, '"storm"'],
  ["member", `@given({ id: "take.fixd" }) "response: mine" = "No.";`, '"take.fixed"'],
  ["member", `@check({}) "take: no" = "{The thnig} [are] hot.";`, '"thing"'],
  ["member", `@check({}) "take: no" = "Rubs: {tally.rbus}.";`, '"rubs"'],
  ["member", `@check({}) "take: no" = "{if thing is dutsy}No.{/if}";`, '"dusty"'],
  ["member", `@check({}) "take: no" = "{if thing is dusty}No.";`, "never closed"],
  ["member", `@check({}) "attack: no" = "Not with {the other}.";`, "not always there"],
  ["member", `@check({ thing: cup }) "take: no"() { refuse("No."); }`, "return refuse"],
  ["member", `@check({ thing: cup }) "take: fine"() { return true; }`, "overrule"],
  ["member", `@after({ thing: cup }) "drop: clang"() { return report("{The actor} [drop] it."); }`, "plain string"],
  ["member", inBody(`say(text("{The thnig} [shake].", { thing: cup() }))`), '"thing"'],
  ["member", `@beforehand({}) "travel: bell" = "A bell jangles.";`, "Write @before"],
  ["member", `@check({}) "take: no" = "Not [the noun].";`, "{the thing}"],
  ["member", `@instead({}) "taking: no" = "No.";`, '"take"'],
  ["member", `@check({ verb: "taking" }) "act: no" = "No.";`, '"take"'],
  ["member", `@check({ thing: cup() }) "take: no" = "No.";`, "leave out the ()"],
  ["member", `@given({ thing: cup }) "touch: cold" = () => "It is cold.";`, "nobody will read"],
  ["member", `@after({}) "jump: thud"() { return text("Thud."); }`, "nobody will read"],
  ["member", `@check({ when: (_, it) => !!it.get(Dusty) }) "take: no" = "No.";`, "has(Dusty)"],
  ["member", `@check({}) "take: no"(_, it) { if (it.get(Dusty)) return refuse("No."); }`, "has(Dusty)"],
  ["member", `@check({ when: () => during("storm") }) "take: no" = "No.";`, "scene(name).isHappening"],
  ["member", `@check({ when: () => tally.rubs > 1 && within(hall) }) "take: no" = "No.";`, "within(place)(actor)"],
  ["member", inBody(`if (!during("storm")) say("Calm.")`), "always counts as true"],
  ["member", `@check({ when: () => { tally.rubs > 1; } }) "take: no" = "No.";`, "returns nothing"],
  ["member", inBody(`text("Boing.")`), "say(text"],
  ["member", inBody(`act(you(), "examin", cup())`), '"examine"'],
  ["member", inBody(`tryTo(you(), "go", "nroth")`), '"north"'],
  ["member", inBody(`call("flaots", cup())`), '"floats"'],
  ["member", inBody(`schedule(2, "flaots", cup())`), '"floats"'],
  ["member", inBody(`world.require("cpu")`), '"cup"'],
  ["member", inBody(`scene("strom")`), '"storm"'],
  ["member", inBody(`if (Math.random() < 0.5) say("Ouch.")`), "random.float()"],
  ["member", inBody(`say(String(new Date()))`), "clock()"],
  ["member", `seen = new Set(); ${inBody("this.seen.add(1)")}`, "outside the world"],
  [
    "top",
    `const log = []; const note = () => log.push(1); const G = { rules: [{ body: note }] };`,
    "outside the world",
  ],
  ["top", `const pen = thing("pen", "pen", { in: hall });`, "in no module's world"],
  ["options", `reword: { "take.fixd": "No." },`, '"take.fixed"'],
  ["options", `reword: { "take.fixed": "Not {the thing." },`, "never closed"],
  ["options", `reword: { "take.fixed": "Not [the thing]." },`, "is not a verb"],
  ["world", `thing("pen", "pen", { in: hall, description: () => "Blue." })`, "expected string"],
  ["options", `remove: ["take: cant take people"],`, "can't take people"],
  ["options", `outOfWorld: ["shkae"],`, '"shake"'],
  ["options", `grammer: { take: "nab [thing]" },`, '"grammar"'],
  ["options", `grammar: { take: "nab [thing:dutsy]" },`, '"dusty"'],
  ["world", `thing("pen", "pen", { in: "hal" })`, '"hall"'],
  ["world", `thing("pen", "pen", { in: hall, descripton: "Blue." })`, '"description"'],
  ["world", `thing("pen", "pen", { in: hall, description: "It is {colour}." })`, "{colour}"],
  ["world", `thing("pen", "pen", { in: hall, instead: { "touch, rbu": "No." } })`, '"rub"'],
  ["world", `container("box", "box", { in: hall, locked: true, key: "cpu" })`, '"cup"'],
  ["world", `room("loft", "Loft", { exits: { dwon: hall } })`, '"down"'],
  ["world", `thing("log", "log", { in: hall, with: [Flammable({})] }),`, 'the module "fire"'],
  [
    "world",
    `woman("ann", "Ann", { in: hall, topics: [{ about: "cup", answer: "{if cup is dutsy}Ugh.{/if}" }] })`,
    '"dusty"',
  ],
])("in the %s: %s", (place, slip, hint) => {
  const source = game({ [place]: slip });
  const { status, output } = doctor(source);
  expect(output).toContain(hint);
  expect(output).toMatch(new RegExp(`game\\.ts:${source.split("\n").indexOf(slip) + 1}\\b`));
  expect(status).not.toBe(0);
});

test("guards that are called, chosen or made by a helper are no slip", () => {
  const top = `const here = () => within(hall); const steps = { when() {} }; steps.when(); const isNear = true;`;
  const member = `@check({ actor: (isNear && within("yard")) || here(), when: () => { return !during("storm")(); } }) "sing: no" = "No.";`;
  expect(doctor(game({ top, member })).output).toMatch(/^No findings/);
});

test("a rule that fails without throwing is given its line", () => {
  const member = `@after({}) async "jump: later"() {}`;
  const source = game({ member });
  writeFiles({ "transcripts/jump.txt": "> jump\n" });
  expect(doctor(source).output).toContain(`see game.ts:${source.split("\n").indexOf(member) + 1}:`);
});

test("a transcript that throws is a finding", () => {
  writeFiles({ "transcripts/jump.txt": "G\nRelease 1, seed 1\n\nHall\n\nYou see a cup here.\n\n> jump\nBoing.\n" });
  const { status, output } = doctor(game({ member: inBody('throw new Error("Snap.")') }));
  expect(output).toMatch(/failing-transcript[\s\S]*Snap\./);
  expect(status).toBe(1);
});

import {
  absent,
  ask,
  command,
  container,
  doing,
  hook,
  is,
  man,
  rule,
  say,
  supporter,
  thing,
  vehicle,
  verb,
} from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { gameOf, open, start } from "./support.ts";

const world = () => [
  thing("hat", "felt hat"),
  thing("map", "map"),
  supporter("table", "table", { fixed: true }),
  container("bag", "bag", { openable: true, contains: [thing("key", "key"), thing("pen", "pen")] }),
  man("bob", "Bob"),
];
const PLAIN = gameOf(world());
const namesOf = ({ actions }) => actions.map(({ name }) => name);
const listed = ({ session }) => new Set(session.legalActions({ all: true }).map(({ name }) => name));

test.each([
  ["pour hat into bag", "pour"],
  ["fill bag with hat", "fill"],
  ["empty hat", "empty"],
  ["knock on table", "knock"],
  ["dig", "dig"],
  ["dig in bag with hat", "dig"],
  ["shake hat", "shake"],
  ["follow bob", "follow"],
  ["shoot bob with hat", "shoot"],
  ["play with hat", "play"],
  ["drive table", "drive"],
  ["write on map with hat", "write"],
  ["mix hat and map", "mix"],
  ["plugh", "xyzzy"],
  ["load bag", "load"],
  ["load bag with hat", "load"],
  ["touch table with hat", "touchWith"],
  ["rub hat on table", "rubWith"],
  ["push table with hat", "pushWith"],
  ["pull table with hat", "pullWith"],
  ["turn table with hat", "turnWith"],
  ["hit hat on table", "hitAgainst"],
])("%s is refused as %s, and a rule or a rewording changes that", (line, name) => {
  const stock = open(PLAIN).play(line);
  expect(stock.actions).toMatchObject([{ name, ok: false }]);
  expect(start(world(), { rules: [rule.given(`${name}: mine`, {}, "Mine.")] }).do(line)).toBe("Mine.");
  expect(start(world(), { reword: { [`stock.${name}`]: "No." } }).text(line)).toBe("No.");
});

test("using one thing on another runs no rule for the bare hand, and the tool is always the second noun", () => {
  const game = start(world(), {
    rules: ["touch", "rub", "push"].map((name) => rule.given(`${name}: mine`, {}, "Zap.")),
  });
  expect(
    ["touch table with hat", "touch hat to table", "rub table with hat", "rub hat on table", "push table with hat"].map(
      game.refused,
    ),
  ).toEqual([
    ...Array(2).fill("You would get nowhere by touching the table with the felt hat."),
    ...Array(2).fill("You would get nowhere by rubbing the table with the felt hat."),
    "You would get nowhere by pushing the table with the felt hat.",
  ]);
});

test.each([{}, { rules: [rule.given("load: mine", {}, "Loaded.")] }])(
  "LOAD restores, unless it names a thing in scope",
  (module) => {
    const game = start(world(), module);
    for (const name of ["", " monday", " day.2"]) {
      game.do(`save${name}`, "take hat", `load${name}`);
      expect(game.where("hat"), name).toBe("in hall");
    }
    game.do("save bag", "take hat");
    expect(namesOf(game.play("load bag"))).toEqual(["load"]);
    expect(game.where("hat")).toBe("carried player");
    game.do("restore bag");
    expect(game.where("hat")).toBe("in hall");
  },
);

describe("a word with two meanings", () => {
  const things = () => [
    thing("orb", "orb", { lamp: true }),
    thing("radio", "light blue radio", { device: true }),
    thing("coin", "coin"),
  ];
  const game = gameOf(things());

  test.each([
    ["light orb", "switchOn"],
    ["extinguish orb", "switchOff"],
    ["put out orb", "switchOff"],
    ["burn orb", "burn"],
    ["light radio", "burn"],
    ["light coin", "burn"],
    ["flip radio", "toggle"],
    ["flip coin", "turn"],
  ])("in %s is %s", (line, name) => expect(namesOf(open(game).play(line))).toEqual([name]));

  test("can be given its other meaning by a game's line", () => {
    const own = start(things(), { grammar: { toggle: "flip [thing]", burn: "light [thing]" } });
    expect(["flip coin", "light orb"].map(own.play).flatMap(namesOf)).toEqual(["toggle", "burn"]);
  });

  test.each([
    ["coin", "climb"],
    ["up", "go"],
  ])("CLIMB asks what, and the answer %s is %s", (answer, name) => {
    const { play } = open(game);
    expect(play("climb").question).toBe("What do you want to climb?");
    expect(namesOf(play(answer))).toEqual([name]);
  });
});

test("kicking is attacking, until a rule tells them apart", () => {
  expect(start(world(), { rules: [rule.given("attack: mine", {}, "Ouch.")] }).text("kick bob")).toBe("Ouch.");
  const game = start(world(), { rules: [rule.given("kick: the table", { thing: "supporter" }, "Thud.")] });
  expect(["kick table", "hit table", "kick bob"].map(game.text)).toEqual([
    "Thud.",
    ...Array(2).fill("Force won't help here."),
  ]);
});

test("emptying goes by the rules for opening, taking and putting", () => {
  const game = start(world(), {
    rules: [rule.check("take: not the pen", { thing: (one) => one.id === "pen" }, "Stuck.")],
  });
  expect(game.do("empty bag onto table")).toBe(
    "(first opening the bag)\nStuck.\nYou take the key from the bag, and put it on the table.",
  );
  game.do("empty table");
  expect(["key", "pen"].map(game.where)).toEqual(["in hall", "in bag"]);
  expect(game.refused("empty table")).toBe("There is nothing on the table.");
});

test("a verb is in the lists of actions only once a rule names it", () => {
  expect([...listed(open(PLAIN))].filter((name) => /dig|shake|empty|whereIs|goBack/.test(name))).toEqual([]);
  const rules = [
    rule.given("shake: mine", {}, "Rattle."),
    rule.instead("act", ["entity", doing("dig"), "array"], () => say("Earth.")),
  ];
  expect([...listed(start(world(), { rules }))]).toEqual(expect.arrayContaining(["shake", "dig"]));
});

describe("a game's own", () => {
  test("verb of the same name takes its place, whatever its nouns", () => {
    const game = start(world(), {
      verbs: { dig: verb("dig [number]"), empty: verb("empty [thing]", { reply: "Mine." }) },
      rules: [rule.given("dig: deep", {}, "{number} feet.")],
    });
    expect(["dig 6", "dig", "empty bag"].map(game.text)).toEqual([
      "6 feet.",
      "What number do you want to dig?",
      "Mine.",
    ]);
    expect(game.play("empty bag onto table").actions).toEqual([]);
  });

  test.each(["fly", "sing", "sleep", "think", "smell"])(
    "%s with a noun cannot name it while the bare word stays",
    (name) => {
      const verbs = { [name]: verb(`${name} [thing]`, { refusal: "Not {the thing}." }) };
      expect(() => start(world(), { verbs })).toThrow(`retire: { actions: ["${name}"] }`);
      const game = start(world(), { verbs, retire: { actions: [name] } });
      expect([name, "hat"].map(game.text)).toEqual([`What do you want to ${name}?`, "Not the felt hat."]);
    },
  );

  test("verb keeps the bare word if its text or a rule allows for that", () => {
    const flying = (refusal, rules = []) => start(world(), { verbs: { fly: verb("fly [thing]", { refusal }) }, rules });
    expect(flying("No{if thing}t {the thing}{/if}.").text("fly")).toBe("No.");
    expect(flying("Not {the thing}.", [rule.given("fly: alone", { thing: absent }, "Up.")]).text("fly")).toBe("Up.");
    expect(() => flying("Not {the thing}.", [rule.given("fly: Bob", { thing: "person" }, "Up.")])).toThrow("retire");
  });

  test("grammar with rules does too, but a new phrasing adds to it", () => {
    const rules = [rule.given("knock: mine", {}, "On {the thing}.")];
    expect(start(world(), { grammar: { knock: "knock on [thing]" }, rules }).text("knock")).toMatch(/^What do you/);
    const game = start(world(), { grammar: { dig: "excavate [thing]" } });
    expect(["excavate hat", "dig"].map((line) => namesOf(game.play(line)))).toEqual([["dig"], ["dig"]]);
  });

  test("hook or command of the same name does too", () => {
    const game = start(world(), {
      hooks: { fill: hook("amount: number -> number") },
      commands: [command("play", z.object({})).mutate(() => ({}))],
      rules: [rule.given("fill: double", {}, (amount) => 2 * amount)],
    });
    expect(game.session.engine.call("fill", 2)).toBe(4);
    expect(game.text("fill bag")).toMatch(/^I don't know how/);
  });

  test("line for the same word wins, asks and refuses as it did, and leaves the rest to the stock verb", () => {
    const game = start(world(), { verbs: { chess: verb("play [thing!person]", { reply: "Check." }) } });
    expect(["play bob", "play hat"].map(game.text)).toEqual([
      "Check.",
      "That isn't something you can do with the felt hat.",
    ]);
    expect(namesOf(game.play("play with hat"))).toEqual(["play"]);
    expect(game.play("play").question).toMatch(/do you want to play/);
  });

  test("mistake, alias, bare noun or line for any text wins", () => {
    expect(start(world(), { mistakes: [{ line: "xyzzy", reply: "Wrong cave." }] }).text("xyzzy")).toBe("Wrong cave.");
    expect(namesOf(start(world(), { aliases: { lift: "take" } }).play("lift hat"))).toEqual(["take"]);
    expect(namesOf(start(world(), { grammar: { examine: "[thing]" } }).play("map"))).toEqual(["examine"]);
    const game = start(world(), { verbs: { chant: verb("[text]", { reply: "Echo." }) } });
    expect(["xyzzy", "where am i", "quickly take hat"].map(game.text)).toEqual(["Echo.", "Echo.", "Echo."]);
  });
});

test("a stock verb's word is still a noun, an answer or speech", () => {
  const game = start([...world(), thing("cap", "red hat")], {
    verbs: { choose: verb("choose") },
    rules: [rule.given("choose: ask", {}, (actor) => say(ask(actor, "Which?", ["left", "right"])))],
  });
  game.play("take");
  expect(game.do("map")).toBe("You take the map.");
  expect(namesOf(game.play("bob, xyzzy"))).toEqual(["answer"]);
  expect(game.play("take bag and ring").actions).toEqual([]);
  for (const line of ["take hat", "choose"]) expect(game.play(line).question && game.play("7").question).toMatch(/\?/);
});

test("MY means what the player has, and failing that whatever has the name", () => {
  const game = start([...world(), thing("cap", "paper hat"), thing("clock", "clock face")]);
  expect(game.text("where's my map")).toBe("The map is here.");
  expect(game.do("take my map")).toBe("You take the map.");
  expect(game.do("take paper hat", "where's my hat")).toBe("You have the paper hat.");
  expect(namesOf(game.play("x my face"))).toEqual(["whoAmI"]);
  expect(game.text("where's my pen")).toBe("You know of nothing like that.");
});

test("DRIVE asks the way only of one who is in a vehicle", () => {
  const game = start([vehicle("car", "car")]);
  expect(game.text("drive")).toBe("First get in or on something that can be driven or ridden.");
  expect(game.do("drive car")).toBe("You get into the car.");
  expect(game.refused("drive car")).toBe("Say which way to go.");
  expect(game.text("drive")).toBe("What direction do you want to drive?");
});

test("to wave a thing at something goes by the rules for waving it", () => {
  const game = start(world(), { rules: [rule.given("brandish: magic", { thing: is("map") }, "Sparks fly.")] });
  expect(game.do("take hat", "wave hat at bob")).toBe("You wave the felt hat about.");
  expect(game.do("take map", "wave map over table")).toBe("Sparks fly.");
});

test.each([
  ["use me on hat", "Say what you would do with yourself."],
  ["shake me", "You would get nowhere by shaking yourself."],
  ["touch me with hat", "You would get nowhere by touching yourself with the felt hat."],
  ["extinguish hat", "The felt hat isn't burning."],
  ["put out hat", "The felt hat has no switch."],
  ["dip hat in bag", "The bag isn't something to dip things in."],
])("%s gets a stock reply", (line, reply) => {
  expect(open(PLAIN).refused(line)).toBe(reply);
});

test("an order whose words only the actor reads is told of", () => {
  const game = start(world(), { rules: [rule.given("obeys: always", {}, true)] });
  expect(game.do("bob, look northwest")).toBe("Bob spends a moment looking northwest.");
  expect(game.do("bob, look under table")).toBe("Bob spends a moment looking under the table.");
  expect(game.do("bob, look")).toBe("Bob looks around.");
});

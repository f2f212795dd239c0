import { anything, ask, component, is, random, refuse, rule, say, tx, world } from "rulewright";
import { createEnvironment, EpisodeError } from "rulewright/agents";
import {
  award,
  clock,
  createSession,
  endStory,
  Fixed,
  globals,
  man,
  request,
  room,
  Standard,
  schedule,
  thing,
  topic,
  verb,
} from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { z } from "zod";
import Cloak from "../../game/cloak/index.ts";
import Frontier from "../../game/frontier/index.ts";
import { seeded } from "./brute-force.ts";

const Tally = globals("tally", { rolled: z.int().default(0), isOpen: z.boolean().default(false) });
const game = (more = {}) => ({
  name: "game",
  requires: [Standard],
  globals: [Tally],
  world: [
    room("hall", "Hall", {
      exits: { north: "den" },
      contains: [thing("red", "red cup"), thing("blue", "blue cup"), thing("rock", "rock", { fixed: true })],
    }),
    room("den", "Den", { contains: [man("bob", "Bob")] }),
  ],
  ...more,
});
const open = () => void Object.assign(Tally, { isOpen: true });
const Dice = game({
  verbs: { roll: verb("roll"), bet: verb("bet"), crash: verb("crash"), rewind: verb("rewind") },
  rules: [
    rule.given("roll", {}, () => {
      Tally.rolled = random.int(1, 1e9);
      say(`You roll ${Tally.rolled}.`);
    }),
    rule.given("bet", {}, (actor) => {
      if (ask(actor, "On what?", ["odd", "even"]) === "even") return endStory("Lost", { won: false });
      award(5);
      return endStory("Won", { won: true });
    }),
    rule.given("crash", {}, () => {
      open();
      throw new Error("Bang.");
    }),
    rule.given("rewind", {}, () => request("undo")),
  ],
});

function started(modules, options = {}) {
  const environment = createEnvironment({ modules: [modules], ...options });
  return { environment, first: environment.reset(1) };
}

function codeOf(work) {
  try {
    work();
  } catch (error) {
    expect(error).toBeInstanceOf(EpisodeError);
    return error.code;
  }
  return "no error";
}

test("a step gives its text, the lines that change the world, and the reward", () => {
  const { environment, first } = started(Dice);
  expect(first).toEqual({
    text: createSession({ modules: [Dice], seed: 1 }).opening.text,
    actions: ["go north", "bet", "roll", "take red cup", "take blue cup"],
    reward: 0,
    score: 0,
    done: false,
    won: false,
  });
  expect(environment.step("bet")).toMatchObject({ actions: ["odd", "even"], done: false });
  const other = environment.fork();
  expect(environment.step("odd")).toMatchObject({ actions: [], reward: 5, score: 5, done: true, won: true });
  expect(other.step("even")).toMatchObject({ reward: 0, done: true, won: false });
});

test("bad input is named, and leaves the episode as it was", () => {
  const [{ environment }, { environment: clean }] = [started(Dice), started(Dice)];
  expect(codeOf(() => createEnvironment({ modules: [Dice] }).step("look"))).toBe("NOT_STARTED");
  for (const one of [environment, clean]) one.step("roll");
  const bad = {
    NOT_UNDERSTOOD: [
      "frobnicate",
      "* a comment",
      "",
      "take",
      "take cup",
      "take gem",
      "roll. roll",
      "roll\nroll",
      "{",
      '{"type":"x"}',
      7,
    ],
    NOT_ALLOWED: ["undo", "save", "restore", "restart", "quit", "score"],
    GAME_FAULT: ["crash"],
  };
  for (const [code, lines] of Object.entries(bad))
    for (const line of lines)
      expect(
        codeOf(() => environment.step(line)),
        String(line),
      ).toBe(code);
  expect(environment.hash()).toBe(clean.hash());
  expect(environment.step("again")).toEqual(clean.step("again"));
  environment.step("bet");
  for (const line of ["maybe", "look", "undo"]) expect(codeOf(() => environment.step(line))).toBe("NOT_AN_ANSWER");
  environment.step("odd");
  expect(codeOf(() => environment.step("look"))).toBe("OVER");
  expect(() => environment.reset(0.5)).toThrow("The seed must be a whole number");
});

test("a game's own verb cannot undo for an agent", () => {
  const { environment } = started(Dice);
  environment.step("take red cup");
  expect(environment.step("rewind").actions).toContain("drop red cup");
});

test("allow lets an agent undo and save, in a fork too", () => {
  const { environment } = started(Dice, { allow: ["undo", "save", "restore"] });
  const start = environment.hash();
  environment.step("save");
  environment.step("take red cup");
  const taken = environment.hash();
  environment.step("north");
  const fork = environment.fork();
  environment.step("restore");
  fork.step("undo");
  expect([environment.hash(), fork.hash()]).toEqual([start, taken]);
  expect(codeOf(() => fork.step("restart"))).toBe("NOT_ALLOWED");
  expect(() => started(Dice, { allow: ["udno"] })).toThrow(/"udno" cannot be allowed.*"undo"/);
  expect(() => started(Dice, { allow: ["take"] })).toThrow(/"take" cannot be allowed.*The game has: .*save, .*undo/);
  expect(() => started(Dice, { allow: "undo" })).toThrow('allow must be a list of verbs, such as ["undo"].');
  expect(() => createEnvironment({ modules: Dice })).toThrow("needs a list of modules");
});

test("a hash is of the world, however it was reached", () => {
  const { environment } = started(game());
  const hashAfter = (...lines) => {
    environment.reset(lines.length);
    for (const line of lines) environment.step(line);
    return environment.hash();
  };
  expect(hashAfter("take red cup", "take blue cup")).toBe(hashAfter("x rock", "take blue cup", "z", "take red cup"));
  expect(hashAfter("take red cup")).not.toBe(hashAfter("take blue cup"));
  expect(hashAfter()).toMatch(/^[0-9a-f]{32}$/);
});

test.each([
  ["a timer", [rule.given("begin", {}, () => schedule(2, "ring")), rule.given("ring", [], open)]],
  ["an every-turn rule", [rule.given("everyTurn", {}, open)]],
  ["the clock", [rule.check("take: not yet", {}, () => (clock().turns < 2 ? refuse("Too soon.") : undefined))]],
])("waiting is listed when %s makes it matter", (_, rules) => {
  const { environment, first } = started(game({ rules }));
  const before = environment.hash();
  expect(first.actions).toContain("wait");
  environment.step("wait");
  expect(environment.hash()).not.toBe(before);
});

test("what the clock allows is listed once it does", () => {
  const rules = [rule.check("take: not yet", {}, () => (clock().turns < 2 ? refuse("Too soon.") : undefined))];
  const { environment } = started(game({ rules }));
  const canTake = () => environment.step("wait").actions.includes("take red cup");
  expect([canTake(), canTake()]).toEqual([false, true]);
});

test("topics and numbers that guards name are listed", () => {
  const rules = [
    rule.given("askAbout", { thing: is("bob"), text: topic("old/great war", "fighting") }, open),
    rule.given("dial", { number: 4711 }, open),
  ];
  const { environment } = started(game({ verbs: { dial: verb("dial [number]", { reply: "Click." }) }, rules }));
  expect(environment.step("north").actions).toEqual(["go south", "dial 4711", "ask Bob about old war"]);
});

test("each of two verbs that share a range is listed for what comes into it", () => {
  const [Known, Pinged, Ponged] = ["known", "pinged", "ponged"].map((name) => component(name));
  const far = (word) => verb(`${word} [thing@far]`, { needs: ["nothing"] });
  const modules = game({
    verbs: { ping: far("ping"), pong: far("pong") },
    rules: [
      rule.given("range", { name: "far" }, () => world.query(Known)),
      rule.given("jump", [anything], () => tx.set(world.require(world.query(Known).length ? "bob" : "rock"), Known())),
      rule.given("ping", {}, (_, thing) => tx.set(thing, Pinged())),
      rule.given("pong", {}, (_, thing) => tx.set(thing, Ponged())),
    ],
  });
  const { environment } = started(modules);
  const ranged = ({ actions }) => actions.filter((line) => /^p[io]ng/.test(line));
  expect(ranged(environment.step("jump"))).toEqual(["ping rock", "pong rock"]);
  expect(ranged(environment.step("jump"))).toEqual(["ping rock", "ping Bob", "pong rock", "pong Bob"]);
});

test("a rule that makes a fixed thing loose changes the list, in this episode alone", () => {
  const loosen = rule.given("jump", [anything], () => tx.remove(world.require("rock"), Fixed));
  const { environment, first } = started(game({ rules: [loosen] }));
  expect(first.actions).not.toContain("take rock");
  expect(environment.step("jump").actions).toContain("take rock");
  expect(environment.reset(1)).toEqual(first);
});

test.each([
  ["dice", Dice, 40],
  ["cloak", Cloak, 40],
  ["frontier, with its bots", Frontier, 8],
])(
  "in %s, forks that take turns, or have no text, play the same episode as a fresh environment",
  { tags: ["long"] },
  (_, modules, steps) => {
    const pick = seeded(2);
    const shared = createEnvironment({ modules: [modules] });
    const runs = [{ environment: shared, lines: [], steps: [shared.reset(3)] }];
    for (let at = 0; at < steps; at++) {
      const run = pick(runs);
      if (at % 10 === 3)
        runs.push({ environment: run.environment.fork(), lines: [...run.lines], steps: [...run.steps] });
      if (run.steps.at(-1).done) continue;
      run.lines.push(pick(run.steps.at(-1).actions));
      run.steps.push(run.environment.step(run.lines.at(-1)));
    }
    for (const [at, { environment, lines, steps }] of runs.entries()) {
      const text = at % 2 === 0;
      const fresh = createEnvironment({ modules: [modules], text });
      const expected = text ? steps : steps.map((step) => ({ ...step, text: "" }));
      expect([fresh.reset(3), ...lines.map((line) => fresh.step(line))]).toEqual(expected);
      expect(fresh.hash()).toBe(environment.hash());
    }
  },
);

test("suggestions are the player's short list, or a question's answers", () => {
  const { environment } = started(Dice);
  expect(environment.suggestions().slice(0, 3)).toEqual(["go north", "take red cup", "take blue cup"]);
  environment.step("bet");
  expect(environment.suggestions()).toEqual(["odd", "even"]);
});

test.each([
  ["the agent's", "restart", { allow: ["restart"] }],
  ["a rule's", "sleep", {}],
])("%s restart goes back to the episode's own seed", (_, line, options) => {
  const Loop = game({
    rules: [
      rule.given("begin", {}, () => void Object.assign(Tally, { rolled: random.int(1, 1e9) })),
      rule.given("sleep", {}, () => request("restart")),
    ],
  });
  const environment = createEnvironment({ modules: [Loop], ...options });
  for (const seed of [7, 8]) {
    environment.reset(seed);
    const start = environment.hash();
    expect(environment.step("take red cup").actions).toContain("sleep");
    environment.step(line);
    expect(environment.hash()).toBe(start);
  }
});

test("a fault in making the list takes the step back", () => {
  const broken = rule.given("synonyms", { when: () => Tally.isOpen }, () => {
    throw new Error("boom");
  });
  const { environment } = started(game({ rules: [rule.given("jump", {}, open), broken] }));
  environment.step("take red cup");
  const before = environment.hash();
  expect(codeOf(() => environment.step("jump"))).toBe("GAME_FAULT");
  expect(environment.hash()).toBe(before);
  expect(environment.step("drop red cup").actions).toContain("take red cup");
});

test.each([
  ["things are made", (name) => void tx.spawn(name, Fixed()), false],
  ["timers that are due together are set", (name) => schedule(9 - clock().turns, "ring", name), false],
  ["timers that are due apart are set", (name) => schedule(9 + name.length - clock().turns, "ring", name), true],
])("whether a hash is the same whatever the order in which %s", (_, make, isSame) => {
  const rules = [
    rule.given("jump", {}, () => make("a")),
    rule.given("sing", {}, () => make("bb")),
    rule.given("ring", ["string"], () => {}),
  ];
  const { environment: one } = started(game({ rules }));
  const other = one.fork();
  for (const line of ["jump", "sing"]) one.step(line);
  for (const line of ["sing", "jump"]) other.step(line);
  expect(one.hash() === other.hash()).toBe(isSame);
});

test("each listed answer chooses its own choice, even where labels are alike or are no words", () => {
  const choices = ["Red", "red", "!", "* star", "blue"];
  const { environment } = started(game({ rules: [rule.given("jump", {}, (who) => say(ask(who, "Which?", choices)))] }));
  const { actions } = environment.step("jump");
  expect(actions).toContain("blue");
  expect(actions.map((line) => environment.fork().step(line).text)).toEqual(choices);
});

test("a JSON action is no way out of a question", () => {
  const { environment } = started(game({ rules: [rule.given("jump", {}, (who) => say(ask(who, "Name?")))] }));
  environment.step("jump");
  expect(codeOf(() => environment.step('{"type":"take","payload":{"thing":"red"}}'))).toBe("NOT_AN_ANSWER");
  expect(environment.step("Ann").text).toBe("Ann");
});

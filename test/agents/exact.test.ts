import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import {
  command,
  component,
  isNeeded,
  next,
  non,
  overrule,
  pass,
  random,
  refuse,
  rule,
  stop,
  tx,
  world,
} from "rulewright";
import { createEnvironment } from "rulewright/agents";
import { Characters, character } from "rulewright/lib/characters";
import { Dialogue, speaker } from "rulewright/lib/conversation";
import {
  container,
  door,
  involving,
  man,
  player,
  room,
  Standard,
  supporter,
  thing,
  verb,
} from "rulewright/lib/standard";
import { currentAction } from "rulewright/story";
import { expect, test } from "vitest";
import { z } from "zod";
import { seeded, withBruteForce } from "./brute-force.ts";

const root = join(import.meta.dirname, "../../game");
const load = async (entry) => (await import(join(root, entry))).default;
const recipes = readdirSync(join(root, "recipes")).filter((name) => name.endsWith(".ts"));

/** What is tried where any text will do. Scry and the recorder keep the very words, so no list has them all. */
const WORDS = { "scry/index.ts": [], "recipes/action-recorder.ts": [], "recipes/radio-channels.ts": ["3", "99"] };

function playAtRandom(game, seed, steps, every, words) {
  const played = withBruteForce(game, seed, words);
  const pick = seeded(seed);
  for (let at = 0; at < steps && played.step.actions.length > 0; at++) {
    if (at % every === every - 1 && !played.isAsking) played.expectExact();
    played.play(pick(played.step.actions));
  }
}

test.each([
  ["cloak/index.ts", 30, 2],
  ["lighthouse/index.ts", 90, 30],
  ["delve/index.ts", 40, 10],
  ["marrow/index.ts", 24, 4],
  ["scry/index.ts", 12, 4],
  ["frontier/index.ts", 12, 4],
  ...recipes.map((name) => [`recipes/${name}`, 15, 5]),
])("in random play of %s, the list has nothing extra and misses no successor", async (entry, steps, every) => {
  playAtRandom(await load(entry), 1, steps, every, WORDS[entry] ?? ["something"]);
});

test.each([
  ["cloak", "won"],
  ["lighthouse", "walkthrough"],
])("each step of %s's %s is listed, or has the effect of one that is", async (game, name) => {
  const played = withBruteForce(await load(`${game}/index.ts`), 1);
  const transcript = readFileSync(join(root, game, `transcripts/${name}.txt`), "utf8");
  for (const [, line] of transcript.matchAll(/^> (.*)$/gm)) {
    if (!played.isAsking) expect(["", ...played.expectNothingExtra()], line).toContain(played.effectOf(line));
    played.play(line);
  }
  expect(played.step).toMatchObject({ done: true, actions: [] });
});

const Marked = component("marked", z.object({}));
const isMarked = (id) => world.require(id).has(Marked);
const flip = (id) => void (isMarked(id) ? tx.remove(world.require(id), Marked) : tx.set(world.require(id), Marked()));
const THINGS = ["cup", "key", "box", "rock"];
const BODIES = {
  flips: (id) => void flip(id),
  flipsAndStops: (id) => [flip(id), stop("There.")][1],
  flipsAndRefuses: (id) => [flip(id), refuse("No.")][1],
  refuses: () => refuse("No."),
  refusesIfMarked: (id) => (isMarked(id) ? refuse("No.") : pass),
  flipsIfMarked: (id) => (isMarked("cup") ? [flip(id), stop("So.")][1] : pass),
  flipsByChance: (id) => (random.int(0, 1) ? [flip(id), stop("Heads.")][1] : refuse("Tails.")),
  overrulesIfMarked: (id) => (isMarked(id) ? overrule : pass),
};
const someRule = fc
  .record({
    phase: fc.constantFrom("beforehand", "instead", "check", "before", "given"),
    verb: fc.constantFrom("take", "drop", "open", "eat", "wear", "cut", "touch", "insert", "give", "tie", "act"),
    on: fc.constantFrom(...THINGS),
    guard: fc.constantFrom("it", "marked", "unmarked"),
    body: fc.constantFrom(...Object.keys(BODIES)),
    about: fc.constantFrom(...THINGS),
  })
  .filter(({ phase, verb, body }) => body !== "overrulesIfMarked" || (phase === "check" && verb !== "act"));

function ruleFrom({ phase, verb, on, guard, body, about }, at) {
  const isOn = (noun) => noun.id === on;
  const own = { thing: { it: isOn, marked: Marked, unmarked: non(Marked) }[guard] };
  const guards = verb === "act" ? { verb: ["drink", "putOn"], nouns: involving(on) } : own;
  return rule[phase](`${verb}: ${at}`, guards, () => BODIES[body](about));
}

test("in random worlds, with rules of every phase, the list has nothing extra and misses no successor", () => {
  const property = fc.property(fc.array(someRule, { minLength: 4, maxLength: 8 }), fc.nat(999), (rules, seed) => {
    const game = {
      name: "random",
      requires: [Standard],
      components: [Marked],
      world: [
        room("hall", "Hall", { exits: { north: { to: "den", via: "gate" } } }),
        room("den", "Den", { dark: seed % 2 === 0, contains: [supporter("bench", "bench")] }),
        door("gate", "gate", { key: "key", locked: true }),
        container("box", "box", { in: "hall", openable: true, contains: [thing("key", "key")] }),
        thing("cup", "cup", { in: "hall", wearable: true }),
        thing("rock", "rock", { in: "hall", fixed: true }),
        seed % 3 === 0 ? man("bob", "Bob", { in: "den" }) : [],
      ],
      rules: [...rules.map(ruleFrom), rule.given("obeys: once the cup is marked", {}, () => isMarked("cup"))],
    };
    playAtRandom(game, seed, 12, 3, []);
  });
  fc.assert(property, { seed: 1, numRuns: 25, endOnFailure: true });
});

const hall = (more) => ({
  name: "hall",
  requires: [Standard],
  world: [room("hall", "Hall", { contains: [thing("cup", "cup"), man("bob", "Bob")] })],
  ...more,
});

test("an action is tried again only when a field that it read has changed, even if it is an order", () => {
  const Tally = component("tally", z.record(z.string(), z.int()));
  const tally = (field) => world.require("hall").field(Tally, field) ?? 0;
  const bump = (field) => void tx.patch(world.require("hall"), Tally, { [field]: tally(field) + 1 });
  let trials = 0;
  const game = hall({
    grammar: { clap: "clap", hum: "hum", bow: "bow" },
    rules: [
      rule.given("begin: count nothing", {}, () => tx.set(world.require("hall"), Tally({}))),
      rule.given("clap", ["entity"], () => bump("claps")),
      rule.given("hum", ["entity"], () => bump("hums")),
      rule.given("obeys: Bob bows", { verb: "bow", when: () => currentAction() === undefined }, true),
      rule.given("bow", ["entity"], () => {
        trials++;
        return tally("claps") > 0 ? flip("cup") : refuse("Not yet.");
      }),
    ],
  });
  const environment = createEnvironment({ modules: [game] });
  const bows = ({ actions }) => actions.filter((line) => line.endsWith("bow"));
  environment.reset(1);
  environment.step("hum");
  trials = 0;
  expect([bows(environment.step("hum")), bows(environment.step("hum")), trials]).toEqual([[], [], 0]);
  expect(bows(environment.step("clap"))).toEqual(["bow", "Bob, bow"]);
});

test("LOOK is listed while a rule that describes the room would write", () => {
  const noticing = rule.given("paragraph: the cup is noticed", {}, () =>
    isMarked("cup") ? pass : [flip("cup"), ""][1],
  );
  const environment = createEnvironment({
    modules: [hall({ rules: [noticing, rule.given("orient: no look", {}, () => {})] })],
  });
  expect(environment.reset(1).actions).toContain("look");
  expect(environment.step("look").actions).not.toContain("look");
});

const listOf = (game) => createEnvironment({ modules: [game] }).reset(1).actions;

test("words that only hold a character up are listed only if something comes of the turn", () => {
  const talking = (conduct) =>
    hall({
      requires: [Standard, Characters, Dialogue],
      characters: [character("bob", conduct)],
      dialogue: [speaker("bob", [])],
    });
  const played = withBruteForce(talking({}), 1);
  expect(played.step.actions).toContain("talk to Bob");
  played.play("talk to Bob");
  played.expectExact();
  expect(played.step.actions).not.toContain("talk to Bob");
  const busy = listOf(talking({ agenda: { hum: { says: "Bob hums." } } }));
  expect(busy).toContain("wait");
  expect(busy.filter((line) => /(give|show) Bob to cup|ask cup for Bob/.test(line))).toEqual([]);
});

test.each([
  ["alarm [time]", { time: 570 }, "alarm 9:30 am"],
  ["alarm [time]", {}, "alarm 12:00 pm"],
  ["nap [duration]", { duration: 90 }, "nap 90 minutes"],
  ["nap [duration]", {}, "nap 1 minute"],
  ["dial [number]", { number: 451 }, "dial 451"],
  ["[text]", { text: "plover" }, "plover"],
])("%s, with the guard %j, is listed as %s", (grammar, guards, line) => {
  const game = hall({ verbs: { mark: verb(grammar) }, rules: [rule.given("mark", guards, () => flip("cup"))] });
  const played = withBruteForce(game, 1);
  expect(played.step.actions).toContain(line);
  played.expectNothingExtra();
});

test.each([
  ["[number]", z.int().min(30).max(32), ["30", "31", "32"]],
  ["[number]", z.int().gt(99).lt(5000), ["100", "4999"]],
  ["[number]", z.union([z.literal(50), z.literal(75)]).optional(), ["50", "75"]],
  ["[text]", z.enum(["high", "low"]), ["high", "low"]],
  ["[duration]", z.literal(45), ["45 minutes"]],
])("a typed command's %s has the values that its schema names (%#)", (slot, amount, phrases) => {
  const bid = command("bid", z.object({ amount }))
    .mutate(() => flip("cup"))
    .typed(`bid ${slot}`, (_, amount) => ({ amount }));
  const lines = listOf(hall({ commands: [bid] })).filter((line) => line.startsWith("bid"));
  expect(lines).toEqual(phrases.map((phrase) => `bid ${phrase}`));
});

const ball = (id) => thing(id, "ball", { edible: true });
const boxOf = (...contains) => container("box", "box", { fixed: true, contains });

test("twins are told apart by where they are", () => {
  const contains = [ball("a"), boxOf(ball("b"), ball("c")), supporter("shelf", "shelf", { contains: [ball("d")] })];
  const played = withBruteForce(hall({ world: [room("hall", "Hall", { contains })] }), 1);
  const taking = () => played.step.actions.filter((line) => line.startsWith("take"));
  expect(taking().sort()).toEqual(["take ball", "take ball from box", "take ball from shelf"]);
  expect(played.step.actions).toContain("put ball from box on shelf");
  for (const line of ["take ball from shelf", "put ball in box", "take ball", "take ball from box"]) {
    played.play(line);
    const listed = played.expectNothingExtra();
    for (const typed of ["take ball from box", "eat ball in box", "eat my ball", "put ball in box on shelf"])
      expect(["", ...listed], typed).toContain(played.effectOf(typed));
  }
});

test("a twin's line names its holder by the words that tell that apart now", () => {
  const other = container("crate", "box", { aka: ["big"] });
  const box = container("box", "box", { aka: ["small"], contains: [ball("b")] });
  const world = [
    room("hall", "Hall", { exits: { east: "den" } }),
    room("den", "Den", { contains: [other] }),
    player({ in: "hall", contains: [ball("a"), box] }),
  ];
  const environment = createEnvironment({ modules: [hall({ world })] });
  expect(environment.reset(1).actions).toContain("eat ball from box");
  expect(environment.step("go east").actions).toContain("eat ball from small box");
});

test("work that is skipped for a note is done after all if a rule goes by that note", () => {
  const [Tracks, Rung] = [component("tracks"), component("rung")];
  const listed = (isWatched) => {
    const game = {
      name: "game",
      requires: [Standard],
      components: [Tracks, Rung],
      world: [room("hall", "Hall"), player({ in: "hall" })],
      verbs: { chime: verb("chime") },
      rules: [
        rule.before("chime: leave tracks", {}, (actor) => {
          if (isNeeded(Tracks)) tx.set(actor, Tracks());
          return next();
        }),
        rule.given("chime: ring", {}, (actor) =>
          isWatched && actor.has(Tracks) ? refuse("No.") : tx.set(actor, Rung()),
        ),
      ],
    };
    return createEnvironment({ modules: [game] }).reset(1).actions;
  };
  expect(listed(false)).toContain("chime");
  expect(listed(true)).not.toContain("chime");
});

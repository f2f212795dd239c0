import { anything, equals, LoadError, Observer, random, refuse, rule, say, stop, tx, world } from "rulewright";
import { becomePlayer, man, player, room } from "rulewright/lib/standard";
import { act, award, clock, createSession, globals, replay, schedule, score, text, timeOfDay } from "rulewright/story";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { atBeginning, bytes, everyTurn, game, HOUSE, names, placeOf, play, read, start } from "./support.ts";

test("a turn goes: action, scenes, every turn, timers, clock, scenes, review", () => {
  const log = [];
  const note = (step) => () => void log.push(`${step} ${clock().turns}`);
  const session = start({
    verbs: { go1: () => [note("act")(), schedule(0, "ring")] },
    scenes: { watch: { begins: () => Boolean(note("scenes")()) } },
    rules: [
      everyTurn("log", note("every")),
      rule.given("ring", [], note("timer")),
      rule.given("review", ["entity"], note("review")),
    ],
  });
  log.length = 0;
  session.play("go1");
  expect(log).toEqual(["act 0", "scenes 0", "every 0", "timer 0", "scenes 1", "review 1"]);
});

test("a list of things is one turn, and a chain is several", () => {
  const session = start();
  expect(names(session.play("take lamp and box"))).toEqual(["take", "take"]);
  expect(read(session, clock).turns).toBe(1);
  session.play("n. s then n");
  expect(read(session, clock).turns).toBe(4);
});

test("a reply as JSON has the five fixed fields", () => {
  expect(JSON.parse(JSON.stringify(start().play("take lamp")))).toEqual({
    input: "take lamp",
    text: expect.any(String),
    actions: [{ name: "take", actor: "player", args: ["lamp"], ok: true }],
    question: null,
    ended: null,
  });
});

describe.each([
  ["begin", ["entity"]],
  ["everyTurn", ["entity"]],
  ["review", ["entity"]],
  ["sceneBegins", ["string"]],
  ["sceneEnds", ["string", "string"]],
])("one %s rule", (hook, guards) => {
  const scoreWith = (verdict) => {
    const middle = () => [award(10), say("Partway."), verdict("Enough.")].at(-1);
    const session = start({
      scenes: { brief: { lasts: { turns: 1 } } },
      rules: [
        rule.given(`${hook}: last`, guards, () => award(1)),
        rule.given(`${hook}: middle`, guards, middle),
        rule.given(`${hook}: first`, guards, () => award(100)),
      ],
    });
    const told = `${session.opening.text} ${session.play("z").text}`;
    return [read(session, score), told.includes("Partway."), told.includes("Enough.")];
  };
  test("that refuses undoes only itself", () => expect(scoreWith(refuse)).toEqual([101, false, true]));
  test("that stops lets the others run", () => expect(scoreWith(stop)).toEqual([111, true, true]));
});

test("an every-turn rule may return a failed action, and a check may still call off the whole hook", () => {
  const rules = [everyTurn("count", () => award(1)), everyTurn("fail", (me) => act(me, "take", me))];
  const scoreWith = (...more) => {
    const session = start({ rules: [...rules, ...more] });
    session.play("z");
    return read(session, score);
  };
  expect(scoreWith()).toBe(1);
  expect(scoreWith(rule.check("everyTurn: frozen", ["entity"], () => false))).toBe(0);
});

test.each([
  ["refuses", () => refuse("No."), /"game\/build" objects\. No\./],
  ["draws a random number", () => random.float(), /random number/],
  ["spawns without an id", () => tx.spawn(), /without an id/],
])("a build rule that %s is a load error", (_, body, message) => {
  const load = () => start({ rules: [rule.given("build", [], body)] });
  expect(load).toThrow(LoadError);
  expect(load).toThrow(message);
});

describe("the time that an action takes", () => {
  const taking = (verb, minutes) =>
    rule.given(`timeTaken: ${verb}`, [anything, equals(verb), anything, anything], minutes);
  const timed = () =>
    start({
      verbs: { nap: () => {}, blink: () => award(5), warp: () => {} },
      rules: [
        taking("nap", () => 90),
        taking("blink", () => 0),
        taking("warp", () => -1),
        taking("take", (_actor, _verb, [thing], ok) => (!ok ? 0 : thing.id === "box" ? 7 : undefined)),
        everyTurn("tick", () => say("Tick.")),
      ],
    });

  test.each([
    ["z", 1, 1],
    ["nap. z", 2, 91],
    ["blink", 0, 0],
    ["take me", 0, 0],
    ["take box and lamp", 1, 7],
  ])("%s: %i turns, %i minutes", (line, turns, minutes) => {
    const session = timed();
    expect(session.play(line).text.includes("Tick.")).toBe(turns > 0);
    expect(read(session, clock)).toEqual({ turns, minutes: 9 * 60 + minutes });
  });

  test("one that takes none is still reviewed, and can be undone", () => {
    const session = timed();
    const before = play(session, "z") && bytes(session);
    expect(session.play("blink").text).toContain("You gain five points");
    session.play("undo");
    expect(bytes(session)).toBe(before);
  });

  test("cannot be negative", () => expect(timed().play("warp").failure.message).toMatch(/timeTaken.*-1/));
});

test("the time of day wraps at midnight, and reads in a template", () => {
  const session = start({
    story: { startTime: "11:30 pm", minutesPerTurn: 45 },
    verbs: { when: () => say(text("{time now}", { now: timeOfDay() })) },
  });
  expect(play(session, "z", "when").text).toBe("12:15 am");
  expect(() => start({ story: { startTime: "teatime" } })).toThrow(/not a time/);
});

test("globals are assigned, checked, undone and saved", () => {
  const sea = globals("sea", { tide: z.int().default(2), wreck: z.string().optional() });
  const verbs = { flood: () => void sea.tide++, spoil: () => Object.assign(sea, { tide: "high" }) };
  const session = start({ globals: [sea], verbs });
  play(session, "flood", "flood", "undo");
  expect(session.play("spoil").failure.code).toBe("INVALID_DATA");
  const other = start({ globals: [sea], verbs });
  other.restore(session.save());
  expect(read(other, () => ({ ...sea }))).toMatchObject({ tide: 3, wreck: undefined });
  expect(start({ verbs }).play("flood").failure.message).toMatch(/List them/);
});

describe("a change of player", () => {
  const cast = [...HOUSE, player(), room("yard", "Yard", { contains: [man("bob", "Bob")] })];
  const swap = () => becomePlayer(world.require("bob"));

  test("takes effect within the line, tells nothing twice, and is undone", () => {
    const everywhere = () => "The world swims.";
    const session = start({ world: cast, verbs: { swap: () => [swap(), say(everywhere)] } });
    const reply = session.play("swap. z");
    expect(reply.text.match(/swims/g)).toHaveLength(1);
    expect(reply.actions.map(({ actor }) => actor)).toEqual(["player", "bob"]);
    expect(play(session, "undo", "undo", "z").actions[0].actor).toBe("player");
  });

  test("in an every-turn rule is reviewed for the new player", () => {
    expect(start({ world: cast, rules: [everyTurn("swap", swap)] }).play("z").text).toContain("Yard");
  });

  test("to nobody is a fault, and play goes on", () => {
    const session = start({
      rules: [
        rule.given("review", ["entity"], (me) => placeOf(session, "lamp") === "player" && tx.remove(me, Observer)),
      ],
    });
    expect(session.play("take lamp").failure.message).toMatch(/no player/);
    expect(session.play("n").failure).toBeUndefined();
  });

  test("does not follow from there being a second observer", () => {
    const watched = atBeginning(() => tx.set(world.require("bob"), Observer()));
    const session = start({ world: cast, rules: [watched], verbs: { hum: () => say((who) => `For ${who}.`) } });
    expect(session.play("hum").text).toBe("For player.");
  });
});

describe("chance", () => {
  const dice = game({ verbs: { bet: () => refuse(`${random.int(1, 1e9)}`), roll: () => say(`${random.float()}`) } });

  test("a refused gamble rolls afresh", () => {
    const [, ...replies] = replay({ modules: [dice], seed: 1 }, ["bet", "bet", "bet"]);
    expect(new Set(replies.map((reply) => reply.text)).size).toBe(3);
  });

  test("the seed is fresh by default, is shown, and replays to the byte", () => {
    const inputs = ["roll", "take ball", "red", "save", "bet", "undo", "roll", "restore", "roll. restart. roll"];
    const session = createSession({ modules: [dice] });
    const replies = JSON.stringify([session.opening, ...inputs.map((line) => session.play(line))]);
    expect(session.opening.text).toContain(`seed ${session.seed}`);
    expect(createSession({ modules: [dice] }).seed).not.toBe(session.seed);
    expect(JSON.stringify(replay({ modules: [dice], seed: session.seed }, inputs))).toBe(replies);
  });
});

// What a proof tells an author: the causes of dead ends, what can never be reached, and chapters.
import { anything, equals, is, type ModuleDefinition, random, rule, tx, world } from "rulewright";
import {
  award,
  banish,
  clock,
  device,
  door,
  endStory,
  globals,
  man,
  room,
  scene,
  scenery,
  thing,
  topic,
  verb,
} from "rulewright/lib/standard";
import { describeSolution, type Progress, type Solution, type SolveOptions, solve } from "rulewright/tools";
import { beforeAll, describe, expect, test } from "vitest";
import { game, isIn, winWhen } from "./solve-games.ts";

const solved = (module: ModuleDefinition, options: Partial<SolveOptions> = {}) =>
  solve({ modules: [module], ...options });
const win = (): void => endStory("Out", { won: true });

/** The key can be lost in two ways, anywhere, and the pit is one-way. The coins only multiply the states. */
const traps = (more: ModuleDefinition = {}) =>
  game({
    world: [
      room("hall", "Hall", {
        exits: { north: { to: "garden", via: "gate" }, east: "shed", down: { to: "pit", oneWay: true } },
        contains: ["red", "blue"].map((colour) => thing(colour, `${colour} coin`)),
      }),
      room("shed", "Shed", { contains: [thing("key", "key")] }),
      room("pit", "Pit"),
      room("garden", "Garden"),
      door("gate", "gate", { locked: true, key: "key" }),
    ],
    ...more,
    rules: [
      winWhen(() => isIn("player", "garden")),
      ...["attack", "burn"].map((name) => rule.instead(name, ["entity", is("key")], (_, key) => banish(key))),
      ...(more.rules ?? []),
    ],
  });

describe("dead ends", () => {
  test("are given once for each cause, with the command, a shortest way and what is lost", () => {
    const { deadEnds, isExhaustive, states, deadStates } = solved(traps());
    expect(isExhaustive).toBe(true);
    expect(deadStates).toBeGreaterThan(50);
    expect(deadStates).toBeLessThan(states);
    expect(deadEnds).toMatchObject([
      { cause: "go down", commands: ["go down"], isProved: true, isMeant: false, isTimed: false },
      { cause: "attack key", commands: ["go east", "attack key"], others: ["burn key"] },
    ]);
    expect(deadEnds[1].lost[0]).toBe("key getting to player (take key)");
  });

  test("can be marked as meant, by any of their commands, and a mark that fits none is pointed out", () => {
    const solution = solved(traps({ meantDeadEnds: ["burn key", "go dwon"] }));
    expect(solution.deadEnds.map(({ isMeant }) => isMeant)).toEqual([false, true]);
    expect(solution.strayMarks).toEqual(["go dwon"]);
    expect(describeSolution(solution)).toMatch(/add "go down" to meantDeadEnds.*that you mean:\n.*"attack key"/s);
  });

  test("of being too slow are one cause, which does not hide a trap in the same scene", () => {
    const scenes = { flood: { lasts: { turns: 14 } } };
    const rules = [rule.given("sceneEnds", ["string", "string"], () => endStory("Drowned", { won: false }))];
    const { deadEnds } = solved(traps({ scenes, rules }));
    expect(deadEnds.map(({ cause }) => cause)).toEqual(["go down", "attack key", "scene flood"]);
    expect(deadEnds[2]).toMatchObject({ isTimed: true });
  });

  test("that only bad luck leads to are found, and played with this seed's dice", () => {
    const G = globals("g", { isJammed: false });
    const rules = [
      rule.given("jump", ["entity"], () => {
        G.isJammed ||= random.int(1, 6) === 6;
      }),
      rule.given("sing", ["entity"], () => void (G.isJammed || win())),
    ];
    const solution = solved(game({ globals: [G], world: [room("cell", "Cell")], rules }));
    expect(solution).toMatchObject({ isExhaustive: true, deadEnds: [{ cause: "jump", isProved: true }] });
  });

  test("are only likely where a rule that reads any text can still be reached", () => {
    const rules = [
      rule.given("askAbout", ["entity", is("bob"), "string"], (_, __, words) => void (words.length === 99 && win())),
    ];
    const { deadEnds, isExhaustive } = solved(
      traps({ rules, world: [...(traps().world as never[]), man("bob", "Bob", { in: "shed" })] }),
    );
    expect(isExhaustive).toBe(false);
    expect(deadEnds.map(({ cause, isProved }) => [cause, isProved])).toEqual([
      ["go down", true],
      ["attack key", false],
    ]);
  });
});

describe("a search that runs out of time", () => {
  // The win is too far off to find. Praying, singing and asking all seem to be progress, and the fall needs none of them.
  const G = globals("g", { strokes: 0, hasTalked: false, hasSung: false });
  const endless = game({
    globals: [G],
    world: [room("hall", "Hall", { exits: { north: "cliff" }, contains: [man("bob", "Bob")] }), room("cliff", "Cliff")],
    rules: [
      rule.given("pray", ["entity"], () => void (++G.strokes > 900_000 && win())),
      rule.given("sing", ["entity"], () => void Object.assign(G, { hasSung: true })),
      rule.instead("act", ["entity", equals("askAbout"), anything], () => void Object.assign(G, { hasTalked: true })),
      rule.given(
        "jump",
        ["entity"],
        () => void (G.strokes >= 0 && isIn("player", "cliff") && endStory("Fell", { won: false })),
      ),
    ],
  });
  let solution: Solution;
  beforeAll(() => {
    // However quick the machine, the time runs out here.
    const onProgress = ({ states, seconds }: Progress): void => {
      if (states > 100) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000 * (4 - seconds));
    };
    solution = solved(endless, { seconds: 4, onProgress });
  });

  test("does not say that it found no dead end, since it has not looked", () => {
    expect(solution).toMatchObject({ stoppedBy: "time", deadEnds: [], hasLookedForDeadEnds: false });
    expect(describeSolution(solution)).toContain("Whether the game has dead ends is not known.");
    expect(describeSolution(solution)).not.toMatch(/no dead end/i);
  });

  test("says that the proof had not begun", () => {
    expect(solution.growth).toEqual([expect.stringContaining("The proof had not followed a turn yet.")]);
  });

  test("still trims the ways to the endings that it found", () => {
    expect(solution.endings).toEqual([{ text: "Fell", won: false, commands: ["go north", "jump"] }]);
  });
});

test("a win is found that needs a topic, or a number, that a rule names", () => {
  const world = [room("hall", "Hall", { contains: [man("bob", "Bob")] })];
  const asking = game({ world, rules: [rule.given("askAbout", ["entity", is("bob"), topic("treasure")], win)] });
  expect(solved(asking)).toMatchObject({ walkthrough: ["ask Bob about treasure"], isExhaustive: true });
  const CODE = 4711;
  const rules = [rule.given("dial", ["entity", "number"], (_, number) => void (number === CODE && win()))];
  expect(solved(game({ world, verbs: { dial: verb("dial [number]") }, rules })).walkthrough).toEqual(["dial 4711"]);
});

test("rules, rooms and points that no play reaches are listed", () => {
  const module = traps({
    story: { maxScore: 8 },
    world: [...(traps().world as never[]), room("vault", "Vault", { contains: [scenery("gold", "gold")] })],
    rules: [
      rule.instead("rub: the gold", ["entity", is("gold")], () => award(5, "polishing the gold")),
      rule.instead("rub: the key", ["entity", is("key")], () => award(3, "polishing the key")),
      rule.check("taste: not the key", { thing: is("key") }, "No."),
    ],
  });
  const solution = solved(module);
  expect(solution.unreached).toEqual({
    rules: ["game/rub: the gold"],
    places: ["vault"],
    deeds: ["polishing the gold"],
    bestScore: 3,
    maxScore: 8,
  });
  expect(describeSolution(solution)).toContain("The best score is 3, but maxScore is 8.");
});

describe("chapters", () => {
  const chapters = { "The shed": () => isIn("player", "shed") };

  test("can be proved alone, which shows only the dead ends that keep them from ending", () => {
    const solution = solved(traps({ chapters }), { chapter: "The shed" });
    expect(solution).toMatchObject({ chapters: ["The shed"], isExhaustive: false, deadEnds: [{ cause: "go down" }] });
    expect(describeSolution(solution)).toContain("It does not show that the game can then be won");
  });

  test("that have no dead end say so only of themselves", () => {
    const world = [room("hall", "Hall", { exits: { east: "shed" } }), room("shed", "Shed")];
    const solution = solved(game({ world, chapters }), { chapter: "The shed" });
    expect(describeSolution(solution)).toContain('No dead end was found up to the end of "The shed".');
  });

  test("make no difference to a proof that runs to the end", () => {
    const [whole, inChapters] = [solved(traps()), solved(traps({ chapters }))];
    expect(inChapters).toMatchObject({
      chapters: [],
      isExhaustive: true,
      states: whole.states,
      deadEnds: whole.deadEnds,
    });
  });

  test("must be the game's", () => {
    expect(() => solved(traps({ chapters }), { chapter: "The shde" })).toThrow(/no chapter "The shde".*"The shed"/);
  });
});

test("a scene that comes round again and again does not make the states endless", () => {
  const G = globals("g", { isOn: false });
  const rules = [
    rule.given("jump", ["entity"], () => {
      G.isOn = !G.isOn;
    }),
    rule.given("sing", ["entity"], () => void (scene("hum").isHappening && win())),
  ];
  const module = game({ globals: [G], scenes: { hum: { while: () => G.isOn } }, world: [room("cell", "Cell")], rules });
  expect(solved(module)).toMatchObject({ walkthrough: ["jump", "sing"], isExhaustive: true });
});

test("a thing that is made and destroyed is followed", () => {
  const rules = [
    rule.given("jump", ["entity"], () =>
      world.entity("egg") ? tx.destroy(world.require("egg")) : void tx.spawn("egg"),
    ),
    rule.given("sing", ["entity"], () => void (world.entity("egg") && win())),
  ];
  expect(solved(game({ world: [room("cell", "Cell")], rules }))).toMatchObject({ states: 2, isExhaustive: true });
});

test("progress is shown as it goes", () => {
  const shown: Progress[] = [];
  solved(traps(), { onProgress: (progress) => shown.push(progress) });
  expect(shown.at(-1)).toMatchObject({ hasWon: true });
  expect(shown.at(-1)?.states).toBeGreaterThan(shown[0].states);
});

describe("a walkthrough has no move that only passes a turn", () => {
  // The search switches them all on before it leaves, and the bell seems to depend on that, since it reads them.
  const ids = Array.from({ length: 12 }, (_, at) => `switch${at}`);
  const walkthrough = (rings: (turns: number) => boolean) => {
    const ring = () => {
      for (const id of ids) world.require(id).components();
      return rings(clock().turns) ? win() : "Silence.";
    };
    const rooms = [
      room("hall", "Hall", { exits: { north: "tower" }, contains: ids.map((id) => device(id, id, { fixed: true })) }),
      room("tower", "Tower", { contains: [scenery("bell", "bell")] }),
    ];
    const rules = [rule.given("push: bell", ["entity", is("bell")], ring)];
    return solved(game({ world: rooms, rules }), { quick: true }).walkthrough;
  };

  test("where many must go at once", () => {
    expect(walkthrough((turns) => turns === 1 || turns >= 13)).toEqual(["go north", "push bell"]);
  });

  test("but a wait, where the turn must pass", () => {
    expect(walkthrough((turns) => turns >= 13)).toEqual([...Array(12).fill("wait"), "go north", "push bell"]);
  });
});

import fc from "fast-check";
import { component, type Entity, given, is, type Module, pass, rule, ruleset, tx, world } from "rulewright";
import { door, endStory, Locked, room, Standard, scenery, thing, within } from "rulewright/lib/standard";
import { replay } from "rulewright/story";
import { describeSolution, type Solution, type SolveOptions, solve } from "rulewright/tools";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import Cloak from "../../game/cloak/index.ts";
import * as games from "./solve-games.ts";

/** Solves a game, and checks that every ending is where its commands lead. */
function solved(game: Module, options: Partial<SolveOptions> = {}): Solution {
  const solution = solve({ modules: [game], seed: 3, ...options });
  for (const { commands, text } of solution.endings) {
    expect(replay({ modules: [game], seed: solution.seed }, commands).at(-1)?.ended).toBe(text);
  }
  return solution;
}

const waysIn = ({ deadEnds }: Solution): string[] => deadEnds.map(({ commands }) => commands.join(". "));

describe("a search that runs to its end", () => {
  test("finds both of cloak's endings and its dead end, with proof, since its counter stops", () => {
    const solution = solved(Cloak);
    expect(solution).toMatchObject({ verdict: "winnable", isExhaustive: true, caps: [], gaps: [] });
    expect(solution.endings.map(({ text, won, commands }) => [text, won, commands.length])).toEqual([
      ["You have won", true, 5],
      ["You have lost", false, 9],
    ]);
    expect(waysIn(solution)).toEqual(["go south. wait. wait"]);
    expect(solution.deadEnds[0].isProved).toBe(true);
  });

  test.each<[string, Module, number, string[]]>([
    ["a key and a door", games.keyAndDoor(), 4, []],
    ["an edible key", games.keyAndDoor({ edible: true }), 4, ["go east. eat key"]],
    ["the same, with chance that changes only text", games.birdsong, 4, ["go east. eat key"]],
    ["a one-way drop, and a thing to be left below", games.oneWayDrop, 3, ["go down"]],
    ["a carrying limit", games.carryingLimit, 6, []],
    ["questions", games.asking, 3, []],
    ["a scene that must be sat out", games.patient, 5, []],
    ["rooms that must have been visited", games.tour, 4, []],
    [
      "two counters that matter only together",
      games.wheels,
      9,
      Array(2).fill(expect.stringMatching(/^(turn \w+(. )?){5}$/)),
    ],
    ["facts", games.factual, 3, []],
    ["a tally", games.tallied, 7, []],
    ["a counter with a threshold", games.pump((strokes) => strokes >= 12), 13, []],
  ])("%s", (_, game, length, deadEnds) => {
    const solution = solved(game);
    expect(solution).toMatchObject({ stoppedBy: null, gaps: [], walkthrough: { length } });
    expect(solution.isExhaustive).toBe(solution.caps.length === 0);
    for (const { isProved } of solution.deadEnds) expect(isProved).toBe(true);
    expect(waysIn(solution)).toEqual(deadEnds);
  });

  test("finds a counter's one good value, and that passing it is a dead end", () => {
    const solution = solved(games.pump((strokes) => strokes === 37));
    expect(solution.walkthrough).toHaveLength(38);
    expect(solution.deadEnds.map(({ commands }) => commands.length)).toEqual([38]);
  });

  test("follows a counter a long way before it gives up", () => {
    const needed = 7 * 17;
    expect(
      solved(
        games.pump((strokes) => strokes === needed),
        { quick: true },
      ).walkthrough,
    ).toHaveLength(needed + 1);
  });

  test("takes two things at once when time is short", () => {
    const solution = solved(games.timed);
    expect(solution.walkthrough).toEqual(["take ruby and pearl", "go up"]);
    expect(solution.deadEnds).toMatchObject([{ commands: ["wait"], cause: "timers", isTimed: true }]);
  });

  test("shows that a game cannot be won", () => {
    const solution = solved(games.keyAndDoor({ key: "spare" }));
    expect(solution).toMatchObject({ verdict: "unwinnable", walkthrough: null, deadEnds: [], isExhaustive: true });
  });

  test("reports a rule that fails, and goes on", () => {
    const { faults, walkthrough } = solved(games.broken);
    expect(faults[0].stack[0]).toContain("solve-games.ts:");
    expect(faults).toMatchObject([{ message: expect.stringContaining("missing"), commands: ["examine lever"] }]);
    expect(walkthrough).toEqual(["pull lever"]);
  });
});

describe("no proof is claimed", () => {
  const farOff = 71 * 73;

  test("that a game cannot be won, when the one good value of a counter is far past the last that is tried", () => {
    const solution = solved(games.pump((strokes) => strokes === farOff));
    expect(solution).toMatchObject({
      verdict: "unknown",
      isExhaustive: false,
      caps: [expect.stringContaining("pump")],
    });
  });

  test("of a dead end that such a value would get out of", () => {
    const solution = solved(games.pump((strokes) => strokes === 0 || strokes === farOff));
    expect(solution.deadEnds).toMatchObject([{ commands: ["push pump"], isProved: false }]);
    expect(describeSolution(solution)).toMatch(/not proved, since a gap or a cap .*\n.*"push pump"/);
    expect(describeSolution(solution)).not.toMatch(/cannot be won|was exhaustive/);
  });

  test.each<[string, Module]>([
    ["a combination that is no plain number", games.dial("42-91", "A dial.")],
    ["a riddle whose answer is no plain phrase", games.riddle("an egg, of course")],
  ])("past %s", (_, game) => {
    const solution = solved(game);
    expect(solution).toMatchObject({ verdict: "unknown", deadEnds: [], isExhaustive: false, stoppedBy: null });
    expect(describeSolution(solution)).toContain("only some were tried");
  });

  test("but an answer that a rule keeps in a variable is found", () => {
    expect(solved(games.riddle("an egg")).walkthrough).toEqual(["touch sphinx", "an egg"]);
  });

  test.each<[string, Module, unknown]>([
    ["a combination that the game gives", games.dial(String(7 * 613), "Scratched on it is 4291."), 1],
    ["a gamble", games.gamble, expect.any(Number)],
    ["the clock", games.punctual, 7],
    ["a counter that goes round", games.pump((strokes) => strokes % 9 === 8), 9],
  ])("but there is a win, given %s", (_, game, length) => {
    const solution = solved(game, { quick: true });
    expect(solution).toMatchObject({ walkthrough: { length }, deadEnds: [], isExhaustive: false });
  });

  test.each([
    ["time", { seconds: 0.2 }],
    ["memory", { megabytes: 1 }],
  ])("when the %s runs out", (stoppedBy, budget) => {
    const solution = solved(
      games.pump((strokes) => strokes > 900_000),
      budget,
    );
    expect(solution).toMatchObject({ verdict: "unknown", deadEnds: [], isExhaustive: false, stoppedBy });
  });
});

describe("an ending is a win only if the game or the win option says so", () => {
  test("so a game that never says is neither won nor unwinnable", () => {
    const solution = solved(games.unspoken);
    expect(solution).toMatchObject({ verdict: "unknown", walkthrough: null, isExhaustive: false, deadEnds: [] });
    expect(solution.endings.map(({ won }) => won)).toEqual([false, false]);
    expect(solution.gaps.join()).toContain('does not say whether "You have won" is a win');
    expect(solved(games.unspoken, { win: "DIED" }).walkthrough).toEqual(["pull lever"]);
  });

  test("whatever its words are", () => {
    const rules = [
      rule.given("sing", ["entity"], () => endStory("You have won", { won: false })),
      rule.given("jump", ["entity"], () => endStory("You win again")),
      rule.given("pray", ["entity"], () => endStory("You have died. Game over", { won: true })),
    ];
    const world = [room("cell", "Cell")];
    expect(solved(games.game({ world, rules }))).toMatchObject({ walkthrough: ["pray"], isExhaustive: true });
    expect(solved(games.game({ world, rules: rules.slice(0, 1) })).verdict).toBe("unwinnable");
  });
});

describe("given modules, which cannot be loaded afresh", () => {
  const cell = [room("cell", "Cell")];
  const win = (): void => endStory("Out", { won: true });

  test("nothing is claimed if they change a variable, then or in an earlier search", () => {
    let isJammed = false;
    const rules = [
      rule.given("jump", ["entity"], () => (isJammed ? pass : win())),
      rule.given("sing", ["entity"], () => {
        isJammed = true;
      }),
    ];
    const modules = [games.game({ world: cell, rules })];
    for (const solution of [solve({ modules }), solve({ modules })]) {
      expect(solution).toMatchObject({ verdict: "unknown", isExhaustive: false, endings: [], deadEnds: [] });
      expect(solution.gaps.join()).toContain('changes "isJammed"');
    }
  });

  test("nothing is claimed if they took hold of Math.random before the search", () => {
    const roll = Math.random;
    const rules = [rule.given("jump", ["entity"], () => (roll() < 2 ? win() : pass))];
    const solution = solve({ modules: [games.game({ world: cell, rules })] });
    expect(solution).toMatchObject({ verdict: "unknown", endings: [] });
    expect(solution.gaps.join()).toContain("Math.random");
    expect(Math.random).toBe(roll);
  });
});

test("the words in a class's rules are tried, and a walkthrough has the plainest verb", () => {
  const seat = scenery("chair", "chair", { supporter: true, enterable: true });
  @ruleset({ requires: [Standard], grammar: { chant: "chant [text]" }, world: [room("a", "A", { contains: [seat] })] })
  class Riddle {
    @given(within("chair"), "string")
    chant(_: Entity, word: string): void {
      if (word === "marmot") endStory("Out", { won: true });
    }
  }
  expect(solve({ modules: [Riddle], quick: true })).toMatchObject({
    seed: 1,
    walkthrough: ["get onto chair", "chant marmot"],
  });
});

test("pruning changes no answer, in tiny random worlds", () => {
  const place = fc.constantFrom("a", "b", "c");
  const worlds = fc.record({
    ...{ key: place, lever: place, goal: place },
    ...{ edible: fc.boolean(), oneWay: fc.boolean(), dark: fc.boolean(), locks: fc.boolean() },
  });
  const answers = (solution: Solution): unknown => ({
    verdict: solution.verdict,
    isExhaustive: solution.isExhaustive,
    shortest: solution.walkthrough?.length,
    firstDeadEnd: solution.deadEnds[0]?.commands.length,
  });
  fc.assert(
    fc.property(worlds, ({ key, lever, goal, edible, oneWay, dark, locks }) => {
      const gate = (): Entity => world.require("gate");
      const game = games.game({
        // Without pruning, each of these would multiply the states.
        retire: { actions: ["verbose", "brief", "superbrief"] },
        world: [
          room("a", "Attic", { exits: { down: { to: "b", oneWay } } }),
          room("b", "Barn", { exits: { east: { to: "c", via: "gate" } } }),
          room("c", "Croft", { dark }),
          door("gate", "gate", { locked: true, key: "key" }),
          thing("key", "key", { in: key, edible }),
          scenery("lever", "lever", { in: lever }),
        ],
        rules: [
          rule.given("pull", ["entity", is("lever")], () =>
            locks ? tx.set(gate(), Locked()) : tx.remove(gate(), Locked),
          ),
          games.winWhen(
            () => games.isIn("player", "c") && world.entity("key") !== undefined && games.isIn("key", goal),
          ),
        ],
      });
      expect(answers(solved(game))).toEqual(answers(solved(game, { prune: false, seconds: 600 })));
    }),
    { seed: 7, numRuns: Number(process.env.WORLDS ?? 3) },
  );
}, 600_000);

test.each([
  ["data", ({ face }) => face === "heads", ["turn coin"]],
  ["library's note", ({ location, handled }) => location.to === "cell" && handled, ["take coin", "drop coin"]],
])("a rule that reads an entity's %s through components() is seen to", (_, holds, steps) => {
  const heard = () => (holds(world.require("coin").components()) ? endStory("Heard", { won: true }) : pass);
  // An instead rule, so that this is not the move that stands for all those that do nothing.
  const push = rule.instead("push", ["entity", is("bell")], heard);
  const Face = component("face", z.string());
  const rules = [push, rule.instead("turn", ["entity", is("coin")], (_, coin) => tx.set(coin, Face("heads")))];
  const contains = [thing("coin", "coin", { with: [Face("tails")] }), scenery("bell", "bell")];
  const game = games.game({ world: [room("cell", "Cell", { contains })], rules });
  expect(solved(game).walkthrough).toEqual([...steps, "push bell"]);
});

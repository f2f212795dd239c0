import { equals, rule, say } from "rulewright";
import { Combat } from "rulewright/lib/combat";
import { Death } from "rulewright/lib/death";
import { animal, Going, player, room, Standard } from "rulewright/lib/standard";
import { StatusEffects } from "rulewright/lib/status";
import { afflict, Exposed, expose, Health, Hostile, Statuses, Strikes } from "rulewright/lib/vocabulary";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const WORLD = [
  room("hall", "Hall", { exits: { north: "loft", east: "yard" } }),
  room("loft", "Loft"),
  room("yard", "Yard"),
  player({ with: [Health({ now: 10, max: 20 })] }),
  animal("rat", "rat", { with: [Health({ now: 4, max: 4 }), Strikes({ min: 1, max: 1 })] }),
];

/** A game in which "hex" gives these doses, each an id, a status, turns and a strength. */
function hexing(doses, modules = [Standard, StatusEffects, Combat, Death], rules = [], world = WORLD) {
  const hex = rule.given("hex", ["entity"], () => {
    for (const [id, ...dose] of doses) afflict(game.session.engine.require(id), ...dose);
  });
  const game = start(world, { grammar: { hex: "hex" }, rules: [hex, ...rules] }, modules);
  return { ...game, get: (id, component) => game.session.engine.require(id).maybe(component) };
}

test.each([[[StatusEffects]], [[Standard, StatusEffects]], [[StatusEffects, Standard]]])(
  "an unknown status is told of, and runs out (%#)",
  (modules) => {
    const game = hexing(
      [
        ["player", "uneasy", 1],
        ["rat", "smug", 1],
      ],
      modules,
    );
    expect(game.do("hex")).toBe(
      "You feel uneasy.\nThe rat looks smug.\n\nYou don't feel uneasy any more.\nThe rat doesn't look smug any more.",
    );
    expect(game.session.engine.query(Statuses)).toEqual([]);
  },
);

test("a game's status ticks once for each of its turns", () => {
  const ticks = rule.given("statusTicks: hiccups", ["entity", equals("hiccuping"), "number"], (_, __, strength) =>
    say(`Hic ${strength}.`),
  );
  const game = hexing([["player", "hiccuping", 2, 7]], undefined, [ticks]);
  expect(["hex", "z", "z"].map((line) => game.do(line).includes("Hic 7."))).toEqual([true, true, false]);
});

test("what happens out of sight goes untold", () => {
  expect(hexing([["rat", "poisoned", 2]]).do("n", "hex")).toBe("Done.");
});

test("poison can kill, and the dead are not said to recover", () => {
  const game = hexing([
    ["rat", "poisoned", 2, 2],
    ["rat", "uneasy", 9],
  ]);
  expect(game.do("hex", "z")).toBe("You wait a moment.\n\nThe rat takes 2 poison damage.\nThe rat dies.");
  expect(game.get("rat", Statuses)).toBeUndefined();
});

test("burning hurts and exposes to fire, until water puts it out", () => {
  const game = hexing([["player", "burning", 9]]);
  expect(game.do("hex")).toBe("You catch fire.\n\nYou take 1 fire damage.");
  expect(game.session.engine.facts(Exposed).map(({ data }) => data)).toEqual([{ thing: "player", stimulus: "fire" }]);
  game.inRule((get) => expose(get("player"), "water"));
  expect(game.do("z")).toBe("You wait a moment.");
});

test("the confused sometimes go astray, and say so", () => {
  const game = hexing([["player", "confused", 99]], [StatusEffects, Going]);
  const places = new Set();
  game.do("hex");
  for (let trip = 0; trip < 12; trip++) {
    const isAstray = game.do("n").includes("You lose your bearings, and stagger east.");
    expect(game.where("player")).toBe(isAstray ? "in yard" : "in loft");
    places.add(game.where("player"));
    game.do(isAstray ? "w" : "s");
  }
  expect(places.size).toBe(2);
});

test("a sleeper cannot act, but time passes", () => {
  const game = hexing([["player", "asleep", 3]]);
  game.do("hex");
  expect(game.refused("n")).toBe("You sleep on.");
  expect(game.do("z")).toBe("You sleep on.\n\nYou wake.");
  game.do("n");
});

test.each(["attack rat", "wake rat"])("a sleeping foe is harmless until %s", (line) => {
  const world = [...WORLD.slice(0, -1), animal("rat", "rat", { with: [Health({ now: 9, max: 9 }), Hostile()] })];
  const game = hexing([["rat", "asleep", 9]], undefined, [], world);
  expect(game.do("hex", "z")).toBe("You wait a moment.");
  expect(game.do(line)).toContain("The rat wakes.\n\nThe rat strikes you.");
});

test("the stuck can act, but not go", () => {
  const game = hexing([["player", "stuck", 3]]);
  game.do("hex", "look");
  expect(game.refused("n")).toBe("You struggle, but can't get away.\n\nYou pull free.");
  game.do("n");
});

test("regeneration heals by its strength", () => {
  const game = hexing([["player", "regenerating", 2, 3]]);
  game.do("hex", "z", "z");
  expect(game.get("player", Health).now).toBe(16);
});

test("a change of luck ends the old luck", () => {
  const game = hexing([["player", "lucky", 9]]);
  game.inRule((get) => afflict(get("player"), "unlucky", 9));
  game.do("hex");
  expect(Object.keys(game.get("player", Statuses))).toEqual(["lucky"]);
});

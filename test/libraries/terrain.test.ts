import { equals, rule, say } from "rulewright";
import { Blocks, Bumping } from "rulewright/lib/bump";
import { Combat } from "rulewright/lib/combat";
import { Death } from "rulewright/lib/death";
import { animal, player, room, Standard, thing, vehicle } from "rulewright/lib/standard";
import { StatusEffects } from "rulewright/lib/status";
import { Footing, Terrain, Terrains } from "rulewright/lib/terrain";
import { Exposed, Health, Undead } from "rulewright/lib/vocabulary";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const ALL = [Standard, Terrains, Combat, Death, StatusEffects, Bumping];

function beside(terrain, things = [], modules = ALL, module = {}) {
  const cave = room("cave", "Cave", { description: "Damp.", exits: { north: "ledge" }, with: [Terrain(terrain)] });
  const world = [
    room("hall", "Hall", { exits: { north: "cave" } }),
    cave,
    room("ledge", "Ledge"),
    player({ with: [Health({ now: 12, max: 20 })] }),
  ];
  return start([...world, ...things], module, modules);
}
const exposures = (game) => game.session.engine.facts(Exposed).map(({ data }) => `${data.thing} ${data.stimulus}`);
const forcing = (game, entry) => game.session.engine.force(Footing, entry, () => game.do("n"));

test.each([[[Terrains]], [[Standard, Terrains]], [[Terrains, Standard]]])(
  "water wets, and shows in the room (%#)",
  (modules) => {
    const game = beside("water", [], modules);
    expect(game.do("n")).toBe("You splash into the water.\n\nCave\nDamp. Deep water covers the floor.");
    expect(exposures(game)).toEqual(["player water"]);
  },
);

test("lava burns once a turn, to the death", () => {
  const game = beside("lava");
  expect(game.do("n").match(/5 fire damage/g)).toHaveLength(1);
  expect(game.do("z")).toContain("You take 5 fire damage.");
  expect(game.play("z").ended).toBe("You have died");
});

test("what is dropped meets the terrain, and a vehicle spares its rider", () => {
  const game = beside("lava", [vehicle("boat", "boat")]);
  game.do("enter boat", "n", "z");
  expect(exposures(game)).toEqual(["boat fire"]);
  const wader = beside("water", [thing("key", "key", { carriedBy: "player" })]);
  expect(wader.do("n", "drop key")).toBe("You put the key down.\nThe key splashes into the water.");
});

test("ice slides one on, or trips one up", () => {
  expect(forcing(beside("ice"), "slide")).toBe("You slide on across the ice.\n\nLedge");
  expect(forcing(beside("ice"), "slip")).toContain("You slip on the ice, and fall.\nYou take 1 fall damage.\n\nCave");
});

test("an obstacle stops a slide", () => {
  const game = beside("ice", [thing("rock", "rock", { in: "cave", with: [Blocks({ direction: "north" })] })]);
  expect(forcing(game, "slide")).toContain("The rock is in the way.");
  expect(game.where("player")).toBe("in cave");
});

test("a slide round a ring comes to an end", () => {
  const rink = room("hall", "Rink", { exits: { north: "far" }, with: [Terrain("ice")] });
  const far = room("far", "Far Side", { exits: { north: "hall" }, with: [Terrain("ice")] });
  const game = start([rink, far], { chances: [Footing.remove("steady"), Footing.remove("slip")] }, [Terrains]);
  expect(game.do("n").match(/You slide/g)).toHaveLength(8);
});

test("a web holds for a while", () => {
  const game = beside("web");
  game.do("n");
  game.refused("n");
  game.refused("n");
  expect(game.do("n")).toBe("Ledge");
});

test("sacred ground heals the living and hurts the undead", () => {
  const game = beside("sacred", [
    animal("ghoul", "ghoul", { in: "cave", with: [Undead(), Health({ now: 9, max: 9 })] }),
  ]);
  game.do("n", "z");
  expect(["player", "ghoul"].map((id) => game.session.engine.require(id).get(Health).now)).toEqual([13, 5]);
});

test("a new terrain is only rules", () => {
  const rules = [
    rule.given("enterTerrain: mud", ["entity", equals("mud"), "entity"], () => say("Squelch.")),
    rule.given("terrainLine: mud", [equals("mud"), "entity"], () => "It is muddy."),
  ];
  expect(beside("mud", [], ALL, { rules }).do("n")).toBe("Squelch.\n\nCave\nDamp. It is muddy.");
  expect(beside("constructor").do("n", "z", "look")).toBe("Cave\nDamp.");
});

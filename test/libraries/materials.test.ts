import { equals, rule, tx, world } from "rulewright";
import { FountainDip, Fountains, fountain } from "rulewright/lib/fountain";
import { Items, Wand, wand } from "rulewright/lib/items";
import { MaterialReacted, Materials, spoil } from "rulewright/lib/materials";
import { container, door, room, Standard, thing } from "rulewright/lib/standard";
import { Blessed, expose, Material, Spoilt } from "rulewright/lib/vocabulary";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const made = (material, options = {}, ...parts) =>
  thing("it", "idol", { ...options, with: [Material(material), ...parts] });

/** "test fire on bag" exposes the entity "bag". */
function lab(things, requires = [Materials], rules = []) {
  const trial = rule.given("trial", ["entity", "string", "string"], (_, stimulus, id) =>
    expose(world.require(id), stimulus),
  );
  const game = start(things, { grammar: { trial: "test [text] on [text]" }, rules: [trial, ...rules] }, requires);
  const { engine } = game.session;
  return {
    ...game,
    engine,
    spoilt: (id) => engine.require(id).maybe(Spoilt),
    outcomes: () => engine.facts(MaterialReacted).map(({ data }) => data.outcome),
  };
}

test.each([
  ["iron", "water water water water", "rusted rusted rusted", "in hall"],
  ["iron", "fire impact", "", "in hall"],
  ["wood", "fire fire fire fire", "charred charred burnt", "nowhere"],
  ["cloth", "fire fire", "charred burnt", "nowhere"],
  ["paper", "water water fire fire", "soaked dried burnt", "nowhere"],
  ["ice", "water fire", "melted", "nowhere"],
  ["glass", "impact", "shattered", "nowhere"],
  ["silver", "water moonlight", "gleamed", "in hall"],
])("%s, under %s: %s", (material, stimuli, outcomes, place) => {
  const game = lab([made(material)]);
  for (const stimulus of stimuli.split(" ")) game.do(`test ${stimulus} on it`);
  expect([game.outcomes().join(" "), game.where("it")]).toEqual([outcomes, place]);
});

test.each([
  [[Fountains, Materials], true],
  [[Materials, Fountains], true],
  [[Materials, Standard, Fountains], true],
  [[Fountains], false],
])("dipping an iron sword rusts it, where there are materials (%#)", (requires, rusts) => {
  const game = lab([fountain("font", "fountain"), thing("sword", "sword", { with: [Material("iron")] })], requires);
  const text = game.engine.force(FountainDip, "nothing", () => game.do("dip sword in fountain"));
  expect(text.endsWith("Rust blooms on the sword.")).toBe(rusts);
  expect(game.spoilt("sword")).toEqual(rusts ? { by: "rust", degree: 1 } : undefined);
});

test("a blessing keeps off rust", () => {
  const game = lab([made("iron", {}, Blessed())]);
  expect(game.do("test water on it")).toBe("The water runs off the idol and leaves no mark.");
  expect(game.spoilt("it")).toBeUndefined();
});

test("damage shows in lists and in EXAMINE", () => {
  const game = lab([made("iron", { carriedBy: "player" })], [Materials, Standard]);
  expect(game.do("test water on it", "i")).toContain("(rusty)");
  expect(game.do("test water on it", "x idol")).toBe("The idol is badly rusty.");
});

test("a creature's belongings are exposed, except in a bag or to a blow", () => {
  const game = lab([
    made("iron", { wearable: true, wornBy: "player" }),
    thing("lens", "lens", { carriedBy: "player", with: [Material("glass")] }),
    container("bag", "bag", { carriedBy: "player", contains: [thing("nail", "nail", { with: [Material("iron")] })] }),
  ]);
  game.do("test water on player", "test impact on player");
  expect([game.spoilt("it")?.degree, game.spoilt("nail"), game.where("lens")]).toEqual([
    1,
    undefined,
    "carried player",
  ]);
});

test.each([
  [{}, "in hall"],
  [{ wearable: true, wornBy: "player" }, "carried player"],
])("a destroyed container leaves what it and its parts held (%#)", (options, place) => {
  const parts = () => [container("pocket", "pocket", { contains: [thing("pin", "pin")] })];
  const game = lab([
    made("paper", { ...options, container: true, openable: true, contains: [thing("gem", "gem")], parts }),
  ]);
  expect(game.do("test fire on it")).toMatch(
    /^The idol burns to ash.\nThat leaves a (gem and a pin|pin and a gem) behind.$/,
  );
  expect(["it", "gem", "pin"].map(game.where)).toEqual(["nowhere", place, place]);
});

test("whoever was inside is left in the room", () => {
  const game = lab([made("ice", { container: true, enterable: true })], [Standard, Materials]);
  game.do("enter idol", "test fire on it");
  expect(game.where("player")).toBe("in hall");
});

test("a door is marred and stays, and what is out of sight changes unannounced", () => {
  const game = lab([
    room("hall", "Hall", { exits: { north: { to: "yard", via: "pane" } } }),
    room("yard", "Yard"),
    door("pane", "glass door", { with: [Material("glass")] }),
    made("iron", { in: "yard" }),
  ]);
  expect(game.do("test impact on pane")).toBe("The glass door is marred, but holds together.");
  expect(game.do("test water on it")).not.toContain("Rust");
  expect(game.spoilt("it")?.degree).toBe(1);
});

test("a thing that is gone by the time of the reaction is left alone", () => {
  const game = lab([made("iron")]);
  game.inRule((the) => {
    expose(the("it"), "water");
    tx.destroy(the("it"));
  });
  expect(game.outcomes()).toEqual([]);
});

test("a new reaction is one rule", () => {
  const acid = rule.given(
    "materialReacts",
    ["entity", equals("bone"), equals("acid")],
    (it) => spoil(it, "acid") && "pitted",
  );
  const game = lab([made("bone")], [Materials], [acid]);
  game.do("test acid on it");
  expect([game.outcomes(), game.spoilt("it")]).toEqual([["pitted"], { by: "acid", degree: 1 }]);
});

test("a wand of fire melts ice, and thrown glass shatters", () => {
  const things = [
    made("ice"),
    thing("vase", "vase", { with: [Material("glass")] }),
    wand("rod", "wand", { with: [Wand({ effect: "fire", charges: 1 })] }),
  ];
  const game = lab(things, [Materials, Items]);
  expect(game.do("throw vase at idol")).toContain("The vase flies to pieces.");
  expect(game.do("zap wand at idol")).toContain("The idol melts away.");
});

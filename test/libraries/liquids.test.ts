import { Fountains, fountain, isDry } from "rulewright/lib/fountain";
import { Filled, holding, Liquids, renameLiquids, Spring } from "rulewright/lib/liquids";
import { Materials } from "rulewright/lib/materials";
import { container, device, room, rule, Standard, say, thing } from "rulewright/lib/standard";
import { Material, Roofless, sky } from "rulewright/lib/vocabulary";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const liquids = {
  wine: { aka: ["claret"], taste: "It is thin stuff.", smell: "It smells of plums." },
  oil: { drinkable: false },
  spritzer: { mixedFrom: [["wine", "water"]] },
};
const vessel = (id, ...contents) => thing(id, id, { with: holding(...contents) });

function cellar(things, module = {}, more = []) {
  const game = start(things, { liquids, ...module }, [Standard, Liquids, ...more]);
  return { ...game, held: (id) => game.session.engine.require(id).maybe(Filled) };
}

test("pouring stops when the one is empty or the other full, and liquid is known by name", () => {
  const game = cellar([vessel("jug", 5, "wine"), vessel("cup", 2), vessel("bowl", 9)]);
  expect(game.do("take jug", "pour claret into cup")).toBe("You fill the cup with wine from the jug.");
  expect(game.refused("fill cup from jug")).toBe("The cup is full already.");
  expect(game.do("empty jug into bowl")).toBe("You pour all the wine from the jug into the bowl.");
  expect(["jug", "cup", "bowl"].map((id) => game.held(id)?.amount)).toEqual([undefined, 2, 3]);
  expect(game.refused("pour jug")).toBe("The jug is empty.");
  expect(game.refused("pour bowl into bowl")).toBe("The bowl can't be poured into itself.");
  expect(game.refused("fill jug")).toBe("Say what to fill the jug from.");
});

test("liquids mix only as declared", () => {
  const game = cellar([vessel("jug", 5, "wine", 2), vessel("cup", 1, "water"), vessel("can", 1, "oil")]);
  expect(game.refused("pour oil into jug")).toBe("Adding oil would only spoil the wine.");
  expect(game.do("mix water with wine")).toContain("The mixture turns into spritzer.");
  expect([game.held("jug"), game.held("can")]).toEqual([
    { liquid: "spritzer", amount: 3 },
    { liquid: "oil", amount: 1 },
  ]);
});

test("a drink is a measure, and a game says what it does", () => {
  const rules = [rule.given("swallow: wine", { liquid: "wine" }, () => say("Hic."))];
  const game = cellar([vessel("jug", 2, "wine"), vessel("can", 1, "oil")], { rules });
  expect(game.do("smell wine")).toBe("It smells of plums.");
  expect(game.do("drink wine")).toBe("You drink some of the wine.\nIt is thin stuff.\nHic.");
  expect(game.do("x jug")).toBe("The jug is partly full of wine.");
  expect(game.do("drink wine")).toContain("the last of the wine");
  expect(game.refused("drink oil")).toBe("The oil is not fit to drink.");
});

test("a shut flask keeps its secret until it is opened", () => {
  const game = cellar([thing("flask", "flask", { openable: true, with: holding(2, "wine") })]);
  expect(game.do("look") + game.do("x flask")).not.toContain("wine");
  expect(game.play("drink wine").actions).toEqual([]);
  expect(game.do("drink from flask")).toMatch(/^\(first opening the flask\)\nYou drink/);
});

test("a tap gives water only while it is on", () => {
  const game = cellar([device("tap", "tap", { fixed: true, with: [Spring("water")] }), vessel("cup", 2)]);
  expect(game.refused("fill cup from tap")).toBe("There is nothing to draw from the tap.");
  expect(game.do("turn on tap", "fill cup")).toBe("You fill the cup with water from the tap.");
});

test("a fountain fills a vessel for a charge, and its water rusts iron", () => {
  const things = [
    fountain("font", "font"),
    container("pail", "pail", { with: holding(3) }),
    thing("nail", "nail", { with: [Material("iron")] }),
  ];
  const game = cellar(things, {}, [Fountains, Materials]);
  expect(game.do("fill pail from font", "put nail in pail")).toContain("Rust blooms on the nail.");
  expect(game.do("take nail", "dip nail in pail")).toContain("You dip the nail in the water.");
  game.do("empty pail", "fill pail", "empty pail", "fill pail", "empty pail");
  expect(isDry(game.session.engine.require("font"))).toBe(true);
});

test("rain fills what is open to it, and waters nothing down", () => {
  const game = cellar([
    room("hall", "Yard", { with: [Roofless()] }),
    vessel("cup", 2),
    vessel("jug", 3, "wine", 1),
    thing("jar", "jar", { openable: true, with: holding(2) }),
  ]);
  game.inRule(() => Object.assign(sky, { weather: "rain" }) && undefined);
  game.do("z", "z", "z");
  expect(["cup", "jug", "jar"].map((id) => game.held(id)?.amount)).toEqual([2, 1, undefined]);
});

test("an author's slips are load errors", () => {
  expect(() => cellar([vessel("jug", 2, "wnie")])).toThrow(/"jug" holds "wnie".*"wine"/);
  expect(() => cellar([vessel("jug", 2, "wine", 3)])).toThrow("has room for 2");
  expect(() => cellar([], { liquids: { grog: { mixedFrom: [["rum", "water"]] } } })).toThrow('mixed from "rum"');
  expect(() => cellar([], { liquids: { rum: { tatse: "Hot." } } })).toThrow("tatse");
  const rules = [rule.given("swallow: tipsy", { liquid: "wnie" }, "Hic.")];
  expect(() => cellar([], { rules })).toThrow('"wnie", which is no liquid. Did you mean "wine"?');
});

function afterUpdate(name, migrations) {
  const old = cellar([vessel("jug", 5, "wine"), vessel("cup", 2)]);
  old.do("take jug", "pour wine into cup");
  const game = cellar([vessel("jug", 5, name), vessel("cup", 2)], { liquids: { [name]: {} }, migrations });
  return { ...game, told: game.session.restore(old.session.save()).text };
}

test("a liquid that an update removes is gone from an old save, and the player is told", () => {
  const game = afterUpdate("ale");
  expect(game.told).toContain("no longer has the wine that was in the cup");
  expect([game.held("jug"), game.held("cup")]).toEqual([{ liquid: "ale", amount: 3 }, undefined]);
  expect(game.do("fill cup from jug")).toContain("with ale");
});

test("a migration renames a liquid", () => {
  const game = afterUpdate("port", [renameLiquids({ wine: "port" })]);
  expect(game.told).not.toContain("no longer");
  expect(game.held("cup")).toEqual({ liquid: "port", amount: 2 });
  expect(game.session.engine.facts().at(-1)).not.toMatchObject({ data: { liquid: "wine" } });
});

test("to put a liquid in a bucket pours it, and to put a jug there does not", () => {
  const spring = thing("well", "well", { fixed: true, with: [Spring("water")] });
  const game = cellar([vessel("jug", 2, "wine"), container("bucket", "bucket", { with: holding(5) }), spring]);
  expect(game.do("put the claret in the bucket")).toContain("You pour all the wine from the jug into the bucket.");
  expect(game.do("add some water to bucket")).toContain("You fill the bucket with water from the well.");
  expect(game.do("put jug in well")).toBe("You fill the jug with water from the well.");
  game.do("put jug in bucket");
  expect(game.where("jug")).toBe("in bucket");
});

test.each([[[]], [[Fountains]]])("DIP fills a vessel, and WATER pours the water that is in hand (%#)", (more) => {
  const trough = thing("trough", "trough", { fixed: true, with: holding(9, "water") });
  const game = cellar([trough, vessel("pail", 3), vessel("jug", 2, "wine"), thing("straw", "straw")], {}, more);
  game.do("take jug");
  expect(game.text("water straw")).toBe("That needs some water in hand.");
  expect(game.do("dip pail in trough")).toBe("(first taking the pail)\nYou fill the pail with water from the trough.");
  expect(game.do("water straw")).toBe("(with the pail)\nYou pour the water over the straw.");
  expect(["trough", "pail", "jug"].map((id) => game.held(id)?.amount)).toEqual([6, undefined, 2]);
  expect(game.do("dip straw in trough")).toBe("(first taking the straw)\nYou dip the straw in the water.");
});

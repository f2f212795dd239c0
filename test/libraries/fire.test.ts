import { Burning, candle, Fire, Flammable, lighter, match, Vented } from "rulewright/lib/fire";
import { Materials } from "rulewright/lib/materials";
import { container, device, man, room, rule, Standard, supporter, thing } from "rulewright/lib/standard";
import { Material, Roofless, sky } from "rulewright/lib/vocabulary";
import { Property, Witness, Witnessed, Witnesses } from "rulewright/lib/witnesses";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const mine = { carriedBy: "player" };
const fuel = (id, turns, options = {}) =>
  thing(id, id, { ...options, with: [Flammable({ turns }), ...(options.with ?? [])] });

function hearth(things, more = []) {
  const game = start(things, {}, [Standard, Fire, ...more]);
  return { ...game, burning: () => game.session.engine.query(Burning).map(String) };
}

test("a match is struck to light a candle, which lights the dark until it is blown out", () => {
  const game = hearth([
    room("hall", "Hall", { dark: true }),
    match("match", "match", mine),
    candle("candle", "candle", mine),
  ]);
  expect(game.do("light candle")).toMatch(/^\(first lighting the match\)\nYou light the candle with the match.\s+Hall/);
  expect(game.do("z", "z")).toContain("The match burns away to nothing.");
  expect(game.refused("light candle")).toBe("The candle is alight already.");
  expect(game.do("blow out candle")).toContain("you can see nothing");
  expect(game.refused("light candle")).toBe("You have nothing to light the candle with.");
});

test("a blaze spreads through a container but not across a floor, and leaves what will not burn", () => {
  const crate = container("crate", "crate", {
    with: [Flammable({ turns: 2 })],
    contains: [fuel("straw", 1), thing("key", "key")],
  });
  const game = hearth([lighter("lighter", "lighter", mine), crate, fuel("rug", 5)]);
  expect(game.do("set fire to straw")).toContain("The crate catches fire.");
  expect(game.refused("put out fire")).toBe("The crate is burning too fiercely to put out by hand.");
  expect(game.do("z")).toContain("The crate burns away to nothing.\nThat leaves a key behind.");
  expect(["key", "rug", "crate"].map(game.where)).toEqual(["in hall", "in hall", "nowhere"]);
});

test("a blaze is dropped, and cannot be picked up", () => {
  const game = hearth([lighter("lighter", "lighter", mine), fuel("letter", 5, mine)]);
  expect(game.do("burn letter")).toContain("You let the letter fall");
  expect(game.refused("take letter")).toBe("The letter is on fire, and too hot to hold.");
});

test("a shut box smothers a flame, and a shut lantern keeps the rain off it", () => {
  const lit = (id) => candle(id, id, { with: [Burning()] });
  const game = hearth([
    room("hall", "Yard", { with: [Roofless()] }),
    container("box", "box", { openable: true, contains: [lit("taper")] }),
    container("lantern", "lantern", { openable: true, transparent: true, with: [Vented()], contains: [lit("wick")] }),
    lit("torch"),
  ]);
  game.do("z");
  expect(game.burning().sort()).toEqual(["torch", "wick"]);
  game.inRule(() => Object.assign(sky, { weather: "rain" }) && undefined);
  expect(game.do("z")).toContain("The torch hisses, and goes out.");
  expect(game.burning()).toEqual(["wick"]);
});

test("scenery burns out and stays, and a lamp is still switched off", () => {
  const game = hearth([
    lighter("lighter", "lighter", mine),
    fuel("hedge", 1, { scenery: true }),
    device("lamp", "lamp", { lamp: true }),
  ]);
  expect(game.do("burn hedge")).toContain("The hedge burns out.");
  expect(game.do("x hedge")).toBe("The hedge is burnt out.");
  expect(game.refused("burn hedge")).toBe("The hedge has nothing left to burn.");
  expect(game.do("light lamp", "extinguish lamp")).toBe("You switch the lamp off.");
});

test("materials char what is not flammable, and leave what is to burn", () => {
  const things = [
    thing("plank", "plank", { with: [Material("wood")] }),
    container("bin", "bin", { contains: [fuel("wick", 1), fuel("map", 5, { with: [Material("paper")] })] }),
  ];
  const game = hearth([lighter("lighter", "lighter", mine), ...things], [Materials]);
  expect(game.do("burn plank")).toContain("The plank blackens at the edges.");
  game.do("burn wick");
  expect([game.where("map"), game.burning().includes("map")]).toEqual(["in bin", true]);
});

test("a witness sees arson", () => {
  const things = [man("bob", "Bob", { with: [Witness()] }), fuel("hat", 5, { with: [Property({ to: "bob" })] })];
  const game = hearth([lighter("lighter", "lighter", mine), ...things], [Witnesses]);
  game.do("burn hat");
  expect(game.session.engine.facts(Witnessed).map(({ data }) => [data.deed, data.culprit])).toEqual([
    ["arson", "player"],
  ]);
});

const bench = supporter("bench", "bench", { enterable: true, with: [Flammable({ turns: 3 })] });

test("everyone gets off what is burning", () => {
  const game = hearth([lighter("lighter", "lighter", mine), bench, man("bob", "Bob", { on: "bench" })]);
  const text = game.do("get on bench", "burn bench");
  for (const line of ["You scramble clear of the bench.", "Bob scrambles clear of the bench."])
    expect(text).toContain(line);
  expect(["player", "bob"].map(game.where)).toEqual(["in hall", "in hall"]);
});

test("one whom a rule keeps there sees the fire, and is not told of as left behind", () => {
  const rules = [rule.check("getOff: bound", {}, "You are bound.")];
  const game = start([lighter("lighter", "lighter", mine), bench], { rules }, [Standard, Fire]);
  expect(game.do("get on bench", "burn bench", "look")).toMatch(/The bench is alight\.$/);
  expect(game.do("z")).toMatch(/The bench burns away to nothing\.$/);
  expect(game.where("player")).toBe("in hall");
});

test("LOOK tells once of each blaze, but leaves a hearth to the game", () => {
  const alight = { with: [Burning()] };
  const game = hearth([
    fuel("hedge", 9, { scenery: true, ...alight }),
    fuel("rick", 9, { initial: "A rick stands by.", ...alight }),
    fuel("rug", 9, alight),
    fuel("hearth", undefined, { scenery: true, ...alight }),
  ]);
  expect(game.do("look")).toBe(
    "Hall\n\nA rick stands by.\n\nYou also see a rug (on fire) here.\n\nThe hedge and the rick are alight.",
  );
});

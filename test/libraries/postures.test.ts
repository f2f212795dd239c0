import { bed, chair, High, Posture, Postures, postureOf, Suits } from "rulewright/lib/postures";
import {
  animal,
  container,
  man,
  move,
  room,
  rule,
  Standard,
  supporter,
  thing,
  tryTo,
  vehicle,
} from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

function parlour(things, module = {}) {
  const game = start([room("hall", "Hall", { exits: { north: "yard" } }), room("yard", "Yard"), ...things], module, [
    Standard,
    Postures,
  ]);
  return { ...game, posture: (id = "player") => game.inRule((get) => postureOf(get(id))) };
}

test("one sits and lies on the ground, and stands up to leave", () => {
  const game = parlour([]);
  expect(game.refused("stand up")).toBe("You are standing already.");
  expect(game.do("lie down")).toBe("You lie down on the ground.");
  expect(game.do("sit up")).toBe("You sit up on the ground.");
  expect(game.do("look")).toMatch(/^Hall, sitting/);
  game.refused("south");
  expect(game.posture()).toBe("sitting");
  expect(game.do("north")).toMatch(/^\(first standing up\)\s+Yard/);
  expect(game.posture()).toBe("standing");
});

test("furniture has a usual posture, and allows only some", () => {
  const game = parlour([chair("chair", "chair"), bed("bed", "bed"), thing("pin", "pin")]);
  expect(game.do("get on bed")).toBe("You lie down on the bed.");
  expect(game.do("sit on bed")).toBe("You sit up on the bed.");
  expect(game.refused("lie on chair")).toBe("The chair is no place for lying.");
  expect(game.refused("sit on pin")).toBe("The pin is no place for sitting.");
  expect(game.do("stand on chair")).toBe("(first getting off the bed)\nYou stand on the chair.");
  expect(game.posture()).toBe("standing");
  expect(game.do("get off", "sit down")).toBe("You sit down on the chair.");
  expect(game.do("lie on the floor")).toBe("(first getting off the chair)\nYou lie down on the ground.");
  game.do("sit on chair");
  expect(game.do("stand")).toBe("You get off the chair.");
  expect(game.posture()).toBe("standing");
});

test("a step on the way to a seat does not take the seat's posture", () => {
  const game = parlour([supporter("stage", "stage", { enterable: true, contains: [chair("chair", "chair")] })]);
  game.do("sit on chair", "stand");
  expect([game.where("player"), game.posture()]).toEqual(["on stage", "standing"]);
});

test("a game's rules for ENTER hold for sitting", () => {
  const rules = [rule.check("enter: wet paint", {}, "The paint is wet.")];
  expect(parlour([chair("chair", "chair")], { rules }).refused("sit on chair")).toBe("The paint is wet.");
});

test("what is high is reached by standing on something, until it has been taken down", () => {
  const game = parlour([chair("chair", "chair"), thing("hat", "hat", { with: [High()] })]);
  game.do("sit on chair");
  expect(game.refused("take hat")).toBe("The hat is too high to reach from here.");
  game.do("stand on chair", "take hat", "get off", "drop hat", "take hat");
});

test("others are seen in their postures, which a move ends", () => {
  const game = parlour([man("bob", "Bob", { with: [Posture("lying")] })]);
  expect(game.do("look")).toContain("Bob (lying)");
  expect(game.do("x bob")).toBe("Bob is lying on the ground.");
  game.inRule((get) => move(get("bob"), get("yard")));
  expect(game.posture("bob")).toBe("standing");
});

test("one travels seated in a vehicle, and cannot stand in what is low", () => {
  const game = parlour([
    vehicle("cart", "cart"),
    container("crate", "crate", { enterable: true, with: [Suits(["sitting"])] }),
  ]);
  expect(game.refused("stand in crate")).toBe("The crate is no place for standing.");
  game.do("enter cart", "north");
  expect(game.posture()).toBe("sitting");
});

test("nobody gets on what another holds, however deep, though a part of them will do", () => {
  const game = parlour([
    man("bob", "Bob", { contains: [supporter("tray", "tray", { fixed: false, contains: [chair("stool", "stool")] })] }),
    chair("chair", "chair", { carriedBy: "player" }),
    animal("mule", "mule"),
    supporter("back", "back", { enterable: true, partOf: "mule" }),
  ]);
  expect(game.refused("sit on stool")).toBe("Bob would have to put the stool down first.");
  expect(game.inRule((get) => tryTo(get("bob"), "sit", get("chair")).ok)).toBe(false);
  expect(game.do("sit")).toBe("You sit down on the ground.");
  game.do("sit on back");
});

test("nobody lifts what holds an occupied seat, though a caged bird can be carried", () => {
  const seat = chair("chair", "chair", { contains: [man("bob", "Bob")] });
  const game = parlour([
    supporter("rug", "rug", { fixed: false, contains: [seat] }),
    container("cage", "cage", { contains: [animal("bird", "bird")] }),
  ]);
  expect(game.refused("take rug")).toBe("The rug is too heavy, with Bob there.");
  game.do("take cage");
});

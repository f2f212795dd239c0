import { anything, is, rule, say } from "rulewright";
import { container, copies, holdall, man, player, scenery, supporter, thing } from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import { start } from "./support.ts";

describe("take", () => {
  const game = () =>
    start([
      thing("anvil", "anvil", { fixed: true }),
      scenery("mural", "mural"),
      thing("jug", "jug", { parts: (id) => [thing(`${id}-handle`, "handle")] }),
      man("bob", "Bob", { contains: [thing("pipe", "pipe")] }),
      container("tub", "tub", { enterable: true }),
      thing("ring", "ring", { carriedBy: "player" }),
    ]);

  test.each([
    ["me", "You can't lift yourself."],
    ["bob", "Bob wouldn't care to be picked up."],
    ["handle", "The handle is part of the jug."],
    ["pipe", "Bob has the pipe, and keeps hold of it."],
    ["ring", "You have the ring already."],
    ["mural", "The mural can't be carried off."],
    ["anvil", "The anvil can't be carried off."],
  ])("refuses %s", (noun, reason) => {
    expect(game().refused(`take ${noun}`)).toBe(reason);
  });

  test("refuses what one is in", () => {
    const { do: act, refused } = game();
    act("enter tub");
    expect(refused("take tub")).toMatch(/get clear of the tub/);
  });

  test("all skips what cannot be had, and labels each result", () => {
    expect(game().do("take all")).toBe("jug: You take it.\ntub: You take it.");
  });
});

test("full hands are refused, unless there is a holdall to make room in", () => {
  const game = start([
    player({ capacity: 2 }),
    thing("cup", "cup"),
    thing("pen", "pen"),
    holdall("sack", "sack", { openable: true }),
  ]);
  game.do("take cup", "take sack");
  expect(game.refused("take pen")).toBe("You can't carry any more.");
  expect(game.do("open sack", "take pen")).toBe("(first putting the cup in the sack)\nYou take the pen.");
  expect([game.where("cup"), game.where("pen")]).toEqual(["in sack", "carried player"]);
});

test("what is dropped lands in what the actor is in, if there is room", () => {
  const game = start([
    container("tub", "tub", { enterable: true, capacity: 2 }),
    player({ contains: copies(2, thing("cup", "cup")) }),
  ]);
  game.do("enter tub", "drop cup");
  expect(game.where("cup-1")).toBe("in tub");
  expect(game.refused("drop cup")).toBe("There is no room left in the tub.");
});

describe("put", () => {
  const game = () =>
    start([
      container("box", "box", { capacity: 1, contains: [] }),
      container("tin", "tin", { openable: true }),
      container("safe", "safe", { locked: true, key: "pen", fixed: true }),
      supporter("bed", "bed", { spaceUnder: true }),
      thing("hat", "hat", { wornBy: "player" }),
      thing("pen", "pen"),
    ]);

  test("takes, doffs and opens first, and says so", () => {
    expect(game().do("put pen on bed")).toBe("(first taking the pen)\nYou put the pen on the bed.");
    expect(game().do("put hat in tin")).toBe(
      "(first taking off the hat)\n(first opening the tin)\nYou put the hat in the tin.",
    );
  });

  test("never tells of a step that was undone", () => {
    const { do: act, refused, where } = game();
    act("put pen in box");
    expect(refused("put hat in box")).toBe("There is no room left in the box.");
    expect(refused("put hat in safe")).toBe("The safe is locked.");
    expect(where("hat")).toBe("worn player");
  });

  test("makes no loops, and needs a fit place", () => {
    const { do: act, refused } = game();
    expect(refused("put box in box")).toBe("The box can't go in itself.");
    act("open tin", "put tin in box");
    expect(refused("put box in tin")).toBe("The box can't go in something that it holds.");
    expect(refused("put tin in box")).toBe("The tin is in the box already.");
    expect(refused("put hat on pen")).toBe("Nothing can go on the pen.");
    expect(refused("put hat behind bed")).toBe("Nothing can go behind the bed.");
    expect(act("put hat under bed", "look under bed")).toBe("Under the bed you find a hat.");
  });

  test("takes the coin that is not in there yet", () => {
    const { do: act, where } = start([container("box", "box"), copies(2, thing("coin", "coin"))]);
    act("put coin in box", "put coin in box");
    expect([where("coin-1"), where("coin-2")]).toEqual(["in box", "in box"]);
  });
});

test("an implicit step that a game turns aside stops the action", () => {
  const rules = [rule.instead("take: too hot", [anything, is("pie")], () => say("Too hot to hold."))];
  const game = start([thing("pie", "pie", { edible: true })], { rules });
  expect(game.refused("eat pie")).toBe("(first taking the pie)\nToo hot to hold.");
});

test("what is under a thing is hidden until looked for, or uncovered by lifting it", () => {
  const world = [thing("mat", "mat"), thing("key", "key", { under: "mat" })];
  const looking = start(world);
  expect(looking.play("take key").actions).toEqual([]);
  expect(looking.do("look under mat", "take key")).toBe("You take the key.");

  const lifting = start(world);
  expect(lifting.do("take mat")).toBe("You take the mat.\nThat uncovers a key.");
  expect(lifting.where("key")).toBe("in hall");
});

test("inventory nests, counts and notes", () => {
  const game = start([
    player({
      contains: [
        container("bag", "bag", { contains: copies(2, thing("loaf", "loaf of bread")) }),
        thing("torch", "torch", { lit: true }),
      ],
    }),
    thing("hat", "hat", { wornBy: "player" }),
  ]);
  expect(game.do("i")).toBe("You have:\n  a bag\n    two loaves of bread\n  a torch (lit)\n  a hat (worn)");
});

test("eating needs food, and ends it", () => {
  const game = start([thing("pear", "pear", { edible: true }), thing("rock", "rock")]);
  expect(game.refused("eat rock")).toBe("The rock isn't food.");
  game.do("eat pear");
  expect(game.where("pear")).toBe("nowhere");
});

test("clothes come off from the outside in, and only where they overlap", () => {
  const garment = (id, layer, ...covers) => thing(id, id, { wearable: { layer, covers } });
  const game = start([garment("vest", 1, "chest"), garment("coat", 2, "chest", "arms"), garment("cap", 1, "head")]);
  game.do("wear vest", "wear coat", "wear cap");
  expect(game.refused("wear cap")).toBe("You have the cap on already.");
  expect(game.do("remove vest")).toBe("(first taking off the coat)\nYou take the vest off.");
  expect(game.where("cap")).toBe("worn player");
  expect(game.refused("take off vest")).toBe("You aren't wearing the vest.");
});

import { Glow, Heard, makeNoise, overlooks, perceives, Senses, Smell, Sound, Soundproof } from "rulewright/lib/senses";
import { container, door, man, region, room, Standard, thing } from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const sensing = (things) => start(things, {}, [Standard, Senses]);
const corridor = (options) => [
  door("door", "door", options),
  room("hall", "Hall", { exits: { north: { to: "stair", via: "door" } } }),
  room("stair", "Stair", { exits: { up: "attic" } }),
  room("attic", "Attic"),
];
const clock = (carries, options) => thing("clock", "clock", { with: [Sound({ of: "ticking", carries })], ...options });

test.each([
  [2, { open: true }, true],
  [1, { open: true }, false],
  [2, {}, false],
  [3, {}, true],
  [9, { with: [Soundproof()] }, false],
])("a sound that carries %i rooms, from two away, through a door %o", (carries, options, isHeard) => {
  const game = sensing([...corridor(options), clock(carries, { in: "attic" })]);
  expect(game.do("listen")).toBe(isHeard ? "You hear ticking from the north." : "You hear nothing of note.");
  expect(game.inRule((get) => perceives(get("player"), "sound", get("clock")))).toBe(isHeard);
});

test("what is heard does not give away what is hidden", () => {
  const game = sensing([container("box", "box", { openable: true, contains: [clock(1)] })]);
  expect(game.do("listen to box")).toBe("You hear ticking from the box.");
  expect(game.do("open box", "listen")).toBe("You hear ticking from the clock.");
});

test("a shut door stops smell and light, which are obvious once it is open, even in the dark", () => {
  const lamp = thing("lamp", "lamp", {
    in: "attic",
    with: [Smell({ of: "paraffin", carries: 2, obvious: true }), Glow({ of: "a glimmer", carries: 2, obvious: true })],
  });
  const game = sensing([
    ...corridor().map((one) =>
      one.id === "stair" ? room("stair", "Stair", { dark: true, exits: { up: "attic" } }) : one,
    ),
    lamp,
  ]);
  expect(game.do("look")).not.toMatch(/paraffin|glimmer/);
  expect(game.do("open door", "look")).toContain(
    "You see a glimmer from the north. You smell paraffin from the north.",
  );
  expect(game.do("north")).toContain("You see a glimmer from above.");
});

test("a noise is told to players and recorded for all in earshot", () => {
  const game = sensing([...corridor(), man("bob", "Bob", { in: "stair" }), thing("vase", "vase", { in: "attic" })]);
  game.inRule((get) => makeNoise(get("vase"), "a crash", 2));
  expect(game.session.engine.facts(Heard).map(({ data }) => data.listener)).toEqual(["bob"]);
});

test("a window shows another room while it is clear, but nothing there can be read or reached", () => {
  const game = sensing([
    room("street", "Street"),
    thing("shutter", "shutter", { openable: true, with: [overlooks("street")] }),
    thing("sign", "sign", { in: "street", writing: "Eggs." }),
  ]);
  expect(game.play("x sign").actions).toEqual([]);
  expect(game.do("open shutter", "look through shutter")).toBe("Through the shutter you see a sign.");
  expect(game.refused("read sign")).toBe("The sign is too far away to make out in any detail.");
  expect(game.do("x sign")).not.toContain("Eggs");
  expect(game.refused("take sign")).toBe("The sign is too far away.");
});

test("the rooms of a region that overlooks itself see each other's doings", () => {
  const rooms = [
    region("green", "Green", { with: [overlooks("green")] }),
    room("hall", "West Green", { region: "green", exits: { east: "east" } }),
    room("east", "East Green", { region: "green" }),
  ];
  const game = sensing([...rooms, man("bob", "Bob", { in: "east" })]);
  expect(game.do("look east")).toBe("Further off, in East Green, you see Bob.");
  const { engine } = game.session;
  expect(engine.call("notices", engine.require("player"), engine.require("bob"))).toBe(true);
});

test("an author's slips are load errors", () => {
  expect(() => sensing([thing("window", "window", { with: [overlooks("hal")] })])).toThrow(/overlooks "hal".*"hall"/);
  expect(() => sensing([thing("bee", "bee", { with: [Sound({ of: "{if x}a hum" })] })])).toThrow("never closed");
});

test("a sound or a smell can be named, once it reaches the player", () => {
  const oven = thing("oven", "oven", { in: "stair", with: [Smell({ of: "new bread", carries: 1 })] });
  const game = sensing([...corridor(), clock(2, { in: "stair" }), oven]);
  for (const line of ["listen to the ticking", "x ticking", "listen to sound", "listen north"])
    expect(game.do(line), line).toBe("You hear ticking from the north.");
  for (const line of ["smell bread", "smell ticking", "listen to clock"])
    expect(game.play(line).actions, line).toEqual([]);
  expect(game.do("open door", "smell the bread")).toBe("You smell new bread from the north.");
});

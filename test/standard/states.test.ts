import { anything, is, rule } from "rulewright";
import { container, device, door, room, thing } from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { start } from "./support.ts";

test("opening reveals, and neither it nor closing is done twice", () => {
  const game = start([
    container("box", "box", { openable: true, contains: [thing("gem", "gem")] }),
    thing("rock", "rock"),
  ]);
  expect(game.refused("close box")).toBe("The box is shut already.");
  expect(game.do("open box")).toBe("You open the box, and find a gem.");
  expect(game.refused("open box")).toBe("The box is open already.");
  expect(game.refused("open rock")).toBe("The rock doesn't open.");
  game.do("shut box");
  expect(game.play("take gem").actions).toEqual([]);
});

const safe = () => [
  container("safe", "safe", { locked: true, key: "key", fixed: true }),
  thing("key", "key"),
  thing("pin", "pin"),
];

test("a lock needs its key, and is shut before it is locked", () => {
  const game = start(safe());
  expect(game.refused("open safe")).toBe("The safe is locked.");
  expect(game.refused("unlock safe with pin")).toBe("The pin doesn't fit the safe.");
  expect(game.refused("lock safe with key")).toBe("The safe is locked already.");
  expect(game.refused("unlock pin with key")).toBe("The pin has no lock.");
  game.do("unlock safe with key", "open safe");
  expect(game.refused("unlock safe with key")).toBe("The safe isn't locked.");
  expect(game.do("lock safe")).toBe("(with the key)\n(first closing the safe)\nYou lock the safe with the key.");
});

test("a key in hand is used unasked, and the steps read in the order done", () => {
  const game = start([
    room("hall", "Hall", { exits: { east: { to: "yard", via: "gate" } } }),
    room("yard", "Yard"),
    door("gate", "gate", { locked: true, key: "key" }),
    container("bag", "bag", { carriedBy: "player", contains: [thing("key", "key")] }),
  ]);
  expect(game.do("e").split("\n").slice(0, 3)).toEqual([
    "(first taking the key)",
    "(first unlocking the gate with the key)",
    "(first opening the gate)",
  ]);
});

test("a bolt needs no key, and a rule can make a master key", () => {
  const bolted = start([container("hutch", "hutch", { locked: true })]);
  expect(bolted.do("open hutch")).toBe("(first unlocking the hutch)\nYou open the hutch.");
  expect(bolted.play("lock hutch").actions).toMatchObject([{ name: "lock", args: ["hutch"], ok: true }]);

  const master = start(safe(), { rules: [rule.given("fits: the pin", [is("pin"), anything], () => true)] });
  expect(master.do("take pin", "open safe")).toMatch(/unlocking the safe with the pin/);
});

test("a device is switched on and off, and a bare switch does whichever it needs", () => {
  const game = start([device("fan", "fan"), thing("rock", "rock")]);
  expect(game.refused("turn off fan")).toBe("The fan is off already.");
  expect(game.refused("switch rock")).toBe("The rock has no switch.");
  expect(["switch fan", "switch fan"].map((line) => game.play(line).actions[0].name)).toEqual([
    "switchOn",
    "switchOff",
  ]);
  expect(game.do("use fan", "x fan")).toBe("The fan is switched on.");
});

test("unlock with one noun means the locked door, not an unbolted namesake", () => {
  const game = start([
    thing("oak", "oak door", { locked: true, key: "key" }),
    thing("pine", "pine door", { lockable: true }),
    thing("key", "key"),
  ]);
  expect(game.play("unlock door").question).toBe("What do you want to unlock the oak door with?");
});

import { anything, equals, rule, say } from "rulewright";
import { Combat } from "rulewright/lib/combat";
import { Death } from "rulewright/lib/death";
import { animal, man, player, room, Standard, Taking, thing } from "rulewright/lib/standard";
import { Health, Hostile, Pet, Statuses, Strikes } from "rulewright/lib/vocabulary";
import { Memories, Property, Timid, Witness, Witnesses } from "rulewright/lib/witnesses";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const hale = (max = 20) => [Health({ now: max, max }), Strikes({ min: 2, max: 2 })];
const bob = (parts = [], options = {}) => man("bob", "Bob", { with: [Witness(), ...hale(), ...parts], ...options });
const hen = (max, ...parts) => animal("hen", "hen", { with: [...hale(max), ...parts] });
const pie = (options = {}) => thing("pie", "pie", { with: [Property({ to: "bob" })], ...options });

function scene(things, modules = [Standard, Combat, Death, Witnesses], module = {}, dark = false) {
  const game = start(
    [
      room("hall", "Hall", { dark, exits: { north: "loft" } }),
      room("loft", "Loft"),
      player({ with: hale() }),
      ...things,
    ],
    module,
    modules,
  );
  return { ...game, memories: (id = "bob") => game.session.engine.require(id).maybe(Memories) };
}

test.each([[[Witnesses, Taking]], [[Standard, Witnesses]], [[Witnesses, Standard]]])(
  "a theft is remembered, and resented (%#)",
  (modules) => {
    const game = scene([bob(), pie(), thing("key", "key")], modules);
    expect(game.do("take key")).toBe("You take the key.");
    expect(game.do("take pie")).toBe('You take the pie.\n\nBob shouts, "Thief!"\nBob rounds on you.');
    expect(game.memories()).toEqual([{ deed: "theft", victim: "bob", culprit: "player" }]);
    expect(game.session.engine.require("bob").has(Hostile)).toBe(true);
  },
);

test.each([
  ["in another room", bob([], { in: "loft" })],
  ["asleep", bob([Statuses({ asleep: { turns: 9, strength: 1 } })])],
])("a witness %s knows nothing", (_, witness) => {
  const game = scene([witness, pie(), hen(2)]);
  game.do("take pie", "attack hen");
  expect(game.memories()).toBeUndefined();
});

test("nor does one in the dark", () => {
  const game = scene([bob(), animal("hen", "hen", { carriedBy: "player", with: hale() })], undefined, {}, true);
  game.do("attack hen");
  expect(game.memories()).toBeUndefined();
});

test.each([[[Combat, Death, Witnesses]], [[Witnesses, Death, Combat]]])(
  "violence and killing each draw one cry (%#)",
  (modules) => {
    const game = scene([bob(), hen(6)], modules);
    const cries = () => game.do("attack hen").match(/cries out/g)?.length ?? 0;
    expect([cries(), cries()]).toEqual([1, 0]);
    const killing = scene([bob(), hen(2)], modules);
    expect(killing.do("attack hen")).toContain("The hen dies.\n\nBob cries out in alarm.\nBob rounds on you.");
    expect(killing.memories().map(({ deed }) => deed)).toEqual(["violence", "death"]);
  },
);

test("killing the hostile is seen, and not minded", () => {
  const game = scene([bob(), hen(2, Hostile())]);
  expect(game.do("attack hen")).not.toContain("Bob");
  expect(game.memories().map(({ deed }) => deed)).toEqual(["fight", "death"]);
});

test("the timid flee", () => {
  const game = scene([bob([Timid()]), pie()]);
  expect(game.do("take pie")).toContain("Bob takes fright.\nBob goes north.");
  expect(game.where("bob")).toBe("in loft");
});

test("a pet answers each blow at its owner, and overlooks its owner's", () => {
  const dog = animal("dog", "dog", { with: [Witness(), Pet({ to: "player" }), Strikes({ min: 1, max: 1 })] });
  const game = scene([dog, hen(20)]);
  for (const line of ["attack hen", "wait"]) {
    const text = game.do(line);
    expect(text).toContain("You take 2 damage.\nThe dog strikes the hen.");
    expect(text).not.toContain("cries");
  }
});

test("a game's reaction takes the place of the library's", () => {
  const rules = [
    rule.given("react: a price", ["entity", equals("theft"), "entity", anything], () => say("Two pence.")),
  ];
  expect(scene([bob(), pie()], undefined, { rules }).do("take pie")).toBe("You take the pie.\n\nTwo pence.");
});

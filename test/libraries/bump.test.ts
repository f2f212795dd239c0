import { is, rule, say } from "rulewright";
import { Blocks, Bumping, Fragile } from "rulewright/lib/bump";
import { Combat } from "rulewright/lib/combat";
import { animal, container, man, player, room, Standard, thing, tryTo } from "rulewright/lib/standard";
import { Health, Hostile, Pet, Strikes } from "rulewright/lib/vocabulary";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const north = Blocks({ direction: "north" });
const blocked = (things, modules = [Standard, Bumping], module = {}, dark = false) =>
  start(
    [
      room("hall", "Hall", { dark, exits: { north: "loft", east: "yard" } }),
      room("loft", "Loft"),
      room("yard", "Yard"),
      ...things,
    ],
    module,
    modules,
  );
const rock = (options = {}) => thing("rock", "rock", { with: [north], ...options });
const orc = animal("orc", "orc", { with: [north, Hostile(), Health({ now: 4, max: 4 })] });

test.each([[[Bumping]], [[Standard, Bumping]], [[Bumping, Standard]]])(
  "an obstacle bars one way, and shows in the room (%#)",
  (modules) => {
    const game = blocked([rock()], modules);
    expect(game.refused("n")).toBe("The rock is in the way.");
    expect(game.do("e", "w")).toBe("Hall\n\nA rock blocks the way north.");
  },
);

test("what has been moved no longer blocks", () => {
  expect(blocked([rock()]).do("take rock", "drop rock", "n")).toBe("Loft");
});

test("what is pushable goes on ahead, once, however it is pushed", () => {
  for (const line of ["n", "push rock north"]) {
    const game = blocked([rock({ pushable: true })]);
    expect(game.do(line).match(/You (shove|push) the rock north/g)).toHaveLength(1);
    expect([game.where("rock"), game.where("player")]).toEqual(["in loft", "in loft"]);
  }
});

test("a second obstacle undoes the push of the first", () => {
  const game = blocked([rock({ pushable: true }), man("bob", "Bob", { with: [north] })]);
  expect(game.refused("n")).toBe("Bob doesn't stand aside.");
});

test("what is fragile breaks and spills, at the cost of the move", () => {
  const game = blocked([container("urn", "urn", { with: [north, Fragile()], contains: [thing("key", "key")] })]);
  expect(game.text("n")).toBe("You walk into the urn, and it falls to pieces.");
  expect(["urn", "key", "player"].map(game.where)).toEqual(["nowhere", "in hall", "in hall"]);
  game.do("n");
});

test("a pet lets only its owner by, and never blocks itself", () => {
  const game = blocked([animal("dog", "dog", { with: [north, Pet({ to: "player" })] }), man("bob", "Bob")]);
  expect(game.inRule((get) => tryTo(get("bob"), "go", "north").ok)).toBe(false);
  expect(game.do("n")).toBe("You change places with the dog.\n\nLoft");
  expect(game.inRule((get) => tryTo(get("dog"), "go", "north").ok)).toBe(true);
});

test.each([[[Bumping, Combat]], [[Combat, Bumping]]])("the hostile are attacked until they fall (%#)", (modules) => {
  const game = blocked([orc, player({ with: [Strikes({ min: 2, max: 2 })] })], modules);
  for (let blow = 0; blow < 2; blow++) expect(game.text("n")).toBe("You strike the orc.\nThe orc takes 2 damage.");
  expect(game.do("n")).toBe("Loft");
});

test("with no way to attack, the hostile only block", () => {
  expect(blocked([orc], [Bumping]).refused("n")).toBe("The orc doesn't stand aside.");
});

test("the dark hides what is in the way", () => {
  expect(blocked([orc], [Bumping, Combat], {}, true).refused("n")).toBe("You walk into something unseen.");
});

test("a game's rule can let someone by", () => {
  const vault = rule.given("bump: vault it", ["entity", is("rock"), "string"], () => {
    say("Over you go.");
    return true;
  });
  expect(blocked([rock()], undefined, { rules: [vault] }).do("n")).toBe("Over you go.\n\nLoft");
});

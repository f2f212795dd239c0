import { anything, equals, next, rule, tx } from "rulewright";
import { Combat, Thorns } from "rulewright/lib/combat";
import { animal, player, room, Standard, thing } from "rulewright/lib/standard";
import {
  Armour,
  Blessed,
  Cursed,
  Damaged,
  Health,
  Hostile,
  Material,
  Pet,
  Spoilt,
  Strikes,
  Struck,
  Undead,
  Werewolf,
} from "rulewright/lib/vocabulary";
import { describe, expect, test } from "vitest";
import { start } from "../standard/support.ts";

const hits = (amount) => Strikes({ min: amount, max: amount });
const health = (now = 20) => Health({ now, max: 20 });
const me = (...parts) => player({ with: [health(), hits(2), ...parts] });
const rat = (...parts) => animal("rat", "rat", { with: [health(), hits(3), ...parts] });
const sword = (...parts) => thing("sword", "sword", { carriedBy: "player", with: [hits(4), ...parts] });
const lost = (game, id) => 20 - game.session.engine.require(id).get(Health).now;

describe.each([
  ["alone", [Combat]],
  ["before Standard", [Combat, Standard]],
  ["after Standard", [Standard, Combat]],
])("%s", (_, modules) => {
  test("a blow is told before its cost, and its victim fights back", () => {
    expect(start([me(), rat()], {}, modules).do("attack rat")).toBe(
      "You strike the rat.\nThe rat takes 2 damage.\nThe rat turns on you.\n\nThe rat strikes you.\nYou take 3 damage.",
    );
  });

  test("what is not alive keeps the stock refusal", () => {
    expect(start([me(), thing("rock", "rock")], {}, modules).refused("attack rock")).toBe("Force won't help here.");
  });
});

const fight = (world, module = {}) => start(world, module, [Standard, Combat]);

test("the best weapon is used, counting its wear, unless another is named", () => {
  const axe = thing("axe", "axe", { carriedBy: "player", with: [hits(5), Spoilt({ by: "rust", degree: 2 })] });
  const game = fight([me(), rat(), axe, sword(), thing("club", "club", { with: [hits(1)] })]);
  expect(game.do("attack rat")).toContain("with the sword.\nThe rat takes 4");
  expect(game.do("attack rat with club")).toContain(
    "(first taking the club)\nYou strike the rat with the club.\nThe rat takes 1",
  );
});

test.each([
  ["a spoilt weapon", [Spoilt({ by: "rust", degree: 3 })], [], 1],
  ["a blessed weapon", [Blessed()], [], 5],
  ["a cursed weapon", [Cursed()], [], 3],
  ["silver on a werewolf", [Material("silver")], [Werewolf()], 8],
  ["silver on another", [Material("silver")], [], 4],
  ["iron on a werewolf", [Material("iron")], [Werewolf()], 4],
  ["a blessing on the undead", [Blessed()], [Undead()], 10],
  ["armour, after doubling", [Material("silver")], [Werewolf(), Armour({ points: 3 })], 5],
  ["armour too thick", [], [Armour({ points: 9 })], 0],
])("%s", (_, weapon, victim, cost) => {
  const game = fight([me(), rat(...victim), sword(...weapon)]);
  game.do("attack rat");
  expect(lost(game, "rat")).toBe(cost);
});

test("armour counts only when worn, less its wear, and only against blows", () => {
  const mail = thing("mail", "mail", {
    carriedBy: "player",
    wearable: true,
    with: [Armour({ points: 3 }), Spoilt({ by: "rust", degree: 1 })],
  });
  const game = fight([me(), rat(Hostile()), mail]);
  expect(game.do("wait")).toContain("You take 3 damage.");
  expect(game.do("wear mail")).toContain("You take 1 damage.");
  game.inRule(() => tx.record(Struck({ victim: "player", amount: 2, kind: "fire" })));
  expect(lost(game, "player")).toBe(6);
});

test("a game's exception joins the library's", () => {
  const rules = [
    rule.given("damage: halved", ["entity", "number", equals("blow"), "entity", anything], () => next<number>() / 2),
  ];
  const game = fight([me(), rat(), sword(Blessed())], { rules });
  game.do("attack rat");
  expect(lost(game, "rat")).toBe(2);
});

test("two thorny creatures prick once for each blow", () => {
  const game = fight([me(Thorns({ amount: 1 })), rat(Thorns({ amount: 5 }))]);
  game.do("attack rat");
  expect([lost(game, "player"), lost(game, "rat")]).toEqual([5 + 3, 2 + 1]);
});

test("the hostile attack a player's pets, but no others, nor where no player is", () => {
  const dog = (place) => animal(`${place}-dog`, "dog", { in: place, with: [health(), Pet({ to: "player" })] });
  const wolf = animal("wolf", "wolf", { in: "den", with: [health(), Hostile()] });
  const game = fight([
    room("den", "Den"),
    rat(Hostile()),
    animal("hen", "hen", { with: [health(), Pet({ to: "rat" })] }),
    dog("hall"),
    dog("den"),
    wolf,
  ]);
  game.do("wait", "wait");
  expect(["hall-dog", "den-dog", "hen"].map((id) => lost(game, id))).toEqual([6, 0, 0]);
});

test("a pet forgives its owner, and nobody attacks themselves", () => {
  const game = fight([me(), rat(Pet({ to: "player" }))]);
  expect(game.do("attack rat")).toBe("You strike the rat.\nThe rat takes 2 damage.");
  expect(game.refused("attack me")).toBe("You have enemies enough.");
});

test("wounds show, and health stops at nothing", () => {
  const game = fight([me(), rat(), sword(hits(7))]);
  expect(game.do("x rat")).not.toContain("wounded");
  expect(game.do("attack rat", "x rat")).toContain("The rat is wounded.");
  expect(game.do("attack rat", "x rat")).toContain("The rat is badly wounded.");
  expect(game.do("attack rat", "x rat")).toBe("The rat lies still.");
  expect(game.session.engine.facts(Damaged, { last: 1 })[0].data).toMatchObject({ amount: 6, left: 0, using: "sword" });
});

test("harm to what is gone or has no health does nothing", () => {
  const game = fight([thing("rock", "rock")]);
  game.inRule(() =>
    ["rock", "nobody"].map((victim) => tx.record(Struck({ victim, amount: 1, kind: "blow", by: "gone" }))),
  );
  expect(game.session.engine.facts(Damaged)).toEqual([]);
});

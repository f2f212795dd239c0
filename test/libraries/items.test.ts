import { anything, equals, refuse, rule, say, world } from "rulewright";
import { Items, Potion, potencyOf, potion, Scroll, scroll, Wand, wand } from "rulewright/lib/items";
import { animal, container, player, Standard, thing, tryTo } from "rulewright/lib/standard";
import {
  Blessed,
  beatitudeOf,
  Cursed,
  Exposed,
  Health,
  Spoilt,
  Strikes,
  Struck,
  statusOf,
} from "rulewright/lib/vocabulary";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const flask = (effect, ...parts) => potion("flask", "red potion", { with: [Potion({ effect }), ...parts] });
const page = (effect, ...parts) => scroll("page", "scroll", { with: [Scroll({ effect }), ...parts] });
const rod = (effect, charges) => wand("rod", "wand", { carriedBy: "player", with: [Wand({ effect, charges })] });

function cell(things, requires = [Items], module = {}) {
  const creatures = [
    player({ with: [Health({ now: 1, max: 20 })] }),
    animal("rat", "rat", { with: [Health({ now: 5, max: 5 })] }),
  ];
  const game = start([...creatures, ...things], module, requires);
  const { engine } = game.session;
  return { ...game, the: (id) => engine.require(id), data: (type) => engine.facts(type).map(({ data }) => data) };
}

test.each([[[Items]], [[Standard, Items]], [[Items, Standard]]])("the four verbs work (%#)", (requires) => {
  const dart = thing("dart", "dart", { carriedBy: "player", with: [Strikes({ min: 3, max: 3 })] });
  const game = cell([flask("healing"), page("confusion"), rod("sleep", 1), dart], requires);
  expect(game.do("quaff potion")).toBe(
    "(first taking the red potion)\nYou drain the red potion.\nYou look the better for it.",
  );
  expect(game.do("read scroll")).toContain("You read the scroll aloud, and it falls to dust.");
  expect(game.do("zap wand at rat")).toBe("You point the wand at the rat.");
  expect(game.do("throw dart at rat")).toBe("You throw the dart at the rat.");
  expect(["flask", "page", "dart"].map(game.where)).toEqual(["nowhere", "nowhere", "in hall"]);
  expect([statusOf(game.the("player"), "confused")?.turns, statusOf(game.the("rat"), "asleep")?.turns]).toEqual([6, 4]);
  expect(game.data(Struck)).toEqual([{ victim: "rat", amount: 3, kind: "blow", by: "player", using: "dart" }]);
  expect(game.data(Exposed)).toContainEqual({ thing: "dart", stimulus: "impact", source: "rat" });
});

test.each([
  [[Cursed()], 5],
  [[], 9],
  [[Blessed()], 13],
])("healing with %j leaves %i", (parts, health) => {
  const game = cell([flask("healing", ...parts)]);
  game.do("drink potion");
  expect(game.the("player").get(Health).now).toBe(health);
});

test.each([
  ["poison", "poisoned", 6],
  ["regeneration", "regenerating", 10],
])("a thrown potion of %s bursts on its target", (effect, status, turns) => {
  const game = cell([flask(effect)]);
  expect(game.do("throw potion at rat")).toContain("You throw the red potion at the rat, and it bursts.");
  expect([statusOf(game.the("rat"), status)?.turns, game.where("flask")]).toEqual([turns, "nowhere"]);
  expect(statusOf(game.the("player"), status)).toBeUndefined();
});

test("fire strikes and lights a creature, only exposes a thing, and spends a charge each time", () => {
  const game = cell([rod("fire", 2), thing("log", "log")]);
  game.do("zap wand at rat", "zap wand at log");
  expect(game.data(Struck)).toMatchObject([{ victim: "rat", kind: "fire", by: "player", using: "rod" }]);
  expect(game.data(Exposed).map(({ thing }) => thing)).toEqual(["rat", "log"]);
  expect(["rat", "log"].map((id) => statusOf(game.the(id), "burning")?.turns)).toEqual([2, undefined]);
  expect(game.refused("zap wand at rat")).toBe("The wand has nothing left to give.");
});

test.each([
  [[Cursed()], ["cursed", "cursed"]],
  [[], ["uncursed", "cursed"]],
  [[Blessed()], ["uncursed", "uncursed"]],
])("removeCurse with %j leaves what is worn and carried %j", (parts, expected) => {
  const game = cell([
    page("removeCurse", ...parts),
    thing("hat", "hat", { wearable: true, wornBy: "player", with: [Cursed()] }),
    thing("cup", "cup", { carriedBy: "player", with: [Cursed()] }),
  ]);
  game.do("read scroll");
  expect(["hat", "cup"].map((id) => beatitudeOf(game.the(id)))).toEqual(expected);
});

test("a new effect is one rule, in a module loaded before or after", () => {
  const hiccup = rule.given("takeEffect", [equals("hiccups"), anything, anything, anything], (_, __, item) =>
    say("Hic! ".repeat(potencyOf(item)).trim()),
  );
  const Hiccups = { name: "hiccups", rules: [hiccup] };
  for (const requires of [
    [Items, Hiccups],
    [Hiccups, Items],
  ])
    expect(cell([flask("hiccups")], requires).do("drink potion")).toMatch(/potion\.\nHic! Hic!$/);
  expect(cell([flask("nothing")]).do("drink potion")).toContain("Nothing seems to come of it.");
});

test("a misspelt effect is a load error, unless some rule takes any effect", () => {
  expect(() => cell([flask("haeling")])).toThrow(/"haeling", which no rule.*Did you mean "healing"/);
  const rules = [rule.given("takeEffect", ["string", anything, anything, anything], (effect) => say(effect))];
  expect(cell([flask("haeling")], [Items], { rules }).do("drink potion")).toContain("haeling");
});

test("an effect that refuses costs no charge", () => {
  const rules = [
    rule.check("takeEffect", [anything, anything, anything, anything], () => refuse("Magic is dead here.")),
  ];
  const game = cell([rod("fire", 1)], [Items], { rules });
  expect(game.refused("zap wand at rat")).toBe("Magic is dead here.");
  expect(game.the("rod").get(Wand).charges).toBe(1);
});

test("what is futile is refused", () => {
  const jar = container("jar", "jar", { openable: true, transparent: true, contains: [thing("fly", "fly")] });
  const game = cell([page("fire", Spoilt({ by: "water", degree: 1 })), rod("fire", 1), jar]);
  expect(game.refused("read scroll")).toBe("The scroll is too spoilt to read.");
  expect(game.refused("zap jar at rat")).toBe("The jar isn't a wand.");
  for (const line of ["zap wand at wand", "throw wand at wand", "throw wand at fly"])
    expect(game.refused(line)).toBe("You can't aim the wand there.");
});

test("any creature can use them", () => {
  const rules = [
    rule.given(
      "everyTurn",
      ["entity"],
      (me) => void tryTo(world.require("rat"), "throwAt", world.require("flask"), me),
    ),
  ];
  const game = cell([flask("poison")], [Items], { rules });
  expect(game.do("look")).toContain("The rat throws the red potion at you, and it bursts.");
  expect(statusOf(game.the("player"), "poisoned")).toBeDefined();
});

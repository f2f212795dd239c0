import { anything, is, rule, tx } from "rulewright";
import { Combat } from "rulewright/lib/combat";
import { Death, Explodes, Kills, Splits } from "rulewright/lib/death";
import { animal, container, man, player, Standard, thing, tryTo } from "rulewright/lib/standard";
import { Corpse, Damaged, Dead, Died, Health, Hostile, Strikes } from "rulewright/lib/vocabulary";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const health = (max) => Health({ now: max, max });
const me = player({ with: [health(10), Strikes({ min: 5, max: 5 })] });
const rat = (...parts) => animal("rat", "rat", { with: [health(4), ...parts] });
const fight = (world, module = {}) => start([me, ...world], module, [Standard, Combat, Death]);

test("alone, it answers a fatal fact once", () => {
  const game = start([rat()], {}, [Death]);
  for (const left of [1, 0, 0]) game.inRule(() => tx.record(Damaged({ victim: "rat", amount: 1, kind: "cold", left })));
  expect(game.session.engine.facts(Died).map(({ data }) => data)).toEqual([
    { victim: "rat", kind: "cold", place: "hall" },
  ]);
  expect(game.where("rat")).toBe("nowhere");
});

test.each([[[Standard, Combat, Death]], [[Death, Combat, Standard]]])(
  "a kill leaves a corpse, belongings and credit (%#)",
  (modules) => {
    const game = start([me, rat(), thing("key", "key", { carriedBy: "rat" })], {}, modules);
    expect(game.do("attack rat")).toBe(
      "You strike the rat.\nThe rat takes 4 damage.\nThe rat dies.\nThe rat leaves a key behind.",
    );
    expect(game.do("take corpse")).toBe("You take the rat corpse.");
    expect(game.where("key")).toBe("in hall");
    const { engine } = game.session;
    expect(engine.query(Corpse).map((one) => one.get(Corpse))).toEqual([{ of: "rat", worth: 4 }]);
    expect(engine.require("player").get(Kills).count).toBe(1);
    expect(game.inRule((get) => tryTo(get("rat"), "wait").rule)).toBe("death/act: not when dead");
  },
);

test("a named corpse keeps the name", () => {
  expect(fight([man("bob", "Bob", { with: [health(1)] })]).do("attack bob", "take corpse")).toBe(
    "You take the corpse of Bob.",
  );
});

test("explosions set each other off, and spare what is shut away", () => {
  const spore = animal("spore", "spore", { with: [health(2), Explodes({ amount: 3 })] });
  const jar = container("jar", "jar", {
    openable: true,
    transparent: true,
    contains: [animal("fly", "fly", { with: [health(1)] })],
  });
  const game = fight([rat(Explodes({ amount: 2 })), spore, jar]);
  expect(game.do("attack rat")).toContain("The spore bursts apart.");
  const { engine } = game.session;
  expect(engine.require("player").get(Health).now).toBe(5);
  expect(engine.query(Dead).map(String)).toEqual(["rat", "spore"]);
  expect(engine.query(Corpse)).toEqual([]);
});

test("splitting ends when there is too little to halve", () => {
  const game = fight([rat(Splits(), Strikes({ min: 0, max: 0 }))]);
  for (let blows = 0; blows < 7; blows++) game.do("attack rat");
  const { engine } = game.session;
  expect(
    engine
      .query(Splits)
      .map((one) => one.get(Health).max)
      .sort(),
  ).toEqual([1, 1, 1, 1, 2, 2, 4]);
  expect(engine.query(Corpse)).toHaveLength(4);
});

test("the player's death ends the story, and can be undone", () => {
  const game = fight([rat(Hostile(), Strikes({ min: 10, max: 10 }))]);
  const { text, ended } = game.play("wait");
  expect(text).toContain("You take 10 damage.\nYou die.");
  expect(ended).toBe("You have died");
  game.play("undo");
  expect(game.session.engine.query(Dead)).toEqual([]);
});

test("a rule can spare a creature", () => {
  const rules = [rule.instead("die: a second life", [is("rat"), anything], (one) => tx.patch(one, Health, { now: 1 }))];
  const game = fight([rat()], { rules });
  expect(game.do("attack rat")).not.toContain("dies");
  expect(game.where("rat")).toBe("in hall");
});

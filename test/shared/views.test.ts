import fc from "fast-check";
import { Observer, rule, tx } from "rulewright";
import { Combat } from "rulewright/lib/combat";
import { container, man, room, Standard, thing } from "rulewright/lib/standard";
import { Health, Hostile } from "rulewright/lib/vocabulary";
import { expect, test } from "vitest";
import { share } from "./support.ts";

const cave = (...things) => ({
  name: "cave",
  requires: [Standard],
  world: [
    room("mouth", "Mouth", {
      exits: { east: "deep" },
      contains: [thing("coin", "coin"), thing("lamp", "lamp", { lit: true }), container("box", "box"), ...things],
    }),
    room("deep", "Deep", { dark: true, contains: [thing("bone", "bone")] }),
  ],
});

/** What a client's snapshot and patches come to, without their ids. */
function appearancesOf({ messages }) {
  let entities = {};
  for (const { view, ops = [] } of messages) {
    if (view) entities = { ...view.entities };
    for (const { path, value } of ops) if (path.startsWith("/entities/")) entities[path.split("/")[2]] = value;
  }
  return Object.values(entities)
    .flatMap((one) => (one ? JSON.stringify(one) : []))
    .sort();
}

test("a player's patches come to the view that they are given on connecting again", { tags: ["long"] }, () => {
  const moves = ["e", "w", "take all", "take lamp", "drop lamp", "drop all", "put coin in box", "say hi"];
  const turns = fc.array(fc.tuple(fc.nat(2), fc.constantFrom(...moves)), { minLength: 15, maxLength: 25 });
  const property = fc.property(turns, (list) => {
    const { join, faults } = share(cave());
    const players = ["Ann", "Bob", "Cy"].map((name) => join(name, true));
    for (const [who, line] of list) players[who].play(line);
    for (const player of players) expect(appearancesOf(player)).toEqual(appearancesOf(join(player.name, true)));
    expect(faults).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test("foes are roused once a tick, not on every player's turn", () => {
  let rounds = 0;
  const troll = man("troll", "troll", { with: [Hostile(), Health({ now: 5, max: 5 })] });
  const rules = [
    rule.given("attack", [Hostile, Observer], () => void rounds++, { priority: 1 }),
    rule.given("makeCharacter", ["entity"], (one) => tx.set(one, Health({ now: 5, max: 5 }))),
  ];
  const players = share({ ...cave(troll), requires: [Standard, Combat], rules }).gather("Ann", "Bob", "Cy");
  const round = () => players.map((player) => player.play("wait"));
  round();
  rounds = 0;
  for (let count = 0; count < 4; count++) round();
  expect(rounds).toBe(4);
});

import { Characters, character } from "rulewright/lib/characters";
import { device, endStory, man, room, roomOf, rule, Standard } from "rulewright/lib/standard";
import { solve } from "rulewright/tools";
import { expect, test } from "vitest";

const bob = man("bob", "Bob", { in: "hall" });
const yard = room("yard", "Yard");
// In a smaller game than this, the solver tries even the shortcuts.
const switches = Array.from({ length: 21 }, (_, at) => device(`s${at}`, `switch${at}`, { in: "hall", fixed: true }));
const game = {
  requires: [Standard, Characters],
  world: [room("hall", "Hall", { exits: { east: yard } }), yard, bob, ...switches],
  characters: [character(bob, { obeys: ["goTo"] })],
  rules: [
    rule.given("everyTurn: Bob is out", { when: () => roomOf(bob()) === yard() }, () => endStory("Out", { won: true })),
  ],
};

test("an order to GO TO a room is tried, though the player's own GO TO is only a shortcut", () => {
  expect(solve({ modules: [game], quick: true }).walkthrough?.join()).toMatch(/Bob, go to Yard/);
});

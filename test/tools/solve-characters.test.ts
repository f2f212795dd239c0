import { Characters, character } from "rulewright/lib/characters";
import { container, device, endStory, man, room, roomOf, rule, Standard, thing } from "rulewright/lib/standard";
import { describeSolution, type Progress, solve } from "rulewright/tools";
import { describe, expect, test } from "vitest";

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

describe("a search that is cut short", () => {
  const seconds = 8;
  const cutShort = (obeys: boolean | string[]) => {
    const things = [thing("hat", "hat", { wearable: true, edible: true }), container("box", "box", { openable: true })];
    const world = [
      room("hall", "Hall", { exits: { east: yard }, contains: things }),
      yard,
      bob,
      ...switches.slice(0, 1),
    ];
    // However quick the machine, the time runs out here.
    const onProgress = (now: Progress): void => {
      if (now.hasWon && now.states > 100)
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000 * (seconds - now.seconds));
    };
    return solve({ modules: [{ ...game, world, characters: [character(bob, { obeys })] }], seconds, onProgress });
  };

  test("names a character who obeys anything", () => {
    expect(describeSolution(cutShort(true))).toMatch(
      /Why it did not finish:\n {2}Orders to bob, with \d+ verbs, are \d+%/,
    );
  });

  test("names only what changes, if they obey a few verbs", () => {
    expect(cutShort(["go", "take"]).growth).toEqual([
      expect.stringMatching(/^The states multiply.* hat\.location \(\d\)/),
    ]);
  });
});

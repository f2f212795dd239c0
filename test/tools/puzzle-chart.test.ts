import fc from "fast-check";
import { anything, is, pass, refuse, rule, world } from "rulewright";
import {
  award,
  door,
  endStory,
  holderOf,
  move,
  person,
  room,
  roomOf,
  scenery,
  schedule,
  score,
  thing,
} from "rulewright/lib/standard";
import { indexGame, indexPage } from "rulewright/tools";
import { expect, test } from "vitest";
import { rulewright } from "../cli/support.ts";
import { asking, game, isIn, keyAndDoor, patient, winWhen } from "./solve-games.ts";

const indexOf = (definition, puzzleSeconds = 60) => indexGame([definition], { puzzleSeconds });
const holds = (id) => holderOf(world.require(id))?.id === "player";

/** By its text, the texts of the steps that each needs. */
function chartOf(definition) {
  const { steps } = indexOf(definition).puzzles;
  return Object.fromEntries(steps.map(({ text, needs }) => [text, needs.map((at) => steps[at].text).sort()]));
}

const vault = (...rules) =>
  game({
    world: [
      room("hall", "Hall", { exits: { north: { to: "passage", via: "gate" }, east: "shed", west: "pond" } }),
      room("shed", "Shed", { contains: [thing("key", "key")] }),
      room("pond", "Pond", { contains: [thing("pearl", "pearl"), person("dog", "dog")] }),
      room("passage", "Passage", { exits: { north: "vault" } }),
      room("vault", "Vault", { contains: [thing("crown", "crown")] }),
      door("gate", "gate", { locked: true, key: "key" }),
    ],
    rules: [winWhen(() => holds("pearl") && holds("crown")), ...rules],
  });

function expectTwoBranches(chart) {
  const before = (text) => chart[text].flatMap((need) => [need, ...before(need)]);
  expect(chart.Victory).toEqual(["take crown", "take pearl"]);
  expect(before("take pearl")).toEqual([]);
  expect(before("take crown")).toContain("take key");
  expect(before("take crown")).not.toContain("take pearl");
  expect(Object.keys(chart).filter((text) => text.startsWith("go "))).toEqual([]);
}

test("a step beyond a locked door comes after its key, and another puzzle stands beside them", () => {
  expectTwoBranches(chartOf(vault()));
  expect(indexOf(vault()).puzzles.steps).toContainEqual({
    kind: "command",
    text: "take key",
    place: "Shed",
    needs: [],
  });
});

test("a follower, and a rule that only looks at what is held, chain nothing together", () => {
  const follows = rule.given(
    "everyTurn: the dog follows",
    ["entity"],
    (player) => void move(world.require("dog"), roomOf(player)),
  );
  const looks = rule.check(
    "take: a glance",
    ["entity", "entity"],
    () => void [holds("pearl"), holds("crown"), isIn("dog", "hall")],
  );
  expectTwoBranches(chartOf(vault(follows, looks)));
});

test("timers and scenes that the win waits for are steps", () => {
  const fuse = game({
    world: [room("cell", "Cell", { contains: [scenery("fuse", "fuse")] })],
    rules: [
      rule.given("pull: fuse", ["entity", is("fuse")], () => {
        award(1, "the fuse");
        schedule(2, "explode");
      }),
      rule.given("explode", [], () => endStory("Victory", { won: true })),
    ],
  });
  expect(chartOf(fuse)).toEqual({ "pull fuse": [], explode: ["pull fuse"], Victory: ["explode"] });
  expect(chartOf(patient).Victory).toEqual(["night ends"]);
});

test("a scene that only runs alongside is no step", () => {
  const scenes = { dusk: { begins: () => true, lasts: { turns: 1 } }, night: { after: "dusk" } };
  const chart = chartOf({ ...vault(), scenes });
  expectTwoBranches(chart);
  expect(Object.keys(chart).filter((text) => /dusk|night/.test(text))).toEqual([]);
});

test("a walk that waits for several puzzles is a step", () => {
  const gems = ["ruby", "opal", "jade"];
  const toll = game({
    world: [
      room("hall", "Hall", { exits: { east: "vault" }, contains: gems.map((id) => thing(id, id)) }),
      room("vault", "Vault", { contains: [thing("crown", "crown")] }),
    ],
    rules: [
      rule.check("go: the toll", ["entity", anything], () => (gems.every(holds) ? undefined : refuse("No."))),
      winWhen(() => holds("crown")),
    ],
  });
  expect(chartOf(toll)).toMatchObject({
    "go east": ["take jade", "take opal", "take ruby"],
    "take crown": ["go east"],
  });
});

test("steps that count only by their points are needed by the win, and not by each other", () => {
  const bells = game({
    world: [room("cell", "Cell", { contains: ["bell", "gong"].map((id) => scenery(id, id)) })],
    rules: [
      ...["bell", "gong"].map((id) => rule.given(`push: ${id}`, ["entity", is(id)], () => void award(1, id))),
      rule.given("pray: for two points", ["entity"], () => (score() === 2 ? endStory("Victory", { won: true }) : pass)),
    ],
  });
  expect(chartOf(bells)).toEqual({
    "push bell": [],
    "push gong": [],
    pray: ["push bell", "push gong"],
    Victory: ["pray"],
  });
});

test("a command is shown with its answers", () => {
  expect(chartOf(asking).Victory).toEqual(["push button > yes > no"]);
});

test("with no win the page says so, and with no time there is no section", () => {
  const index = indexOf(keyAndDoor({ key: "spare" }), 2);
  expect(index.puzzles).toMatchObject({ steps: [], walkthrough: null });
  expect(indexPage(index)).toContain("There is no chart. No win was found");
  expect(indexPage(indexOf(vault(), 0))).not.toContain('id="puzzles"');
});

test("the command charts unless it is told not to", () => {
  const puzzlesWith = (time) =>
    JSON.parse(rulewright(["index", "cloak", "--json", "--puzzle-time", time]).stdout).puzzles;
  expect(puzzlesWith("60").steps.at(-1).kind).toBe("win");
  expect(puzzlesWith("0")).toBeNull();
});

test("in any chart each box is below those that it needs, none overlap, and words stay text", () => {
  const index = indexOf(vault(), 0);
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(), { maxLength: 3 }), { minLength: 1, maxLength: 25 }), (picks) => {
      const needs = picks.map((some, at) => (at === 0 ? [] : [...new Set(some.map((pick) => pick % at))]));
      const steps = needs.map((own) => ({ kind: "command", text: "<b>", place: "<b>", needs: own }));
      const page = indexPage({ ...index, puzzles: { steps, walkthrough: [], whyNone: null } });
      const boxes = Array.from(
        page.matchAll(/class="step command" transform="translate\((\S+) (\S+)\)"/g),
        ([, x, y]) => [Number(x), Number(y)],
      );
      expect(boxes).toHaveLength(steps.length);
      expect(page).not.toContain("<b><");
      for (const [at, [x, y]] of boxes.entries()) {
        for (const need of needs[at]) expect(boxes[need][1]).toBeLessThan(y);
        expect(boxes.filter((box) => box[1] === y && Math.abs(box[0] - x) < 150)).toHaveLength(1);
      }
    }),
    { seed: 1, numRuns: 25 },
  );
});

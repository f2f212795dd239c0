import { createEnvironment } from "rulewright/agents";
import { createSession } from "rulewright/story";
import { expect, test } from "vitest";
import { kitchen } from "../../game/kitchen/index.ts";

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 10) }, (_, at) => at + 1);
const SMALL = { rooms: 1, ingredients: 1, distractors: 0, doors: false, containers: false };
const LEVELS = [
  {},
  SMALL,
  { rooms: 2, ingredients: 4, cutting: false, carryLimit: 3 },
  { rooms: 3, cooking: false, doors: false },
  { rooms: 7, ingredients: 4, cutting: false, cooking: false, containers: false, carryLimit: 2 },
  { rooms: 10, ingredients: 5, distractors: 15, carryLimit: 2 },
];

const open = (settings) => createEnvironment({ modules: [kitchen(settings)], allow: ["walkthrough"] });

function followGoldPath(env) {
  let step = env.step("walkthrough");
  for (const line of step.text.split("\n")) {
    expect(step.actions).toContain(line);
    step = env.step(line);
  }
  return step;
}

test.each(LEVELS)("with %j, the gold path is made of listed actions, and wins with every point", (settings) => {
  const env = open(settings);
  for (const seed of SEEDS) {
    env.reset(seed);
    expect(followGoldPath(env)).toMatchObject({ done: true, won: true, score: kitchen(settings).story.maxScore });
  }
});

test.each(LEVELS)("with %j, the gold path still wins after aimless moves", (settings) => {
  const env = open(settings);
  for (const seed of SEEDS) {
    let step = env.reset(seed);
    for (let move = 1; move <= 20; move++) {
      const safe = step.actions.filter((line) => /^(go|take|drop|put|open|close) /.test(line));
      step = env.step(safe[(seed * 31 + move * move * 17) % safe.length]);
    }
    expect(followGoldPath(env)).toMatchObject({ won: true, score: kitchen(settings).story.maxScore });
  }
});

test("the short list has each step of the gold path", () => {
  const env = open({});
  env.reset(1);
  for (const line of env.step("walkthrough").text.split("\n")) {
    expect(env.suggestions()).toContain(line);
    env.step(line);
  }
});

test("the seed decides the task", () => {
  const env = open({});
  const paths = [1, 2, 3, 1].map((seed) => {
    env.reset(seed);
    return env.step("walkthrough").text;
  });
  expect(new Set(paths).size).toBe(3);
  expect(paths[3]).toBe(paths[0]);
});

test("of the ways to cut, cook or eat an ingredient, all but the recipe's lose", () => {
  const env = open(SMALL);
  env.reset(1);
  const { text, actions } = env.step("walkthrough");
  const ways = actions.filter((line) => /^(slice|chop|dice|fry|roast|eat) /.test(line));
  expect(ways).toHaveLength(6);
  for (const line of ways) {
    expect(env.fork().step(line), line).toMatchObject({ done: !text.split("\n").includes(line), won: false });
  }
});

test("an ingredient scores only the first time that it is taken", () => {
  const env = open(SMALL);
  env.reset(1);
  const food = env.step("examine cookbook").text.match(/- (\w+)/)[1];
  expect(["take", "drop", "take"].map((verb) => env.step(`${verb} ${food}`).reward)).toEqual([1, 0, 0]);
});

test("the carrying limit holds", () => {
  const session = createSession({ modules: [kitchen({ ...SMALL, carryLimit: 2 })], seed: 1 });
  expect(session.play("take all").text).toContain("can't carry any more");
});

test.each([
  [{ rooms: 11 }, "rooms"],
  [{ carryLimit: 1 }, "carryLimit"],
  [{ room: 2 }, '"room"'],
])("the settings %j are refused by name", (settings, name) => {
  expect(() => kitchen(settings)).toThrow(name);
});

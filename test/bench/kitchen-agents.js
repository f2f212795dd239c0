// Prints how a random agent and a tabular Q-learner do in the kitchen. It is seeded, so every run prints the same.
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { kitchen } from "../../dist/game/kitchen/index.js";
import { createEnvironment } from "../../dist/src/environment/index.js";
import { range } from "./measure.js";

const PLAIN = { doors: false, containers: false };
const LEVELS = {
  small: { ...PLAIN, rooms: 1, ingredients: 1, distractors: 0 },
  medium: { ...PLAIN, rooms: 3, ingredients: 2, distractors: 2 },
  default: {},
};
const TASKS = range(Number(process.env.TASKS ?? 10)).map((at) => at + 1);
const EPISODES = Number(process.env.EPISODES ?? 200);
const RANDOM_EPISODES = 20;
const MAX_STEPS = 50;
const [RATE, DISCOUNT, EXPLORATION] = [0.5, 0.9, 0.1];

const generator = xoroshiro128plus(1);
generator.jump();
const chance = () => uniformFloat64(generator);
const pick = (items) => items[Math.floor(chance() * items.length)];

/** Gives the last step, and each move on the way. */
function playEpisode(env, seed, choose) {
  const moves = [];
  let step = env.reset(seed);
  while (!step.done && moves.length < MAX_STEPS) {
    const line = choose(step);
    const next = env.step(line);
    moves.push({ step, line, next });
    step = next;
  }
  return { ...step, moves };
}

/** Trains on one task, and then plays it once with no exploration. */
function learn(env, seed) {
  const table = new Map();
  // The state is only what the agent is shown: its score and its list of actions.
  const valuesAt = ({ score, actions }) => {
    const state = `${score} ${actions}`;
    if (!table.has(state)) table.set(state, new Map(actions.map((line) => [line, 0])));
    return table.get(state);
  };
  const bestValue = (step) => Math.max(...valuesAt(step).values());
  const greedy = (step) => {
    const [values, best] = [valuesAt(step), bestValue(step)];
    return pick(step.actions.filter((line) => values.get(line) === best));
  };
  for (let episode = 0; episode < EPISODES; episode++) {
    const { moves } = playEpisode(env, seed, (step) => (chance() < EXPLORATION ? pick(step.actions) : greedy(step)));
    // Backwards, so that a reward reaches the first move in one pass.
    for (const { step, line, next } of moves.reverse()) {
      const future = next.done ? (next.won ? 0 : -1) : bestValue(next);
      const values = valuesAt(step);
      values.set(line, values.get(line) + RATE * (next.reward + DISCOUNT * future - values.get(line)));
    }
  }
  return playEpisode(env, seed, greedy);
}

function followGoldPath(modules, seed) {
  const env = createEnvironment({ modules, allow: ["walkthrough"] });
  env.reset(seed);
  const lines = env.step("walkthrough").text.split("\n");
  return playEpisode(env, seed, () => lines.shift());
}

for (const [level, settings] of Object.entries(LEVELS)) {
  const modules = [kitchen(settings)];
  const env = createEnvironment({ modules, text: false });
  const agents = {
    random: (seed) => range(RANDOM_EPISODES).map(() => playEpisode(env, seed, ({ actions }) => pick(actions))),
    "Q-learner": (seed) => learn(env, seed),
    "gold path": (seed) => followGoldPath(modules, seed),
  };
  for (const [agent, play] of Object.entries(agents)) {
    const episodes = TASKS.flatMap(play);
    const mean = (read) => (episodes.reduce((sum, one) => sum + read(one), 0) / episodes.length).toFixed(1);
    const wins = `${episodes.filter(({ won }) => won).length} of ${episodes.length}`;
    const score = `${mean(({ score }) => score)} of ${modules[0].story.maxScore}`;
    console.log(`| ${level} | ${agent} | ${wins} | ${score} | ${mean(({ moves }) => moves.length)} |`);
  }
}

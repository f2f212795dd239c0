// An agent that takes listed actions at random, with text on.
import assert from "node:assert/strict";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { createEnvironment } from "../../dist/src/environment/index.js";
import { loadGame } from "../../dist/src/node/load.js";
import { informTurn } from "./commands.js";
import { cpuMs, measure, range } from "./measure.js";

const WARMING_STEPS = 50_000;

/** Gives a function that takes so many steps. Each episode has a new seed, and its own random choices. */
async function agentIn(game, episodeLength) {
  const environment = createEnvironment({ modules: await loadGame(game) });
  const choices = xoroshiro128plus(1);
  let [step, taken, seed] = [undefined, 0, 0];
  const walk = (count) => {
    for (let done = 0; done < count; done++) {
      if (step === undefined || step.done || taken === episodeLength) [step, taken] = [environment.reset(++seed), 0];
      step = environment.step(step.actions[uniformInt(choices, 0, step.actions.length - 1)]);
      taken++;
      assert.notEqual(step.text, "");
    }
  };
  return { environment, walk };
}

export async function warmStep(game, episodeLength) {
  const { walk } = await agentIn(game, episodeLength);
  walk(WARMING_STEPS);
  return [...measure(walk), informTurn(10, 10)];
}

export async function firstSteps() {
  const { walk } = await agentIn("lighthouse", 100);
  return [cpuMs(walk, 1000) * 1000, informTurn(10, 10)];
}

export async function firstList() {
  const { environment } = await agentIn("lighthouse", 100);
  return [cpuMs(() => assert.ok(environment.reset(1).actions.includes("go north"))) * 1e6, 100e6];
}

/** Each is followed by a step in a game under way, so that the next has something to copy or to put back. */
export async function withStep(kind) {
  const { environment } = await agentIn("lighthouse", 100);
  const start = environment.fork();
  start.reset(1);
  for (const line of ["north", "north", "west", "take lantern"]) start.step(line);
  const once = {
    fork: () => assert.match(start.fork().step("east").text, /Yard/),
    reset: (seed) => assert.match(environment.reset(seed) && environment.step("north").text, /Cliff Steps/),
  }[kind];
  return [...measure((count) => range(count).map(once)), informTurn(10, 10)];
}

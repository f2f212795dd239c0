// Times random play of the kitchen through `rulewright env`, by the clock on the client's side.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { median, range } from "./measure.js";

const MAIN = join(import.meta.dirname, "../../dist/src/cli/bin.cjs");
const ROUNDS = 5;
const ROUND_MS = 1000;
const MAX_STEPS = 50;

async function requestsASecond(size, options) {
  const child = spawn(process.execPath, [MAIN, "env", "kitchen", ...options], { stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  const generator = xoroshiro128plus(1);
  let latest = range(size).map(() => ({ done: true }));
  let [sent, seed] = [0, 0];

  async function advance() {
    const requests = latest.map(({ done, actions }, env) =>
      done || (sent + env) % MAX_STEPS === 0
        ? { op: "reset", env, seed: ++seed }
        : { op: "step", env, line: actions[uniformInt(generator, 0, actions.length - 1)] },
    );
    sent++;
    child.stdin.write(`${JSON.stringify(size === 1 ? requests[0] : requests)}\n`);
    latest = [JSON.parse((await replies.next()).value)].flat();
    for (const { error } of latest) if (error) throw new Error(error.message);
  }

  await advance();
  const rates = [];
  // The first round only warms the code.
  for (let round = 0; round <= ROUNDS; round++) {
    const [start, before] = [performance.now(), sent];
    while (performance.now() - start < ROUND_MS) await advance();
    if (round > 0) rates.push(((sent - before) * size * 1000) / (performance.now() - start));
  }
  child.stdin.end();
  return Math.round(median(rates));
}

for (const size of [1, 32]) {
  const [withText, without] = [await requestsASecond(size, []), await requestsASecond(size, ["--no-text"])];
  console.log(`${size} to a line: ${withText} requests a second, or ${without} with --no-text`);
}

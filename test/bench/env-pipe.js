// Times random play of the kitchen through `rulewright env`, by the clock and by the CPU time of both processes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { range, time } from "./measure.js";

const MAIN = join(import.meta.dirname, "../../dist/src/cli/bin.cjs");
const REPORT_CPU = 'data:text/javascript,process.on("message", () => process.send(process.cpuUsage()))';
const REQUESTS = 1600;
const MAX_STEPS = 50;

async function timeRequests(size, options) {
  const args = ["--import", REPORT_CPU, MAIN, "env", "kitchen", ...options];
  const child = spawn(process.execPath, args, { stdio: ["pipe", "pipe", "inherit", "ipc"] });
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

  async function timesAfterRound() {
    for (let done = 0; done < REQUESTS; done += size) await advance();
    child.send("cpu");
    const [[theirs], ours] = [await once(child, "message"), process.cpuUsage()];
    return [performance.now() * 1e6, (theirs.user + theirs.system + ours.user + ours.system) * 1e3];
  }

  // The first round only warms the code.
  const [before, after] = [await timesAfterRound(), await timesAfterRound()];
  child.stdin.end();
  return after.map((ns, at) => time((ns - before[at]) / REQUESTS));
}

for (const options of [[], ["--no-text"]]) {
  for (const size of [1, 32]) {
    const [clock, cpu] = await timeRequests(size, options);
    console.log(`| ${size} | ${options.join(" ")} | ${cpu} | ${clock} |`);
  }
}

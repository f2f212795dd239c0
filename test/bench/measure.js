const ROUNDS = 7;
const ROUND_MS = 150;

export function cpuMs(run, count) {
  const start = process.cpuUsage();
  run(count);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** Doubles the count until a round takes long enough, which also warms the code. */
function calibrate(run) {
  let count = 1;
  while (cpuMs(run, count) < ROUND_MS) count *= 2;
  return count;
}

/** The median CPU nanoseconds per operation of each `run(count)`, taking turns so that all meet the same noise. */
export function measure(...runs) {
  const counts = runs.map((run) => Math.max(calibrate(run), calibrate(run)));
  const samples = runs.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, run] of runs.entries()) samples[at].push((cpuMs(run, counts[at]) * 1e6) / counts[at]);
  }
  return samples.map(median);
}

export const median = (times) => times.toSorted((left, right) => left - right)[times.length >> 1];

export const range = (length) => Array.from({ length }, (_, at) => at);

/** Every index below `length` in a fixed, scattered order, so that no side gains from walking memory in a line. */
export const scattered = (length) => range(length).map((at) => (at * 7919) % length);

export function time(ns) {
  const [scale, unit] = ns >= 1e6 ? [1e6, "ms"] : ns >= 1e3 ? [1e3, "µs"] : [1, "ns"];
  return `${Number((ns / scale).toPrecision(3))} ${unit}`;
}

const SLOW_NS = 1e9;
/** The first work in a process has to wait for the compiler. */
let warmingMs = 1200;

/** CPU nanoseconds for one call of `work`, which may be async. Unless it is very slow, a first round warms the code. */
export async function costOf(work) {
  const round = async (leastMs) => {
    const start = process.cpuUsage();
    for (let done = 1; ; done++) {
      await work();
      const { user, system } = process.cpuUsage(start);
      if (user + system >= leastMs * 1000) return ((user + system) * 1000) / done;
    }
  };
  const cold = await round(warmingMs);
  warmingMs = ROUND_MS / 2;
  return cold > SLOW_NS ? cold : round(ROUND_MS);
}

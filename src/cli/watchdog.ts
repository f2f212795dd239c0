// Rules are synchronous, so one that loops stops every player, and even the signals that would end the server.
// Only another thread can notice. This file is that thread too.
import { writeSync } from "node:fs";
import { Session } from "node:inspector";
import { isMainThread, Worker, workerData } from "node:worker_threads";

const BEAT_MILLISECONDS = 250;
const MOST_FRAMES = 12;

interface Watch {
  readonly missedBeats: Int32Array;
  readonly seconds: number;
}

/** Kills this process if it is ever busy for so long, so that whatever supervises it can start another. */
export function watchForLoops(seconds: number): void {
  const watch: Watch = { missedBeats: new Int32Array(new SharedArrayBuffer(4)), seconds };
  setInterval(() => Atomics.store(watch.missedBeats, 0, 0), BEAT_MILLISECONDS).unref();
  new Worker(new URL(import.meta.url), { workerData: watch }).unref();
}

/** Beats are counted and not timed, so that a machine that has slept is not taken for one that is stuck. */
function keepWatch({ missedBeats, seconds }: Watch): void {
  const timer = setInterval(() => {
    if (Atomics.add(missedBeats, 0, 1) * BEAT_MILLISECONDS < seconds * 1000) return;
    clearInterval(timer);
    // A worker's console writes by way of the thread that is stuck.
    writeSync(
      2,
      `The game has been busy for ${seconds} seconds, so the server is stopping. A rule may be in a loop.\n`,
    );
    reportAndKill();
  }, BEAT_MILLISECONDS);
}

function reportAndKill(): void {
  const kill = (): void => void process.kill(process.pid, "SIGKILL");
  setTimeout(kill, 2000);
  const session = new Session();
  session.connectToMainThread();
  session.on("Debugger.paused", () => {
    const expression = `new Error().stack.split("\\n").slice(2, ${MOST_FRAMES + 2}).join("\\n")`;
    session.post("Runtime.evaluate", { expression }, (_, answer) => {
      writeSync(2, `${answer?.result.value ?? ""}\n`);
      kill();
    });
  });
  session.post("Debugger.enable");
  session.post("Debugger.pause");
}

if (!isMainThread) keepWatch(workerData);

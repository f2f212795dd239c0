// Rules are synchronous, so only another thread can notice that one is taking long. By way of Node's inspector, it has
// this thread pause wherever it is and decide whether to go on. Nothing listens on a port.
import { Session } from "node:inspector";
import { Worker } from "node:worker_threads";

export const BEAT_MILLISECONDS = 50;

/** How often the event loop shows that it is turning, and the beats without that after which it is looked into. */
const PULSE_MILLISECONDS = 200;
const BEATS_WITHOUT_PULSE = 6;

// Places in the shared memory.
const PLACES = {
  /** A number for the work under way, or 0. */
  work: 0,
  /** 1 while the other thread is connected. */
  connected: 1,
  /** How many more beats may pass without a pulse. */
  grace: 2,
};

interface Orders {
  readonly shared: Int32Array;
  readonly places: typeof PLACES;
  readonly expression: string;
  readonly milliseconds: number;
}

/** The other thread. It is run as text, so that it needs no file of its own, and can use nothing outside itself. */
async function keepWatch(): Promise<void> {
  const { shared, places, expression, milliseconds }: Orders =
    process.getBuiltinModule("node:worker_threads").workerData;
  const { setTimeout } = process.getBuiltinModule("node:timers/promises");
  // Waiting for the inspector would not keep the thread alive.
  setInterval(Date.now, 2 ** 30);
  for (let last = 0; ; last = Atomics.load(shared, places.work)) {
    await setTimeout(milliseconds);
    Atomics.store(shared, places.connected, 1);
    const work = Atomics.load(shared, places.work);
    const hasPulse = Atomics.sub(shared, places.grace, 1) > 0;
    if (work === 0 ? !hasPulse : work === last) {
      const session = new (process.getBuiltinModule("node:inspector/promises").Session)();
      session.connectToMainThread();
      const { result } = await session.post("Runtime.evaluate", { expression });
      if (result.value === true) await session.post("Runtime.terminateExecution");
      session.disconnect();
    }
    Atomics.store(shared, places.connected, 0);
    Atomics.notify(shared, places.connected);
  }
}

export interface Judge {
  /** Asked every beat of a long piece of work, from the middle of it. */
  shouldCut(): boolean;
  /** Asked in the same way when anything else holds up the event loop. A cut then unwinds to the event loop. */
  shouldCutLoose(): boolean;
  onPulse(): void;
  onError(error: unknown): void;
}

/** Runs work that can be cut off at any point. `node:vm` can too, but starts a thread for each call. */
export class Interrupter {
  private readonly shared = new Int32Array(new SharedArrayBuffer(12));
  private readonly session = new Session();
  private readonly worker: Worker;
  /** The inspector can reach only what is global. A process may have several copies of this file. */
  private readonly global = `rulewright${Math.floor(Math.random() * 2 ** 32)}`;
  private readonly call = { expression: this.expressionFor("enter") };
  private enter = (): void => {};
  private count = 0;
  private isCutting = false;

  private depth = 0;
  private readonly pulse: NodeJS.Timeout;

  constructor({ shouldCut, shouldCutLoose, onPulse, onError }: Judge) {
    this.shared[PLACES.grace] = BEATS_WITHOUT_PULSE;
    this.pulse = setInterval(() => {
      Atomics.store(this.shared, PLACES.grace, BEATS_WITHOUT_PULSE);
      onPulse();
    }, PULSE_MILLISECONDS).unref();
    const check = (): boolean => {
      if (this.depth === 0) return shouldCutLoose();
      this.isCutting = this.shared[PLACES.work] !== 0 && shouldCut();
      return this.isCutting;
    };
    Object.defineProperty(globalThis, this.global, { configurable: true, value: { check, enter: () => this.enter() } });
    this.session.connect();
    const workerData: Orders = {
      shared: this.shared,
      places: PLACES,
      expression: this.expressionFor("check"),
      milliseconds: BEAT_MILLISECONDS,
    };
    // It must not load what this process was told to.
    this.worker = new Worker(`(${keepWatch})()`, { eval: true, workerData, env: {}, execArgv: [] });
    this.worker.on("error", onError).unref();
    process.on("exit", this.awaitDisconnection);
  }

  /** Tells whether `work` came to its end, which must not be a throw. If not, no `finally` block in it has run. */
  runOrCut(work: () => void): boolean {
    const { depth } = this;
    let hasEnded = false;
    this.enter = () => {
      work();
      hasEnded = true;
    };
    // An evaluation is as far as a termination unwinds.
    this.depth = depth + 1;
    try {
      this.session.post("Runtime.evaluate", this.call);
    } finally {
      this.depth = depth;
    }
    if (!hasEnded) this.isCutting = false;
    return hasEnded;
  }

  /** Has `shouldCut` asked from now on. Only for within `runOrCut`. */
  start(): void {
    this.count = (this.count % 2 ** 30) + 1;
    this.shared[PLACES.work] = this.count;
  }

  stop(): void {
    this.shared[PLACES.work] = 0;
  }

  /** For the end of some work. A cut that is on its way must land here, and not on whatever comes next. */
  awaitCut(): void {
    // With no call in it, V8 might read the flag only once.
    while (this.isCutting) Atomics.load(this.shared, PLACES.work);
  }

  close(): void {
    this.awaitDisconnection();
    clearInterval(this.pulse);
    process.off("exit", this.awaitDisconnection);
    this.session.disconnect();
    Reflect.deleteProperty(globalThis, this.global);
    void this.worker.terminate();
  }

  /** Or else Node would say that it is waiting for a debugger. */
  private readonly awaitDisconnection = (): void => {
    Atomics.store(this.shared, PLACES.work, 0);
    Atomics.store(this.shared, PLACES.grace, 2 ** 30);
    Atomics.wait(this.shared, PLACES.connected, 1, 1000);
  };

  /** The address keeps its frame from being taken for an author's. */
  private expressionFor(method: "check" | "enter"): string {
    return `${this.global}.${method}()//# sourceURL=node:inspector`;
  }
}

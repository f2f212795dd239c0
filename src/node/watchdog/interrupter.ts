// Rules are synchronous, so only another thread can notice that one is taking long. By way of Node's inspector, it has
// this thread pause wherever it is and decide whether to go on. Nothing listens on a port.
import { Session } from "node:inspector";
import { Worker } from "node:worker_threads";

export const CHECK_MILLISECONDS = 50;

/** How often the event loop reports that it is running, and how many checks may pass without such a report. */
const HEARTBEAT_MILLISECONDS = 200;
const CHECKS_WITHOUT_HEARTBEAT = 6;

// Indexes into the shared memory.
const INDEXES = {
  /** A number for the work under way, or 0. */
  work: 0,
  /** 1 while the other thread is connected. */
  connected: 1,
  /** How many more checks may pass without a heartbeat. */
  checksLeft: 2,
};

interface MonitorOptions {
  readonly shared: Int32Array;
  readonly indexes: typeof INDEXES;
  readonly expression: string;
  readonly milliseconds: number;
}

/** The other thread. It is run as text, so that it needs no file of its own, and can use nothing outside itself. */
async function monitor(): Promise<void> {
  const { shared, indexes, expression, milliseconds }: MonitorOptions =
    process.getBuiltinModule("node:worker_threads").workerData;
  const { setTimeout } = process.getBuiltinModule("node:timers/promises");
  // Waiting for the inspector would not keep the thread alive.
  setInterval(Date.now, 2 ** 30);
  for (let last = 0; ; last = Atomics.load(shared, indexes.work)) {
    await setTimeout(milliseconds);
    Atomics.store(shared, indexes.connected, 1);
    const work = Atomics.load(shared, indexes.work);
    const hasHeartbeat = Atomics.sub(shared, indexes.checksLeft, 1) > 0;
    if (work === 0 ? !hasHeartbeat : work === last) {
      const session = new (process.getBuiltinModule("node:inspector/promises").Session)();
      session.connectToMainThread();
      const { result } = await session.post("Runtime.evaluate", { expression });
      if (result.value === true) await session.post("Runtime.terminateExecution");
      session.disconnect();
    }
    Atomics.store(shared, indexes.connected, 0);
    Atomics.notify(shared, indexes.connected);
  }
}

interface InterruptPolicy {
  /** Called at each check during a long piece of work, which is paused meanwhile. */
  shouldTerminate(): boolean;
  /** The same, when anything else blocks the event loop. A termination then unwinds to the event loop. */
  shouldTerminateOther(): boolean;
  onHeartbeat(): void;
  onError(error: unknown): void;
}

/** Runs work that can be terminated at any point. `node:vm` can too, but starts a thread for each call. */
export class Interrupter {
  private readonly shared = new Int32Array(new SharedArrayBuffer(12));
  private readonly session = new Session();
  private readonly worker: Worker;
  /** The inspector can reach only what is global. A process may have several copies of this file. */
  private readonly global = `rulewright${Math.floor(Math.random() * 2 ** 32)}`;
  private readonly call = { expression: this.expressionFor("enter") };
  private enter = (): void => {};
  private count = 0;
  private isTerminating = false;

  private depth = 0;
  private readonly heartbeat: NodeJS.Timeout;

  constructor({ shouldTerminate, shouldTerminateOther, onHeartbeat, onError }: InterruptPolicy) {
    this.shared[INDEXES.checksLeft] = CHECKS_WITHOUT_HEARTBEAT;
    this.heartbeat = setInterval(() => {
      Atomics.store(this.shared, INDEXES.checksLeft, CHECKS_WITHOUT_HEARTBEAT);
      onHeartbeat();
    }, HEARTBEAT_MILLISECONDS).unref();
    const check = (): boolean => {
      if (this.depth === 0) return shouldTerminateOther();
      this.isTerminating = this.shared[INDEXES.work] !== 0 && shouldTerminate();
      return this.isTerminating;
    };
    Object.defineProperty(globalThis, this.global, { configurable: true, value: { check, enter: () => this.enter() } });
    this.session.connect();
    const workerData: MonitorOptions = {
      shared: this.shared,
      indexes: INDEXES,
      expression: this.expressionFor("check"),
      milliseconds: CHECK_MILLISECONDS,
    };
    // It must not load what this process was told to.
    this.worker = new Worker(`(${monitor})()`, { eval: true, workerData, env: {}, execArgv: [] });
    this.worker.on("error", onError).unref();
    process.on("exit", this.awaitDisconnection);
  }

  /** Returns false if `work` was terminated, in which case its `finally` blocks have not run. `work` must not throw. */
  runTerminable(work: () => void): boolean {
    const { depth } = this;
    let hasEnded = false;
    const enter = (): void => {
      work();
      hasEnded = true;
    };
    // V8 takes a function that is written straight into a field to be long-lived, and so all that `work` refers to.
    this.enter = enter;
    // An evaluation is as far as a termination unwinds.
    this.depth = depth + 1;
    try {
      this.session.post("Runtime.evaluate", this.call);
    } finally {
      this.depth = depth;
    }
    if (!hasEnded) this.isTerminating = false;
    return hasEnded;
  }

  /** Has `shouldTerminate` asked from now on. Only for within `runTerminable`. */
  start(): void {
    this.count = (this.count % 2 ** 30) + 1;
    this.shared[INDEXES.work] = this.count;
  }

  stop(): void {
    this.shared[INDEXES.work] = 0;
  }

  /** Call at the end of some work, so that a pending termination lands here and not on whatever runs next. */
  awaitTermination(): void {
    // With no call in it, V8 might read the flag only once.
    while (this.isTerminating) Atomics.load(this.shared, INDEXES.work);
  }

  close(): void {
    this.awaitDisconnection();
    clearInterval(this.heartbeat);
    process.off("exit", this.awaitDisconnection);
    this.session.disconnect();
    Reflect.deleteProperty(globalThis, this.global);
    void this.worker.terminate();
  }

  /** Or else Node would say that it is waiting for a debugger. */
  private readonly awaitDisconnection = (): void => {
    Atomics.store(this.shared, INDEXES.work, 0);
    Atomics.store(this.shared, INDEXES.checksLeft, 2 ** 30);
    Atomics.wait(this.shared, INDEXES.connected, 1, 1000);
  };

  /** The address keeps its frame from being taken for an author's. */
  private expressionFor(method: "check" | "enter"): string {
    return `${this.global}.${method}()//# sourceURL=node:inspector`;
  }
}

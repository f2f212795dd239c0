// Lets a user interface follow something that is worked out from the world.
import { footprintsOf } from "../world/footprints.ts";
import { sameValue } from "../world/json.ts";
import { Versions } from "../world/versions.ts";
import { Computation, type Readable, readOnly } from "./computation.ts";
import type { Kernel } from "./kernel.ts";
import { refusePromise } from "./pattern.ts";
import { show } from "./show.ts";

/** Its functions need no `this`. It is a Svelte store, and fits React's `useSyncExternalStore(subscribe, get)`. */
export interface Watched<Value> {
  /** The same value, until something that was read for it has changed. */
  readonly get: () => Value;
  /**
   * Tells `listener` of the value now, and after each change. Gives a function that stops it. Svelte passes
   * `invalidate`, which is called before any listener hears of a change.
   */
  readonly subscribe: (listener: (value: Value) => void, invalidate?: () => void) => () => void;
}

interface Subscription {
  readonly hear: (value: unknown) => void;
  readonly invalidate: (() => void) | undefined;
  heard: unknown;
}

/** What has been read holds on to its readers, so they are dropped once nothing else refers to their watch. */
const unreachable = new FinalizationRegistry<Computation>((computation) => computation.drop());

/** Apart from the watch, so that the closure does not hold it. */
const computationFor = (watch: WeakRef<Watch>): Computation => new Computation(() => watch.deref()?.markStale());

/** One `read`, and what it last gave. */
class Watch {
  readonly subscriptions = new Set<Subscription>();
  private readonly computation = computationFor(new WeakRef(this));
  private isStale = true;
  private value: unknown = undefined;
  private failure: { readonly error: unknown } | undefined = undefined;

  constructor(
    private readonly engine: Readable,
    private readonly versions: Versions,
    private readonly read: () => unknown,
    private readonly onStale: (watch: Watch) => void,
  ) {
    unreachable.register(this, this.computation);
  }

  markStale(): void {
    this.isStale = true;
    this.onStale(this);
  }

  get(): unknown {
    const { engine } = this;
    // What is not committed yet may never be, so it is not kept.
    if (!isAtRest(engine.kernel)) return this.evaluate((work) => readOnly(engine, work));
    if (this.isStale) this.update();
    if (this.failure) throw this.failure.error;
    return this.value;
  }

  private update(): void {
    const { engine, versions } = this;
    this.isStale = false;
    this.failure = undefined;
    try {
      this.value = this.evaluate((work) => this.computation.run(engine, work, versions.footprint()));
    } catch (error) {
      this.failure = { error };
    }
    versions.settle();
  }

  private evaluate(run: (work: () => [unknown]) => [unknown] | undefined): unknown {
    const { kernel } = this.engine;
    const { read } = this;
    const work = (): [unknown] => {
      const value = read();
      refusePromise(value, "The function given to engine.watch");
      return [value];
    };
    const result = withNoActor(kernel, () => kernel.dryRun(() => run(work)));
    if (result === undefined) throw new Error("The function given to engine.watch cannot ask a question.");
    return sameValue(this.value, result[0]) ? this.value : result[0];
  }
}

const isAtRest = ({ isOpen, isTentative }: Kernel): boolean => !isOpen && !isTentative;

/** Who happened to make a change must make no difference to what is read, or to what a listener does. */
function withNoActor<Value>(kernel: Kernel, work: () => Value): Value {
  const { actor } = kernel;
  kernel.actor = undefined;
  try {
    return work();
  } finally {
    kernel.actor = actor;
  }
}

/** An engine's watches, and the telling of their listeners. */
export class Watches {
  /** Those with listeners, which must not be collected. */
  private readonly subscribed = new Set<Watch>();
  /** Of those, the ones that may have changed. */
  private readonly due = new Set<Watch>();
  private readonly versions: Versions;
  private isTelling = false;
  /** Whether `tell` has been called while a listener was running. */
  private isPutOff = false;
  private hasChanged = false;

  constructor(
    private readonly engine: Readable,
    private readonly onError: (error: unknown) => void,
  ) {
    this.versions = new Versions(engine.kernel.state);
  }

  add<Value>(read: () => Value): Watched<Value> {
    // A component, a fact and an event can be called, but only to make data.
    if (typeof read !== "function" || "checker" in read)
      throw new TypeError(`engine.watch takes a function that reads the world, not ${show(read)}.`);
    const watch = new Watch(this.engine, this.versions, read, this.markDue);
    return {
      get: () => watch.get() as Value,
      subscribe: (hear, invalidate) => this.subscribe(watch, hear as Subscription["hear"], invalidate),
    };
  }

  /** Call it after each commit, undo and restore, before any of the program's code can run. */
  noteChange(): void {
    footprintsOf(this.engine.kernel.store).settle();
    this.versions.settle();
    this.hasChanged = true;
  }

  /** If a listener changes the world, the rest hear of the first change before any hears of that one. */
  tell(): void {
    this.isPutOff = this.isTelling;
    if (this.isTelling || this.due.size === 0) return;
    this.isTelling = true;
    try {
      withNoActor(this.engine.kernel, () => {
        while (this.hasChanged) this.tellDue();
      });
    } finally {
      this.isTelling = false;
      this.isPutOff = false;
    }
  }

  private tellDue(): void {
    const due = [...this.due];
    const news: [Watch, Subscription][] = [];
    this.due.clear();
    this.hasChanged = false;
    for (const watch of due) {
      this.guarded(() => {
        const value = watch.get();
        for (const subscription of watch.subscriptions) {
          if (Object.is(subscription.heard, value)) continue;
          subscription.heard = value;
          news.push([watch, subscription]);
        }
      });
    }
    for (const [, { invalidate }] of news) if (invalidate) this.guarded(invalidate);
    for (const [{ subscriptions }, subscription] of news) {
      const { hear, heard } = subscription;
      if (subscriptions.has(subscription)) this.guarded(() => hear(heard));
    }
  }

  private subscribe(watch: Watch, hear: Subscription["hear"], invalidate: Subscription["invalidate"]): () => void {
    if (typeof hear !== "function") throw new TypeError(`subscribe takes a function, not ${show(hear)}.`);
    if (!isAtRest(this.engine.kernel)) throw new Error("subscribe cannot be used from a rule or a simulation.");
    const subscription = { hear, invalidate, heard: watch.get() };
    const unsubscribe = (): void => {
      watch.subscriptions.delete(subscription);
      if (watch.subscriptions.size === 0) for (const watches of [this.subscribed, this.due]) watches.delete(watch);
    };
    watch.subscriptions.add(subscription);
    this.subscribed.add(watch);
    // A listener that moves at its first call must finish with the old value before it hears of the new.
    const { isTelling } = this;
    this.isTelling = true;
    try {
      hear(subscription.heard);
    } catch (error) {
      // The caller never gets the function that would stop it.
      unsubscribe();
      throw error;
    } finally {
      this.isTelling = isTelling;
      if (this.isPutOff) this.tell();
    }
    return unsubscribe;
  }

  private readonly markDue = (watch: Watch): void => {
    if (this.subscribed.has(watch)) this.due.add(watch);
  };

  private guarded(work: () => unknown): void {
    try {
      const result = work();
      if (result instanceof Promise) result.catch(this.onError);
    } catch (error) {
      this.onError(error);
    }
  }
}

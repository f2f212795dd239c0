// Lets a user interface follow something that is worked out from the world.
import { footprintsOf } from "../world/footprints.ts";
import { sameValue } from "../world/json.ts";
import { Computation, type Readable, readOnly } from "./computation.ts";

/** Its functions need no `this`. It is a Svelte store, and fits React's `useSyncExternalStore(subscribe, get)`. */
export interface Watched<Value> {
  /** The same value, until something that was read for it has changed. */
  readonly get: () => Value;
  /** Tells `listener` of the value now, and after each change. Gives a function that stops it. */
  readonly subscribe: (listener: (value: Value) => void) => () => void;
}

export class Watches {
  /** For each watch with listeners whose value may have changed, what tells them. */
  private readonly due = new Set<() => void>();

  constructor(
    private readonly engine: Readable,
    private readonly onError: (error: unknown) => void,
  ) {}

  /** Call it after each commit, undo and restore. */
  readonly refresh = (): void => {
    footprintsOf(this.engine.kernel.store).settle();
    for (const tell of this.due) {
      this.due.delete(tell);
      this.guarded(tell);
    }
  };

  add<Value>(read: () => Value): Watched<Value> {
    const { engine, due } = this;
    const listeners = new Set<{ readonly hear: (value: Value) => void; heard: Value }>();
    let known: { readonly value: Value; isStale: boolean } | undefined;
    const computation = new Computation(() => {
      if (known) known.isStale = true;
      if (listeners.size > 0) due.add(tell);
    });

    const get = (): Value => {
      // What is not committed yet may never be, so it is not kept.
      if (engine.kernel.isOpen || engine.kernel.isTentative) return readOnly(engine, read) as Value;
      if (known?.isStale !== false) {
        const value = computation.run(engine, read) as Value;
        known = { value: known && sameValue(known.value, value) ? known.value : value, isStale: false };
      }
      return known.value;
    };

    const tell = (): void => {
      for (const listener of listeners) {
        if (Object.is(listener.heard, get())) continue;
        listener.heard = get();
        this.guarded(() => listener.hear(listener.heard));
      }
    };

    const subscribe: Watched<Value>["subscribe"] = (hear) => {
      const listener = { hear, heard: get() };
      listeners.add(listener);
      hear(listener.heard);
      return () => void listeners.delete(listener);
    };
    return { get, subscribe };
  }

  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.onError(error);
    }
  }
}

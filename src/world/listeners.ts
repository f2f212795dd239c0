import type { EventType } from "./definitions.ts";
import type { Emitted, Event } from "./journal-entries.ts";

export type Listener<Data = unknown> = (event: Event<Data>) => unknown;
export type ListenerErrorHandler = (error: unknown, event: Event) => void;

export class Listeners {
  isNotifying = false;
  // Lists are replaced, never changed, so a listener may come or go while others are being told.
  readonly #byType = new Map<EventType, readonly { readonly hear: Listener }[]>();

  constructor(private readonly onError: ListenerErrorHandler) {}

  add(type: EventType, hear: Listener): () => void {
    if (type?.kind !== "event") throw new TypeError("engine.on takes an event. To react to a fact, write an @on rule.");
    const entry = { hear };
    this.#byType.set(type, [...(this.#byType.get(type) ?? []), entry]);
    return () => {
      this.#byType.set(type, this.#byType.get(type)?.filter((other) => other !== entry) ?? []);
    };
  }

  notify(emitted: readonly Emitted[]): void {
    this.isNotifying = true;
    try {
      for (const { of, event } of emitted) {
        for (const { hear } of this.#byType.get(of) ?? []) this.#tell(hear, event);
      }
    } finally {
      this.isNotifying = false;
    }
  }

  #tell(hear: Listener, event: Event): void {
    try {
      const result = hear(event);
      if (result instanceof Promise) result.catch((error) => this.onError(error, event));
    } catch (error) {
      this.onError(error, event);
    }
  }
}

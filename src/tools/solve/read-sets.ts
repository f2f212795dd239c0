// What an action read, with the values that it found. While they all hold, it would do the same again.
import { Timer, TimerChanges } from "../../story/timers.ts";
import { POPULATION } from "../../world/state-parts.ts";
import type { Store } from "../../world/store.ts";
import { getOrCreate } from "./get-or-create.ts";

/** A part of the state, and its value in the state `seenIn`. */
interface Part {
  readonly name: string;
  readonly number: number;
  seenIn: number;
  value: number;
}

export interface ReadSet {
  readonly parts: readonly Part[];
  readonly values: readonly number[];
  seenIn: number;
  holds: boolean;
}

export const hasRead = ({ parts }: ReadSet, part: string): boolean => parts.some(({ name }) => name === part);

export class ReadSets {
  private readonly parts = new Map<string, Part>();
  private readonly values = new Map<string, number>();
  private readonly known = new Map<string, ReadSet>();
  private state = 0;

  constructor(
    private readonly store: Store,
    /** Whether the component with this key can change more than text. */
    private readonly matters: (key: number) => boolean,
  ) {}

  /** To be called whenever the world is in another state. */
  onStateChange(): void {
    this.state++;
  }

  take(names: ReadonlySet<string>): ReadSet {
    const parts = Array.from(names, (name) =>
      getOrCreate(this.parts, name, () => ({ name, number: this.parts.size, seenIn: -1, value: 0 })),
    );
    const values = parts.map((part) => this.valueOf(part));
    const key = `${parts.map(({ number }) => number)} ${values}`;
    return getOrCreate(this.known, key, () => ({ parts, values, seenIn: this.state, holds: true }));
  }

  holds(readSet: ReadSet): boolean {
    if (readSet.seenIn !== this.state) {
      readSet.seenIn = this.state;
      readSet.holds = readSet.parts.every((part, at) => this.valueOf(part) === readSet.values[at]);
    }
    return readSet.holds;
  }

  private valueOf(part: Part): number {
    if (part.seenIn !== this.state) {
      part.seenIn = this.state;
      part.value = getOrCreate(this.values, this.read(part.name), () => this.values.size);
    }
    return part.value;
  }

  /** The inverse of the names in watch.ts. */
  private read(name: string): string {
    const { store, matters } = this;
    if (name === POPULATION) return String(store.everything.list());
    const [, kind, digits, id = ""] = name.match(/^([dshr])(\d*)(?::(.*))?$/s) ?? [];
    const [key, entity] = [Number(digits), store.find(id)];
    if (kind === "s") return entity ? `+${entity.shape.slots.map((slot) => slot.key).filter(matters)}` : "";
    if (kind === undefined || !matters(key)) return "";
    if (kind === "h") return String(store.holders(key).list());
    if (kind === "r") return String(entity && store.pointingAt(entity, key));
    // The timers' agenda is cached, and reads only this.
    const timers = key === TimerChanges.key ? store.holders(Timer.key).list() : [];
    return JSON.stringify([entity?.read(key), timers.map((timer) => [timer.id, timer.get(Timer)])]);
  }
}

// The one account of what has been read. Views, `watch`, the list of moves and the solver all stand on it.
import { Changes, type EntityChanges } from "./changes.ts";
import { targetsOf } from "./definitions.ts";
import type { Entity } from "./entity.ts";
import { type Fields, type Json, sameValue } from "./json.ts";
import { ALL_KEYS, DATA, Part, type PartReader, PRESENCE, type Reads, SOURCES, VOLATILE } from "./parts.ts";
import type { Store } from "./store.ts";

let footprints = 0;

/** The parts that some work has read, in the order first read. */
export class Footprint implements Reads {
  readonly parts: Part[] = [];
  private readonly number = ++footprints;

  constructor(readonly isCoarse = false) {}

  add(part: Part, _about?: number | string, _field?: string): void {
    // After work within this has read the same part, it is listed again, which does no harm.
    if (part.takenBy === this.number) return;
    part.takenBy = this.number;
    this.parts.push(part);
  }

  /** Each part once, in a list with no room to spare. */
  distinct(): Part[] {
    const sifted = new Footprint();
    for (const part of this.parts) sifted.add(part);
    return sifted.parts.slice();
  }

  has(part: Part): boolean {
    return this.parts.includes(part);
  }
}

/** Stands for the value of a part whose entity's handle has been dropped, and which will hear of no more changes. */
const DROPPED = -1;

const fieldIn = (data: Json | undefined, field: string | undefined): unknown =>
  field === undefined ? data : (data as Fields | undefined)?.[field];

const idsOf = (entities: readonly Entity[]): string => entities.map(({ id }) => id).join("\0");

/** Keeps a store's parts up with its changes. A store that nobody tracks pays nothing for it. */
export class Footprints {
  /** Goes up whenever a part first changes. */
  epoch = 0;
  /** About how many bytes its memos have taken, for whoever keeps them to put a bound on. */
  remembered = 0;
  /** Told of each component that is written, by key, and each entity that comes or goes, even if that is undone. */
  onWritten: ((keyOrId: number | string) => void) | undefined = undefined;
  private readonly changes = new Changes();
  /** Stands for VOLATILE, which is no one store's. */
  private readonly volatile = new Part("marker");

  constructor(readonly store: Store) {
    store.changes.push(this.changes);
    store.onDrop = (parts) => {
      for (const part of parts.all()) {
        this.touch(part);
        part.value = DROPPED;
      }
    };
  }

  /** Runs `work`, and gives `reads` all that it reads. */
  track<Value>(reads: Reads | undefined, work: () => Value): Value {
    const { store } = this;
    const outer = store.reads;
    store.reads = reads;
    try {
      return work();
    } finally {
      store.reads = outer;
    }
  }

  /** Has `onStale` called when `settle` finds that any of this has changed, in place of what `reader` read before. */
  subscribe(reader: PartReader, { parts }: Footprint, onStale: () => void): void {
    reader.expire();
    reader.onStale = onStale;
    for (const part of parts) {
      if (part === VOLATILE || part.value === DROPPED) this.volatile.addReader(reader);
      else if (part.kind !== "marker") part.addReader(reader);
    }
  }

  /** Takes account of all that has changed since the last time, whether by a turn, an undo or a restore. */
  settle(): void {
    for (const changes of this.changes.take()) this.touchAll(changes);
    this.volatile.tellReaders();
  }

  /** A number for what a part holds, as of the last `settle`. It is the same whenever the part holds the same. */
  valueOf(part: Part): number {
    if (part.value === 0) {
      const text = this.track(undefined, () => this.textOf(part));
      part.values ??= new Map();
      part.value = part.values.get(text) ?? part.values.size + 1;
      part.values.set(text, part.value);
    }
    return part.value;
  }

  private textOf({ kind, id, keys, field }: Part): string {
    const { store } = this;
    const [key = 0] = keys;
    if (kind === "holders") return idsOf(store.holders(key).list());
    if (kind === "population") return idsOf(store.everything.list());
    const entity = store.find(id);
    if (entity === undefined) return "";
    if (kind === "data") return JSON.stringify(fieldIn(entity.read(key), field)) ?? "";
    if (kind === "sources") return idsOf(store.pointingAt(entity, key));
    if (kind !== "components") return "+";
    return String(entity.shape.slots.flatMap(({ key }) => (keys === ALL_KEYS || keys.includes(key) ? key : [])));
  }

  private touchAll({ entity, components, isReplaced, existed, formerOrder }: EntityChanges): void {
    const { store } = this;
    const { knownParts: parts } = entity;
    if (isReplaced) for (const part of [store.population, parts?.existence, parts?.makeup]) this.touch(part);
    if (!existed || formerOrder !== undefined) this.onWritten?.(entity.id);
    for (const { slot, before, after } of components) {
      this.onWritten?.(slot.key);
      if (!isReplaced && sameValue(before, after)) continue;
      const { key } = slot;
      const data = parts?.known(DATA, key);
      this.touch(data);
      data?.fields?.forEach((part, field) => {
        if (isReplaced || !sameValue(fieldIn(before, field), fieldIn(after, field))) this.touch(part);
      });
      if (before === undefined || after === undefined || isReplaced) {
        this.touch(store.holderParts[key]);
        this.touch(parts?.makeup);
        this.touch(parts?.known(PRESENCE, key));
        for (const [keys, part] of parts?.outlines ?? []) if (keys === ALL_KEYS || keys.includes(key)) this.touch(part);
      }
      if (!store.isRelation(key)) continue;
      for (const id of [...targetsOf(before), ...targetsOf(after)]) this.touch(store.partsOf(id)?.known(SOURCES, key));
    }
  }

  private touch(part: Part | undefined): void {
    if (part === undefined) return;
    part.value = 0;
    if (part.values !== undefined && !part.isVariable) part.variableSince = ++this.epoch;
    part.tellReaders();
  }
}

const byStore = new WeakMap<Store, Footprints>();

export function footprintsOf(store: Store): Footprints {
  if (!byStore.has(store)) byStore.set(store, new Footprints(store));
  return byStore.get(store) as Footprints;
}

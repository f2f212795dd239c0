// The parts of the state that can be read one by one, so that what was read can be matched with what later changes.

import { getOrCreate } from "./get-or-create.ts";

export type PartKind =
  "existence" | "data" | "components" | "sources" | "holders" | "population" | "version" | "marker";

/** Something that is to be told, once, when a part that it has read changes. */
export class PartReader {
  /** Parts that were read in an earlier reading no longer count. */
  reading = 0;
  /** There is none once it has been told, or no longer cares. */
  onStale: (() => void) | undefined = undefined;

  /** Lets go of all that it has read. */
  expire(): void {
    this.reading++;
    this.onStale = undefined;
  }
}

const NO_KEYS: readonly number[] = [];

export class Part {
  /** Stands for what it holds now, or is 0 if that must be worked out. See `Footprints.valueOf`. */
  value = 0;
  /** By a text for each thing that it has held, its number. The first is 1. */
  values: Map<string, number> | undefined = undefined;
  /** The epoch in which it first changed after being given a value, or 0. Most parts never do. */
  variableSince = 0;
  /** The footprint that took it in last, so that one need not search itself. */
  takenBy = 0;
  /** Of a component's data, the fields that have been read by themselves. */
  fields: Map<string, Part> | undefined = undefined;
  /** Each reader, and then its `reading`. The list is reused, since a new one would live long enough to burden the collector. */
  private readers: (PartReader | number)[] | undefined = undefined;
  private used = 0;

  constructor(
    readonly kind: PartKind,
    /** The entity's, if it is about one. */
    readonly id = "",
    /** The components that it is about. For "components", none means whichever there are. */
    readonly keys = NO_KEYS,
    /** For "data", if it is only one field of that. */
    readonly field?: string,
  ) {}

  fieldOf(field: string): Part {
    this.fields ??= new Map();
    return getOrCreate(this.fields, field, () => new Part("data", this.id, this.keys, field));
  }

  get isVariable(): boolean {
    return this.variableSince > 0;
  }

  /** Removing a reader as it expires would cost more than its reads did, so they are swept out when the list is full. */
  addReader(reader: PartReader): void {
    let readers = this.readers ?? [reader, 0];
    if (this.used > 0 && readers[this.used - 2] === reader) this.used -= 2;
    else if (this.used === readers.length) readers = this.swept(readers);
    readers[this.used++] = reader;
    readers[this.used++] = reader.reading;
    this.readers = readers;
  }

  private swept(readers: (PartReader | number)[]): (PartReader | number)[] {
    let kept = 0;
    for (let at = 0; at < this.used; at += 2) {
      const reader = readers[at] as PartReader;
      if (reader.reading !== readers[at + 1]) continue;
      readers[kept++] = reader;
      readers[kept++] = reader.reading;
    }
    this.used = kept;
    // Left to grow by itself, the shortest list would take 16 spare places.
    return 2 * kept > readers.length ? readers.concat(readers) : readers;
  }

  /** They may only note that they are stale, and must read nothing until later. */
  tellReaders(): void {
    const { readers = [], used } = this;
    this.used = 0;
    for (let at = 0; at < used; at += 2) {
      const reader = readers[at] as PartReader;
      if (reader.reading !== readers[at + 1]) continue;
      const { onStale } = reader;
      reader.expire();
      onStale?.();
    }
  }
}

/** Takes each part that is read. */
export interface Reads {
  /** Whether an entity's `makeup` will do in place of the parts that it covers. That is quicker, and less exact. */
  readonly isCoarse?: boolean;
  /** `about` narrows a read to a component's key or a fact's name, and `field` to one field of the data. */
  add(part: Part, about?: number | string, field?: string): unknown;
  /** May answer whether the list that `work` gives has `member`, in place of taking all that `work` reads. */
  askCommon?(
    member: unknown,
    work: (...args: never) => readonly unknown[],
    args: readonly object[],
  ): boolean | undefined;
}

const keyLists = new Map<string, readonly number[]>();

/** The one list of these keys, so that parts can be found by it. */
export function keyList(keys: Iterable<number>): readonly number[] {
  const sorted = [...new Set(keys)].sort();
  return getOrCreate(keyLists, sorted.join(), () => sorted);
}

export const ALL_KEYS = keyList([]);

const singleKeys: (readonly number[] | undefined)[] = [];

/** An entity's parts for one component: its data, whether the entity has it, and who points here by it. */
const KEYED_KINDS = ["data", "components", "sources"] as const;
export const DATA = 0;
export const PRESENCE = 1;
export const SOURCES = 2;
type KeyedKind = typeof DATA | typeof PRESENCE | typeof SOURCES;

/** One entity's parts, each made when it is first read. */
export class EntityParts {
  readonly existence: Part;
  /** Whether it exists and which components it has, as one part. */
  readonly makeup: Part;
  /** By a `keyList`, which of those components the entity has. */
  outlines: Map<readonly number[], Part> | undefined = undefined;
  /** All in one, since a server holds many of these. */
  private readonly keyed = new Map<number, Part>();

  constructor(private readonly id: string) {
    this.existence = new Part("existence", id);
    this.makeup = new Part("components", id, ALL_KEYS);
  }

  /** If it has been read. */
  known(kind: KeyedKind, key: number): Part | undefined {
    return this.keyed.get(3 * key + kind);
  }

  dataOf(key: number): Part {
    return this.known(DATA, key) ?? this.add(DATA, key);
  }

  presenceOf(key: number): Part {
    return this.known(PRESENCE, key) ?? this.add(PRESENCE, key);
  }

  sourcesBy(key: number): Part {
    return this.known(SOURCES, key) ?? this.add(SOURCES, key);
  }

  outlineOf(keys: readonly number[]): Part {
    return this.outlines?.get(keys) ?? this.addOutline(keys);
  }

  all(): Part[] {
    const keyed = [...this.keyed.values()].flatMap((part) => [part, ...(part.fields?.values() ?? [])]);
    return [this.existence, this.makeup, ...keyed, ...(this.outlines?.values() ?? [])];
  }

  private add(kind: KeyedKind, key: number): Part {
    singleKeys[key] ??= [key];
    const part = new Part(KEYED_KINDS[kind], this.id, singleKeys[key]);
    this.keyed.set(3 * key + kind, part);
    return part;
  }

  private addOutline(keys: readonly number[]): Part {
    const part = new Part("components", this.id, keys);
    this.outlines ??= new Map();
    this.outlines.set(keys, part);
    return part;
  }
}

/** Facts, the step and the generator, which are taken to change all the time. */
export const VOLATILE = new Part("marker");
// Nothing changes these. They tell a search which state matters.
export const STEP = new Part("marker");
export const FACTS = new Part("marker");
export const DICE = new Part("marker");
export const TALLY = new Part("marker");
export const CLOCK = new Part("marker");
export const SCENE_AGE = new Part("marker");
export const SCENE_TIMES = new Part("marker");
/** As the `about` of VOLATILE: it was asked what action is under way, when none was. */
export const NO_ACTION = "no action";
/** As the `about` of a read: whichever components there are, or may come to be. */
export const ANY_COMPONENT = -1;

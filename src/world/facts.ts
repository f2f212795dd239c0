import type { FactType } from "./definitions.ts";
import type { Entity } from "./entity.ts";
import { Change } from "./journal.ts";
import { type Frozen, mentions } from "./json.ts";
import { countBelow } from "./sorted.ts";

export interface Fact<Data = unknown> {
  readonly type: string;
  readonly data: Frozen<Data>;
  readonly step: number;
  /** The id of the rule that recorded it; null for `engine.transact`. */
  readonly rule: string | null;
}

export interface FactFilter {
  /** Only facts whose data holds this entity's id. */
  about?: Entity | string;
  /** The first and last steps wanted. */
  since?: number;
  until?: number;
  /** At most this many, the most recent. */
  last?: number;
}

export interface Logged {
  readonly fact: Fact;
  readonly order: number;
}

/** The last `keep` facts of one type. A ring, so that forgetting the oldest is a step that can be undone. */
export class Ring {
  readonly items: (Logged | undefined)[] = [];
  total = 0;

  constructor(readonly keep: number) {}

  /** Adds a fact, and returns the old one that it pushed out. */
  push(logged: Logged): Logged | undefined {
    if (this.keep === 0) return undefined;
    const at = this.total++ % this.keep;
    const forgotten = this.items[at];
    this.items[at] = logged;
    return forgotten;
  }

  pop(forgotten: Logged | undefined): void {
    if (this.keep > 0) this.items[--this.total % this.keep] = forgotten;
  }

  select({ about, since = 0, until = Infinity, last = Infinity }: FactFilter): Logged[] {
    const id = about?.toString();
    const found: Logged[] = [];
    for (let at = this.total - 1; at >= Math.max(0, this.total - this.keep) && found.length < last; at--) {
      const logged = this.items[at % this.keep] as Logged;
      const { step, data } = logged.fact;
      if (step < since) break;
      if (step <= until && (id === undefined || mentions(data, id))) found.push(logged);
    }
    return found.reverse();
  }
}

export class Recorded extends Change {
  /** Whether its `@on` rules have had their turn. */
  isHeard = false;

  constructor(
    readonly fact: Fact,
    private readonly log: FactLog,
    private readonly ring: Ring,
    /** The same ring, unless the fact's type keeps a different number. */
    private readonly oldRing: Ring,
    readonly forgotten: Logged | undefined,
  ) {
    super();
  }

  undo(): void {
    const { log, ring, oldRing } = this;
    ring.pop(this.forgotten);
    log.recorded--;
    // A resize that lost no facts is not undone, so that it is not repeated after each refusal.
    if (oldRing.total > ring.keep) log.rings.set(this.fact.type, oldRing);
  }
}

export class FactLog {
  readonly rings = new Map<string, Ring>();
  /** How many facts have been recorded, which orders those of different types. */
  recorded = 0;

  /** Starts from a snapshot's facts, all kept until a new one of their type says how many to keep. */
  constructor(facts: readonly Fact[] = []) {
    for (const fact of facts) {
      const ring = this.rings.get(fact.type) ?? new Ring(Infinity);
      this.rings.set(fact.type, ring);
      ring.push({ fact, order: this.recorded++ });
    }
  }

  record(type: FactType, fact: Fact): Recorded {
    const known = this.rings.get(type.name);
    const old = known ?? new Ring(type.keep);
    const ring = old.keep === type.keep ? old : resized(old, type.keep);
    if (ring !== known) this.rings.set(type.name, ring);
    const forgotten = ring.push({ fact, order: this.recorded++ });
    return new Recorded(fact, this, ring, old, forgotten);
  }

  /** How many of the facts that it holds were recorded before this one. */
  countBelow(order: number): number {
    let count = 0;
    for (const { items, total, keep } of this.rings.values()) {
      const first = Math.max(0, total - keep);
      count += countBelow(total - first, (at) => items[(first + at) % keep]?.order ?? -1, order);
    }
    return count;
  }

  /** Oldest first; of every type when none is given. */
  select(type: FactType | undefined, filter: FactFilter = {}): Fact[] {
    if (type !== undefined) return this.rings.get(type.name)?.select(filter).map(factOf) ?? [];
    const all = [...this.rings.values()].flatMap((ring) => ring.select(filter));
    all.sort((left, right) => left.order - right.order);
    return all.slice(Math.max(0, all.length - (filter.last ?? Infinity))).map(factOf);
  }
}

const factOf = ({ fact }: Logged): Fact => fact;

function resized(old: Ring, keep: number): Ring {
  const ring = new Ring(keep);
  for (const logged of old.select({ last: keep })) ring.push(logged);
  return ring;
}

// A plain footprint takes facts, the step and the generator to change all the time. This tells when they really have.
import type { Ring } from "./facts.ts";
import { Footprint } from "./footprints.ts";
import { DICE, FACTS, Part, STEP } from "./parts.ts";
import type { State } from "./state.ts";

/** Something that no store reports changes to. Its version is a list that is the same whenever it is. */
interface Source {
  readonly part: Part;
  readonly version: () => readonly unknown[];
  noted: readonly unknown[] | undefined;
}

/** A ring only grows and shrinks at its end, and a restore makes new entries, so its newest stands for all of it. */
const newestIn = (ring: Ring | undefined): unknown => ring?.items[(ring.total - 1) % ring.keep];

export class Versions {
  /** By a type of fact, or else by a marker. FACTS stands for every type. */
  private readonly sources = new Map<Part | string, Source>();

  constructor(private readonly state: State) {}

  /** A footprint that has one of these parts in place of each marker. Call `settle` once its work has been undone. */
  footprint(): Footprint {
    return new VersionedFootprint(this);
  }

  partFor(key: Part | string): Part {
    if (!this.sources.has(key))
      this.sources.set(key, { part: new Part("version"), version: this.versionOf(key), noted: undefined });
    return (this.sources.get(key) as Source).part;
  }

  /** Tells the readers of whatever has changed since the last time. No transaction may be open. */
  settle(): void {
    for (const source of this.sources.values()) {
      const { noted } = source;
      const now = source.version();
      source.noted = now;
      if (noted && (noted.length !== now.length || now.some((one, at) => one !== noted[at]))) source.part.tellReaders();
    }
  }

  private versionOf(key: Part | string): Source["version"] {
    const { state } = this;
    if (typeof key === "string") return () => [newestIn(state.facts.rings.get(key))];
    if (key === FACTS) return () => Array.from(state.facts.rings.values(), newestIn).filter(Boolean);
    return key === STEP ? () => [state.step] : () => state.dice.state;
  }
}

class VersionedFootprint extends Footprint {
  constructor(private readonly versions: Versions) {
    super();
  }

  override add(part: Part, about?: number | string): void {
    if (part.kind !== "marker") super.add(part);
    else if (part === FACTS || part === STEP || part === DICE)
      super.add(this.versions.partFor(typeof about === "string" ? about : part));
  }
}

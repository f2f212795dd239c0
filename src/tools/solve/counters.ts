// A number that only grows would make a search endless. Past a cap its values are taken as one, and that is tested.
import type { Json } from "../../world/json.ts";
import { dataPart } from "../../world/watch.ts";
import { literalsIn } from "./authorship.ts";
import type { Explorer, Result } from "./explorer.ts";
import { hasRead } from "./footprints.ts";
import { type Change, placeOf } from "./hashing.ts";
import type { Menu, Move } from "./moves.ts";
import { shared } from "./shared.ts";

/** A numeric field of one entity's component, going up or down. */
export interface Drift extends Pick<Change, "entity" | "slot"> {
  readonly name: string;
  readonly path: readonly string[];
  readonly direction: number;
  readonly value: number;
}

export interface Counter extends Drift {
  /** None, once it has turned out to have no end to what it does. */
  cap: number | undefined;
  raises: number;
  /** Its cap needs no test until something passes it. "spared" means that a state at the cap has gone untested. */
  testing: "not yet" | "spared" | "on";
}

const NEAR = 100;
const THOROUGH = 2000;
const FAR = 1_000_000;
const MAX_RAISES = 6;

type Tree = Record<string, Json | undefined>;
const isTree = (data: Json | undefined): data is Json & Tree => typeof data === "object" && data !== null;

const valueAt = (data: Json | undefined, path: readonly string[]): Json | undefined =>
  path.reduce((inner, field) => (isTree(inner) ? inner[field] : undefined), data);

function withValue(data: Json | undefined, [field, ...rest]: readonly string[], value: number): Json {
  if (field === undefined || !isTree(data)) return value;
  return Object.assign(Array.isArray(data) ? [...data] : { ...(data as Tree) }, {
    [field]: withValue(data[field], rest, value),
  });
}

/** The numbers that these changes move, or none if they change anything else. */
export function driftsIn(changes: readonly Change[]): Drift[] {
  const drifts: Drift[] = [];
  const isNumeric = (change: Change, path: readonly string[]): boolean => {
    const [before, value] = [valueAt(change.before, path), valueAt(change.after, path)];
    if (before === value) return true;
    if (isTree(before) && isTree(value)) {
      return [...new Set([before, value].flatMap(Object.keys))].every((field) => isNumeric(change, [...path, field]));
    }
    if (!Number.isInteger(before) || typeof value !== "number") return false;
    const { entity, slot } = change;
    const name = [entity.id, slot.name, ...path].join(".");
    return drifts.push({ entity, slot, name, path, value, direction: Math.sign(value - (before as number)) }) > 0;
  };
  return changes.every((change) => isNumeric(change, [])) ? drifts : [];
}

const partOf = ({ entity, slot }: Drift): string => dataPart(entity.id, slot.key);

const isPast = (value: Json | undefined, { cap, direction }: Counter): boolean =>
  typeof value === "number" && cap !== undefined && (value - cap) * direction >= 0;

export class Counters {
  /** Goes up with each new cap, which makes earlier hashes worthless. */
  version = 0;
  /** How many values after a cap are all tried. */
  reach = NEAR;
  private readonly byPlace = new Map<string, Counter[]>();
  private readonly landmarks: readonly number[];

  constructor(private readonly explorer: Explorer) {
    const written = literalsIn(explorer.authorship.rules).map(Number).filter(Number.isInteger);
    this.landmarks = written.flatMap((number) => [number - 1, number, number + 1]);
  }

  private get capped(): Counter[] {
    return [...this.byPlace.values()].flat().filter(({ cap }) => cap !== undefined);
  }

  /** Those that are at or past their caps in the present state. */
  private get past(): Counter[] {
    return this.capped.filter((one) => isPast(valueAt(one.entity.read(one.slot.key), one.path), one));
  }

  /** Those that are beyond their caps now, or after one of these moves. A cap that none passes has merged no states. */
  overrunIn(results: readonly Result<unknown>[]): Counter[] {
    const changes = results.flatMap((result) => (result.kind === "state" ? result.changes : []));
    return this.capped.filter((one) => {
      const later = changes.filter(({ entity, slot }) => entity === one.entity && slot.key === one.slot.key);
      const values = [one.entity.read(one.slot.key), ...later.map(({ after }) => after)].map((data) =>
        valueAt(data, one.path),
      );
      return values.some((value) => value !== one.cap && isPast(value, one));
    });
  }

  readonly blur = (place: string, data: Json): Json =>
    (this.byPlace.get(place) ?? []).reduce(
      (blurred, one) =>
        isPast(valueAt(data, one.path), one) ? withValue(blurred, one.path, one.cap as number) : blurred,
      data,
    );

  /** Caps whatever two turns running have done nothing but move the same way. */
  suspect(earlier: readonly Drift[], later: readonly Drift[]): void {
    for (const drift of later) {
      if (!earlier.some(({ name, direction }) => name === drift.name && direction === drift.direction)) continue;
      const counters = shared(this.byPlace, placeOf(drift), () => []);
      if (counters.some(({ name }) => name === drift.name)) continue;
      counters.push({ ...drift, cap: drift.value, raises: 0, testing: "not yet" });
      this.version++;
    }
  }

  /** Widens the tests of the caps. False if there is nothing more to test. */
  lookHarder(): boolean {
    if (this.reach === THOROUGH || this.capped.length === 0) return false;
    this.reach = THOROUGH;
    this.version++;
    return true;
  }

  /** In the present state, tries the moves that read a capped counter at values beyond, and mends a cap that is wrong. */
  test(menu: Menu, results: readonly Result<unknown>[], overrun: readonly Counter[]): void {
    for (const counter of overrun) {
      if (counter.testing === "spared") this.version++;
      counter.testing = "on";
    }
    for (const counter of this.past) if (counter.testing === "not yet") counter.testing = "spared";
    const past = this.past.filter(({ testing }) => testing === "on");
    let entangled: Counter | undefined;
    for (const counter of past) {
      const moves = this.readersOf(partOf(counter), menu, results);
      const read = new Set<string>();
      const cap =
        moves.length === 0 ? counter.cap : this.capFor(counter, (to) => this.outcome(counter, to, moves, menu, read));
      if (this.explorer.budget.exceeded) return;
      // What a counter brings into scope is not tested.
      if (menu.reads.parts.has(partOf(counter))) return void this.mend(counter, undefined);
      if (cap !== counter.cap) return void this.mend(counter, cap);
      if (past.some((other) => other !== counter && read.has(partOf(other)))) entangled ??= counter;
    }
    // Tests of one at a time say nothing of two together.
    if (entangled) this.mend(entangled, undefined);
  }

  private mend(counter: Counter, cap: number | undefined): void {
    counter.cap = ++counter.raises > MAX_RAISES ? undefined : cap;
    this.version++;
  }

  /** The nearest value from which all that are tried have the same outcome. */
  private capFor(counter: Counter, outcomeAt: (value: number) => string): number | undefined {
    const { cap = 0, direction } = counter;
    const steps = [...Array(this.reach + 1).keys(), 10 * this.reach, FAR, FAR + 1];
    const values = [...new Set([...steps.map((step) => cap + step * direction), ...this.landmarks])]
      .filter((value) => isPast(value, counter))
      .sort((one, other) => (other - one) * direction);
    const farthest = outcomeAt(values[0] as number);
    const differing = values.findIndex((value) => outcomeAt(value) !== farthest);
    const next = differing < 0 ? cap : values[differing - 1];
    return next !== undefined && Math.abs(next - cap) < FAR ? next : undefined;
  }

  /** The moves that read the part. Of those that make one change through the same rules, one stands for all. */
  private readersOf(part: string, { options }: Menu, results: readonly Result<unknown>[]): Move[] {
    const moves = new Map<unknown, Move>();
    const listed = new Set<string>();
    for (const option of options) {
      const { action, effect } = option;
      if (!effect || !hasRead(effect.footprint, part)) continue;
      listed.add(JSON.stringify([action.actor, action.verb, action.nouns]));
      const kind = effect.summary === undefined || effect.isIdle ? option : effect.summary + effect.readers;
      shared(moves, kind, () => ({ lines: [action.verb], actions: [action], answers: [] }));
    }
    for (const { move, reads } of results) {
      const isListed = move.actions.every(({ actor, verb, nouns }) => listed.has(JSON.stringify([actor, verb, nouns])));
      if (reads.parts.has(part) && !isListed) moves.set(move.actions, { ...move, answers: [] });
    }
    return [...moves.values()];
  }

  private outcome(
    { entity, slot, path }: Counter,
    value: number,
    moves: readonly Move[],
    { gaps }: Menu,
    read: Set<string>,
  ): string {
    const { explorer } = this;
    const data = entity.read(slot.key);
    // Straight into the store, since the component's schema may forbid a value that is only a test.
    entity.store.put(entity, slot, withValue(data, path, value));
    try {
      const results = moves.flatMap((move) => explorer.follow(move, gaps, () => {}));
      for (const { reads } of results) for (const part of reads.parts) read.add(part);
      return results.map((result) => explorer.summary(result, this.blur)).join("\n");
    } finally {
      entity.store.put(entity, slot, data);
    }
  }
}

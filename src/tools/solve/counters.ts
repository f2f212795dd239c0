// A number that only grows would make a search endless, so its values past a cap count as one. Caps are tested.

import { getOrCreate } from "../../world/get-or-create.ts";
import type { Json } from "../../world/json.ts";
import type { Part } from "../../world/parts.ts";
import type { Explorer, MoveResult } from "./explorer.ts";
import { literalsIn } from "./game-rules.ts";
import type { Move, MoveList } from "./moves.ts";
import { type Change, placeOf } from "./state-hash.ts";

/** A numeric field of one entity's component, going up or down. */
export interface NumberChange extends Pick<Change, "entity" | "slot"> {
  readonly name: string;
  readonly path: readonly string[];
  readonly direction: number;
  readonly value: number;
}

export interface Counter extends NumberChange {
  /** Undefined once tests show that no cap is safe. */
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
export function numberChangesIn(changes: readonly Change[]): NumberChange[] {
  const numberChanges: NumberChange[] = [];
  const isNumeric = (change: Change, path: readonly string[]): boolean => {
    const [before, value] = [valueAt(change.before, path), valueAt(change.after, path)];
    if (before === value) return true;
    if (isTree(before) && isTree(value)) {
      return [...new Set([before, value].flatMap(Object.keys))].every((field) => isNumeric(change, [...path, field]));
    }
    if (!Number.isInteger(before) || typeof value !== "number") return false;
    const { entity, slot } = change;
    const name = [entity.id, slot.name, ...path].join(".");
    return (
      numberChanges.push({ entity, slot, name, path, value, direction: Math.sign(value - (before as number)) }) > 0
    );
  };
  return changes.every((change) => isNumeric(change, [])) ? numberChanges : [];
}

const partOf = ({ entity, slot }: NumberChange): Part => entity.parts.dataOf(slot.key);

const isPast = (value: Json | undefined, { cap, direction }: Counter): boolean =>
  typeof value === "number" && cap !== undefined && (value - cap) * direction >= 0;

export class Counters {
  /** Goes up with each new cap, which makes earlier hashes worthless. */
  version = 0;
  /** How many values after a cap are all tried. */
  testedRange = NEAR;
  private readonly byPlace = new Map<string, Counter[]>();
  private readonly notableValues: readonly number[];

  constructor(private readonly explorer: Explorer) {
    const written = literalsIn(explorer.gameRules.rules).map(Number).filter(Number.isInteger);
    this.notableValues = written.flatMap((number) => [number - 1, number, number + 1]);
  }

  private get capped(): Counter[] {
    return [...this.byPlace.values()].flat().filter(({ cap }) => cap !== undefined);
  }

  /** Those that are at or past their caps in the present state. */
  private get past(): Counter[] {
    return this.capped.filter((one) => isPast(valueAt(one.entity.read(one.slot.key), one.path), one));
  }

  /** Those that are beyond their caps now, or after one of these moves. A cap that none passes has merged no states. */
  overrunIn(results: readonly MoveResult<unknown>[]): Counter[] {
    const changes = results.flatMap((result) => (result.kind === "state" ? result.changes : []));
    return this.capped.filter((one) => {
      const later = changes.filter(({ entity, slot }) => entity === one.entity && slot.key === one.slot.key);
      const values = [one.entity.read(one.slot.key), ...later.map(({ after }) => after)].map((data) =>
        valueAt(data, one.path),
      );
      return values.some((value) => value !== one.cap && isPast(value, one));
    });
  }

  readonly clampToCaps = (place: string, data: Json): Json =>
    (this.byPlace.get(place) ?? []).reduce(
      (clamped, one) =>
        isPast(valueAt(data, one.path), one) ? withValue(clamped, one.path, one.cap as number) : clamped,
      data,
    );

  /** Caps each number that two turns in a row moved the same way while changing nothing but numbers. */
  capRepeatedChanges(earlier: readonly NumberChange[], later: readonly NumberChange[]): void {
    for (const numberChange of later) {
      if (!earlier.some(({ name, direction }) => name === numberChange.name && direction === numberChange.direction))
        continue;
      const counters = getOrCreate(this.byPlace, placeOf(numberChange), () => []);
      if (counters.some(({ name }) => name === numberChange.name)) continue;
      counters.push({ ...numberChange, cap: numberChange.value, raises: 0, testing: "not yet" });
      this.version++;
    }
  }

  /** Widens the tests of the caps. False if there is nothing more to test. */
  widenTests(): boolean {
    if (this.testedRange === THOROUGH || this.capped.length === 0) return false;
    this.testedRange = THOROUGH;
    this.version++;
    return true;
  }

  /** In the present state, tries the moves that read a capped counter at values beyond, and mends a cap that is wrong. */
  test(moveList: MoveList, results: readonly MoveResult<unknown>[], overrun: readonly Counter[]): void {
    for (const counter of overrun) {
      if (counter.testing === "spared") this.version++;
      counter.testing = "on";
    }
    for (const counter of this.past) if (counter.testing === "not yet") counter.testing = "spared";
    const past = this.past.filter(({ testing }) => testing === "on");
    let interdependent: Counter | undefined;
    for (const counter of past) {
      const moves = this.readersOf(partOf(counter), moveList, results);
      const read = new Set<Part>();
      const cap =
        moves.length === 0
          ? counter.cap
          : this.capFor(counter, (to) => this.outcome(counter, to, moves, moveList, read));
      if (this.explorer.budget.exceeded) return;
      // What a counter brings into scope is not tested.
      if (moveList.reads.has(partOf(counter))) return void this.raiseCap(counter, undefined);
      if (cap !== counter.cap) return void this.raiseCap(counter, cap);
      if (past.some((other) => other !== counter && read.has(partOf(other)))) interdependent ??= counter;
    }
    // Tests of one at a time say nothing of two together.
    if (interdependent) this.raiseCap(interdependent, undefined);
  }

  private raiseCap(counter: Counter, cap: number | undefined): void {
    counter.cap = ++counter.raises > MAX_RAISES ? undefined : cap;
    this.version++;
  }

  /** The nearest value from which all that are tried have the same outcome. */
  private capFor(counter: Counter, outcomeAt: (value: number) => string): number | undefined {
    const { cap = 0, direction } = counter;
    const steps = [...Array(this.testedRange + 1).keys(), 10 * this.testedRange, FAR, FAR + 1];
    const values = [...new Set([...steps.map((step) => cap + step * direction), ...this.notableValues])]
      .filter((value) => isPast(value, counter))
      .sort((one, other) => (other - one) * direction);
    const farthest = outcomeAt(values[0] as number);
    const differing = values.findIndex((value) => outcomeAt(value) !== farthest);
    const next = differing < 0 ? cap : values[differing - 1];
    return next !== undefined && Math.abs(next - cap) < FAR ? next : undefined;
  }

  /** The moves that read the part. Of those that make one change through the same rules, one stands for all. */
  private readersOf(part: Part, { options }: MoveList, results: readonly MoveResult<unknown>[]): Move[] {
    const moves = new Map<unknown, Move>();
    const listed = new Set<string>();
    for (const option of options) {
      const { action, effect } = option;
      if (!effect?.parts.includes(part)) continue;
      listed.add(JSON.stringify([action.actor, action.verb, action.nouns]));
      const kind = effect.summary === undefined || effect.isIdle ? option : effect.summary + effect.readers;
      getOrCreate(moves, kind, () => ({ lines: [action.verb], actions: [action], answers: [] }));
    }
    for (const { move, reads } of results) {
      const isListed = move.actions.every(({ actor, verb, nouns }) => listed.has(JSON.stringify([actor, verb, nouns])));
      if (reads.has(part) && !isListed) moves.set(move.actions, { ...move, answers: [] });
    }
    return [...moves.values()];
  }

  private outcome(
    { entity, slot, path }: Counter,
    value: number,
    moves: readonly Move[],
    { gaps }: MoveList,
    read: Set<Part>,
  ): string {
    const { explorer } = this;
    const data = entity.read(slot.key);
    // Straight into the store, since the component's schema may forbid a value that is only a test.
    entity.store.put(entity, slot, withValue(data, path, value));
    try {
      const results = moves.flatMap((move) => explorer.follow(move, gaps, () => {}));
      for (const { reads } of results) for (const part of reads.parts) read.add(part);
      return results.map((result) => explorer.summary(result, this.clampToCaps)).join("\n");
    } finally {
      entity.store.put(entity, slot, data);
    }
  }
}

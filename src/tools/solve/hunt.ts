// The best-first search, which finds endings in games too large to survey. It proves nothing, so it may guess.
import { Observer } from "../../rules/speech.ts";
import { Score } from "../../story/score.ts";
import { STORY_ID } from "../../story/story-info.ts";
import type { Entity } from "../../world/entity.ts";
import type { Explorer, Route } from "./explorer.ts";
import { type Change, placeOf } from "./hashing.ts";
import { shared } from "./shared.ts";

interface Standing {
  readonly score: number;
  /** Whatever a relation ties to the player. */
  readonly held: readonly Entity[];
  readonly dice: string;
}

interface State extends Route, Standing {
  readonly hash: bigint;
  readonly depth: number;
  /** 0 if something is true for the first time at this score, 1 if for the first time with these things, else 2. */
  readonly staleness: number;
}

/** A state's actions are tried in three lots: with up to one noun, with two, and with more. */
interface Task {
  readonly state: State;
  readonly lot: number;
  readonly rank: readonly number[];
}

const lotOf = (size: number): number => Math.min(2, Math.max(0, size - 1));
/** A counter has a new value every turn, and stops being news after this many. */
const MAX_NEW_VALUES = 40;

function compare(one: readonly number[], other: readonly number[]): number {
  const at = one.findIndex((value, place) => value !== other[place]);
  return at < 0 ? 0 : (one[at] as number) - (other[at] as number);
}

export class Hunt {
  private readonly seen = new Set<bigint>();
  private readonly values = new Map<string, Set<string>>();
  /** The best is last. */
  private readonly tasks: Task[] = [];
  private basis = "";

  constructor(private readonly explorer: Explorer) {}

  get size(): number {
    return this.seen.size;
  }

  get isDone(): boolean {
    return this.tasks.length === 0 && this.basis === this.presentBasis;
  }

  private get presentBasis(): string {
    const { version, hasChance } = this.explorer.relevance;
    return `${version} ${hasChance}`;
  }

  step(): void {
    if (this.tasks.length === 0) this.restart();
    const { explorer } = this;
    const { hashing } = explorer;
    const { state, lot } = this.tasks.pop() as Task;
    const [results] = explorer.at(state, () => explorer.expand(state, (size) => lotOf(size) === lot, this.standing));
    if (lot < 2) this.plan(state, lot + 1);
    for (const result of results) {
      if (result.kind !== "state") continue;
      const { move, changes, surroundings, seen } = result;
      const hash = state.hash ^ hashing.shift(changes);
      const key = hash ^ hashing.digest(surroundings + seen.dice);
      if (this.seen.has(key)) continue;
      this.seen.add(key);
      // That a thing has been put down is news. Just where is news only among states with the same things held.
      const isLetGo = ({ entity }: Change): boolean => state.held.includes(entity) && !seen.held.includes(entity);
      const roughly = changes.map((change) => (isLetGo(change) && change.after ? { ...change, after: true } : change));
      const news = [
        this.isNews(`${seen.score}`, roughly, surroundings),
        this.isNews(`${seen.score} ${seen.held}`, changes, surroundings),
      ];
      const staleness = [...news, true].indexOf(true);
      this.plan({ ...seen, parent: state, move, hash, depth: state.depth + 1, staleness }, 0);
    }
  }

  private readonly standing = (): Standing => {
    const { engine, relevance } = this.explorer;
    const { store, state } = engine.kernel;
    const player = store.holders(Observer.key).list()[0] as Entity;
    return {
      score: engine.require(STORY_ID).get(Score).points,
      held: store.relations.flatMap(({ key }) => store.pointingAt(player, key)),
      // Where chance matters, the same state with other rolls to come is another try.
      dice: relevance.hasChance ? String(state.dice.state) : "",
    };
  };

  private isNews(context: string, changes: readonly Change[], surroundings: string): boolean {
    const { relations } = this.explorer.engine.kernel.store;
    const add = (place: string, value: string, limit: number): boolean => {
      const values = shared(this.values, `${context}\0${place}`, () => new Set<string>());
      return values.size < limit && values.size < values.add(value).size;
    };
    const news = changes.map((change) =>
      add(placeOf(change), JSON.stringify(change.after), relations.includes(change.slot) ? Infinity : MAX_NEW_VALUES),
    );
    return add("", surroundings, MAX_NEW_VALUES) || news.includes(true);
  }

  private plan(state: State, lot: number): void {
    const { staleness, score, held, depth } = state;
    const isPromising = staleness < 2 && lot < 2;
    const rank = isPromising
      ? [0, -score, Math.sign(lot + staleness), -held.length, lot, depth]
      : [1, depth + 4 * lot, -score];
    let low = 0;
    for (let high = this.tasks.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (compare((this.tasks[middle] as Task).rank, rank) > 0) low = middle + 1;
      else high = middle;
    }
    this.tasks.splice(low, 0, { state, lot, rank });
  }

  private restart(): void {
    this.basis = this.presentBasis;
    this.seen.clear();
    this.values.clear();
    this.plan({ ...this.standing(), parent: undefined, move: undefined, hash: 0n, depth: 0, staleness: 0 }, 0);
  }
}

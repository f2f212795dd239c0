// The best-first search, for games too large to search in full. It proves nothing, so it may use heuristics.
import { Observer } from "../../rules/speech.ts";
import { Score } from "../../story/score.ts";
import { STORY_ID } from "../../story/story-info.ts";
import type { Entity } from "../../world/entity.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import type { Explorer, Route } from "./explorer.ts";
import { type Change, placeOf } from "./state-hash.ts";

interface StateSummary {
  readonly score: number;
  /** Whatever a relation ties to the player. */
  readonly held: readonly Entity[];
  readonly dice: string;
}

interface State extends Route, StateSummary {
  readonly hash: bigint;
  readonly depth: number;
  /** 0 if something is true for the first time at this score, 1 if for the first time with these things, else 2. */
  readonly staleness: number;
}

/** A state's actions are tried in three batches: with up to one noun, with two, and with more. */
interface Task {
  readonly state: State;
  readonly batch: number;
  readonly rank: readonly number[];
}

const batchOf = (size: number): number => Math.min(2, Math.max(0, size - 1));
/** A counter has a new value every turn, so it stops counting as novel after this many. */
const MAX_NEW_VALUES = 40;

function compare(one: readonly number[], other: readonly number[]): number {
  const at = one.findIndex((value, place) => value !== other[place]);
  return at < 0 ? 0 : (one[at] as number) - (other[at] as number);
}

export class WinSearch {
  private readonly seen = new Set<bigint>();
  private readonly values = new Map<string, Set<string>>();
  /** The best is last. */
  private readonly tasks: Task[] = [];
  private startedWith = "";

  constructor(private readonly explorer: Explorer) {}

  get size(): number {
    return this.seen.size;
  }

  get isDone(): boolean {
    return this.tasks.length === 0 && this.startedWith === this.relevanceKey;
  }

  private get relevanceKey(): string {
    const { version, hasChance } = this.explorer.relevance;
    return `${version} ${hasChance}`;
  }

  step(): void {
    if (this.tasks.length === 0) this.restart();
    const { explorer } = this;
    const { hasher } = explorer;
    const { state, batch } = this.tasks.pop() as Task;
    const [results] = explorer.at(state, () =>
      explorer.expand(state, (size) => batchOf(size) === batch, this.summarize),
    );
    if (batch < 2) this.enqueue(state, batch + 1);
    for (const result of results) {
      if (result.kind !== "state") continue;
      const { move, changes, contextKey, seen } = result;
      const hash = state.hash ^ hasher.hashOfChanges(changes);
      const key = hash ^ hasher.digest(contextKey + seen.dice);
      if (this.seen.has(key)) continue;
      this.seen.add(key);
      // Dropping a thing is novel. Where it was dropped is novel only among states with the same things held.
      const wasDropped = ({ entity }: Change): boolean => state.held.includes(entity) && !seen.held.includes(entity);
      const roughly = changes.map((change) =>
        wasDropped(change) && change.after ? { ...change, after: true } : change,
      );
      const novelties = [
        this.isNovel(`${seen.score}`, roughly, contextKey),
        this.isNovel(`${seen.score} ${seen.held}`, changes, contextKey),
      ];
      const staleness = [...novelties, true].indexOf(true);
      this.enqueue({ ...seen, parent: state, move, hash, depth: state.depth + 1, staleness }, 0);
    }
  }

  private readonly summarize = (): StateSummary => {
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

  private isNovel(context: string, changes: readonly Change[], contextKey: string): boolean {
    const { relations } = this.explorer.engine.kernel.store;
    const add = (place: string, value: string, limit: number): boolean => {
      const values = getOrCreate(this.values, `${context}\0${place}`, () => new Set<string>());
      return values.size < limit && values.size < values.add(value).size;
    };
    const novelties = changes.map((change) =>
      add(placeOf(change), JSON.stringify(change.after), relations.includes(change.slot) ? Infinity : MAX_NEW_VALUES),
    );
    return add("", contextKey, MAX_NEW_VALUES) || novelties.includes(true);
  }

  private enqueue(state: State, batch: number): void {
    const { staleness, score, held, depth } = state;
    const isPromising = staleness < 2 && batch < 2;
    const rank = isPromising
      ? [0, -score, Math.sign(batch + staleness), -held.length, batch, depth]
      : [1, depth + 4 * batch, -score];
    let low = 0;
    for (let high = this.tasks.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (compare((this.tasks[middle] as Task).rank, rank) > 0) low = middle + 1;
      else high = middle;
    }
    this.tasks.splice(low, 0, { state, batch, rank });
  }

  private restart(): void {
    this.startedWith = this.relevanceKey;
    this.seen.clear();
    this.values.clear();
    this.enqueue({ ...this.summarize(), parent: undefined, move: undefined, hash: 0n, depth: 0, staleness: 0 }, 0);
  }
}

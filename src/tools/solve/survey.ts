// The breadth-first search, which is the one that can prove things.
import { type Counter, Counters, type Drift, driftsIn } from "./counters.ts";
import type { Explorer, Result, Route } from "./explorer.ts";
import type { Menu } from "./moves.ts";

interface State extends Route {
  readonly parent: State | undefined;
  readonly hash: bigint;
  readonly drifts: readonly Drift[];
  readonly sources: State[];
  /** Whether it has a winning move, or any move that was not followed. */
  hasHope: boolean;
  /** Whether a counter passes its cap here, so that it stands for states that were never visited. */
  isCapped?: boolean;
}

/** A move on several things counts as that many, so it goes round the queue again for each after the first. */
interface Delayed {
  readonly from: State;
  readonly result: Result<void> & { kind: "state" };
  readonly rounds: number;
}

export interface Trap {
  readonly route: Route;
  /** False if a counter can pass its cap from there. */
  readonly isProved: boolean;
}

/** These states, and all that lead to them. */
function withSources(states: readonly State[]): Set<State> {
  const found = new Set(states);
  for (const state of found) for (const source of state.sources) found.add(source);
  return found;
}

export class Survey {
  readonly counters: Counters;
  readonly gaps = new Set<string>();
  /** The counters whose caps have been relied on. */
  readonly overrun = new Set<Counter>();
  private readonly byKey = new Map<bigint, State>();
  private states: State[] = [];
  private queue: (State | Delayed)[] = [];
  private done = 0;
  private version = -1;

  constructor(private readonly explorer: Explorer) {
    this.counters = new Counters(explorer);
  }

  get size(): number {
    return this.states.length;
  }

  get isDone(): boolean {
    return this.isSound && this.done === this.queue.length;
  }

  private get isSound(): boolean {
    return this.version === this.explorer.relevance.version + this.counters.version;
  }

  step(): void {
    if (!this.isSound) this.restart();
    const { explorer } = this;
    const { findings, budget } = explorer;
    const state = this.queue[this.done] as State | Delayed;
    if ("from" in state) {
      this.done++;
      this.link(state);
      return;
    }
    const [results, { gaps }] = explorer.at(state, () => explorer.strictly(() => this.expand(state)));
    if (budget.exceeded) return;
    this.done++;
    for (const gap of gaps) this.gaps.add(gap);
    state.hasHope = gaps.size > 0 || results.some((result) => result.kind === "ending" && findings.isWin(result));
    for (const result of results) {
      if (result.kind === "state") this.link({ from: state, result, rounds: result.move.actions.length - 1 });
    }
  }

  /** The first states, on their shortest routes, from which nothing leads to a win or to anything unexplored. */
  deadEnds(): Trap[] {
    if (!this.isSound) return [];
    const unfinished = this.queue.slice(this.done).map((next) => ("from" in next ? next.from : next));
    const alive = withSources([...this.states.filter(({ hasHope }) => hasHope), ...unfinished]);
    const doubtful = withSources(this.states.filter(({ isCapped }) => isCapped));
    return this.states
      .filter((state) => !alive.has(state) && (state.parent === undefined || alive.has(state.parent)))
      .map((route) => ({ route, isProved: !doubtful.has(route) }));
  }

  private expand(state: State): [Result<void>[], Menu] {
    const { explorer, counters } = this;
    const [results, menu] = explorer.expand(state, "all", () => {});
    const overrun = counters.overrunIn(results);
    state.isCapped = overrun.length > 0;
    for (const counter of overrun) this.overrun.add(counter);
    counters.test(menu, results, overrun);
    return [results, menu];
  }

  private link({ from, result, rounds }: Delayed): void {
    const { explorer, counters } = this;
    const hash = from.hash ^ explorer.hashing.shift(result.changes, counters.blur);
    const key = hash ^ explorer.hashing.digest(result.surroundings);
    const known = this.byKey.get(key);
    if (known === undefined && rounds > 0) {
      this.queue.push({ from, result, rounds: rounds - 1 });
      return;
    }
    const drifts = explorer.prunes ? driftsIn(result.changes) : [];
    if (known === undefined) counters.suspect(from.drifts, drifts);
    const next = known ?? this.add(key, { parent: from, move: result.move, hash, drifts, sources: [], hasHope: true });
    if (next.sources.at(-1) !== from) next.sources.push(from);
  }

  private restart(): void {
    const { hashing, relevance } = this.explorer;
    this.version = relevance.version + this.counters.version;
    this.states = [];
    this.queue = [];
    this.done = 0;
    this.byKey.clear();
    this.overrun.clear();
    const start = { parent: undefined, move: undefined, hash: 0n, drifts: [], sources: [], hasHope: true };
    this.add(hashing.digest(hashing.surroundings()), start);
  }

  private add(key: bigint, state: State): State {
    this.byKey.set(key, state);
    this.states.push(state);
    this.queue.push(state);
    return state;
  }
}

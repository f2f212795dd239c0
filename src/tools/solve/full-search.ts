// The breadth-first search of every state. Only this one can prove a dead end, or that a game cannot be won.
import { type Counter, Counters, type NumberChange, numberChangesIn } from "./counters.ts";
import type { Explorer, MoveResult, Route } from "./explorer.ts";
import type { MoveList } from "./moves.ts";

interface State extends Route {
  readonly parent: State | undefined;
  readonly hash: bigint;
  readonly numberChanges: readonly NumberChange[];
  readonly predecessors: State[];
  /** Whether it has a winning move, or any move that was not followed. */
  mayWin: boolean;
  /** Whether a counter passes its cap here, so that it stands for states that were never visited. */
  isCapped?: boolean;
}

/** A move on several things counts as that many, so it goes round the queue again for each after the first. */
interface Delayed {
  readonly from: State;
  readonly result: MoveResult<void> & { kind: "state" };
  readonly rounds: number;
}

export interface DeadEndRoute {
  readonly route: Route;
  /** False if a counter can pass its cap from there. */
  readonly isProved: boolean;
}

/** These states, and all that lead to them. */
function withPredecessors(states: readonly State[]): Set<State> {
  const found = new Set(states);
  for (const state of found) for (const source of state.predecessors) found.add(source);
  return found;
}

export class FullSearch {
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
    return this.isUpToDate && this.done === this.queue.length;
  }

  private get isUpToDate(): boolean {
    return this.version === this.explorer.relevance.version + this.counters.version;
  }

  step(): void {
    if (!this.isUpToDate) this.restart();
    const { explorer } = this;
    const { findings, budget } = explorer;
    const state = this.queue[this.done] as State | Delayed;
    if ("from" in state) {
      this.done++;
      this.link(state);
      return;
    }
    const [results, { gaps }] = explorer.at(state, () => explorer.checkingOutsideState(() => this.expand(state)));
    if (budget.exceeded) return;
    this.done++;
    for (const gap of gaps) this.gaps.add(gap);
    state.mayWin = gaps.size > 0 || results.some((result) => result.kind === "ending" && findings.isWin(result));
    for (const result of results) {
      if (result.kind === "state") this.link({ from: state, result, rounds: result.move.actions.length - 1 });
    }
  }

  /** The first states, on their shortest routes, from which nothing leads to a win or to anything unexplored. */
  deadEnds(): DeadEndRoute[] {
    if (!this.isUpToDate) return [];
    const unfinished = this.queue.slice(this.done).map((next) => ("from" in next ? next.from : next));
    const alive = withPredecessors([...this.states.filter(({ mayWin }) => mayWin), ...unfinished]);
    const doubtful = withPredecessors(this.states.filter(({ isCapped }) => isCapped));
    return this.states
      .filter((state) => !alive.has(state) && (state.parent === undefined || alive.has(state.parent)))
      .map((route) => ({ route, isProved: !doubtful.has(route) }));
  }

  private expand(state: State): [MoveResult<void>[], MoveList] {
    const { explorer, counters } = this;
    const [results, moveList] = explorer.expand(state, "all", () => {});
    const overrun = counters.overrunIn(results);
    state.isCapped = overrun.length > 0;
    for (const counter of overrun) this.overrun.add(counter);
    counters.test(moveList, results, overrun);
    return [results, moveList];
  }

  private link({ from, result, rounds }: Delayed): void {
    const { explorer, counters } = this;
    const hash = from.hash ^ explorer.hasher.hashOfChanges(result.changes, counters.clampToCaps);
    const key = hash ^ explorer.hasher.digest(result.contextKey);
    const known = this.byKey.get(key);
    if (known === undefined && rounds > 0) {
      this.queue.push({ from, result, rounds: rounds - 1 });
      return;
    }
    const numberChanges = explorer.prunes ? numberChangesIn(result.changes) : [];
    if (known === undefined) counters.capRepeatedChanges(from.numberChanges, numberChanges);
    const next =
      known ?? this.add(key, { parent: from, move: result.move, hash, numberChanges, predecessors: [], mayWin: true });
    if (next.predecessors.at(-1) !== from) next.predecessors.push(from);
  }

  private restart(): void {
    const { hasher, relevance } = this.explorer;
    this.version = relevance.version + this.counters.version;
    this.states = [];
    this.queue = [];
    this.done = 0;
    this.byKey.clear();
    this.overrun.clear();
    const start = { parent: undefined, move: undefined, hash: 0n, numberChanges: [], predecessors: [], mayWin: true };
    this.add(hasher.digest(hasher.contextKey()), start);
  }

  private add(key: bigint, state: State): State {
    this.byKey.set(key, state);
    this.states.push(state);
    this.queue.push(state);
    return state;
  }
}

// The breadth-first search, which is the one that can prove things.
import { type Counter, Counters, type Drift, driftsIn } from "./counters.ts";
import type { Explorer, Route } from "./explorer.ts";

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
  private expanded = 0;
  private version = -1;

  constructor(private readonly explorer: Explorer) {
    this.counters = new Counters(explorer);
  }

  get size(): number {
    return this.states.length;
  }

  get isDone(): boolean {
    return this.isSound && this.expanded === this.states.length;
  }

  private get isSound(): boolean {
    return this.version === this.explorer.relevance.version + this.counters.version;
  }

  step(): void {
    if (!this.isSound) this.restart();
    const { explorer, counters } = this;
    const { hashing, findings, budget } = explorer;
    const state = this.states[this.expanded] as State;
    const [results, { gaps }] = explorer.at(state, () => {
      const [results, menu] = explorer.expand(
        state,
        () => true,
        () => {},
      );
      const overrun = counters.overrunIn(results);
      state.isCapped = overrun.length > 0;
      for (const counter of overrun) this.overrun.add(counter);
      counters.test(menu, results, overrun);
      return [results, menu];
    });
    if (budget.exceeded) return;
    this.expanded++;
    for (const gap of gaps) this.gaps.add(gap);
    state.hasHope = gaps.size > 0 || results.some((result) => result.kind === "ending" && findings.isWin(result));
    for (const result of results) {
      if (result.kind !== "state") continue;
      const hash = state.hash ^ hashing.shift(result.changes, counters.blur);
      const key = hash ^ hashing.digest(result.surroundings);
      const drifts = explorer.prunes ? driftsIn(result.changes) : [];
      const known = this.byKey.get(key);
      if (known === undefined) counters.suspect(state.drifts, drifts);
      const next =
        known ?? this.add(key, { parent: state, move: result.move, hash, drifts, sources: [], hasHope: true });
      if (next.sources.at(-1) !== state) next.sources.push(state);
    }
  }

  /** The first states, on their shortest routes, from which nothing leads to a win or to anything unexplored. */
  deadEnds(): Trap[] {
    if (!this.isSound) return [];
    const alive = withSources(this.states.filter(({ hasHope }) => hasHope));
    const doubtful = withSources(this.states.filter(({ isCapped }) => isCapped));
    return this.states
      .filter((state) => !alive.has(state) && (state.parent === undefined || alive.has(state.parent)))
      .map((route) => ({ route, isProved: !doubtful.has(route) }));
  }

  private restart(): void {
    const { hashing, relevance } = this.explorer;
    this.version = relevance.version + this.counters.version;
    this.states = [];
    this.expanded = 0;
    this.byKey.clear();
    this.overrun.clear();
    const start = { parent: undefined, move: undefined, hash: 0n, drifts: [], sources: [], hasHope: true };
    this.add(hashing.digest(hashing.surroundings()), start);
  }

  private add(key: bigint, state: State): State {
    this.byKey.set(key, state);
    this.states.push(state);
    return state;
  }
}

// Learns what a piece of work does in millions of states by running it in a few. Each run holds for all the states
// that agree on what it read, so it is run again only in a state that no earlier run covers.
import { actingAs } from "../../../rules/ambient.ts";
import { forEachWatched } from "../../../rules/stopping.ts";
import { type Entity, isEntity } from "../../../world/entity.ts";
import { Footprint, footprintsOf } from "../../../world/footprints.ts";
import { getOrCreate } from "../../../world/get-or-create.ts";
import { Change } from "../../../world/journal.ts";
import { Part, VOLATILE } from "../../../world/parts.ts";
import { Conditions } from "../diagrams/conditions.ts";
import { ALL, type Diagram, NONE, Nodes } from "../diagrams/nodes.ts";
import { type State, StateSets } from "../diagrams/state-sets.ts";
import type { SearchedGame } from "../searched-game.ts";
import { Detail, type ReadKind } from "./cells.ts";
import type { Variable, Variables } from "./variables.ts";

/** One way that a run went: what it gave, and by level the values that it wrote. */
export interface Branch<Result> {
  readonly results: readonly Result[];
  readonly writes?: ReadonlyMap<number, number>;
}

/** What is known of one piece of work. */
export class Behaviour<Result = unknown> {
  /** The condition under which it is known. */
  covered = NONE;
  /** By result, the step that gives it, which is a plain condition where nothing is written. */
  results = new Map<Result, Diagram>();
  /** The condition under which it may write. */
  writing = NONE;
  /** For a common test, the states that it was last learnt in, and the condition that picked among them. */
  lastStates = NONE;
  lastGuard = NONE;
  /** All that its runs have read or asked. */
  readonly sources = new Set<Part | Behaviour>();

  constructor(readonly run: (reading: Footprint) => readonly Branch<Result>[]) {}

  giving(result: Result): Diagram {
    return this.results.get(result) ?? NONE;
  }
}

/** Unwinds a proof whose grounds have changed, so that it must start again. */
export class Outdated extends Error {}

export type CommonWork = (...args: never) => readonly unknown[];

interface Asked {
  readonly behaviour: Behaviour;
  readonly work: CommonWork;
  readonly member: unknown;
  readonly answer: boolean;
}

/** The variables that a part shows something of, among the first `upTo`. */
interface VariablesRead {
  upTo: number;
  readonly seen: [Variable, ReadKind][];
}

class Reading extends Footprint {
  readonly asked: Asked[] = [];

  constructor(private readonly learner: Learner) {
    super();
  }

  override add(part: Part, about?: number | string, field?: string): void {
    const { learner } = this;
    if (part !== VOLATILE && !learner.game.relevance.noteRead(part, about)) return;
    const detail = field ?? (part.kind === "marker" ? about : undefined);
    super.add(detail === undefined ? part : learner.detailOf(part, detail));
  }

  askCommon(member: unknown, work: CommonWork, args: readonly object[]): boolean | undefined {
    const { kernel } = this.learner.game;
    const { journal, actor } = kernel;
    // What is learnt is of the state as it was before the run.
    for (let entry = journal.head; entry !== null; entry = entry.previous)
      if (entry instanceof Change) return undefined;
    const behaviour = this.learner.common(work, args, actor);
    if (behaviour === undefined) return undefined;
    const answer = footprintsOf(kernel.store).track(undefined, () => work(...(args as never)).includes(member));
    if (!this.asked.some((one) => one.behaviour === behaviour && one.member === member))
      this.asked.push({ behaviour, work, member, answer });
    return answer;
  }
}

const RUNS_WATCHED_TOGETHER = Array.from({ length: 32 });

export class Learner {
  readonly nodes: Nodes;
  readonly sets: StateSets;
  readonly conditions: Conditions;
  readonly behaviours: Behaviour[] = [];
  runs = 0;
  /** Goes up whenever a behaviour is forgotten. */
  resets = 0;
  private readonly version: number;
  private readonly commons = new Map<CommonWork, Map<string, Behaviour>>();
  private readonly details = new Map<Part, Map<unknown, Detail>>();
  private readonly variablesRead = new Map<Part, VariablesRead>();

  /** `impure` has the common tests that have turned out to do more than read the world. `afterRun` may throw. */
  constructor(
    readonly game: SearchedGame,
    readonly variables: Variables,
    private readonly impure: Set<CommonWork>,
    private readonly afterRun: () => void,
  ) {
    this.nodes = new Nodes((bytes) => game.budget.check(bytes));
    this.sets = new StateSets(this.nodes);
    this.conditions = new Conditions(this.nodes);
    this.version = game.relevance.version;
    variables.onNew = ({ cell, field }) =>
      this.forget((source) => source instanceof Part && cell?.readKindOf(source, field) !== undefined);
  }

  add<Result>(run: Behaviour<Result>["run"]): Behaviour<Result> {
    const behaviour = new Behaviour(run);
    this.behaviours.push(behaviour);
    return behaviour;
  }

  /** Of work that only reads, and gives a list. `onFailure` is told if it does more, or fails. */
  addQuery<Result>(
    work: (player: Entity) => readonly Result[],
    onFailure: (problem: string, hasFailed: boolean) => void,
  ): Behaviour<Result> {
    return this.add((reading) => {
      let results: readonly Result[] = [];
      const problem = this.game.trying(
        (player) => {
          results = work(player);
        },
        ({ failures, entries }) =>
          failures[0]?.message ?? (entries.some((one) => one instanceof Change) ? "It writes." : undefined),
      );
      if (problem !== undefined || reading.has(VOLATILE))
        onFailure(problem ?? "It goes by more than the world.", problem !== undefined);
      return [{ results }];
    });
  }

  common(work: CommonWork, args: readonly object[], actor: Entity | undefined): Behaviour | undefined {
    if (this.impure.has(work) || actor === undefined || !args.every(isEntity)) return undefined;
    return getOrCreate(
      getOrCreate(this.commons, work, () => new Map()),
      `${actor}\0${args.join("\0")}`,
      () =>
        this.addQuery(
          () => actingAs(actor, () => work(...(args as never))),
          () => this.distrust(work),
        ),
    );
  }

  detailOf(part: Part, detail: string | number): Detail {
    return getOrCreate(
      getOrCreate(this.details, part, () => new Map()),
      detail,
      () => new Detail(part, detail),
    );
  }

  /** Learns it in all of `states` that meet `guard`. True if there was anything to learn. */
  learn<Result>(behaviour: Behaviour<Result>, states: Diagram, guard = ALL): boolean {
    const { sets, conditions } = this;
    const unknown = (): State | undefined => sets.find(states, conditions.without(guard, behaviour.covered));
    let state = unknown();
    const hasMore = state !== undefined;
    while (state !== undefined) {
      forEachWatched(this.game.kernel, RUNS_WATCHED_TOGETHER, () => {
        if (state === undefined) return;
        this.learnAt(state, behaviour, states, guard);
        state = unknown();
      });
    }
    return hasMore;
  }

  forget(isOutdated: (source: Part | Behaviour) => boolean): void {
    const lost = new Set<unknown>(this.behaviours.filter(({ sources }) => [...sources].some(isOutdated)));
    for (const behaviour of lost) this.reset(behaviour as Behaviour);
    if (lost.size > 0) this.forget((source) => lost.has(source));
  }

  reset(behaviour: Behaviour): void {
    [behaviour.covered, behaviour.writing, behaviour.results] = [NONE, NONE, new Map()];
    behaviour.lastGuard = NONE;
    behaviour.sources.clear();
    this.resets++;
  }

  *diagrams(): Generator<Diagram> {
    for (const { covered, writing, lastStates, lastGuard, results } of this.behaviours)
      yield* [covered, writing, lastStates, lastGuard, ...results.values()];
  }

  /** Many actions ask the same, under guards that lie within one another. */
  private learnCommon(common: Behaviour, states: Diagram, guard: Diagram): void {
    const { conditions } = this;
    if (common.lastStates !== states) [common.lastStates, common.lastGuard] = [states, NONE];
    if (conditions.without(guard, common.lastGuard) === NONE) return;
    this.learn(common, states, guard);
    common.lastGuard = conditions.or(common.lastGuard, guard);
  }

  private distrust(work: CommonWork): never {
    this.impure.add(work);
    throw new Outdated();
  }

  private learnAt<Result>(state: State, behaviour: Behaviour<Result>, states: Diagram, guard: Diagram): void {
    const { game, conditions } = this;
    const reading = new Reading(this);
    this.variables.load(state);
    const branches = footprintsOf(game.kernel.store).track(reading, () => behaviour.run(reading));
    this.runs++;
    if (game.relevance.version !== this.version) throw new Outdated();
    this.afterRun();
    let region = this.conditionOf(reading.parts);
    for (const part of reading.parts) behaviour.sources.add(part);
    for (const { behaviour: common, work, member, answer } of reading.asked) {
      this.learnCommon(common, states, conditions.and(guard, region));
      const giving = common.giving(member);
      region = conditions.and(region, answer ? giving : conditions.without(common.covered, giving));
      behaviour.sources.add(common);
      if (!this.sets.holds(state, region)) this.distrust(work);
    }
    const known = behaviour.covered;
    behaviour.covered = conditions.or(known, region);
    for (const { results, writes } of branches) {
      const step = writes?.size ? conditions.and(region, conditions.writing(writes)) : region;
      if (step !== region) behaviour.writing = conditions.or(behaviour.writing, region);
      for (const result of results) {
        const giving = behaviour.giving(result);
        behaviour.results.set(
          result,
          giving === known && step === region ? behaviour.covered : conditions.merge(giving, step),
        );
      }
    }
  }

  /** That all these parts are as they are in the state that is loaded. */
  private conditionOf(parts: readonly Part[]): Diagram {
    const tests = new Map<number, number | number[]>();
    for (const part of parts) {
      for (const [variable, kind] of this.variablesReadBy(part)) {
        const { level, loaded } = variable;
        const test = tests.get(level) ?? [];
        if (typeof test === "number") continue;
        // Any number of lists may have an id in them, so there is no one value to rule out.
        const isExact = kind === "value" || (kind === "link" && variable.hasLists);
        const telling = isExact ? loaded : (variable.numberOf(kind === "link" ? part.id : undefined) ?? loaded);
        tests.set(level, telling === loaded ? loaded : [...test, telling]);
        variable.isRead = true;
      }
    }
    return this.conditions.of(tests);
  }

  private variablesReadBy(part: Part): VariablesRead["seen"] {
    const { all } = this.variables;
    const read = getOrCreate(this.variablesRead, part, (): VariablesRead => ({ upTo: 0, seen: [] }));
    for (; read.upTo < all.length; read.upTo++) {
      const variable = all[read.upTo] as Variable;
      const kind = variable.cell?.readKindOf(part, variable.field);
      if (kind) read.seen.push([variable, kind]);
    }
    return read.seen;
  }
}

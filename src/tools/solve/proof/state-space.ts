// All the states that play can reach, found a set at a time while the rules are learnt.
import { getOrCreate } from "../../../world/get-or-create.ts";
import { ALL, type Diagram, NONE } from "../diagrams/nodes.ts";
import type { FieldChange } from "../win/facts.ts";
import { Batches } from "./batches.ts";
import { ComponentCell } from "./cells.ts";
import { type KnownAction, KnownActions } from "./known-actions.ts";
import type { Behaviour, Learner } from "./learner.ts";
import { RestOfTurn } from "./rest-of-turn.ts";
import { familyOf, SeveralThings } from "./several-things.ts";
import { type Edges, type Stage, Stages } from "./stages.ts";
import type { Survey } from "./survey.ts";

/** By stage, some of its states. */
export type Targets = ReadonlyMap<Stage, Diagram>;

/** The most that may go on making one step of the rest of a turn, when all is learnt. */
const MAX_WORK = 20e6;

export class StateSpace {
  readonly stages: Stages;
  readonly actions: KnownActions;
  readonly several: SeveralThings;
  /** What could not be followed, in no state in particular. */
  readonly gaps = new Set<string>();
  /** Diagrams that must outlast the freeing of nodes. */
  readonly kept = new Set<Readonly<Record<string, Diagram>> | readonly Diagram[]>();
  /** Whether a chapter is over, past which nothing is followed. */
  limit: Behaviour<boolean> | undefined = undefined;
  private readonly batches: Batches;
  private readonly rests = new Map<Stage, RestOfTurn>();
  /** By the first stage after an action, the step to the prompt, once all of it is known. */
  private readonly wholeRests = new Map<Stage, Diagram>();
  /** The steps of all commands on one thing, and of those among them that change nothing. */
  private readonly singles = new Map<Stage, Diagram>();
  private readonly idle = new Map<Stage, Diagram>();
  /** The states in which the leading actions have been learnt, all have, and commands on several things have. */
  private readonly learnt = { leading: NONE, all: NONE, several: NONE };
  /** Those that are yet to be divided among the batches. */
  private readonly newSteps = new Map<Stage, Diagram>();
  private readonly merged = new Map<KnownAction, readonly [guard: Diagram, covered: Diagram]>();
  private forgettings = 0;

  constructor(
    readonly learner: Learner,
    wholeHooks: Set<string>,
    private readonly asides: Survey["asides"],
  ) {
    this.stages = new Stages(learner, wholeHooks);
    this.actions = new KnownActions(learner, this.stages, this.gaps);
    for (const verb of asides.keys()) this.actions.asides.add(verb);
    this.kept.add(this.learnt);
    this.batches = new Batches(learner);
    this.several = new SeveralThings(learner, this.stages);
    this.stages.prompt.states = ALL;
  }

  /** The states at the prompt that are followed further. */
  get open(): Diagram {
    const { learner, limit } = this;
    const { states } = this.stages.prompt;
    if (limit === undefined) return states;
    learner.learn(limit, states);
    return learner.sets.after(states, learner.conditions.without(ALL, limit.giving(true)));
  }

  /** Learns some actions in some states, so that the search need stop less often to learn. */
  prime(states: Diagram, actions: Survey["actions"]): void {
    for (const option of actions) this.actions.introduce(option);
    this.actions.discover(states);
    this.learnActions(states, false);
  }

  explore(): void {
    this.wholeRests.clear();
    const { stages, learner } = this;
    const sizeOf = (): string => `${learner.runs} ${learner.forgettings} ${stages.all.map(({ states }) => states)}`;
    const changes = (work: () => void): boolean => {
      const [before, kept] = [sizeOf(), stages.all.map(({ states }) => states)];
      this.kept.add(kept);
      work();
      this.kept.delete(kept);
      return sizeOf() !== before || this.newSteps.size > 0;
    };
    // Each is dearer than the one before, and is put off until those have nothing to add.
    const steps = [
      () => this.learnNew(false),
      () => this.learnNew(true),
      () => this.takeSeveral(),
      () => this.recheck(),
      () => this.admitAsides(),
    ];
    do {
      this.takeSingles();
    } while (steps.some(changes));
    this.addUntyped();
    for (const [first, rest] of this.rests) if (rest.make(MAX_WORK)) this.wholeRests.set(first, rest.diagrams.step);
  }

  /** The first steps of a turn: by one command on one thing, by one on several, or by one that changes nothing. */
  firstSteps(kind: "single" | "several" | "idle"): Edges {
    return { single: this.singles, several: this.several.edges, idle: this.idle }[kind];
  }

  /** Those of these states from which a turn that begins with one of `first` can lead to any of the targets. */
  before(states: Diagram, first: Edges, targets: Targets): Diagram {
    const { sets } = this.learner;
    const { prompt } = this.stages;
    const isForPrompt = targets.size === 1 && targets.has(prompt);
    const wanted = new Map([[prompt, targets.get(prompt) ?? NONE]]);
    const leadingOn = (from: Diagram, edges: Edges, self?: Stage): Diagram =>
      [...edges].reduce(
        (all, [next, step]) => (next === self ? all : sets.union(all, sets.before(from, step, wantedAt(next)))),
        NONE,
      );
    const wantedAt = (stage: Stage): Diagram =>
      getOrCreate(wanted, stage, () => {
        const whole = isForPrompt && this.wholeRests.get(stage);
        if (whole) return sets.before(stage.states, whole, wantedAt(prompt));
        const [all, loop] = [targets.get(stage) ?? leadingOn(stage.states, stage.edges, stage), stage.edges.get(stage)];
        return loop ? this.closure(all, (some) => sets.before(stage.states, loop, some)) : all;
      });
    return leadingOn(states, first);
  }

  /** By stage, where a turn that begins with one of `first` can lead from these states. */
  after(states: Diagram, first: Edges, isForPrompt = false): Map<Stage, Diagram> {
    const { sets } = this.learner;
    const reached = new Map<Stage, Diagram>();
    const follow = (from: Diagram, edges: Edges): void => {
      for (const [next, step] of edges)
        reached.set(next, sets.union(reached.get(next) ?? NONE, sets.after(from, step)));
    };
    follow(states, first);
    // A stage is made after those that follow it, but for the two of a command on several things.
    const pairs = [...this.several.families.values()].flat();
    for (const stage of [...pairs, ...this.stages.all.filter(({ behaviour }) => behaviour).reverse()]) {
      const [all = NONE, loop] = [reached.get(stage), stage.edges.get(stage)];
      const whole = isForPrompt && this.wholeRests.get(stage);
      const edges = whole ? new Map([[this.stages.prompt, whole]]) : stage.edges;
      follow(loop ? this.closure(all, (some) => sets.after(some, loop)) : all, edges);
    }
    return new Map([...reached].filter(([, some]) => some !== NONE));
  }

  /** By stage, all that can follow from these states. */
  future(start: Diagram): Map<Stage, Diagram> {
    const { sets } = this.learner;
    const { prompt } = this.stages;
    const reached = new Map([[prompt, start]]);
    const turn = (from: Diagram, kind: "single" | "several"): Diagram => {
      const known = reached.get(prompt) as Diagram;
      for (const [stage, states] of this.after(from, this.firstSteps(kind)))
        if (stage.stop || stage === prompt) reached.set(stage, sets.union(reached.get(stage) ?? NONE, states));
      return sets.minus(reached.get(prompt) as Diagram, known);
    };
    for (let fresh = start; fresh !== NONE; this.tidy(fresh, ...reached.values()))
      fresh = turn(fresh, "single") || turn(reached.get(prompt) as Diagram, "several");
    return reached;
  }

  /** As `after`, of the prompt alone. */
  next(states: Diagram, first: Edges): Diagram {
    return this.after(states, first, true).get(this.stages.prompt) ?? NONE;
  }

  private closure(start: Diagram, step: (states: Diagram) => Diagram): Diagram {
    const { sets } = this.learner;
    let all = start;
    for (let more = all; more !== NONE; all = sets.union(all, more)) more = sets.minus(step(more), all);
    return all;
  }

  /** Frees the nodes of all diagrams but these, the space's own, and those that are `kept`. */
  tidy(...others: Diagram[]): void {
    this.learner.nodes.collect(() => [
      ...others,
      ...this.learner.diagrams(),
      ...[...this.kept].flatMap((some) => Object.values(some)),
      ...this.stages.all.flatMap(({ states, given }) => [states, ...given.values()]),
      ...this.batches.diagrams(),
      ...this.idle.values(),
      ...this.newSteps.values(),
      ...this.actions.all.map(({ guard }) => guard),
      ...[...this.merged.values()].flat(),
      ...this.singles.values(),
      ...this.several.edges.values(),
    ]);
  }

  private takeSingles(): void {
    const { batches } = this;
    const actors = this.actions.all.flatMap(({ option, behaviour }) =>
      behaviour.writing === NONE ? [] : option.actor.id,
    );
    batches.add(this.newSteps, new Set(actors));
    this.newSteps.clear();
    for (let next = batches.next(this.open); next; next = this.isCurrent ? batches.next(this.open) : undefined) {
      this.take(...next);
      this.tidy();
    }
  }

  private takeSeveral(): void {
    const { several, stages } = this;
    if (this.learnt.several === this.open) return;
    const midway = stages.all.filter((stage) => this.singles.has(stage) && !stage.stop);
    midway.push(...Array.from(several.families.values(), ([, stage]) => stage));
    // One thing's action may make another's matter, which it never does from the prompt.
    for (const { states } of midway) this.actions.learn(states, (action) => familyOf(action) !== undefined);
    this.tidy();
    if (!this.isCurrent) return;
    const { open } = this;
    const begun = (): string => `${[...several.families.values()].map(([, { states }]) => states)}`;
    const before = begun();
    several.update(this.actions.all, this.open);
    for (const pair of several.families.values()) {
      if (!this.isCurrent) return;
      this.take(this.open, new Map([[pair[0], several.edges.get(pair[0]) as Diagram]]));
      for (const { states, edges } of pair) this.take(states, edges);
      this.tidy(open);
    }
    // What was reached midway must be learnt too.
    if (begun() === before) this.learnt.several = open;
  }

  /** Notes the states at every stage, and learns again for them whatever has been forgotten. */
  private recheck(): void {
    for (const stage of this.stages.all.toReversed()) {
      if (stage.behaviour === undefined) continue;
      this.learner.learn(stage.behaviour, stage.states);
      for (const [next, step] of stage.edges)
        next.states = this.learner.sets.union(next.states, this.learner.sets.after(stage.states, step));
    }
  }

  /** A verb that is about the game is followed after all, if play goes by something that it changes. */
  private admitAsides(): void {
    const read = this.learner.variables.all.flatMap(({ cell, isRead }) =>
      isRead && cell instanceof ComponentCell ? cell : [],
    );
    for (const verb of this.actions.asides) {
      const isRead = ({ entity, slot }: FieldChange): boolean =>
        read.some((cell) => cell.entity === entity && cell.slot.key === slot.key);
      if (this.asides.get(verb)?.some(isRead)) this.actions.admit(verb);
    }
  }

  /** What an action with no line would do is a gap, unless others do the same. */
  private addUntyped(): void {
    const { conditions } = this.learner;
    const edges = new Map<Stage, Diagram>();
    for (const { problem, behaviour, guard } of this.actions.all) {
      for (const [next, step] of problem ? behaviour.results : []) {
        const gap = this.stages.gap(problem as string);
        const own = conditions.beyond(
          conditions.and(step, conditions.and(guard, behaviour.writing)),
          this.singles.get(next) ?? NONE,
        );
        edges.set(gap, conditions.merge(edges.get(gap) ?? NONE, own));
      }
    }
    for (const [gap, step] of edges) this.singles.set(gap, step);
    this.take(this.open, edges);
  }

  /** False once a new variable has made some of the steps too general. */
  private get isCurrent(): boolean {
    return this.forgettings === this.learner.forgettings;
  }

  private take(from: Diagram, edges: Edges): void {
    const { sets } = this.learner;
    const { prompt } = this.stages;
    for (const [stage, step] of [...edges]) {
      const fresh = sets.minus(sets.after(from, step), stage.states);
      if (fresh === NONE) continue;
      stage.states = sets.union(stage.states, fresh);
      if (stage.behaviour === undefined) this.take(fresh, stage.edges);
      else {
        const reached = this.restOfTurn(stage).after(fresh, (left) => this.pass(left, stage));
        prompt.states = sets.union(prompt.states, reached);
      }
    }
  }

  /** Takes states through the rest of a turn, a stage at a time. To save time, it notes them only where they come to rest. */
  private pass(states: Diagram, stage: Stage): void {
    const { learner } = this;
    if (stage.behaviour === undefined) stage.states = learner.sets.union(stage.states, states);
    else learner.learn(stage.behaviour, states);
    for (const [next, step] of states === NONE ? [] : [...stage.edges])
      this.pass(learner.sets.after(states, step), next);
  }

  private restOfTurn(first: Stage): RestOfTurn {
    return getOrCreate(this.rests, first, () => {
      const rest = new RestOfTurn(this.learner, first);
      this.kept.add(rest.diagrams);
      return rest;
    });
  }

  private learnNew(isForAll: boolean): void {
    const { open, learnt, learner } = this;
    const kind = isForAll ? "all" : "leading";
    this.actions.refresh();
    if (!this.isCurrent) learnt.all = learnt.leading = learnt.several = NONE;
    const { forgettings } = learner;
    this.learnActions(learner.sets.minus(open, learnt[kind]), isForAll);
    if (forgettings === learner.forgettings) learnt[kind] = open;
    else learnt.all = learnt.leading = learnt.several = NONE;
  }

  private learnActions(states: Diagram, isForAll: boolean): void {
    const { actions, learner } = this;
    const isWanted = (action: KnownAction): boolean => isForAll || action.isLeading;
    for (let forgettings = -1; forgettings !== learner.forgettings; actions.refresh()) {
      forgettings = learner.forgettings;
      if (isForAll) actions.discover(states);
      actions.learn(states, isWanted);
    }
    if (!this.isCurrent)
      for (const known of [this.idle, this.merged, this.singles, this.newSteps, this.batches]) known.clear();
    // Until it is learnt again, the guard of any other may be too general.
    const wanted = actions.all.filter((action) => isWanted(action) && !action.problem);
    wanted.sort((one, other) => Number(other.isLeading) - Number(one.isLeading));
    const isIdleNeeded = new Map<Stage, boolean>();
    for (const action of wanted) this.merge(action, isIdleNeeded);
    this.forgettings = learner.forgettings;
    this.tidy(states);
  }

  private merge(action: KnownAction, isIdleNeeded: Map<Stage, boolean>): void {
    const { conditions, sets } = this.learner;
    const { guard, behaviour, option } = action;
    // Thousands of actions only let time pass, and most often one of them can do so in every state.
    const isNeeded = (next: Stage): boolean =>
      option.nouns.length === 0 ||
      getOrCreate(isIdleNeeded, next, () =>
        sets.meets(this.open, conditions.without(ALL, this.idle.get(next) ?? NONE)),
      );
    const add = (edges: Map<Stage, Diagram>, next: Stage, step: Diagram): unknown =>
      edges.set(next, conditions.merge(edges.get(next) ?? NONE, step));
    const [oldGuard, oldCovered] = this.merged.get(action) ?? [];
    const isAsMerged = guard === oldGuard && behaviour.covered === oldCovered;
    this.merged.set(action, [guard, behaviour.covered]);
    for (const [next, step] of behaviour.results) {
      const changing = isAsMerged ? NONE : conditions.and(conditions.and(step, behaviour.writing), guard);
      const idle = isNeeded(next) ? conditions.and(conditions.without(step, behaviour.writing), guard) : NONE;
      add(this.idle, next, idle);
      const own = conditions.beyond(conditions.merge(changing, idle), this.singles.get(next) ?? NONE);
      if (own === NONE) continue;
      for (const edges of [this.singles, this.newSteps]) add(edges, next, own);
      action.isLeading ||= sets.after(this.open, own) !== NONE;
    }
  }
}

// Goes to a state by playing the moves that reach it, tries each move from there, and rolls all of it back.
import { promised } from "../../agents/exact/vouched.ts";
import type { Engine } from "../../commands/engine.ts";
import { EngineError, Failed, type Failure } from "../../rules/errors.ts";
import type { Question } from "../../rules/questions.ts";
import { Turn } from "../../session/turn.ts";
import { Done, Tried } from "../../story/action-counts.ts";
import { labelsOf } from "../../story/questions.ts";
import { Ended } from "../../story/score.ts";
import { STORY_ID, thePlayer } from "../../story/story-info.ts";
import { withMarks, withoutMarks } from "../../text/marks.ts";
import { sameValue } from "../../world/json.ts";
import type { Budget } from "./budget.ts";
import { DiceControl } from "./dice-control.ts";
import { ACTION_COST, EffectCache } from "./effect-cache.ts";
import type { Findings } from "./findings.ts";
import type { GameRules } from "./game-rules.ts";
import { type Move, type MoveFilter, type MoveList, MoveLister } from "./moves.ts";
import type { OutsideState } from "./outside-state.ts";
import { Reads, Relevance } from "./relevance.ts";
import { type Change, changesIn, isLeaving, StateHasher } from "./state-hash.ts";

export interface Route {
  readonly parent: Route | undefined;
  readonly move: Move | undefined;
}

export function movesOf(route: Route): Move[] {
  const moves: Move[] = [];
  for (let step: Route | undefined = route; step?.move; step = step.parent) moves.push(step.move);
  return moves.reverse();
}

/** `failures` are of the whole turn, for a fault, or else of the timers and the like that failed alone. */
export type MoveResult<Seen> = { readonly move: Move; readonly reads: Reads; readonly failures: readonly Failure[] } & (
  | { readonly kind: "state"; readonly changes: Change[]; readonly contextKey: string; readonly seen: Seen }
  | { readonly kind: "ending"; readonly text: string; readonly won: boolean | undefined }
  | { readonly kind: "question"; readonly question: Question }
  | { readonly kind: "leaving"; readonly hasChanges: boolean }
  | { readonly kind: "fault" }
);

const MAX_ANSWERS = 500;
const MAX_QUESTIONS = 12;
/** Comparing this many values outside the world costs one unit of work. */
const VALUES_PER_WORK = 20;

export class Explorer {
  readonly relevance: Relevance;
  readonly hasher: StateHasher;
  readonly moves: MoveLister;
  private readonly chance: DiceControl;

  constructor(
    readonly engine: Engine,
    readonly gameRules: GameRules,
    readonly budget: Budget,
    readonly findings: Findings,
    private readonly outside: OutsideState,
    readonly prunes: boolean,
  ) {
    const tallies = engine.modules.some(({ definition }) => definition.counted) ? [Done.name, Tried.name] : [];
    const notes = prunes ? [...promised(engine.kernel.book, "notes"), ...tallies] : [];
    this.relevance = new Relevance(engine, this.gameRules, notes);
    this.hasher = new StateHasher(engine, this.relevance);
    this.chance = new DiceControl(engine.kernel);
    const effects = new EffectCache(engine, this.relevance, this.chance, budget);
    this.moves = new MoveLister(engine, gameRules, this.relevance, this.chance, effects, budget, prunes);
  }

  at<Value>(route: Route, work: () => Value): Value {
    return this.engine.kernel.tentatively(
      () => {
        for (const move of movesOf(route)) this.play(move);
        return work();
      },
      () => false,
    );
  }

  /** Runs work that a proof may rest on, looking for a change outside the world after each action that it tries. */
  checkingOutsideState<Value>(work: () => Value): Value {
    const { relevance, outside, budget } = this;
    relevance.afterWork = () => {
      if (outside.changed) return;
      outside.check();
      budget.work += outside.size / VALUES_PER_WORK;
    };
    try {
      relevance.afterWork();
      return work();
    } finally {
      relevance.afterWork = undefined;
    }
  }

  /** Where each move leads from here, the end of `route`. `observe` is called in each state reached. */
  expand<Seen>(route: Route, wanted: MoveFilter, observe: () => Seen): [MoveResult<Seen>[], MoveList] {
    const moveList = this.moves.list(wanted);
    const results = moveList.moves.flatMap((move) => this.follow(move, moveList.gaps, observe));
    if (this.relevance.readsPronouns) moveList.gaps.add("A rule reads what the pronouns mean, which is not followed.");
    for (const result of results) {
      const moves = (): Move[] => [...movesOf(route), result.move];
      if (result.kind === "ending") this.findings.addEnding(result, moves());
      for (const failure of result.failures) {
        this.findings.addFault(failure, moves);
        if (failure.code === "ENDLESS_RULE")
          moveList.gaps.add(`"${failure.rule}" was stopped, and might have finished.`);
      }
    }
    return [results, moveList];
  }

  /** The results of a move, one for each way of answering it. */
  follow<Seen>(first: Move, gaps: Set<string>, observe: () => Seen): MoveResult<Seen>[] {
    const results: MoveResult<Seen>[] = [];
    const moves = [first];
    for (const move of moves) {
      if (!this.budget.spend(0)) break;
      this.chance.begin();
      const result = this.attempt(move, observe);
      if (this.chance.hasDrawn && !this.isCertain(result)) {
        this.relevance.hasChance = true;
        gaps.add("Chance decides what some turns do, and only this seed's rolls were followed.");
      }
      if (result.kind === "leaving" && result.hasChanges) {
        gaps.add(
          `"${move.lines[0]}" changes the world and then undoes, restores, restarts or quits, which is not followed.`,
        );
      }
      if (result.kind !== "question") results.push(result);
      else if (moves.length < MAX_ANSWERS && move.answers.length < MAX_QUESTIONS) {
        moves.push(...this.answers(move, result.question, gaps));
      } else gaps.add(`The questions that follow "${first.lines[0]}" were too many to answer in every way.`);
    }
    return results;
  }

  /** Alike for two results only if they come to the same thing. */
  summary(result: MoveResult<unknown>, clamp?: Parameters<StateHasher["hashOfChanges"]>[1]): string {
    if (result.kind === "state") return `${this.hasher.hashOfChanges(result.changes, clamp)}${result.contextKey}`;
    if (result.kind === "question") return JSON.stringify(result.question);
    return result.kind === "ending" ? `${result.won} ${result.text}` : result.kind;
  }

  private isCertain(result: MoveResult<unknown>): boolean {
    return this.chance.always(() => this.summary(this.attempt(result.move, () => {})) === this.summary(result));
  }

  private answers(move: Move, question: Question, gaps: Set<string>): Move[] {
    const labels = this.moves.consult(() => labelsOf(question, thePlayer())) ?? this.moves.guesses();
    if (!question.choices) gaps.add(`"${withoutMarks(question.prompt)}" takes any answer, and only some were tried.`);
    return labels.map((label, at) => ({
      actions: move.actions,
      lines: [...move.lines, label],
      answers: [...move.answers, question.choices ? question.choices[at] : label],
    }));
  }

  private attempt<Seen>(move: Move, observe: () => Seen): MoveResult<Seen> {
    const { engine, hasher } = this;
    const reads = new Reads();
    let result: MoveResult<Seen> | undefined;
    engine.kernel.tentatively(
      () => this.relevance.watch(reads, () => this.play(move)),
      (failure, entries) => {
        const question = engine.question();
        const ended = engine.require(STORY_ID).maybe(Ended);
        const journal = entries();
        const failures = failure
          ? [failure]
          : journal.flatMap((one) => (one instanceof Failed ? one.error.failure : []));
        const tried = { move, reads, failures };
        if (failure) result = { kind: "fault", ...tried };
        else if (question) result = { kind: "question", ...tried, question };
        else if (ended) result = { kind: "ending", ...tried, text: ended.text, won: ended.won };
        else {
          const changes = changesIn(journal).filter((change) => hasher.matters(change));
          result = isLeaving(journal)
            ? { kind: "leaving", ...tried, hasChanges: changes.length > 0 }
            : { kind: "state", ...tried, changes, contextKey: hasher.contextKey(), seen: observe() };
        }
        return false;
      },
    );
    return result as MoveResult<Seen>;
  }

  private play({ actions, answers }: Move): Failure | undefined {
    const { engine } = this;
    const command = { actions, notes: [], referents: [], labelled: undefined, address: [] };
    this.budget.work += ACTION_COST;
    return withMarks(() => {
      try {
        engine.transact(() => new Turn(false).run((turn) => [turn.act(command), turn.passTime()]));
      } catch (error) {
        if (error instanceof EngineError) return error.failure;
        throw error;
      }
      for (const answer of answers) {
        // Different rolls may bring another question, or none.
        const question = engine.question();
        if (!question || !(question.choices?.some((one) => sameValue(one, answer)) ?? typeof answer === "string"))
          break;
        const outcome = engine.answer(answer);
        if (!outcome.ok && outcome.failure.kind === "engine") return outcome.failure;
      }
      return undefined;
    });
  }
}

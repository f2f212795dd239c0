// Goes to a state by playing the moves that reach it, tries each move from there, and rolls all of it back.
import type { Engine } from "../../commands/engine.ts";
import { EngineError, type Failure } from "../../rules/errors.ts";
import type { Question } from "../../rules/questions.ts";
import { labelsOf } from "../../session/questions.ts";
import { Ended } from "../../session/score.ts";
import { STORY_ID, thePlayer } from "../../session/story.ts";
import { Done, Tried } from "../../session/tally.ts";
import { Turn } from "../../session/turn.ts";
import { withMarks, withoutMarks } from "../../text/marks.ts";
import { sameValue } from "../../world/json.ts";
import { Authorship } from "./authorship.ts";
import type { Budget } from "./budget.ts";
import { Chance } from "./chance.ts";
import { Effects, RUN } from "./effects.ts";
import type { Findings } from "./findings.ts";
import { type Change, changesIn, Hashing } from "./hashing.ts";
import { type Menu, type Move, Moves } from "./moves.ts";
import { Reads, Relevance } from "./relevance.ts";

export interface Route {
  readonly parent: Route | undefined;
  readonly move: Move | undefined;
}

export function movesOf(route: Route): Move[] {
  const moves: Move[] = [];
  for (let step: Route | undefined = route; step?.move; step = step.parent) moves.push(step.move);
  return moves.reverse();
}

export type Result<Seen> = { readonly move: Move; readonly reads: Reads } & (
  | { readonly kind: "state"; readonly changes: Change[]; readonly surroundings: string; readonly seen: Seen }
  | { readonly kind: "ending"; readonly text: string; readonly won: boolean | undefined }
  | { readonly kind: "question"; readonly question: Question }
  | { readonly kind: "fault"; readonly failure: Failure }
);

const MAX_ANSWERS = 500;
const MAX_QUESTIONS = 12;

export class Explorer {
  readonly authorship: Authorship;
  readonly relevance: Relevance;
  readonly hashing: Hashing;
  readonly moves: Moves;
  private readonly chance: Chance;

  constructor(
    readonly engine: Engine,
    readonly budget: Budget,
    readonly findings: Findings,
    readonly prunes: boolean,
  ) {
    this.authorship = new Authorship(engine);
    const tallies = engine.modules.some(({ definition }) => definition.counted) ? [Done.name, Tried.name] : [];
    const notes = prunes ? [...this.authorship.promised("notes"), ...tallies] : [];
    this.relevance = new Relevance(engine, this.authorship, notes);
    this.hashing = new Hashing(engine, this.relevance);
    this.chance = new Chance(engine.transactor.runtime);
    const effects = prunes ? new Effects(engine, this.relevance, this.chance, budget) : undefined;
    this.moves = new Moves(engine, this.authorship, this.relevance, effects, budget);
  }

  at<Value>(route: Route, work: () => Value): Value {
    return this.engine.transactor.tentatively(
      () => {
        for (const move of movesOf(route)) this.play(move);
        return work();
      },
      () => false,
    );
  }

  /** Where each move leads from here, the end of `route`. `look` is called in each state reached. */
  expand<Seen>(route: Route, wants: (size: number) => boolean, look: () => Seen): [Result<Seen>[], Menu] {
    const menu = this.moves.list(wants);
    const here = this.hashing.surroundings();
    const results = menu.moves.flatMap((move) => this.follow(move, menu.gaps, look));
    const isStill = (result: Result<Seen>): boolean =>
      result.kind === "state" && result.surroundings === here && this.hashing.shift(result.changes) === 0n;
    if (!results.some(isStill)) {
      for (const move of this.moves.together(menu)) results.push(...this.follow(move, menu.gaps, look));
    }
    for (const result of results) {
      const moves = (): Move[] => [...movesOf(route), result.move];
      if (result.kind === "ending") this.findings.addEnding(result, moves());
      else if (result.kind === "fault") this.findings.addFault(result.failure, moves);
    }
    return [results, menu];
  }

  /** The results of a move, one for each way of answering it. */
  follow<Seen>(first: Move, gaps: Set<string>, look: () => Seen): Result<Seen>[] {
    const results: Result<Seen>[] = [];
    const moves = [first];
    for (const move of moves) {
      if (!this.budget.spend(0)) break;
      this.chance.begin();
      const result = this.attempt(move, look);
      if (this.chance.hasDrawn && !this.isCertain(result)) {
        this.relevance.hasChance = true;
        gaps.add("Chance decides what some turns do, and only this seed's rolls were followed.");
      }
      if (result.kind !== "question") results.push(result);
      else if (moves.length < MAX_ANSWERS && move.answers.length < MAX_QUESTIONS) {
        moves.push(...this.answers(move, result.question, gaps));
      } else gaps.add(`The questions that follow "${first.lines[0]}" were too many to answer in every way.`);
    }
    return results;
  }

  /** Alike for two results only if they come to the same thing. */
  summary(result: Result<unknown>, blur?: Parameters<Hashing["shift"]>[1]): string {
    if (result.kind === "state") return `${this.hashing.shift(result.changes, blur)}${result.surroundings}`;
    if (result.kind === "question") return JSON.stringify(result.question);
    return result.kind === "ending" ? `${result.won} ${result.text}` : "fault";
  }

  private isCertain(result: Result<unknown>): boolean {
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

  private attempt<Seen>(move: Move, look: () => Seen): Result<Seen> {
    const { engine, hashing } = this;
    const reads = new Reads();
    let result: Result<Seen> | undefined;
    engine.transactor.tentatively(
      () => this.relevance.watch(reads, () => this.play(move)),
      (failure, entries) => {
        const question = engine.question();
        const ended = engine.require(STORY_ID).maybe(Ended);
        if (failure) result = { kind: "fault", move, reads, failure };
        else if (question) result = { kind: "question", move, reads, question };
        else if (ended) result = { kind: "ending", move, reads, text: ended.text, won: ended.won };
        else {
          const changes = changesIn(entries()).filter((change) => hashing.matters(change));
          result = { kind: "state", move, reads, changes, surroundings: hashing.surroundings(), seen: look() };
        }
        return false;
      },
    );
    return result as Result<Seen>;
  }

  private play({ actions, answers }: Move): Failure | undefined {
    const { engine } = this;
    const command = { actions, notes: [], referents: [], labelled: undefined, address: [] };
    this.budget.work += RUN;
    return withMarks(() => {
      try {
        engine.transact(() => new Turn(false).run((turn) => turn.play(command)));
      } catch (error) {
        if (error instanceof EngineError) return error.failure;
        throw error;
      }
      for (const answer of answers) {
        // Other dice than those that it was first asked under may bring another question, or none.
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

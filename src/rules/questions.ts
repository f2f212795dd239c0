import type { Entity } from "../world/entity.ts";
import type { Journal } from "../world/journal.ts";
import { sameValue } from "../world/json.ts";
import { didYouMean } from "../world/suggest.ts";
import { show } from "./show.ts";

export interface Question {
  readonly who: Entity;
  readonly prompt: string;
  /** None when any text will do. */
  readonly choices: readonly unknown[] | undefined;
}

export interface Answer {
  readonly question: Question;
  readonly choice: unknown;
}

/** Unwinds the transaction that asked an unanswered question. */
export class UnansweredQuestion extends Error {
  constructor(
    readonly question: Question,
    /** The answers that still hold. */
    readonly answers: readonly Answer[],
  ) {
    super(question.prompt);
  }
}

/** Hands one run of a transaction its answers so far, for as long as it asks the same questions. */
export class AnswersSoFar {
  #asked = 0;

  constructor(private readonly answers: readonly Answer[]) {}

  ask(question: Question, journal: Journal): unknown {
    const answer = this.answers[this.#asked];
    if (answer === undefined || !sameValue(answer.question, question)) {
      journal.abort(new UnansweredQuestion(question, this.answers.slice(0, this.#asked)));
    }
    this.#asked++;
    return answer.choice;
  }
}

export function checkAnswer(question: Question, choice: unknown): Answer {
  const { choices, prompt } = question;
  const fits = choices ? choices.some((one) => sameValue(one, choice)) : typeof choice === "string";
  if (fits) return { question, choice };
  const hint = didYouMean(String(choice), choices?.filter((one) => typeof one === "string") ?? []);
  throw new RangeError(
    `${show(choice)} does not answer "${prompt}", which takes ${choices ? `one of ${show(choices)}` : "text"}.${hint}`,
  );
}

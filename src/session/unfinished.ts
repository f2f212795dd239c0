// A question leaves the world as it was, so it is brought back by giving again the input that led to it.
import type { JsonAction } from "../commands/json-actions.ts";
import type { Click } from "../parser/clicks.ts";
import type { Interpreter, SavedInterpreter } from "../parser/interpreter.ts";
import type { Answer, Question } from "../rules/questions.ts";
import { sameValue } from "../world/json.ts";

/** A line, or with none the next command of the last; or else a JSON action. */
export type Given =
  { readonly line: string | undefined; readonly click?: Click | undefined } | { readonly action: JsonAction };

/** The place of a choice, or the text where any would do. */
export interface SavedAnswer {
  readonly who: string;
  readonly prompt: string;
  readonly choice: number | string;
}

/** What AGAIN and OOPS go by and, if a question is open, the commands and then the answers that led to it. */
export interface SavedInput {
  readonly interpreter: SavedInterpreter;
  readonly commands: readonly Given[];
  readonly answers: readonly SavedAnswer[];
}

/** The commands that have been given since no question was open. */
export interface Unfinished {
  readonly before: Interpreter;
  readonly commands: readonly Given[];
}

/** Of a long run of replies to the parser's questions, the first command and the latest replies are enough. */
const MAX_COMMANDS = 20;

export function withCommand(unfinished: Unfinished | undefined, interpreter: Interpreter, given: Given): Unfinished {
  if (unfinished === undefined || !interpreter.hasQuestion) return { before: interpreter.copy(), commands: [given] };
  const { before, commands } = unfinished;
  return { before, commands: [...(commands.length < MAX_COMMANDS ? commands : commands.toSpliced(1, 1)), given] };
}

export function saveAnswer({ question: { who, prompt, choices }, choice }: Answer): SavedAnswer {
  return { who: who.id, prompt, choice: choices?.findIndex((one) => sameValue(one, choice)) ?? (choice as string) };
}

/** Takes from `answers` the first that is to this question, and all before it, which bots have given again. */
export function takeAnswer(
  answers: SavedAnswer[],
  { who, prompt, choices }: Question,
): { choice: unknown } | undefined {
  const at = answers.findIndex((answer) => answer.who === who.id && answer.prompt === prompt);
  const choice = answers.splice(0, at + 1).at(-1)?.choice;
  if (choices === undefined) return typeof choice === "string" ? { choice } : undefined;
  return typeof choice === "number" && choice in choices ? { choice: choices[choice] } : undefined;
}

import type { JsonAction } from "../commands/json-actions.ts";
import type { Question } from "../rules/questions.ts";
import type { View } from "../story/view.ts";

/** All that a bot is told. */
export interface Seen {
  readonly view: View;
  /** These two are since a person's last command. */
  readonly notifications: readonly string[];
  readonly moves: readonly { readonly input: string | JsonAction; readonly text: string }[];
}

/** A question as the seat that is asked reads it. */
export interface Choice {
  readonly prompt: string;
  /** Null when any text will do. */
  readonly choices: readonly string[] | null;
}

/** Plays a seat. It must keep no state and use no chance, or a replay would go differently. */
export interface Bot {
  /** Its next move, or nothing while it has none to make. */
  act(seen: Seen): string | JsonAction | undefined;
  /** A choice or its index. Anything else takes the default. */
  choose?(choice: Choice, seen: Seen): string | number | undefined;
}

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** Plays each of `story.seats` that no person has taken. */
    readonly bots?: Bot;
  }
}

/** The answer that an index, a label or some free text stands for, if it is one. */
export function answerFor(question: Question, { choices }: Choice, given: unknown): { answer: unknown } | undefined {
  if (choices === null) return typeof given === "string" ? { answer: given } : undefined;
  const at = typeof given === "string" ? choices.indexOf(given) : given;
  return typeof at === "number" && choices[at] !== undefined ? { answer: question.choices?.[at] } : undefined;
}

/** The last choice, since that is where "no" usually stands. */
export function defaultAnswer({ choices }: Question): unknown {
  return choices ? choices.at(-1) : "";
}

import { isCancellation, isNewCommand } from "../parser/answer-or-command.ts";
import { answerChoice } from "../parser/answers.ts";
import { isClicking } from "../parser/clicks.ts";
import { isLoneSpare, isVerb } from "../parser/grammar.ts";
import { Interpreter, MAX_LINE } from "../parser/interpreter.ts";
import { Lexicon } from "../parser/lexicon.ts";
import { tokenize } from "../parser/words.ts";
import { ask } from "../rules/ambient.ts";
import type { Question } from "../rules/questions.ts";
import type { Speech } from "../rules/speech.ts";
import { language } from "../text/current-language.ts";
import { text, textFor } from "../text/prose.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import { thePlayer } from "./story-info.ts";
import { sessionSays } from "./wording.ts";

/** A question as the seat that is asked reads it. */
export interface Choice {
  readonly prompt: string;
  /** Null when any text will do. */
  readonly choices: readonly string[] | null;
}

/** Any other line answers a question that takes free text. Without these there would be no way out of one. */
const WAYS_OUT = new Set(["undo", "save", "restore", "restart", "quit"]);

/** Asks a yes-or-no question, in the way of `ask`. */
export function confirm(who: Entity, prompt: Speech): boolean {
  const [[yes], [no]] = [language().keywords.yes, language().keywords.no];
  return ask(who, textFor(who, prompt), [yes, no]) === yes;
}

export function labelsOf({ choices }: Question, reader: Entity): string[] | undefined {
  return choices?.map((choice) =>
    isEntity(choice) ? textFor(reader, text("{the choice}", { choice })) : String(choice),
  );
}

export function wordingOf(question: Question): Speech {
  const { prompt } = question;
  const choices = labelsOf(question, thePlayer());
  return choices ? sessionSays.choices({ prompt, choices }) : prompt;
}

/** What a line is while a rule's question waits: its answer, a command in its place, or neither. */
export function readResponse({ choices }: Question, line: string): { answer: unknown } | "command" | undefined {
  if (line === "" || line.length > MAX_LINE) return undefined;
  if (isClicking(thePlayer()) && isCommand(line)) return "command";
  if (choices === undefined) {
    const word = line.toLowerCase();
    return WAYS_OUT.has(word) && isVerb(word) ? "command" : { answer: line };
  }
  const place = answerChoice(choices, line);
  if (place !== undefined) return { answer: choices[place] };
  const tokens = tokenize(line);
  if (isCancellation(tokens.filter(({ word }) => !language().keywords.stops.has(word)))) return "command";
  if (!isLoneSpare(tokens) && isCommand(line)) return "command";
  // A command that cannot be read still drops the question, unless it may be a try at an answer: "yes I am".
  const beginsAsAnswer = answerChoice(choices, tokens[0]?.word ?? "") !== undefined;
  return !beginsAsAnswer && isNewCommand(tokens, new Lexicon(thePlayer())) ? "command" : undefined;
}

function isCommand(line: string): boolean {
  const step = new Interpreter().first(line, thePlayer());
  return "actions" in step || step.isQuestion;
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

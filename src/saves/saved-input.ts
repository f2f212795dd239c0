// A question leaves the world as it was, so it is brought back by giving again the input that led to it.
import { withClick } from "../parser/clicks.ts";
import type { SavedInterpreter } from "../parser/interpreter.ts";
import type { Answer, Question } from "../rules/questions.ts";
import type { TurnLoop } from "../session/turn-loop.ts";
import type { CommandInput } from "../session/unfinished-command.ts";
import { sameValue } from "../world/json.ts";

interface SavedAnswer {
  readonly who: string;
  readonly prompt: string;
  /** The place of a choice, or the text where any would do. */
  readonly choice: number | string;
}

/** What AGAIN and OOPS go by and, if a question is open, the commands and then the answers that led to it. */
export interface SavedInput {
  readonly interpreter: SavedInterpreter;
  readonly commands: readonly CommandInput[];
  readonly answers: readonly SavedAnswer[];
}

/** It is the leader's. A bot's move is not saved, since the bot will make it again. */
export function saveInput({ seating, runner, engine, opening }: TurnLoop): SavedInput | undefined {
  const { leader } = seating;
  if (leader === undefined) return undefined;
  const { open } = runner;
  const isOwn = open ? open.actor === leader.id : leader.interpreter.hasQuestion;
  const unfinished = isOwn && !opening ? leader.unfinished : undefined;
  const interpreter = (unfinished?.before ?? leader.interpreter).save();
  return {
    interpreter: open || isOwn ? interpreter : { ...interpreter, rest: [] },
    commands: unfinished?.inputs ?? [],
    answers: open ? engine.kernel.answersSoFar(open.question.who).map(saveAnswer) : [],
  };
}

/** Goes on from a restore. False if the game has changed, so that the input played a turn and asked nothing. */
export function restoreInput(loop: TurnLoop, saved: SavedInput | undefined): boolean {
  const { runner, seating, engine } = loop;
  const { seat } = seating;
  const { reply } = seat;
  const [commands, answers] = [saved?.commands ?? [], [...(saved?.answers ?? [])]];
  if (saved) seat.interpreter.restore(saved.interpreter, (id) => engine.kernel.store.handleFor(id));
  // The questions on the way have been seen before.
  if (commands.length + answers.length > 0) runner.begin(null);
  loop.opening?.();
  for (const command of commands) {
    withClick("line" in command ? command.click : undefined, () => loop.takeTurn(command));
    if (!loop.isAsking) return false;
  }
  runner.bots?.play();
  while (runner.question) {
    const answer = takeAnswer(answers, runner.question);
    if (answer === undefined) break;
    runner.answer(answer.choice);
    if (runner.question === undefined) return false;
  }
  if (seat.reply === reply) return true;
  seat.reply = reply;
  loop.repeatQuestion();
  return true;
}

function saveAnswer({ question: { who, prompt, choices }, choice }: Answer): SavedAnswer {
  return { who: who.id, prompt, choice: choices?.findIndex((one) => sameValue(one, choice)) ?? (choice as string) };
}

/** Takes from `answers` the first that is to this question, and all before it, which bots have given again. */
function takeAnswer(answers: SavedAnswer[], { who, prompt, choices }: Question): { choice: unknown } | undefined {
  const at = answers.findIndex((answer) => answer.who === who.id && answer.prompt === prompt);
  const choice = answers.splice(0, at + 1).at(-1)?.choice;
  if (choices === undefined) return typeof choice === "string" ? { choice } : undefined;
  return typeof choice === "number" && choice in choices ? { choice: choices[choice] } : undefined;
}

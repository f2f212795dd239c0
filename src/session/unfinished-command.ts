import type { JsonAction } from "../commands/json-actions.ts";
import type { Click } from "../parser/clicks.ts";
import type { Interpreter } from "../parser/interpreter.ts";

/** A line, or with null the next command of the last; or else a JSON action. */
export type CommandInput =
  { readonly line: string | null; readonly click?: Click | undefined } | { readonly action: JsonAction };

/** The inputs that have been given since no question was open. Giving them again would bring the question back. */
export interface UnfinishedCommand {
  readonly before: Interpreter;
  readonly inputs: readonly CommandInput[];
}

/** Of a long run of replies to the parser's questions, the first command and the latest replies are enough. */
const MAX_INPUTS = 20;

export function withCommand(
  unfinished: UnfinishedCommand | undefined,
  interpreter: Interpreter,
  input: CommandInput,
): UnfinishedCommand {
  if (unfinished === undefined || !interpreter.hasQuestion) return { before: interpreter.copy(), inputs: [input] };
  const { before, inputs } = unfinished;
  return { before, inputs: [...(inputs.length < MAX_INPUTS ? inputs : inputs.toSpliced(1, 1)), input] };
}

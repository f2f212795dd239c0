// Finds the commands that would succeed, by running each candidate and undoing it.
import { delegate, kernel } from "../rules/ambient.ts";
import { EngineError } from "../rules/errors.ts";
import { UnansweredQuestion } from "../rules/questions.ts";
import { show } from "../rules/show.ts";
import { stillWorking } from "../rules/stopping.ts";
import { Verdict } from "../rules/verdict.ts";
import type { Journal } from "../world/journal.ts";
import { candidatesOf } from "./candidates.ts";
import type { CommandDefinition } from "./command.ts";
import type { ActionOf } from "./command-types.ts";
import { fieldsOf, parseParams, Rejection } from "./params.ts";
import { withParsed } from "./pipeline.ts";

/** Call it inside a transaction, and undo that. */
export function legalCommands(commands: readonly CommandDefinition[]): ActionOf[] {
  const { journal, state } = kernel("legalActions");
  // As `execute` does. Not through `random`, or a watch on this list would depend on the generator.
  state.dice.float();
  return commands.flatMap((command) => {
    const { key, schema } = command;
    const candidates = candidatesOf(command);
    const legal: unknown[] = [];
    for (let at = 0; at < candidates.size; at++) {
      const payload = candidates.at(at);
      const params = parseParams(schema, payload, key, "params");
      if (params instanceof Rejection) refuseBareValue(command, payload);
      else if (succeeds(journal, key, params)) legal.push(payload);
    }
    return (command.listCandidates ? legal : distinct(legal)).map((payload) => ({ type: key, payload }));
  });
}

/** A list of ids where objects are wanted would otherwise only give no moves. */
function refuseBareValue({ key, schema }: CommandDefinition, candidate: unknown): void {
  const [field] = ((typeof candidate === "string" || typeof candidate === "number") && fieldsOf(schema)) || [];
  if (field === undefined) return;
  const given = show(candidate);
  throw new TypeError(
    `A candidate of command "${key}" must be its params, such as { ${field}: ${given} }, not ${given}.`,
  );
}

function succeeds(journal: Journal, key: string, params: { readonly data: unknown }): boolean {
  const savepoint = journal.head;
  stillWorking();
  try {
    return !(withParsed(params, () => delegate(key, params.data)) instanceof Verdict);
  } catch (error) {
    // One that stops to ask a question has not been refused.
    const hasAsked = error instanceof UnansweredQuestion;
    if (!hasAsked && !isOwnFault(error)) throw error;
    journal.fatalError = undefined;
    return hasAsked;
  } finally {
    journal.rollBack(savepoint);
  }
}

/** Going on after a rule that does not end would take as long again for each candidate. */
const isOwnFault = (error: unknown): boolean =>
  error instanceof EngineError && error.code !== "ENDLESS_RULE" && error.code !== "RUNAWAY_RECURSION";

/** The options of a union may overlap. */
function distinct(payloads: readonly unknown[]): unknown[] {
  const written = (payload: unknown): string =>
    JSON.stringify(payload, (_, value) => (typeof value === "bigint" ? [String(value)] : value));
  return [...new Map(payloads.map((payload) => [written(payload), payload])).values()];
}

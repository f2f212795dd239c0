// The params that are worth trying for a command: those that it lists, or else all that its schema allows.
import { kernel } from "../rules/ambient.ts";
import { refusePromise } from "../rules/pattern.ts";
import { show } from "../rules/show.ts";
import type { CommandDefinition } from "./command.ts";
import { listOf, NotFinite, type Values, valuesOf } from "./finite-values.ts";

const MAX_CANDIDATES = 1_000_000;
const LIMIT = "1,000,000";

const bySchema = new WeakMap<object, Values | NotFinite>();

function allowedBy({ schema }: CommandDefinition): Values | NotFinite {
  if (!bySchema.has(schema)) {
    try {
      bySchema.set(schema, valuesOf(schema, "params"));
    } catch (error) {
      if (!(error instanceof NotFinite)) throw error;
      bySchema.set(schema, error);
    }
  }
  return bySchema.get(schema) as Values | NotFinite;
}

/** Why a command has no candidates, if it has none. It throws if its schema allows too many. */
export function whyUnlisted(command: CommandDefinition): string | undefined {
  if (command.listCandidates) return undefined;
  const values = allowedBy(command);
  if (values instanceof NotFinite) return values.message;
  if (values.size <= MAX_CANDIDATES) return undefined;
  throw new RangeError(
    `The schema of command "${command.key}" allows more than ${LIMIT} params, which is too many to try. ` +
      "List the likely ones with .candidates().",
  );
}

/** For a command that `whyUnlisted` has passed. Call it inside a transaction. */
export function candidatesOf(command: CommandDefinition): Values {
  const { key, listCandidates } = command;
  if (listCandidates === undefined) return allowedBy(command) as Values;
  const { journal, actor } = kernel("A list of candidates");
  const savepoint = journal.head;
  const given = listCandidates({ actor });
  refusePromise(given, `The candidates of command "${key}"`);
  if (typeof given !== "object" || typeof given?.[Symbol.iterator] !== "function")
    throw new TypeError(`The candidates of command "${key}" must be a list of params, not ${show(given)}.`);
  const candidates: unknown[] = [];
  for (const params of given) {
    if (candidates.push(params) > MAX_CANDIDATES)
      throw new RangeError(`The command "${key}" lists more than ${LIMIT} candidates, which is too many to try.`);
  }
  journal.rollBack(savepoint);
  return listOf(candidates);
}

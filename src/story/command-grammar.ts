// Lets a five-stage command be typed. Each way of typing it is a verb of its own to the parser, which is turned
// into the command, with its params as the one noun, before it is done.
import type { core } from "zod";
import type { CommandDefinition, Typed } from "../commands/command.ts";
import { parseParams, Rejection } from "../commands/params.ts";
import { commandsOf } from "../commands/pipeline.ts";
import type { Action } from "../parser/command.ts";
import { derived } from "../rules/derived.ts";
import type { ModuleDefinition } from "../rules/module.ts";
import type { Message } from "../rules/speech.ts";
import { textFor } from "../text/prose.ts";
import { parseSafely } from "../world/safe-parse.ts";
import { sessionSays as says } from "./wording.ts";

export const commands: () => ReadonlyMap<string, CommandDefinition> = derived(commandsOf);

function verbsOf(
  command: CommandDefinition,
): [verb: string, typing: Typed & { readonly command: CommandDefinition }][] {
  return command.typings.map((typing, at) => [`${command.key}#${at + 1}`, { ...typing, command }]);
}

export const typings = derived(() => new Map([...commands().values()].flatMap(verbsOf)));

export function withCommandGrammar(definition: ModuleDefinition): ModuleDefinition {
  const typed = [definition.commands ?? []].flat().flatMap((command) => (command?.typings ? verbsOf(command) : []));
  if (typed.length === 0) return definition;
  return {
    ...definition,
    grammar: { ...Object.fromEntries(typed.map(([verb, { lines }]) => [verb, lines])), ...definition.grammar },
  };
}

/** The action itself, unless it is a typed command. */
export function asCommand(action: Action): Action | Rejection {
  const typing = typings().get(action.verb);
  if (typing === undefined) return action;
  const { key, schema } = typing.command;
  const given = typing.toParams(action.actor, ...(action.nouns as never[]));
  const params = parseParams(schema, given, key, "input");
  if (!(params instanceof Rejection)) return { actor: action.actor, verb: key, nouns: [params.data] };
  // A player has never seen the params, so is told nothing of fields. A message of the schema's own comes first.
  const { error } = parseSafely(schema, given, { error: (issue) => textFor(action.actor, inPlainWords(issue)) });
  return error?.issues[0] ? new Rejection("INVALID_PARAMS", error.issues[0].message) : params;
}

function inPlainWords(issue: core.$ZodRawIssue): Message {
  if (issue.code !== "too_small" && issue.code !== "too_big") return says.unfit();
  const limit = String(issue.code === "too_small" ? issue.minimum : issue.maximum);
  if (typeof issue.input !== "number") return issue.code === "too_big" ? says.tooLong({ limit }) : says.unfit();
  return (issue.code === "too_big" ? says.tooLarge : says.tooSmall)({ limit, inclusive: issue.inclusive });
}

// Lets a five-stage command be typed. Each way of typing it is a verb of its own to the parser, which is turned
// into the command, with its params as the one noun, before it is done.
import type { CommandDefinition, Typed } from "../commands/command.ts";
import { parseParams, Rejection } from "../commands/params.ts";
import { commandsOf } from "../commands/pipeline.ts";
import type { Action } from "../parser/command.ts";
import { derived } from "../rules/derived.ts";
import type { ModuleDefinition } from "../rules/module.ts";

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
  const params = parseParams(schema, typing.toParams(action.actor, ...(action.nouns as never[])), key, "input");
  return params instanceof Rejection ? params : { actor: action.actor, verb: key, nouns: [params.data] };
}

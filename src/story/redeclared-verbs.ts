import type { GrammarLine } from "../parser/grammar-lines.ts";
import type { LoadedModule, ModuleDefinition } from "../rules/module.ts";
import type { RuleDefinition } from "../rules/rule.ts";
import { functionName } from "../rules/rule-order.ts";

const functionsOf = (rule: RuleDefinition): string[] =>
  typeof rule?.name === "string" ? functionName(rule).split(/ *, */) : [];

/** A verb can be declared by grammar and rules alone, which is told from a new phrasing by its beginning with the name. */
function declares({ verbs, hooks, commands, grammar, rules = [] }: ModuleDefinition, name: string): boolean {
  if (verbs?.[name] ?? hooks?.[name]) return true;
  if (commands && [commands].flat().some((command) => command?.key === name)) return true;
  const beginsWithName = (one: GrammarLine): boolean =>
    `${typeof one === "string" ? one : one?.line}`.split(/[ /]/)[0] === name;
  const lines = grammar?.[name];
  return (
    lines !== undefined && [lines].flat().some(beginsWithName) && rules.some((rule) => functionsOf(rule).includes(name))
  );
}

/** A module that gives way, less the verbs that other modules declare, and less its rules for them. */
export function withoutRedeclared(
  definition: ModuleDefinition,
  module: string,
  modules: readonly LoadedModule[],
): ModuleDefinition {
  const { verbs = {}, rules } = definition;
  const others = modules.filter(({ name }) => name !== module);
  const lost = new Set(Object.keys(verbs).filter((name) => others.some((one) => declares(one.definition, name))));
  if (lost.size === 0) return definition;
  return {
    ...definition,
    verbs: Object.fromEntries(Object.entries(verbs).filter(([name]) => !lost.has(name))),
    rules: rules?.filter((rule) => !functionsOf(rule).some((name) => lost.has(name))) ?? [],
  };
}

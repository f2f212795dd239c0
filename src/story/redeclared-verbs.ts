import type { LoadedModule, ModuleDefinition } from "../rules/module.ts";
import type { RuleDefinition } from "../rules/rule.ts";
import { functionName } from "../rules/rule-order.ts";

const functionsOf = (rule: RuleDefinition): string[] =>
  typeof rule?.name === "string" ? functionName(rule).split(/ *, */) : [];

/** A verb can be declared by grammar and rules alone, which is told from a new phrasing by its beginning with the name. */
function namesDeclaredBy({ verbs, hooks, commands = [], grammar = {}, rules = [] }: ModuleDefinition): string[] {
  const byGrammar = Object.entries(grammar).filter(
    ([name, lines]) =>
      [lines].flat().some((one) => `${typeof one === "string" ? one : one?.line}`.split(/[ /]/)[0] === name) &&
      rules.some((rule) => functionsOf(rule).includes(name)),
  );
  return [
    ...Object.keys({ ...verbs, ...hooks }),
    ...[commands].flat().map((command) => command?.key),
    ...byGrammar.map(([name]) => name),
  ];
}

/** A module that gives way, less the verbs that other modules declare, and less its rules for them. */
export function withoutRedeclared(
  definition: ModuleDefinition,
  module: string,
  modules: readonly LoadedModule[],
): ModuleDefinition {
  const { verbs = {}, rules } = definition;
  const others = modules.filter(({ name }) => name !== module);
  const lost = new Set(others.flatMap((one) => namesDeclaredBy(one.definition)).filter((name) => name in verbs));
  return {
    ...definition,
    verbs: Object.fromEntries(Object.entries(verbs).filter(([name]) => !lost.has(name))),
    rules: rules?.filter((rule) => !functionsOf(rule).some((name) => lost.has(name))) ?? [],
  };
}

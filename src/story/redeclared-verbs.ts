import type { LoadedModule, ModuleDefinition } from "../rules/module.ts";
import type { RuleDefinition } from "../rules/rule.ts";
import { functionName } from "../rules/rule-order.ts";

const functionsOf = (rule: RuleDefinition): string[] =>
  typeof rule?.name === "string" ? functionName(rule).split(/ *, */) : [];

/** A verb can be declared by grammar and rules alone, which is told from a new phrasing by its beginning with the name. */
function declaredBy(
  { verbs, hooks, commands = [], grammar = {}, rules = [] }: ModuleDefinition,
  among: object,
): string[] {
  const isDeclaredByGrammar = (name: string): boolean =>
    Object.hasOwn(among, name) &&
    [grammar[name]].flat().some((one) => `${typeof one === "string" ? one : one?.line}`.split(/[ /]/)[0] === name) &&
    rules.some((rule) => functionsOf(rule).includes(name));
  return [
    ...Object.keys({ ...verbs, ...hooks }),
    ...[commands].flat().map((command) => command?.key),
    ...Object.keys(grammar).filter(isDeclaredByGrammar),
  ].filter((name) => Object.hasOwn(among, name));
}

/** A module that gives way, less the verbs that other modules declare, and less its rules for them. */
export function withoutRedeclared(
  definition: ModuleDefinition,
  module: string,
  modules: readonly LoadedModule[],
): ModuleDefinition {
  const { verbs = {}, rules } = definition;
  const others = modules.filter(({ name }) => name !== module);
  const lost = new Set(others.flatMap((one) => declaredBy(one.definition, verbs)));
  if (lost.size === 0) return definition;
  return {
    ...definition,
    verbs: Object.fromEntries(Object.entries(verbs).filter(([name]) => !lost.has(name))),
    rules: rules?.filter((rule) => !functionsOf(rule).some((name) => lost.has(name))) ?? [],
  };
}

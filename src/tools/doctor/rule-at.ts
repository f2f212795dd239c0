import type { AnyNode } from "acorn";
import type { LoadedRule } from "../common/catalogue.ts";
import { isFunction } from "../common/rule-source.ts";
import type { DoctorContext } from "./context.ts";
import { isCall, keyOf, type Path, stringIn } from "./syntax.ts";

/** Finds the rule whose body a piece of source is in, and that body. */
export function ruleFinder({ rules, source }: DoctorContext): (path: Path) => [LoadedRule, AnyNode] | undefined {
  const byName = new Map<string | undefined, LoadedRule[]>();
  for (const rule of rules.filter(({ entry }) => source.owns(entry.site)))
    if (!byName.get(rule.definition.name)?.push(rule)) byName.set(rule.definition.name, [rule]);

  function nameOfRuleWith(body: AnyNode, parent: AnyNode): string | undefined {
    if (parent.type === "MethodDefinition" || parent.type === "PropertyDefinition") return keyOf(parent);
    const isRule =
      isCall(parent) && source.importedAs(parent.callee)?.startsWith("rule.") && parent.arguments[2] === body;
    return isRule ? stringIn(parent.arguments[0]) : undefined;
  }

  return (path) => {
    for (const [at, body] of path.entries()) {
      const named = isFunction(body) ? byName.get(nameOfRuleWith(body, path[at - 1] as AnyNode)) : undefined;
      const rule = named?.find(({ entry }) => named.length === 1 || entry.site?.file === source.siteAt(body)?.file);
      if (rule) return [rule, body];
    }
    return undefined;
  };
}

import type { AnyNode } from "acorn";
import { groupedBy } from "../../world/grouped-by.ts";
import type { LoadedRule } from "../common/catalogue.ts";
import { isFunction } from "../common/rule-source.ts";
import type { GameSource } from "./game-source.ts";
import { isCall, keyOf, type Path, stringIn } from "./syntax.ts";

export function ruleFinder(
  source: GameSource,
  rules: readonly LoadedRule[],
): (path: Path) => [LoadedRule, AnyNode] | undefined {
  const own = rules.filter(({ entry }) => source.owns(entry.site));
  const byName = groupedBy(own, ({ definition }): string | undefined => definition.name);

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

// `thing.get(C)` used as a condition. It throws for a thing without the component, so it is never false.
import type { AnyNode } from "acorn";
import { isFunction } from "../common/rule-source.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";
import { isCall, isCondition, keyOf, type Path } from "./syntax.ts";

const MAKES_RULE = /^(rule\.)?(beforehand|instead|check|before|given|after|when)$/;

export function getsAsTests({ source, ruleAt }: DoctorContext): Finding[] {
  /** One with a schema may hold false or 0. */
  function holdsObject(name: string): boolean {
    const made = source.variables.get(name);
    if (!isCall(made) || source.importedAs(made.callee) !== "component") return false;
    return (made.arguments[1]?.type ?? "ObjectExpression") === "ObjectExpression";
  }

  /** Anything but an argument of a rule or its guard might be a Map. */
  function isRulesArgument(owner: AnyNode, path: Path): boolean {
    const [outermost] = path.filter(isFunction);
    const makesRule = (node: AnyNode): boolean => isCall(node) && MAKES_RULE.test(source.importedAs(node.callee) ?? "");
    if (owner.type !== "Identifier" || !outermost || !(ruleAt(path) || path.some(makesRule))) return false;
    return (
      "params" in outermost &&
      outermost.params.some((param) => param.type === "Identifier" && param.name === owner.name)
    );
  }

  return source.paths.flatMap((path): Finding[] => {
    const node = path.at(-1);
    if (!isCall(node) || node.callee.type !== "MemberExpression" || keyOf(node.callee) !== "get") return [];
    const [component] = node.arguments;
    if (component?.type !== "Identifier" || !holdsObject(component.name) || !isCondition(node, path.at(-2))) return [];
    if (!isRulesArgument(node.callee.object, path)) return [];
    const { name } = component;
    const message = `get(${name}) is used as a test, but it throws for a thing that lacks the component.`;
    const remedy = `Write has(${name}), or maybe(${name}) for its data.`;
    return source.findingAt(node, { kind: "get-as-test", subject: name, message, remedy });
  });
}

// Small questions about the syntax of a compiled game.
import type { AnyNode, CallExpression } from "acorn";

/** A node, with all that it is inside, the outermost first and itself last. */
export type Path = readonly AnyNode[];

export const stringIn = (node: AnyNode | null | undefined): string | undefined => {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node?.type === "TemplateLiteral" && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined;
  if (node?.type !== "BinaryExpression" || node.operator !== "+") return undefined;
  const [left, right] = [stringIn(node.left), stringIn(node.right)];
  return left === undefined || right === undefined ? undefined : left + right;
};

/** The name of a property, a member or a field that is read, unless that is computed. */
export function keyOf(node: AnyNode | undefined): string | undefined {
  if (node === undefined || !("computed" in node)) return undefined;
  const key = node.type === "MemberExpression" ? node.property : node.key;
  return "name" in key && !node.computed ? key.name : stringIn(key);
}

export const isCall = (node: AnyNode | null | undefined): node is CallExpression => node?.type === "CallExpression";

export function isCondition(node: AnyNode, parent: AnyNode | undefined): boolean {
  if (parent?.type === "UnaryExpression") return parent.operator === "!";
  if (parent?.type === "LogicalExpression") return parent.left === node;
  return (parent?.type === "IfStatement" || parent?.type === "ConditionalExpression") && parent.test === node;
}

/** What is returned here, if anything is. */
export function resultAt(path: Path): AnyNode | undefined {
  const node = path.at(-1);
  if (node?.type === "ReturnStatement") return node.argument ?? undefined;
  return node?.type === "ArrowFunctionExpression" && node.expression ? node.body : undefined;
}

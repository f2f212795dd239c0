// In a shared world the player and their belongings are copies, with ids of their own, which a game written for one
// player does not expect. So it is compiled to take a copy's id for the declared one wherever it compares them.
import { type AnyNode, type MemberExpression, parse } from "acorn";
import { full } from "acorn-walk";
import { declaredIdOf } from "../world/entity.ts";
import { type Edit, edited } from "./edits.ts";

// The compiled game calls these three.
export const declaredId = (value: unknown): unknown => (typeof value === "string" ? declaredIdOf(value) : value);

/** Two players' copies of one thing are still not the same. */
export const isSame = (one: unknown, other: unknown): boolean =>
  one === other || declaredId(one) === other || one === declaredId(other);

/** The id itself, unless only the declared one is in a list, set, map or table. */
export function idIn(collection: unknown, id: unknown): unknown {
  const declared = declaredId(id);
  if (declared === id || typeof collection !== "object" || collection === null) return id;
  const has = (key: unknown): boolean => {
    if (Array.isArray(collection)) return collection.includes(key);
    return collection instanceof Set || collection instanceof Map ? collection.has(key) : String(key) in collection;
  };
  return has(declared) && !has(id) ? declared : id;
}

const LOOKUPS = /^(includes|indexOf|has|get)$/;

const isString = (node: AnyNode): boolean => node.type === "Literal" && typeof node.value === "string";
const mayBeId = (node: AnyNode): boolean => isString(node) || !/^(Literal|UnaryExpression)$/.test(node.type);
const propertyOf = ({ computed, property }: MemberExpression): string =>
  !computed && property.type === "Identifier" ? property.name : "";

function isId(node: AnyNode | undefined): node is AnyNode {
  if (node?.type === "LogicalExpression") return isId(node.left);
  if (node?.type === "ChainExpression") return isId(node.expression);
  return node?.type === "MemberExpression" && propertyOf(node) === "id";
}

/** Brackets would cut an optional chain short, and `super` is no value. */
function canBeBracketed(node: AnyNode): boolean {
  if (node.type === "MemberExpression") return !node.optional && canBeBracketed(node.object);
  if (node.type === "CallExpression") return !node.optional && canBeBracketed(node.callee);
  return node.type !== "Super";
}

/** Every line keeps its number, so the source map still holds. */
export function withCopiesMatched(code: string): string {
  const edits: Edit[] = [];
  const wrap = ({ start, end }: AnyNode, opening: string, closing = ")"): void => {
    edits.unshift({ at: start, text: opening });
    edits.push({ at: end, text: closing, isClosing: true });
  };
  const lookUp = (collection: AnyNode, id: AnyNode | undefined): void => {
    if (!isId(id) || !canBeBracketed(collection)) return;
    wrap(collection, "(__collection = (", "))");
    wrap(id, "__copies.idIn(__collection, ");
  };
  const written = new Set<AnyNode>();
  const operators: { readonly start: number; readonly end: number }[] = [];
  const tree = parse(code, {
    ecmaVersion: "latest",
    sourceType: "module",
    onToken: (token) => void (token.type.label === "==/!=/===/!==" && operators.push(token)),
  });
  full(tree, (node) => {
    if (node.type === "AssignmentExpression") written.add(node.left);
    else if (node.type === "UpdateExpression") written.add(node.argument);
  });
  full(tree, (node) => {
    if (node.type === "BinaryExpression" && /^[!=]==?$/.test(node.operator)) {
      const { left, right, operator } = node;
      // A loose comparison is a strict one only between strings.
      const isStrict = operator.length === 3 || [left, right].every((side) => isId(side) || isString(side));
      if (!isStrict || !mayBeId(left) || !mayBeId(right)) return;
      const { start } = operators.find((token) => token.start >= left.end) as AnyNode;
      wrap(node, `${operator.startsWith("!") ? "!" : " "}__copies.isSame(`);
      edits.push({ at: start, text: ",", replaces: operator.length });
    } else if (node.type === "SwitchStatement") {
      if (node.cases.every(({ test }) => !test || isString(test)))
        wrap(node.discriminant, "__copies.declaredId((", "))");
    } else if (node.type === "MemberExpression") {
      if (node.computed && !written.has(node)) lookUp(node.object, node.property);
    } else if (node.type === "CallExpression" && node.callee.type === "MemberExpression") {
      if (LOOKUPS.test(propertyOf(node.callee))) lookUp(node.callee.object, node.arguments[0]);
    }
  });
  return `${edited(code, edits)}\nimport * as __copies from ${JSON.stringify(import.meta.url)};\nvar __collection;\n`;
}

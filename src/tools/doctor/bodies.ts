// What can be told of a rule by reading it. Where reading is not enough, each answer is the one that raises no alarm.
import { type AnyNode, type Function as FunctionNode, parseExpressionAt } from "acorn";
import { full, fullAncestor } from "acorn-walk";
import { originalOf } from "../../rules/origins.ts";
import type { RuleDefinition } from "../../rules/rule.ts";

// A bundler numbers a name that two files import.
const HANDS_ON = /^(next|report|first\w*|ensure)\d*$/;
const SETTLES = /^(refuse|stop|say|tell|narrate|text|act|String|Number|Boolean)\d*$/;
const VALUES = /^(Literal|TemplateLiteral|(Array|Object|Binary|Unary|Update|ArrowFunction)Expression)$/;

export const isFunction = ({ type }: AnyNode): boolean => /Function(Expression|Declaration)$/.test(type);

export const codeOf = ({ body }: RuleDefinition): string => String(originalOf(body));

/** It never passes and never calls `next()`, so no later rule of its phase gets a turn. */
export function alwaysSettles(rule: RuleDefinition): boolean {
  const reading = read(rule);
  return reading !== undefined && !reading.handsOn && reading.results.every(isSettled);
}

/** It can end its phase with no refusal, stop or `next()` to show for it. */
export function endsPhaseSilently(rule: RuleDefinition): boolean {
  const { handsOn = true, results = [] } = read(rule) ?? {};
  if (handsOn) return false;
  if (rule.phase === "check") return results.some((result) => result.type === "Literal" && result.value === true);
  const isVerdict = (result: AnyNode): boolean => /^(refuse|stop|act)/.test(calleeOf(result));
  return results.length === 0 || results.some((result) => isSettled(result) && !isVerdict(result));
}

const calleeOf = (node: AnyNode): string =>
  node.type === "CallExpression" && node.callee.type === "Identifier" ? node.callee.name : "";

function isSettled(result: AnyNode): boolean {
  if (result.type === "Identifier") return result.name === "undefined";
  return VALUES.test(result.type) || SETTLES.test(calleeOf(result));
}

function read(rule: RuleDefinition): { handsOn: boolean; results: AnyNode[] } | undefined {
  const written = parsed(codeOf(rule));
  if (written === undefined) return undefined;
  const results: AnyNode[] = written.expression ? [written.body] : [];
  let handsOn = false;
  fullAncestor(written.body, (node, _, ancestors) => {
    if (node.type === "ReturnStatement" && node.argument && !ancestors.some(isFunction)) results.push(node.argument);
    if (node.type === "Identifier" && HANDS_ON.test(node.name)) handsOn = true;
  });
  return { handsOn, results: results.flatMap(branchesOf) };
}

function branchesOf(node: AnyNode): AnyNode[] {
  if (node.type === "ConditionalExpression") return [node.consequent, node.alternate].flatMap(branchesOf);
  return node.type === "LogicalExpression" ? [node.left, node.right].flatMap(branchesOf) : [node];
}

/** A function's text is an expression, unless it is a method's. A bound or native one has no text to read. */
function parsed(code: string): FunctionNode | undefined {
  for (const expression of [`(${code})`, `({${code}})`]) {
    try {
      let outermost: AnyNode | undefined;
      full(parseExpressionAt(expression, 0, { ecmaVersion: "latest", checkPrivateFields: false }), (node) => {
        if (isFunction(node)) outermost = node;
      });
      return outermost as FunctionNode | undefined;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return undefined;
}

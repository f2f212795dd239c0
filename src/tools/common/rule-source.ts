// What a rule's source code shows about it. When in doubt, each function gives the answer that causes no finding.
import { type AnyNode, type Function as FunctionNode, parseExpressionAt } from "acorn";
import { full, fullAncestor } from "acorn-walk";
import { originalOf } from "../../rules/origins.ts";
import { isWording, type RuleDefinition } from "../../rules/rule.ts";
import { pass } from "../../rules/verdict.ts";

// A bundler numbers a name that two files import.
const CALLS_NEXT = /^(next|report|first\w*|ensure)\d*$/;
const SETTLES = /^(refuse|stop|say|tell|narrate|text|act|String|Number|Boolean)\d*$/;
const TESTS = /^(has|includes|some|every|holds|carries|wears|encloses|sees|canReach|isHeld|hasLight|meets)\d*$/;
const VALUES = /^(Literal|TemplateLiteral|(Array|Object|Binary|Unary|Update|ArrowFunction)Expression)$/;

export const isFunction = ({ type }: AnyNode): boolean => /Function(Expression|Declaration)$/.test(type);

export const codeOf = ({ body }: { readonly body: object }): string => String(originalOf(body));

/** Whether the rule never passes and never calls `next()`, so that no later rule of its phase runs. */
export function neverPasses(rule: RuleDefinition): boolean {
  if (!isCode(rule)) return isText(rule) ? rule.phase !== "before" && rule.phase !== "after" : bodyOf(rule) !== pass;
  const returns = returnsOf(rule);
  if (returns === undefined || returns.callsNext) return false;
  // A check that returns nothing leaves the others their say.
  if (rule.phase !== "check") return returns.results.every(isSettled);
  return (
    returns.alwaysReturns &&
    returns.results.every((result) => result.type === "Literal" || /^(refuse|stop)\d*$/.test(calleeOf(result)))
  );
}

/** Whether the rule can end its phase without refusing, stopping or calling `next()`. */
export function endsPhaseSilently(rule: RuleDefinition): boolean {
  if (!isCode(rule)) return bodyOf(rule) === true;
  const { callsNext = true, results = [], returned = [] } = returnsOf(rule) ?? {};
  if (rule.phase === "check")
    return returned.some((result) =>
      callsNext ? result.type === "Literal" && result.value === true : mayBeTrue(result),
    );
  if (callsNext) return false;
  const isVerdict = (result: AnyNode): boolean => /^(refuse|stop|act)/.test(calleeOf(result));
  return results.length === 0 || results.some((result) => isSettled(result) && !isVerdict(result));
}

/** The names that a function's code could assign to. Nothing, if it does not parse alone or has `eval`. */
export function assignedIn(code: string): ReadonlySet<string> | undefined {
  // A class is put in a function, since it is not one itself.
  const written = /\beval\b/.test(code) ? undefined : parsed(/^class[\s{]/.test(code) ? `() => ${code}` : code);
  if (written === undefined) return undefined;
  const names = new Set<string>();
  const add = (target: AnyNode): void => {
    if (target.type !== "MemberExpression") full(target, (one) => one.type === "Identifier" && names.add(one.name));
  };
  full(written as AnyNode, (node) => {
    if (node.type === "UpdateExpression") add(node.argument);
    else if (/^(AssignmentExpression|For(In|Of)Statement)$/.test(node.type) && "left" in node) add(node.left);
  });
  return names;
}

const calleeOf = (node: AnyNode): string =>
  node.type === "CallExpression" && node.callee.type === "Identifier" ? node.callee.name : "";

function isSettled(result: AnyNode): boolean {
  if (result.type === "Identifier") return result.name === "undefined";
  return VALUES.test(result.type) || SETTLES.test(calleeOf(result));
}

const bodyOf = ({ record, body }: RuleDefinition): unknown => (record ? record.written : body);
const isText = (rule: RuleDefinition): boolean => typeof bodyOf(rule) === "string" || isWording(bodyOf(rule));
export const isCode = (rule: RuleDefinition): boolean => typeof bodyOf(rule) === "function" && !isText(rule);

function mayBeTrue(node: AnyNode): boolean {
  if (node.type === "Literal") return node.value === true;
  if (node.type === "ConditionalExpression") return mayBeTrue(node.consequent) || mayBeTrue(node.alternate);
  if (node.type === "LogicalExpression")
    return mayBeTrue(node.right) || (node.operator === "||" && mayBeTrue(node.left));
  if (node.type === "UnaryExpression" || node.type === "BinaryExpression") return /^[!=<>]/.test(node.operator);
  const callee =
    node.type === "CallExpression" && node.callee.type === "MemberExpression" ? node.callee.property : undefined;
  return TESTS.test(callee && "name" in callee ? callee.name : calleeOf(node));
}

interface Returns {
  readonly callsNext: boolean;
  readonly alwaysReturns: boolean;
  /** What it returns, and the same with each choice taken apart. */
  readonly returned: AnyNode[];
  readonly results: AnyNode[];
}

function returnsOf(rule: RuleDefinition): Returns | undefined {
  const written = parsed(codeOf(rule));
  if (written === undefined) return undefined;
  const results: AnyNode[] = written.expression ? [written.body] : [];
  let [callsNext, hasBareReturn] = [false, false];
  fullAncestor(written.body, (node, _, ancestors) => {
    if (node.type === "ReturnStatement" && !ancestors.some(isFunction)) {
      if (node.argument) results.push(node.argument);
      else hasBareReturn = true;
    }
    if (node.type === "Identifier" && CALLS_NEXT.test(node.name)) callsNext = true;
  });
  const last = written.body.type === "BlockStatement" ? written.body.body.at(-1) : undefined;
  const alwaysReturns = !hasBareReturn && (written.expression || last?.type === "ReturnStatement");
  return { callsNext, alwaysReturns, returned: results, results: results.flatMap(branchesOf) };
}

/** The expressions that this one may come to. */
export function branchesOf(node: AnyNode): AnyNode[] {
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

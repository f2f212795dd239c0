// What a rule's source code shows about it. When in doubt, each function gives the answer that causes no finding.
import { type AnyNode, type Function as FunctionNode, parseExpressionAt } from "acorn";
import { full, fullAncestor } from "acorn-walk";
import { originalOf } from "../../rules/origins.ts";
import type { RuleDefinition } from "../../rules/rule.ts";

// A bundler numbers a name that two files import.
const CALLS_NEXT = /^(next|report|first\w*|ensure)\d*$/;
const SETTLES = /^(refuse|stop|say|tell|narrate|text|act|String|Number|Boolean)\d*$/;
const VALUES = /^(Literal|TemplateLiteral|(Array|Object|Binary|Unary|Update|ArrowFunction)Expression)$/;

export const isFunction = ({ type }: AnyNode): boolean => /Function(Expression|Declaration)$/.test(type);

export const codeOf = ({ body }: { readonly body: object }): string => String(originalOf(body));

/** Whether the rule never passes and never calls `next()`, so that no later rule of its phase runs. */
export function neverPasses(rule: RuleDefinition): boolean {
  const reading = read(rule);
  return reading !== undefined && !reading.callsNext && reading.results.every(isSettled);
}

/** Whether the rule can end its phase without refusing, stopping or calling `next()`. */
export function endsPhaseSilently(rule: RuleDefinition): boolean {
  const { callsNext = true, results = [] } = read(rule) ?? {};
  if (callsNext) return false;
  if (rule.phase === "check") return results.some((result) => result.type === "Literal" && result.value === true);
  const isVerdict = (result: AnyNode): boolean => /^(refuse|stop|act)/.test(calleeOf(result));
  return results.length === 0 || results.some((result) => isSettled(result) && !isVerdict(result));
}

/** A variable from outside the rule, or a field of its class, that it changes. Filling a cache with `??=` is no change. */
export function changedOutside(rule: { readonly body: object }): string | undefined {
  const written = parsed(codeOf(rule));
  if (written === undefined) return undefined;
  const locals = new Set<string>();
  const changed: string[] = [];
  const declare = (pattern: AnyNode): void => full(pattern, (one) => one.type === "Identifier" && locals.add(one.name));
  full(written as AnyNode, (node) => {
    if (node.type === "VariableDeclarator") declare(node.id);
    else if ("params" in node) node.params.forEach(declare);
    else if (node.type === "UpdateExpression") changed.push(...variableIn(node.argument));
    else if (node.type === "AssignmentExpression" && node.operator !== "??=") changed.push(...variableIn(node.left));
    // What the compiler makes of a #private field.
    else if (/^__private(Set|Wrapper)$/.test(calleeOf(node))) changed.push("a #private field");
  });
  return changed.find((name) => !locals.has(name));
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

function variableIn(target: AnyNode): string[] {
  if (target.type === "Identifier") return [target.name];
  if (target.type !== "MemberExpression" || target.object.type !== "ThisExpression") return [];
  return ["name" in target.property ? `this.${target.property.name}` : "a field"];
}

const calleeOf = (node: AnyNode): string =>
  node.type === "CallExpression" && node.callee.type === "Identifier" ? node.callee.name : "";

function isSettled(result: AnyNode): boolean {
  if (result.type === "Identifier") return result.name === "undefined";
  return VALUES.test(result.type) || SETTLES.test(calleeOf(result));
}

function read(rule: RuleDefinition): { callsNext: boolean; results: AnyNode[] } | undefined {
  const written = parsed(codeOf(rule));
  if (written === undefined) return undefined;
  const results: AnyNode[] = written.expression ? [written.body] : [];
  let callsNext = false;
  fullAncestor(written.body, (node, _, ancestors) => {
    if (node.type === "ReturnStatement" && node.argument && !ancestors.some(isFunction)) results.push(node.argument);
    if (node.type === "Identifier" && CALLS_NEXT.test(node.name)) callsNext = true;
  });
  return { callsNext, results: results.flatMap(branchesOf) };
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

import type { ComponentType } from "../world/definitions.ts";
import { Entity } from "../world/entity.ts";
import { Fault } from "../world/fault.ts";
import { flatMap } from "../world/flat-map.ts";
import { KINDS, type Kind, Layout, Shape } from "../world/shape.ts";
import type { Predicate } from "./guards.ts";

/** A guard with its names resolved. `label` is how traces show it. */
export type Pattern = { readonly label: string; readonly isNamed?: boolean } & (
  | { readonly op: "kind"; readonly kinds: readonly Kind[] }
  | { readonly op: "component"; readonly component: ComponentType }
  | { readonly op: "is"; readonly id: string }
  | { readonly op: "equals"; readonly value: unknown }
  | { readonly op: "test"; readonly test: Predicate }
  | { readonly op: "all" | "any" | "none"; readonly parts: readonly Pattern[] }
);

const shapeFor = (kind: Kind): Shape => new Shape(new Layout(KINDS.indexOf(kind)), kind);
const STRING = shapeFor("string");
const INTEGER = shapeFor("integer");
const FRACTION = shapeFor("fraction");
const BOOLEAN = shapeFor("boolean");
const ARRAY = shapeFor("array");
const OBJECT = shapeFor("object");
const FUNCTION = shapeFor("function");
const UNDEFINED = shapeFor("undefined");
const OTHER = shapeFor("other");

export function shapeOf(value: unknown): Shape {
  if (value instanceof Entity) return value.shape;
  if (typeof value === "string") return STRING;
  if (typeof value === "number") return Number.isInteger(value) ? INTEGER : FRACTION;
  if (typeof value === "object") return value === null ? OTHER : Array.isArray(value) ? ARRAY : OBJECT;
  if (typeof value === "boolean") return BOOLEAN;
  if (typeof value === "function") return FUNCTION;
  return value === undefined ? UNDEFINED : OTHER;
}

/** Whether a function guard holds. A promise is truthy, so an async guard would always hold. */
export function holds(answer: unknown): boolean {
  if (typeof answer === "boolean") return answer;
  refusePromise(answer, "A guard");
  return Boolean(answer);
}

export function refusePromise(value: unknown, subject: string): void {
  if (!(value instanceof Promise)) return;
  // The rest of the async function will reject outside the transaction. Unhandled, that would end the process.
  value.catch(() => {});
  throw new Fault("ASYNC_RULE", `${subject} returned a promise, but rules are synchronous.`);
}

/**
 * Answers all of a pattern that a value's shape and identity can settle, without running any author's code.
 * What they cannot settle is left as a test, which is good for any value that the index files with this one.
 */
export function settle(pattern: Pattern, value: unknown): boolean | Predicate {
  switch (pattern.op) {
    case "kind":
      return pattern.kinds.includes(shapeOf(value).kind);
    case "component":
      return value instanceof Entity && value.has(pattern.component);
    case "is":
      return value instanceof Entity && (value.id === pattern.id || value.declaredId === pattern.id);
    case "equals":
      return [pattern.value].includes(value);
    case "test":
      return pattern.test;
    case "all":
      return settleUntil(false, pattern.parts, value);
    case "any":
      return settleUntil(true, pattern.parts, value);
    case "none": {
      const some = settleUntil(true, pattern.parts, value);
      return typeof some === "boolean" ? !some : (argument) => !holds(some(argument));
    }
  }
}

export function matches(pattern: Pattern, value: unknown): boolean {
  const settled = settle(pattern, value);
  return typeof settled === "boolean" ? settled : holds(settled(value));
}

function settleUntil(decisive: boolean, parts: readonly Pattern[], value: unknown): boolean | Predicate {
  const tests: Predicate[] = [];
  for (const part of parts) {
    const settled = settle(part, value);
    if (settled === decisive) return decisive;
    if (typeof settled !== "boolean") tests.push(settled);
  }
  if (tests.length <= 1) return tests[0] ?? !decisive;
  return (argument) => tests.some((test) => holds(test(argument)) === decisive) === decisive;
}

/** The leaves of a pattern. */
export function atoms(pattern: Pattern): Pattern[] {
  return "parts" in pattern ? flatMap(pattern.parts, atoms) : [pattern];
}

/** Whether it can hold only for a value that it names with `is` or `equals`. */
export function needsNamedValue(pattern: Pattern): boolean {
  if (pattern.op === "all") return pattern.parts.some(needsNamedValue);
  if (pattern.op === "any") return pattern.parts.every(needsNamedValue);
  return pattern.op === "is" || pattern.op === "equals";
}

/** The parts of an `a(...)`, so that a trace can say which one failed. A named predicate stays whole. */
export function conjuncts(pattern: Pattern): Pattern[] {
  return pattern.op === "all" && !pattern.isNamed ? flatMap(pattern.parts, conjuncts) : [pattern];
}

// Whether a guard can hold of any value of a kind, going by its pattern alone.
import { flatMap } from "../world/flat-map.ts";
import { KINDS, type Kind } from "../world/shape.ts";
import { type Pattern, shapeOf } from "./pattern.ts";

/** The kinds of value that it might hold of. */
export function kindsOf(pattern: Pattern): readonly Kind[] {
  switch (pattern.op) {
    case "kind":
      return pattern.kinds;
    case "component":
    case "is":
      return ["entity"];
    case "equals":
      return [shapeOf(pattern.value).kind];
    case "test":
      return KINDS;
    case "any":
      return flatMap(pattern.parts, kindsOf);
    case "none":
      return KINDS.filter((kind) => !pattern.parts.some((part) => part.op === "kind" && part.kinds.includes(kind)));
    case "all":
      return contradicts(pattern.parts) ? [] : pattern.parts.map(kindsOf).reduce(inBoth, KINDS);
  }
}

export const inBoth = (some: readonly Kind[], others: readonly Kind[]): readonly Kind[] =>
  some === KINDS ? others : some.filter((kind) => others.includes(kind));

/** As `a(lamp, cloak)` does, where `any` was meant. */
function contradicts(parts: readonly Pattern[]): boolean {
  if (parts.length < 2) return false;
  const named = parts.flatMap((part) => (part.op === "is" ? [part.id] : part.op === "equals" ? [part.value] : []));
  const has = (some: readonly Pattern[]): unknown[] =>
    some.flatMap((part) => (part.op === "component" ? [part.component] : []));
  const denied = parts.flatMap((part) => (part.op === "none" ? has(part.parts) : []));
  return new Set(named).size > 1 || has(parts).some((component) => denied.includes(component));
}

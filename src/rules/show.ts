import { Entity } from "../world/entity.ts";
import { isPlainObject } from "../world/json.ts";
import { labelOf } from "./guards.ts";
import { Verdict } from "./verdict.ts";

const MAX_ITEMS = 12;

/** Any value as short text, for traces and errors. It runs none of the value's own methods. */
export function show(value: unknown, depth = 0): string {
  if (value instanceof Entity) return value.id;
  if (value instanceof Verdict) return value.code;
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return labelOf(value) ?? (value.name || showSource(value.toString()));
  if (typeof value !== "object" || value === null) return String(value);
  if (depth > 3) return "…";
  if (Array.isArray(value)) return `[${showSome(value, (item) => show(item, depth + 1))}]`;
  if (!isPlainObject(value)) return `a ${value.constructor?.name}`;
  return `{${showSome(Object.keys(value), (key) => `${key}: ${showField(value, key, depth + 1)}`)}}`;
}

function showField(object: object, key: string, depth: number): string {
  const field = Object.getOwnPropertyDescriptor(object, key);
  return field?.get ? "…" : show(field?.value, depth);
}

function showSome<Item>(items: readonly Item[], showOne: (item: Item) => string): string {
  return [...items.slice(0, MAX_ITEMS).map(showOne), ...(items.length > MAX_ITEMS ? ["…"] : [])].join(", ");
}

function showSource(source: string): string {
  const line = source.replace(/\s+/g, " ");
  return line.length > 70 ? `${line.slice(0, 69)}…` : line;
}

export function showCall(name: string, args: readonly unknown[]): string {
  return `${name}(${showSome(args, (argument) => show(argument))})`;
}

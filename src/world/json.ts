import { Fault } from "./fault.ts";

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };
export type Frozen<T> = T extends object ? { readonly [K in keyof T]: Frozen<T[K]> } : T;
export type Fields = Record<string, unknown>;

export const NO_DATA: Json = Object.freeze({});

export const MAX_DEPTH = 200;

export function isPlainObject(value: unknown): value is Fields {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}

/** A field that an object has itself, and not by inheritance. */
export const own = (fields: Readonly<Fields>, key: string): unknown =>
  Object.hasOwn(fields, key) ? fields[key] : undefined;

/** Data that cannot be stored. The path grows as the error unwinds, so good data pays nothing for it. */
export class BadData extends Error {
  constructor(
    message: string,
    readonly path: PropertyKey[] = [],
  ) {
    super(message);
  }

  /** The fault to report for data called `name`, such as `lid`, found `where`, such as `on "box"`. */
  toFault(name: string, where: string): Fault {
    const steps = this.path.slice(0, 12).map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
    return new Fault("INVALID_DATA", `${name}${steps.join("")} ${where}: ${this.message}`);
  }
}

/** A deep-frozen copy, as it would come back from `JSON.stringify`: no `undefined` fields and no -0. */
export function frozenCopy(value: unknown, depth = 0): Json {
  if (typeof value === "string" || typeof value === "boolean" || value === null) return value;
  if (typeof value === "number" && Number.isFinite(value)) return value + 0;
  if (depth >= MAX_DEPTH) throw new BadData(`it is circular, or nested more than ${MAX_DEPTH} deep`);
  if (Array.isArray(value)) return Object.freeze([...value].map((item, at) => copyAt(at, item, depth)));
  if (!isPlainObject(value)) throw new BadData(`${describe(value)} is not plain JSON`);
  const copy: Fields = {};
  for (const key of Object.keys(value))
    if (value[key] !== undefined) setField(copy, key, copyAt(key, value[key], depth));
  return Object.freeze(copy) as Json;
}

/** Assigning to "__proto__" would change the object's prototype, and store nothing. */
export function setField(fields: Fields, key: string, value: unknown): void {
  if (key === "__proto__")
    Object.defineProperty(fields, key, { value, enumerable: true, writable: true, configurable: true });
  else fields[key] = value;
}

function copyAt(key: string | number, value: unknown, depth: number): Json {
  try {
    return frozenCopy(value, depth + 1);
  } catch (error) {
    throw within(key, error);
  }
}

export function within(key: string | number, error: unknown): unknown {
  if (error instanceof BadData) error.path.unshift(key);
  return error;
}

function describe(value: unknown): string {
  if (typeof value === "object") return `an instance of ${value?.constructor?.name}`;
  return typeof value === "number" || value === undefined ? String(value) : `a ${typeof value}`;
}

/** Arrays and plain objects are compared by content, all else by identity. */
export function sameValue(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (typeof left !== "object" || typeof right !== "object") return Object.is(left, right);
  if (Array.isArray(left) && Array.isArray(right)) {
    if (left.length !== right.length) return false;
    for (let at = 0; at < left.length; at++) if (!sameValue(left[at], right[at])) return false;
    return true;
  }
  if (!isPlainObject(left) || !isPlainObject(right)) return false;
  let unmatched = 0;
  for (const key in left) {
    if (!Object.hasOwn(right, key) || !sameValue(left[key], right[key])) return false;
    unmatched++;
  }
  for (const _ in right) unmatched--;
  return unmatched === 0;
}

/** Whether `text` is a value anywhere inside `data`. */
export function mentions(data: unknown, text: string): boolean {
  if (typeof data !== "object" || data === null) return data === text;
  return Object.values(data).some((field) => mentions(field, text));
}

// Counts and lists the inputs of a zod schema, by the definitions that zod/v4/core gives to libraries.
import type { core, ZodType } from "zod";
import { type Fields, setField } from "../world/json.ts";
import { parseSafely } from "../world/safe-parse.ts";

/** Values that are made only when asked for, so that a huge set can be counted at once. */
export interface Values {
  readonly size: number;
  at(index: number): unknown;
}

/** Says which part of a schema has no list of values. */
export class NotFinite extends Error {
  constructor(path: string, problem: string) {
    super(`${path} ${problem}`);
  }
}

/** A recursive schema may be built afresh at each level, so it is known only by its depth. */
const MAX_NESTING = 50;
const WHOLE_FORMATS = ["safeint", "int32", "uint32"];

export const listOf = (values: readonly unknown[]): Values => ({ size: values.length, at: (index) => values[index] });

const ABSENT = listOf([undefined]);

/** Every input that a schema could accept. A refinement may still refuse some, and a union may repeat some. */
export function valuesOf(schema: core.$ZodType, path: string, depth = 0): Values {
  if (depth > MAX_NESTING) throw new NotFinite(path.split(/[.[]/, 2).join("."), "is recursive");
  const inner = (part: core.$ZodType, step = ""): Values => valuesOf(part, path + step, depth + 1);
  const { def } = (schema as core.$ZodTypes)._zod;
  switch (def.type) {
    case "enum":
    case "literal":
    case "null":
      return listOf([...(schema._zod.values ?? [])]);
    case "boolean":
      return listOf([false, true]);
    case "undefined":
    case "void":
      return ABSENT;
    case "never":
      return listOf([]);
    case "number":
      return wholeNumbers(checksOf(def), path);
    case "optional":
      return sum([ABSENT, inner(def.innerType)]);
    case "nullable":
      return sum([listOf([null]), inner(def.innerType)]);
    case "default":
    case "prefault": {
      // Leaving it out is the same as giving the default, if that can be given.
      const canBeGiven = parseSafely(def.innerType as ZodType, def.defaultValue).success;
      return canBeGiven ? inner(def.innerType) : sum([ABSENT, inner(def.innerType)]);
    }
    case "nonoptional":
    case "readonly":
    case "catch":
      return inner(def.innerType);
    case "pipe":
      return inner(def.in);
    case "lazy":
      return inner(def.getter());
    case "union":
      return sum(def.options.map((option) => inner(option)));
    case "object": {
      if (def.catchall && def.catchall._zod.def.type !== "never") throw new NotFinite(path, "may have any fields");
      const fields = Object.entries(def.shape);
      return objects(
        fields.map(([name]) => name),
        fields.map(([name, field]) => inner(field, `.${name}`)),
      );
    }
    case "tuple":
      if (def.rest) throw new NotFinite(path, "has no greatest length");
      return tuples(def.items.map((item, at) => inner(item, `[${at}]`)));
    case "array":
      return arrays(inner(def.element, "[0]"), checksOf(def), path);
    default:
      throw new NotFinite(path, `is of zod's type "${def.type}"`);
  }
}

type Check = core.$ZodChecks["_zod"]["def"];

/** `z.int()` is a check itself, where `z.number().int()` has one. */
const checksOf = (def: core.$ZodTypeDef): Check[] =>
  [def, ...(def.checks ?? []).map(({ _zod }) => _zod.def)] as Check[];

function wholeNumbers(checks: readonly Check[], path: string): Values {
  let [least, most, step] = [-Infinity, Infinity, 0];
  for (const def of checks) {
    if (def.check === "number_format" && WHOLE_FORMATS.includes(def.format)) step ||= 1;
    else if (def.check === "multiple_of" && Number.isInteger(def.value)) step = Math.max(step, Number(def.value));
    else if (def.check === "greater_than")
      least = Math.max(least, def.inclusive ? Number(def.value) : Math.floor(Number(def.value)) + 1);
    else if (def.check === "less_than")
      most = Math.min(most, def.inclusive ? Number(def.value) : Math.ceil(Number(def.value)) - 1);
  }
  if (step === 0) throw new NotFinite(path, "need not be a whole number");
  if (least === -Infinity || most === Infinity)
    throw new NotFinite(path, `has no ${least === -Infinity ? "min" : "max"}`);
  const first = Math.ceil(least / step);
  return { size: Math.max(0, Math.floor(most / step) - first + 1), at: (index) => (first + index) * step };
}

function arrays(items: Values, checks: readonly Check[], path: string): Values {
  let [least, most] = [0, Infinity];
  for (const def of checks) {
    if (def.check === "min_length") least = Math.max(least, def.minimum);
    else if (def.check === "max_length") most = Math.min(most, def.maximum);
    else if (def.check === "length_equals") [least, most] = [Math.max(least, def.length), Math.min(most, def.length)];
  }
  if (most === Infinity) throw new NotFinite(path, "has no greatest length");
  const ofLength = (length: number): Values => ({
    size: items.size ** length,
    at: (index) => pick(new Array<Values>(length).fill(items), index),
  });
  const lengths: Values[] = [];
  // Once there are too many to count, longer lists make no difference.
  for (let length = least; length <= most && lengths.at(-1)?.size !== Infinity; length++)
    lengths.push(ofLength(length));
  return sum(lengths);
}

function objects(names: readonly string[], fields: readonly Values[]): Values {
  const at = (index: number): Fields => {
    const values = pick(fields, index);
    const object: Fields = {};
    for (let place = 0; place < names.length; place++)
      if (values[place] !== undefined) setField(object, names[place] as string, values[place]);
    return object;
  };
  return { size: productSize(fields), at };
}

function tuples(items: readonly Values[]): Values {
  const at = (index: number): unknown[] => {
    const tuple = pick(items, index);
    // JSON would turn an absent item into null.
    while (tuple.length > 0 && tuple.at(-1) === undefined) tuple.pop();
    return tuple;
  };
  return { size: productSize(items), at };
}

const productSize = (parts: readonly Values[]): number =>
  parts.some(({ size }) => size === 0) ? 0 : parts.reduce((product, { size }) => product * size, 1);

/** One value of each part. The last part varies fastest. */
function pick(parts: readonly Values[], index: number): unknown[] {
  const picked = new Array<unknown>(parts.length);
  for (let place = parts.length - 1, rest = index; place >= 0; place--) {
    const part = parts[place] as Values;
    picked[place] = part.at(rest % part.size);
    rest = Math.floor(rest / part.size);
  }
  return picked;
}

function sum(parts: readonly Values[]): Values {
  const at = (index: number): unknown => {
    let rest = index;
    for (const part of parts) {
      if (rest < part.size) return part.at(rest);
      rest -= part.size;
    }
  };
  return { size: parts.reduce((total, { size }) => total + size, 0), at };
}

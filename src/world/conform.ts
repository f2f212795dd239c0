import { compile, config, type ZodType } from "zod";
import { BadData, type Fields, frozenCopy, type Json, NO_DATA, sameValue } from "./json.ts";
import { didYouMean } from "./suggest.ts";



export type Conform = (input: unknown) => Json;

/** zod's compiler is slow to run and makes parsing much faster, so it waits for a schema's first use. */
export function conformer(schema: ZodType | undefined): Conform {
  let compiled: ZodType | undefined;
  return (input) => {
    compiled ??= schema && !config().jitless ? compile(schema) : schema;
    return conform(compiled, input);
  };
}

/** Turns an author's value into stored data: checked, plain JSON, frozen and shared with nothing. */
function conform(schema: ZodType | undefined, input: unknown): Json {
  if (schema === undefined) {
    if (sameValue(input, NO_DATA)) return NO_DATA;
    throw new BadData("it was declared without a schema, so it holds no data");
  }
  const output = parse(schema, input);
  if (isFlatCopy(output, input)) return Object.freeze(output) as Json;
  const data = frozenCopy(output);
  if (!sameValue(data, input)) {
    refuseDroppedFields(input, data, []);
    refuseUnstable(schema, data);
  }
  return data;
}

function parse(schema: ZodType, input: unknown): unknown {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new BadData(issue?.message ?? "it breaks its schema", issue?.path);
}

/** The usual case: zod made a fresh object of the same primitives, which needs no second copy. */
function isFlatCopy(output: unknown, input: unknown): boolean {
  if (output === input || output?.constructor !== Object || input?.constructor !== Object) return false;
  let unmatched = 0;
  for (const key in output as Fields) {
    const field = (output as Fields)[key];
    const isNumber = typeof field === "number" && Number.isFinite(field) && !Object.is(field, -0);
    if (!(isNumber || typeof field === "string" || typeof field === "boolean" || field === null)) return false;
    if (field !== (input as Fields)[key]) return false;
    unmatched++;
  }
  for (const _ in input as Fields) unmatched--;
  return unmatched === 0;
}

/** zod drops the fields that it does not know, which would turn a misspelt write into a silent no-op. */
function refuseDroppedFields(input: unknown, data: unknown, path: PropertyKey[]): void {
  if (typeof input !== "object" || typeof data !== "object" || input === null || data === null) return;
  for (const [key, field] of Object.entries(input)) {
    if (field === undefined) continue;
    const here = [...path, Array.isArray(input) ? Number(key) : key];
    if (!Object.hasOwn(data, key)) {
      throw new BadData(`its schema has no such field.${didYouMean(key, Object.keys(data))}`, here);
    }
    refuseDroppedFields(field, (data as Fields)[key], here);
  }
}

/** Stored data is parsed again by every patch and restore, so a schema may not keep changing it. */
function refuseUnstable(schema: ZodType, data: Json): void {
  const again = schema.safeParse(data);
  if (again.success && sameValue(frozenCopy(again.data), data)) return;
  throw new BadData("its schema must accept its own output unchanged; transform the value before writing it");
}

// Wraps zod's safeParse, which lets a transform's exception escape, and drops any key "__proto__".

import { type core, ZodError, type ZodSafeParseResult, type ZodType } from "zod";
import { reasonFor } from "./fault.ts";
import { isPlainObject, MAX_DEPTH } from "./json.ts";

const PROTO = "__proto__";
/** The key that zod is given in place of "__proto__". */
const STAND_IN = "__proto__\u200b";

/** A schema that throws has refused the input, for the reason that it threw. */
export function parseSafely<Data>(
  schema: ZodType<Data>,
  input: unknown,
  context?: core.ParseContext<core.$ZodIssue>,
): ZodSafeParseResult<Data> {
  try {
    const parsed = schema.safeParse(input, context);
    return parsed.success && hasProtoKey(input) ? parseWithProtoKeys(schema, input) : parsed;
  } catch (error) {
    const message = reasonFor(error);
    return { success: false, error: new ZodError([{ code: "custom", path: [], message }]) as ZodError<Data> };
  }
}

export function hasProtoKey(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || depth > MAX_DEPTH) return false;
  if (Array.isArray(value)) return value.some((item) => hasProtoKey(item, depth + 1));
  if (!isPlainObject(value)) return false;
  for (const key in value) if (key === PROTO || hasProtoKey(value[key], depth + 1)) return true;
  return false;
}

function parseWithProtoKeys<Data>(schema: ZodType<Data>, input: unknown): ZodSafeParseResult<Data> {
  const parsed = schema.safeParse(rekeyed(input, PROTO, STAND_IN));
  return parsed.success ? { success: true, data: rekeyed(parsed.data, STAND_IN, PROTO) as Data } : parsed;
}

function rekeyed(value: unknown, from: string, to: string): unknown {
  if (Array.isArray(value)) return value.map((item) => rekeyed(item, from, to));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, one]) => [key === from ? to : key, rekeyed(one, from, to)]),
  );
}

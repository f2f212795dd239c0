import { compile, config, ZodObject, type ZodSafeParseResult, type ZodType } from "zod";
import { BadData, type Fields, frozenCopy, type Json, NO_DATA, sameValue, within } from "./json.ts";
import { hasProtoKey, parseSafely } from "./parse.ts";
import { didYouMean } from "./suggest.ts";

/** zod's compiler is slow to run and makes parsing much faster, so it waits until a schema is in steady use. */
const USES_BEFORE_COMPILING = 64;
const UNCOMPILED = { jitless: true };

/** Turns an author's values into stored data: checked, plain JSON, frozen and shared with nothing. */
export class Checker {
  private compiled: ZodType | undefined = undefined;
  private uses = 0;
  /** Empty unless the schema is an object whose fields are independent of each other. */
  private fields: Map<string, Checker> | undefined = undefined;
  /** Whether all its data so far has been scalars, which are quickest checked whole. */
  private isFlat = true;

  constructor(private readonly schema: ZodType | undefined) {}

  whole(input: unknown): Json {
    if (this.schema === undefined) {
      if (input === NO_DATA || sameValue(input, NO_DATA)) return NO_DATA;
      throw new BadData("it was declared without a schema, so it holds no data");
    }
    if (this.compiled === undefined && ++this.uses > USES_BEFORE_COMPILING) {
      this.compiled = config().jitless ? this.schema : compile(this.schema);
    }
    const output = dataOf(this.compiled?.safeParse(input) ?? this.schema.safeParse(input, UNCOMPILED));
    if (output === input && isScalar(output)) return output;
    if (isFlatCopy(output, input)) return Object.freeze(output) as Json;
    const data = frozenCopy(output);
    this.isFlat &&= typeof data !== "object" || Object.values(data ?? {}).every(isScalar);
    if (sameValue(data, input)) return data;
    const kept = hasProtoKey(input) ? frozenCopy(dataOf(parseSafely(this.schema, input))) : data;
    refuseDroppedFields(input, kept, []);
    refuseUnstable(this.compiled ? parseSafely(this.compiled, kept) : parseSafely(this.schema, kept, UNCOMPILED), kept);
    return kept;
  }

  /** Checks only what changes where the rest may be long, so that a patch costs nothing for a list that it leaves. */
  patched(current: Fields, changes: Fields): Json {
    const data = merged(current, changes);
    if (data === undefined) return this.whole(withoutUndefined({ ...current, ...changes }));
    if (this.isFlat) return this.whole(data);
    this.fields ??= independentFields(this.schema);
    for (const key in changes) {
      const field = this.fields.get(key);
      if (field === undefined || current[key] === undefined) return this.whole(data);
      try {
        data[key] = field.whole(changes[key]);
      } catch (error) {
        throw within(key, error);
      }
    }
    return Object.freeze(data) as Json;
  }
}

/** Much quicker than spreading a frozen object. It gives nothing where a field is cleared, or cannot be assigned. */
function merged(current: Fields, changes: Fields): Fields | undefined {
  const data: Fields = {};
  for (const key in current) {
    if (key === "__proto__") return undefined;
    data[key] = current[key];
  }
  for (const key in changes) {
    const value = changes[key];
    if (value === undefined || key === "__proto__") return undefined;
    data[key] = value;
  }
  return data;
}

const withoutUndefined = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

function independentFields(schema: ZodType | undefined): Map<string, Checker> {
  const fields = schema instanceof ZodObject && !schema.def.checks?.length ? schema.shape : {};
  return new Map(Object.entries(fields).map(([key, field]) => [key, new Checker(field)]));
}

function isScalar(value: unknown): value is string | number | boolean | null {
  if (typeof value === "number") return Number.isFinite(value) && !Object.is(value, -0);
  return typeof value === "string" || typeof value === "boolean" || value === null;
}

function dataOf(parsed: ZodSafeParseResult<unknown>): unknown {
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw new BadData(issue?.message ?? "it breaks its schema", issue?.path);
}

/** The usual case: zod made a fresh object of the same scalars, which needs no second copy. */
function isFlatCopy(output: unknown, input: unknown): boolean {
  if (output === input || output?.constructor !== Object || input?.constructor !== Object) return false;
  let unmatched = 0;
  for (const key in output as Fields) {
    const field = (output as Fields)[key];
    if (field !== (input as Fields)[key] || !isScalar(field)) return false;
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
function refuseUnstable(again: ZodSafeParseResult<unknown>, data: Json): void {
  if (again.success && sameValue(frozenCopy(again.data), data)) return;
  throw new BadData("its schema must accept its own output unchanged; transform the value before writing it");
}

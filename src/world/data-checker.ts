import { compile, config, type core, ZodObject, ZodRecord, type ZodSafeParseResult, type ZodType } from "zod";
import { BadData, type Fields, frozenCopy, type Json, NO_DATA, sameValue, within } from "./json.ts";
import { hasProtoKey, parseSafely } from "./safe-parse.ts";
import { schemaProblem } from "./schema-checks.ts";
import { didYouMean } from "./suggest.ts";

/** zod's compiler is slow to run and makes parsing much faster, so it waits until a schema is in steady use. */
const USES_BEFORE_COMPILING = 64;
/** zod adds `async` to a copy of this. Were it a new field, V8 would give each copy a shape of its own. */
const UNCOMPILED = { jitless: true, async: false };

/** Turns an author's values into stored data: checked, plain JSON, frozen and shared with nothing. */
export class Checker {
  private compiled: ZodType | undefined = undefined;
  private uses = 0;
  /** Empty unless the schema is an object whose fields are independent of each other. */
  private fields: Map<string, Checker> | undefined = undefined;
  /** If it is a record that takes any key, the checker of each value. */
  private values: Checker | undefined = undefined;
  /** Whether the schema is an object of scalars alone. The first patch finds out. */
  private isFlat: boolean | undefined = undefined;

  /** `owner` names a whole definition, and is left out for one of its fields. */
  constructor(
    private readonly schema: ZodType | undefined,
    private readonly owner?: string,
  ) {}

  whole(input: unknown): Json {
    if (this.schema === undefined) {
      if (input === NO_DATA || sameValue(input, NO_DATA)) return NO_DATA;
      throw new BadData("it was declared without a schema, so it holds no data");
    }
    const output = dataOf(this.compiledIfDue()?.safeParse(input) ?? this.schema.safeParse(input, UNCOMPILED));
    if (output === input && isScalar(output)) return output;
    if (isFlatCopy(output, input)) return Object.freeze(output) as Json;
    const data = frozenCopy(output, this.owner === undefined ? 1 : 0);
    if (sameValue(data, input)) return data;
    const kept = hasProtoKey(input) ? frozenCopy(dataOf(parseSafely(this.schema, input))) : data;
    refuseDroppedFields(input, kept, []);
    refuseUnstable(this.compiled ? parseSafely(this.compiled, kept) : parseSafely(this.schema, kept, UNCOMPILED), kept);
    return kept;
  }

  /** Where the schema allows, checks only the patched fields, so that an untouched list costs nothing. */
  patched(current: Fields, changes: Fields): Json {
    if (this.fields === undefined) {
      this.fields = independentFields(this.schema);
      this.values = independentValues(this.schema);
    }
    let data: Fields | undefined;
    for (const key in changes) {
      const field = this.values ?? this.fields.get(key);
      const value = changes[key];
      // An object's fields are kept in its schema's order, and a record's in the order written.
      const isPlaced = this.values ? key !== "__proto__" : current[key] !== undefined;
      if (field === undefined || value === undefined || !isPlaced) return this.whole(merged(current, changes));
      data ??= this.copyOf(current);
      try {
        data[key] = field.whole(value);
      } catch (error) {
        throw within(key, error);
      }
    }
    return (data === undefined ? this.whole(current) : Object.freeze(data)) as Json;
  }

  private compiledIfDue(): ZodType | undefined {
    if (this.compiled !== undefined) return this.compiled;
    const problem = this.uses === 0 && this.owner && schemaProblem(this.schema, this.owner, { isLoaded: true });
    if (problem) throw new TypeError(problem);
    if (++this.uses > USES_BEFORE_COMPILING) {
      this.compiled =
        typeof IS_PAGE !== "undefined" || config().jitless ? this.schema : compile(this.schema as ZodType);
    }
    return this.compiled;
  }

  /** Stored data parses to itself, and a compiled schema is the quickest way to copy a few scalars. */
  private copyOf(current: Fields): Fields {
    this.isFlat ??= this.values === undefined && holdsOnlyScalars(this.schema as ZodObject);
    const copy = this.isFlat ? this.compiledIfDue()?.safeParse(current).data : undefined;
    return (copy as Fields | undefined) ?? merged(current, {});
  }
}

/** Much quicker than spreading a frozen object, unless a field is cleared or cannot be assigned. */
function merged(current: Fields, changes: Fields): Fields {
  const data: Fields = {};
  for (const key in current) {
    if (key === "__proto__") return withoutUndefined({ ...current, ...changes });
    data[key] = current[key];
  }
  for (const key in changes) {
    const value = changes[key];
    if (value === undefined || key === "__proto__") return withoutUndefined({ ...current, ...changes });
    data[key] = value;
  }
  return data;
}

const withoutUndefined = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));

function independentFields(schema: ZodType | undefined): Map<string, Checker> {
  const fields = schema instanceof ZodObject && !schema.def.checks?.length ? schema.shape : {};
  const assignable = Object.entries(fields).filter(([key]) => key !== "__proto__");
  return new Map(assignable.map(([key, field]) => [key, new Checker(field)]));
}

function independentValues(schema: ZodType | undefined): Checker | undefined {
  if (!(schema instanceof ZodRecord) || schema.def.checks?.length) return undefined;
  const { def } = schema.keyType._zod;
  const takesAnyKey = def.type === "string" && !def.checks?.length && !("format" in def);
  return takesAnyKey ? new Checker(schema.valueType as ZodType) : undefined;
}

const SCALAR_TYPES = ["string", "number", "boolean", "enum", "literal"];

function holdsOnlyScalars({ def: { catchall }, shape }: ZodObject): boolean {
  const takesScalars = ({ _zod: { def } }: core.$ZodType): boolean =>
    "innerType" in def ? takesScalars(def.innerType as core.$ZodType) : SCALAR_TYPES.includes(def.type);
  const hasFixedKeys = (catchall?._zod.def.type ?? "never") === "never" && !Object.hasOwn(shape, "__proto__");
  return hasFixedKeys && Object.values(shape).every(takesScalars);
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

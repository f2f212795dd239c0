import type { core, ZodType } from "zod";
import { type Failure, LoadError } from "../rules/errors.ts";
import { isPlainObject, MAX_DEPTH } from "../world/json.ts";
import { parseSafely } from "../world/safe-parse.ts";
import { schemaProblem } from "../world/schema-checks.ts";
import { didYouMean } from "../world/suggest.ts";

const MAX_ISSUES = 5;

/** Input that is at fault before any rule has run. */
export class Rejection {
  readonly failure: Failure;

  constructor(code: "INVALID_ACTION" | "INVALID_PARAMS" | "UNKNOWN_ACTION" | "UNKNOWN_NOUN", message: string) {
    this.failure = { kind: "domain", code, message, rule: null };
  }
}

export function refuseBadSchema(...args: Parameters<typeof schemaProblem>): void {
  const problem = schemaProblem(...args);
  if (problem) throw new LoadError(problem);
}

/** Parses params, or says what a caller needs to mend them: the path, what was expected, and the near name. */
export function parseParams(
  schema: ZodType,
  given: unknown,
  key: string | undefined,
  root: string,
): { readonly data: unknown } | Rejection {
  // Params that are left out are an empty object, unless the schema will take nothing at all.
  const params = given === undefined && !parseSafely(schema, undefined).success ? {} : given;
  const parsed = parseSafely(schema, params);
  const slips = findSlips(schema, params, root, []);
  if (parsed.success && slips.length === 0) return parsed;
  const issues =
    parsed.error?.issues
      .filter(({ code }) => !(slips.length > 0 && code === "unrecognized_keys"))
      .slice(0, MAX_ISSUES)
      .map((issue) => describe(issue, params, root)) ?? [];
  const subject = key === undefined ? root : `${root} for "${key}"`;
  return new Rejection("INVALID_PARAMS", `Invalid ${subject}. ${[...slips, ...issues].join(" ")}`);
}

type Definition = core.$ZodTypes["_zod"]["def"];

/** What reads the input, under any `.optional()`, `.default()`, `.transform()` and the like. zod/mini's is the same. */
function unwrapped({ _zod: { def } }: core.$ZodType): Definition {
  const { innerType, in: first } = def as { innerType?: ZodType; in?: ZodType };
  const inner = innerType ?? first;
  return inner ? unwrapped(inner) : (def as Definition);
}

/** The fields that a schema names, if it is of an object and takes no others. */
export function fieldsOf(schema: ZodType): string[] | undefined {
  const def = unwrapped(schema);
  return def.type === "object" && isClosed(def) ? Object.keys(def.shape) : undefined;
}

const isClosed = ({ catchall }: core.$ZodObjectDef): boolean => !catchall || catchall._zod.def.type === "never";

/** zod drops a field that it does not know, so a misspelt optional one would be ignored without a word. */
function findSlips(schema: core.$ZodType, value: unknown, path: string, slips: string[], depth = 0): string[] {
  if (depth > MAX_DEPTH) return slips;
  const def = unwrapped(schema);
  if (Array.isArray(value) && def.type === "array") {
    for (const [at, item] of value.entries())
      if (typeof item === "object") findSlips(def.element, item, `${path}[${at}]`, slips, depth + 1);
  } else if (isPlainObject(value) && def.type === "object") {
    const { shape } = def;
    for (const field in value) {
      if (Object.hasOwn(shape, field)) {
        if (typeof value[field] === "object")
          findSlips(shape[field] as core.$ZodType, value[field], `${path}.${field}`, slips, depth + 1);
      } else if (slips.length < MAX_ISSUES && isClosed(def)) {
        const missing = Object.keys(shape).filter((known) => !Object.hasOwn(value, known));
        const hint = didYouMean(field, missing);
        if (hint) slips.push(`${path}.${field}: there is no such field.${hint}`);
      }
    }
  }
  return slips;
}

function describe(issue: core.$ZodIssue, params: unknown, root: string, outer: readonly PropertyKey[] = []): string {
  const steps = [...outer, ...issue.path];
  // Of a union, zod says only "Invalid input".
  if (issue.code === "invalid_union" && issue.message === "Invalid input" && issue.errors.length > 0) {
    const firsts = issue.errors.flatMap((issues) => issues.slice(0, 1));
    const deepest = Math.max(...firsts.map(({ path }) => path.length));
    const nearest = firsts.filter(({ path }) => path.length === deepest);
    return [...new Set(nearest.map((one) => describe(one, params, root, steps)))].slice(0, MAX_ISSUES).join(" Or ");
  }
  const path = steps.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`)).join("");
  const given = steps.reduce((inner, step) => (inner as Record<PropertyKey, unknown> | undefined)?.[step], params);
  const hint =
    issue.code === "invalid_value" && typeof given === "string" ? didYouMean(given, issue.values.map(String)) : "";
  return `${root}${path}: ${issue.message.replace(/\.$/, "")}.${hint}`;
}

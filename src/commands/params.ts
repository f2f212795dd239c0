import type { core } from "zod";
import { ZodNever, ZodObject, type ZodType } from "zod";
import type { Failure } from "../rules/errors.ts";
import { isPlainObject } from "../world/json.ts";
import { didYouMean } from "../world/suggest.ts";

const MAX_ISSUES = 5;

/** Input that is at fault before any rule has run. */
export class Rejection {
  readonly failure: Failure;

  constructor(code: "INVALID_ACTION" | "INVALID_PARAMS" | "UNKNOWN_ACTION" | "UNKNOWN_NOUN", message: string) {
    this.failure = { kind: "domain", code, message, rule: null };
  }
}

/** Parses params, or says what a caller needs to mend them: the path, what was expected, and the near name. */
export function parseParams(
  schema: ZodType,
  params: unknown,
  key: string,
  root: string,
): { readonly data: unknown } | Rejection {
  const parsed = schema.safeParse(params);
  const slips = misspeltFields(schema, params, root);
  if (parsed.success && slips === undefined) return parsed;
  const issues =
    parsed.error?.issues
      .filter(({ code }) => !(slips && code === "unrecognized_keys"))
      .slice(0, MAX_ISSUES)
      .map((issue) => describe(issue, params, root)) ?? [];
  return new Rejection("INVALID_PARAMS", `Invalid ${root} for "${key}". ${[...(slips ?? []), ...issues].join(" ")}`);
}

/** zod drops a field that it does not know, so a misspelt optional one would be ignored without a word. */
function misspeltFields(schema: ZodType, params: unknown, root: string): string[] | undefined {
  if (
    !(schema instanceof ZodObject && isPlainObject(params)) ||
    (schema.def.catchall && !(schema.def.catchall instanceof ZodNever))
  )
    return undefined;
  const { shape } = schema;
  let slips: string[] | undefined;
  for (const field in params) {
    if (Object.hasOwn(shape, field)) continue;
    const hint = didYouMean(
      field,
      Object.keys(shape).filter((known) => !(known in params)),
    );
    if (hint) slips = [...(slips ?? []), `${root}.${field}: there is no such field.${hint}`];
  }
  return slips;
}

function describe(issue: core.$ZodIssue, params: unknown, root: string): string {
  const path = issue.path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`)).join("");
  const given = issue.path.reduce((inner, step) => (inner as Record<PropertyKey, unknown> | undefined)?.[step], params);
  const hint =
    issue.code === "invalid_value" && typeof given === "string" ? didYouMean(given, issue.values.map(String)) : "";
  return `${root}${path}: ${issue.message.replace(/\.$/, "")}.${hint}`;
}

// Option schemas are global, as component names are. The values that modules give are kept by each engine.
import * as z from "zod";
import { lazy } from "../world/lazy.ts";
import { didYouMean } from "../world/suggest.ts";
import { LoadError } from "./errors.ts";
import type { ModuleDefinition, RulesetOptions } from "./module.ts";
import { show } from "./show.ts";

type Schemas = { readonly [Name in keyof RulesetOptions | "rules"]?: z.ZodType };

/** Each is made only when a module is first loaded. */
const unread: (readonly [schemas: () => Schemas, readBy: string | undefined])[] = [];
const known = new Map<string, { readonly schema: z.ZodType; readonly readBy: string | undefined }>();
/** zod adds `async` to a copy of this. Were it a new field, V8 would give each copy a shape of its own. */
const PARSING = { jitless: true, async: false, error: wordIssue };
const checked = new WeakSet<object>();

/**
 * Adds options for modules to give, each with its schema. Call it where the option is merged into `RulesetOptions`.
 * `readBy` is the name of the module without which they do nothing.
 */
export function defineOptions(schemas: () => Schemas, readBy?: string): void {
  unread.push([schemas, readBy]);
}

export const moduleThatReads = (option: string): string | undefined => known.get(option)?.readBy;

/** For options whose items are checked, with better messages, by whatever reads them. */
export const anyList = lazy(() => z.custom(Array.isArray, "must be a list"));
export const aFunction = lazy(() => z.custom((value) => typeof value === "function", "must be a function"));
export const names = lazy(() => z.array(z.string()));
/** Not `z.record`, which refuses an object that has a key called "constructor". */
export const byName = (item: z.ZodType = z.unknown()): z.ZodType => z.object().catchall(item);

defineOptions(() => ({
  name: z.string(),
  requires: anyList(),
  hooks: byName(),
  kinds: byName(),
  expand: aFunction(),
  speak: aFunction(),
  components: anyList(),
  facts: anyList(),
  predicates: byName(),
  chances: anyList(),
  remove: names(),
  disable: z.array(z.strictObject({ rule: z.string(), when: aFunction() })),
  reorder: anyList(),
  prefer: byName(z.string()),
  isFallback: z.boolean(),
  rules: anyList(),
}));

export function checkOptions(definition: ModuleDefinition, module: string): void {
  for (const [schemas, readBy] of unread.splice(0))
    for (const [option, schema] of Object.entries(schemas())) known.set(option, { schema, readBy });
  if ("key" in definition && "schema" in definition)
    throw new LoadError(`The command ${show(definition.key)} is not a module. List it in one: { commands: [...] }.`);
  for (const [option, value] of Object.entries(definition)) {
    const schema = known.get(option)?.schema;
    if (schema === undefined)
      throw new LoadError(`Module "${module}" has an unknown option, "${option}".${didYouMean(option, known.keys())}`);
    if (value === undefined || checked.has(value)) continue;
    const [issue] = schema.safeParse(value, PARSING).error?.issues ?? [];
    if (issue) {
      const place = [option, ...issue.path.map(String)].join(".");
      throw new LoadError(
        `The ${place} of module "${module}" ${issue.message}${/[.?]$/.test(issue.message) ? "" : "."}`,
      );
    }
    // A session loads each module more than once.
    if (typeof value === "object") checked.add(value);
  }
}

const KINDS: Readonly<Record<string, string>> = {
  array: "a list",
  object: "an object",
  int: "a whole number",
  boolean: "true or false",
};

function wordIssue(issue: z.core.$ZodRawIssue): string {
  if (issue.code === "unrecognized_keys") {
    const [key = ""] = issue.keys;
    return `has an unknown option, "${key}".${didYouMean(key, Object.keys((issue.inst as z.ZodObject).shape))}`;
  }
  const given = show(issue.input);
  if (issue.code === "invalid_type") return `must be ${KINDS[issue.expected] ?? `a ${issue.expected}`}, not ${given}`;
  return issue.code === "invalid_value" ? `must be one of ${show(issue.values)}, not ${given}` : `cannot be ${given}`;
}

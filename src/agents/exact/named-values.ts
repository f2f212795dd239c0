import * as z from "zod";
import type { Slot } from "../../parser/grammar-lines.ts";
import { examplesOf } from "../../parser/topics.ts";
import { derived } from "../../rules/derived.ts";
import { atoms, type Pattern, settle } from "../../rules/pattern.ts";
import type { Rulebook } from "../../rules/rulebook.ts";
import { beforehandOf } from "../../rules/short-rules.ts";
import type { Rule } from "../../rules/table.ts";
import { typings } from "../../story/command-grammar.ts";
import { language } from "../../text/current-language.ts";
import { isPlainObject } from "../../world/json.ts";
import { orNothing } from "../../world/or-nothing.ts";
import type { Form } from "../action-forms.ts";

/** Stands for all the text that no rule names. */
const OTHER_TEXT = "something";
export const SMALL_NUMBERS = Array.from({ length: 21 }, (_, number) => String(number));
/** Of a wider range of whole numbers, only the ends are tried. */
const MAX_RANGE = 100;

const kindOf = (slot: Slot): string => (slot.kind === "value" ? slot.name : slot.kind);
export const isTimeSlot = (slot: Slot): boolean => /^(duration|time)$/.test(kindOf(slot));

/** A value as it would be typed in this slot. */
function typedIn(slot: Slot, value: unknown): string {
  if (typeof value !== "number" || !isTimeSlot(slot)) return String(value);
  return kindOf(slot) === "time" ? language().time(value) : `${value} ${value === 1 ? "minute" : "minutes"}`;
}

export const rulesFor = (book: Rulebook, { verb, fields }: Form): Rule[] =>
  [verb, beforehandOf(verb)].flatMap((name) => book.table(name, fields.length + 1)?.rules ?? []);

function namedInGuards(book: Rulebook, form: Form, earlier: readonly unknown[]): unknown[] {
  return rulesFor(book, form).flatMap(({ patterns }) => {
    const values = atoms(patterns[earlier.length] as Pattern).flatMap((atom): unknown[] =>
      atom.op === "equals" ? [atom.value] : atom.op === "test" ? examplesOf(atom.test) : [],
    );
    const fits = (value: unknown, at: number): boolean => settle(patterns[at] as Pattern, value) !== false;
    return values.length > 0 && earlier.every(fits) ? values : [];
  });
}

/** The choices, and the numbers within bounds, of a JSON schema and all within it. */
function namedInSchema(schema: unknown): unknown[] {
  if (Array.isArray(schema)) return schema.flatMap(namedInSchema);
  if (!isPlainObject(schema)) return [];
  const own = schema as z.core.JSONSchema.JSONSchema;
  const { minimum = Math.floor(Number(own.exclusiveMinimum)) + 1 } = own;
  const { maximum = Math.ceil(Number(own.exclusiveMaximum)) - 1 } = own;
  const count = Math.floor(maximum) - Math.ceil(minimum) + 1;
  const between = Array.from({ length: count <= MAX_RANGE + 1 ? count : 0 }, (_, at) => Math.ceil(minimum) + at);
  // Every integer has the safe ones for its bounds.
  const numbers = [minimum, ...between, maximum].filter((one) => Math.abs(one) < Number.MAX_SAFE_INTEGER);
  const within = [Object.values(own.properties ?? {}), own.anyOf, own.oneOf, own.allOf, own.items, own.prefixItems];
  return [...(own.enum ?? []), ...(own.const === undefined ? [] : [own.const]), ...numbers, ...namedInSchema(within)];
}

/** Some cannot be written as JSON at all, and so name nothing. */
const jsonSchemaOf = (schema: z.ZodType): unknown =>
  orNothing(() => z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }));

/** By the verb of each typed command. */
const namedInSchemas = derived(
  () => new Map(Array.from(typings(), ([verb, { command }]) => [verb, namedInSchema(jsonSchemaOf(command.schema))])),
);

/** What a verb's guards, or its command's schema, name for the slot after `earlier`, as it would be typed. */
export const namedValues = (book: Rulebook, form: Form, slot: Slot, earlier: readonly unknown[]): string[] =>
  [...namedInGuards(book, form, earlier), ...(namedInSchemas().get(form.verb) ?? [])].map((one) => typedIn(slot, one));

export function someValues(slot: Slot): string[] {
  if (isTimeSlot(slot)) return [typedIn(slot, kindOf(slot) === "time" ? 12 * 60 : 1)];
  return kindOf(slot) === "number" ? SMALL_NUMBERS : [OTHER_TEXT];
}

import type { ZodType } from "zod";
import * as z from "zod";
import type { Payloads } from "../commands/json-actions.ts";
import { BUILT_IN, isThingSlot, type Slot } from "../parser/grammar-lines.ts";
import { MAX_LINE } from "../parser/interpreter.ts";
import { derived } from "../rules/derived.ts";
import { commands, typings } from "../story/command-grammar.ts";
import { type Form, forms } from "./action-forms.ts";

const Words = z.string().min(1).max(MAX_LINE);
const Thing = Words.describe("A thing that the player can name: its name, or its id.");
const Listener = Words.describe("Someone to order to do this, in place of doing it oneself.").optional();
const Amount = z.union([z.number(), Words]);

const schemaOf = (slot: Slot): ZodType =>
  isThingSlot(slot) ? Thing : slot.kind === "value" && slot.read === BUILT_IN[slot.name] ? Amount : Words;

/** One object for all of a verb's forms: a field that not all have is optional. */
function payloadOf(verbForms: readonly Form[]): ZodType {
  const shape: Record<string, ZodType> = {};
  for (const { fields, wordings } of verbForms) {
    fields.forEach((field, at) => {
      const schema = schemaOf(wordings[0]?.slots[at] as Slot);
      shape[field] = verbForms.every((form) => form.fields.includes(field)) ? schema : schema.optional();
    });
  }
  return z.strictObject(forms().orders.length > 0 ? { ...shape, listener: Listener } : shape);
}

/** The JSON actions: the commands, and the parser's verbs that take place in the world. */
export const payloads: () => Payloads = derived(() => {
  const verbs = [...forms().byVerb].filter(([verb]) => !typings().has(verb) && !commands().has(verb));
  return new Map([
    ...Array.from(commands(), ([key, { schema }]) => [key, schema] as const),
    ...verbs.map(([verb, verbForms]) => [verb, payloadOf(verbForms)] as const),
  ]);
});

/** Those that may be shown to a player: a verb whose every line is secret is not. */
export function publicTypes(): string[] {
  const isPublic = (form: Form): boolean => form.wordings.some(({ line }) => !line.secret);
  return [...payloads().keys()].filter((type) => commands().has(type) || forms().byVerb.get(type)?.some(isPublic));
}

import type { Slot } from "../../parser/grammar-lines.ts";
import { examplesOf } from "../../parser/topics.ts";
import { atoms, type Pattern, settle } from "../../rules/pattern.ts";
import type { Rulebook } from "../../rules/rulebook.ts";
import { beforehandOf } from "../../rules/short-rules.ts";
import type { Form } from "../action-forms.ts";

/** Stands for all the text that no rule names. */
const OTHER_TEXT = "something";
export const SMALL_NUMBERS = Array.from({ length: 21 }, (_, number) => String(number));

/** The topics and values that a verb's guards name for the argument after `earlier`, as they would be typed. */
export function namedInGuards(book: Rulebook, form: Form, earlier: readonly unknown[]): string[] {
  const arity = form.fields.length + 1;
  const rules = [form.verb, beforehandOf(form.verb)].flatMap((name) => book.table(name, arity)?.rules ?? []);
  return rules.flatMap(({ patterns }) => {
    const phrases = atoms(patterns[earlier.length] as Pattern).flatMap((atom) =>
      atom.op === "equals" ? String(atom.value) : atom.op === "test" ? examplesOf(atom.test) : [],
    );
    const fits = (value: unknown, at: number): boolean => settle(patterns[at] as Pattern, value) !== false;
    return phrases.length > 0 && earlier.every(fits) ? phrases : [];
  });
}

export const someValues = (slot: Slot): string[] =>
  slot.kind === "value" && slot.name === "number" ? SMALL_NUMBERS : [OTHER_TEXT];

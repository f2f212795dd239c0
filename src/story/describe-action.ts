import type { Action } from "../parser/command.ts";
import { grammar } from "../parser/grammar.ts";
import { language } from "../text/current-language.ts";
import { text, textFor } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";

/** "taking off the hat", in the words of the action's first grammar line. */
export function describeAction({ actor, verb, nouns }: Action, reader: Entity = actor): string {
  const phrases = nouns.map((noun) => textFor(reader, text("{the noun}", { noun })));
  const elements = grammar().canonical.get(verb)?.elements ?? [];
  // With a noun fewer than the line has slots, "unlock [thing] with [thing]" must lose its "with" too.
  const slots = elements.flatMap(({ kind }, at) => (kind === "literal" ? [] : [at]));
  const end = nouns.length < slots.length ? (slots[nouns.length - 1] ?? 0) + 1 : elements.length;
  const [opening = verb, ...rest] = elements
    .slice(0, end)
    .flatMap((element) =>
      element.kind !== "literal" ? (phrases.shift() ?? []) : element.isOptional ? [] : element.words.slice(0, 1),
    );
  return [language().gerund(opening), ...rest, ...phrases].join(" ");
}

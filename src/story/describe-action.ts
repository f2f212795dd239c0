import type { Action } from "../parser/command.ts";
import { grammar } from "../parser/grammar.ts";
import { type CompiledLine, isThingSlot, type Slot } from "../parser/grammar-lines.ts";
import { kernel } from "../rules/ambient.ts";
import type { Form } from "../rules/hooks.ts";
import { language } from "../text/current-language.ts";
import { responseWithId, text, textFor } from "../text/prose.ts";
import { type Entity, isEntity } from "../world/entity.ts";

/** "taking off the hat", in the words of the verb's `doing`, or else of its first grammar line that fits. */
export function describeAction({ actor, verb, nouns }: Action, reader: Entity = actor): string {
  const given = nouns.filter((noun) => noun !== undefined);
  const doing = responseWithId(`doing.${verb}`);
  if (doing) return textFor(reader, doing(slotsFor(verb, [actor, ...given])));
  const lines = grammar().byVerb.get(verb) ?? [];
  const line = lines.find((one) => fits(one, given)) ?? lines[0];
  const phrases = inTypedOrder(line, given).map((noun) =>
    textFor(reader, text(noun === actor ? "{themselves noun}" : "{the noun}", { noun })),
  );
  const elements = line?.elements[0]?.kind === "literal" ? line.elements : [];
  // With a noun fewer than the line has slots, "unlock [thing] with [thing]" must lose its "with" too.
  const slots = elements.flatMap(({ kind }, at) => (kind === "literal" ? [] : [at]));
  const end = given.length < slots.length ? (slots[given.length - 1] ?? 0) + 1 : elements.length;
  const [opening = verb, ...rest] = elements
    .slice(0, end)
    .flatMap((element) =>
      element.kind !== "literal" ? (phrases.shift() ?? []) : element.isOptional ? [] : element.words.slice(0, 1),
    );
  return [language().gerund(opening), ...rest, ...phrases].join(" ");
}

const inTypedOrder = (line: CompiledLine | undefined, nouns: readonly unknown[]): readonly unknown[] =>
  line?.reversed && nouns.length > 1 ? [nouns[1], nouns[0], ...nouns.slice(2)] : nouns;

function fits(line: CompiledLine, nouns: readonly unknown[]): boolean {
  const slots = line.elements.filter((element): element is Slot => element.kind !== "literal");
  const typed = inTypedOrder(line, nouns);
  return (
    line.elements[0]?.kind === "literal" &&
    slots.length === typed.length &&
    slots.every((slot, at) => slot.kind !== "source" && isThingSlot(slot) === isEntity(typed[at]))
  );
}

/** The arguments by name. What the verb takes only sometimes is there too, as `undefined`. */
function slotsFor(verb: string, args: readonly unknown[]): Record<string, unknown> {
  const forms = kernel("describeAction")
    .book.signatures.all(verb)
    .flatMap((signature) => signature.forms);
  const isFitting = (form: Form): boolean =>
    form.length === args.length && form.every(({ kind }, at) => kind.startsWith("entity") === isEntity(args[at]));
  return Object.fromEntries([
    ...forms.flat().map(({ name }) => [name, undefined]),
    ...forms.filter(isFitting).flatMap((form) => form.map(({ name }, at) => [name, args[at]])),
  ]);
}

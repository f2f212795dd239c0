import pluralize from "pluralize";
import { bareValues, grammar } from "../../parser/grammar.ts";
import { entriesFor } from "../../parser/lexicon.ts";
import { tokenize, wordsOf } from "../../parser/words.ts";
import { stillWorking } from "../../rules/stopping.ts";
import type { Inspected } from "../../story/doctor-hooks.ts";
import { nameOf } from "../../text/names.ts";
import type { Entity } from "../../world/entity.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { codeOf } from "../common/rule-source.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";
import { thingsIn } from "./nouns-in-prose.ts";

const wordsIn = (text: string): string[] => wordsOf(tokenize(text));

/** Words that may be understood anywhere: those that rules give to things, and those of the lines that only get a reply. */
function wordsKnownAnywhere({ rules }: DoctorContext): string[] {
  const naming = rules.filter(({ entry }) => entry.function === "synonyms" || entry.function === "name");
  const mistakes = [...grammar().byFirstWord.values()].flat().filter(({ reply }) => reply !== undefined);
  const strings = naming.flatMap(({ definition }) => {
    const { written } = definition.record ?? {};
    return written && typeof written !== "function"
      ? String(written)
      : (codeOf(definition).match(/(["'`]).*?\1/g) ?? []);
  });
  return [...strings, ...mistakes.map(({ line }) => line)].flatMap(wordsIn);
}

export function unknownNouns(context: DoctorContext, isThorough: boolean): Finding[] {
  const { inspected, source, player } = context;
  const anywhere = new Set(wordsKnownAnywhere(context));
  const byPlace = new Map<Entity, Set<string>>();
  entriesFor(inspected.map(({ entity }) => entity)).forEach(({ thing, vocabulary: { words, plurals } }, at) => {
    const { isPlace, isMobile, foundIn } = inspected[at] as Inspected;
    const mayBeAnywhere = isPlace || isMobile || foundIn.length === 0 || source.codeNames(thing.id);
    const local = foundIn.map((place) => getOrCreate(byPlace, place, () => new Set()));
    for (const known of mayBeAnywhere ? [anywhere] : local) {
      for (const word of [...words, ...plurals]) known.add(word);
    }
  });
  const isKnown = (word: string, places: readonly Entity[]): boolean =>
    [word, pluralize.singular(word), pluralize.plural(word)].some(
      (form) => anywhere.has(form) || places.some((place) => byPlace.get(place)?.has(form)),
    ) || bareValues().some((read) => read([word], word, player) !== undefined);

  return inspected.flatMap(({ entity, declaration, isPlace, foundIn, atAGlance, closeUp }) => {
    stillWorking();
    const places = foundIn.length > 0 ? foundIn : [...byPlace.keys()];
    const unknown = [...atAGlance, ...(isThorough ? closeUp : [])]
      .filter((template) => template !== "" && declaration !== undefined)
      .flatMap(thingsIn)
      // A verb is sometimes taken for a noun, as in "the path leads north", so any of them may be the head.
      .filter((nouns) => !nouns.flatMap(wordsIn).some((word) => isKnown(word, places)));
    const site = unknown.length > 0 ? source.siteOf(declaration, entity.id, nameOf(entity)) : undefined;
    if (site === undefined) return [];
    return [...new Set(unknown.map((nouns) => nouns.at(-1) as string))].map((noun): Finding => {
      const mention = new RegExp(`(?<!\\p{L})${noun}(?!\\p{L})`, "iu");
      return {
        kind: "unknown-noun",
        subject: noun,
        ...(source.firstLineFrom(site, (text) => mention.test(text)) ?? site),
        message: `The text of "${entity}" mentions "${noun}", but nothing ${isPlace ? "there" : "near it"} answers to that word.`,
        remedy: `Add scenery("${noun}", "${noun}", { description: "..." }), or add "${noun}" to the aka of something there.`,
      };
    });
  });
}

import { language } from "../text/language.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import { Ambiguity, distinct } from "./choose.ts";
import { contentWords, type Entry, entriesFor, isExactly } from "./lexicon.ts";
import { fitting } from "./phrases.ts";
import { type Token, tokenize, wordsOf } from "./words.ts";

/** The place, counting from 0, that "2", "second", "the last one" and the like pick out of `count`. */
function placeOf(words: readonly string[], count: number): number | undefined {
  const { readNumber, readOrdinal, keywords } = language();
  const [word = ""] = words;
  const number =
    words.length === 1
      ? keywords.last.has(word)
        ? count
        : (readOrdinal(word) ?? readNumber(words))
      : readNumber(words);
  return number !== undefined && Number.isInteger(number) && number >= 1 && number <= count ? number - 1 : undefined;
}

function essence(words: readonly string[]): readonly string[] {
  const tongue = language();
  const content = contentWords(words, tongue);
  return content.length > 1 && tongue.keywords.one.has(content.at(-1) as string) ? content.slice(0, -1) : content;
}

/** What an answer to "which?" means: some things, a narrower question, or nothing if it is no answer. */
export function answerWhich(question: Ambiguity, tokens: readonly Token[]): Entity[] | Ambiguity | undefined {
  const { keywords } = language();
  const words = wordsOf(tokens);
  const whole = narrow(question, words);
  if (whole) return whole;
  const [first = ""] = words;
  const isFiller = (word: string): boolean =>
    keywords.of.has(word) || keywords.one.has(word) || keywords.definite.has(word) || language().pronouns.has(word);
  const rest = words.slice(1).filter((word) => !isFiller(word));
  const things = fitting(question.likeliest, rest).entries.map(({ thing }) => thing);
  if (things.length > 0 && keywords.all.has(first)) return things;
  if (things.length > 0 && keywords.indefinite.has(first)) return things.slice(0, 1);

  const parts = words
    .map((word) => (keywords.and.has(word) ? "\n" : word))
    .join(" ")
    .split("\n")
    .filter((part) => part.trim());
  const each = parts.length > 1 ? parts.map((part) => narrow(question, part.trim().split(" "))) : [undefined];
  return each.every(Array.isArray) ? (each.flat() as Entity[]) : undefined;
}

function narrow(
  { at, options, likeliest, entries }: Ambiguity,
  typed: readonly string[],
): Entity[] | Ambiguity | undefined {
  const words = essence(typed);
  if (words.length === 0) return undefined;
  const offered = fitting(likeliest, words);
  const { entries: found, isPlural } = offered.entries.length > 0 ? offered : fitting(entries, words);
  const exact = found.filter(({ vocabulary }) => isExactly(vocabulary, words));
  const meant = exact.length > 0 ? exact : found;
  const sorts = distinct(meant);
  // A number that every option has in its name would otherwise ask the same question for ever.
  const place = sorts.length === 1 ? undefined : placeOf(words, options.length);
  if (place !== undefined) return [(options[place] as Entry).thing];
  if (meant.length === 0) return undefined;
  if (isPlural) return meant.map(({ thing }) => thing);
  return sorts.length === 1 ? [(meant[0] as Entry).thing] : new Ambiguity(at, sorts, meant, meant);
}

/** The place of the choice, in a rule's question, that a line picks by its words, its number, or yes or no. */
export function answerChoice(choices: readonly unknown[], line: string): number | undefined {
  const { yes, no } = language().keywords;
  const typed = wordsOf(tokenize(line)).filter((word) => !language().keywords.stops.has(word));
  const words = essence(typed);
  const vocabularies = choices.map((choice) =>
    isEntity(choice) ? [...(entriesFor([choice])[0] as Entry).vocabulary.words] : wordsOf(tokenize(String(choice))),
  );
  const sole = (fits: (vocabulary: readonly string[]) => boolean): number | undefined => {
    const places = vocabularies.flatMap((vocabulary, place) => (fits(vocabulary) ? [place] : []));
    return places.length === 1 ? places[0] : undefined;
  };
  const synonyms = [yes, no].find((group) => words.length === 1 && group.has(words[0] as string));
  if (words.length === 0) return undefined;
  return (
    sole((vocabulary) => vocabulary.join(" ") === typed.join(" ")) ??
    sole((vocabulary) => words.every((word) => vocabulary.includes(word))) ??
    sole((vocabulary) => vocabulary.length === 1 && Boolean(synonyms?.has(vocabulary[0] as string))) ??
    placeOf(words, choices.length)
  );
}

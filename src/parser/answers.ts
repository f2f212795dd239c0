import { language } from "../text/current-language.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import { isClickedCommand } from "./answer-or-command.ts";
import { Ambiguity } from "./choose-things.ts";
import {
  contentWords,
  distinct,
  type Entry,
  entriesFor,
  fitting,
  type Lexicon,
  preferExact,
  thingsOf,
} from "./lexicon.ts";
import { PhraseReader } from "./noun-phrases.ts";
import { Problem } from "./problems.ts";
import { plainToken, type Token, tokenize, typedText, wordsOf } from "./words.ts";

/** Some things, a narrower question, or nothing if it is no answer. */
type Meaning = Entity[] | Ambiguity | undefined;

/** The place, counting from 0, that "2", "second", "the last one" and the like pick out of `count`. */
function placeOf(words: readonly string[], count: number): number | undefined {
  const { readNumber, readOrdinal, keywords } = language();
  const [word = "", ...others] = words;
  const ordinal = keywords.last.has(word) ? count : readOrdinal(word);
  const number = (others.length === 0 ? ordinal : undefined) ?? readNumber(keywords.number.has(word) ? others : words);
  return number !== undefined && Number.isInteger(number) && number >= 1 && number <= count ? number - 1 : undefined;
}

function significantWords(words: readonly string[]): readonly string[] {
  const lang = language();
  const content = contentWords(words, lang);
  const { one, ones } = lang.keywords;
  const last = content.at(-1) ?? "";
  const isNumber = lang.keywords.number.has(content[0] ?? "");
  return content.length > 1 && !isNumber && (one.has(last) || ones.has(last)) ? content.slice(0, -1) : content;
}

/** What an answer to "which?" means. */
export function answerWhich(question: Ambiguity, tokens: readonly Token[], lexicon: Lexicon): Meaning {
  if (isClickedCommand(tokens, lexicon)) return undefined;
  const words = wordsOf(tokens);
  return (
    byWords(question, words) ??
    byQuantity(question, words) ??
    byParts(question, words) ??
    byPhrase(question, tokens, lexicon) ??
    byLabel(question, tokens, lexicon.speaker)
  );
}

function narrowedTo({ at }: Ambiguity, meant: readonly Entry[]): Meaning {
  const sorts = distinct(meant);
  return sorts.length > 1 ? new Ambiguity(at, sorts, meant, meant) : meant[0] && [meant[0].thing];
}

/** "red", "2", "the second ball". */
function byWords(question: Ambiguity, typed: readonly string[]): Meaning {
  const { options, likeliest, entries } = question;
  const words = significantWords(typed);
  if (words.length === 0) return undefined;
  const offered = fitting(likeliest, words);
  const { entries: found, isPlural } = offered.entries.length > 0 ? offered : fitting(entries, words);
  const meant = preferExact(found, words);
  // A number that every option has in its name would otherwise ask the same question for ever.
  const place = distinct(meant).length === 1 ? undefined : placeOf(words, options.length);
  if (place !== undefined) return [(options[place] as Entry).thing];
  if (meant.length > 0) return isPlural ? thingsOf(meant) : narrowedTo(question, meant);
  const [first = "", ...rest] = words;
  const alike = fitting(options, rest).entries;
  const nth = language().readNumber([first]) === undefined ? alike[placeOf([first], alike.length) ?? -1] : undefined;
  return nth && [nth.thing];
}

/** "both", "all of them", "either". */
function byQuantity({ likeliest }: Ambiguity, [first = "", ...others]: readonly string[]): Meaning {
  const { keywords, pronouns } = language();
  const { of, one, ones, definite, all, indefinite } = keywords;
  const rest = others.filter((word) => ![of, one, ones, definite, pronouns].some((fillers) => fillers.has(word)));
  const things = thingsOf(fitting(likeliest, rest).entries);
  if (things.length === 0) return undefined;
  return all.has(first) ? things : indefinite.has(first) ? things.slice(0, 1) : undefined;
}

/** "red and blue", "1, 3". */
function byParts(question: Ambiguity, words: readonly string[]): Meaning {
  const parts: string[][] = [[]];
  for (const word of words) {
    if (language().keywords.and.has(word)) parts.push([]);
    else parts.at(-1)?.push(word);
  }
  const each = parts.filter((part) => part.length > 0).map((part) => byWords(question, part));
  return each.length > 0 && each.every(Array.isArray) ? (each.flat() as Entity[]) : undefined;
}

/** "it", "Bob's ball", "the one in the box", "all but red", "not the red one". */
function byPhrase(question: Ambiguity, typed: readonly Token[], lexicon: Lexicon): Meaning {
  const { all, except } = language().keywords;
  const [everything = ""] = all;
  const isDenial = except.has(typed[0]?.word ?? "");
  const tokens = isDenial ? [plainToken(everything), ...typed] : typed;
  const phrase = new PhraseReader(tokens, lexicon, undefined, true).phrase(0, tokens.length);
  if (phrase instanceof Problem) return undefined;
  const [wanted, unwanted] = [phrase.picks, phrase.except].map(
    (picks) => new Set(picks.flatMap(({ entries }) => thingsOf(entries))),
  );
  const meant = question.likeliest.filter(({ thing }) => wanted?.has(thing) && !unwanted?.has(thing));
  const count = phrase.picks.length > 1 ? "these" : phrase.picks[0]?.count;
  if (isDenial || count === "one" || meant.length === 0) return narrowedTo(question, meant);
  return thingsOf(meant).slice(0, count === "any" ? 1 : Number(count) || undefined);
}

/** The words that an `optionName` rule offered. */
function byLabel(question: Ambiguity, tokens: readonly Token[], speaker: Entity): Meaning {
  const option = question.options[answerChoice(question.describe(speaker), typedText(tokens)) ?? -1];
  return option && [option.thing];
}

/** The place of the choice, in a rule's question, that a line picks by its words, its number, or yes or no. */
export function answerChoice(choices: readonly unknown[], line: string): number | undefined {
  const { yes, no, stops, polite } = language().keywords;
  const typed = wordsOf(tokenize(line)).filter((word) => !stops.has(word) && !polite.has(word) && word !== ",");
  const words = significantWords(typed);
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

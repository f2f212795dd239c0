// Finds what some typed words are about, at a cost that does not grow with the number of subjects.
import { language, wordsIn } from "rulewright/story";
import { type Knowable, phrasesFor } from "./subjects.ts";

interface Phrase<Item> {
  readonly item: Item;
  /** For each word in turn, its alternatives. */
  readonly words: readonly (readonly string[])[];
  /** One word of a name, such as "brass". It counts only as a noun by itself, or if the name has all else that was typed. */
  readonly isWeak: boolean;
  readonly isName: boolean;
}

const POSSESSIVES = new Set(["his", "her", "their"]);

function isArticle(word: string): boolean {
  const { definite, indefinite } = language().keywords;
  return definite.has(word) || indefinite.has(word);
}

/** A text's words, without articles. */
export function keyWords(text: string): string[] {
  const words = wordsIn(text);
  const kept = words.filter((word) => !isArticle(word));
  return kept.length > 0 ? kept : words;
}

/** The "colonel" of "did you see the colonel", but not the "brass" of "the brass band". */
function loneNounsIn(text: string): Set<string> {
  const words = wordsIn(text);
  const endsPhrase = (next: string | undefined): boolean => next === undefined || language().keywords.minor.has(next);
  return new Set(words.filter((_, at) => isArticle(words[at - 1] ?? "") && endsPhrase(words[at + 1])));
}

function patternOf(phrase: string): string[][] {
  if (!phrase.includes("/")) return keyWords(phrase).map((word) => [word]);
  const columns = phrase
    .split(/\s+/)
    .flatMap((piece) => (piece.includes("/") ? [wordsIn(piece)] : wordsIn(piece).map((word) => [word])));
  return columns.filter((choices) => !choices.every(isArticle));
}

export function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

export class PhraseIndex<Item> {
  private readonly byFirstWord = new Map<string, Phrase<Item>[]>();

  add(about: Knowable | string, item: Item): void {
    const patterns = phrasesFor(about).map(patternOf);
    const add = (words: string[][], isWeak: boolean, isName = false): void => {
      for (const first of words[0] ?? []) append(this.byFirstWord, first, { item, words, isWeak, isName });
    };
    for (const [at, words] of patterns.entries()) add(words, false, at === 0);
    // "His pockets" is how a suggestion reads. A player types "pockets", or asks him about "your pockets".
    for (const [[first = ""] = [], ...rest] of patterns) {
      if (!POSSESSIVES.has(first) || rest.length === 0) continue;
      add(rest, true);
      add([["your"], ...rest], false);
    }
    if (typeof about === "string") return;

    const name = patterns[0]?.flat() ?? [];
    const head = language().head(name);
    for (const word of name) if (!language().keywords.minor.has(word)) add([[word]], word !== head);
  }

  /** Each item that has a phrase in the text, with a score: the words that it accounts for, and a half for being its whole name. */
  find(text: string, mustFitAll = false): Map<Item, number> {
    const typed = keyWords(text);
    // Whoever speaks of "Bob's hat" speaks of Bob.
    const owners = new Set(text.match(/[\p{L}\p{N}]+['’]s?/gu)?.flatMap(wordsIn));
    const meanings = typed.map((word) => (owners.has(word) ? [word, ...language().ownersIn(word)] : [word]));
    const nouns = loneNounsIn(text);
    const found = new Map<Item, { places: Set<number>; isSure: boolean; bonus: number }>();
    for (const [start, firsts] of meanings.entries()) {
      for (const { item, words, isWeak, isName } of firsts.flatMap((first) => this.byFirstWord.get(first) ?? [])) {
        if (!words.every((choices, at) => meanings[start + at]?.some((word) => choices.includes(word)))) continue;
        const fit = found.get(item) ?? { places: new Set(), isSure: false, bonus: 0 };
        found.set(item, fit);
        for (const at of words.keys()) fit.places.add(start + at);
        fit.isSure ||= !isWeak || nouns.has(typed[start] as string);
        if (isName && words.length === typed.length) fit.bonus = 0.5;
      }
    }
    const fits = [...found].filter(([, { places, isSure }]) => places.size === typed.length || (isSure && !mustFitAll));
    return new Map(fits.map(([item, { places, bonus }]) => [item, places.size + bonus]));
  }
}

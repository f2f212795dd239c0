import { call, stack } from "../rules/ambient.ts";
import { derived, hasRules } from "../rules/derived.ts";
import { language } from "../text/current-language.ts";
import type { Keywords, Language } from "../text/language.ts";
import { memoize } from "../text/memoize.ts";
import { Named, nameOf } from "../text/names.ts";
import type { Entity } from "../world/entity.ts";
import { getOrCreate } from "../world/get-or-create.ts";
import { hasApostrophe, isPunctuation, type Token, tokenize, wordsIn, wordsOf } from "./words.ts";

/** The words for a thing. Things that cannot be told apart have the same `key`. */
interface Vocabulary {
  readonly key: string;
  readonly words: ReadonlySet<string>;
  readonly plurals: ReadonlySet<string>;
  /** The words that say what it is, as opposed to what it is like. */
  readonly heads: ReadonlySet<string>;
  /** Its name's words, without articles or punctuation. */
  readonly exact: readonly string[];
  /** Each "word separator word" inside a name, where the separator must not end the command. */
  readonly innerSeparators: ReadonlySet<string>;
}

export interface Entry {
  readonly thing: Entity;
  readonly vocabulary: Vocabulary;
  /** In a question between things of one name, what is said of this one in brackets. */
  readonly note?: string;
}

export const thingsOf = (entries: readonly Entry[]): Entity[] => entries.map(({ thing }) => thing);

/** Reading through a list is quicker than indexing it, unless it is long and is read again and again. */
const LONG = 32;
const READS_BEFORE_INDEX = 16;
const indexes = new WeakMap<readonly Entry[], Map<string, Entry[]> | number>();

function byWord(entries: readonly Entry[]): Map<string, Entry[]> {
  const index = new Map<string, Entry[]>();
  for (const entry of entries) {
    const { words, plurals } = entry.vocabulary;
    for (const word of new Set([...words, ...plurals])) getOrCreate(index, word, () => []).push(entry);
  }
  return index;
}

/** Fewer entries, among which are all that the words could fit. */
function shortlist(entries: readonly Entry[], words: readonly string[]): readonly Entry[] {
  const known = indexes.get(entries) ?? 0;
  if (typeof known === "number") {
    indexes.set(entries, known < READS_BEFORE_INDEX ? known + 1 : byWord(entries));
    return entries;
  }
  return words.reduce((shortest, word) => {
    const having = known.get(word) ?? [];
    return having.length < shortest.length ? having : shortest;
  }, entries);
}

/** The entries that every word fits; those that fit only as a plural come second best. */
export function fitting(entries: readonly Entry[], words: readonly string[]): { entries: Entry[]; isPlural: boolean } {
  const singular: Entry[] = [];
  const plural: Entry[] = [];
  for (const entry of entries.length < LONG ? entries : shortlist(entries, words)) {
    const { vocabulary } = entry;
    let list: Entry[] | undefined = singular;
    for (const word of words) {
      if (vocabulary.words.has(word)) continue;
      list = vocabulary.plurals.has(word) ? plural : undefined;
      if (list === undefined) break;
    }
    list?.push(entry);
  }
  return singular.length > 0 ? { entries: singular, isPlural: false } : { entries: plural, isPlural: true };
}

/** Those that are what the word says, if any are: "box" is a red box sooner than a jack-in-the-box. */
export function headedBy(entries: readonly Entry[], word: string | undefined): readonly Entry[] {
  const headed = entries.filter(({ vocabulary }) => vocabulary.heads.has(word ?? ""));
  return headed.length > 0 ? headed : entries;
}

/** The first of each sort. There is no point in asking between things that no words tell apart. */
export function distinct(entries: readonly Entry[]): Entry[] {
  const seen = new Set<string>();
  return entries.filter(({ vocabulary: { key } }) => !seen.has(key) && seen.add(key));
}

export function isExactly({ exact }: Vocabulary, words: readonly string[]): boolean {
  return exact.length === words.length && exact.every((word, at) => word === words[at]);
}

/** The entries whose whole name is these words, if there are any, or else all of them. */
export function preferExact(entries: readonly Entry[], words: readonly string[]): readonly Entry[] {
  const exact = entries.filter(({ vocabulary }) => isExactly(vocabulary, words));
  return exact.length > 0 ? exact : entries;
}

export const nameWordsIn = (typed: string): readonly string[] => contentWords(wordsOf(tokenize(typed)), language());

const counts = (word: string, { definite, indefinite }: Keywords): boolean =>
  !definite.has(word) && !indefinite.has(word) && !isPunctuation(word);

/** The words that count in a name, or all of them if none would be left. */
export function contentWords(words: readonly string[], { keywords }: Language): readonly string[] {
  if (words.every((word) => counts(word, keywords) && word !== "&")) return words;
  const [and = "&"] = keywords.and;
  const content = words.filter((word) => counts(word, keywords)).map((word) => (word === "&" ? and : word));
  return content.length > 0 ? content : words;
}

/** From a key of lines: the name, its plural if that is irregular, then other phrases. */
function build(key: string, lang: Language): Vocabulary {
  const [name = "", pluralName, ...others] = key.split("\n");
  const [words, plurals, heads, innerSeparators] = [
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
    new Set<string>(),
  ];
  for (const phrase of [name, ...others]) {
    const tokens = tokenize(phrase);
    const content = contentWords(wordsOf(tokens), lang);
    const owners = tokens.flatMap((token) => (hasApostrophe(token) ? lang.ownersIn(token.word) : []));
    for (const word of [...content, ...owners, ...runTogether(phrase)]) words.add(word);
    const head = lang.head(content);
    if (head !== undefined) heads.add(head);
    if (head !== undefined && !(pluralName && phrase === name)) plurals.add(lang.plural(head));
    tokens.forEach(({ word }, at) => {
      if (lang.keywords.stops.has(word) || word === ",") innerSeparators.add(separatorAt(tokens, at));
    });
  }
  for (const word of wordsOf(tokenize(pluralName ?? ""))) plurals.add(word);
  return { key, words, plurals, heads, innerSeparators, exact: contentWords(wordsOf(tokenize(name)), lang) };
}

/** "tshirt" for "T-shirt", and "us" for "U.S.". */
function runTogether(phrase: string): string[] {
  return (phrase.match(/(?<!\S)\S+[-.]\S+/g) ?? []).map((joined) => wordsIn(joined).join(""));
}

export function separatorAt(tokens: readonly Token[], at: number): string {
  return `${tokens[at - 1]?.word} ${tokens[at]?.word} ${tokens[at + 1]?.word}`;
}

const vocabularies = derived(() => {
  const lang = language();
  return { byKey: memoize((key) => build(key, lang)), byData: new WeakMap<object, Vocabulary>() };
});

const NO_SYNONYMS: readonly string[] = [];

export function entriesFor(things: readonly Entity[]): Entry[] {
  const { byKey, byData } = vocabularies();
  const hasSynonyms = hasRules("synonyms");
  return things.map((thing) => {
    const named = thing.maybe(Named);
    const name = nameOf(thing);
    const synonyms = hasSynonyms ? stack("synonyms", thing) : NO_SYNONYMS;
    const isAsDeclared = name === named?.name && synonyms.length === 0;
    let vocabulary = isAsDeclared ? byData.get(named) : undefined;
    if (vocabulary === undefined) {
      // A thing whose name has changed still answers to the old one.
      const former = named && named.name !== name ? [named.name] : [];
      vocabulary = byKey(
        [name, named?.pluralName ?? "", ...former, ...(named?.aka ?? []), ...synonyms.flat()].join("\n"),
      );
      if (isAsDeclared) byData.set(named, vocabulary);
    }
    return { thing, vocabulary };
  });
}

/** What one actor can name at one moment. Nothing is asked of the rules until a slot needs it. */
export class Lexicon {
  private near: readonly Entry[] | undefined;
  private ranges: Map<string, Entry[]> | undefined = undefined;
  private shared: Map<string | undefined, Entry[]> | undefined = undefined;
  /** Who typed the line. */
  readonly speaker: Entity;

  constructor(
    readonly actor: Entity,
    /** For an order, the lexicon of whoever gives it. */
    readonly commander?: Lexicon,
    /** What is in scope, if that is known already. */
    private readonly known?: readonly Entry[],
  ) {
    this.near = known;
    this.speaker = commander?.actor ?? actor;
  }

  /** The same, with nothing remembered of what it has asked the rules. */
  afresh(): Lexicon {
    return new Lexicon(this.actor, this.commander?.afresh(), this.known);
  }

  entries(range?: string): readonly Entry[] {
    if (range === undefined) {
      this.near ??= entriesFor(call("scope", this.actor) ?? []);
      return this.near;
    }
    this.ranges ??= new Map();
    const entries = this.ranges.get(range) ?? entriesFor(call("range", range, this.actor) ?? []);
    this.ranges.set(range, entries);
    return entries;
  }

  /** What the parser may bring up by itself: in an order, only what the speaker can name too. */
  mentionable(range?: string): readonly Entry[] {
    if (this.commander === undefined) return this.entries(range);
    this.shared ??= new Map();
    let entries = this.shared.get(range);
    if (entries === undefined) {
      const known = new Set(thingsOf(this.commander.entries(range)));
      entries = this.entries(range).filter(({ thing }) => known.has(thing));
      this.shared.set(range, entries);
    }
    return entries;
  }

  words(range?: string): Set<string> {
    return new Set(this.mentionable(range).flatMap(({ vocabulary }) => [...vocabulary.words]));
  }
}

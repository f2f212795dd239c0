import { call, world } from "../rules/ambient.ts";
import { language } from "../text/current-language.ts";
import type { Keywords, Language, Pronoun } from "../text/language.ts";
import type { Entity } from "../world/entity.ts";
import { nearest } from "../world/suggest.ts";
import {
  contentWords,
  type Entry,
  entriesFor,
  fitting,
  headedBy,
  isExactly,
  type Lexicon,
  thingsOf,
} from "./lexicon.ts";
import { Problem, parserSays } from "./problems.ts";
import { referents } from "./pronouns.ts";
import { isPunctuation, type Token, typedText, wordsOf } from "./words.ts";

/** One item of a noun phrase: the things that it could mean, and how many of them are wanted. */
export interface NounItem {
  /** The place of its first token, by which an answer to "which?" is filed. */
  readonly at: number;
  readonly entries: readonly Entry[];
  /** "any" is one with no question asked; "plural" is those that suit; "these" is exactly the entries. */
  readonly count: "one" | "any" | "plural" | "everything" | "these" | number;
  /** The last word typed, to prefer things that it is the head noun of. */
  readonly last: string | undefined;
  readonly cost: number;
}

const EXACT = 1;
// More than two exact names, so that "salt and pepper" is both things when a "salt and pepper shaker" is there too.
const PARTIAL = 3;
/** The most tokens that one item of a list may have. */
export const MAX_ITEM = 24;
const MAX_NUMBER_WORDS = 6;

/** Reads stretches of one command as single items: "the lamp", "two of them", "Bob's hat". */
export class ItemReader {
  private readonly language: Language = language();
  private readonly keywords: Keywords = this.language.keywords;
  private readonly words: readonly string[];
  private items: Map<number, NounItem | Problem> | undefined = undefined;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly lexicon: Lexicon,
    private readonly range: string | undefined,
    /**
     * Whether to allow "key on bench" and a bare "two". Tried first, these would take words that grammar lines need.
     */
    private readonly isLenient: boolean,
    private readonly isMyLoose: boolean,
  ) {
    this.words = wordsOf(tokens);
  }

  word(at: number): string {
    return this.words[at] ?? "";
  }

  read(from: number, to: number): NounItem | Problem {
    if (from === to || to - from > MAX_ITEM) return this.unknown(from, to);
    const { lexicon, range } = this;
    const pick = this.among(from, to, lexicon.mentionable(range));
    if (pick || lexicon.commander === undefined) return pick ?? this.unknown(from, to);
    // What only the listener knows of can be named, but never offered as a choice.
    const secret = this.among(from, to, lexicon.entries(range)) ?? this.unknown(from, to);
    return secret instanceof Problem || secret.count !== "one" ? secret : { ...secret, count: "any" };
  }

  /** As `read`, for a stretch that may be asked about many times. */
  readOnce(from: number, to: number): NounItem | Problem {
    const key = from * this.tokens.length + to;
    this.items ??= new Map();
    const item = this.items.get(key) ?? this.read(from, to);
    this.items.set(key, item);
    return item;
  }

  /** The "two" of "all but two". */
  anyFew(from: number, to: number): NounItem[] | undefined {
    const count = this.countIn(from, to);
    const entries = this.lexicon.entries(this.range);
    if (count === undefined || this.named(from, to, entries)) return undefined;
    return [{ at: from, entries, count, last: undefined, cost: EXACT }];
  }

  /** A name is tried before any reading of its first word as a number or the like: "101 tag", "all spice". */
  private among(from: number, to: number, entries: readonly Entry[]): NounItem | Problem | undefined {
    const { keywords } = this;
    const first = this.word(from);
    const pronoun = this.language.pronouns.get(first);
    if (to - from === 1 && pronoun) return this.byPronoun(from, pronoun, entries);
    if (to - from === 1 && keywords.all.has(first)) return this.readAll(from, to, entries);
    const named = this.named(from, to, entries);
    if (named) return keywords.indefinite.has(first) && named.count === "one" ? { ...named, count: "any" } : named;
    // "Them all", "that one".
    if (pronoun && to - from === 2 && (keywords.all.has(this.word(to - 1)) || this.isFillerWord(to - 1)))
      return this.byPronoun(from, pronoun, entries);
    const pick = keywords.all.has(first) ? this.readAll(from, to, entries) : this.counted(from, to, entries);
    return pick ?? (this.isLenient ? this.located(from, to, entries) : undefined);
  }

  private isFillerWord(at: number): boolean {
    const { one, ones, more, other } = this.keywords;
    const word = this.word(at);
    return one.has(word) || ones.has(word) || more.has(word) || other.has(word);
  }

  /** "all", "everything else", "all the coins", "all three coins", "both of them". */
  private readAll(from: number, to: number, entries: readonly Entry[]): NounItem | Problem | undefined {
    if (to - from === 1 && this.keywords.both.has(this.word(from))) return this.byPronoun(from, "them", entries);
    if (to - from === 1 || (to - from === 2 && this.isFillerWord(from + 1)))
      return { at: from, entries, count: "everything", last: undefined, cost: EXACT };
    const group = this.group(from + 1, to, entries);
    if (group instanceof Problem) return group;
    return group ? { ...group, at: from, count: "plural" } : this.counted(from + 1, to, entries);
  }

  /** "two coins", "the two coins", "a dozen of them". */
  private counted(from: number, to: number, entries: readonly Entry[]): NounItem | Problem | undefined {
    const { definite, indefinite } = this.keywords;
    const start = definite.has(this.word(from)) || indefinite.has(this.word(from)) ? from + 1 : from;
    if (start === to || this.language.readNumber([this.word(start)]) === undefined) return undefined;
    for (let end = Math.min(this.isLenient ? to : to - 1, start + MAX_NUMBER_WORDS); end > start; end--) {
      const count = this.countIn(start, end);
      if (count === undefined) continue;
      const group = end < to ? this.group(end, to, entries) : this.byPronoun(start, "them", entries);
      if (group instanceof Problem) return end < to ? group : undefined;
      if (group) return { ...group, at: from, count };
    }
    return undefined;
  }

  private countIn(from: number, to: number): number | undefined {
    const count = this.language.readNumber(this.words.slice(from, to));
    return count !== undefined && Number.isInteger(count) && count >= 0 ? count : undefined;
  }

  /** What follows "all" or a number. */
  private group(from: number, to: number, entries: readonly Entry[]): NounItem | Problem | undefined {
    const { of, more } = this.keywords;
    let start = from;
    while (start < to - 1 && (of.has(this.word(start)) || more.has(this.word(start)))) start++;
    const isThem = to - start === 1 && this.language.pronouns.get(this.word(start)) === "them";
    return isThem ? this.byPronoun(start, "them", entries) : this.named(start, to, entries, true);
  }

  /** "the key on the bench", "the one in the box". */
  private located(from: number, to: number, entries: readonly Entry[]): NounItem | undefined {
    for (let cut = from + 1; cut < to - 1; cut++) {
      const place = this.keywords.place.has(this.word(cut)) ? this.readOnce(cut + 1, to) : undefined;
      if (place === undefined || place instanceof Problem) continue;
      const holders = new Set<Entity | undefined>(thingsOf(place.entries));
      const within = entries.filter(({ thing }) => holders.has(call("holder", thing)));
      if (within.length === 0) continue;
      const [word = "", ...others] = contentWords(this.words.slice(from, cut), this.language);
      if (others.length === 0 && this.keywords.one.has(word))
        return { at: from, entries: within, count: "one", last: undefined, cost: PARTIAL };
      // Reading places again on this side would make the work exponential.
      const pick = this.keywords.all.has(this.word(from))
        ? this.readAll(from, cut, within)
        : (this.named(from, cut, within) ?? this.counted(from, cut, within));
      if (pick && !(pick instanceof Problem)) return pick;
    }
    return undefined;
  }

  /** For a group, `isWide` lets "coin" be a "gold coin" too, though something is called just that. */
  private named(from: number, to: number, entries: readonly Entry[], isWide = false): NounItem | undefined {
    if (from === to) return undefined;
    const { keywords } = this;
    const words = contentWords(this.words.slice(from, to), this.language);
    const first = words[0] as string;
    const last = words.at(-1) as string;
    if (words.length === 1 && (keywords.me.has(first) || keywords.you.has(first))) {
      const self = keywords.me.has(first) ? this.lexicon.speaker : this.lexicon.actor;
      return { at: from, entries: entriesFor([self]), count: "one", last, cost: EXACT };
    }
    const { entries: found, isPlural } = fitting(isWide ? entries : this.narrowToClicked(from, words, entries), words);
    const exact = found.filter(({ vocabulary }) => isExactly(vocabulary, words));
    const meant = isWide ? headedBy(found, last) : exact.length > 0 ? exact : found;
    if (exact.length > 0) return { at: from, entries: meant, count: "one", last, cost: EXACT };
    const hasLooseEnd = keywords.minor.has(first) || keywords.minor.has(last) || isPunctuation(this.word(to - 1));
    if (found.length > 0 && !hasLooseEnd)
      return { at: from, entries: meant, count: isPlural ? "plural" : "one", last, cost: PARTIAL };
    return this.qualified(from, to, entries, isWide);
  }

  /** Words that fit a thing which was clicked mean it alone. Its whole name means nothing else even once it has gone. */
  private narrowToClicked(at: number, words: readonly string[], entries: readonly Entry[]): readonly Entry[] {
    const id = this.tokens[at]?.clicked;
    if (id === undefined) return entries;
    const clicked = world.exactly(id);
    if (clicked === undefined) return [];
    const { entries: fitted, isPlural } = fitting(entriesFor([clicked]), words);
    if (fitted[0] === undefined || isPlural) return entries;
    const present = entries.filter(({ thing }) => thing === clicked);
    return present.length > 0 || isExactly(fitted[0].vocabulary, words) ? present : entries;
  }

  /** "my hat", "Bob's nose", "the other ball", "the red one". */
  private qualified(from: number, to: number, entries: readonly Entry[], isWide: boolean): NounItem | undefined {
    if (to - from < 2 || entries.length === 0) return undefined;
    const { keywords } = this;
    const { speaker, actor } = this.lexicon;
    const first = this.word(from);
    const within = (start: number, end: number, kept: readonly Entry[]): NounItem | undefined => {
      const pick = this.named(start, end, kept, isWide);
      return pick && { ...pick, at: from };
    };
    const ownedBy = (start: number, owners: readonly Entity[]): NounItem | undefined => {
      const owned = entries.filter(({ thing }) => owners.includes(call("owner", thing) as Entity));
      return within(start, to, owned);
    };

    if (keywords.definite.has(first)) return within(from + 1, to, entries);
    if (keywords.my.has(first))
      return ownedBy(from + 1, [speaker]) ?? (this.isMyLoose ? within(from + 1, to, entries) : undefined);
    if (keywords.your.has(first)) return ownedBy(from + 1, [actor]);
    const owners = this.language.possessives.get(first)?.flatMap((pronoun) => referents(speaker, pronoun) ?? []);
    if (owners) return ownedBy(from + 1, owners);
    if (keywords.other.has(first)) {
      const [it] = referents(speaker, "it") ?? [];
      const others = entries.filter(({ thing }) => thing !== it);
      return within(from + 1, to, others);
    }
    for (let mark = from; mark < to - 1; mark++) {
      for (const owner of this.language.ownersIn(this.word(mark))) {
        const named = fitting(entries, contentWords([...this.words.slice(from, mark), owner], this.language));
        if (named.entries.length > 0 && !named.isPlural) return ownedBy(mark + 1, thingsOf(named.entries));
      }
    }
    if (keywords.one.has(this.word(to - 1))) return within(from, to - 1, entries);
    const pick = keywords.ones.has(this.word(to - 1)) ? within(from, to - 1, entries) : undefined;
    return pick && { ...pick, count: "plural" };
  }

  private byPronoun(at: number, pronoun: Pronoun, inScope: readonly Entry[]): NounItem | Problem {
    const things = referents(this.lexicon.speaker, pronoun);
    const typed = this.word(at);
    if (things === undefined) return new Problem(at, () => parserSays.pronounUnset({ pronoun: typed }), true);
    const byThing = new Map(inScope.map((entry) => [entry.thing, entry]));
    const entries = things.flatMap((thing) => byThing.get(thing) ?? []);
    if (entries.length === 0) return new Problem(at, () => parserSays.pronounGone({ pronoun: typed, things }), true);
    return { at, entries, count: entries.length > 1 ? "these" : "one", last: undefined, cost: EXACT };
  }

  /** Blames the first word that nothing in scope has, or else the last. */
  unknown(from: number, to: number): Problem {
    const entries = this.lexicon.mentionable(this.range);
    let at = from;
    while (at < to - 1 && at - from < MAX_ITEM && this.isKnown(this.word(at), entries)) at++;
    const explain: Problem["explain"] = () => {
      const isKnown = at === to || this.isKnown(this.word(at), entries);
      const isPreposition = this.keywords.minor.has(this.word(at)) || this.keywords.place.has(this.word(at));
      // In "get under bed" the bed is there, and it is the wording that is at fault.
      if (isPreposition && at === from && this.named(at + 1, to, entries)) return parserSays.notUnderstood();
      const suggestion = isKnown || isPreposition ? undefined : nearest(this.word(at), this.lexicon.words(this.range));
      const before = suggestion === undefined && at > from ? this.named(from, at, entries) : undefined;
      if (!isKnown && before?.entries.some(({ vocabulary }) => vocabulary.heads.has(this.word(at - 1))))
        return parserSays.partial({ understood: typedText(this.tokens.slice(0, at)) });
      return parserSays[this.range === undefined ? "unknownThing" : "unknownFar"]({ suggestion });
    };
    return new Problem(at, explain, true);
  }

  private isKnown(word: string, entries: readonly Entry[]): boolean {
    const { definite, indefinite, all, of, my, your, other } = this.keywords;
    return (
      entries.some(({ vocabulary }) => vocabulary.words.has(word) || vocabulary.plurals.has(word)) ||
      [definite, indefinite, all, of, my, your, other].some((words) => words.has(word)) ||
      this.language.possessives.has(word) ||
      this.language.readNumber([word]) !== undefined ||
      this.language.ownersIn(word).some((owner) => entries.some(({ vocabulary }) => vocabulary.words.has(owner)))
    );
  }
}

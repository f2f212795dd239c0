import { call } from "../rules/ambient.ts";
import { type Keywords, type Language, language, type Pronoun } from "../text/language.ts";
import type { Entity } from "../world/entity.ts";
import { nearest } from "../world/suggest.ts";
import { contentWords, type Entry, entriesFor, isExactly, isPunctuation, type Lexicon } from "./lexicon.ts";
import { Problem, parserSays } from "./problems.ts";
import { referents } from "./pronouns.ts";
import { type Token, typedText, wordsOf } from "./words.ts";

/** One item of a noun phrase: the things that it could mean, and how many of them are wanted. */
export interface Pick {
  /** The place of its first token, by which an answer to "which?" is filed. */
  readonly at: number;
  readonly entries: readonly Entry[];
  /** "any" is one with no question asked; "plural" is those that suit; "these" is exactly the entries. */
  readonly count: "one" | "any" | "plural" | "everything" | "these" | number;
  /** The last word typed, to prefer things that it is the head noun of. */
  readonly last: string | undefined;
  readonly cost: number;
}

export interface Phrase {
  readonly picks: readonly Pick[];
  readonly except: readonly Pick[];
  readonly cost: number;
}

const EXACT = 1;
// More than two exact names, so that "salt and pepper" is both things when a "salt and pepper shaker" is there too.
const PARTIAL = 3;
/** The most tokens that one item of a list may have. */
const MAX_ITEM = 24;

/** The entries that every word fits; those that fit only as a plural come second best. */
export function fitting(entries: readonly Entry[], words: readonly string[]): { entries: Entry[]; isPlural: boolean } {
  const singular: Entry[] = [];
  const plural: Entry[] = [];
  for (const entry of entries) {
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

/** Reads stretches of one command as noun phrases. */
export class PhraseReader {
  private readonly language: Language = language();
  private readonly keywords: Keywords = this.language.keywords;
  private readonly words: readonly string[];
  private items: Map<number, Pick | Problem> | undefined = undefined;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly lexicon: Lexicon,
    private readonly speaker: Entity,
    readonly range: string | undefined,
  ) {
    this.words = wordsOf(tokens);
  }

  phrase(from: number, to: number): Phrase | Problem {
    const whole = this.list(from, to);
    if (!(whole instanceof Problem)) return { picks: whole, except: [], cost: costOf(whole) };
    const cut = this.tokens.findIndex(({ word }, at) => at > from && at < to - 1 && this.keywords.except.has(word));
    if (cut < 0) return whole;
    const picks = this.list(from, cut);
    if (picks instanceof Problem) return picks;
    if (picks.length === 1 && picks[0]?.count === "one") return whole;
    const except = this.list(cut + (cut + 2 < to && this.keywords.minor.has(this.word(cut + 1)) ? 2 : 1), to);
    return except instanceof Problem ? except : { picks, except, cost: costOf(picks) + costOf(except) };
  }

  private word(at: number): string {
    return this.words[at] ?? "";
  }

  /** The cheapest way to cut a stretch at its "and"s, any of which may instead be part of a name. */
  private list(from: number, to: number): Pick[] | Problem {
    const ends: number[] = [];
    for (let at = from; at < to; at++) if (this.keywords.and.has(this.word(at))) ends.push(at);
    if (ends.length === 0) {
      const pick = this.item(from, to);
      return pick instanceof Problem ? pick : [pick];
    }
    ends.push(to);
    const reached = new Map<number, Chain>([[from, { cost: 0 }]]);
    let problem = this.item(from, from);
    for (const start of [from, ...ends.map((end) => end + 1)]) {
      const chain = reached.get(start);
      if (chain === undefined || start > to) continue;
      const first = ends.findIndex((end) => end >= start);
      for (let next = first; next === first || (ends[next] ?? Infinity) - start <= MAX_ITEM; next++) {
        const end = ends[next] as number;
        const pick = end === start ? undefined : this.cachedItem(start, end);
        if (pick instanceof Problem) {
          if (next === first) problem = pick;
          continue;
        }
        const longer = pick ? { cost: chain.cost + pick.cost, pick, earlier: chain } : chain;
        if (longer.cost < (reached.get(end + 1)?.cost ?? Infinity)) reached.set(end + 1, longer);
      }
    }
    const picks: Pick[] = [];
    for (let chain = reached.get(to + 1); chain?.pick; chain = chain.earlier) picks.push(chain.pick);
    return picks.length > 0 ? shareHead(picks.reverse()) : (problem as Problem);
  }

  private cachedItem(from: number, to: number): Pick | Problem {
    const key = from * this.tokens.length + to;
    this.items ??= new Map();
    const item = this.items.get(key) ?? this.item(from, to);
    this.items.set(key, item);
    return item;
  }

  private item(from: number, to: number): Pick | Problem {
    const entries = this.lexicon.entries(this.range);
    if (from === to || to - from > MAX_ITEM) return this.unknown(from, to);
    const pronoun = to - from === 1 ? this.language.pronouns.get(this.word(from)) : undefined;
    if (pronoun) return this.byPronoun(from, pronoun, entries);
    return this.quantified(from, to, entries) ?? this.unknown(from, to);
  }

  /** A name is tried before any reading of its first word as a number or the like: "101 tag", "all spice". */
  private quantified(from: number, to: number, entries: readonly Entry[]): Pick | undefined {
    const { keywords } = this;
    const first = this.word(from);
    const named = this.named(from, to, entries);
    if (keywords.all.has(first) && (to - from === 1 || !named)) {
      const rest = this.after(from + 1, to);
      if (rest === to) return { at: from, entries, count: "everything", last: undefined, cost: EXACT };
      const them = to - rest === 1 && this.language.pronouns.get(this.word(rest)) === "them";
      const pick = them ? this.byPronoun(rest, "them", entries) : this.named(rest, to, entries, true);
      return pick instanceof Problem ? undefined : pick && { ...pick, at: from, count: "plural" };
    }
    if (named) return keywords.indefinite.has(first) && named.count === "one" ? { ...named, count: "any" } : named;
    const start = keywords.definite.has(first) ? from + 1 : from;
    const isNumeric = this.language.readNumber([this.word(start)]) !== undefined;
    for (let end = isNumeric ? Math.min(to - 1, start + 6) : start; end > start; end--) {
      const count = this.language.readNumber(this.words.slice(start, end));
      if (count === undefined || !Number.isInteger(count) || count < 0) continue;
      const pick = this.named(this.after(end, to), to, entries, true);
      if (pick) return { ...pick, at: from, count };
    }
    return undefined;
  }

  private after(at: number, to: number): number {
    return at < to - 1 && this.keywords.of.has(this.word(at)) ? at + 1 : at;
  }

  private named(from: number, to: number, entries: readonly Entry[], isWide = false): Pick | undefined {
    if (from === to) return undefined;
    const { keywords } = this;
    const words = contentWords(this.words.slice(from, to), this.language);
    const first = words[0] as string;
    const last = words.at(-1) as string;
    if (words.length === 1 && (keywords.me.has(first) || keywords.you.has(first))) {
      const self = keywords.me.has(first) ? this.speaker : this.lexicon.actor;
      return { at: from, entries: entriesFor([self]), count: "one", last, cost: EXACT };
    }
    const { entries: found, isPlural } = fitting(entries, words);
    const exact = found.filter(({ vocabulary }) => isExactly(vocabulary, words));
    if (exact.length > 0) return { at: from, entries: isWide ? found : exact, count: "one", last, cost: EXACT };
    const isRagged = keywords.minor.has(first) || keywords.minor.has(last) || isPunctuation(this.word(to - 1));
    if (found.length > 0 && !isRagged)
      return { at: from, entries: found, count: isPlural ? "plural" : "one", last, cost: PARTIAL };
    return this.qualified(from, to, entries, isWide);
  }

  /** "my hat", "Bob's nose", "the other ball", "the red one". */
  private qualified(from: number, to: number, entries: readonly Entry[], isWide: boolean): Pick | undefined {
    const { keywords } = this;
    if (to - from < 2) return undefined;
    const first = this.word(from);
    const among = (start: number, end: number, keep: (thing: Entity) => boolean): Pick | undefined => {
      const pick = this.named(
        start,
        end,
        entries.filter(({ thing }) => keep(thing)),
        isWide,
      );
      return pick && { ...pick, at: from };
    };
    const ownedBy = (start: number, owners: readonly Entity[]): Pick | undefined =>
      among(start, to, (thing) => owners.includes(call("owner", thing) as Entity));

    if (keywords.definite.has(first)) return among(from + 1, to, () => true);
    if (keywords.my.has(first)) return ownedBy(from + 1, [this.speaker]);
    if (keywords.your.has(first)) return ownedBy(from + 1, [this.lexicon.actor]);
    const pronouns = this.language.possessives.get(first);
    if (pronouns)
      return ownedBy(
        from + 1,
        pronouns.flatMap((pronoun) => referents(this.speaker, pronoun) ?? []),
      );
    if (keywords.other.has(first)) return among(from + 1, to, (thing) => thing !== referents(this.speaker, "it")?.[0]);
    const mark = this.tokens.findIndex(({ owner }, at) => at >= from && at < to - 1 && owner !== undefined);
    if (mark >= 0) {
      const owner = contentWords(
        [...wordsOf(this.tokens.slice(from, mark)), this.tokens[mark]?.owner as string],
        this.language,
      );
      return ownedBy(
        mark + 1,
        fitting(entries, owner).entries.map(({ thing }) => thing),
      );
    }
    return keywords.one.has(this.word(to - 1)) ? among(from, to - 1, () => true) : undefined;
  }

  private byPronoun(at: number, pronoun: Pronoun, inScope: readonly Entry[]): Pick | Problem {
    const things = referents(this.speaker, pronoun);
    const typed = this.word(at);
    if (things === undefined) return new Problem(at, () => parserSays.pronounUnset({ pronoun: typed }), true);
    const meant = new Set(things);
    const entries = inScope.filter(({ thing }) => meant.has(thing));
    if (entries.length === 0) return new Problem(at, () => parserSays.pronounGone({ pronoun: typed, things }), true);
    return { at, entries, count: entries.length > 1 ? "these" : "one", last: undefined, cost: EXACT };
  }

  /** Blames the first word that nothing in scope has, or else the last. */
  private unknown(from: number, to: number): Problem {
    const entries = this.lexicon.entries(this.range);
    let at = from;
    while (at < to - 1 && at - from < MAX_ITEM && this.isKnown(this.tokens[at] as Token, entries)) at++;
    return new Problem(
      at,
      () => {
        const token = this.tokens[at];
        const isKnown = token === undefined || this.isKnown(token, entries);
        const suggestion = isKnown ? undefined : nearest(token.word, this.lexicon.words(this.range));
        const before = suggestion === undefined && at > from ? this.named(from, at, entries) : undefined;
        if (!isKnown && before?.entries.some(({ vocabulary }) => vocabulary.heads.has(this.word(at - 1)))) {
          return parserSays.partial({ understood: typedText(this.tokens.slice(0, at)) });
        }
        return parserSays[this.range === undefined ? "unknownThing" : "unknownFar"]({ suggestion });
      },
      true,
    );
  }

  private isKnown({ word, owner }: Token, entries: readonly Entry[]): boolean {
    const { definite, indefinite, all, of, my, your, other } = this.keywords;
    return (
      [definite, indefinite, all, of, my, your, other].some((words) => words.has(word)) ||
      this.language.possessives.has(word) ||
      this.language.readNumber([word]) !== undefined ||
      entries.some(
        ({ vocabulary }) =>
          vocabulary.words.has(owner ?? word) || vocabulary.words.has(word) || vocabulary.plurals.has(word),
      )
    );
  }
}

/** A list so far, last item first. */
interface Chain {
  readonly cost: number;
  readonly pick?: Pick;
  readonly earlier?: Chain;
}

const costOf = (picks: readonly Pick[]): number => picks.reduce((sum, { cost }) => sum + cost, 0);

/** In "red and blue books", the red thing is a book too. */
function shareHead(picks: Pick[]): Pick[] {
  const head = picks.at(-1)?.last;
  return picks.map((pick) => {
    const { entries, last } = pick;
    if (head === undefined || last === undefined || entries.some(({ vocabulary }) => vocabulary.heads.has(last)))
      return pick;
    const alike = fitting(entries, [head]).entries;
    return alike.length > 0 ? { ...pick, entries: alike } : pick;
  });
}

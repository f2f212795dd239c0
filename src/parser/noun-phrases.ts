import { language } from "../text/current-language.ts";
import type { Keywords } from "../text/language.ts";
import { fitting, type Lexicon } from "./lexicon.ts";
import { ItemReader, MAX_ITEM, type NounItem } from "./noun-items.ts";
import { Problem } from "./problems.ts";
import type { Token } from "./words.ts";

export interface Phrase {
  readonly picks: readonly NounItem[];
  readonly except: readonly NounItem[];
  readonly cost: number;
}

/** A list so far, last item first. */
interface Chain {
  readonly cost: number;
  readonly pick?: NounItem;
  readonly earlier?: Chain;
}

const costOf = (picks: readonly NounItem[]): number => picks.reduce((sum, { cost }) => sum + cost, 0);

/** Reads stretches of one command as noun phrases: lists of items, less any exceptions. */
export class PhraseReader {
  private readonly keywords: Keywords = language().keywords;
  private readonly items: ItemReader;

  constructor(
    tokens: readonly Token[],
    lexicon: Lexicon,
    readonly range: string | undefined,
    isLenient: boolean,
    isMyLoose = false,
  ) {
    this.items = new ItemReader(tokens, lexicon, range, isLenient, isMyLoose);
  }

  phrase(from: number, to: number): Phrase | Problem {
    const { keywords, items } = this;
    const whole = this.list(from, to);
    if (!(whole instanceof Problem)) return { picks: whole, except: [], cost: costOf(whole) };
    let cut = from + 1;
    while (cut < to - 1 && !keywords.except.has(items.word(cut))) cut++;
    if (cut >= to - 1) return whole;
    const picks = this.list(from, cut);
    if (picks instanceof Problem) return picks;
    if (picks.length === 1 && picks[0]?.count === "one") return whole;
    // "Except for", "but not".
    const second = cut + 2 < to ? items.word(cut + 1) : "";
    const start = cut + (keywords.minor.has(second) || keywords.except.has(second) ? 2 : 1);
    const except = items.anyFew(start, to) ?? this.list(start, to);
    return except instanceof Problem ? except : { picks, except, cost: costOf(picks) + costOf(except) };
  }

  /** The cheapest way to cut a stretch at its "and"s, any of which may instead be part of a name. */
  private list(from: number, to: number): NounItem[] | Problem {
    const { items, keywords } = this;
    const ends: number[] = [];
    for (let at = from; at < to; at++) if (keywords.and.has(items.word(at))) ends.push(at);
    if (ends.length === 0) {
      const pick = items.read(from, to);
      return pick instanceof Problem ? pick : [pick];
    }
    ends.push(to);
    // By how many of the ends it has passed, the cheapest list.
    const reached: (Chain | undefined)[] = [{ cost: 0 }];
    let problem: Problem | undefined;
    for (let first = 0; first < Math.min(reached.length, ends.length); first++) {
      const chain = reached[first];
      if (chain === undefined) continue;
      const start = (ends[first - 1] ?? from - 1) + 1;
      for (let next = first; next === first || (ends[next] ?? Infinity) - start <= MAX_ITEM; next++) {
        const end = ends[next] as number;
        if (next > first && this.repeats(start, ends[next - 1] as number, end)) break;
        const pick = end === start ? undefined : items.readOnce(start, end);
        if (pick instanceof Problem) {
          if (next === first) problem = pick;
          continue;
        }
        const longer = pick ? { cost: chain.cost + pick.cost, pick, earlier: chain } : chain;
        if (longer.cost < (reached[next + 1]?.cost ?? Infinity)) reached[next + 1] = longer;
        // No name begins with "and".
        if (pick === undefined) break;
      }
    }
    const picks: NounItem[] = [];
    for (let chain = reached[ends.length]; chain?.pick; chain = chain.earlier) picks.push(chain.pick);
    return picks.length > 0 ? shareHead(picks.reverse()) : (problem ?? items.unknown(from, from));
  }

  /** "Big, red ball" may be one name, but "coin, coin" is not. */
  private repeats(start: number, separator: number, end: number): boolean {
    const { items } = this;
    if (items.word(separator) !== ",") return false;
    for (let at = start; at < separator; at++) if (items.word(at) === items.word(end - 1)) return true;
    return false;
  }
}

/** In "red and blue books", the red thing is a book too. */
function shareHead(picks: NounItem[]): NounItem[] {
  const head = picks.at(-1)?.last;
  return picks.map((pick) => {
    const { entries, last } = pick;
    if (head === undefined || last === undefined || entries.some(({ vocabulary }) => vocabulary.heads.has(last)))
      return pick;
    const alike = fitting(entries, [head]).entries;
    return alike.length > 0 ? { ...pick, entries: alike } : pick;
  });
}

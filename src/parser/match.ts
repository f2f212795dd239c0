import type { Entity } from "../world/entity.ts";
import { nearest } from "../world/suggest.ts";
import { type Element, grammar, type Line, type Slot, type ThingSlot, verbsFor } from "./grammar.ts";
import type { Lexicon } from "./lexicon.ts";
import { type Phrase, PhraseReader } from "./phrases.ts";
import { Problem, parserSays } from "./problems.ts";
import { type Token, typedText, wordsOf } from "./words.ts";

/** What one slot was given. The slots of a line make a list. */
export interface Filling {
  readonly slot: Slot;
  /** Its place among the line's elements. */
  readonly element: number;
  /** Its tokens. A slot that the command stopped short of has none. */
  readonly from: number;
  readonly to: number;
  readonly phrase: Phrase | undefined;
  readonly value: unknown;
  readonly next: Filling | undefined;
}

export interface Match {
  readonly line: Line;
  readonly fillings: Filling | undefined;
  /** Whether the command stopped short of a slot. */
  readonly isIncomplete: boolean;
}

/** The best way to finish a line from some point. */
interface Finish {
  readonly cost: number;
  readonly fillings: Filling | undefined;
  readonly problem: Problem | undefined;
}

// Any whole reading beats one that stops short, which beats a fault. The fault furthest along is the nearest miss.
const INCOMPLETE = 10_000;
const FAULTY = 1_000_000;
const VALUE = 2;
const FREE_WORD = 5;

const DONE: Finish = { cost: 0, fillings: undefined, problem: undefined };

const faulty = (problem: Problem, penalty = 0): Finish => ({
  cost: FAULTY - 2 * problem.at + penalty,
  fillings: undefined,
  problem,
});

export function isVerb(word: string): boolean {
  return grammar().byFirstWord.has(word);
}

/** Whether a word is a verb, or a value that is a command by itself, as a direction is. */
export function beginsCommand(word: string, actor: Entity): boolean {
  const isValue = ([first]: readonly Element[]): boolean =>
    first?.kind === "value" && first.read([word], word, actor) !== undefined;
  return isVerb(word) || grammar().unanchored.some(({ elements }) => isValue(elements));
}

/** Finds the grammar line that best fits one command. */
export class Matcher {
  private reader: PhraseReader | undefined = undefined;
  private elements: readonly Element[] = [];
  /** By element and token, so that the work is polynomial however many slots a line has. */
  private finishes: Map<number, Finish | undefined> | undefined = undefined;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly lexicon: Lexicon,
    private readonly speaker: Entity,
  ) {}

  match(): Match | Problem {
    const { byFirstWord, unanchored } = grammar();
    const anchored = byFirstWord.get(this.tokens[0]?.word ?? "") ?? [];
    // Lines whose words are all present are tried first, and are nearly always enough.
    const likely = this.best(anchored, true, undefined);
    const whole = likely && likely.finish.cost < INCOMPLETE ? likely : this.best(unanchored, true, likely);
    const best = whole && whole.finish.cost < INCOMPLETE ? whole : this.best(anchored, false, undefined);
    if (best?.finish.problem === undefined && best !== undefined) {
      return { line: best.line, fillings: best.finish.fillings, isIncomplete: best.finish.cost >= INCOMPLETE };
    }
    if (best?.finish.problem) return best.finish.problem;
    if (whole?.finish.problem && whole.line.elements.length > 1) return whole.finish.problem;
    return anchored.some((line) => this.isOffered(line))
      ? new Problem(1, parserSays.notUnderstood, true)
      : this.unknownVerb();
  }

  private isOffered({ when }: Line): boolean {
    return when === undefined || when(this.lexicon.actor);
  }

  private best(lines: readonly Line[], mustBeWhole: boolean, rival: Best | undefined): Best | undefined {
    let best: Best | undefined;
    for (const line of lines) {
      if ((mustBeWhole && !this.hasWordsOf(line)) || !this.isOffered(line)) continue;
      this.elements = line.elements;
      this.finishes = undefined;
      const finish = this.finish(0, 0);
      if (finish && finish.cost < (best?.finish.cost ?? Infinity)) best = { line, finish };
    }
    return rival && rival.finish.cost < (best?.finish.cost ?? Infinity) ? rival : best;
  }

  private hasWordsOf({ elements }: Line): boolean {
    const { tokens } = this;
    let at = 0;
    for (const element of elements) {
      if (element.kind === "literal") {
        if (element.isOptional) continue;
        while (at < tokens.length && !element.words.includes((tokens[at] as Token).word)) at++;
      }
      if (at++ >= tokens.length) return false;
    }
    return true;
  }

  private finish(index: number, at: number): Finish | undefined {
    const element = this.elements[index];
    const token = this.tokens[at];
    if (element === undefined) return token === undefined ? DONE : faulty(this.leftOver(at), 1);
    if (token === undefined) return this.stopShort(index);
    if (element.kind !== "literal")
      return index === this.elements.length - 1 || this.isFirstSlot(index)
        ? this.fill(element, index, at)
        : this.cachedFill(element, index, at);
    const taken = element.words.includes(token.word) && !token.isQuoted ? this.finish(index + 1, at + 1) : undefined;
    const skipped = element.isOptional ? this.finish(index + 1, at) : undefined;
    return skipped && skipped.cost < (taken?.cost ?? Infinity) ? skipped : taken;
  }

  /** Such a slot starts in only a place or two, so there is nothing to save by caching it. */
  private isFirstSlot(index: number): boolean {
    return this.elements.findIndex(({ kind }) => kind !== "literal") === index;
  }

  private cachedFill(slot: Slot, index: number, from: number): Finish | undefined {
    const key = index * this.tokens.length + from;
    this.finishes ??= new Map();
    if (!this.finishes.has(key)) this.finishes.set(key, this.fill(slot, index, from));
    return this.finishes.get(key);
  }

  private fill(slot: Slot, element: number, from: number): Finish | undefined {
    const { length } = this.tokens;
    let best: Finish | undefined;
    for (let to = element === this.elements.length - 1 ? length : from + 1; to <= length; to++) {
      const rest = this.finish(element + 1, to);
      if (rest === undefined) continue;
      const finish = this.read(slot, element, from, to, rest);
      if (finish.cost < (best?.cost ?? Infinity)) best = finish;
    }
    return best;
  }

  private read(slot: Slot, element: number, from: number, to: number, rest: Finish): Finish {
    let phrase: Phrase | undefined;
    let value: unknown;
    let cost = VALUE;
    if (slot.kind === "thing" || slot.kind === "things" || slot.kind === "source") {
      const found = this.readThings(slot, from, to);
      if (found instanceof Problem) return faulty(found, rest.cost < INCOMPLETE ? 0 : 1);
      phrase = found;
      cost = found.cost;
    } else if (slot.kind !== "command") {
      const tokens = this.tokens.slice(from, to);
      value = typedText(tokens, this.tokens[to]);
      if (slot.kind === "value") value = slot.read(wordsOf(tokens), value as string, this.lexicon.actor);
      else cost = FREE_WORD * tokens.length;
      if (value === undefined)
        return faulty(new Problem(from, () => parserSays.badValue({ kind: "name" in slot && slot.name }), true), 1);
    } else cost = VALUE + 1;
    if (rest.problem) return rest;
    // Free text fits anything, so with the rest of its line missing it is no better than a fault where it starts.
    if (slot.kind === "text" && rest.cost >= INCOMPLETE) cost = FAULTY - 2 * from + 1.5 - rest.cost;
    return {
      cost: cost + rest.cost,
      fillings: { slot, element, from, to, phrase, value, next: rest.fillings },
      problem: undefined,
    };
  }

  private readThings({ range, filter }: ThingSlot, from: number, to: number): Phrase | Problem {
    if (this.reader === undefined || this.reader.range !== range) {
      this.reader = new PhraseReader(this.tokens, this.lexicon, this.speaker, range);
    }
    const phrase = this.reader.phrase(from, to);
    if (filter === undefined || phrase instanceof Problem) return phrase;
    const picks = phrase.picks.map((pick) => ({ ...pick, entries: pick.entries.filter(({ thing }) => filter(thing)) }));
    const thing = phrase.picks.find((_, at) => picks[at]?.entries.length === 0)?.entries[0]?.thing;
    if (thing === undefined) return { ...phrase, picks };
    const isOrder = this.elements.at(-1)?.kind === "command";
    return new Problem(from, () => (isOrder ? parserSays.cannotAddress() : parserSays.unsuitable({ thing })));
  }

  /** The command has run out. That is a match only if what is left of the line is optional, or ends in a slot to ask for. */
  private stopShort(index: number): Finish | undefined {
    const left = this.elements.slice(index).filter((element) => !(element.kind === "literal" && element.isOptional));
    if (left.length === 0) return DONE;
    const element = this.elements.findIndex(({ kind }, at) => at >= index && kind !== "literal");
    if (left.at(-1)?.kind === "literal") return undefined;
    const { length } = this.tokens;
    const slot = this.elements[element] as Slot;
    const fillings = { slot, element, from: length, to: length, phrase: undefined, value: undefined, next: undefined };
    return { cost: INCOMPLETE + 10 * left.length, fillings, problem: undefined };
  }

  private leftOver(at: number): Problem {
    return new Problem(at, () => parserSays.partial({ understood: typedText(this.tokens.slice(0, at)) }), true);
  }

  private unknownVerb(): Problem {
    const word = this.tokens[0]?.word ?? "";
    const suggestion = (): string | undefined =>
      word.length > 2 ? nearest(word, verbsFor(this.lexicon.actor)) : undefined;
    return new Problem(0, () => parserSays.unknownVerb({ suggestion: suggestion() }), true);
  }
}

interface Best {
  readonly line: Line;
  readonly finish: Finish;
}

import { language } from "../text/current-language.ts";
import { beginsCommand, grammar } from "./grammar.ts";
import type { CompiledLine, Element, Slot, ThingSlot } from "./grammar-lines.ts";
import type { Lexicon } from "./lexicon.ts";
import { BadValue, leftOver, unknownVerb, verbNear } from "./near-misses.ts";
import { MAX_ITEM } from "./noun-items.ts";
import { type Phrase, PhraseReader } from "./noun-phrases.ts";
import { Problem, parserSays } from "./problems.ts";
import { type Token, textAfterVerb, typedText, wordsOf } from "./words.ts";

/** What one slot was given. The slots of a line make a list. */
export interface FilledSlot {
  readonly slot: Slot;
  /** Its place among the line's elements. */
  readonly element: number;
  /** Its tokens. A slot that the command stopped short of has none. */
  readonly from: number;
  readonly to: number;
  readonly phrase: Phrase | undefined;
  readonly value: unknown;
  readonly next: FilledSlot | undefined;
}

export interface Match {
  readonly line: CompiledLine;
  readonly filledSlots: FilledSlot | undefined;
  /** Whether the command stopped short of a slot. */
  readonly isIncomplete: boolean;
}

/** The best way to finish a line from some point. */
interface Completion {
  readonly cost: number;
  readonly filledSlots: FilledSlot | undefined;
  readonly problem: Problem | undefined;
}

interface Best {
  readonly line: CompiledLine;
  readonly finish: Completion;
}

// Any whole reading beats one that stops short, which beats a fault. The fault furthest along is the nearest miss.
const INCOMPLETE = 10_000;
const FAULTY = 1_000_000;
const VALUE = 2;
const MISSING_SLOT = 10;
/** "Put" alone is not yet "put on". */
const MISSING_PARTICLE = 25;
const FREE_WORD = 5;

const DONE: Completion = { cost: 0, filledSlots: undefined, problem: undefined };

const faulty = (problem: Problem, penalty = 0): Completion => ({
  cost: FAULTY - 2 * problem.at + penalty,
  filledSlots: undefined,
  problem,
});

const isWhole = (best: Best | undefined): boolean => best !== undefined && best.finish.cost < INCOMPLETE;

/** A line that gives way is never taken for being the closer: "x floor" means a marble floor, where there is one. */
function outranks(line: CompiledLine, cost: number, best: Best): boolean {
  const isMixed = line.givesWay !== best.line.givesWay && cost < INCOMPLETE && isWhole(best);
  return isMixed ? !line.givesWay && cost !== best.finish.cost : cost < best.finish.cost;
}

const hasHint = (element: Element): boolean => "hint" in element && element.hint !== undefined;

const toMatch = ({ line, finish: { problem, filledSlots, cost } }: Best): Match | Problem =>
  problem ?? { line, filledSlots, isIncomplete: cost >= INCOMPLETE };

/** Finds the grammar line that best fits one command. */
export class Matcher {
  private reader: PhraseReader | undefined = undefined;
  private elements: readonly Element[] = [];
  /** By element and token, so that the work is polynomial however many slots a line has. */
  private finishes: Map<number, Completion | undefined> | undefined = undefined;
  private mayStopShort = false;
  private isLenient = false;
  /** Whether MY may be said of what the speaker does not have. */
  private isMyLoose = false;
  /** Whether a slot's hint must hold, as its filter must. */
  private requiresHints = false;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly lexicon: Lexicon,
  ) {}

  match(): Match | Problem {
    const match = this.matchAnyLine();
    if (!(match instanceof Problem) || !this.tokens.some(({ word }) => language().keywords.my.has(word))) return match;
    // It comes after the spare lines, so that "x my face" is never about a clock.
    this.isMyLoose = true;
    this.reader = undefined;
    const loose = this.matchAnyLine();
    return loose instanceof Problem ? match : loose;
  }

  private matchAnyLine(): Match | Problem {
    const lines = grammar().byFirstWord.get(this.tokens[0]?.word ?? "") ?? [];
    const match = this.matchAmong(lines);
    return match instanceof Problem ? this.matchSpare(match, lines) : match;
  }

  /** A whole reading by a spare line, for a command that lacks the noun of these lines, or has one that they rule out. */
  matchInPlaceOf(...lines: CompiledLine[]): Match | undefined {
    const { spares, beneathSpares } = grammar();
    const isBeneath = lines.every(({ module }) => beneathSpares.has(module));
    const best = isBeneath ? this.best(spares.get(this.tokens[0]?.word ?? "") ?? [], true) : undefined;
    return best && isWhole(best) && !best.line.hasText ? (toMatch(best) as Match) : undefined;
  }

  private matchAmong(anchored: readonly CompiledLine[]): Match | Problem {
    const strict = this.search(anchored);
    if (!(strict instanceof Problem)) return strict;
    this.isLenient = true;
    this.reader = undefined;
    const lenient = this.search(anchored);
    this.isLenient = false;
    this.reader = undefined;
    return lenient instanceof Problem ? strict : lenient;
  }

  /** Spare lines get what the game has no reading of. Where one of its own lines comes near, its error stands. */
  private matchSpare(problem: Problem, inUse: readonly CompiledLine[]): Match | Problem {
    const word = this.tokens[0]?.word ?? "";
    const spares = grammar().spares.get(word);
    if (spares === undefined) return problem;
    if (!problem.isMisread) return this.matchInPlaceOf(...inUse) ?? problem;
    const isShared = inUse.some((line) => line.reply === undefined && this.isOffered(line));
    if (!isShared && !(this.matchLastResort() instanceof Problem)) return problem;
    // A game that has "kneel down" must not answer "kneel" as if it had no use for the word.
    const fitsAnything = ({ hasText, elements, verb }: CompiledLine): boolean =>
      hasText || (elements.length === 1 && spares.some((other) => other.hasText && other.verb === verb));
    const match = this.matchAmong(isShared ? spares.filter((line) => !fitsAnything(line)) : spares);
    const toBeat = problem.explain === parserSays.notUnderstood ? 0 : problem.at + 1;
    if (match instanceof Problem) return isShared && match.at <= toBeat ? problem : match;
    // Nobody can be asked "What do you want to where is?", or "What surroundings do you want to touch at?"
    const isOdd = language().keywords.questions.has(word) || (isShared && match.line.elements.at(-1)?.kind === "value");
    return match.isIncomplete && isOdd ? problem : match;
  }

  matchLastResort(): Match | Problem {
    const best = this.best(grammar().lastResorts, true);
    return best ? toMatch(best) : unknownVerb(this.tokens, this.lexicon);
  }

  private search(anchored: readonly CompiledLine[]): Match | Problem {
    // Lines whose words are all present are tried first, and are nearly always enough.
    const likely = this.best(anchored, true);
    if (likely && isWhole(likely))
      return (likely.line.hasText && this.hiddenBadValue(likely.line, anchored)) || toMatch(likely);
    const verbless = this.best(grammar().unanchored, true);
    const best = isWhole(verbless) ? verbless : this.best(anchored, false);
    if (best) return toMatch(best);
    if (anchored.some((line) => line.reply === undefined && this.isOffered(line)))
      return new Problem(1, parserSays.notUnderstood, true);
    const problem = verbless?.finish.problem;
    return problem && !this.isMisspeltVerb(problem) ? problem : unknownVerb(this.tokens, this.lexicon);
  }

  /** "Tkae hat, lamp" has an order's comma, but is no order. */
  private isMisspeltVerb({ at, isMisread }: Problem): boolean {
    const { tokens, lexicon } = this;
    const isAddress = language().keywords.and.has(tokens[1]?.word ?? "");
    return at === 0 && isMisread && !isAddress && verbNear(tokens, lexicon) !== undefined;
  }

  /** The error for a bad value, when a later module has a line for this thing but a free-text line would hide it. */
  private hiddenBadValue(winner: CompiledLine, lines: readonly CompiledLine[]): Problem | undefined {
    if (winner.elements.some(hasHint)) return undefined;
    const rivals = lines
      .slice(0, lines.indexOf(winner))
      .filter(({ module, elements }) => module !== winner.module && elements.some(hasHint));
    this.requiresHints = true;
    const problem = this.best(rivals, true)?.finish.problem;
    this.requiresHints = false;
    return problem instanceof BadValue ? problem : undefined;
  }

  private isOffered({ when, wholeLine }: CompiledLine): boolean {
    return when === undefined || when(this.lexicon.actor, wholeLine ? textAfterVerb(this.tokens) : "");
  }

  private best(lines: readonly CompiledLine[], mustHaveWords: boolean): Best | undefined {
    let best: Best | undefined;
    this.mayStopShort = !mustHaveWords;
    for (const line of lines) {
      if ((mustHaveWords && !this.hasWordsOf(line)) || !this.isOffered(line)) continue;
      this.elements = line.elements;
      this.finishes = undefined;
      const finish = this.finish(0, 0);
      if (finish === undefined || (best && !outranks(line, finish.cost, best))) continue;
      if (finish.cost < INCOMPLETE || this.isNearMiss(line, finish)) best = { line, finish };
    }
    return best;
  }

  /** A mistake must match exactly, and a line that needs no literal word would nearly match anything. */
  private isNearMiss({ reply, elements }: CompiledLine, { problem }: Completion): boolean {
    if (reply !== undefined) return false;
    return (
      elements.some((one) => one.kind === "literal" && !one.isOptional) || (elements.length > 1 && problem?.at !== 0)
    );
  }

  private hasWordsOf({ elements }: CompiledLine): boolean {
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

  private finish(index: number, at: number): Completion | undefined {
    const element = this.elements[index];
    const token = this.tokens[at];
    if (element === undefined) return token === undefined ? DONE : faulty(leftOver(this.tokens, at), 1);
    if (token === undefined) return this.stopShort(index);
    if (element.kind !== "literal")
      return this.slotsBefore(index) < 2 ? this.fill(element, index, at) : this.cachedFill(element, index, at);
    const taken = element.words.includes(token.word) && !token.isShielded ? this.finish(index + 1, at + 1) : undefined;
    const skipped = element.isOptional ? this.finish(index + 1, at) : undefined;
    return skipped && skipped.cost < (taken?.cost ?? Infinity) ? skipped : taken;
  }

  private slotsBefore(index: number): number {
    let count = 0;
    for (let at = 0; at < index; at++) if (this.elements[at]?.kind !== "literal") count++;
    return count;
  }

  /** Only from the third slot on can several readings arrive at one place. */
  private cachedFill(slot: Slot, index: number, from: number): Completion | undefined {
    const key = index * this.tokens.length + from;
    this.finishes ??= new Map();
    if (!this.finishes.has(key)) this.finishes.set(key, this.fill(slot, index, from));
    return this.finishes.get(key);
  }

  private fill(slot: Slot, element: number, from: number): Completion | undefined {
    const { length } = this.tokens;
    let best: Completion | undefined;
    const isLast = element === this.elements.length - 1;
    const limit = isLast || this.isUnbounded(slot, element) ? length : Math.min(length, from + MAX_ITEM);
    for (let to = isLast ? length : from + 1; to <= limit; to++) {
      const rest = this.finish(element + 1, to);
      if (rest === undefined) continue;
      const finish = this.read(slot, element, from, to, rest);
      if (finish.cost < (best?.cost ?? Infinity)) best = finish;
      // More words cannot mend a fault that lies further back than any name is long.
      if (finish.problem && finish.problem.at + MAX_ITEM < to) break;
    }
    return best;
  }

  /** Long lists in any slot but the first and the last would make the work cubic. */
  private isUnbounded({ kind }: Slot, element: number): boolean {
    return kind === "text" || kind === "raw" || (kind === "things" && this.slotsBefore(element) === 0);
  }

  private read(slot: Slot, element: number, from: number, to: number, rest: Completion): Completion {
    let phrase: Phrase | undefined;
    let value: unknown;
    let cost = VALUE;
    if (slot.kind === "thing" || slot.kind === "things" || slot.kind === "source") {
      const found = this.readThings(slot, from, to);
      if (found instanceof Problem) return faulty(found, rest.cost < INCOMPLETE ? 0 : 1);
      phrase = found;
      cost = found.cost;
    } else if (slot.kind === "value") {
      const tokens = this.tokens.slice(from, to);
      value = slot.read(wordsOf(tokens), typedText(tokens, this.tokens[to]), this.lexicon.actor);
      if (value === undefined) return faulty(new BadValue(slot, this.tokens, from, to, this.lexicon.actor), 1);
    } else if (slot.kind === "command") cost += this.looksLikeCommand(from) ? -1 : 1;
    else cost = FREE_WORD * (to - from);
    if (rest.problem) return rest;
    // Free text fits anything, so with the rest of its line missing it is no better than a fault where it starts.
    if (slot.kind === "text" && rest.cost >= INCOMPLETE) cost = FAULTY - 2 * from + 1.5 - rest.cost;
    return {
      cost: cost + rest.cost,
      filledSlots: { slot, element, from, to, phrase, value, next: rest.filledSlots },
      problem: undefined,
    };
  }

  /** If the rest looks like a command it is read as an order, even where another line would take it for speech. */
  private looksLikeCommand(at: number): boolean {
    const { again, polite } = language().keywords;
    const { word } = this.tokens[at] as Token;
    return beginsCommand(word, this.lexicon.actor) || again.has(word) || polite.has(word);
  }

  private readThings(slot: ThingSlot, from: number, to: number): Phrase | Problem {
    const { range } = slot;
    const filter = slot.filter ?? (this.requiresHints ? slot.hint : undefined);
    if (this.reader === undefined || this.reader.range !== range) {
      this.reader = new PhraseReader(this.tokens, this.lexicon, range, this.isLenient, this.isMyLoose);
    }
    const phrase = this.reader.phrase(from, to);
    if (filter === undefined || phrase instanceof Problem) return phrase;
    const picks = phrase.picks.map((pick) => ({ ...pick, entries: pick.entries.filter(({ thing }) => filter(thing)) }));
    const thing = phrase.picks.find((_, at) => picks[at]?.entries.length === 0)?.entries[0]?.thing;
    if (thing === undefined) return { ...phrase, picks };
    const isOrder = this.elements.at(-1)?.kind === "command" || (from === 0 && this.tokens[to]?.word === ",");
    return new Problem(from, () => (isOrder ? parserSays.cannotAddress() : parserSays.unsuitable({ thing })));
  }

  /** The command has run out. That is a match only if what is left of the line is optional, or ends in a slot to ask for. */
  private stopShort(index: number): Completion | undefined {
    const isNeeded = (element: Element, at: number): boolean =>
      at >= index && !(element.kind === "literal" && element.isOptional);
    if (!this.elements.some(isNeeded)) return DONE;
    if (!this.mayStopShort) return undefined;
    const left = this.elements.filter(isNeeded);
    const element = this.elements.findIndex(({ kind }, at) => at >= index && kind !== "literal");
    if (left.at(-1)?.kind === "literal") return undefined;
    const { length } = this.tokens;
    const slot = this.elements[element] as Slot;
    const filledSlots = {
      slot,
      element,
      from: length,
      to: length,
      phrase: undefined,
      value: undefined,
      next: undefined,
    };
    const words = left.findIndex(({ kind }) => kind !== "literal");
    const slots = left.filter(({ kind }) => kind !== "literal").length;
    const cost = INCOMPLETE + MISSING_SLOT * slots + words * (this.slotsBefore(element) === 0 ? MISSING_PARTICLE : 1);
    return { cost, filledSlots, problem: undefined };
  }
}

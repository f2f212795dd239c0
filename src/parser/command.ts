import { actingAs, attempt, call } from "../rules/ambient.ts";
import type { Message } from "../rules/speech.ts";
import { language } from "../text/current-language.ts";
import { agreementOf } from "../text/names.ts";
import { text, textFor } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import { Ambiguity, type Answers, Chooser } from "./choose-things.ts";
import { grammar } from "./grammar.ts";
import { isThingSlot, type Literal, type ThingSlot } from "./grammar-lines.ts";
import { Lexicon } from "./lexicon.ts";
import { type FilledSlot, type Match, Matcher } from "./match.ts";
import type { Phrase } from "./noun-phrases.ts";
import { Problem, parserSays } from "./problems.ts";
import { plainToken, type Token, typedText } from "./words.ts";

/** What someone is asked to do. A noun is an entity or a plain value. */
export interface Action {
  readonly actor: Entity;
  readonly verb: string;
  readonly nouns: readonly unknown[];
}

/** One command, understood. All its actions happen in one turn. */
export interface Command {
  readonly actions: readonly Action[];
  /** What the parser assumed, to be said first. */
  readonly notes: readonly Message[];
  /** The groups of things that pronouns should now mean, the most important last. */
  readonly referents: readonly (readonly Entity[])[];
  /** The noun that varies between the actions, if each result should be labelled with it. */
  readonly labelled: number | undefined;
  /** For "Bob, ...", the tokens that address the rest of the line to Bob as well. */
  readonly address: readonly Token[];
}

/** The command stopped short of a noun. */
export class MissingNoun {
  constructor(
    readonly prompt: Message,
    /** The words that come before the noun, such as "with". */
    readonly lead: readonly Token[],
    readonly isFreeText: boolean,
    /** How many of the command's tokens follow the noun. */
    readonly following = 0,
    readonly takesWholeLine = false,
  ) {}
}

/** The command matched one of a module's `mistakes`, which only gets a reply. */
export class MistakeReply {
  constructor(readonly message: Message) {}
}

export type ParseResult = Command | Problem | Ambiguity | MissingNoun | MistakeReply;

const MAX_ACTIONS = 100_000;
const NO_ANSWERS: Answers = new Map();

const isSingular = ({ phrase }: FilledSlot): boolean => phrase?.picks.length === 1 && phrase.picks[0]?.count === "one";

const resolveOrder = (filled: FilledSlot): number => (filled.slot.kind === "source" ? 0 : isSingular(filled) ? 1 : 2);

const byResolveOrder = (one: FilledSlot, other: FilledSlot): number => resolveOrder(one) - resolveOrder(other);

export function readCommand(tokens: readonly Token[], lexicon: Lexicon, answers = NO_ANSWERS): ParseResult {
  const matcher = new Matcher(tokens, lexicon);
  const match = matcher.match();
  if (match instanceof Problem) return (match.at === 1 && skippedNoun(tokens, lexicon, answers)) || match;
  const reading = new Resolver(match, tokens, lexicon, answers).resolve();
  const spare = reading instanceof MissingNoun && matcher.matchInPlaceOf(match.line);
  return spare ? new Resolver(spare, tokens, lexicon, answers).resolve() : reading;
}

export function readLastResort(tokens: readonly Token[], lexicon: Lexicon): ParseResult {
  const match = new Matcher(tokens, lexicon).matchLastResort();
  return match instanceof Problem ? match : new Resolver(match, tokens, lexicon, NO_ANSWERS).resolve();
}

/** "Put in bag" lacks its first noun, as is shown by its making sense with one. */
function skippedNoun(tokens: readonly Token[], lexicon: Lexicon, answers: Answers): ParseResult | undefined {
  const [me = ""] = language().keywords.me;
  const whole = tokens.toSpliced(1, 0, plainToken(me));
  const match = new Matcher(whole, lexicon).match();
  if (match instanceof Problem || match.isIncomplete || match.line.reply !== undefined) return undefined;
  const { phrase, to = 0, next } = match.filledSlots ?? {};
  if (phrase === undefined || to !== 2 || next === undefined || next.from === to) return undefined;
  // The stand-in has moved every later word along by one.
  const moved = new Map([...answers].map(([at, things]) => [at + 1, things]));
  return new Resolver(match, whole, lexicon, moved).resolveSkipped(tokens);
}

/** Turns a matched line into actions, or into the question that must be settled first. */
class Resolver {
  private readonly filledSlots: FilledSlot[] = [];
  /** Those that become nouns, in the action's order. */
  private readonly nouns: FilledSlot[];
  /** By the place of each slot among the line's elements. */
  private readonly chosen: (Entity[] | undefined)[];
  private readonly notes: Message[] = [];

  constructor(
    private readonly match: Match,
    private readonly tokens: readonly Token[],
    private readonly lexicon: Lexicon,
    private readonly answers: Answers,
  ) {
    this.chosen = new Array(match.line.elements.length);
    for (let filled = match.filledSlots; filled; filled = filled.next) this.filledSlots.push(filled);
    this.nouns = this.filledSlots.filter(({ slot }) => slot.kind !== "source");
    if (match.line.reversed) this.nouns.unshift(...this.nouns.splice(1, 1));
  }

  resolve(): ParseResult {
    const last = this.filledSlots.at(-1);
    // ALL leaves out the other noun and looks only in the source, so those are settled before it.
    const isInOrder =
      this.filledSlots.length < 2 ||
      (this.nouns.length === this.filledSlots.length && this.filledSlots.every(isSingular));
    for (const filled of isInOrder ? this.filledSlots : this.filledSlots.toSorted(byResolveOrder)) {
      if (filled.phrase === undefined || this.chosen[filled.element]) continue;
      const chooser = this.chooserFor(filled);
      const phrase = filled.slot.kind === "source" ? this.likelySources(filled.phrase) : filled.phrase;
      const things = chooser.choose(phrase, this.answers);
      if (!Array.isArray(things)) return things;
      this.chosen[filled.element] = things;
      for (const thing of chooser.assumed) this.notes.push(parserSays.assumed({ thing, lead: "" }));
    }
    if (last && this.match.isIncomplete && !this.infer(last)) return this.askFor(last);
    return last?.slot.kind === "command" ? this.order(last) : this.command();
  }

  /** The first slot holds a stand-in for a noun that was not `typed`. A rule may supply it; otherwise it is asked for. */
  resolveSkipped(typed: readonly Token[]): ParseResult {
    const { actor, speaker } = this.lexicon;
    const first = this.filledSlots[0] as FilledSlot;
    const implied = attempt("impliedNoun", this.match.line.verb, actor);
    if (!implied.ok && implied.text) return new MistakeReply(parserSays.mistake({ reply: implied.text }));
    if (!implied.ok || implied.value === undefined) {
      const slots = { command: typedText(typed), isPerson: this.wantsPerson(first.slot) };
      const prompt = parserSays.whatNoun({ ...slots, other: actor !== speaker && actor });
      return new MissingNoun(prompt, [], false, typed.length - 1);
    }
    this.chosen[first.element] = [implied.value];
    const read = this.resolve();
    return read instanceof Ambiguity ? new Ambiguity(read.at - 1, read.options, read.likeliest, read.entries) : read;
  }

  /** "Take apple from box" means the box that has an apple. */
  private likelySources(phrase: Phrase): Phrase {
    const [pick, second] = phrase.picks;
    if (pick?.count !== "one" || pick.entries.length === 1 || second) return phrase;
    const named = this.nouns.flatMap((noun) => noun.phrase?.picks ?? []).filter(({ count }) => count !== "everything");
    const holders = new Set(named.flatMap(({ entries }) => entries.map(({ thing }) => call("holder", thing))));
    const entries = pick.entries.filter(({ thing }) => holders.has(thing));
    return entries.length > 0 ? { ...phrase, picks: [{ ...pick, entries }] } : phrase;
  }

  /** Free text is put together only now, for the one line that won. */
  private valueOf({ slot, from, to, value }: FilledSlot): unknown {
    return slot.kind === "value" ? value : typedText(this.tokens.slice(from, to), this.tokens[to]);
  }

  private chooserFor(filled: FilledSlot): Chooser {
    let other: Entity | undefined;
    let sources: Entity[] | undefined;
    for (const rival of this.filledSlots) {
      if (rival === filled) continue;
      const entries = isSingular(rival) ? rival.phrase?.picks[0]?.entries : undefined;
      const chosen = this.chosen[rival.element];
      if (rival.slot.kind === "source") sources = chosen;
      else if (chosen) other ??= chosen.length === 1 ? chosen[0] : undefined;
      else other ??= entries?.length === 1 ? entries[0]?.thing : undefined;
    }
    return new Chooser(
      this.match.line.verb,
      this.lexicon.actor,
      filled.slot as ThingSlot,
      this.nouns.indexOf(filled),
      other,
      sources,
      this.lexicon.speaker,
    );
  }

  private infer(filled: FilledSlot): boolean {
    const { slot, element } = filled;
    if (!isThingSlot(slot) || slot.kind === "source" || element < this.match.line.elements.length - 1) return false;
    // A slot with a wider range than the scope is never filled by guessing.
    const thing = slot.range ? undefined : this.chooserFor(filled).infer(this.lexicon.mentionable());
    if (thing === undefined) return false;
    this.chosen[filled.element] = [thing];
    this.notes.push(
      parserSays.assumed({ thing, lead: this.filledSlots.length > 1 && this.wordsBefore(filled).join(" ") }),
    );
    return true;
  }

  /** The line's words between the slot before this one, or the verb, and this one. */
  private wordsBefore({ element }: FilledSlot): string[] {
    const from = (this.filledSlots.at(-2)?.element ?? 0) + 1;
    const literals = this.match.line.elements.slice(from, element) as Literal[];
    const typed = this.tokens.slice(this.filledSlots.at(-2)?.to ?? 1).map(({ word }) => word);
    return literals.flatMap(
      ({ words, isOptional }) => typed.find((word) => words.includes(word)) ?? (isOptional ? [] : (words[0] as string)),
    );
  }

  private askFor(filled: FilledSlot): MissingNoun {
    const { actor, speaker } = this.lexicon;
    const { line } = this.match;
    const lead = this.wordsBefore(filled);
    const said = line.elements.slice(0, (this.filledSlots.at(-2)?.element ?? 0) + 1).flatMap((element, at) => {
      if (element.kind === "literal") return element.isOptional ? [] : this.verbWord(element, at);
      const given = this.filledSlots.find((one) => one.element === at) as FilledSlot;
      const things = this.chosen[given.element];
      return things
        ? textFor(speaker, text("{the things}", { things }))
        : typedText(this.tokens.slice(given.from, given.to));
    });
    const command = [...said, ...lead].join(" ");
    const { slot } = filled;
    const other = actor !== speaker && actor;
    const prompt =
      slot.kind === "value"
        ? parserSays.whatValue({ command, kind: slot.name, other })
        : parserSays.whatNoun({ command, isPerson: this.wantsPerson(slot), other });
    const untyped = lead.slice(this.tokens.length - (this.filledSlots.at(-2)?.to ?? 1));
    const isFreeText = slot.kind === "text" || slot.kind === "raw";
    const takesWholeLine = isFreeText && line.wholeLine && untyped.length === 0;
    return new MissingNoun(prompt, untyped.map(plainToken), isFreeText, 0, takesWholeLine);
  }

  private wantsPerson(slot: FilledSlot["slot"]): boolean {
    const hint = isThingSlot(slot) ? slot.hint : undefined;
    const suitable = hint ? this.lexicon.mentionable().filter(({ thing }) => hint(thing)) : [];
    return suitable.length > 0 && suitable.every(({ thing }) => agreementOf(thing).gender !== "neuter");
  }

  /** The player's own verb, unless it was an abbreviation. */
  private verbWord({ words }: Literal, at: number): string {
    const typed = this.tokens[0]?.word ?? "";
    return at === 0 && typed.length > 2 ? typed : (words[0] as string);
  }

  private command(): ParseResult {
    const { actor } = this.lexicon;
    const { verb, reply } = this.match.line;
    let actions: Action[] = [{ actor, verb, nouns: [] }];
    for (const filled of this.nouns) {
      const choices: readonly unknown[] = this.chosen[filled.element] ?? [this.valueOf(filled)];
      if (actions.length * choices.length > MAX_ACTIONS) return new Problem(0, parserSays.several);
      const longer: Action[] = [];
      for (const { nouns } of actions)
        for (const noun of choices) longer.push({ actor, verb, nouns: [...nouns, noun] });
      actions = longer;
    }
    if (reply !== undefined) {
      const [thing, other] = actions[0]?.nouns ?? [];
      const slots = { actor, thing, other };
      const message = typeof reply === "string" ? text(reply, slots) : reply(slots);
      return new MistakeReply(parserSays.mistake({ reply: message }));
    }
    const labelled = this.nouns.findIndex(
      (filled) => (this.chosen[filled.element]?.length ?? 0) > 1 || filled.phrase?.picks[0]?.count === "everything",
    );
    const referents: Entity[][] = [];
    for (const filled of this.nouns) {
      const things = this.chosen[filled.element];
      if (things) referents.push(things);
    }
    referents.reverse();
    return { actions, notes: this.notes, referents, labelled: labelled < 0 ? undefined : labelled, address: [] };
  }

  /** Reads the rest of the line in the scope of the one addressed. */
  private order({ from }: FilledSlot): ParseResult {
    const listeners = this.chosen.find(Boolean) as Entity[];
    const [listener] = listeners;
    if (listener === undefined || listeners.length > 1 || this.lexicon.commander)
      return new Problem(0, parserSays.nestedOrder);
    const answers = new Map([...this.answers].map(([at, things]) => [at - from, things]));
    const reading = actingAs(listener, () =>
      readCommand(this.tokens.slice(from), new Lexicon(listener, this.lexicon), answers),
    );
    if (reading instanceof Problem) return new Problem(reading.at + from, reading.explain, reading.isMisread);
    if (reading instanceof Ambiguity)
      return new Ambiguity(reading.at + from, reading.options, reading.likeliest, reading.entries);
    if (reading instanceof MissingNoun || reading instanceof MistakeReply) return reading;
    const { outOfWorld, byFirstWord } = grammar();
    const aside = reading.actions.find(({ verb }) => outOfWorld.has(verb));
    if (aside) {
      // A spare line's answer is no command for the game.
      const isCommand = byFirstWord.get(this.tokens[from]?.word ?? "")?.some(({ verb }) => verb === aside.verb);
      return new Problem(from, isCommand ? parserSays.notAnOrder : parserSays.notUnderstood);
    }
    const isAddressed = language().keywords.and.has(this.tokens[from - 1]?.word ?? "");
    return {
      ...reading,
      notes: [...this.notes, ...reading.notes],
      referents: [listeners, ...reading.referents],
      address: isAddressed && listener !== this.lexicon.speaker ? this.tokens.slice(0, from) : [],
    };
  }
}

import { call, stack } from "../rules/ambient.ts";
import { language } from "../text/current-language.ts";
import { nameOf, nounOf } from "../text/names.ts";
import { textFor } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import { groupedBy } from "../world/grouped-by.ts";
import type { ThingSlot } from "./grammar-lines.ts";
import { distinct, type Entry, headedBy, thingsOf } from "./lexicon.ts";
import { Likelihood } from "./likelihood.ts";
import type { NounItem } from "./noun-items.ts";
import type { Phrase } from "./noun-phrases.ts";
import { Problem, parserSays } from "./problems.ts";
import { greatest, toldApart } from "./tell-apart.ts";

/** A phrase could mean several things, and the player must say which. */
export class Ambiguity {
  constructor(
    readonly at: number,
    /** One of each sort among the likeliest, as they will be offered. */
    readonly options: readonly Entry[],
    /** All of the likeliest, for "both" and "all". */
    readonly likeliest: readonly Entry[],
    /** All that the phrase fitted: an answer may name one that was not offered. */
    readonly entries: readonly Entry[],
  ) {}

  /** The options by name, each with the words that set it apart from others of that name. */
  describe(speaker: Entity): string[] {
    const things = thingsOf(this.options);
    const byName = groupedBy(this.options, ({ thing }) => nameOf(thing));
    return this.options.map(({ thing, vocabulary, note }) => {
      const own = call("optionName", thing, things);
      if (own !== undefined) return textFor(speaker, own);
      const twins = byName.get(nameOf(thing))?.filter((other) => other.thing !== thing && other.note === note) ?? [];
      const noun = nounOf(thing);
      const distinguishing = [...stack("synonyms", thing).flat(), ...vocabulary.words].find(
        (word) => twins.length > 0 && twins.every((twin) => !twin.vocabulary.words.has(word)),
      );
      const phrase = language().withArticle(
        distinguishing ? { ...noun, name: `${distinguishing} ${noun.name}` } : noun,
        "the",
      );
      return note ? `${phrase} (${note})` : phrase;
    });
  }
}

/** By the place of a phrase's first token, what the player has said that it means. */
export type Answers = ReadonlyMap<number, readonly Entity[]>;

/** An answer takes the first of a sort, and "all" takes every one. */
function withOthers(preferred: readonly Entry[], all: readonly Entry[]): Entry[] {
  const things = new Set(thingsOf(preferred));
  return [...preferred, ...all.filter(({ thing }) => !things.has(thing))];
}

/** Decides which things one slot's phrase means. */
export class Chooser {
  /** Things that were picked over others unlike them, of which the player should be told. */
  readonly assumed: Entity[] = [];

  constructor(
    private readonly verb: string,
    private readonly actor: Entity,
    private readonly slot: ThingSlot,
    private readonly position: number,
    /** The action's other noun, where that is already known. */
    private readonly other: Entity | undefined,
    /** What things are being taken from, if the player said. */
    private readonly sources: readonly Entity[] | undefined,
    private readonly speaker = actor,
  ) {}

  choose({ picks, except }: Phrase, answers: Answers): Entity[] | Ambiguity | Problem {
    const [only] = picks;
    const isPlain = picks.length === 1 && only?.count === "one" && only.entries.length === 1;
    if (isPlain && except.length === 0 && this.sources === undefined) return thingsOf(only.entries);
    const isFew = ({ count }: NounItem): boolean => typeof count === "number" || count === "any";
    const excluded = new Set<Entity>();
    for (const pick of except) {
      if (!isFew(pick)) for (const { thing } of headedBy(pick.entries, pick.last)) excluded.add(thing);
    }
    const chosen = new Set<Entity>();
    let wasAnswered = false;
    for (const pick of picks) {
      const given = answers.get(pick.at);
      const fitted = given && new Set(thingsOf(pick.entries));
      const answer = given?.filter((thing) => fitted?.has(thing));
      wasAnswered ||= Boolean(answer?.length);
      const things = answer?.length ? answer : this.fromPick(pick, excluded, chosen);
      if (!Array.isArray(things)) return things;
      for (const thing of things) chosen.add(thing);
    }
    // "All but two coins" keeps back two of those that would have been chosen, and not just any two.
    for (const { entries, count } of except.filter(isFew)) {
      const spare = thingsOf(entries).filter((thing) => chosen.has(thing));
      for (const thing of spare.reverse().slice(0, count === "any" ? 1 : Number(count))) chosen.delete(thing);
    }
    if (chosen.size > 1 && this.slot.kind === "thing" && !wasAnswered) return new Problem(0, parserSays.several);
    return chosen.size > 0 ? [...chosen] : new Problem(0, parserSays.nothingLeft);
  }

  /** The thing to assume for a slot left empty, if just one sort suits. */
  infer(entries: readonly Entry[]): Entity | undefined {
    const { filter, hint } = this.slot;
    const floor = hint ? Likelihood.possible : Likelihood.likely;
    const suitable = entries.filter(({ thing }) => (filter?.(thing) ?? true) && this.grade(thing) >= floor);
    const likeliest = this.toldApart(this.likeliest(suitable));
    return distinct(likeliest).length === 1 ? likeliest[0]?.thing : undefined;
  }

  private fromPick(
    pick: NounItem,
    excluded: ReadonlySet<Entity>,
    chosen: ReadonlySet<Entity>,
  ): Entity[] | Ambiguity | Problem {
    const { count, at } = pick;
    const { sources: source } = this;
    let entries = pick.entries;
    if (source) entries = entries.filter(({ thing }) => source.includes(call("holder", thing) as Entity));
    if (source && entries.length === 0) {
      return new Problem(at, () => parserSays[count === "everything" ? "nothingInSource" : "notFromThere"]({ source }));
    }
    const isKept = ({ thing }: Entry): boolean => !excluded.has(thing);
    if (count === "these") return thingsOf(entries.filter(isKept));
    if (count === "one" || count === "any") {
      // "Coin and coin" is two of them.
      const fresh =
        chosen.size + excluded.size === 0
          ? entries
          : entries.filter((entry) => isKept(entry) && !chosen.has(entry.thing));
      return fresh.length > 1 ? this.one(pick, fresh) : thingsOf(fresh);
    }
    if (typeof count === "number")
      return this.several(
        at,
        count,
        entries.filter((entry) => isKept(entry) && !chosen.has(entry.thing)),
      );
    const suitable = entries.filter(({ thing }) => this.isInAll(thing));
    if (count === "everything" && suitable.length === 0) {
      return new Problem(at, () => (source ? parserSays.nothingInSource({ source }) : parserSays.nothingSuitable()));
    }
    // When none suits, the action's own refusal will say why.
    return thingsOf((suitable.length > 0 ? suitable : entries).filter(isKept));
  }

  private several(at: number, count: number, entries: readonly Entry[]): Entity[] | Problem {
    const graded = entries.map(({ thing }) => ({
      thing,
      grade: this.grade(thing),
      preference: this.preference(thing),
    }));
    const fit = graded.filter(({ grade }) => grade > Likelihood.veryUnlikely);
    const pool = (fit.length > 0 ? fit : graded).sort(
      (one, other) => other.grade - one.grade || other.preference - one.preference,
    );
    if (pool.length < count) return new Problem(at, () => parserSays.tooFew({ count: pool.length }));
    return pool.slice(0, count).map(({ thing }) => thing);
  }

  private one({ at, count, last }: NounItem, entries: readonly Entry[]): Entity[] | Ambiguity {
    const finalists = headedBy(this.likeliest(entries), last);
    const preferred = this.toldApart(finalists);
    const options = distinct(preferred);
    if (options.length > 1 && count === "one")
      return new Ambiguity(at, options, withOthers(preferred, finalists), entries);
    const { thing } = preferred[0] as Entry;
    if (distinct(entries).length > 1) this.assumed.push(thing);
    return [thing];
  }

  private likeliest(entries: readonly Entry[]): Entry[] {
    return greatest(entries, (thing) => this.grade(thing));
  }

  private toldApart(entries: readonly Entry[]): readonly Entry[] {
    return entries.length < 2 ? entries : toldApart(entries, (thing) => this.preference(thing), this.speaker);
  }

  private preference(thing: Entity): number {
    return call("preference", this.verb, this.actor, thing, this.position) ?? 0;
  }

  private grade(thing: Entity): number {
    const { verb, actor, position, other, slot } = this;
    const usual =
      thing === other
        ? Likelihood.veryUnlikely
        : (slot.hint?.(thing) ?? true)
          ? Likelihood.possible
          : Likelihood.unlikely;
    return call("likelihood", verb, actor, thing, position, other) ?? usual;
  }

  private isInAll(thing: Entity): boolean {
    if (thing === this.other || thing === this.actor) return false;
    const source = this.sources && call("holder", thing);
    return call("inAll", this.verb, this.actor, thing, source) ?? this.slot.hint?.(thing) ?? true;
  }
}

import { call, stack } from "../rules/ambient.ts";
import { language } from "../text/language.ts";
import { nameOf, nounOf } from "../text/names.ts";
import type { Entity } from "../world/entity.ts";
import type { ThingSlot } from "./grammar.ts";
import { Likelihood } from "./hooks.ts";
import type { Entry } from "./lexicon.ts";
import type { Phrase, Pick } from "./phrases.ts";
import { Problem, parserSays } from "./problems.ts";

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
  describe(): string[] {
    const names = this.options.map(({ thing }) => nameOf(thing));
    return this.options.map(({ thing, vocabulary }, at) => {
      const twins = this.options.filter((other, place) => other.thing !== thing && names[place] === names[at]);
      const noun = nounOf(thing);
      const telling = [...stack("synonyms", thing).flat(), ...vocabulary.words].find(
        (word) => twins.length > 0 && twins.every((twin) => !twin.vocabulary.words.has(word)),
      );
      return language().withArticle(telling ? { ...noun, name: `${telling} ${noun.name}` } : noun, "the");
    });
  }
}

/** By the place of a phrase's first token, what the player has said that it means. */
export type Answers = ReadonlyMap<number, readonly Entity[]>;

const thingsOf = (entries: readonly Entry[]): Entity[] => entries.map(({ thing }) => thing);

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
    private readonly source: Entity | undefined,
  ) {}

  choose({ picks, except }: Phrase, answers: Answers): Entity[] | Ambiguity | Problem {
    const [only] = picks;
    const isPlain = picks.length === 1 && only?.count === "one" && only.entries.length === 1;
    if (isPlain && except.length === 0 && this.source === undefined) return thingsOf(only.entries);
    const excluded = new Set<Entity>();
    for (const { entries, count } of except) {
      for (const thing of thingsOf(typeof count === "number" ? entries.slice(0, count) : entries)) excluded.add(thing);
    }
    const chosen = new Set<Entity>();
    let wasAnswered = false;
    for (const pick of picks) {
      const answer = answers.get(pick.at)?.filter((thing) => pick.entries.some((entry) => entry.thing === thing));
      wasAnswered ||= Boolean(answer?.length);
      const things = answer?.length ? answer : this.fromPick(pick, excluded, chosen);
      if (!Array.isArray(things)) return things;
      for (const thing of things) chosen.add(thing);
    }
    if (chosen.size > 1 && this.slot.kind !== "things" && !wasAnswered) return new Problem(0, parserSays.several);
    return chosen.size > 0 ? [...chosen] : new Problem(0, parserSays.nothingLeft);
  }

  /** The thing to assume for a slot left empty, if just one sort suits. */
  infer(entries: readonly Entry[]): Entity | undefined {
    const { filter, hint } = this.slot;
    const floor = hint ? Likelihood.possible : Likelihood.likely;
    const suitable = entries.filter(({ thing }) => (filter?.(thing) ?? true) && this.grade(thing) >= floor);
    const likeliest = this.likeliest(suitable);
    return distinct(likeliest).length === 1 ? likeliest[0]?.thing : undefined;
  }

  private fromPick(
    pick: Pick,
    excluded: ReadonlySet<Entity>,
    chosen: ReadonlySet<Entity>,
  ): Entity[] | Ambiguity | Problem {
    const { count, at } = pick;
    const { source } = this;
    let entries = pick.entries;
    if (source) entries = entries.filter(({ thing }) => call("holder", thing) === source);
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
    const graded = entries.map(({ thing }) => ({ thing, grade: this.grade(thing) }));
    const fit = graded.filter(({ grade }) => grade > Likelihood.veryUnlikely);
    const pool = (fit.length > 0 ? fit : graded).sort((one, other) => other.grade - one.grade);
    if (pool.length < count)
      return new Problem(at, () => parserSays.tooFew({ count: pool.length, isOne: pool.length === 1 }));
    return pool.slice(0, count).map(({ thing }) => thing);
  }

  private one({ at, count, last }: Pick, entries: readonly Entry[]): Entity[] | Ambiguity {
    const likeliest = this.likeliest(entries);
    const headed = likeliest.filter(({ vocabulary }) => vocabulary.heads.has(last ?? ""));
    const finalists = headed.length > 0 ? headed : likeliest;
    const options = distinct(finalists);
    if (options.length > 1 && count === "one") return new Ambiguity(at, options, finalists, entries);
    const { thing } = finalists[0] as Entry;
    if (distinct(entries).length > 1) this.assumed.push(thing);
    return [thing];
  }

  private likeliest(entries: readonly Entry[]): Entry[] {
    const grades = entries.map(({ thing }) => this.grade(thing));
    const top = grades.reduce((best, grade) => Math.max(best, grade), -Infinity);
    return entries.filter((_, at) => grades[at] === top);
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
    return call("inAll", this.verb, this.actor, thing, this.source) ?? this.slot.hint?.(thing) ?? true;
  }
}

/** The first of each sort. There is no point in asking between things that no words tell apart. */
export function distinct(entries: readonly Entry[]): Entry[] {
  const seen = new Set<string>();
  return entries.filter(({ vocabulary: { key } }) => !seen.has(key) && seen.add(key));
}

// Who can be made to act in one state, on what, and by what words.
import type { Slot } from "../../parser/grammar-lines.ts";
import { distinct, type Entry, fitting, Lexicon, nameWordsIn, thingsOf } from "../../parser/lexicon.ts";
import { actingAs, call } from "../../rules/ambient.ts";
import { language } from "../../text/current-language.ts";
import { nameOf } from "../../text/names.ts";
import type { Entity } from "../../world/entity.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { Memo } from "../../world/memo.ts";
import { forms, isOffered, type Wording } from "../action-forms.ts";
import { phraseFor } from "../phrase-for-thing.ts";
import type { Filler } from "../slot-fillers.ts";
import type { Constants } from "./constants.ts";
import type { Option, OptionGroup } from "./options.ts";

/** One actor, as the rules give them now. */
export interface Reading {
  readonly actor: Entity;
  readonly entries: readonly Entry[];
  /** For all but the player, how an order is put. */
  readonly wording: Wording | undefined;
}

/** The player, and then each whom they can address. */
export function readScopes(player: Entity): Reading[] {
  const own = new Lexicon(player);
  const readings: Reading[] = [{ actor: player, entries: own.entries(), wording: undefined }];
  for (const wording of forms().orders.filter((one) => isOffered(one, player))) {
    const { filter, range } = wording.slots[0] as Extract<Slot, { filter: unknown }>;
    for (const { thing: actor } of own.entries(range)) {
      if (readings.some((one) => one.actor === actor) || filter?.(actor) === false) continue;
      readings.push({ actor, entries: actingAs(actor, () => new Lexicon(actor, own).entries()), wording });
    }
  }
  return readings;
}

interface Naming extends Filler {
  /** The phrase, with all that it could mean. While this is the same, so is the way that it is read. */
  readonly key: string;
  /** The others that have just the same words. */
  readonly twins: readonly Entity[];
}

export class ActorScope {
  private groups: OptionGroup[] = [];
  /** The version of the constants by which the empty groups have been taken out. */
  private filteredAt = -1;
  private readonly lines = new Map<Option, Memo<string>>();
  private readonly namings = new Map<Entity, Naming>();

  /** `speaker` is the player's scope, if this is a listener's. */
  constructor(
    readonly reading: Reading,
    readonly root: OptionGroup,
    readonly speaker: ActorScope | undefined,
  ) {}

  /** Those of `find`'s groups that are not known to be empty. */
  groupsBy({ version }: Constants, find: () => readonly OptionGroup[]): readonly OptionGroup[] {
    if (this.filteredAt !== version) this.groups = find().filter(({ options }) => options?.length !== 0);
    this.filteredAt = version;
    return this.groups;
  }

  lexicon(): Lexicon {
    return new Lexicon(this.reading.actor, this.speaker?.lexicon(), this.reading.entries);
  }

  /** It must be run inside a transaction. */
  naming(thing: Entity): Naming {
    const { entries } = this.reading;
    return getOrCreate(this.namings, thing, () => {
      const entry = entries.find((one) => one.thing === thing);
      const phrase = entry ? phraseFor(entry, entries, distinct(entries)) : "";
      const rivals = fitting(entries, nameWordsIn(phrase)).entries;
      const key = `${phrase}${rivals.map((one) => `\0${one.thing}\0${one.vocabulary.key}`)}`;
      const alike = entries.filter((one) => one !== entry && one.vocabulary.key === entry?.vocabulary.key);
      return { noun: thing, phrase, key, twins: thingsOf(alike) };
    });
  }

  knownLine(option: Option): Memo<string> | undefined {
    return this.lines.get(option);
  }

  /**
   * Where an option's line is remembered. All scopes with the same rivals have one `shared`. A twin's line may name its
   * holder too, so this scope has its `own`. It must be run inside a transaction.
   */
  memosOf(option: Option): { shared: Memo<string>; own?: Memo<string> | undefined } {
    const namings = option.nouns.map((noun, at) => (option.fillers[at] ? undefined : this.naming(noun as Entity)));
    const key = `${this.speaker?.naming(option.actor).key}\n${namings.map((one) => one?.key).join("\n")}`;
    option.lines ??= new Map();
    const shared = getOrCreate(option.lines, key, () => new Memo<string>());
    const hasTwins = namings.some((one) => one?.twins.length);
    const memo = getOrCreate(this.lines, option, () => (hasTwins ? new Memo<string>() : shared));
    return { shared, own: hasTwins ? memo : undefined };
  }

  /** It must be run inside a transaction. */
  fillersOf({ fillers, nouns }: Option): Filler[] {
    return fillers.map((filler, at) => filler ?? this.naming(nouns[at] as Entity));
  }

  /** The ways to say its nouns in which some are told from their twins by where they are. */
  placedFillersOf(option: Option): Filler[][] {
    const extend = (ways: Filler[][], filler: Filler, at: number): Filler[][] => {
      const placed = option.fillers[at] ? [] : this.placings(filler.noun as Entity);
      return [filler, ...placed.map((phrase) => ({ ...filler, phrase }))].flatMap((one) =>
        ways.map((way) => [...way, one]),
      );
    };
    return this.fillersOf(option).reduce(extend, [[]]).slice(1);
  }

  private placings(thing: Entity): string[] {
    const { phrase, twins } = this.naming(thing);
    const holder = call("holder", thing);
    if (holder === undefined || twins.every((twin) => call("holder", twin) === holder)) return [];
    const { my, place } = language().keywords;
    if (holder === (this.speaker ?? this).reading.actor) return [`${[...my][0]} ${nameOf(thing)}`];
    const where = this.naming(holder).phrase;
    // The verb's own grammar may take the first word, as in UNTIE ROPE FROM BOX.
    return where === "" ? [] : [...place].slice(0, 2).map((word) => `${phrase} ${word} ${where}`);
  }
}

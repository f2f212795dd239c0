// Who can be made to act in one state, on what, and by what words.
import type { Slot } from "../../parser/grammar-lines.ts";
import { distinct, type Entry, fitting, Lexicon, nameWordsIn } from "../../parser/lexicon.ts";
import { actingAs } from "../../rules/ambient.ts";
import type { Entity } from "../../world/entity.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import type { Memo } from "../../world/memo.ts";
import { forms, isOffered, type Wording } from "../action-forms.ts";
import type { Filler } from "../candidates.ts";
import { phraseFor } from "../phrase-for-thing.ts";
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
}

export class ActorScope {
  private groups: OptionGroup[] = [];
  /** The version of the constants by which the empty groups have been taken out. */
  private siftedAt = -1;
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
    if (this.siftedAt !== version) this.groups = find().filter(({ options }) => options?.length !== 0);
    this.siftedAt = version;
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
      return { noun: thing, phrase, key: `${phrase}${rivals.map((one) => `\0${one.thing}\0${one.vocabulary.key}`)}` };
    });
  }

  knownLine(option: Option): Memo<string> | undefined {
    return this.lines.get(option);
  }

  /** It must be run inside a transaction. */
  lineOf(option: Option, make: () => Memo<string>): Memo<string> {
    const keys = option.nouns.map((noun, at) => (option.fillers[at] ? "" : this.naming(noun as Entity).key));
    option.lines ??= new Map();
    const memo = getOrCreate(option.lines, `${this.speaker?.naming(option.actor).key}\n${keys.join("\n")}`, make);
    this.lines.set(option, memo);
    return memo;
  }
}

// The things and words that can go in one slot of a grammar line.
import { isThingSlot, type Slot } from "../parser/grammar-lines.ts";
import { distinct, type Entry, type Lexicon } from "../parser/lexicon.ts";
import { tokenize, wordsOf } from "../parser/words.ts";
import { actingAs, stack } from "../rules/ambient.ts";
import { typings } from "../story/command-grammar.ts";
import type { Entity } from "../world/entity.ts";
import type { Form } from "./action-forms.ts";
import { phraseFor } from "./phrase-for-thing.ts";

/** A noun, and how to say it. */
export interface Filler {
  readonly noun: unknown;
  readonly phrase: string;
  readonly entry?: Entry;
  /** Whether it is a sample of many things that no words tell apart. */
  readonly isSample?: boolean;
}

/** The JSON action's type, which for a typed command is not the parser's verb. */
export const typeOf = (verb: string): string => typings().get(verb)?.command.key ?? verb;

export interface FillerOptions {
  readonly isForAuthor: boolean;
  /** More words for a slot that takes text or a value. */
  readonly guesses?: (form: Form, slot: Slot, earlier: readonly unknown[]) => readonly string[];
}

/** What one actor has to fill slots with. */
export class SlotFillers {
  private readonly things = new Map<string | undefined, Filler[]>();

  constructor(
    private readonly lexicon: Lexicon,
    private readonly options: FillerOptions,
  ) {}

  fillers(form: Form | undefined, slot: Slot, earlier: readonly unknown[]): readonly Filler[] {
    const { actor } = this.lexicon;
    return actingAs(actor, () => {
      if (isThingSlot(slot)) {
        const { filter, range } = slot;
        return filter ? this.thingsIn(range).filter(({ noun }) => filter(noun as Entity)) : this.thingsIn(range);
      }
      const read = slot.kind === "value" ? slot.read : undefined;
      const { isForAuthor, guesses } = this.options;
      const known = (isForAuthor && read?.phrases) || (read?.suggestions?.(actor) ?? []);
      const suggested = stack("suggest", form ? typeOf(form.verb) : "", actor, earlier, isForAuthor).flat();
      const phrases = new Set([...known, ...suggested, ...((form && guesses?.(form, slot, earlier)) ?? [])]);
      return [...phrases]
        .map((phrase) => ({ phrase, noun: read ? read(wordsOf(tokenize(phrase)), phrase, actor) : phrase }))
        .filter(({ noun }) => noun !== undefined);
    });
  }

  private thingsIn(range: string | undefined): Filler[] {
    const known = this.things.get(range);
    if (known) return known;
    const among = this.lexicon.entries(range);
    const sorts = distinct(among);
    const fillers = this.lexicon
      .mentionable(range)
      .map((entry) => ({ noun: entry.thing, phrase: phraseFor(entry, among, sorts), entry }));
    this.things.set(range, fillers);
    return fillers;
  }
}

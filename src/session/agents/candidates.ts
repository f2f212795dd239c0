// Every action that the grammar can express about what is in scope.
import type { Action } from "../../parser/command.ts";
import { type Entry, Lexicon } from "../../parser/lexicon.ts";
import { isThingSlot, type Slot } from "../../parser/lines.ts";
import { tokenize, wordsOf } from "../../parser/words.ts";
import { actingAs, stack } from "../../rules/ambient.ts";
import type { Entity } from "../../world/entity.ts";
import { typings } from "../typed-commands.ts";
import { type Form, forms, isOffered, type Wording } from "./forms.ts";
import { phraseFor } from "./phrasing.ts";

declare module "../../rules/signatures.ts" {
  interface Signatures {
    /**
     * Words for a list of actions to put in a slot that takes text or a value, given the nouns before it. Every
     * given adds some. A player's list must get only what they know already.
     */
    suggest(verb: string, actor: Entity, earlier: readonly unknown[], isForAuthor: boolean): string | readonly string[];
  }
}

/** A noun, and how to say it. */
export interface Filler {
  readonly noun: unknown;
  readonly phrase: string;
  readonly entry?: Entry;
}

export interface Candidate extends Action {
  readonly form: Form;
  readonly fillers: readonly Filler[];
  /** The lines that may say it, best first. */
  readonly wordings: readonly Wording[];
  readonly listener: (Filler & { readonly wording: Wording }) | undefined;
}

/** The JSON action's type, which for a typed command is not the parser's verb. */
export const typeOf = (verb: string): string => typings().get(verb)?.command.key ?? verb;

export interface Selection {
  readonly isForAuthor: boolean;
  readonly includes: (form: Form, isOrder: boolean) => boolean;
  /** More words for a slot that takes text or a value. */
  readonly guesses?: (form: Form, slot: Slot, actor: Entity, earlier: readonly unknown[]) => readonly string[];
}

/** The player's own actions and then orders, each with fewer nouns first. It must be stepped inside a transaction. */
export function* candidates(own: Lexicon, selection: Selection): Generator<Candidate> {
  const { isForAuthor, includes } = selection;
  const all = [...forms().byVerb.values()].flat();
  all.sort((one, other) => one.fields.length - other.fields.length || (one.verb < other.verb ? -1 : 1));
  const isOpen = (actor: Entity) => (wording: Wording) =>
    isOffered(wording, actor) && (isForAuthor || !wording.line.secret);
  const stock = new Stock(own, selection);
  const listeners = forms()
    .orders.filter(isOpen(own.actor))
    .flatMap((wording) =>
      stock.fillers(undefined, wording.slots[0] as Slot, []).map((filler) => ({ ...filler, wording })),
    );
  const others = listeners.filter(
    ({ noun }, at) => noun !== own.actor && listeners.findIndex((one) => one.noun === noun) === at,
  );
  for (const listener of [undefined, ...others]) {
    const actor = (listener?.noun as Entity | undefined) ?? own.actor;
    const theirs = listener ? new Stock(new Lexicon(actor, own), selection) : stock;
    for (const form of all) {
      // A command's params say who it is for, so it cannot also be an order.
      if ((listener && typings().has(form.verb)) || !includes(form, listener !== undefined)) continue;
      const wordings = form.wordings.filter(isOpen(actor));
      if (wordings.length === 0) continue;
      for (const [fillers, fit] of theirs.combinations(form, wordings, [])) {
        yield {
          actor,
          verb: form.verb,
          nouns: fillers.map(({ noun }) => noun),
          form,
          fillers,
          wordings: fit,
          listener,
        };
      }
    }
  }
}

/** What one actor has to fill slots with. */
class Stock {
  private readonly things = new Map<string | undefined, Filler[]>();

  constructor(
    private readonly lexicon: Lexicon,
    private readonly selection: Selection,
  ) {}

  /** Each way of filling the rest of a form's slots, with the lines that allow it. */
  *combinations(
    form: Form,
    wordings: readonly Wording[],
    earlier: readonly Filler[],
  ): Generator<[readonly Filler[], readonly Wording[]]> {
    const at = earlier.length;
    if (at === form.fields.length) {
      yield [earlier, wordings];
      return;
    }
    const nouns = earlier.map(({ noun }) => noun);
    const options = new Map<unknown, { filler: Filler; fit: Wording[] }>();
    for (const wording of wordings) {
      for (const filler of this.fillers(form, wording.slots[at] as Slot, nouns)) {
        if (filler.entry && nouns.includes(filler.noun)) continue;
        const key = filler.entry?.thing ?? filler.phrase;
        if (options.has(key)) options.get(key)?.fit.push(wording);
        else options.set(key, { filler, fit: [wording] });
      }
    }
    for (const { filler, fit } of options.values()) yield* this.combinations(form, fit, [...earlier, filler]);
  }

  fillers(form: Form | undefined, slot: Slot, earlier: readonly unknown[]): readonly Filler[] {
    const { actor } = this.lexicon;
    return actingAs(actor, () => {
      if (isThingSlot(slot)) {
        const { filter, range } = slot;
        return filter ? this.thingsIn(range).filter(({ noun }) => filter(noun as Entity)) : this.thingsIn(range);
      }
      const read = slot.kind === "value" ? slot.read : undefined;
      const { isForAuthor, guesses } = this.selection;
      const known = (isForAuthor && read?.phrases) || (read?.suggestions?.(actor) ?? []);
      const suggested = stack("suggest", form ? typeOf(form.verb) : "", actor, earlier, isForAuthor).flat();
      const phrases = new Set([...known, ...suggested, ...((form && guesses?.(form, slot, actor, earlier)) ?? [])]);
      return [...phrases]
        .map((phrase) => ({ phrase, noun: read ? read(wordsOf(tokenize(phrase)), phrase, actor) : phrase }))
        .filter(({ noun }) => noun !== undefined);
    });
  }

  private thingsIn(range: string | undefined): Filler[] {
    const among = this.lexicon.entries(range);
    const fillers =
      this.things.get(range) ??
      this.lexicon.mentionable(range).map((entry) => ({ noun: entry.thing, phrase: phraseFor(entry, among), entry }));
    this.things.set(range, fillers);
    return fillers;
  }
}

// Every action that the grammar can express about what is in scope.
import type { Action } from "../parser/command.ts";
import { isThingSlot, type Slot } from "../parser/grammar-lines.ts";
import { distinct, type Entry, Lexicon } from "../parser/lexicon.ts";
import { tokenize, wordsOf } from "../parser/words.ts";
import { actingAs, stack } from "../rules/ambient.ts";
import { typings } from "../story/command-grammar.ts";
import type { Entity } from "../world/entity.ts";
import { type Form, forms, isOffered, type Wording } from "./action-forms.ts";
import { phraseFor } from "./phrase-for-thing.ts";

/** A noun, and how to say it. */
export interface Filler {
  readonly noun: unknown;
  readonly phrase: string;
  readonly entry?: Entry;
  /** Whether it is a sample of many things that no words tell apart. */
  readonly isSample?: boolean;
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
  /** Whether to offer the commands that are about the game, such as SCORE. */
  readonly hasOutOfWorld?: boolean;
  /** Whether to name one thing twice, as in PUT BOX IN BOX. */
  readonly hasRepeats?: boolean;
  /** Whether a few samples will do for many things that are alike. */
  readonly takesSamples?: boolean;
  /** More words for a slot that takes text or a value. */
  readonly guesses?: (form: Form, slot: Slot, actor: Entity, earlier: readonly unknown[]) => readonly string[];
}

/** The player's own actions and then orders, each with fewer nouns first. It must be stepped inside a transaction. */
export function* candidates(own: Lexicon, selection: Selection): Generator<Candidate> {
  const { isForAuthor, includes } = selection;
  const { byVerb, outOfWorld } = forms();
  const all = [...byVerb.values(), ...(selection.hasOutOfWorld ? outOfWorld.values() : [])].flat();
  all.sort((one, other) => one.fields.length - other.fields.length || (one.verb < other.verb ? -1 : 1));
  const isOpen = (actor: Entity) => (wording: Wording) =>
    isOffered(wording, actor) && (isForAuthor || !wording.line.secret);
  const ownFillers = new SlotFillers(own, selection);
  const listeners = forms()
    .orders.filter(isOpen(own.actor))
    .flatMap((wording) =>
      ownFillers.fillers(undefined, wording.slots[0] as Slot, []).map((filler) => ({ ...filler, wording })),
    );
  const others = listeners.filter(
    ({ noun }, at) => noun !== own.actor && listeners.findIndex((one) => one.noun === noun) === at,
  );
  for (const listener of [undefined, ...others]) {
    const actor = (listener?.noun as Entity | undefined) ?? own.actor;
    const actorFillers = listener ? new SlotFillers(new Lexicon(actor, own), selection) : ownFillers;
    for (const form of all) {
      // A command's params say who it is for, so it cannot also be an order.
      const isOwnOnly = typings().has(form.verb) || outOfWorld.has(form.verb);
      if ((listener && isOwnOnly) || !includes(form, listener !== undefined)) continue;
      const wordings = form.wordings.filter(isOpen(actor));
      if (wordings.length === 0) continue;
      for (const [earlier, options] of actorFillers.combinations(form, wordings, [])) {
        for (const { filler, fit } of options) {
          const fillers = filler ? [...earlier, filler] : earlier;
          yield { actor, verb: form.verb, nouns: fillers.map(nounOf), form, fillers, wordings: fit, listener };
        }
      }
    }
  }
}

const nounOf = ({ noun }: Filler): unknown => noun;

/** A way to fill a slot, with the lines that allow it. A form with no slots has one, with no filler. */
interface SlotOption {
  readonly filler?: Filler;
  fit: readonly Wording[];
}

/** From this many identical things on, it is cheaper to ask the parser which one a line means than to check each. */
const MANY = 8;

/** Of each large group of identical things, keeps only enough to put a different one in each slot. */
function sampled(options: readonly Required<SlotOption>[], slots: number): Required<SlotOption>[] {
  const sorts = new Map<string, Required<SlotOption>[]>();
  for (const option of options) {
    const sort = `${option.filler.entry?.vocabulary.key} ${option.fit.length}`;
    if (!sorts.get(sort)?.push(option)) sorts.set(sort, [option]);
  }
  const spare = new Set([...sorts.values()].flatMap((alike) => (alike.length < MANY ? [] : alike.slice(slots))));
  const samples = new Set([...sorts.values()].flatMap((alike) => (alike.length < MANY ? [] : alike.slice(0, slots))));
  return options
    .filter((option) => !spare.has(option))
    .map((option) => (samples.has(option) ? { ...option, filler: { ...option.filler, isSample: true } } : option));
}

/** What one actor has to fill slots with. */
export class SlotFillers {
  private readonly things = new Map<string | undefined, Filler[]>();
  /** By lines and slot. Unlike words, things do not depend on the nouns before them. */
  private readonly thingOptions = new Map<readonly Wording[], Required<SlotOption>[][]>();

  constructor(
    private readonly lexicon: Lexicon,
    private readonly selection: Selection,
  ) {}

  /** Each way of filling all but the last of a form's slots, with the ways of filling that. */
  *combinations(
    form: Form,
    wordings: readonly Wording[],
    earlier: readonly Filler[],
  ): Generator<[readonly Filler[], readonly SlotOption[]]> {
    if (form.fields.length === 0) return yield [earlier, [{ fit: wordings }]];
    const nouns = earlier.map(nounOf);
    const options = this.options(form, wordings, nouns).filter(
      ({ filler }) => this.selection.hasRepeats || !filler.entry || !nouns.includes(filler.noun),
    );
    if (earlier.length === form.fields.length - 1) yield [earlier, options];
    else for (const { filler, fit } of options) yield* this.combinations(form, fit, [...earlier, filler]);
  }

  private options(form: Form, wordings: readonly Wording[], earlier: readonly unknown[]): Required<SlotOption>[] {
    const at = earlier.length;
    const known = this.thingOptions.get(wordings) ?? [];
    if (known[at]) return known[at];
    const byKey = new Map<unknown, Required<SlotOption>>();
    for (const wording of wordings) {
      for (const filler of this.fillers(form, wording.slots[at] as Slot, earlier)) {
        const key = filler.entry?.thing ?? filler.phrase;
        const option = byKey.get(key);
        if (option) option.fit = option.fit.length === wordings.length - 1 ? wordings : [...option.fit, wording];
        else byKey.set(key, { filler, fit: wordings.length === 1 ? wordings : [wording] });
      }
    }
    const options = [...byKey.values()];
    const slots = wordings[0]?.slots ?? [];
    if (!isThingSlot(slots[at] as Slot)) return options;
    // No sampling before a text slot: its suggestions may differ between things that look identical.
    known[at] =
      this.selection.takesSamples && slots.slice(at).every(isThingSlot) ? sampled(options, slots.length) : options;
    this.thingOptions.set(wordings, known);
    return known[at];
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

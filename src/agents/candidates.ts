// Every action that the grammar can express about what is in scope.
import type { Action } from "../parser/command.ts";
import { isThingSlot, type Slot } from "../parser/grammar-lines.ts";
import { Lexicon } from "../parser/lexicon.ts";
import { typings } from "../story/command-grammar.ts";
import type { Entity } from "../world/entity.ts";
import { groupedBy } from "../world/grouped-by.ts";
import { type Form, forms, isOffered, type Wording } from "./action-forms.ts";
import { type Filler, type FillerOptions, SlotFillers } from "./slot-fillers.ts";

export interface Candidate extends Action {
  readonly form: Form;
  readonly fillers: readonly Filler[];
  /** The lines that may say it, best first. */
  readonly wordings: readonly Wording[];
  readonly listener: (Filler & { readonly wording: Wording }) | undefined;
}

interface Selection extends FillerOptions {
  readonly includes: (form: Form, isOrder: boolean) => boolean;
  /** Whether to name a thing twice, as in PUT BOX IN BOX, and to take all of many alike in place of samples. */
  readonly isExhaustive?: boolean;
}

/** The player's own actions and then orders, each with fewer nouns first. It must be stepped inside a transaction. */
export function* candidates(own: Lexicon, selection: Selection): Generator<Candidate> {
  const { isForAuthor, includes } = selection;
  const all = forms().inWorld.toSorted(
    (one, other) => one.fields.length - other.fields.length || (one.verb < other.verb ? -1 : 1),
  );
  const isOpen = (actor: Entity) => (wording: Wording) =>
    isOffered(wording, actor) && (isForAuthor || !wording.line.secret);
  const ownFillers = new FormFillers(own, selection);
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
    const actorFillers = listener ? new FormFillers(new Lexicon(actor, own), selection) : ownFillers;
    for (const form of all) {
      // A command's params say who it is for, so it cannot also be an order.
      if ((listener && typings().has(form.verb)) || !includes(form, listener !== undefined)) continue;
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
  const sorts = groupedBy(options, ({ filler, fit }) => `${filler.entry?.vocabulary.key} ${fit.length}`);
  const large = [...sorts.values()].filter((alike) => alike.length >= MANY);
  const spare = new Set(large.flatMap((alike) => alike.slice(slots)));
  const samples = new Set(large.flatMap((alike) => alike.slice(0, slots)));
  return options
    .filter((option) => !spare.has(option))
    .map((option) => (samples.has(option) ? { ...option, filler: { ...option.filler, isSample: true } } : option));
}

/** The ways in which one actor can fill all of a form's slots. */
class FormFillers extends SlotFillers {
  /** By lines and slot. Unlike words, things do not depend on the nouns before them. */
  private readonly thingOptions = new Map<readonly Wording[], Required<SlotOption>[][]>();

  constructor(
    lexicon: Lexicon,
    private readonly selection: Selection,
  ) {
    super(lexicon, selection);
  }

  /** Each way of filling all but the last of a form's slots, with the ways of filling that. */
  *combinations(
    form: Form,
    wordings: readonly Wording[],
    earlier: readonly Filler[],
  ): Generator<[readonly Filler[], readonly SlotOption[]]> {
    if (form.fields.length === 0) return yield [earlier, [{ fit: wordings }]];
    const nouns = earlier.map(nounOf);
    const options = this.optionsFor(form, wordings, nouns).filter(
      ({ filler }) => this.selection.isExhaustive || !filler.entry || !nouns.includes(filler.noun),
    );
    if (earlier.length === form.fields.length - 1) yield [earlier, options];
    else for (const { filler, fit } of options) yield* this.combinations(form, fit, [...earlier, filler]);
  }

  private optionsFor(form: Form, wordings: readonly Wording[], earlier: readonly unknown[]): Required<SlotOption>[] {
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
      !this.selection.isExhaustive && slots.slice(at).every(isThingSlot) ? sampled(options, slots.length) : options;
    this.thingOptions.set(wordings, known);
    return known[at];
  }
}

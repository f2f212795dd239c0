// The actions that are worth a trial, filed by who acts and by the things at hand that they name. What else is in
// scope makes no difference to them, so they are worked out once and not for each state.
import type { Engine } from "../../commands/engine.ts";
import type { Action } from "../../parser/command.ts";
import { isThingSlot, type Slot } from "../../parser/grammar-lines.ts";
import type { Lexicon } from "../../parser/lexicon.ts";
import { stillWorking } from "../../rules/stopping.ts";
import { typings } from "../../story/command-grammar.ts";
import { type Entity, isEntity } from "../../world/entity.ts";
import { Footprint, footprintsOf } from "../../world/footprints.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { Memo } from "../../world/memo.ts";
import { type Form, forms, type Wording } from "../action-forms.ts";
import { type Filler, SlotFillers } from "../candidates.ts";
import type { Constants, Dependant } from "./constants.ts";
import { namedInGuards } from "./named-values.ts";
import { SureRefusals } from "./sure-refusals.ts";
import type { Trial } from "./trials.ts";
import type { Vouched } from "./vouched.ts";
import { promised } from "./vouched.ts";

export interface Option extends Action {
  readonly form: Form;
  readonly wordings: readonly Wording[];
  /** Nothing for a thing at hand, whose words depend on what else is. */
  readonly fillers: readonly (Filler | undefined)[];
  readonly trial: Memo<Trial>;
  /** Its line, or "" if it has none, by the things that its nouns might be mistaken for. */
  lines: Map<string, Memo<string>> | undefined;
}

/** What the trials of a group's options come to, in one state. */
export interface Verdicts {
  readonly changing: readonly Option[];
  /** Those that only let time pass, by how long they take. */
  readonly idle: readonly (readonly [minutes: number, options: readonly Option[]])[];
  readonly timesRead: readonly string[];
}

/** The options of one actor on some things, in that order. */
export class OptionGroup implements Dependant {
  /** Its options, once they have been found, unless they vary from state to state. */
  options: readonly Option[] | undefined = undefined;
  verdicts: Memo<Verdicts> | undefined = undefined;
  /** So that an option keeps what it has learnt when the group is worked out again. */
  known: Map<string, Option> | undefined = undefined;
  private longer: Map<Entity, OptionGroup> | undefined = undefined;

  constructor(
    readonly actor: Entity,
    readonly things: readonly Entity[],
  ) {}

  forget(): void {
    this.options = this.verdicts = undefined;
  }

  with(thing: Entity): OptionGroup {
    this.longer ??= new Map();
    let group = this.longer.get(thing);
    if (group === undefined) {
      group = new OptionGroup(this.actor, [...this.things, thing]);
      this.longer.set(thing, group);
    }
    return group;
  }
}

/** Those of a form's lines whose slots are filled from the same sources. */
interface Layout {
  readonly form: Form;
  readonly wordings: Wording[];
  readonly slots: readonly Slot[];
}

const isAtHand = (slot: Slot): boolean => isThingSlot(slot) && slot.range === undefined;
const sourceOf = (slot: Slot): string => (isThingSlot(slot) ? `thing ${slot.range}` : slot.kind);

/** It must be made inside a transaction. */
export class Options {
  /** By how many things at hand they take. */
  private readonly layouts: Layout[][] = [[]];
  private readonly refusals: SureRefusals;

  constructor(
    private readonly engine: Engine,
    private readonly constants: Constants,
    vouched: Vouched,
  ) {
    const { kernel } = engine;
    const [shortcuts, plain] = [promised(kernel.book, "shortcuts"), promised(kernel.book, "plainVerbs").toReversed()];
    const all = [...forms().byVerb.values()].flat().filter(({ verb }) => !shortcuts.includes(verb));
    all.sort((one, other) => plain.indexOf(other.verb) - plain.indexOf(one.verb) || (one.verb < other.verb ? -1 : 1));
    for (const form of all) {
      const layouts = new Map<string, Layout>();
      for (const wording of form.wordings) {
        const { slots } = wording;
        getOrCreate(layouts, slots.map(sourceOf).join(), () => ({ form, wordings: [], slots })).wordings.push(wording);
      }
      for (const layout of layouts.values()) {
        const count = layout.slots.filter(isAtHand).length;
        this.layouts[count] = [...(this.layouts[count] ?? []), layout];
      }
    }
    this.refusals = new SureRefusals(kernel, constants, vouched);
  }

  /** The most things at hand that any action takes. */
  get mostThings(): number {
    return this.layouts.length - 1;
  }

  /** It must be run inside a transaction. */
  of(group: OptionGroup, lexicon: Lexicon): readonly Option[] {
    const { constants, refusals } = this;
    const { store } = this.engine.kernel;
    const footprint = new Footprint();
    refusals.relied.clear();
    const options = footprintsOf(store).track(footprint, () => this.find(group, lexicon));
    constants.addDependant(group, refusals.relied);
    if (footprint.parts.every((part) => constants.has(part))) {
      group.options = options;
      constants.addDependant(group, footprint.parts);
    } else for (const part of footprint.parts) store.reads?.add(part);
    return options;
  }

  private find(group: OptionGroup, lexicon: Lexicon): Option[] {
    const { actor, things } = group;
    const found: Option[] = [];
    const slotFillers = new SlotFillers(lexicon, {
      isForAuthor: true,
      includes: () => true,
      guesses: (form, slot, _actor, earlier) => namedInGuards(this.engine.kernel.book, form, slot, [actor, ...earlier]),
    });
    const fill = (layout: Layout, nouns: unknown[], fillers: (Filler | undefined)[], used: number): void => {
      const { form, wordings, slots } = layout;
      const slot = slots[nouns.length];
      if (slot === undefined) {
        const action = { actor, verb: form.verb, nouns };
        if (!typings().has(form.verb) && this.refusals.isSure(action, lexicon.speaker)) return;
        const said = fillers.map((filler) => filler && `${filler.phrase} ${isEntity(filler.noun) ? filler.noun : ""}`);
        group.known ??= new Map();
        const make = (): Option => ({ ...action, form, wordings, fillers, trial: new Memo(), lines: undefined });
        found.push(getOrCreate(group.known, `${form.verb} ${slots.map(sourceOf)} ${form.fields} ${said}`, make));
      } else if (isAtHand(slot)) fill(layout, [...nouns, things[used]], [...fillers, undefined], used + 1);
      else {
        const unfiltered = isThingSlot(slot) ? { ...slot, filter: undefined } : slot;
        for (const filler of slotFillers.fillers(form, unfiltered, nouns))
          fill(layout, [...nouns, filler.noun], [...fillers, filler], used);
      }
    };
    stillWorking();
    for (const layout of this.layouts[things.length] ?? []) {
      // A command's params say who it is for, so it cannot also be an order.
      if (actor === lexicon.speaker || !typings().has(layout.form.verb)) fill(layout, [], [], 0);
    }
    return found;
  }
}

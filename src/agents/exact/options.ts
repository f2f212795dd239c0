// The actions that are worth a trial, filed by who acts and by the things at hand that they name. What else is in
// scope makes no difference to them, so they are worked out once and not for each state.
import type { Engine } from "../../commands/engine.ts";
import type { Action } from "../../parser/command.ts";
import { grammar } from "../../parser/grammar.ts";
import { isThingSlot, type Slot } from "../../parser/grammar-lines.ts";
import type { Lexicon } from "../../parser/lexicon.ts";
import type { Rulebook } from "../../rules/rulebook.ts";
import { stillWorking } from "../../rules/stopping.ts";
import { typings } from "../../story/command-grammar.ts";
import { type Entity, isEntity } from "../../world/entity.ts";
import { Footprint, footprintsOf } from "../../world/footprints.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { Memo } from "../../world/memo.ts";
import { type Form, forms, type Wording } from "../action-forms.ts";
import { type Filler, SlotFillers } from "../slot-fillers.ts";
import type { Constants, Dependant } from "./constants.ts";
import { isTimeSlot, namedValues, rulesFor, someValues } from "./named-values.ts";
import { ANY_THING, ANY_VALUE, SureRefusals } from "./sure-refusals.ts";
import type { Trial } from "./trials.ts";
import type { Vouched } from "./vouched.ts";
import { solvingVerbs } from "./vouched.ts";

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
  /** Those that the rest of the turn may undo. */
  readonly fleeting: readonly (readonly [Option, Trial])[];
  readonly timesRead: readonly string[];
}

/** The options of one actor on some things, in that order. */
export class OptionGroup implements Dependant {
  /** Its options, once they have been found, unless they vary from state to state. */
  options: readonly Option[] | undefined = undefined;
  /** If they vary, those of each layout whose own do not. */
  byLayout: Map<Layout, readonly Option[]> | undefined = undefined;
  /** If they vary, all of them, by what that depends on. */
  varying: Memo<readonly Option[]> | undefined = undefined;
  verdicts: Memo<Verdicts> | undefined = undefined;
  /** So that an option keeps what it has learnt when the group is worked out again. */
  known: Map<string, Option> | undefined = undefined;
  /** With no things or one: by place among the things, the layouts for more that some rule may do more than refuse. */
  openings: ReadonlySet<Layout>[] | undefined = undefined;
  /** The groups that rest on those openings. */
  private dependants: Set<OptionGroup> | undefined = undefined;
  private longer: Map<Entity, OptionGroup> | undefined = undefined;

  constructor(
    readonly actor: Entity,
    readonly things: readonly Entity[],
  ) {}

  forget(): void {
    this.options = this.byLayout = this.varying = this.verdicts = this.openings = undefined;
    for (const group of this.dependants ?? []) group.forget();
    this.dependants = undefined;
  }

  addDependant(group: OptionGroup): void {
    this.dependants = (this.dependants ?? new Set<OptionGroup>()).add(group);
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
  /** The ids of the things that may do something with any other. */
  readonly involved: ReadonlySet<string>;
}

const isAtHand = (slot: Slot): boolean => isThingSlot(slot) && slot.range === undefined;
const sourceOf = (slot: Slot): string => (isThingSlot(slot) ? `thing ${slot.range}` : slot.kind);

/** Which actions to give, and the words to try in a slot that takes any. */
interface Repertoire {
  readonly forms: readonly Form[];
  guesses(form: Form, slot: Slot, earlier: readonly unknown[]): readonly string[];
  /** Whether a guess stands for all other words, so that its being refused shows nothing. */
  isSample?(filler: Filler | undefined): boolean;
}

/** All the actions in the world but the libraries' shortcuts. It must be made inside a transaction. */
export function usualRepertoire(book: Rulebook, vouched: Vouched): Repertoire {
  const shortcuts = solvingVerbs(book, "shortcuts");
  const isGames = (form: Form): boolean =>
    typings().has(form.verb) || rulesFor(book, form).some(({ id }) => !vouched.rules.has(id));
  return {
    forms: forms().inWorld.filter(({ verb }) => !shortcuts.includes(verb)),
    guesses: (form, slot, earlier) => [
      ...namedValues(book, form, slot, earlier),
      // To a library, a time is only a long wait.
      ...(isTimeSlot(slot) && !isGames(form) ? [] : someValues(slot)),
    ],
  };
}

/** Adds each group that goes on from `start` with one thing from each of the next choices. */
function addCombinations(
  start: OptionGroup,
  choices: readonly (readonly OptionGroup[])[],
  groups: Set<OptionGroup>,
): void {
  const next = choices[start.things.length];
  if (next === undefined) groups.add(start);
  else for (const { things } of next) addCombinations(start.with(things[0] as Entity), choices, groups);
}

export class Options {
  /** By how many things at hand they take. */
  private readonly layouts: Layout[][] = [[], []];
  private readonly hasInvolved: boolean;
  readonly refusals: SureRefusals;

  constructor(
    private readonly engine: Engine,
    private readonly constants: Constants,
    vouched: Vouched,
    private readonly repertoire: Repertoire,
  ) {
    const { kernel } = engine;
    this.refusals = new SureRefusals(kernel, constants, vouched);
    const plain = solvingVerbs(kernel.book, "plainVerbs").toReversed();
    const inOrder = (one: Form, other: Form): number =>
      plain.indexOf(other.verb) - plain.indexOf(one.verb) || (one.verb < other.verb ? -1 : 1);
    for (const form of repertoire.forms.toSorted(inOrder)) {
      const [layouts, involved] = [new Map<string, Layout>(), this.refusals.involvedIn(form.verb)];
      for (const wording of form.wordings) {
        const { slots } = wording;
        getOrCreate(layouts, slots.map(sourceOf).join(), () => ({ form, wordings: [], slots, involved })).wordings.push(
          wording,
        );
      }
      for (const layout of layouts.values()) {
        const count = layout.slots.filter(isAtHand).length;
        this.layouts[count] = [...(this.layouts[count] ?? []), layout];
      }
    }
    this.hasInvolved = this.layouts.flat().some(({ involved }) => involved.size > 0);
  }

  /** The most things at hand that any action takes. */
  get mostThings(): number {
    return this.layouts.length - 1;
  }

  /** The groups on these things that may have options, with fewer things first. It must be run inside a transaction. */
  groupsAmong(root: OptionGroup, things: readonly Entity[], speaker: Entity): OptionGroup[] {
    const [open] = this.openingsOf(root, root, speaker) as [ReadonlySet<Layout>];
    if (open.size === 0 && !this.hasInvolved) return [root];
    const singles = things.map((thing) => root.with(thing));
    const several = new Set<OptionGroup>();
    for (const layout of this.layouts.slice(2).flat()) {
      const places = [...layout.slots.filter(isAtHand).keys()];
      const fitting = (at: number): OptionGroup[] =>
        singles.filter((single) => this.openingsOf(single, root, speaker)[at]?.has(layout));
      if (open.has(layout)) addCombinations(root, places.map(fitting), several);
      const involved =
        layout.involved.size === 0 ? [] : singles.filter(({ things }) => layout.involved.has(String(things)));
      for (const place of involved.length === 0 ? [] : places)
        addCombinations(
          root,
          places.map((at) => (at === place ? involved : singles)),
          several,
        );
    }
    return [root, ...singles, ...several];
  }

  private openingsOf(group: OptionGroup, root: OptionGroup, speaker: Entity): ReadonlySet<Layout>[] {
    if (group.openings) return group.openings;
    const { refusals } = this;
    const { actor, things } = group;
    const open = group === root ? undefined : this.openingsOf(root, root, speaker)[0];
    const layouts = open
      ? this.layouts
          .slice(2)
          .flat()
          .filter((one) => open.has(one))
      : this.layouts.slice(1).flat();
    const isOpen = ({ form: { verb }, slots }: Layout, at: number): boolean => {
      const own = slots.filter(isAtHand)[at];
      // A range may have things that are not at hand.
      const nouns = slots.map((slot) => (isAtHand(slot) ? (slot === own && things[0]) || ANY_THING : ANY_VALUE));
      return (
        slots.some((slot) => isThingSlot(slot) && !isAtHand(slot)) || !this.isSure({ actor, verb, nouns }, speaker)
      );
    };
    refusals.relied.clear();
    const places = Array.from({ length: open ? this.mostThings : 1 }, (_, at) => at);
    group.openings = places.map((at) => new Set(layouts.filter((layout) => isOpen(layout, at))));
    this.constants.addDependant(group, refusals.relied);
    if (open) root.addDependant(group);
    return group.openings;
  }

  private isSure(action: Action, speaker: Entity): boolean {
    return (
      !typings().has(action.verb) && !grammar().outOfWorld.has(action.verb) && this.refusals.isSure(action, speaker)
    );
  }

  /** It must be run inside a transaction. */
  of(group: OptionGroup, root: OptionGroup, lexicon: Lexicon): readonly Option[] {
    const { things } = group;
    const deciders = things.length === 1 ? [root] : things.map((thing) => root.with(thing));
    const openings = deciders.map((decider, at) => this.openingsOf(decider, root, lexicon.speaker)[at]);
    const isOpen = (layout: Layout): boolean =>
      openings.every((open) => open?.has(layout)) || things.some(({ id }) => layout.involved.has(id));
    const layouts = this.layouts[things.length]?.filter(isOpen) ?? [];
    for (const decider of deciders) decider.addDependant(group);
    const { byLayout } = group;
    if (byLayout === undefined) {
      const { options, isConstant } = this.findTracked(group, layouts, lexicon);
      if (isConstant) group.options = options;
      else group.byLayout = new Map();
      return options;
    }
    return layouts.flatMap((layout) => {
      const known = byLayout.get(layout);
      if (known) return known;
      const { options, isConstant } = this.findTracked(group, [layout], lexicon);
      if (isConstant) byLayout.set(layout, options);
      return options;
    });
  }

  /** Unless they rest on constants alone, what it reads counts as read by any work around it. */
  private findTracked(
    group: OptionGroup,
    layouts: readonly Layout[],
    lexicon: Lexicon,
  ): { options: Option[]; isConstant: boolean } {
    const { constants, refusals } = this;
    const { store } = this.engine.kernel;
    const footprint = new Footprint();
    refusals.relied.clear();
    // A range that the lexicon remembered would be missing from the footprint.
    const options = footprintsOf(store).track(footprint, () => this.find(group, layouts, lexicon.afresh()));
    const isConstant = footprint.parts.every((part) => constants.has(part));
    constants.addDependant(group, refusals.relied);
    if (isConstant) constants.addDependant(group, footprint.parts);
    else for (const part of footprint.parts) store.reads?.add(part);
    return { options, isConstant };
  }

  private find(group: OptionGroup, layouts: readonly Layout[], lexicon: Lexicon): Option[] {
    const { actor, things } = group;
    const found: Option[] = [];
    const slotFillers = new SlotFillers(lexicon, {
      isForAuthor: true,
      guesses: (form, slot, earlier) => this.repertoire.guesses(form, slot, [actor, ...earlier]),
    });
    const withAnyValues = ({ form: { verb }, slots }: Layout, nouns: readonly unknown[]): Action => ({
      actor,
      verb,
      nouns: slots.map((_, at) => (at < nouns.length ? nouns[at] : ANY_VALUE)),
    });
    const fill = (layout: Layout, nouns: unknown[], fillers: (Filler | undefined)[], used: number): void => {
      const { form, wordings, slots } = layout;
      const slot = slots[nouns.length];
      if (slot === undefined) {
        const action = { actor, verb: form.verb, nouns };
        if (!fillers.some((one) => this.repertoire.isSample?.(one)) && this.isSure(action, lexicon.speaker)) return;
        const said = fillers.map((filler) => filler && `${filler.phrase} ${isEntity(filler.noun) ? filler.noun : ""}`);
        group.known ??= new Map();
        const make = (): Option => ({
          actor,
          verb: form.verb,
          nouns,
          form,
          wordings,
          fillers,
          trial: new Memo(),
          lines: undefined,
        });
        found.push(getOrCreate(group.known, `${form.verb} ${slots.map(sourceOf)} ${form.fields} ${said}`, make));
      } else if (isAtHand(slot)) fill(layout, [...nouns, things[used]], [...fillers, undefined], used + 1);
      else if (
        slots.slice(nouns.length).some(isThingSlot) ||
        !this.isSure(withAnyValues(layout, nouns), lexicon.speaker)
      ) {
        const unfiltered = isThingSlot(slot) ? { ...slot, filter: undefined } : slot;
        for (const filler of slotFillers.fillers(form, unfiltered, nouns))
          fill(layout, [...nouns, filler.noun], [...fillers, filler], used);
      }
    };
    stillWorking();
    for (const layout of layouts) {
      // A command's params say who it is for, so it cannot also be an order.
      const isOwnOnly = typings().has(layout.form.verb) || grammar().outOfWorld.has(layout.form.verb);
      if (actor === lexicon.speaker || !isOwnOnly) fill(layout, [], [], 0);
    }
    return found;
  }
}

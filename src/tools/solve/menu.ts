// The actions that are worth trying, and the lines that say them.
import { type Form, forms, isOffered, lineFor, spareForms, type Wording } from "../../agents/action-forms.ts";
import { Constants } from "../../agents/exact/constants.ts";
import { isTimeSlot } from "../../agents/exact/named-values.ts";
import { type Option, OptionGroup, Options } from "../../agents/exact/options.ts";
import { solvingVerbs } from "../../agents/exact/vouched.ts";
import { bareCommands, describe, readLine } from "../../agents/legal-actions.ts";
import { phraseFor } from "../../agents/phrase-for-thing.ts";
import type { Filler } from "../../agents/slot-fillers.ts";
import type { Engine } from "../../commands/engine.ts";
import type { Action } from "../../parser/command.ts";
import { grammar } from "../../parser/grammar.ts";
import { isThingSlot } from "../../parser/grammar-lines.ts";
import { distinct, Lexicon } from "../../parser/lexicon.ts";
import { actingAs, call } from "../../rules/ambient.ts";
import { commands } from "../../story/command-grammar.ts";
import { inScope } from "../../story/in-scope.ts";
import { thePlayer } from "../../story/story-info.ts";
import { language } from "../../text/current-language.ts";
import type { Entity } from "../../world/entity.ts";
import { footprintsOf } from "../../world/footprints.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { Memo } from "../../world/memo.ts";
import { type FreeText, isSample } from "./free-text.ts";
import type { GameRules } from "./game-rules.ts";

/** A line, and what the parser makes of it. Of things that no words tell apart, it may have chosen another. */
interface Said {
  readonly line: string;
  readonly actions: readonly Action[];
}

const MAX_SCOPES = 2000;

const plainOption = (action: Action, form: Form): Option => ({
  ...action,
  form,
  wordings: form.wordings,
  fillers: [],
  trial: new Memo(),
  lines: undefined,
});

/** The place of the noun that a command can have several of, as in TAKE CUP AND PEN, or -1. */
export const listedNoun = ({ wordings, nouns }: Option): number =>
  nouns.findIndex((_, at) => wordings.some(({ slots }) => slots[at]?.kind === "things"));

/** All but `settle` must be used inside a transaction. */
export class Menu {
  /** The forms that are left out, as doing nothing that a series of other actions could not. */
  readonly shortcuts: readonly Form[];
  readonly forms: readonly Form[];
  /** The notes of the libraries whose shortcuts are tried all the same. */
  readonly notesInUse: readonly string[];
  readonly options: Options;
  private readonly constants: Constants;
  private readonly plainVerbs: readonly string[];
  private readonly roots = new Map<string, OptionGroup>();
  private readonly groupsByScope = new Map<string, OptionGroup[]>();
  private version = 0;
  private readonly involved = new Map<string, ReadonlySet<string>>();
  private readonly extras = new Map<Entity, Option[]>();
  /** The commands that cannot be typed. */
  private readonly jsonLines = new Map<Option, string>();

  /** `isThorough` tries the shortcuts and the spare verbs that a rule for every verb might single out. */
  constructor(
    private readonly engine: Engine,
    private readonly gameRules: GameRules,
    freeText: FreeText,
    isThorough: boolean,
  ) {
    const { book, store } = engine.kernel;
    const shortcutVerbs = solvingVerbs(book, "shortcuts");
    const spares = isThorough ? spareForms().filter(({ verb }) => gameRules.hasGeneralRule(verb)) : [];
    const all = [...forms().inWorld, ...forms().outOfWorld, ...spares];
    const isShortcut = ({ verb, wordings }: Form): boolean =>
      shortcutVerbs.includes(verb) || (wordings[0]?.slots.some(isTimeSlot) === true && !commands().has(verb));
    const isSuspect = (form: Form): boolean =>
      gameRules.singlesOut(form, shortcutVerbs.includes(form.verb)) ||
      (isThorough && gameRules.hasGeneralRule(form.verb));
    this.shortcuts = all.filter((form) => isShortcut(form) && !isSuspect(form));
    this.forms = all.filter((form) => !this.shortcuts.includes(form));
    const isTried = (verb: string): boolean =>
      this.forms.some((form) => form.verb === verb && !grammar().outOfWorld.has(verb));
    const hints = book.modules.flatMap(({ definition }) => definition.solving ?? []);
    this.notesInUse = hints.flatMap(({ notes = [], shortcuts = [] }) => (shortcuts.some(isTried) ? notes : []));
    this.plainVerbs = solvingVerbs(book, "plainVerbs").toReversed();
    const own = gameRules.definitions.flatMap(({ components = [] }) => components);
    this.constants = new Constants(
      footprintsOf(store),
      own.map(({ key }) => key),
    );
    this.options = new Options(engine, this.constants, gameRules.vouched, {
      forms: this.forms,
      isSample,
      guesses: (form, slot, earlier) => freeText.guesses(form, slot, earlier),
    });
  }

  /** Takes account of what has changed. It gives a number that goes up when some groups have forgotten their options. */
  settle(): number {
    footprintsOf(this.engine.kernel.store).settle();
    if (this.version !== this.constants.version || this.groupsByScope.size > MAX_SCOPES) this.groupsByScope.clear();
    this.version = this.constants.version;
    return this.version;
  }

  rootOf(player: Entity, actor: Entity): OptionGroup {
    return getOrCreate(this.roots, `${player}\0${actor}`, () => new OptionGroup(actor, []));
  }

  optionsOf(group: OptionGroup, player: Entity): readonly Option[] {
    if (group.options && group.things.length > 0) return group.options;
    const root = this.rootOf(player, group.actor);
    const options = group.options ?? this.options.of(group, root, lexiconOf(player, group.actor));
    return group === root && root.actor === player ? [...options, ...this.extrasFor(player, options)] : options;
  }

  /** The options on what is at hand now and is wanted, the player's first. */
  optionsHere(player: Entity, isWanted: (thing: Entity) => boolean): Option[] {
    const scopeOf = (actor: Entity): Entity[] => actingAs(actor, () => call("scope", actor))?.filter(isWanted) ?? [];
    const near = scopeOf(player);
    const options: Option[] = [];
    for (const actor of [player, ...near.filter((thing) => orderFor(player, thing) !== undefined)]) {
      const things = actor === player ? near : scopeOf(actor);
      const isEmpty = (group: OptionGroup): boolean =>
        group.things.length > 0 && this.optionsOf(group, player).length === 0 && group.options !== undefined;
      const groups = getOrCreate(this.groupsByScope, `${player} ${actor} ${things}`, () =>
        this.options.groupsAmong(this.rootOf(player, actor), things, player).filter((group) => !isEmpty(group)),
      );
      for (const group of groups) for (const option of this.optionsOf(group, player)) options.push(option);
    }
    return options;
  }

  isPlain(verb: string): boolean {
    return this.plainVerbs.includes(verb);
  }

  /** Of actions with one effect, a walkthrough has the one that this is highest for. */
  plainness(option: Option, player: Entity): number {
    const { plainVerbs, gameRules } = this;
    const { actor, verb, nouns } = option;
    if (actor === player && nouns.length > 0 && gameRules.provides(option)) return plainVerbs.length;
    const involved = getOrCreate(this.involved, verb, () => this.options.refusals.involvedIn(verb));
    // A rule for several verbs on a thing most often turns them into the one that is meant.
    const drawbacks = Number(actor !== player) + 2 * Number(nouns.some((noun) => involved.has(String(noun))));
    return plainVerbs.indexOf(verb) - drawbacks * (plainVerbs.length + 1);
  }

  /** A line that the parser reads as this action, or as these actions on several things. */
  say(options: readonly Option[], player: Entity): Said | undefined {
    const first = options[0] as Option;
    const { actor } = first;
    const json = this.jsonLines.get(first);
    if (json !== undefined) return { line: json, actions: [first] };
    const [own, lexicon] = [new Lexicon(player), lexiconOf(player, actor)];
    const wording = orderFor(player, actor);
    const listener = wording && { ...naming(actor, own), wording };
    const wordings = first.wordings.filter((one) => isOffered(one, actor)).flatMap(withEachVerbWord);
    const fillersOf = ({ fillers, nouns }: Option): Filler[] =>
      fillers.map((filler, at) => filler ?? naming(nouns[at] as Entity, lexicon));
    if (options.length === 1) {
      const said = describe({ ...first, fillers: fillersOf(first), wordings, listener }, own, false);
      return said && { line: said.line, actions: [said.meant] };
    }
    const at = listedNoun(first);
    const list = options.map((option) => fillersOf(option)[at]?.phrase).join(" and ");
    const phrases = fillersOf(first).map(({ phrase }, place) => (place === at ? list : phrase));
    return wordings
      .map((one) => lineFor(one, phrases))
      .map((line) => (listener ? lineFor(listener.wording, [listener.phrase, line]) : line))
      .map((line) => ({ line, actions: readLine(line, own) }))
      .find(({ actions }) => actions.length === options.length && actions[0]?.verb === first.verb);
  }

  /** What can be typed, or sent as JSON, that no group has. */
  untried(): string[] {
    const { inWorld, outOfWorld, orders } = forms();
    const all = [...inWorld, ...outOfWorld];
    const bare = [...bareCommands(thePlayer(), undefined)].map(({ action }) => action.verb);
    const listed = new Set([...all.map(({ verb }) => verb), ...orders.map(({ line }) => line.verb), ""]);
    const typed = new Set([...grammar().byFirstWord.values()].flat().map(({ verb }) => verb));
    const hasManyLists = (form: Form): boolean =>
      form.wordings.some(
        ({ slots }) => slots.filter(({ kind }) => kind === "things").length > Number(inWorld.includes(form)),
      );
    return [
      ...[...commands().values()]
        .filter(({ key, typings }) => typings.length === 0 && !bare.includes(key))
        .map(({ key }) => `The command "${key}" takes params and cannot be typed, so it was not tried.`),
      ...[...typed].flatMap((verb) => (listed.has(verb) ? [] : `"${verb}" needs a [source], so it was not tried.`)),
      ...all.filter(hasManyLists).map(({ verb }) => `"${verb}" takes several things in ways that were not all tried.`),
      ...this.gameRules.lineReaders.map(({ id }) => `"${id}" reads whatever line is typed, and only some were tried.`),
    ];
  }

  /** The commands that cannot be typed, and one action that is sure to be refused, to stand for all that only let time pass. */
  private extrasFor(actor: Entity, listed: readonly Option[]): Option[] {
    return getOrCreate(this.extras, actor, () => {
      const isRefused = (form: Form): boolean => form.fields.length === 0 && !listed.some((one) => one.form === form);
      const refused = forms().inWorld.find((form) => isRefused(form) && !this.shortcuts.includes(form));
      const bare = Array.from(bareCommands(actor, undefined), ({ action, describe }) => {
        const option = plainOption(action, { verb: action.verb, fields: [], wordings: [] });
        this.jsonLines.set(option, describe()?.line ?? "");
        return option;
      });
      return refused ? [...bare, plainOption({ actor, verb: refused.verb, nouns: [] }, refused)] : bare;
    });
  }
}

const lexiconOf = (player: Entity, actor: Entity): Lexicon =>
  actor === player ? new Lexicon(player) : new Lexicon(actor, new Lexicon(player));

/** Another line may have taken the place of one of its first words. */
function withEachVerbWord(wording: Wording): Wording[] {
  const [first] = wording.line.elements;
  const others = first?.kind === "literal" ? first.words.filter((word) => word !== wording.verbWord) : [];
  return [wording, ...others.map((verbWord) => ({ ...wording, verbWord }))];
}

function naming(thing: Entity, lexicon: Lexicon): Filler {
  const [me = ""] = language().keywords.me;
  if (thing === lexicon.speaker) return { noun: thing, phrase: me };
  const entries = actingAs(lexicon.actor, () => lexicon.entries());
  const entry = entries.find((one) => one.thing === thing);
  return { noun: thing, phrase: entry ? phraseFor(entry, entries, distinct(entries)) : "" };
}

const fits = ({ slots }: Wording, nouns: readonly unknown[]): boolean =>
  slots.every((slot, at) => !isThingSlot(slot) || slot.filter?.(nouns[at] as Entity) !== false);

/** How the player would put an order to someone at hand, if they can. */
export const orderFor = (player: Entity, actor: Entity): Wording | undefined =>
  actor === player ? undefined : forms().orders.find((wording) => fits(wording, [actor]) && isOffered(wording, player));

/** Whether the grammar has a line for it now, given that its things are at hand. */
export const hasWording = ({ actor, wordings, nouns }: Option): boolean =>
  wordings.length === 0 || wordings.some((one) => isOffered(one, actor) && actingAs(actor, () => fits(one, nouns)));

/** Whether it could be typed now. */
export function isAtHand(option: Option, player: Entity): boolean {
  const { actor, nouns, fillers } = option;
  if (actor !== player && !(inScope(player, actor) && orderFor(player, actor))) return false;
  const isNear = (filler: Filler | undefined, at: number): boolean =>
    filler !== undefined || actingAs(actor, () => inScope(actor, nouns[at] as Entity));
  return fillers.every(isNear) && hasWording(option);
}

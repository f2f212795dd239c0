// Parts of the player's list of actions that are cheap enough to work out for a page after every turn.
import { Rejection } from "../commands/params.ts";
import type { Action } from "../parser/command.ts";
import { isThingSlot, type Slot } from "../parser/grammar-lines.ts";
import { entriesFor, fitting, Lexicon, nameWordsIn } from "../parser/lexicon.ts";
import { call, stack } from "../rules/ambient.ts";
import { derived, mayApplyTo } from "../rules/derived.ts";
import { asCommand, typings } from "../story/command-grammar.ts";
import type { Names } from "../story/view.ts";
import { nameOf } from "../text/names.ts";
import { type Entity, isEntity } from "../world/entity.ts";
import { groupedBy } from "../world/grouped-by.ts";
import { isWorthTrying } from "./action-checks.ts";
import { type Form, forms, isOffered, lineFor, type Wording } from "./action-forms.ts";
import { type Filler, SlotFillers, typeOf } from "./slot-fillers.ts";

export interface LikelyAction extends Action {
  readonly appeal: number;
  readonly line: string;
  /** The line, less the thing's name. */
  readonly label: string;
}

/** A verb has this much appeal on any thing at all, until a rule says more. */
const USUAL_APPEAL = 1;

/** The forms by their slots, such as "thing,words". Of those on things, only the ones that an `appeal` rule may be for. */
const shapes = derived(() => {
  const shapeOf = ({ wordings }: Form): string =>
    String(wordings[0]?.slots.map((slot) => (isThingSlot(slot) ? "thing" : "words")));
  const isWanted = (form: Form): boolean =>
    shapeOf(form) === "words" || (!typings().has(form.verb) && mayApplyTo("appeal", 3, 1, form.verb));
  return groupedBy(forms().inWorld.filter(isWanted), shapeOf);
});
const formsShaped = (shape: string): readonly Form[] => shapes().get(shape) ?? [];

const isOpenTo = (player: Entity, wording: Wording): boolean => !wording.line.secret && isOffered(wording, player);

const takes = (slot: Slot, noun: unknown): boolean =>
  !isThingSlot(slot) || (slot.range === undefined && (slot.filter?.(noun as Entity) ?? true));

/** For a form's last slot, if a `suggest` rule has anything to say of it. */
function suggested(player: Entity, form: Form, earlier: readonly Entity[]): readonly Filler[] {
  if (stack("suggest", typeOf(form.verb), player, earlier, false).every((some) => !some?.length)) return [];
  const fillers = new SlotFillers(new Lexicon(player), { isForAuthor: false });
  return fillers.fillers(form, form.wordings[0]?.slots.at(-1) as Slot, earlier);
}

/**
 * The likely actions of the player's short list that name a thing: alone, with words that a rule suggests, or with one
 * of `others`. The likeliest come first. It tells no secret, and does not look at the rest of what is in scope.
 */
export function likelyActions(player: Entity, thing: Entity, others: readonly Entity[] = []): LikelyAction[] {
  const found = new Map<string, LikelyAction>();
  const consider = ({ verb, wordings }: Form, nouns: readonly unknown[], words = ""): void => {
    const appeal = call("appeal", player, verb, nouns) ?? USUAL_APPEAL;
    if (appeal <= USUAL_APPEAL) return;
    const wording = wordings.find(
      (one) => isOpenTo(player, one) && one.slots.every((slot, at) => takes(slot, nouns[at])),
    );
    if (wording === undefined || !isWorthTrying({ actor: player, verb, nouns }, player)) return;
    const phrases = nouns.map((noun) =>
      noun === thing || (isEntity(noun) && !words) ? nameOf(noun as Entity) : words,
    );
    const line = lineFor(wording, phrases);
    const label = lineFor(
      wording,
      phrases.map((phrase, at) => (nouns[at] === thing ? "" : phrase)),
    );
    found.set(line, { actor: player, verb, nouns, appeal, line, label });
  };
  for (const form of formsShaped("thing")) consider(form, [thing]);
  for (const form of formsShaped("thing,words")) {
    for (const { noun, phrase } of suggested(player, form, [thing])) consider(form, [thing, noun], phrase);
  }
  const [entries, isAmongOthers] = [others.length > 0 ? entriesFor([thing]) : [], others.includes(thing)];
  for (const other of others) {
    // In a click's line, any words that fit the thing mean the thing.
    if (fitting(entries, nameWordsIn(nameOf(other))).entries.length > 0) continue;
    for (const form of formsShaped("thing,thing")) {
      consider(form, [thing, other]);
      if (!isAmongOthers) consider(form, [other, thing]);
    }
  }
  return [...found.values()].sort((one, other) => other.appeal - one.appeal || (one.line < other.line ? -1 : 1));
}

/** Each way of typing a line as far as its first slot. */
function beginningsOf({ line: { elements } }: Wording): string[] {
  let beginnings = [""];
  for (const element of elements) {
    if (element.kind !== "literal") break;
    const longer = beginnings.flatMap((begun) => element.words.map((word) => `${begun} ${word}`.trim()));
    beginnings = element.isOptional ? [...beginnings, ...longer] : longer;
  }
  return beginnings.filter(Boolean);
}

/** What the player's list puts after each verb that takes words and no thing, such as the name of a card. */
export function namesToSuggest(player: Entity): Names[] {
  return formsShaped("words").flatMap((form) => {
    const isListed = ({ noun }: Filler): boolean => {
      const action = asCommand({ actor: player, verb: form.verb, nouns: [noun] });
      return !(action instanceof Rejection) && isWorthTrying(action, player);
    };
    const names = suggested(player, form, []).flatMap((filler) => (isListed(filler) ? filler.phrase : []));
    if (names.length === 0) return [];
    const after = form.wordings.filter((wording) => isOpenTo(player, wording)).flatMap(beginningsOf);
    return after.length > 0 ? { after, names: names.sort() } : [];
  });
}

// Tells of each action once, in the order done, whichever of its rules has the words.
import { kernel, say } from "../rules/ambient.ts";
import { Said, type Speech, type TextLine } from "../rules/speech.ts";
import { tell } from "../text/prose.ts";
import type { Entity } from "../world/entity.ts";
import { type Savepoint, TransientEntry } from "../world/journal.ts";
import { wasSeenSince } from "./shared/onlookers.ts";
import { sharing } from "./shared/players.ts";

/** What has been told of an action so far. */
export interface Narration {
  /** @internal The arguments of the dispatch that has been narrated, whose later reports are therefore dropped. */
  narrated: object | undefined;
  /** @internal Where that narration began. */
  began: Savepoint;
  /** @internal What `narrateEarly` has said, until a report takes its place. */
  draft: readonly Said[] | undefined;
  /** @internal */
  announcement: Said | undefined;
  /** @internal Its report or, until it has one, that of the action which it has turned into. Kept only where `act` is used. */
  account: Account | undefined;
}

export interface Account {
  readonly lines: readonly Said[];
  /** The place in the load order of the last module to have a hand in it. */
  readonly order: number;
  /** The arguments of the dispatch whose given turned one action into the other. */
  readonly turnedIn?: object | undefined;
}

interface Narrated extends Narration {
  readonly actor: Entity;
  readonly isImplicit: boolean;
  readonly isQuiet: boolean;
}

export function narrateOnce(action: Narrated | undefined, speech: Speech): void {
  const { dispatch: frame, journal } = kernel("narrate");
  if (action === undefined) tellOf(action, speech);
  if (action === undefined || action.isQuiet) return;
  if (action.narrated === frame?.args) {
    const shared = sharing();
    if (action.draft?.length) replaceDraft(action, action.draft, speech);
    // If the game's own report reached no onlooker, they read the library's.
    else if (typeof IS_PAGE === "undefined" && shared && !wasSeenSince(action.began, shared.player))
      sayToAllBut(speech, action.actor, shared.player);
    return;
  }
  if (action.draft) write(action, "draft", undefined);
  action.began = journal.head;
  write(action, "narrated", frame?.args);
  const { account } = action;
  if (account === undefined) tellOf(action, speech);
  else {
    const [phase, order] = ruleNow();
    // A library's after must not tell of its own verb in place of what a game has made of it.
    const isInPlace = account.turnedIn === frame?.args && phase === "after" && order >= account.order;
    const lines = saidBy(() => (isInPlace ? replaceDraft(action, account.lines, speech) : tellOf(action, speech)));
    write(action, "account", { lines: isInPlace ? [...account.lines, ...lines] : lines, order });
  }
}

/** Once a rule has turned one action into another, the first's afters may report in the second's place. */
export function handBack(action: Narration, { lines, order }: Account): void {
  const [phase, own] = ruleNow();
  const turnedIn = phase === "given" ? kernel("act").dispatch?.args : undefined;
  write(action, "account", { lines, order: Math.max(order, own), turnedIn });
}

/** The running rule's phase, and its module's place in the load order. */
function ruleNow(): [string | undefined, number] {
  const { book, dispatch } = kernel("narrate");
  const rule = book.rules[dispatch?.rule?.rank ?? -1]?.[0];
  return [rule?.definition.phase, rule ? book.modules.indexOf(rule.module) : -1];
}

export function narrateDraft(action: Narrated | undefined, speech: Speech): void {
  const isFirst = action?.narrated !== kernel("narrate").dispatch?.args;
  const draft = saidBy(() => narrateOnce(action, speech));
  if (action && isFirst) write(action, "draft", draft);
}

/** Those whom the report does not reach keep the draft. */
function replaceDraft(action: Narrated, draft: readonly Said[], speech: Speech): void {
  for (const said of saidBy(() => tellOf(action, speech))) {
    const early = draft.find(({ line }) => line.to === said.line.to);
    if (early) write(early, "line", write(said, "line", NO_LINE));
  }
  write(action, "draft", undefined);
}

function saidBy(work: () => void): Said[] {
  const { journal } = kernel("narrate");
  const start = journal.head;
  work();
  return journal.since(start).filter((entry) => entry instanceof Said);
}

function tellOf(action: Narrated | undefined, speech: Speech): void {
  if (!action?.isImplicit) say<Speech>(speech);
  else sayToAllBut(speech, action.actor);
}

function sayToAllBut(speech: Speech, ...told: (Entity | undefined)[]): void {
  if (typeof speech !== "string") say((observer) => (told.includes(observer) ? undefined : speech(observer)));
}

export function announce(actor: Entity, words: string): Said | undefined {
  if (words === "") return undefined;
  const { journal } = kernel("An action");
  const { head } = journal;
  tell(actor, words);
  // With text off, nothing has been said.
  return journal.head === head ? undefined : (journal.head as Said);
}

/** A step that turns out to need one of its own is announced after it, so that they read in the order done. */
export function postpone(step: Narrated, early: Said): void {
  write(step, "announcement", announce(step.actor, write(early, "line", NO_LINE).text));
}

const NO_LINE: TextLine = { to: undefined, text: "" };

/** Sets a field so that a rollback puts it back, and gives what it was. */
function write<Holder, Key extends keyof Holder>(holder: Holder, key: Key, value: Holder[Key]): Holder[Key] {
  const former = holder[key];
  holder[key] = value;
  kernel("An action").journal.add(
    new TransientEntry(() => {
      holder[key] = former;
    }),
  );
  return former;
}

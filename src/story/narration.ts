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
}

interface Narrated extends Narration {
  readonly actor: Entity;
  readonly isImplicit: boolean;
  readonly isQuiet: boolean;
}

export function narrateOnce(action: Narrated | undefined, speech: Speech): void {
  const { dispatch: frame, journal } = kernel("narrate");
  if (action !== undefined) {
    if (action.isQuiet) return;
    if (action.narrated === frame?.args) {
      const shared = sharing();
      if (action.draft?.length) replaceDraft(action, action.draft, speech);
      // If the game's own report reached no onlooker, they read the library's.
      else if (shared && !wasSeenSince(action.began, shared.player)) sayToAllBut(speech, action.actor, shared.player);
      return;
    }
    if (action.draft) setDraft(action, undefined);
    action.began = journal.head;
    const { narrated } = action;
    action.narrated = frame?.args;
    onUndo(() => {
      action.narrated = narrated;
    });
  }
  tellOf(action, speech);
}

export function narrateDraft(action: Narrated | undefined, speech: Speech): void {
  const isFirst = action?.narrated !== kernel("narrate").dispatch?.args;
  const draft = saidBy(() => narrateOnce(action, speech));
  if (action && isFirst) setDraft(action, draft);
}

/** Those whom the report does not reach keep the draft. */
function replaceDraft(action: Narrated, draft: readonly Said[], speech: Speech): void {
  for (const said of saidBy(() => tellOf(action, speech))) {
    const early = draft.find(({ line }) => line.to === said.line.to);
    if (early) reword(early, reword(said, NO_LINE));
  }
  setDraft(action, undefined);
}

function setDraft(action: Narrated, draft: readonly Said[] | undefined): void {
  const former = action.draft;
  action.draft = draft;
  onUndo(() => {
    action.draft = former;
  });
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
  const line = reword(early, NO_LINE);
  onUndo(() => {
    step.announcement = early;
  });
  step.announcement = announce(step.actor, line.text);
}

const NO_LINE: TextLine = { to: undefined, text: "" };

/** Changes what has been said, and gives what it was. */
function reword(said: Said, line: TextLine): TextLine {
  const former = said.line;
  said.line = line;
  onUndo(() => {
    said.line = former;
  });
  return former;
}

function onUndo(undo: () => void): void {
  kernel("An action").journal.add(new TransientEntry(undo));
}

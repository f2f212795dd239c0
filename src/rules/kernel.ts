// All that the layers above may use of an engine's insides. The transactor, the runtime and dispatch are closed to them.
import type { ComponentType } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import type { History } from "../world/history.ts";
import type { Entry, Journal } from "../world/journal.ts";
import type { State } from "../world/state.ts";
import type { Store } from "../world/store.ts";
import type { Answer, Question, UnansweredQuestion } from "./questions.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Speech, TextLine } from "./speech.ts";

/** A transaction that was undone to ask a question, and can be run again with the answer. */
export interface PendingTransaction {
  readonly asking: UnansweredQuestion;
}

/** The innermost dispatch that is under way. */
export interface RunningDispatch {
  /** No other dispatch has this very list, so it tells one from another. */
  readonly args: readonly unknown[];
  readonly rule: { readonly rank: number } | undefined;
  /** Whether the rule at this place in the running order has called `next()`. */
  wasHandedOnBy(rule: { readonly rank: number; readonly phase: number }): boolean;
}

/** Lets a layer above decide what an id means, and who reads a message. */
export interface KernelHooks {
  /** What `world.entity` gives when its id names this entity. */
  resolve(entity: Entity): Entity | undefined;
  /** Takes the place of rendering for every observer. */
  render(speech: Speech, actor: Entity | undefined, isRefusal: boolean): TextLine[];
}

export interface Kernel {
  readonly state: State;
  readonly store: Store;
  readonly journal: Journal;
  readonly history: History;
  readonly book: Rulebook;

  readonly dispatch: RunningDispatch | undefined;
  readonly ruleId: string | null;
  /** The scene, timer or every-turn rule that is running, as a fault would name it. */
  readonly partName: string | undefined;
  /** Who plain strings are said to. */
  actor: Entity | undefined;
  hooks: KernelHooks | undefined;
  /** Picks the speech that nobody is to read, and which is therefore not rendered. */
  isSilenced: ((speech: Speech) => boolean) | undefined;
  /** Runs `work` with this as `isSilenced`. */
  silencing<Value>(isSilenced: (speech: Speech) => boolean, work: () => Value): Value;
  /** Set by a search: whether it needs text or, given one, a library's note. */
  isNeeded: ((note: ComponentType | undefined) => boolean) | undefined;
  /** Set by a search, to answer each question at once. */
  answerer: ((question: Question) => unknown) | undefined;

  /** Whether a transaction is under way. */
  readonly isOpen: boolean;
  /** Whether this is within `tentatively`, so that listeners and the undo history hear nothing yet. */
  readonly isTentative: boolean;
  /** Runs work that may span many transactions, then keeps all of it or none, as `shouldKeep` says. */
  tentatively<Value>(work: () => Value, shouldKeep: (value: Value, entries: () => Entry[]) => boolean): Value;
  /** Runs work that undoes all it does. Even a listener may write in it, and its questions take no rule's answers. */
  dryRun<Value>(work: () => Value): Value;
  /** Runs work that may commit several times. A watch's listeners hear only at its end. */
  asOneChange<Value>(work: () => Value): Value;
  /** Runs a game's code that is no rule, such as a bot, so that it too can be stopped if it is endless. */
  watched<Value>(work: () => Value): Value;
  /** Runs `work` with the arguments of each dispatch passed through `change`. */
  intercepting<Value>(change: (name: string, args: readonly unknown[]) => readonly unknown[], work: () => Value): Value;

  /** The answers that have led to the question that waits on `who`. */
  answersSoFar(who: Entity): readonly Answer[];
  /** Removes a pending question, so that others can be asked. `putQuestion` puts it back. */
  takeQuestion(who: Entity): PendingTransaction | undefined;
  putQuestion(pending: PendingTransaction): void;
}

import type { Entity } from "../world/entity.ts";
import { Fault } from "../world/fault.ts";
import type { History } from "../world/history.ts";
import { Change, type Entry, entriesUpTo, type Journal, type Savepoint } from "../world/journal.ts";
import { Emitted } from "../world/journal-entries.ts";
import type { Listeners } from "../world/listeners.ts";
import { VOLATILE } from "../world/parts.ts";
import type { State } from "../world/state.ts";
import type { Store } from "../world/store.ts";
import type { Mode } from "./dispatch.ts";
import { EngineError, LoadError } from "./errors.ts";
import type { Kernel, KernelHooks, PendingTransaction, RunningDispatch } from "./kernel.ts";
import { isAnyCopyRunning, SECOND_COPY, shareRunning } from "./other-copies.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { type Answer, AnswersSoFar, checkAnswer, type Question, UnansweredQuestion } from "./questions.ts";
import type { Rulebook } from "./rulebook.ts";
import type { Runtime } from "./runtime.ts";
import { showCall } from "./show.ts";
import type { Speech } from "./speech.ts";
import { restoreOnStop, type Watchdog, watchdog } from "./stopping.ts";
import { Verdict } from "./verdict.ts";

/** What a transaction is to do. For `engine.transact`, the only argument is the function to run. */
export interface Work {
  readonly mode: Mode | "transact";
  readonly name: string;
  readonly args: readonly unknown[];
}

interface Pending extends PendingTransaction {
  readonly work: Work;
  readonly actor: Entity | undefined;
}

/** A committed transaction, whose events may not have been sent yet. */
interface Commit {
  readonly head: Entry;
  readonly emitted: readonly Emitted[] | undefined;
}

function entriesOf(commits: readonly Commit[]): Entry[] {
  const entries: Entry[] = [];
  for (const { head } of commits) for (const entry of entriesUpTo(head, null)) entries.push(entry);
  return entries;
}

const ASKED = new Verdict("ASKED");

// Rules are synchronous, so "the engine that is running" needs no more than a variable.
let running: Transactor | undefined;
restoreOnStop(
  () => running,
  (was) => {
    running = was;
  },
);
shareRunning(() => running !== undefined);

/** For a handle that is called as a file loads, where the handle itself was wanted. */
export function refuseEarlyCall(id: string): void {
  if (running !== undefined || isAnyCopyRunning()) return;
  throw new Error(
    `The handle of "${id}" was called outside a rule, where there is no entity to give. In a guard or a declaration, leave out the (). From a program, use engine.require("${id}").`,
  );
}

/** The transactor whose rule or listener is calling `what`. */
export function current(what: string): Transactor {
  if (running !== undefined) return running;
  if (isAnyCopyRunning()) throw new LoadError(`The code that calls ${what} ${SECOND_COPY}`);
  throw new Error(
    `${what} can only be used while a rule or engine.transact is running. Outside, use the engine's methods.`,
  );
}

/** Marks whatever is being tracked as depending on more than the world. */
export function noteVolatile(about?: string): void {
  running?.store.reads?.add(VOLATILE, about);
}

/** Notes that the running rule, if there is one, has made this verdict and must return it. */
export function made(verdict: Verdict): Verdict {
  const frame = running?.runtime.frame;
  if (frame) frame.made ??= verdict;
  return verdict;
}

/** Runs `work` as it would run while a game loads, when no engine is running. */
export function outsideRules<Value>(work: () => Value): Value {
  const outer = running;
  running = undefined;
  try {
    return work();
  } finally {
    running = outer;
  }
}

/** Opens the outermost transaction, and commits it, undoes it, or holds it until a question is answered. */
export class Transactor implements Kernel {
  readonly state: State;
  readonly store: Store;
  readonly journal: Journal;
  readonly book: Rulebook;
  isOpen = false;
  isNeeded: Kernel["isNeeded"] = undefined;
  answerer: Kernel["answerer"] = undefined;
  /** By who is asked, the latest last. */
  readonly pending = new Map<Entity, Pending>();
  /** Told when transactions have been kept for good: first of each, and then that all are done with. */
  watches: { noteChange(): void; tell(): void } | undefined = undefined;
  /** While `tentatively` runs, what has been committed. */
  private held: Commit[] | undefined = undefined;
  private interview: AnswersSoFar | undefined = undefined;
  private isMidChange = false;

  constructor(
    readonly runtime: Runtime,
    readonly history: History,
    readonly listeners: Listeners,
  ) {
    this.state = runtime.state;
    this.store = runtime.store;
    this.journal = runtime.journal;
    this.book = runtime.book;
  }

  get dispatch(): RunningDispatch | undefined {
    return this.runtime.frame;
  }

  get ruleId(): string | null {
    return this.runtime.ruleId;
  }

  get partName(): string | undefined {
    return this.runtime.part?.name;
  }

  get actor(): Entity | undefined {
    return this.runtime.actor;
  }

  set actor(actor: Entity | undefined) {
    this.runtime.actor = actor;
  }

  get hooks(): KernelHooks | undefined {
    return this.runtime.hooks;
  }

  set hooks(hooks: KernelHooks | undefined) {
    this.runtime.hooks = hooks;
  }

  get isSilenced(): Kernel["isSilenced"] {
    return this.runtime.isSilenced;
  }

  set isSilenced(isSilenced: Kernel["isSilenced"]) {
    this.runtime.isSilenced = isSilenced;
  }

  silencing<Value>(isSilenced: (speech: Speech) => boolean, work: () => Value): Value {
    const { runtime } = this;
    const outer = runtime.isSilenced;
    runtime.isSilenced = isSilenced;
    try {
      return work();
    } finally {
      runtime.isSilenced = outer;
    }
  }

  get isTentative(): boolean {
    return this.held !== undefined;
  }

  /** Gives the result or, for a domain failure, a verdict. Throws an engine failure. */
  run(mode: Work["mode"], name: string, args: readonly unknown[]): unknown {
    if (this.isOpen && running === this) return this.runtime.dispatch(mode, name, args);
    const result = this.enter(mode, name, args);
    if (this.journal.head !== null && !this.isOpen) this.commit();
    return result;
  }

  attempt(work: Work): Outcome {
    const { journal } = this.runtime;
    const savepoint = journal.head;
    let result: unknown;
    let outcome: Outcome;
    try {
      result = this.enter(work.mode, work.name, work.args);
      outcome = this.outcome(work, result, savepoint);
    } catch (error) {
      if (this.isOpen || !(error instanceof EngineError)) throw error;
      return { ok: false, text: "", failure: error.failure };
    }
    if (!this.isOpen) this.commit();
    else if (result instanceof Verdict && result.code === "REFUSED") journal.rollBack(savepoint);
    return outcome;
  }

  tentatively<Value>(work: () => Value, shouldKeep: (value: Value, entries: () => Entry[]) => boolean): Value {
    const { journal, state } = this.runtime;
    if (this.isOpen) {
      const savepoint = journal.head;
      const value = work();
      if (!shouldKeep(value, () => journal.since(savepoint))) journal.rollBack(savepoint);
      return value;
    }
    const { held: outer, pending } = this;
    const { step } = state;
    const held: Commit[] = [];
    const waiting = pending.size === 0 ? [] : [...pending];
    let isKept = false;
    this.held = held;
    try {
      const value = work();
      isKept = shouldKeep(value, () => entriesOf(held));
      return value;
    } finally {
      this.held = outer;
      if (isKept) {
        for (const { head, emitted } of held) this.release(head, emitted);
        this.tellWatches();
      } else {
        for (const { head } of held.reverse()) journal.takeBack(head);
        state.step = step;
        if (pending.size > 0) pending.clear();
        for (const [who, question] of waiting) pending.set(who, question);
      }
    }
  }

  dryRun<Value>(work: () => Value): Value {
    const { listeners, interview } = this;
    const { isNotifying } = listeners;
    listeners.isNotifying = false;
    this.interview = undefined;
    try {
      return work();
    } finally {
      listeners.isNotifying = isNotifying;
      this.interview = interview;
    }
  }

  asOneChange<Value>(work: () => Value): Value {
    if (this.watches === undefined || this.isOpen || this.isMidChange) return work();
    this.isMidChange = true;
    try {
      return work();
    } finally {
      this.isMidChange = false;
      this.tellWatches();
    }
  }

  watched<Value>(work: () => Value): Value {
    try {
      return watchdog ? watchdog.run(this, work) : work();
    } finally {
      // No transaction is open, so nothing else will clear the error that stopping a rule leaves.
      this.journal.fatalError = undefined;
    }
  }

  intercepting<Value>(change: Parameters<Kernel["intercepting"]>[0], work: () => Value): Value {
    const { runtime } = this;
    const { dispatch } = runtime;
    runtime.dispatch = (mode, name, args) => dispatch.call(runtime, mode, name, change(name, args));
    try {
      return work();
    } finally {
      Reflect.deleteProperty(runtime, "dispatch");
    }
  }

  /** The runtime, for `what` to write through. */
  writing(what: string): Runtime {
    const { fatalError } = this.runtime.journal;
    // A rule that is about to be stopped from outside must not be in the middle of a write.
    if (fatalError !== undefined) throw fatalError;
    if (!this.listeners.isNotifying) return this.runtime;
    const fault = new Fault(
      "INVALID_WRITE",
      `A listener cannot write, so it cannot use ${what}. React with an @on rule.`,
    );
    if (this.isOpen) this.runtime.journal.abort(fault);
    throw fault;
  }

  ask(question: Question): unknown {
    const { journal } = this.writing("ask");
    if (this.answerer) return this.answerer(question);
    this.interview ??= new AnswersSoFar([]);
    return this.interview.ask(question, journal);
  }

  waitingOn(who: Entity | undefined): Pending | undefined {
    if (this.pending.size === 0) return undefined;
    return who === undefined ? [...this.pending.values()].at(-1) : this.pending.get(who);
  }

  answersSoFar(who: Entity): readonly Answer[] {
    return this.pending.get(who)?.asking.answers ?? [];
  }

  takeQuestion(who: Entity): Pending | undefined {
    const pending = this.pending.get(who);
    this.pending.delete(who);
    return pending;
  }

  putQuestion(pending: PendingTransaction): void {
    this.pending.set(pending.asking.question.who, pending as Pending);
  }

  answer(choice: unknown, who: Entity | undefined): Outcome {
    const waiting = this.waitingOn(who);
    if (waiting === undefined) throw new Error("No question is waiting for an answer.");
    const { question, answers } = waiting.asking;
    this.interview = new AnswersSoFar([...answers, checkAnswer(question, choice)]);
    this.pending.delete(question.who);
    return this.runtime.actingAs(waiting.actor, () => this.attempt(waiting.work));
  }

  /** Dispatches as the running engine. The journal is left for the caller to read and, if outermost, commit. */
  private enter(mode: Work["mode"], name: string, args: readonly unknown[]): unknown {
    if (this.isOpen) return this.reenter(mode, name, args);
    const outer = running;
    running = this;
    this.isOpen = true;
    try {
      return watchdog ? this.dispatchWatched(watchdog, mode, name, args) : this.runtime.dispatch(mode, name, args);
    } catch (error) {
      return this.abandon(mode, name, args, error);
    } finally {
      running = outer;
      this.isOpen = false;
      this.interview = undefined;
    }
  }

  /** Within its own transaction, though another engine's may have been opened since. */
  private reenter(mode: Work["mode"], name: string, args: readonly unknown[]): unknown {
    const outer = running;
    running = this;
    try {
      return this.runtime.dispatch(mode, name, args);
    } finally {
      running = outer;
    }
  }

  /** Apart from `enter`, where a closure would slow every transaction. */
  private dispatchWatched(by: Watchdog, mode: Work["mode"], name: string, args: readonly unknown[]): unknown {
    return by.run(this, () => this.runtime.dispatch(mode, name, args));
  }

  private abandon(mode: Work["mode"], name: string, args: readonly unknown[], error: unknown): Verdict {
    const { journal, actor } = this.runtime;
    journal.rollBack(null);
    journal.fatalError = undefined;
    if (!(error instanceof UnansweredQuestion)) throw error;
    const { who } = error.question;
    this.pending.delete(who);
    this.pending.set(who, { asking: error, work: { mode, name, args }, actor });
    return ASKED;
  }

  private outcome(work: Work, result: unknown, savepoint: Savepoint): Outcome {
    const { journal, actor } = this.runtime;
    return outcomeOf(result, journal.since(savepoint), actor, (verdict) => this.explain(work, verdict));
  }

  private explain(work: Work, { code, rule }: Verdict): string {
    if (code === "ASKED")
      return `Waiting for "${this.waitingOn(undefined)?.asking.question.who}" to answer a question.`;
    if (code !== "UNHANDLED") return `${code === "STOPPED" ? "Stopped" : "Refused"} by "${rule ?? "the transaction"}".`;
    if (work.mode === "transact") return "The transaction passed.";
    return `No rule handled ${showCall(work.name, work.args)}.${this.runtime.book.hint(work.name, work.args.length)}`;
  }

  private commit(): void {
    const { journal, state } = this.runtime;
    const { head } = journal;
    if (head === null) return;
    journal.head = null;
    this.runtime.writer.unheard = 0;
    let isStep = false;
    let emitted: Emitted[] | undefined;
    for (let entry: Savepoint = head; entry !== null; entry = entry.previous) {
      if (entry instanceof Change) isStep = true;
      else if (entry instanceof Emitted) {
        emitted ??= [];
        emitted.push(entry);
      }
    }
    if (isStep) state.step++;
    this.release(head, emitted?.reverse());
    this.tellWatches();
  }

  private release(head: Entry, emitted: readonly Emitted[] | undefined): void {
    if (this.held !== undefined) {
      this.held.push({ head, emitted });
      return;
    }
    this.history.keep(head);
    this.watches?.noteChange();
    if (emitted) this.notify(emitted);
  }

  /** Their listeners may write, so they wait until every commit is in the history and every event has been sent. */
  private tellWatches(): void {
    if (this.watches === undefined || this.isMidChange) return;
    if (this.held === undefined && !this.listeners.isNotifying) this.watches.tell();
  }

  /** Listeners may read through the plain imports, so this engine is the running one for them too. */
  private notify(emitted: readonly Emitted[]): void {
    const outer = running;
    running = this;
    try {
      this.listeners.notify(emitted);
    } finally {
      running = outer;
    }
  }
}

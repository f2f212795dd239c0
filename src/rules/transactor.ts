import type { Entity } from "../world/entity.ts";
import { Emitted } from "../world/entries.ts";
import { Fault } from "../world/fault.ts";
import type { History } from "../world/history.ts";
import { Change, type Savepoint } from "../world/journal.ts";
import type { Listeners } from "../world/listeners.ts";
import { EngineError } from "./errors.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { type Answer, Asking, checkAnswer, Interview, type Question } from "./questions.ts";
import type { Runtime } from "./runtime.ts";
import { showCall } from "./show.ts";
import { Verdict } from "./verdict.ts";
import type { Mode } from "./dispatch.ts";

/** What a transaction is to do: a dispatch, or the function given to `engine.transact`. */
export type Work = { readonly mode: Mode; readonly name: string; readonly args: readonly unknown[] } | (() => unknown);

interface Pending {
  readonly asking: Asking;
  readonly work: Work;
  readonly actor: Entity | undefined;
}

const ASKED = new Verdict("ASKED");

// Rules are synchronous, so "the engine that is running" needs no more than a variable.
let running: Transactor | undefined;

/** The transactor whose rule or listener is calling `what`. */
export function current(what: string): Transactor {
  if (running !== undefined) return running;
  throw new Error(`${what} can only be used while a rule or engine.transact is running. Outside, use the engine's methods.`);
}

/** Opens the outermost transaction, and commits it, undoes it, or puts it by until a question is answered. */
export class Transactor {
  isOpen = false;
  /** By who is asked, the latest last. */
  readonly pending = new Map<Entity, Pending>();
  private interview: Interview | undefined = undefined;

  constructor(
    readonly runtime: Runtime,
    readonly history: History,
    readonly listeners: Listeners,
  ) {}

  /** Gives the result or, for a domain failure, a verdict. Throws an engine failure. */
  run(work: Work): unknown {
    const outer = running;
    running = this;
    try {
      if (this.isOpen) return this.do(work);
      const result = this.open(work);
      if (this.runtime.journal.head !== null) this.commit();
      return result;
    } finally {
      running = outer;
    }
  }

  /** As `run`, for a rule or listener of this engine. */
  nest(mode: Mode, name: string, args: readonly unknown[]): unknown {
    return this.isOpen ? this.runtime.dispatch(mode, name, args) : this.run({ mode, name, args });
  }

  attempt(work: Work): Outcome {
    const outer = running;
    running = this;
    try {
      return this.isOpen ? this.attemptNested(work) : this.attemptOutermost(work);
    } finally {
      running = outer;
    }
  }

  /** The runtime, for `what` to write through. */
  writing(what: string): Runtime {
    if (!this.listeners.isNotifying) return this.runtime;
    const fault = new Fault("INVALID_WRITE", `A listener cannot write, so it cannot use ${what}. React with an @on rule.`);
    if (this.isOpen) this.runtime.journal.abort(fault);
    throw fault;
  }

  ask(question: Question): unknown {
    const { journal } = this.writing("ask");
    this.interview ??= new Interview([]);
    return this.interview.ask(question, journal);
  }

  waitingOn(who: Entity | undefined): Pending | undefined {
    return who === undefined ? [...this.pending.values()].at(-1) : this.pending.get(who);
  }

  answer(choice: unknown, who: Entity | undefined): Outcome {
    const waiting = this.waitingOn(who);
    if (waiting === undefined) throw new Error("No question is waiting for an answer.");
    const { question, answers } = waiting.asking;
    this.interview = new Interview([...answers, checkAnswer(question, choice)]);
    this.pending.delete(question.who);
    return this.runtime.actingAs(waiting.actor, () => this.attempt(waiting.work));
  }

  private do(work: Work): unknown {
    const { runtime } = this;
    return typeof work === "function" ? runtime.transact(work) : runtime.dispatch(work.mode, work.name, work.args);
  }

  private open(work: Work): unknown {
    this.isOpen = true;
    try {
      return this.do(work);
    } catch (error) {
      return this.abandon(work, error);
    } finally {
      this.isOpen = false;
      this.interview = undefined;
      this.runtime.writer.hasRecorded = false;
    }
  }

  private abandon(work: Work, error: unknown): Verdict {
    const { journal, actor } = this.runtime;
    journal.rollBack(null);
    journal.doom = undefined;
    if (!(error instanceof Asking)) throw error;
    const { who } = error.question;
    this.pending.delete(who);
    this.pending.set(who, { asking: error, work, actor });
    return ASKED;
  }

  private attemptNested(work: Work): Outcome {
    const { journal } = this.runtime;
    const savepoint = journal.head;
    const outcome = this.outcome(work, this.do(work), savepoint);
    if (!outcome.ok && outcome.failure.code === "REFUSED") journal.rollBack(savepoint);
    return outcome;
  }

  private attemptOutermost(work: Work): Outcome {
    let outcome: Outcome;
    try {
      outcome = this.outcome(work, this.open(work), null);
    } catch (error) {
      if (error instanceof EngineError) return { ok: false, text: "", failure: error.failure };
      throw error;
    }
    this.commit();
    return outcome;
  }

  private outcome(work: Work, result: unknown, savepoint: Savepoint): Outcome {
    const { journal, actor } = this.runtime;
    return outcomeOf(result, journal.since(savepoint), actor, (verdict) => this.explain(work, verdict));
  }

  private explain(work: Work, { code, rule }: Verdict): string {
    if (code === "ASKED") return `Waiting for "${this.waitingOn(undefined)?.asking.question.who}" to answer a question.`;
    if (code !== "UNHANDLED") return `${code === "STOPPED" ? "Stopped" : "Refused"} by "${rule ?? "the transaction"}".`;
    if (typeof work === "function") return "The transaction passed.";
    return `No rule handled ${showCall(work.name, work.args)}.${this.runtime.book.hint(work.name, work.args.length)}`;
  }

  private commit(): void {
    const { journal, state } = this.runtime;
    const { head } = journal;
    if (head === null) return;
    journal.head = null;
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
    this.history.keep(head);
    if (emitted) this.listeners.notify(emitted.reverse());
  }
}

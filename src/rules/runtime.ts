import type { Entity } from "../world/entity.ts";
import { Recorded } from "../world/facts.ts";
import { Fault } from "../world/fault.ts";
import type { Journal, Savepoint } from "../world/journal.ts";
import type { State } from "../world/state.ts";
import type { Store } from "../world/store.ts";
import { Writer } from "../world/writer.ts";
import { Dispatch, type Mode } from "./dispatch.ts";
import { EngineError } from "./errors.ts";
import { refusePromise } from "./pattern.ts";
import { Asking } from "./questions.ts";
import type { Rulebook } from "./rulebook.ts";
import { A_REFUSAL, type Line, Observer, render, Said, type Speech } from "./speech.ts";
import { Table } from "./table.ts";
import type { Tracer } from "./tracer.ts";
import { pass, Verdict } from "./verdict.ts";

const MAX_DEPTH = 500;
/** How many facts the reactions to one dispatch may go on to record: so many, and more for each of its own. */
const MAX_FOLLOWING_FACTS = 100_000;
const FOLLOWING_FACTS_EACH = 100;

const NO_RULES = new Table(0);

/** Runs dispatches inside an open transaction, each as a savepoint. */
export class Runtime {
  readonly journal: Journal;
  readonly store: Store;
  readonly writer: Writer;
  /** The innermost dispatch; none directly inside `engine.transact`. */
  frame: Dispatch | undefined;
  /** Who plain strings are said to. */
  actor: Entity | undefined;
  tracer: Tracer | undefined;
  #depth = 0;
  #runs = 0;

  constructor(
    readonly state: State,
    readonly book: Rulebook,
  ) {
    this.journal = state.journal;
    this.store = state.store;
    this.writer = new Writer(state);
  }

  /** Gives the result or, for a domain failure, a verdict. */
  dispatch(mode: Mode, name: string, args: readonly unknown[]): unknown {
    const table = this.book.table(name, args.length);
    if (this.tracer) return this.tracer.dispatch(this, mode, name, table ?? NO_RULES, args);
    return table === undefined ? pass : this.run(new Dispatch(this, table, args), mode);
  }

  /** Runs a dispatch, or a function as if it were a rule, and keeps or undoes what it did. */
  run(work: Dispatch | (() => unknown), mode: Mode): unknown {
    const { journal, frame } = this;
    const savepoint = journal.head;
    const { recordings } = this.writer;
    const isDispatch = typeof work !== "function";
    if (isDispatch) this.frame = work;
    try {
      if (++this.#depth > MAX_DEPTH) this.#runAway(frame);
      const result = isDispatch ? work.perform(mode) : this.#perform(work);
      if (result instanceof Verdict && result.code !== "STOPPED") {
        journal.rollBack(savepoint);
        if (result.lines) this.#add(result.lines, A_REFUSAL);
      } else if (this.writer.recordings !== recordings && mode !== "react") {
        this.#react(savepoint);
      }
      return result;
    } catch (error) {
      throw this.#blame(error);
    } finally {
      this.#depth--;
      this.frame = frame;
    }
  }

  actingAs<Result>(actor: Entity | undefined, work: () => Result): Result {
    const outer = this.actor;
    this.actor = actor;
    try {
      return work();
    } finally {
      this.actor = outer;
    }
  }

  say(speech: Speech): readonly Line[] {
    const lines = this.#render(speech);
    this.#add(lines, this.frame?.run ?? 0);
    return lines;
  }

  /** Renders a fresh verdict. One that comes from a nested dispatch keeps its words and its rule. */
  takeUp(verdict: Verdict, rule: string | null): Verdict {
    const { code, speech, lines } = verdict;
    if (lines !== undefined) return verdict;
    const said = speech === undefined ? [] : code === "STOPPED" ? this.say(speech) : this.#render(speech);
    return new Verdict(code, undefined, said, rule);
  }

  nextRun(): number {
    this.#runs = (this.#runs + 1) & 0x3fffffff;
    return this.#runs;
  }

  /** A guard may dispatch, and be refused, but must leave nothing behind. */
  afterGuard(savepoint: Savepoint): void {
    const { journal } = this;
    if (journal.doom) throw journal.doom;
    if (journal.head === savepoint) return;
    if (!journal.since(savepoint).every((entry) => entry instanceof Said && entry.by === A_REFUSAL)) {
      throw new Fault("GUARD_WROTE", "A guard wrote, said something or drew a random number. Guards may only read.");
    }
    journal.rollBack(savepoint);
  }

  #perform(work: () => unknown): unknown {
    const result = work();
    if (this.journal.doom) throw this.journal.doom;
    if (typeof result !== "object") return result;
    refusePromise(result, "A transaction");
    return result instanceof Verdict && result !== pass ? this.takeUp(result, this.frame?.rule?.id ?? null) : result;
  }

  #render(speech: Speech): Line[] {
    return render(speech, this.actor, this.store.holders(Observer.key).list().slice());
  }

  #add(lines: readonly Line[], by: number): void {
    for (const line of lines) this.journal.add(new Said(line, by));
  }

  /** Runs the `@on` rules for each fact recorded since `savepoint`, then for the facts that they record. */
  #react(savepoint: Savepoint): void {
    const { journal, book } = this;
    let allowance: number | undefined;
    for (let seen = savepoint; book.reactions.size > 0 && seen !== journal.head; ) {
      const unheard = journal.since(seen).filter((entry): entry is Recorded => entry instanceof Recorded && !entry.isHeard);
      seen = journal.head;
      allowance ??= MAX_FOLLOWING_FACTS + FOLLOWING_FACTS_EACH * unheard.length;
      for (const entry of unheard) {
        const { fact } = entry;
        entry.isHeard = true;
        if (allowance-- === 0) {
          const fault = new Fault("RUNAWAY_RECURSION", `Reactions keep recording "${fact.type}" without end.`);
          throw new EngineError(fault, fact.rule);
        }
        const table = book.reactions.get(fact.type);
        if (table === undefined) continue;
        if (this.tracer) this.tracer.dispatch(this, "react", fact.type, table, [fact]);
        else this.run(new Dispatch(this, table, [fact]), "react");
      }
    }
  }

  #runAway(caller: Dispatch | undefined): never {
    const fault = new Fault("RUNAWAY_RECURSION", `Runaway recursion: dispatches are nested more than ${MAX_DEPTH} deep.`);
    throw new EngineError(fault, caller?.rule?.id ?? null);
  }

  /** The first thing to go wrong is the one reported, under the innermost rule. */
  #blame(error: unknown): Error {
    const { journal } = this;
    const first = journal.doom ?? error;
    const isSettled = first instanceof EngineError || first instanceof Asking;
    journal.doom = isSettled ? first : new EngineError(first, this.frame?.rule?.id ?? null);
    return journal.doom;
  }
}

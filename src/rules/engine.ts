import type { ComponentType, EventType, FactType, Link } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import type { Fact, FactFilter } from "../world/facts.ts";
import { History } from "../world/history.ts";
import { type Listener, type ListenerErrorHandler, Listeners } from "../world/listeners.ts";
import { restoreSnapshot, type Snapshot, takeSnapshot } from "../world/snapshot.ts";
import { State } from "../world/state.ts";
import { type Acts, orElse, type World, world } from "./ambient.ts";
import { type Odds, odds } from "./chance.ts";
import type { AnyChanceTable, ChanceTable } from "./chance-table.ts";
import type { Guard } from "./guards.ts";
import type { Kernel } from "./kernel.ts";
import type { Expansion, LoadedModule, Module } from "./module.ts";
import type { Outcome } from "./outcome.ts";
import type { Question } from "./questions.ts";
import { Rulebook } from "./rulebook.ts";
import { Runtime } from "./runtime.ts";
import type { ArgumentsOf, FunctionName, ResultOf } from "./signatures.ts";
import { Observer } from "./speech.ts";
import { type Traced, traced } from "./tracer.ts";
import { Transactor } from "./transactor.ts";
import type { Verdict } from "./verdict.ts";
import { type Watched, Watches } from "./watch.ts";

export interface EngineOptions {
  readonly modules: readonly Module[];
  /** A whole number. The default is 0. */
  readonly seed?: number;
  /** How many checkpoints `undo` can go back through. The default is 1,000. */
  readonly undoLimit?: number;
  /** Told of what a listener throws. The default is `console.error`. */
  readonly onListenerError?: ListenerErrorHandler;
  /** @internal Another engine's rulebook, to use in place of loading the modules. */
  readonly book?: Rulebook;
  /** @internal Those that it starts with, if its modules were read with `ClassInstances`. */
  readonly instances?: readonly object[];
}

/** A world and the rules over it. Engines share no state. */
export class RuleEngine implements World {
  /** In load order. */
  readonly modules: readonly LoadedModule[];
  readonly #state: State;
  readonly #runtime: Runtime;
  readonly #transactor: Transactor;
  readonly #onListenerError: ListenerErrorHandler;
  #watches: Watches | undefined;
  /** @internal */
  readonly kernel: Kernel;

  /** @internal */
  constructor(options: EngineOptions, expand: Expansion) {
    const { modules, seed = 0, undoLimit = 1000, onListenerError = logListenerError, instances = [] } = options;
    const book = options.book ?? new Rulebook(modules, expand);
    const state = new State(seed, book);
    state.declare(Observer);
    for (const [name, component] of book.vocabulary.components) state.declare(component, name);
    for (const type of book.vocabulary.facts.values()) state.meetFact(type);
    this.modules = book.modules;
    this.#state = state;
    this.#runtime = new Runtime(state, book, [...instances]);
    this.#transactor = new Transactor(this.#runtime, new History(state, undoLimit), new Listeners(onListenerError));
    this.kernel = this.#transactor;
    this.#onListenerError = onListenerError;
  }

  call<Name extends FunctionName>(name: Name, ...args: ArgumentsOf<Name>): ResultOf<Name> | undefined {
    return orElse(this.#transactor.run("call", name, args), undefined);
  }

  stack<Name extends FunctionName>(name: Name, ...args: ArgumentsOf<Name>): ResultOf<Name>[] {
    return orElse(this.#transactor.run("stack", name, args), []);
  }

  actStack<Name extends FunctionName>(name: Name, ...args: ArgumentsOf<Name>): Acts<Name> {
    return orElse(this.#transactor.run("actStack", name, args), []);
  }

  attempt<Name extends FunctionName>(name: Name, ...args: ArgumentsOf<Name>): Outcome<ResultOf<Name>> {
    return this.#transactor.attempt({ mode: "call", name, args }) as Outcome<ResultOf<Name>>;
  }

  /** Runs `work` as a rule would be run, with `tx`, `world` and the rest to hand. */
  transact<const Result>(work: () => Result): Result extends Verdict ? undefined : Result {
    return orElse(this.#transactor.run("transact", "", [work]), undefined as never);
  }

  /** Runs `work` with `actor` as the one whose text outcomes hold. */
  actingAs<Result>(actor: Entity, work: () => Result): Result {
    return this.#runtime.actingAs(actor, work);
  }

  get step(): number {
    // `world.step` notes that it was read.
    return this.#state.store.reads ? this.transact(() => world.step) : this.#state.step;
  }

  entity(id: string): Entity | undefined {
    return this.#state.store.find(id);
  }

  exactly(id: string): Entity | undefined {
    return this.entity(id);
  }

  require(id: string): Entity {
    return this.entity(id) ?? this.transact(() => world.require(id));
  }

  query(...guards: Guard[]): Entity[] {
    return this.transact(() => world.query(...guards));
  }

  related(relation: ComponentType<Link>, target: Entity): Entity[] {
    return this.transact(() => world.related(relation, target));
  }

  facts<Data>(type?: FactType<Data>, filter?: FactFilter): Fact<Data>[] {
    return this.transact(() => world.facts(type, filter));
  }

  /** Tells `listener` of each such event after its transaction commits. Gives a function that stops it. */
  on<Data>(type: EventType<Data>, listener: Listener<Data>): () => void {
    return this.#transactor.listeners.add(type, listener as Listener);
  }

  /** Follows what `read` gives, which is run as a rule would be, and again only when something that it read has changed. */
  watch<Value>(read: () => Value): Watched<Value>;
  watch<Value>(read: () => Value, listener?: unknown): Watched<Value> {
    if (listener) throw new TypeError("Write engine.watch(read).subscribe(listener).");
    this.#watches ??= new Watches(this, (error) => this.#onListenerError(error, { type: "watch", data: {} }));
    this.#transactor.watches = this.#watches;
    return this.#watches.add(read);
  }

  /** The question that waits on `who`, or the latest of all. */
  question(who?: Entity): Question | undefined {
    return this.#transactor.waitingOn(who)?.asking.question;
  }

  /** Runs the dispatch that asked again, with this answer added to those so far. */
  answer(choice: unknown, who?: Entity): Outcome {
    this.#requireRest("answer");
    return this.#transactor.answer(choice, who);
  }

  /** Drops a question. What asked it has already been undone. */
  dismiss(who?: Entity): void {
    const question = this.question(who);
    if (question) this.#transactor.pending.delete(question.who);
  }

  snapshot(): Snapshot {
    return takeSnapshot(this.#state);
  }

  /** Returns to a snapshot, dropping checkpoints and questions. A bad one throws and changes nothing. */
  restore(snapshot: Snapshot): void {
    this.restoreVerified(snapshot, undefined);
  }

  /** @internal As `restore`, but a throw from `verify`, which sees the restored world, changes nothing either. */
  restoreVerified(snapshot: Snapshot, verify: (() => void) | undefined): void {
    this.#requireRest("restore");
    if (this.#transactor.isTentative) throw new Error("engine.restore cannot be simulated.");
    restoreSnapshot(this.#state, snapshot, verify);
    this.#transactor.history.clear();
    this.#transactor.pending.clear();
    this.#refreshWatches();
  }

  /** Marks the present for `undo`. It costs nothing but the journals of the transactions that follow. */
  checkpoint(): void {
    this.#requireRest("checkpoint");
    if (!this.#transactor.isTentative) this.#transactor.history.checkpoint();
  }

  /** Returns to the latest checkpoint and uses it up, dropping questions. False if there is none. */
  undo(): boolean {
    this.#requireRest("undo");
    if (this.#transactor.isTentative || !this.#transactor.history.undo()) return false;
    this.#transactor.pending.clear();
    this.#refreshWatches();
    return true;
  }

  /** Drops every checkpoint, so that nothing so far can be undone. */
  forgetCheckpoints(): void {
    this.#requireRest("forgetCheckpoints");
    if (!this.#transactor.isTentative) this.#transactor.history.clear();
  }

  /** The entries of a chance table that could come up now. */
  odds<Args extends unknown[]>(table: ChanceTable<Args>, ...args: NoInfer<Args>): Odds[] {
    return this.transact(() => odds(table, ...args));
  }

  /** For tests: while `work` runs, this entry comes up at every roll of the table. If it cannot, that is a failure. */
  force<Result>(table: AnyChanceTable, id: string, work: () => Result): Result {
    const runtime = this.#runtime;
    const outer = runtime.forced;
    runtime.forced = new Map(outer).set(table, id);
    try {
      return work();
    } finally {
      runtime.forced = outer;
    }
  }

  /** Runs `work`, and explains every dispatch that it makes. If `brief`, rules about other entities are left out. */
  trace<Value>(work: () => Value, { brief = false } = {}): Traced<Value> {
    if (typeof IS_PAGE === "undefined") return traced(this.#runtime, work, brief);
    throw new Error("A built page cannot trace.");
  }

  #refreshWatches(): void {
    this.#watches?.noteChange();
    this.#watches?.tell();
  }

  #requireRest(method: string): void {
    if (this.#transactor.isOpen || this.#transactor.listeners.isNotifying) {
      throw new Error(`engine.${method} cannot be used from a rule or a listener.`);
    }
  }
}

const logListenerError: ListenerErrorHandler = (error, event) => {
  console.error(`A listener to "${event.type}" threw:`, error);
};

import { Entity } from "../world/entity.ts";
import { Recorded } from "../world/facts.ts";
import { Fault } from "../world/fault.ts";
import type { Journal, Savepoint } from "../world/journal.ts";
import type { State } from "../world/state.ts";
import type { Store } from "../world/store.ts";
import { Writer } from "../world/writer.ts";
import type { AnyChanceTable } from "./chance-table.ts";
import { Dispatch, type Mode, PHASES } from "./dispatch.ts";
import { EngineError, Failed } from "./errors.ts";
import type { KernelHooks } from "./kernel.ts";
import { UnansweredQuestion } from "./questions.ts";
import { render } from "./render-speech.ts";
import type { Rulebook } from "./rulebook.ts";
import { show } from "./show.ts";
import { Observer, REFUSAL_DEPTH, Said, type Speech, type TextLine } from "./speech.ts";
import { type Body, type Candidate, NO_RULES, Table } from "./table.ts";
import type { TraceStep } from "./trace.ts";
import { pass, Verdict } from "./verdict.ts";

/** Low enough to fit Node's default stack when cold and traced, with a `next()` at each level. */
const MAX_DEPTH = 256;
/** The reactions to one dispatch may go on to record this many facts, plus a share for each that it recorded. */
const MAX_FOLLOWING_FACTS = 100_000;
const FOLLOWING_FACTS_EACH = 100;

const ONLY_GIVENS = 1 << PHASES.indexOf("given");
const NOBODY: readonly Entity[] = [];

/** Its one rule calls the function that it is given. It has no id, being no author's rule. */
const TRANSACTION = new Table(1, new Map());
TRANSACTION.add({
  body: (work) => (work as () => unknown)(),
  phase: PHASES.indexOf("given"),
  rank: 0,
  id: null,
  isEvident: false,
  patterns: [{ op: "all", label: "anything", parts: [] }],
  conditions: [],
});

/** One run of something that fails alone, such as a timer. */
export class Part {
  constructor(
    private readonly ownName: string | undefined,
    /** The id of the rule, if it is one. */
    readonly rule: string | null,
    /** The dispatch that it runs in. */
    readonly frame: Dispatch | undefined,
    readonly outer: Part | undefined,
  ) {}

  /** Such as `timer "ring"`. */
  get name(): string {
    return this.ownName ?? `rule "${this.rule}"`;
  }
}

/** Takes over each dispatch while a trace is made. */
interface Tracing extends NonNullable<Journal["watcher"]> {
  readonly steps: TraceStep[];
  readonly frames: readonly Dispatch[];
  dispatch(runtime: Runtime, mode: Mode, name: string, table: Table, args: readonly unknown[]): unknown;
}

/** Runs dispatches inside an open transaction, each as a savepoint. */
export class Runtime {
  readonly journal: Journal;
  readonly store: Store;
  readonly writer: Writer;
  /** The innermost dispatch. */
  frame: Dispatch | undefined = undefined;
  /** The innermost part of the transaction that would fail alone. */
  part: Part | undefined = undefined;
  /** Who plain strings are said to. */
  actor: Entity | undefined = undefined;
  hooks: KernelHooks | undefined = undefined;
  /** Picks the speech that nobody is to read, and which is therefore not rendered. */
  isSilenced: ((speech: Speech) => boolean) | undefined = undefined;
  tracer: Tracing | undefined = undefined;
  /** For a test: by table, the entry that is to come up. */
  forced: ReadonlyMap<AnyChanceTable, string> | undefined = undefined;
  /** What `perEngine` has made so far. */
  readonly own: (object | undefined)[] = [];
  /** The rules of its own `instances` that have run so far. */
  readonly bodies: (Body | undefined)[] = [];
  private depth = 0;
  /** By depth, the dispatch that is used there. */
  private readonly dispatches: Dispatch[] = [];
  /** The rule, if any, that called `engine.transact` and answers for what it does. */
  private transactingRule: string | null = null;

  constructor(
    readonly state: State,
    readonly book: Rulebook,
    /** See `ClassInstances`. */
    readonly instances: (object | undefined)[],
  ) {
    this.journal = state.journal;
    this.store = state.store;
    this.writer = new Writer(state);
  }

  get ruleId(): string | null {
    return this.frame?.rule?.id ?? this.transactingRule;
  }

  /** The dispatches under way, the outermost first. */
  get frames(): readonly Dispatch[] {
    return this.tracer?.frames ?? this.dispatches.slice(0, this.depth);
  }

  /** Gives the result or, for a domain failure, a verdict. */
  dispatch(mode: Mode | "transact", name: string, args: readonly unknown[]): unknown {
    if (mode === "transact" || mode === "react" || this.tracer !== undefined) return this.dispatchAny(mode, name, args);
    return this.through(this.book.table(name, args.length), mode, args);
  }

  /** Apart, since V8 inlines only so much code into a rule that makes a call. */
  private dispatchAny(mode: Mode | "transact", name: string, args: readonly unknown[]): unknown {
    if (mode === "transact") return this.transact(args);
    const table = mode === "react" ? this.book.reactions.get(name) : this.book.table(name, args.length);
    return this.tracer
      ? this.tracer.dispatch(this, mode, name, table ?? NO_RULES, args)
      : this.through(table, mode, args);
  }

  private through(table: Table | undefined, mode: Mode, args: readonly unknown[]): unknown {
    const first = table?.candidates(args, this.store);
    if (first === undefined) return pass;
    if (first.isPlain && mode === "call" && table?.phases === ONLY_GIVENS) return first.body(args[0]);
    return this.run(this.begin(table as Table, args, first), mode);
  }

  /** A dispatch, which is to be run at once. */
  begin(table: Table, args: readonly unknown[], first: Candidate | undefined): Dispatch {
    return (this.dispatches[this.depth] ?? this.deepen()).begin(table, args, first);
  }

  private deepen(): Dispatch {
    const dispatch = new Dispatch(this);
    this.dispatches[this.depth] = dispatch;
    return dispatch;
  }

  /** Runs a dispatch as a savepoint, and keeps or undoes what it did. */
  run(dispatch: Dispatch, mode: Mode): unknown {
    const { frame } = this;
    const savepoint = this.journal.head;
    this.frame = dispatch;
    try {
      // Only a traced dispatch comes here with no candidate, and tracing must not change what fails.
      if (++this.depth > MAX_DEPTH && dispatch.firstCandidate()) this.throwTooDeep(frame);
      const result = dispatch.perform(mode);
      if (this.journal.head !== savepoint || typeof result === "object") this.settle(result, savepoint, mode);
      return result;
    } catch (error) {
      throw this.blame(error);
    } finally {
      this.depth--;
      this.frame = frame;
    }
  }

  /** Runs a function as if it were the only rule of a dispatch. */
  private transact(args: readonly unknown[]): unknown {
    const outer = this.transactingRule;
    this.transactingRule = this.ruleId;
    try {
      return this.run(this.begin(TRANSACTION, args, TRANSACTION.candidates(args, this.store)), "call");
    } finally {
      this.transactingRule = outer;
    }
  }

  actingAs<Result>(actor: Entity | undefined, work: () => Result): Result {
    if (actor !== undefined && !(actor instanceof Entity))
      throw new TypeError(`actingAs needs an entity, not ${show(actor)}.`);
    const outer = this.actor;
    this.actor = actor;
    try {
      return work();
    } finally {
      this.actor = outer;
    }
  }

  say(speech: Speech): readonly TextLine[] {
    const lines = this.render(speech);
    this.add(lines, this.depth);
    return lines;
  }

  /** Renders a fresh verdict. One that comes from a nested dispatch keeps its words and its rule. */
  renderVerdict(verdict: Verdict, rule: string | null): Verdict {
    const { code, speech, lines } = verdict;
    if (lines !== undefined) return verdict;
    const said = speech === undefined ? [] : code === "STOPPED" ? this.say(speech) : this.render(speech, true);
    return new Verdict(code, undefined, said, rule, verdict.reason);
  }

  /** What the running rule has said itself since `savepoint`, and the refusals that it met. */
  ownLines(savepoint: Savepoint, id: string | null): TextLine[] {
    const isOwn = ({ rule, depth }: Said): boolean => depth === REFUSAL_DEPTH || (depth === this.depth && rule === id);
    return this.journal
      .since(savepoint)
      .flatMap((entry) => (entry instanceof Said && isOwn(entry) ? [entry.line] : []));
  }

  /** A guard may dispatch, and be refused, but must leave nothing behind. */
  afterGuard(savepoint: Savepoint): void {
    const { journal } = this;
    if (journal.fatalError) throw journal.fatalError;
    if (journal.head === savepoint) return;
    // A guard that has failed alone leaves only the note of that.
    if (journal.since(savepoint).every((entry) => entry instanceof Failed)) return;
    if (!journal.since(savepoint).every((entry) => entry instanceof Said && entry.depth === REFUSAL_DEPTH)) {
      journal.abort(
        new Fault("GUARD_WROTE", "A guard wrote, said something or drew a random number. Guards may only read."),
      );
    }
    journal.rollBack(savepoint);
  }

  private settle(result: unknown, savepoint: Savepoint, mode: Mode): void {
    if (result instanceof Verdict && result.code !== "STOPPED") {
      this.journal.rollBack(savepoint);
      if (result.lines) this.add(result.lines, REFUSAL_DEPTH);
    } else if (this.writer.unheard > 0 && mode !== "react") {
      this.react(savepoint);
    }
  }

  private render(speech: Speech, isRefusal = false): TextLine[] {
    if (this.isSilenced?.(speech)) return [];
    if (this.hooks !== undefined) return this.hooks.render(speech, this.actor, isRefusal);
    return render(speech, this.actor, typeof speech === "string" ? NOBODY : this.store.holders(Observer.key).list());
  }

  private add(lines: readonly TextLine[], depth: number): void {
    for (const line of lines) this.journal.add(new Said(line, this.ruleId, depth));
  }

  /** Runs the `@on` rules for each fact recorded since `savepoint`, then for the facts that they record. */
  react(savepoint: Savepoint): void {
    const { journal, book } = this;
    let allowance: number | undefined;
    if (book.reactions.size === 0) this.writer.unheard = 0;
    for (let seen = savepoint; this.writer.unheard > 0 && seen !== journal.head; ) {
      const unheard = journal
        .since(seen)
        .filter((entry): entry is Recorded => entry instanceof Recorded && !entry.isHeard);
      seen = journal.head;
      allowance ??= MAX_FOLLOWING_FACTS + FOLLOWING_FACTS_EACH * unheard.length;
      for (const entry of unheard) {
        const { fact } = entry;
        entry.isHeard = true;
        this.writer.unheard--;
        if (allowance-- === 0) {
          const fault = new Fault("RUNAWAY_RECURSION", `Reactions keep recording "${fact.type}" without end.`);
          throw new EngineError(fault, fact.rule);
        }
        if (book.reactions.has(fact.type)) this.dispatch("react", fact.type, [fact]);
      }
    }
  }

  private throwTooDeep(caller: Dispatch | undefined): never {
    const fault = new Fault(
      "RUNAWAY_RECURSION",
      `Runaway recursion: dispatches are nested more than ${MAX_DEPTH} deep.`,
    );
    throw new EngineError(fault, caller?.rule?.id ?? null);
  }

  /** The first thing to go wrong is the one reported, under the innermost rule. */
  blame(error: unknown): Error {
    const { journal, part } = this;
    const first = journal.fatalError ?? error;
    if (first instanceof EngineError || first instanceof UnansweredQuestion) journal.fatalError = first;
    else if (part && part.frame === this.frame) journal.fatalError = new EngineError(first, part.rule, part.name);
    else journal.fatalError = new EngineError(first, this.ruleId);
    return journal.fatalError;
  }
}

import { Fault } from "../world/fault.ts";
import type { Journal, Savepoint } from "../world/journal.ts";
import type { Store } from "../world/store.ts";
import { holds, refusePromise } from "./pattern.ts";
import { show } from "./show.ts";
import type { TextLine } from "./speech.ts";
import { type Body, type Candidate, NO_RULES, type Table, type Test } from "./table.ts";
import { overrule, pass as passVerdict, Verdict } from "./verdict.ts";

export type Mode = "call" | "stack" | "actStack" | "react";

export const PHASES = ["instead", "check", "before", "given", "after", "on"] as const;
// Places in PHASES. These and `pass` are local, because V8 folds only a module's own constants.
const INSTEAD = 0;
const CHECK = 1;
const BEFORE = 2;
const GIVEN = 3;
const AFTER = 4;
const ON = 5;
const pass = passVerdict;

/** What a dispatch needs of the runtime that runs it. */
export interface DispatchContext {
  readonly store: Store;
  readonly journal: Journal;
  readonly bodies: readonly (Body | undefined)[];
  blame(error: unknown): unknown;
  afterGuard(savepoint: Savepoint): void;
  ownLines(savepoint: Savepoint, rule: string | null): TextLine[];
  renderVerdict(verdict: Verdict, rule: string | null): Verdict;
}

/** One dispatch on its way down the list of candidates, which runs phase by phase. */
export class Dispatch {
  /** The rule that is running or being judged, to blame for a throw. */
  rule: Candidate | undefined = undefined;
  /** The first verdict that the running rule has made. */
  made: Verdict | undefined = undefined;
  /** Rules of an earlier phase than this, or ranked no later than `rank`, have had their turn. */
  protected phase = 0;
  protected rank = -1;
  /** The refusal or stop that has ended the dispatch. */
  private verdict: Verdict | undefined = undefined;
  /** The next candidate to consider. */
  private cursor: Candidate | undefined = undefined;
  /** The store's count of reshapes when the cursor was found. */
  private soughtAt = 0;
  protected table: Table = NO_RULES;
  /** A new array each time, so it also tells one dispatch from another. */
  args: readonly unknown[] = [];

  // Copied from the runtime, which saves a step in every dispatch.
  private readonly store: Store;
  private readonly journal: Journal;

  constructor(protected readonly runtime: DispatchContext) {
    this.store = runtime.store;
    this.journal = runtime.journal;
  }

  /** Starts afresh. A turn makes dozens of dispatches, and using one again is quicker than making another. */
  begin(table: Table, args: readonly unknown[], first: Candidate | undefined): this {
    this.table = table;
    this.args = args;
    this.cursor = first;
    this.soughtAt = this.store.reshapes;
    this.rule = this.verdict = undefined;
    this.phase = 0;
    this.rank = -1;
    return this;
  }

  /** Gives the result, or a verdict: `pass` for a dispatch that nothing handled. */
  perform(mode: Mode): unknown {
    if (mode !== "call" || this.table.phases !== 1 << GIVEN) return this.performPhases(mode);
    // Most functions have nothing but givens, and so need no bookkeeping.
    const result = this.advance(GIVEN);
    return this.verdict ?? result;
  }

  private performPhases(mode: Mode): unknown {
    let before: unknown;
    let given: unknown;
    let after: unknown;
    const givens: unknown[] | undefined = mode === "stack" ? [] : undefined;
    let hasRun = false;
    // If givens applied and all of them passed, the afters do not run.
    let lastPhase = ON;
    let hasGiven = false;
    for (let rule = this.select(lastPhase); rule !== undefined; rule = this.select(lastPhase)) {
      const { phase } = rule;
      const result = this.fire(rule);
      if (this.verdict !== undefined) return this.verdict;
      if (result === pass) {
        if (phase === GIVEN && !hasGiven) lastPhase = GIVEN;
        continue;
      }
      if (phase === CHECK && result === undefined) continue;
      if (phase === GIVEN || phase === INSTEAD) {
        given = result;
        givens?.push(result);
        hasGiven = true;
        lastPhase = ON;
      } else if (phase === BEFORE) before = result;
      else if (phase === AFTER) after = result;
      hasRun ||= phase !== CHECK;
      if (phase === INSTEAD) break;
      if (phase !== ON && (phase !== GIVEN || givens === undefined)) this.phase = phase + 1;
      if (this.table.phases >> this.phase === 0) break;
    }
    if (!hasRun || lastPhase === GIVEN) return pass;
    return mode === "call" ? given : (givens ?? [before, given, after]);
  }

  next(): unknown {
    const caller = this.rule as Candidate;
    if (caller.rank > this.rank) throw new Error("next can only be used in a rule, not in its guards.");
    const { made } = this;
    let result: unknown;
    try {
      result = this.verdict ?? this.advance(caller.phase);
    } catch (error) {
      // Blamed here, so that the caller's `catch` cannot hide it.
      throw this.runtime.blame(error);
    }
    this.rule = caller;
    this.made = made;
    if (result !== pass) return result;
    this.phase = caller.phase + 1;
    return caller.phase === CHECK ? true : undefined;
  }

  /** Whether the rule of this rank and phase, which has just run, gave the rest of its phase a turn. */
  wasHandedOnBy({ rank, phase }: Pick<Candidate, "rank" | "phase">): boolean {
    return this.rank > rank || this.phase > phase;
  }

  checkReturned(result: unknown): void {
    const { made } = this;
    this.made = undefined;
    if (made === undefined || made === result) return;
    const maker = made.code === "STOPPED" ? "stop" : "refuse";
    throw new Fault("INVALID_RESULT", `It made a verdict and did not return it. Write: return ${maker}(...).`);
  }

  /** The first rule that the arguments, as they now are, do not rule out. */
  firstCandidate(): Candidate | undefined {
    return this.table.candidates(this.args, this.store);
  }

  /** Runs the applicable rules of a phase until one does not pass, or for checks until one decides. */
  private advance(phase: number): unknown {
    for (;;) {
      const rule = this.select(phase);
      if (rule === undefined) return pass;
      const result = this.fire(rule);
      if (result !== pass && (phase !== CHECK || result !== undefined)) return result;
    }
  }

  /** The next applicable rule, if there is one by the end of `lastPhase`. */
  protected select(lastPhase: number): Candidate | undefined {
    let candidate = this.soughtAt === this.store.reshapes ? this.cursor : this.seek();
    while (candidate !== undefined && candidate.phase < this.phase) candidate = candidate.nextPhase;
    for (; candidate !== undefined && candidate.phase <= lastPhase; candidate = candidate.next) {
      if (candidate.tests === undefined || this.failing(candidate) === undefined) {
        this.cursor = candidate.next;
        return candidate;
      }
    }
    this.cursor = candidate;
    return undefined;
  }

  /** Finds its place anew: an argument may have gained or lost a component, and with it a different list. */
  private seek(): Candidate | undefined {
    this.soughtAt = this.store.reshapes;
    let candidate = this.firstCandidate();
    while (candidate !== undefined && candidate.rank <= this.rank) candidate = candidate.next;
    return candidate;
  }

  protected failing(rule: Candidate): Test | undefined {
    const { args, journal } = this;
    const savepoint = journal.head;
    this.rule = rule;
    let failed = rule.tests;
    for (; failed !== undefined; failed = failed.next) {
      const { test, argument } = failed;
      // A call site for each position: guards made by one helper usually share one, and V8 can then inline them.
      const answer = argument === 0 ? test(args[0]) : argument > 0 ? test(args[argument]) : invoke(test, args);
      if (answer !== true && (answer === false || !holds(answer))) break;
    }
    if (journal.head !== savepoint || journal.fatalError !== undefined) this.runtime.afterGuard(savepoint);
    return failed;
  }

  protected fire(rule: Candidate): unknown {
    const { journal } = this;
    const savepoint = journal.head;
    this.rule = rule;
    this.rank = rule.rank;
    this.made = undefined;
    // Going straight to this engine's own body saves a call.
    const body = rule.place < 0 ? rule.body : (this.runtime.bodies[rule.place] ?? rule.body);
    const result = invoke(body, this.args);
    if (journal.fatalError !== undefined) throw journal.fatalError;
    const isPlain = rule.phase !== CHECK && typeof result !== "object" && this.made === undefined;
    return isPlain ? result : this.weigh(rule, result, savepoint);
  }

  /** Acts on a result that may be more than a value. */
  private weigh(rule: Candidate, result: unknown, savepoint: Savepoint): unknown {
    refusePromise(result, "It");
    if (this.made !== undefined) this.checkReturned(result);
    if (result === pass) return this.verdict ?? this.undo(savepoint);
    if (rule.phase === CHECK) {
      if (result === true || result === overrule) return true;
      // If it has called next(), the other checks have had their say already.
      if (result === undefined) return this.wasHandedOnBy(rule) || undefined;
    } else if (result === overrule) throw new Fault("INVALID_RESULT", "Only a check can return overrule.");
    // A refusal from next() is final, whatever this rule returns. A stop can be overridden only by a refusal.
    if (this.verdict?.code === "REFUSED") return result;
    if (rule.phase === CHECK && result === false) {
      this.verdict = new Verdict("REFUSED", undefined, this.runtime.ownLines(savepoint, rule.id), rule.id);
    } else if (!(result instanceof Verdict)) {
      if (rule.phase !== CHECK || this.verdict) return result;
      throw new Fault(
        "INVALID_RESULT",
        `A check returned ${show(result)}. It must return nothing, refuse(), stop(), pass, next(), overrule, true or false.`,
      );
    } else if (rule.phase === ON) {
      throw new Fault("INVALID_RESULT", "An @on rule cannot refuse or stop, since its fact is already true.");
    } else if (result.code === "REFUSED" || !this.verdict) {
      this.verdict = this.runtime.renderVerdict(result, rule.id);
    }
    return result;
  }

  private undo(savepoint: Savepoint): Verdict {
    this.journal.rollBack(savepoint);
    return pass;
  }
}

/** A spread call costs more than the rest of a simple dispatch. */
export function invoke(body: Body, args: readonly unknown[]): unknown {
  if (args.length === 1) return body(args[0]);
  if (args.length === 2) return body(args[0], args[1]);
  if (args.length === 3) return body(args[0], args[1], args[2]);
  return body(...args);
}

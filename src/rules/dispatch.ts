import { Fault } from "../world/fault.ts";
import type { Savepoint } from "../world/journal.ts";
import { holds, refusePromise } from "./pattern.ts";
import type { Runtime } from "./runtime.ts";
import { show } from "./show.ts";
import { A_REFUSAL, type Line, Said } from "./speech.ts";
import { AFTER, BEFORE, type Candidate, CHECK, GIVEN, INSTEAD, ON, type Rule, type Table, type Test } from "./table.ts";
import { pass, Verdict } from "./verdict.ts";

export type Mode = "call" | "stack" | "actStack" | "react";

const NOT_SOUGHT = -1;

/** One dispatch on its way through the phases. */
export class Dispatch {
  /** The rule that is running or being judged, to blame for a throw. */
  rule: Rule | undefined;
  /** Tells this run of a rule from every other, so that `return false` can keep its own text. */
  run = 0;
  protected phase = INSTEAD;
  /** That of the last rule to have had its turn in this phase. */
  protected rank = -1;
  /** The refusal or stop that has ended the dispatch. */
  private verdict: Verdict | undefined;
  private passes = 0;
  private cursor: Candidate | undefined;
  /** The store's count of reshapes when the cursor was found. */
  private soughtAt = NOT_SOUGHT;

  constructor(
    protected readonly runtime: Runtime,
    protected readonly table: Table,
    protected readonly args: readonly unknown[],
  ) {}

  /** Gives the result, or a verdict: `pass` for a dispatch that nothing handled. */
  perform(mode: Mode): unknown {
    if (mode === "react") return this.all(ON);
    const replaced = this.first(INSTEAD);
    if (replaced !== pass) {
      return this.verdict ?? (mode === "stack" ? [replaced] : resultOf(mode, pass, replaced, pass));
    }
    this.first(CHECK);
    if (this.verdict) return this.verdict;
    const before = this.first(BEFORE);
    if (this.verdict) return this.verdict;
    const passes = this.passes;
    const given = mode === "stack" ? this.all(GIVEN) : this.first(GIVEN);
    if (this.verdict) return this.verdict;
    if (given === pass && this.passes > passes) return pass;
    const after = this.first(AFTER);
    if (this.verdict) return this.verdict;
    if (given === pass && before === pass && after === pass) return pass;
    return resultOf(mode, before, given, after);
  }

  next(): unknown {
    if (this.verdict) return this.verdict;
    const { rule, run } = this;
    const result = this.advance();
    this.rule = rule;
    this.run = run;
    return result !== pass ? result : this.phase === CHECK ? true : undefined;
  }

  private first(phase: number): unknown {
    this.phase = phase;
    this.rank = -1;
    return this.advance();
  }

  private all(phase: number): unknown[] | Verdict {
    const results: unknown[] = [];
    for (let result = this.first(phase); result !== pass && !this.verdict; result = this.advance()) {
      results.push(result);
    }
    return results.length > 0 ? results : pass;
  }

  /** Runs applicable rules until one does not pass. */
  private advance(): unknown {
    for (let rule = this.select(); rule !== undefined; rule = this.select()) {
      this.rank = rule.rank;
      const result = this.fire(rule);
      if (result !== pass) return result;
    }
    this.rank = Infinity;
    return pass;
  }

  protected select(): Rule | undefined {
    if (this.soughtAt !== this.runtime.store.reshapes) this.seek();
    let candidate = this.cursor;
    while (candidate !== undefined && candidate.phase < this.phase) candidate = candidate.nextPhase;
    for (; candidate !== undefined && candidate.phase === this.phase; candidate = candidate.next) {
      if (candidate.tests === undefined || this.failing(candidate.rule, candidate.tests) === undefined) {
        this.cursor = candidate.next;
        return candidate.rule;
      }
    }
    this.cursor = candidate;
    return undefined;
  }

  /** Finds its place in the list for the arguments' present shapes. */
  private seek(): void {
    this.soughtAt = this.runtime.store.reshapes;
    let candidate = this.table.candidates(this.args);
    while (candidate !== undefined && candidate.phase < this.phase) candidate = candidate.nextPhase;
    if (this.rank >= 0) {
      while (candidate?.phase === this.phase && candidate.rule.rank <= this.rank) candidate = candidate.next;
    }
    this.cursor = candidate;
  }

  protected failing(rule: Rule, tests: Test | undefined): Test | undefined {
    const { args, runtime } = this;
    const savepoint = runtime.journal.head;
    this.rule = rule;
    let failed = tests;
    for (; failed !== undefined; failed = failed.next) {
      const { test, argument } = failed;
      if (!holds(argument === null ? test(...args) : test(args[argument]))) break;
    }
    runtime.afterGuard(savepoint);
    return failed;
  }

  protected fire(rule: Rule): unknown {
    const { runtime } = this;
    const { journal } = runtime;
    const savepoint = journal.head;
    const run = runtime.nextRun();
    this.rule = rule;
    this.run = run;
    const result = invoke(rule.body, this.args);
    if (journal.doom) throw journal.doom;
    const isPlain = rule.phase === CHECK ? result === true : typeof result !== "object";
    return isPlain ? result : this.weigh(rule, result, savepoint);
  }

  /** Acts on a result that may be more than a value. */
  private weigh(rule: Rule, result: unknown, savepoint: Savepoint): unknown {
    refusePromise(result, "It");
    // A refusal that next() met stands whatever this rule makes of it, and a stop yields only to a refusal.
    if (this.verdict?.code === "REFUSED") return result === pass ? this.verdict : result;
    if (rule.phase === CHECK && result === false) {
      this.verdict = new Verdict("REFUSED", undefined, this.ownLines(savepoint), rule.id);
    } else if (!(result instanceof Verdict)) {
      if (rule.phase !== CHECK || this.verdict) return result;
      throw new Fault(
        "INVALID_RESULT",
        `A check returned ${show(result)}. It must return pass, refuse(), stop(), next(), true or false.`,
      );
    } else if (result === pass) {
      return this.verdict ?? this.undo(rule, savepoint);
    } else if (rule.phase === ON) {
      throw new Fault("INVALID_RESULT", "An @on rule cannot refuse or stop, since its fact is already true.");
    } else if (result.code === "REFUSED" || !this.verdict) {
      this.verdict = this.runtime.takeUp(result, rule.id);
    }
    return result;
  }

  private undo(rule: Rule, savepoint: Savepoint): Verdict {
    this.runtime.journal.rollBack(savepoint);
    this.passes++;
    if (this.rank !== rule.rank) {
      // It called next(), whose work has been undone with its own, so those rules still have their turn to come.
      this.rank = rule.rank;
      this.soughtAt = NOT_SOUGHT;
    }
    return pass;
  }

  private ownLines(savepoint: Savepoint): Line[] {
    return this.runtime.journal
      .since(savepoint)
      .flatMap((entry) => (entry instanceof Said && [this.run, A_REFUSAL].includes(entry.by) ? [entry.line] : []));
  }
}

function resultOf(mode: Mode, before: unknown, given: unknown, after: unknown): unknown {
  if (mode === "actStack") return [before, given, after].map((result) => (result === pass ? undefined : result));
  return given !== pass ? given : mode === "stack" ? [] : undefined;
}

/** A spread call costs more than the rest of a simple dispatch. */
function invoke(body: Rule["body"], args: readonly unknown[]): unknown {
  if (args.length === 1) return body(args[0]);
  if (args.length === 2) return body(args[0], args[1]);
  if (args.length === 3) return body(args[0], args[1], args[2]);
  return body(...args);
}

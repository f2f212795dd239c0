// An engine failure usually undoes every enclosing dispatch. These let a session undo only the part that failed.

import { invoke } from "./dispatch.ts";
import { EngineError, Failed, Stopped } from "./errors.ts";
import type { Predicate } from "./guards.ts";
import { holds, refusePromise } from "./pattern.ts";
import { Part, type Runtime } from "./runtime.ts";
import { watchdog } from "./stopping.ts";
import type { Body } from "./table.ts";
import { current } from "./transactor.ts";
import { pass, type Verdict } from "./verdict.ts";

/** Runs `work`. If that fails it is undone and noted in the journal, and the transaction goes on. */
export function alone<Result>(name: string, work: () => Result): Result | Failed;
/** Passing `input` saves making a closure, for a part that runs at every turn. */
export function alone<Input, Result>(name: string, work: (input: Input) => Result, input: Input): Result | Failed;
export function alone(name: string, work: (input: unknown) => unknown, input?: unknown): unknown {
  const { runtime } = current(name);
  return inPart(runtime, new Part(name, null, runtime.frame, runtime.part), work, input);
}

/** Runs the body or a guard of the rule that is running, alone. */
export function ruleAlone<Input, Result>(work: (input: Input) => Result, input: Input): Result | Failed {
  const { runtime } = current("A rule");
  return inPart(runtime, new Part(undefined, runtime.ruleId, runtime.frame, runtime.part), work, input);
}

function inPart<Input, Result>(
  runtime: Runtime,
  part: Part,
  work: (input: Input) => Result,
  input: Input,
): Result | Failed {
  const { journal, frame } = runtime;
  if (journal.fatalError !== undefined) throw journal.fatalError;
  const savepoint = journal.head;
  const made = frame?.made;
  runtime.part = part;
  try {
    const result = watchdog?.hasStopped ? watchdog.runPart(runtime, part.name, work, input) : work(input);
    if (journal.fatalError !== undefined) throw journal.fatalError;
    return result;
  } catch (thrown) {
    const error = runtime.blame(thrown);
    if (!(error instanceof EngineError) || (error.cause instanceof Stopped && error.cause.undoesAll)) throw error;
    journal.rollBack(savepoint);
    journal.fatalError = undefined;
    if (frame) frame.made = made;
    const failed = new Failed(part.name, error);
    journal.add(failed);
    return failed;
  } finally {
    runtime.part = part.outer;
  }
}

/**
 * Gives a rule's body with the checks that a dispatch would make after it, so that their faults are part of it. So are
 * the reactions to its facts, when `reactsAtOnce`.
 */
export function checkedBody(body: Body, reactsAtOnce: () => boolean): (args: readonly unknown[]) => unknown {
  return (args) => {
    const { runtime } = current("A rule");
    const savepoint = runtime.journal.head;
    const value = invoke(body, args);
    refusePromise(value, "It");
    runtime.frame?.checkReturned(value);
    if (value !== pass && reactsAtOnce()) runtime.react(savepoint);
    return value;
  };
}

/** The same, for one of its guards. */
export function checkedGuard(test: Predicate): (args: readonly unknown[]) => boolean {
  return (args) => {
    const { runtime } = current("A rule");
    const savepoint = runtime.journal.head;
    const answer = holds(invoke(test, args));
    runtime.afterGuard(savepoint);
    return answer;
  };
}

/** A verdict that the running rule has made, with its text, for a caller that keeps it from ending the dispatch. */
export function takeVerdict(verdict: Verdict): Verdict {
  const { runtime } = current("A rule");
  if (runtime.frame?.made === verdict) runtime.frame.made = undefined;
  return runtime.renderVerdict(verdict, runtime.ruleId);
}

// An engine failure usually undoes every enclosing dispatch. These let a session undo only the part that failed.

import type { Savepoint } from "../world/journal.ts";
import { EngineError, Failed, Stopped } from "./errors.ts";
import { holds, refusePromise } from "./pattern.ts";
import type { Runtime } from "./runtime.ts";
import { watchdog } from "./stopping.ts";
import { current } from "./transactor.ts";
import { pass, type Verdict } from "./verdict.ts";

/** Runs `work`. If that fails it is undone and noted in the journal, and the transaction goes on. */
export function alone<Result>(name: string, work: () => Result, rule: string | null = null): Result | Failed {
  const { runtime } = current(name);
  const { journal, frame, part: outer } = runtime;
  if (journal.fatalError !== undefined) throw journal.fatalError;
  const savepoint = journal.head;
  const made = frame?.made;
  runtime.part = { name, rule, frame, outer };
  try {
    const result = watchdog === undefined ? work() : watchdog.runPart(runtime, name, work);
    if (journal.fatalError !== undefined) throw journal.fatalError;
    return result;
  } catch (thrown) {
    const error = runtime.blame(thrown);
    if (!(error instanceof EngineError) || (error.cause instanceof Stopped && error.cause.undoesAll)) throw error;
    journal.rollBack(savepoint);
    journal.fatalError = undefined;
    if (frame) frame.made = made;
    const failed = new Failed(name, error);
    journal.add(failed);
    return failed;
  } finally {
    runtime.part = outer;
  }
}

/** Runs the body of the rule that is running, alone. With `reactsAtOnce`, the reactions to its facts are part of it. */
export function bodyAlone(body: () => unknown, reactsAtOnce: boolean): unknown {
  return ruleAlone((runtime, savepoint) => {
    const value = body();
    refusePromise(value, "It");
    runtime.frame?.checkReturned(value);
    if (reactsAtOnce && value !== pass) runtime.react(savepoint);
    return value;
  });
}

/** Runs one of its guards, alone. */
export function guardAlone(test: () => unknown): boolean | Failed {
  return ruleAlone((runtime, savepoint) => {
    const answer = holds(test());
    runtime.afterGuard(savepoint);
    return answer;
  });
}

function ruleAlone<Result>(work: (runtime: Runtime, savepoint: Savepoint) => Result): Result | Failed {
  const { runtime } = current("A rule");
  const { ruleId, journal } = runtime;
  return alone(`rule "${ruleId}"`, () => work(runtime, journal.head), ruleId);
}

/** A verdict that the running rule has made, with its text, for a caller that keeps it from ending the dispatch. */
export function takeVerdict(verdict: Verdict): Verdict {
  const { runtime } = current("A rule");
  if (runtime.frame?.made === verdict) runtime.frame.made = undefined;
  return runtime.renderVerdict(verdict, runtime.ruleId);
}

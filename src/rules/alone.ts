// The exception to the law that an engine failure undoes every enclosing dispatch. Only a session makes it.
import { EngineError, Failed, Stopped } from "./errors.ts";
import { watchdog } from "./stopping.ts";
import { current } from "./transactor.ts";

/** Runs `work`. If that fails it is undone and noted in the journal, and the transaction goes on. */
export function alone<Result>(name: string, work: () => Result, rule: string | null = null): Result | Failed {
  const { runtime } = current(name);
  const { journal, frame, part: outer } = runtime;
  if (journal.doom !== undefined) throw journal.doom;
  const savepoint = journal.head;
  runtime.part = { name, rule, frame, outer };
  try {
    const result = watchdog === undefined ? work() : watchdog.runPart(runtime, name, work);
    if (journal.doom !== undefined) throw journal.doom;
    return result;
  } catch (thrown) {
    const error = runtime.blame(thrown);
    if (!(error instanceof EngineError) || (error.cause instanceof Stopped && error.cause.undoesAll)) throw error;
    journal.rollBack(savepoint);
    journal.doom = undefined;
    const failed = new Failed(name, error);
    journal.add(failed);
    return failed;
  } finally {
    runtime.part = outer;
  }
}

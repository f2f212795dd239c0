import { Change } from "../world/journal.ts";
import { PHASES } from "./dispatch.ts";
import { Candidate, NO_RULES, type Rule } from "./table.ts";
import { current } from "./transactor.ts";
import { pass, Verdict } from "./verdict.ts";

/** Whether a rule's body refuses, or stands aside, without asking the others. The caller undoes whatever it does. */
export function runAlone(rule: Rule, args: readonly unknown[]): "refuses" | "passes" | undefined {
  const { runtime } = current("A judgement");
  const { journal } = runtime;
  const savepoint = journal.head;
  let given: unknown;
  let isHandedOn = false;
  const body = (...args: unknown[]): unknown => {
    given = rule.body(...args);
    isHandedOn = runtime.frame?.wasHandedOnBy(rule) === true;
    return given;
  };
  const sole = new Candidate({ ...rule, body, conditions: [] }, args, undefined);
  const result = runtime.run(runtime.begin(NO_RULES, args, sole), "call");
  if (isHandedOn) return undefined;
  if (result instanceof Verdict && result.code === "REFUSED") return "refuses";
  const isSilentCheck = given === undefined && PHASES[rule.phase] === "check";
  const hasWritten = (): boolean => journal.since(savepoint).some((entry) => entry instanceof Change);
  return given === pass || (isSilentCheck && !hasWritten()) ? "passes" : undefined;
}

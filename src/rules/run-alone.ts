import { Recorded } from "../world/facts.ts";
import { Change, type Entry } from "../world/journal.ts";
import { PHASES } from "./dispatch.ts";
import type { Runtime } from "./runtime.ts";
import { Candidate, NO_RULES, type Rule, Table } from "./table.ts";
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

const tablesOfOne = new WeakMap<Rule, Table>();
let isEntangled = false;

function tableOf(rule: Rule, { book, journal }: Runtime): Table {
  const body = (...args: unknown[]): unknown => {
    const savepoint = journal.head;
    const result = rule.body(...args);
    const isToBeHeard = (entry: Entry): boolean =>
      entry instanceof Recorded && !entry.isHeard && book.reactions.has(entry.fact.type);
    isEntangled =
      current("A rule").dispatch?.wasHandedOnBy(rule) === true || journal.since(savepoint).some(isToBeHeard);
    return result;
  };
  const table = new Table(rule.patterns.length, book.namedIds);
  table.add({ ...rule, body });
  tablesOfOne.set(rule, table);
  return table;
}

/**
 * Runs one given of a stacked hook, if it applies. False if that may differ from running it among the rest, since it
 * has called `next()`, or has recorded a fact that would be reacted to only after them.
 */
export function runOneOfStack(rule: Rule, args: readonly unknown[]): boolean {
  const { runtime } = current("A rule");
  const table = tablesOfOne.get(rule) ?? tableOf(rule, runtime);
  const first = table.candidates(args, runtime.store);
  isEntangled = false;
  if (first) runtime.run(runtime.begin(table, args, first), "stack");
  return !isEntangled;
}

// Judging a dispatch only by what its actor can tell, so that the answer gives no secret away.
import { derived } from "./derived.ts";
import { PHASES } from "./dispatch.ts";
import { type Rule, Table } from "./table.ts";
import { current } from "./transactor.ts";
import { Verdict } from "./verdict.ts";

const TAKEN = Symbol("taken by an instead");

const evidentTables = derived(() => new Map<Table, Table>());

function evidentPartOf(table: Table, arity: number): Table {
  const part = new Table(arity, current("A judgement").runtime.book.namedIds);
  for (const rule of table.rules) {
    // The actor can tell that an instead applies, but not what it does, so its body is not run.
    if (rule.isEvident) part.add(PHASES[rule.phase] === "instead" ? { ...rule, body: () => TAKEN } : rule);
  }
  evidentTables().set(table, part);
  return part;
}

const soleTables = derived(() => new Map<Rule, Table>());

/** Whether an evident check refuses, if it is the only rule. The caller undoes whatever it does. */
export function refusesAlone(rule: Rule, args: readonly unknown[]): boolean {
  const { runtime } = current("A judgement");
  const table = soleTables().get(rule) ?? new Table(args.length, runtime.book.namedIds);
  if (table.rules.length === 0) {
    table.add(rule);
    soleTables().set(rule, table);
  }
  const result = runtime.run(runtime.begin(table, args, table.candidates(args, runtime.store)), "call");
  return result instanceof Verdict && result.code === "REFUSED";
}

/** Runs the evident rules alone, and undoes whatever they do. Returns nothing if none of them decides. */
export function judge(name: string, args: readonly unknown[]): "refused" | "taken" | undefined {
  const { runtime } = current("A judgement");
  const whole = runtime.book.table(name, args.length);
  const table = whole && (evidentTables().get(whole) ?? evidentPartOf(whole, args.length));
  const first = table?.candidates(args, runtime.store);
  if (table === undefined || first === undefined) return undefined;
  const savepoint = runtime.journal.head;
  const result = runtime.run(runtime.begin(table, args, first), "call");
  runtime.journal.rollBack(savepoint);
  if (result === TAKEN) return "taken";
  return result instanceof Verdict && result.code === "REFUSED" ? "refused" : undefined;
}

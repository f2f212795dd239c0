// Judging a dispatch only by what its actor can tell, so that the answer gives no secret away.
import { derived } from "./derived.ts";
import { PHASES } from "./dispatch.ts";
import { Table } from "./table.ts";
import { current } from "./transactor.ts";
import { Verdict } from "./verdict.ts";

const TAKEN = Symbol("taken by an instead");

const always = (): boolean => true;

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

/** Runs the evident rules alone, and undoes whatever they do. Returns nothing if none of them decides. */
export function judge(name: string, args: readonly unknown[]): "refused" | "taken" | undefined {
  const transactor = current("A judgement");
  const { runtime } = transactor;
  const whole = runtime.book.table(name, args.length);
  const table = whole && (evidentTables().get(whole) ?? evidentPartOf(whole, args.length));
  const first = table?.candidates(args, runtime.store);
  if (table === undefined || first === undefined) return undefined;
  const savepoint = runtime.journal.head;
  const result = transactor.silencing(always, () => runtime.run(runtime.begin(table, args, first), "call"));
  runtime.journal.rollBack(savepoint);
  if (result === TAKEN) return "taken";
  return result instanceof Verdict && result.code === "REFUSED" ? "refused" : undefined;
}

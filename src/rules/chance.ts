// Weighing and rolling a chance table.
import { Fault } from "../world/fault.ts";
import { didYouMean } from "../world/suggest.ts";
import { random } from "./ambient.ts";
import {
  type AmendedChance,
  type AnyChanceTable,
  type Chance,
  type ChanceTable,
  entriesOf,
  isRemoved,
} from "./chance-table.ts";
import { holds } from "./pattern.ts";
import type { Runtime } from "./runtime.ts";
import { show } from "./show.ts";
import type { RollTrace, Weighing } from "./trace.ts";
import { current } from "./transactor.ts";
import { pass } from "./verdict.ts";

export interface Odds {
  readonly id: string;
  readonly weight: number;
  /** From 0 to 1. */
  readonly chance: number;
}

function entriesIn({ book }: Runtime, table: AnyChanceTable): ReadonlyMap<string, AmendedChance> {
  if (!book.chances.has(table)) book.chances.set(table, entriesOf(table));
  return book.chances.get(table) as Map<string, AmendedChance>;
}

function weigh(runtime: Runtime, table: AnyChanceTable, args: never): Weighing[] {
  const { journal } = runtime;
  const savepoint = journal.head;
  const weighings = Array.from(
    entriesIn(runtime, table).values(),
    ({ id, when, weight: given, reweightings }): Weighing => {
      if (when && !holds(when(...args))) {
        return { id, weight: 0, reasons: [], skipped: when === isRemoved ? "removed" : `when(${show(when)}) fails` };
      }
      const parts = typeof given === "function" ? given(...args) : given;
      const named =
        typeof parts === "object" && parts !== null && !(parts instanceof Promise) ? parts : { base: parts };
      const reasons = Object.entries(named).filter(([, part]) => part !== 0) as [string, number][];
      let weight = reasons.reduce((sum, [, part]) => sum + (typeof part === "number" ? part : Number.NaN), 0);
      for (const { reason, change } of reweightings) {
        const changed = change(weight, ...args);
        if (changed !== weight) reasons.push([reason, changed - weight]);
        weight = changed;
      }
      if (Number.isFinite(weight) && weight >= 0) return { id, weight, reasons };
      const message = `The entry "${id}" of the table "${table.name}" has the weight ${show(weight)}. It must be 0 or more.`;
      return journal.abort(new Fault("INVALID_CHANCE", message));
    },
  );
  // Conditions and weights are guards: listing the odds must not change them.
  runtime.afterGuard(savepoint);
  return weighings;
}

const totalOf = (weighings: readonly Weighing[]): number => weighings.reduce((sum, { weight }) => sum + weight, 0);

/** The entries that could come up, without rolling. */
export function odds<Args extends unknown[]>(table: ChanceTable<Args>, ...args: NoInfer<Args>): Odds[] {
  const weighings = weigh(current("odds").runtime, table, args as never);
  const total = totalOf(weighings);
  return weighings.flatMap(({ id, weight }) => (weight > 0 ? [{ id, weight, chance: weight / total }] : []));
}

/** Picks an entry without applying it. If none can come up, it gives nothing and draws no number. */
export function draw<Args extends unknown[]>(
  table: ChanceTable<Args>,
  ...args: NoInfer<Args>
): Chance<Args> | undefined {
  const { runtime } = current("A chance table");
  const entries = weigh(runtime, table, args as never);
  const total = totalOf(entries);
  // A forced outcome draws too, so that what follows it is as it would have been.
  const rolled = total > 0 ? random.float() * total : null;
  let left = rolled ?? 0;
  const lucky = entries.find(({ weight }) => {
    left -= weight;
    return left < 0;
  });
  const forced = runtime.forced?.get(table);
  const chosen =
    forced === undefined
      ? (lucky ?? entries.findLast(({ weight }) => weight > 0))
      : force(runtime, table, entries, forced);
  const trace = {
    table: table.name,
    entries,
    total,
    roll: rolled,
    selected: chosen?.id ?? null,
    isForced: forced !== undefined,
  };
  runtime.tracer?.steps.push({ kind: "roll", ...trace } satisfies RollTrace);
  return chosen && (entriesIn(runtime, table).get(chosen.id) as unknown as Chance<Args>);
}

/** Picks an entry and gives the result of applying it. If none can come up it gives `pass`, for the rule to return. */
export function roll<Args extends unknown[]>(table: ChanceTable<Args>, ...args: NoInfer<Args>): unknown {
  const entry = draw(table, ...args);
  return entry ? entry.apply(...args) : pass;
}

function force({ journal }: Runtime, table: AnyChanceTable, entries: readonly Weighing[], id: string): Weighing {
  const entry = entries.find((one) => one.id === id);
  if (entry && entry.weight > 0) return entry;
  const why = entry
    ? `${entry.skipped ?? "its weight is 0"}.`
    : `there is no such entry.${didYouMean(
        id,
        entries.map((one) => one.id),
      )}`;
  return journal.abort(new Fault("INVALID_CHANCE", `"${id}" cannot be forced in the table "${table.name}": ${why}`));
}

// Chance tables as authors write them, and as each engine's modules amend them.
import { didYouMean } from "../world/suggest.ts";
import { LoadError } from "./errors.ts";
import { show } from "./show.ts";

/** A number, or its parts by the reason for each, which are summed: `{ base: 10, unlucky: 15 }`. */
export type Weight = number | Readonly<Record<string, number>>;

export interface Chance<Args extends unknown[] = never> {
  readonly id: string;
  readonly when?: (...args: Args) => unknown;
  readonly weight: Weight | ((...args: Args) => Weight);
  readonly apply: (...args: Args) => unknown;
}

export interface Reweighting<Args extends unknown[] = never> {
  readonly reason: string;
  readonly change: (weight: number, ...args: Args) => number;
}

export interface AmendedChance extends Chance {
  readonly reweightings: Reweighting[];
}

/** A table, whatever its arguments. */
export type AnyChanceTable = Pick<ChanceTable, "name" | "entries">;

/** A change to a table, for a later module's `chances`. */
export class Amendment {
  /** @internal */
  constructor(
    readonly table: AnyChanceTable,
    /** @internal */
    readonly amend: (entries: Map<string, AmendedChance>, place: string) => void,
  ) {}
}

/** Weighted outcomes over some arguments. List it in a module's `chances`, and later modules can amend it. */
export class ChanceTable<Args extends unknown[] = never> {
  /** @internal */
  constructor(
    readonly name: string,
    readonly entries: readonly Chance<Args>[],
  ) {}

  add(entry: Chance<Args>): Amendment {
    return new Amendment(this, (entries, place) => addTo(entries, entry, place));
  }

  remove(id: string): Amendment {
    // It stays, and never applies, so that another module's reweighting or removal of it is no error.
    return new Amendment(this, (entries, place) =>
      entries.set(id, { ...entryIn(entries, id, place), when: isRemoved }),
    );
  }

  /** `reason` is shown in traces. */
  reweight(id: string, reason: string, change: Reweighting<Args>["change"]): Amendment {
    return new Amendment(this, (entries, place) => entryIn(entries, id, place).reweightings.push({ reason, change }));
  }
}

export const isRemoved = (): boolean => false;

export function chanceTable<Args extends unknown[]>(name: string, entries: readonly Chance<Args>[]): ChanceTable<Args> {
  return new ChanceTable(name, entries);
}

function addTo(entries: Map<string, AmendedChance>, entry: Chance, place: string): void {
  if (typeof entry?.id !== "string" || typeof entry.apply !== "function" || entry.weight === undefined) {
    throw new LoadError(`${place} has the entry ${show(entry)}, which needs an id, a weight and an apply.`);
  }
  const old = entries.get(entry.id);
  if (old && old.when !== isRemoved) throw new LoadError(`${place} has a second entry called "${entry.id}".`);
  entries.set(entry.id, { ...entry, reweightings: [] });
}

function entryIn(entries: Map<string, AmendedChance>, id: string, place: string): AmendedChance {
  const entry = entries.get(id);
  if (entry) return entry;
  throw new LoadError(`${place} has no entry "${id}".${didYouMean(id, entries.keys())}`);
}

export function entriesOf(table: AnyChanceTable, place = `The table "${table.name}"`): Map<string, AmendedChance> {
  const entries = new Map<string, AmendedChance>();
  for (const entry of table.entries) addTo(entries, entry, place);
  return entries;
}

interface ModuleWithChances {
  readonly name: string;
  readonly definition: { readonly chances?: readonly (AnyChanceTable | Amendment)[] };
}

/** Each table's entries, once every module has had its say. */
export function amendedTables(modules: readonly ModuleWithChances[]): Map<AnyChanceTable, Map<string, AmendedChance>> {
  const tables = new Map<AnyChanceTable, Map<string, AmendedChance>>();
  for (const { name, definition } of modules) {
    for (const item of definition.chances ?? []) {
      const table = item instanceof Amendment ? item.table : item;
      if (!(table instanceof ChanceTable))
        throw new LoadError(`Module "${name}" lists ${show(item)} among its chances.`);
      const place = `The table "${table.name}", in module "${name}",`;
      const entries = tables.get(table);
      if (item instanceof Amendment) {
        if (!entries)
          throw new LoadError(`${place} is amended before any module has listed it. Require the one that does.`);
        item.amend(entries, place);
      } else if (!entries) {
        if ([...tables.keys()].some((other) => other.name === table.name))
          throw new LoadError(`${place} has the name of another.`);
        tables.set(table, entriesOf(table, place));
      }
    }
  }
  return tables;
}

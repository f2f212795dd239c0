import { getOrCreate } from "../world/get-or-create.ts";
import { Layouts } from "../world/shape.ts";
import { didYouMean } from "../world/suggest.ts";
import { type AmendedChance, type AnyChanceTable, amendedTables } from "./chance-table.ts";
import { PHASES } from "./dispatch.ts";
import { LoadError } from "./errors.ts";
import { Vocabulary } from "./guard-names.ts";
import { type Predicate, whensIn } from "./guards.ts";
import { loadExpanded } from "./load-order.ts";
import type { Expansion, LoadedModule, Module } from "./module.ts";
import { atoms, conjuncts, holds } from "./pattern.ts";
import { probed } from "./probe.ts";
import { type ArrangedRule, arrange, functionName, type NamedRule } from "./rule-order.ts";
import { show } from "./show.ts";
import { SignatureBook } from "./signature-book.ts";
import { type Condition, type Rule, Table } from "./table.ts";

/** Modules, compiled: a table of rules for each function and arity, and for each fact. Engines may share one. */
export class Rulebook {
  readonly modules: readonly LoadedModule[];
  readonly vocabulary: Vocabulary;
  readonly signatures: SignatureBook;
  /** Every record, with what it was compiled to, by rank. */
  readonly rules: readonly (readonly [ArrangedRule, Rule, Table])[];
  /** What `derived` has worked out so far. */
  readonly derived: (object | undefined)[] = [];
  readonly chances: WeakMap<AnyChanceTable, Map<string, AmendedChance>>;
  readonly reactions = new Map<string, Table>();
  /** A number for each id that a rule names with `is`. */
  readonly namedIds = new Map<string, number>();
  readonly layouts = new Layouts();
  // By name, then arity. A bare object is read faster than a Map, and has no inherited names to trip on.
  private readonly tables: Record<string, (Table | undefined)[] | undefined> = Object.setPrototypeOf({}, null);

  #modulesByRule: Map<string | null, LoadedModule> | undefined;

  constructor(modules: readonly Module[], expand: Expansion) {
    this.modules = loadExpanded(modules, expand);
    const arranged = arrange(this.modules);
    this.vocabulary = new Vocabulary(this.modules);
    this.signatures = new SignatureBook(this.modules);
    this.chances = new WeakMap(amendedTables(this.modules));
    const inPhaseOrder = PHASES.flatMap((phase) => arranged.filter((rule) => rule.definition.phase === phase));
    this.rules = inPhaseOrder.map((named, rank) => {
      const [rule, table] = [
        probed(LoadError.about(named.definition, () => this.#compile(named, rank))),
        this.#tableFor(named),
      ];
      table.add(rule);
      return [named, rule, table];
    });
  }

  table(name: string, arity: number): Table | undefined {
    return this.tables[name]?.[arity];
  }

  allTables(): Table[] {
    return [...Object.values(this.tables).flat(), ...this.reactions.values()].filter((table) => table !== undefined);
  }

  moduleOf(ruleId: string | null): LoadedModule | undefined {
    this.#modulesByRule ??= new Map(this.rules.map(([{ id, module }]) => [id, module]));
    return this.#modulesByRule.get(ruleId);
  }

  get names(): string[] {
    return Object.keys(this.tables);
  }

  has(name: string): boolean {
    return this.tables[name] !== undefined;
  }

  /** Why a call may have found no rule, when its name or arity is to blame. */
  hint(name: string, arity: number): string {
    const tables = this.tables[name];
    if (tables === undefined) return didYouMean(String(name), this.names);
    const arities = tables.flatMap((table, count) => (table ? [count] : []));
    return tables[arity] ? "" : ` Its rules take ${arities.join(" or ")} arguments, not ${arity}.`;
  }

  #tableFor({ definition }: NamedRule): Table {
    const { fact } = definition;
    if (fact !== undefined) return getOrCreate(this.reactions, fact.name, () => new Table(1, this.namedIds));
    const arity = definition.guards.length;
    const name = functionName(definition);
    const tables = this.tables[name] ?? [];
    this.tables[name] = tables;
    tables[arity] ??= new Table(arity, this.namedIds);
    return tables[arity];
  }

  #compile({ id, module, definition, unless }: ArrangedRule, rank: number): Rule {
    const place = `Rule "${id}"`;
    const patterns = definition.guards.map((guard) => this.vocabulary.compile(guard, { place, module }));
    const conditions: Condition[] = [];
    patterns.forEach((pattern, argument) => {
      for (const atom of atoms(pattern)) {
        if (atom.op === "is" && !this.namedIds.has(atom.id)) this.namedIds.set(atom.id, this.namedIds.size);
      }
      for (const part of conjuncts(pattern)) conditions.push({ argument, pattern: part });
    });
    const onAll = (label: string, test: Predicate): unknown =>
      conditions.push({ argument: null, pattern: { op: "test", label, test } });
    const whens = whensIn(definition.when);
    for (const test of whens) onAll(`when(${show(test)})`, test);
    for (const test of unless) onAll(`unless(${show(test)})`, (...args: unknown[]) => !holds(test(...args)));
    const body = definition.body as Rule["body"];
    return {
      body,
      phase: PHASES.indexOf(definition.phase),
      rank,
      id,
      isEvident: definition.evident === true,
      patterns,
      conditions,
      awaits: whens.find((test) => test?.awaits)?.awaits,
      wrapTest: definition.wrapTest,
    };
  }
}

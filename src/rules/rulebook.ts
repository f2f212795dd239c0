import { didYouMean } from "../world/suggest.ts";
import { arrange, functionName, type NamedRule } from "./arrange.ts";
import { loadOrder } from "./load-order.ts";
import type { LoadedModule, Module } from "./module.ts";
import { conjuncts } from "./pattern.ts";
import { show } from "./show.ts";
import { PHASES, type Rule, Table } from "./table.ts";
import { Vocabulary } from "./vocabulary.ts";

/** An engine's modules, compiled: a table of rules for each function and arity, and for each fact. */
export class Rulebook {
  readonly modules: readonly LoadedModule[];
  readonly vocabulary: Vocabulary;
  readonly reactions = new Map<string, Table>();
  readonly #tables = new Map<string, (Table | undefined)[]>();

  constructor(modules: readonly Module[]) {
    this.modules = loadOrder(modules);
    const arranged = arrange(this.modules);
    this.vocabulary = new Vocabulary(this.modules);
    const inPhaseOrder = PHASES.flatMap((phase) => arranged.filter((rule) => rule.definition.phase === phase));
    inPhaseOrder.forEach((named, rank) => {
      this.#tableFor(named).rules.push(this.#compile(named, rank));
    });
  }

  table(name: string, arity: number): Table | undefined {
    return this.#tables.get(name)?.[arity];
  }

  /** Why a call may have found no rule, when its name or arity is to blame. */
  hint(name: string, arity: number): string {
    const tables = this.#tables.get(name);
    if (tables === undefined) return didYouMean(String(name), this.#tables.keys());
    const arities = tables.flatMap((table, count) => (table ? [count] : []));
    return tables[arity] ? "" : ` Its rules take ${arities.join(" or ")} arguments, not ${arity}.`;
  }

  #tableFor({ definition }: NamedRule): Table {
    if (definition.fact !== undefined) {
      const table = this.reactions.get(definition.fact.name) ?? new Table(1);
      this.reactions.set(definition.fact.name, table);
      return table;
    }
    const arity = definition.guards.length;
    const tables = this.#tables.get(functionName(definition)) ?? [];
    this.#tables.set(functionName(definition), tables);
    tables[arity] ??= new Table(arity);
    return tables[arity];
  }

  #compile({ id, definition }: NamedRule, rank: number): Rule {
    const patterns = definition.guards.map((guard) => this.vocabulary.compile(guard, `Rule "${id}"`));
    const onOne = patterns.flatMap((whole, argument) => conjuncts(whole).map((pattern) => ({ argument, pattern })));
    const onAll = [definition.when ?? []].flat().map((test) => ({
      argument: null,
      pattern: { op: "test", label: `when(${show(test)})`, test } as const,
    }));
    const body = definition.body as Rule["body"];
    return { body, phase: PHASES.indexOf(definition.phase), rank, id, patterns, conditions: [...onOne, ...onAll] };
  }
}

// Most of a large game's rules are each about one thing. Tools that go through rules one by one can skip the rest.
import { atoms, needsNamedValue } from "./pattern.ts";
import type { Rule } from "./table.ts";

/** For each argument that must be one of some entities, their ids. */
export function idsNeededBy({ patterns }: Rule): string[][] {
  return patterns.filter(needsNamedValue).flatMap((pattern) => {
    const named = atoms(pattern).filter(({ op }) => op === "is" || op === "equals");
    return named.every((atom) => atom.op === "is") && named.length > 0 ? [named.map(({ id }) => id)] : [];
  });
}

export class RulesByEntity {
  private readonly general: Rule[] = [];
  private readonly byId = new Map<string, Rule[]>();

  constructor(rules: readonly Rule[]) {
    for (const rule of rules) {
      const [ids] = idsNeededBy(rule);
      if (ids === undefined) this.general.push(rule);
      for (const id of ids ?? []) if (!this.byId.get(id)?.push(rule)) this.byId.set(id, [rule]);
    }
  }

  /** In running order, all but those that are for other entities than these. */
  about(ids: readonly string[]): readonly Rule[] {
    if (this.byId.size === 0) return this.general;
    const named = new Set(ids.flatMap((id) => this.byId.get(id) ?? []));
    return named.size === 0 ? this.general : [...this.general, ...named].sort((one, other) => one.rank - other.rank);
  }
}

const indexes = new WeakMap<readonly Rule[], RulesByEntity>();

export function rulesByEntity(rules: readonly Rule[]): RulesByEntity {
  const index = indexes.get(rules) ?? new RulesByEntity(rules);
  indexes.set(rules, index);
  return index;
}

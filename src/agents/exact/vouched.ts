import type { Rulebook } from "../../rules/rulebook.ts";

/** What the libraries that have a `solving` option speak for. */
export interface Vouched {
  /** By id. */
  readonly rules: ReadonlySet<string | null>;
  /** The names of their facts, which are a history of other changes. */
  readonly facts: ReadonlySet<string>;
  /** The names of their components that may not outlast a turn. */
  readonly fleeting: ReadonlySet<string>;
}

export function vouchedIn({ modules, rules }: Rulebook): Vouched {
  const libraries = modules.filter(({ definition }) => definition.solving && !definition.story);
  const vouched = new Set(libraries.flatMap((library) => [library, ...library.required]));
  return {
    rules: new Set(rules.flatMap(([{ id, module }]) => (vouched.has(module) ? [id] : []))),
    facts: new Set([...vouched].flatMap(({ definition }) => definition.facts ?? []).map(({ name }) => name)),
    fleeting: new Set(libraries.flatMap(({ definition }) => definition.solving?.fleeting ?? [])),
  };
}

export const solvingVerbs = ({ modules }: Rulebook, kind: "shortcuts" | "plainVerbs"): string[] =>
  modules.flatMap(({ definition }) => definition.solving?.[kind] ?? []);

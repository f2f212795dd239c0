import type { Rulebook } from "../../rules/rulebook.ts";
import type { SolverHints } from "../../story/story-info.ts";

/** The ids of the rules that a library's `solving` option speaks for. */
export function vouchedRules({ modules, rules }: Rulebook): ReadonlySet<string | null> {
  const libraries = modules.filter(({ definition }) => definition.solving && !definition.story);
  const vouched = new Set(libraries.flatMap((library) => [library, ...library.required]));
  return new Set(rules.flatMap(([{ id, module }]) => (vouched.has(module) ? [id] : [])));
}

export const promised = ({ modules }: Rulebook, kind: keyof SolverHints): string[] =>
  modules.flatMap(({ definition }) => definition.solving?.[kind] ?? []);

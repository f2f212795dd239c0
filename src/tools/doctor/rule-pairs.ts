import { showSite } from "../../node/sites.ts";
import { areStrangers } from "../../rules/rivals.ts";
import type { Rule } from "../../rules/table.ts";
import type { LoadedRule } from "../common/catalogue.ts";

/** Those in which one rule can keep the rest from running without meaning to. */
export const SILENCING_PHASES = ["check", "before", "after"];

export const pairOf = ({ entry: one }: LoadedRule, { entry: other }: LoadedRule): string => `${one.id}\n${other.id}`;

export const ruleWithSite = ({ entry: { id, site } }: LoadedRule): string =>
  `"${id}"${site ? ` (${showSite(site)})` : ""}`;

/** By its rank, each rule. */
export const byRank = (rules: readonly LoadedRule[]): LoadedRule[] =>
  rules.toSorted((one, other) => one.compiled.rank - other.compiled.rank);

/** The later rules of this check's, before's or after's phase that it has no business to silence. */
export function silenceableBy(rule: LoadedRule, ranked: readonly LoadedRule[]): LoadedRule[] {
  const { entry, table, compiled, module } = rule;
  if (!SILENCING_PHASES.includes(entry.phase)) return [];
  const isLater = ({ phase, rank }: Rule): boolean => phase === compiled.phase && rank > compiled.rank;
  const later = table.rules.filter(isLater).map(({ rank }) => ranked[rank] as LoadedRule);
  // An after may well take the place of those in the modules that it requires.
  return later.filter((other) =>
    entry.phase === "check" ? other.module !== module : areStrangers(module, other.module),
  );
}

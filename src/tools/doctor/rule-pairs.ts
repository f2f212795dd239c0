import { showSite } from "../../node/sites.ts";
import type { LoadedRule } from "../common/catalogue.ts";

export const pairOf = ({ entry: one }: LoadedRule, { entry: other }: LoadedRule): string => `${one.id}\n${other.id}`;

export const cite = ({ entry: { id, site } }: LoadedRule): string => `"${id}"${site ? ` (${showSite(site)})` : ""}`;

/** The later rules of this check's, before's or after's phase, where neither module requires the other. */
export function shadowableBy(rule: LoadedRule, rules: readonly LoadedRule[]): LoadedRule[] {
  const { entry, table, compiled, module } = rule;
  if (!["check", "before", "after"].includes(entry.phase)) return [];
  return rules.filter(
    (other) =>
      other.table === table &&
      other.entry.phase === entry.phase &&
      other.compiled.rank > compiled.rank &&
      other.module !== module &&
      !module.required.has(other.module) &&
      !other.module.required.has(module),
  );
}

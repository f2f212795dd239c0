import { showSite } from "../../node/sites.ts";
import { endsPhaseSilently } from "../common/bodies.ts";
import type { LoadedRule } from "../common/catalogue.ts";
import type { Finding } from "./finding.ts";
import { overlap } from "./implication.ts";
import type { Patient } from "./patient.ts";
import type { Testimony } from "./witness.ts";

export const pairOf = ({ entry: one }: LoadedRule, { entry: other }: LoadedRule): string => `${one.id}\n${other.id}`;

export const cite = ({ entry: { id, site } }: LoadedRule): string => `"${id}"${site ? ` (${showSite(site)})` : ""}`;

/** The later rules of a check's, before's or after's phase whose modules know nothing of its own, nor it of them. */
export function rivalsOf(rule: LoadedRule, rules: readonly LoadedRule[]): LoadedRule[] {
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

export function shadowedRules({ rules, entities }: Patient, { shadowings }: Testimony): Finding[] {
  return rules.flatMap((rule): Finding[] => {
    const { id, phase, site } = rule.entry;
    const rivals = rivalsOf(rule, rules);
    if (site === undefined || rivals.length === 0) return [];
    const isPlain = endsPhaseSilently(rule.definition);
    const victims = rivals.filter(
      (rival) => shadowings.has(pairOf(rule, rival)) || (isPlain && overlap(rule, rival, entities)),
    );
    if (victims.length === 0) return [];
    const [seen] = victims.flatMap((victim) => shadowings.get(pairOf(rule, victim)) ?? []);
    const habit = phase === "check" ? "returns true" : "ends without next()";
    const others = victims.length > 3 ? ` and ${victims.length - 3} more` : "";
    const named = victims.slice(0, 3).map(cite).join(", ");
    return [
      {
        kind: "shadowed-rule",
        subject: id,
        ...site,
        message: `The ${phase} "${id}" ${habit}, which silences ${named}${others}, though neither module requires the other.${seen ? ` It happens at ${showSite(seen)}.` : ""}`,
        remedy: `${phase === "check" ? "Return pass when it has no objection" : "End it with return next()"}. If it is meant to overrule, have its module require "${victims[0]?.entry.module}".`,
      },
    ];
  });
}

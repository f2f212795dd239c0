import { showSite } from "../../node/sites.ts";
import { endsPhaseSilently } from "../common/rule-source.ts";
import { overlap } from "./compare-guards.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";
import type { PlayCoverage } from "./play-coverage.ts";
import { cite, pairOf, shadowableBy } from "./rule-pairs.ts";

export function shadowedRules({ rules, entities }: DoctorContext, { shadowings }: PlayCoverage): Finding[] {
  return rules.flatMap((rule): Finding[] => {
    const { id, phase, site } = rule.entry;
    const rivals = shadowableBy(rule, rules);
    if (site === undefined || rivals.length === 0) return [];
    const isPlain = endsPhaseSilently(rule.definition);
    const silenced = rivals.filter(
      (rival) => shadowings.has(pairOf(rule, rival)) || (isPlain && overlap(rule, rival, entities)),
    );
    if (silenced.length === 0) return [];
    const [seen] = silenced.flatMap((rival) => shadowings.get(pairOf(rule, rival)) ?? []);
    const cause = phase === "check" ? "returns true" : "ends without next()";
    const others = silenced.length > 3 ? ` and ${silenced.length - 3} more` : "";
    const named = silenced.slice(0, 3).map(cite).join(", ");
    return [
      {
        kind: "shadowed-rule",
        subject: id,
        ...site,
        message: `The ${phase} "${id}" ${cause}, which silences ${named}${others}, though neither module requires the other.${seen ? ` It happens at ${showSite(seen)}.` : ""}`,
        remedy: `${phase === "check" ? "Return pass when it has no objection" : "End it with return next()"}. If it is meant to overrule, have its module require "${silenced[0]?.entry.module}".`,
      },
    ];
  });
}

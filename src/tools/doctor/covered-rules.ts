import { idsNeededBy, rulesByEntity } from "../../rules/rules-by-entity.ts";
import type { LoadedRule } from "../common/catalogue.ts";
import { covers } from "../common/compare-guards.ts";
import { endsPhaseSilently, neverPasses } from "../common/rule-source.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";
import type { PlayCoverage } from "./play-coverage.ts";
import { byRank, ruleWithSite, silenceableBy } from "./rule-pairs.ts";
import { stringIn } from "./syntax.ts";

export function coveredRules(context: DoctorContext, { ran }: PlayCoverage): Finding[] {
  const { rules, source } = context;
  const ranked = byRank(rules);
  const takesOneGiven = runsOneGiven(context);

  function alwaysPreempts(earlier: LoadedRule, rule: LoadedRule): boolean {
    const { phase, function: name } = earlier.entry;
    if (earlier.compiled.rank >= rule.compiled.rank) return false;
    const runsInstead =
      phase === "instead" || (phase === rule.entry.phase && (phase === "given" ? takesOneGiven(name) : phase !== "on"));
    // A library's rules are there to be overridden, so only one that it covers itself is a mistake.
    const isWorthReporting = source.owns(rule.entry.site) || earlier.module === rule.module;
    if (!runsInstead || !isWorthReporting || !covers(earlier, rule)) return false;
    const isReportedAsShadowing =
      endsPhaseSilently(earlier.definition) && silenceableBy(earlier, ranked).includes(rule);
    return neverPasses(earlier.definition) && !isReportedAsShadowing;
  }

  const found = rules.flatMap((rule): Finding[] => {
    const { id, site } = rule.entry;
    if (site === undefined || ran.has(id)) return [];
    const earlier = rulesByEntity(rule.table.rules).about(idsNeededBy(rule.compiled).flat());
    const cover = earlier.map(({ rank }) => ranked[rank] as LoadedRule).find((other) => alwaysPreempts(other, rule));
    if (cover === undefined) return [];
    const isSamePhase = cover.entry.phase === rule.entry.phase;
    return [
      {
        kind: "covered-rule",
        subject: id,
        ...site,
        message: `The rule "${id}" can never run: ${ruleWithSite(cover)} comes first, applies whenever it does, and never passes.`,
        remedy: isSamePhase
          ? "Later rules run first, so declare the narrower rule last, or give it a higher @priority. If it is not wanted, remove it."
          : "Narrow the instead's guards, or have it return pass when it should not take over. If this rule is not wanted, remove it.",
      },
    ];
  });
  // A rule with several records can run if any of them can.
  const count = (subjects: readonly string[], id: string): number => subjects.filter((one) => one === id).length;
  const [all, covered] = [rules.map(({ entry }) => entry.id), found.map(({ subject }) => subject)];
  return found.filter(({ subject }) => count(covered, subject) === count(all, subject));
}

/** Under `stack` every given runs, so one can cover another only in an action, or a function that is `call`ed. */
function runsOneGiven({ source, book: { signatures } }: DoctorContext): (name: string) => boolean {
  const [called, stacked] = [new Set<unknown>(), new Set<unknown>()];
  for (const [name, { arguments: given }] of source.calls()) {
    if (name === "stack") stacked.add(stringIn(given[0]));
    else if (/^(call|attempt|delegate)$/.test(name)) called.add(stringIn(given[0]));
  }
  return (name) => {
    const declared = signatures.all(name);
    return (
      !stacked.has(name) && (declared.length > 0 ? !declared.some(({ isStacked }) => isStacked) : called.has(name))
    );
  };
}

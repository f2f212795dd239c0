import { existsSync, readFileSync } from "node:fs";
import { grammar } from "../../parser/grammar.ts";
import type { LoadedRule } from "../common/catalogue.ts";
import { endsPhaseSilently, neverPasses } from "../common/rule-source.ts";
import { covers } from "./compare-guards.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";
import type { PlayCoverage } from "./play-coverage.ts";
import { cite, shadowableBy } from "./rule-pairs.ts";

export function coveredRules(context: DoctorContext, { ran }: PlayCoverage): Finding[] {
  const { rules, source } = context;
  const takesOneGiven = runsOneGiven(context);

  function alwaysPreempts(earlier: LoadedRule, rule: LoadedRule): boolean {
    const { phase, function: name } = earlier.entry;
    if (earlier.table !== rule.table || earlier.compiled.rank >= rule.compiled.rank) return false;
    const runsInstead =
      phase === "instead" || (phase === rule.entry.phase && (phase === "given" ? takesOneGiven(name) : phase !== "on"));
    // A library's rules are there to be overridden, so only one that it covers itself is a mistake.
    const isWorthReporting = source.owns(rule.entry.site) || earlier.module === rule.module;
    if (!runsInstead || !isWorthReporting || !covers(earlier, rule)) return false;
    const isReportedAsShadowing = shadowableBy(earlier, [rule]).length > 0 && endsPhaseSilently(earlier.definition);
    return neverPasses(earlier.definition) && !isReportedAsShadowing;
  }

  return rules.flatMap((rule): Finding[] => {
    const { id, site } = rule.entry;
    if (site === undefined || ran.has(id)) return [];
    const cover = rules.find((other) => alwaysPreempts(other, rule));
    if (cover === undefined) return [];
    const isSamePhase = cover.entry.phase === rule.entry.phase;
    return [
      {
        kind: "covered-rule",
        subject: id,
        ...site,
        message: `The rule "${id}" can never run: ${cite(cover)} comes first, applies whenever it does, and never passes.`,
        remedy: isSamePhase
          ? "Later rules run first, so declare the narrower rule last, or give it a higher @priority. If it is not wanted, remove it."
          : "Narrow the instead's guards, or have it return pass when it should not take over. If this rule is not wanted, remove it.",
      },
    ];
  });
}

/** Under `stack` every given runs, so one can cover another only in an action, or a function that is `call`ed. */
function runsOneGiven({ rules, source }: DoctorContext): (name: string) => boolean {
  const files = new Set([...source.files.keys(), ...rules.flatMap(({ entry }) => entry.site?.file ?? [])]);
  const code = [...files].map((file) => (existsSync(file) ? readFileSync(file, "utf8") : "")).join("\n");
  const namesIn = (calls: RegExp): Set<unknown> => new Set(Array.from(code.matchAll(calls), ([, name]) => name));
  const called = namesIn(/\b(?:call|attempt|delegate)\(\s*["'](\w+)/g);
  const stacked = namesIn(/\bstack\(\s*["'](\w+)/g);
  return (name) => !stacked.has(name) && (called.has(name) || grammar().canonical.has(name));
}

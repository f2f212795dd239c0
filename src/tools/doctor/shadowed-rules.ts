import { type Site, showSite } from "../../node/sites.ts";
import { areStrangers } from "../../rules/rivals.ts";
import type { Entity } from "../../world/entity.ts";
import type { LoadedRule } from "../common/catalogue.ts";
import { overlap } from "../common/compare-guards.ts";
import { endsPhaseSilently } from "../common/rule-source.ts";
import { firstFew } from "../common/wording.ts";
import type { Finding } from "./finding.ts";
import { byRank, pairOf, ruleWithSite, SILENCING_PHASES, silenceableBy } from "./rule-pairs.ts";

const MOST_CITED = 3;

/** `shadowings` are where one rule was seen to keep another from running, by `pairOf` them. */
export function shadowedRules(
  rules: readonly LoadedRule[],
  entities: readonly Entity[] = [],
  shadowings: ReadonlyMap<string, Site> = new Map(),
): Finding[] {
  const ranked = byRank(rules);
  const wereSeen = new Set(Array.from(shadowings.keys(), (pair) => pair.split("\n")[0]));
  return rules.flatMap((rule): Finding[] => {
    const { id, phase, site } = rule.entry;
    if (site === undefined || !SILENCING_PHASES.includes(phase)) return [];
    const isPlain = endsPhaseSilently(rule.definition);
    if (!isPlain && !wereSeen.has(id)) return [];
    const isStranger = (other: LoadedRule): boolean => areStrangers(rule.module, other.module);
    // A library's checks nearly all have conditions, and it is enough that they might apply.
    const silenced = silenceableBy(rule, ranked).filter(
      (rival) =>
        shadowings.has(pairOf(rule, rival)) || (isPlain && (!isStranger(rival) || overlap(rule, rival, entities))),
    );
    const strangers = silenced.filter(isStranger);
    const shown = strangers.length > 0 ? strangers : silenced;
    if (shown.length === 0) return [];
    const [seen] = shown.flatMap((rival) => shadowings.get(pairOf(rule, rival)) ?? []);
    const effect = `${phase === "check" ? "returns true" : "ends without next()"}, which silences ${firstFew(shown.map(ruleWithSite), MOST_CITED)}`;
    const where = seen ? ` It happens at ${showSite(seen)}.` : "";
    const isAmongStrangers = strangers.length > 0;
    return [
      {
        kind: isAmongStrangers ? "shadowed-rule" : "overruling-check",
        subject: id,
        ...site,
        message: `The ${phase} "${id}" ${effect}${isAmongStrangers ? ", though neither module requires the other" : ""}.${where}`,
        remedy:
          phase === "check"
            ? "Return nothing when it has no objection. If it is meant to switch the other checks off, return overrule."
            : `End it with return next(). If it is meant to overrule, have its module require "${shown[0]?.entry.module}".`,
      },
    ];
  });
}

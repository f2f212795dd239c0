// Lets the author's tools watch rules run. It acts as an engine loads, so other engines pay nothing for it.
import type { Rule } from "./table.ts";

/** Gives the body that a rule is to have in place of its own. */
export type Probe = (rule: Rule) => Rule["body"];

let probe: Probe | undefined;

/** Every engine that `work` makes has its rules probed. */
export function probing<Result>(given: Probe, work: () => Result): Result {
  const outer = probe;
  probe = given;
  try {
    return work();
  } finally {
    probe = outer;
  }
}

export const currentProbe = (): Probe | undefined => probe;

export function probed(rule: Rule): Rule {
  return probe ? { ...rule, body: probe(rule) } : rule;
}

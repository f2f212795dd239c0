import { commands } from "../../story/command-grammar.ts";
import { changedOutside } from "../common/rule-source.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";

export function outsideState({ rules, source }: DoctorContext): Finding[] {
  return rules.flatMap(({ entry: { id, site, function: verb }, definition }): Finding[] => {
    // A command's rule has the runtime's body.
    const name = source.owns(site) && !commands().has(verb) ? changedOutside(definition) : undefined;
    if (site === undefined || name === undefined) return [];
    const message = `The rule "${id}" changes ${name}, which is outside the world, so UNDO, SAVE and refusals miss it.`;
    return [
      { kind: "outside-state", subject: id, ...site, message, remedy: "Keep it in globals(...) or a component." },
    ];
  });
}

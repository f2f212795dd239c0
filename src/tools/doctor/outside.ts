import { commands } from "../../story/typed-commands.ts";
import { changedOutside } from "../common/bodies.ts";
import type { Finding } from "./finding.ts";
import type { Patient } from "./patient.ts";

export function outsideState({ rules, manuscript }: Patient): Finding[] {
  return rules.flatMap(({ entry: { id, site, function: verb }, definition }): Finding[] => {
    // A command's rule has the runtime's body.
    const name = manuscript.owns(site) && !commands().has(verb) ? changedOutside(definition) : undefined;
    if (site === undefined || name === undefined) return [];
    const message = `The rule "${id}" changes ${name}, which is outside the world, so UNDO, SAVE and refusals miss it.`;
    return [
      { kind: "outside-state", subject: id, ...site, message, remedy: "Keep it in globals(...) or a component." },
    ];
  });
}

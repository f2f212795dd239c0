// Rules that never run because of a slip in a name, which loading cannot tell from a name that is yet to be used.
import pluralize from "pluralize";
import { grammar } from "../../parser/grammar.ts";
import { atoms } from "../../rules/pattern.ts";
import { commands } from "../../story/typed-commands.ts";
import { didYouMean, nearest } from "../../world/suggest.ts";
import { VIEWING } from "../dev/steps.ts";
import type { Finding } from "./finding.ts";
import type { Patient } from "./patient.ts";
import { arityOf, grammarLines } from "./verbs.ts";
import type { Testimony } from "./witness.ts";

/** Functions that are called with no library's rule to show for it, and whose names could be taken for slips. */
const HOOKS = new Set([...VIEWING, "retire"]);

export function unknownIds({ rules, entities, manuscript }: Patient, { ran }: Testimony): Finding[] {
  const ids = new Set(entities.map(({ id }) => id));
  return rules.flatMap(({ entry: { id: rule, site }, compiled }) => {
    if (!manuscript.owns(site) || ran.has(rule)) return [];
    const named = compiled.patterns.flatMap(atoms).flatMap((atom) => (atom.op === "is" ? [atom.id] : []));
    return [...new Set(named)]
      .filter((id) => !ids.has(id) && !manuscript.codeNames(id) && !manuscript.declares(id))
      .map(
        (id): Finding => ({
          kind: "unknown-id",
          subject: id,
          ...site,
          message: `The rule "${rule}" has the guard is("${id}"), but nothing has that id.${didYouMean(id, ids)}`,
          remedy: "Correct the id, or declare the thing. It is the first argument of thing(...), not the name.",
        }),
      );
  });
}

/** A function that is new to the game is suspect only if its name is close to that of an older one. */
export function misspeltRules({ rules, manuscript }: Patient, { ran }: Testimony): Finding[] {
  const verbs = new Set(grammarLines().map(({ verb }) => verb));
  const libraries = rules.flatMap(({ entry }) => (manuscript.owns(entry.site) ? [] : [entry.function]));
  const known = new Set([...verbs, ...libraries]);
  return rules.flatMap(({ entry: { id, function: name, phase, arity, site } }): Finding[] => {
    if (!manuscript.owns(site) || phase === "on" || ran.has(id) || manuscript.codeNames(name)) return [];
    if (HOOKS.has(name) || commands().has(name)) return [];
    const finding = { kind: "uncalled-rule", subject: id, ...site } as const;
    if (!known.has(name)) {
      // That is reported as grammar with no rule.
      const near = nearest(name, known);
      if (near && !rules.some(({ entry }) => entry.function === near)) return [];
      const hint = didYouMean(name, known) || meaningOf(name);
      const message = `The rule "${id}" is for "${name}", which is no action, and which nothing calls.${hint}`;
      return hint
        ? [{ ...finding, message, remedy: "Begin its name with the action's, or give it some grammar." }]
        : [];
    }
    const arities = new Set(grammarLines().flatMap((line) => (line.verb === name ? [arityOf(line)] : [])));
    for (const { entry } of rules)
      if (entry.function === name && !manuscript.owns(entry.site)) arities.add(entry.arity);
    if (!verbs.has(name) || !libraries.includes(name) || arities.has(arity)) return [];
    const message = `The rule "${id}" has ${pluralize("guard", arity, true)}, but "${name}" takes ${[...arities].join(" or ")}.`;
    return [{ ...finding, message, remedy: "Give it one guard for the actor, and then one for each noun." }];
  });
}

/** For a rule that is named after a word that players type, as "light" is for "burn". */
function meaningOf(word: string): string {
  const verbs = new Set(
    grammar()
      .byFirstWord.get(word)
      ?.flatMap(({ verb }) => (verb ? [`"${verb}"`] : [])),
  );
  return verbs.size > 0 ? ` Typed, that word means ${[...verbs].join(" or ")}.` : "";
}

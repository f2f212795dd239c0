// Rules that never run because a name is misspelt. At load, such a name looks like one that is not used yet.
import pluralize from "pluralize";
import { grammar } from "../../parser/grammar.ts";
import { atoms } from "../../rules/pattern.ts";
import { commands } from "../../story/command-grammar.ts";
import { didYouMean, nearest } from "../../world/suggest.ts";
import { VIEW_FUNCTIONS } from "../dev/trace-steps.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";
import { arityOf, grammarLines } from "./grammar-without-rules.ts";
import type { PlayCoverage } from "./play-coverage.ts";

/** Functions that the runtime calls but no library has a rule for. Their names would look misspelt. */
const HOOKS = new Set([...VIEW_FUNCTIONS, "retire"]);

export function unknownIds({ rules, entities, source }: DoctorContext, { ran }: PlayCoverage): Finding[] {
  const ids = new Set(entities.map(({ id }) => id));
  return rules.flatMap(({ entry: { id: rule, site }, compiled }) => {
    if (!source.owns(site) || ran.has(rule)) return [];
    const named = compiled.patterns.flatMap(atoms).flatMap((atom) => (atom.op === "is" ? [atom.id] : []));
    return [...new Set(named)]
      .filter((id) => !ids.has(id) && !source.codeNames(id) && !source.declares(id))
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
export function misspeltRules({ rules, source }: DoctorContext, { ran }: PlayCoverage): Finding[] {
  const verbs = new Set(grammarLines().map(({ verb }) => verb));
  const libraries = rules.flatMap(({ entry }) => (source.owns(entry.site) ? [] : [entry.function]));
  const known = new Set([...verbs, ...libraries]);
  return rules.flatMap(({ entry: { id, function: name, phase, arity, site } }): Finding[] => {
    if (!source.owns(site) || phase === "on" || ran.has(id) || source.codeNames(name)) return [];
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
    for (const { entry } of rules) if (entry.function === name && !source.owns(entry.site)) arities.add(entry.arity);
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

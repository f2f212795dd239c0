import { arityOf } from "../../parser/grammar-lines.ts";
import { atoms } from "../../rules/pattern.ts";
import { typings } from "../../story/command-grammar.ts";
import { didYouMean } from "../../world/suggest.ts";
import { grammarLines } from "../common/queries.ts";
import { codeOf } from "../common/rule-source.ts";
import type { DoctorContext } from "./context.ts";
import type { Finding } from "./finding.ts";

export function grammarWithoutRules({ rules, source, book }: DoctorContext): Finding[] {
  const lines = new Map(grammarLines().map((line) => [`${line.module}\n${line.verb}\n${line.line}`, line]));
  const isTakenByAct = (verb: string): boolean =>
    rules.some(
      ({ entry, compiled, definition }) =>
        entry.function === "act" &&
        (entry.phase === "instead" || entry.phase === "given") &&
        (compiled.patterns.flatMap(atoms).some((atom) => atom.op === "equals" && atom.value === verb) ||
          [codeOf(definition), definition.when].join().includes(`"${verb}"`)),
    );

  return [...lines.values()].flatMap((line): Finding[] => {
    const { verb } = line;
    const isOrder = line.elements.some(({ kind }) => kind === "command");
    if (verb === "" || isOrder || typings().has(verb)) return [];
    const arity = arityOf(line);
    if (book.table(verb, arity) || isTakenByAct(verb)) return [];
    const arities = new Set(rules.flatMap(({ entry }) => (entry.function === verb ? [entry.arity] : [])));
    const quotes = (text: string): boolean => [...`"'\``].some((mark) => text.includes(mark + line.line + mark));
    const site =
      source.search((text) => quotes(text) && text.includes(`${verb}:`)) ??
      source.search(quotes) ??
      source.search((text) => text.includes(`${verb}:`));
    if (site === undefined) return [];
    const why =
      arities.size > 0
        ? ` Its rules take ${[...arities].join(" or ")}, counting the actor, and this line gives ${arity}.`
        : didYouMean(verb, new Set(rules.map(({ entry }) => entry.function)));
    return [
      {
        kind: "grammar-without-rule",
        subject: verb,
        ...site,
        message: `No rule answers "${line.line}", which is grammar for the action "${verb}".${why}`,
        remedy: `Add a rule, @given({}) "${verb}: ...", give the verb a reply, or take the line out.`,
      },
    ];
  });
}

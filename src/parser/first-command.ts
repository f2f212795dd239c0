import { language } from "../text/current-language.ts";
import { withClickedThing } from "./clicks.ts";
import { grammar } from "./grammar.ts";
import { type Lexicon, separatorAt } from "./lexicon.ts";
import type { Token } from "./words.ts";

/** Parts the first command of a line from the rest. A full stop or "then" inside a name does not end it. */
export function firstCommand(
  typed: readonly Token[],
  lexicon: Lexicon,
): [command: readonly Token[], rest: readonly Token[]] {
  const line = withClickedThing(typed, lexicon.speaker);
  const { stops, and, abbreviations } = language().keywords;
  const isBreak = (token: Token | undefined): boolean =>
    token !== undefined && stops.has(token.word) && !token.isQuoted;
  if (!line.some(isBreak)) return [line, []];
  const tokens = line.slice(
    Math.max(
      0,
      line.findIndex((token) => !isBreak(token) && !and.has(token.word)),
    ),
  );
  const lines = grammar().byFirstWord.get(tokens[0]?.word ?? "");
  if (lines?.[0]?.wholeLine) return [tokens, []];
  const takesRaw = lines?.some(({ elements }) => elements.at(-1)?.kind === "raw");
  const isAbbreviated = (before = "", after = ""): boolean =>
    abbreviations.has(before) || abbreviations.has(`${before}.${after}`);
  const isInName = (at: number): boolean =>
    at + 1 < tokens.length &&
    ((takesRaw && !/^\s/.test(tokens[at + 1]?.before ?? "")) ||
      (tokens[at]?.word === "." && isAbbreviated(tokens[at - 1]?.word, tokens[at + 1]?.word)) ||
      lexicon.entries().some(({ vocabulary }) => vocabulary.innerSeparators.has(separatorAt(tokens, at))));
  const stop = tokens.findIndex((token, at) => isBreak(token) && !isInName(at));
  if (stop < 0) return [tokens, []];
  let end = stop;
  while (end > 0 && and.has(tokens[end - 1]?.word ?? "")) end--;
  const rest = tokens.slice(stop);
  return [tokens.slice(0, end), rest.every(isBreak) ? [] : rest];
}

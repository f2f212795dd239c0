import { language } from "../text/current-language.ts";
import { withClickedThing } from "./clicks.ts";
import { grammar } from "./grammar.ts";
import type { CompiledLine } from "./grammar-lines.ts";
import { type Lexicon, separatorAt } from "./lexicon.ts";
import { plainToken, type Token, textAfterVerb } from "./words.ts";

/** The command, if a `wholeLine` has first claim on it. A lone slot for text gets one token, which nothing can reread. */
function asWholeLine(tokens: readonly Token[], lines: readonly CompiledLine[], { actor }: Lexicon) {
  const typed = textAfterVerb(tokens);
  const line = lines.find(({ when, elements: [, next] }) => {
    const isOther = next?.kind === "literal" && !next.isOptional && !next.words.includes(tokens[1]?.word ?? "");
    return !isOther && (when?.(actor, typed) ?? true);
  });
  if (!line?.wholeLine) return undefined;
  if (typed === "" || line.elements.length > 2 || !(line.hasText || line.elements[1]?.kind === "raw")) return tokens;
  return [
    { ...(tokens[0] as Token), after: "" },
    { ...plainToken('"'), typed, isShielded: true },
  ];
}

/** Parts the first command of a line from the rest. A full stop or "then" inside a name does not end it. */
export function firstCommand(
  typed: readonly Token[],
  lexicon: Lexicon,
): [command: readonly Token[], rest: readonly Token[]] {
  const line = withClickedThing(typed, lexicon.speaker);
  const { stops, and, abbreviations } = language().keywords;
  const isBreak = (token: Token | undefined): boolean =>
    token !== undefined && stops.has(token.word) && !token.isQuoted;
  const hasBreak = line.some(isBreak);
  const start = hasBreak ? line.findIndex((token) => !isBreak(token) && !and.has(token.word)) : 0;
  const tokens = start > 0 ? line.slice(start) : line;
  const word = tokens[0]?.word ?? "";
  const lines = grammar().byFirstWord.get(word);
  const whole = lines?.some(({ wholeLine }) => wholeLine) && asWholeLine(tokens, lines, lexicon);
  if (whole || !hasBreak) return [whole || tokens, []];
  const takesRaw = [lines, grammar().spares.get(word)].flat().some((one) => one?.elements.at(-1)?.kind === "raw");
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

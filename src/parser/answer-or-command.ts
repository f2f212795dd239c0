// Whether the line after a question answers it, drops it or is a new command.
import { language } from "../text/current-language.ts";
import { readCasually } from "./casual-lines.ts";
import { readCommand } from "./command.ts";
import { tidied } from "./fallback-readings.ts";
import { beginsCommand, grammar, isLoneSpare, isVerbInUse } from "./grammar.ts";
import type { Lexicon } from "./lexicon.ts";
import { Problem } from "./problems.ts";
import { type Token, wordsOf } from "./words.ts";

export const isCancellation = (tokens: readonly Token[]): boolean =>
  language().keywords.none.has(wordsOf(tokens).join(" "));

/** The words that the grammar has for any verb in a command. */
export function prepositionsOf(tokens: readonly Token[]): Set<string> {
  const lines = [...new Set(wordsOf(tokens))].flatMap((word) => grammar().byFirstWord.get(word) ?? []);
  return new Set(
    lines.flatMap(({ elements }) => elements.slice(1).flatMap((one) => ("words" in one ? one.words : []))),
  );
}

/** Whether a line that is no answer is a command, however flawed. */
export function isNewCommand(typed: readonly Token[], lexicon: Lexicon): boolean {
  const { again, oops } = language().keywords;
  const tokens = tidied(typed) ?? typed;
  const word = tokens[0]?.word ?? "";
  if (beginsCommand(word, lexicon.actor) || again.has(word) || oops.has(word)) return true;
  if (isLoneSpare(tokens)) return false;
  const reading = readCommand(tokens, lexicon);
  return !(reading instanceof Problem) || reading.at > 0 || readCasually(tokens, lexicon) !== undefined;
}

/** A clicked line is a command, even while a question is open. */
export const isClickedCommand = (tokens: readonly Token[], lexicon: Lexicon): boolean =>
  tokens[0]?.clicked !== undefined && !(readCommand(tokens, lexicon) instanceof Problem);

/** Whether a line is a command even if it could be an answer. After "Bob, go", "north" is not: it is no verb. */
export function isClearlyCommand(tokens: readonly Token[], isFreeText: boolean, lexicon: Lexicon): boolean {
  const word = tokens[0]?.word ?? "";
  if (isClickedCommand(tokens, lexicon)) return true;
  if (!isFreeText && !isVerbInUse(word)) return false;
  const alone = readCommand(tokens, lexicon);
  if (!("actions" in alone) || alone.notes.length > 0) return false;
  // A game may have A as short for ASK, but after a question it is an article.
  return alone.address.length > 0 || (beginsCommand(word, lexicon.actor) && !language().keywords.indefinite.has(word));
}

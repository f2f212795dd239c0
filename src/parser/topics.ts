import { isPunctuation } from "./lexicon.ts";
import { tokenize, wordsOf } from "./words.ts";

/** A text's words as the parser compares them: lower case, with no accents or punctuation. */
export function wordsIn(text: string): string[] {
  return wordsOf(tokenize(text)).filter((word) => !isPunctuation(word));
}

/** A guard for free text that has one of these phrases in it. "old/great war" allows either first word. */
export function topic(...phrases: string[]): (text: unknown) => boolean {
  const patterns = phrases.map((phrase) =>
    phrase
      .split(/\s+/)
      .flatMap((piece) => (piece.includes("/") ? [wordsIn(piece)] : wordsIn(piece).map((word) => [word]))),
  );
  return (text) => {
    const tokens = typeof text === "string" ? tokenize(text).filter(({ word }) => !isPunctuation(word)) : [];
    const fits = (choices: string[], at: number): boolean =>
      choices.some((word) => word === tokens[at]?.word || word === tokens[at]?.owner);
    return patterns.some((pattern) =>
      tokens.some((_, start) => pattern.every((choices, at) => fits(choices, start + at))),
    );
  };
}

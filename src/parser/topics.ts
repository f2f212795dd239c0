import { language } from "../text/current-language.ts";
import { hasApostrophe, isPunctuation, type Token, tokenize, wordsIn } from "./words.ts";

/** Whoever speaks of "Bob's hat" speaks of Bob. */
const meaningsOf = (token: Token): string[] =>
  hasApostrophe(token) ? [token.word, ...language().ownersIn(token.word)] : [token.word];

const examples = new WeakMap<object, string>();

/** A guard for free text that has one of these phrases in it. "old/great war" allows either first word. */
export function topic(...phrases: string[]): (text: unknown) => boolean {
  const patterns = phrases.map((phrase) =>
    phrase
      .split(/\s+/)
      .flatMap((piece) => (piece.includes("/") ? [wordsIn(piece)] : wordsIn(piece).map((word) => [word]))),
  );
  const test = (text: unknown): boolean => {
    const tokens = typeof text === "string" ? tokenize(text).filter(({ word }) => !isPunctuation(word)) : [];
    const meanings = tokens.map(meaningsOf);
    const fits = (choices: string[], at: number): boolean => choices.some((word) => meanings[at]?.includes(word));
    return patterns.some((pattern) =>
      tokens.some((_, start) => pattern.every((choices, at) => fits(choices, start + at))),
    );
  };
  examples.set(test, patterns[0]?.map(([word]) => word).join(" ") ?? "");
  return test;
}

/** Words that a guard accepts, if it was made with `topic`. */
export const examplesOf = (guard: object): string[] => [examples.get(guard) || []].flat();

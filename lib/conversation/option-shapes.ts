// The options of subjects, replies, nodes and speakers, checked as each is made so that an error has its line.
import { didYouMean, isHandle, LoadError } from "rulewright";

/** A component and a handle are functions too, but are not there to be run. */
export const isPlainFunction = (value: unknown): value is (...args: never[]) => unknown =>
  typeof value === "function" && !("schema" in value) && !("asGuard" in value);

type Shape = readonly [options: readonly string[], words: string, fits: (value: unknown) => boolean];

const SHAPES: readonly Shape[] = [
  [
    ["once", "ends", "listed", "stays", "declines", "menu", "secret"],
    "true or false",
    (one) => typeof one === "boolean",
  ],
  [["label", "insist", "remind", "detain"], "a template", (one) => typeof one === "string"],
  [["id", "opens"], "an id", (one) => typeof one === "string"],
  [["aka", "knownBy"], "a list", Array.isArray],
  [["effect"], "a function, such as (speaker) => tx.set(speaker, Paid())", isPlainFunction],
  [["gives"], "a thing's handle", isHandle],
];

export function checkOptions(about: string, options: object, known: readonly string[]): void {
  if (typeof options !== "object" || Array.isArray(options))
    throw new LoadError(`${about} has something else in the place of its options, which are an object and come last.`);
  for (const [key, value] of Object.entries(options)) {
    if (!known.includes(key)) throw new LoadError(`${about} has an unknown option, "${key}".${didYouMean(key, known)}`);
    const [, words, fits] = SHAPES.find(([keys]) => keys.includes(key)) ?? [];
    if (value !== undefined && fits?.(value) === false)
      throw new LoadError(`${about} needs its "${key}" to be ${words}.`);
  }
}

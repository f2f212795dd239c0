import type { View } from "../story/view.ts";

export interface Completions {
  /** The line, less the word that is begun. */
  readonly before: string;
  readonly begun: string;
  readonly words: readonly string[];
}

/** Offers verbs where a command begins, and elsewhere the names of what the player can name. */
export function completionsOf(line: string, { verbs, nouns }: View["words"]): Completions {
  const begun = line.split(/[\s,.]/).at(-1) ?? "";
  const before = line.slice(0, line.length - begun.length);
  const kinds = /(^|[.,]|\bthen)\s*$/i.test(before) ? [verbs, nouns] : [nouns, verbs];
  const matches = kinds.map((words) => words.filter((word) => word.startsWith(begun.toLowerCase())));
  return { before, begun, words: matches.find((words) => words.length > 0) ?? [] };
}

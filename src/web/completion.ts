import type { View } from "../session/views/view.ts";

export interface Completion {
  /** The line, less the word that is begun. */
  readonly before: string;
  readonly words: readonly string[];
  /** The line, taken as far as all of those words agree. */
  readonly extended: string;
}

/** Offers verbs where a command begins, and elsewhere the names of what the player can name. */
export function complete(line: string, { verbs, nouns }: View["words"]): Completion {
  const begun = (line.split(/[\s,.]/).at(-1) ?? "").toLowerCase();
  const before = line.replace(/[^\s,.]*$/, "");
  const kinds = /(^|[.,]|\bthen)\s*$/i.test(before) ? [verbs, nouns] : [nouns, verbs];
  const words = kinds.map((some) => some.filter((word) => word.startsWith(begun))).find((some) => some.length > 0);
  if (begun === "" || words === undefined) return { before, words: [], extended: line };
  let shared = words[0] as string;
  while (!words.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
  return { before, words, extended: words.length === 1 ? `${before}${shared} ` : line + shared.slice(begun.length) };
}

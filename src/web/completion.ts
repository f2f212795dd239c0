import { type Completions, completionsOf } from "../host/completion.ts";
import type { View } from "../story/view.ts";

export interface Completion extends Omit<Completions, "begun"> {
  /** The line, taken as far as all of its words agree. */
  readonly extended: string;
}

export function complete(line: string, vocabulary: View["words"]): Completion {
  const { before, begun, words } = completionsOf(line, vocabulary);
  if (begun === "" || words.length === 0) return { before, words: [], extended: line };
  let shared = words[0] as string;
  while (!words.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
  return { before, words, extended: words.length === 1 ? `${before}${shared} ` : line + shared.slice(begun.length) };
}

import type { CompleterResult } from "node:readline";
import type { Session } from "../session/session.ts";
import { asPlainText } from "../text/marks.ts";

/** Offers verbs where a command begins, and elsewhere the names of what the player can name. */
export function complete(line: string, { verbs, nouns }: Session["vocabulary"]): CompleterResult {
  const begun = line.split(/[\s,.]/).at(-1) ?? "";
  const before = line.slice(0, line.length - begun.length);
  const matching = (words: readonly string[]): string[] => words.filter((word) => word.startsWith(begun.toLowerCase()));
  const [likely, others] = /(^|[.,]|\bthen)\s*$/i.test(before) ? [verbs, nouns] : [nouns, verbs];
  const found = [matching(likely), matching(others)].find((words) => words.length > 0) ?? [];
  const ending = found.length === 1 ? " " : "";
  return [found.map((word) => begun + asPlainText(word.slice(begun.length)) + ending), begun];
}

import type { CompleterResult } from "node:readline";
import { completionsOf } from "../host/completion.ts";
import type { Session } from "../session.ts";
import { asPlainText } from "../text/marks.ts";

export function complete(line: string, vocabulary: Session["vocabulary"]): CompleterResult {
  const { begun, words } = completionsOf(line, vocabulary);
  const ending = words.length === 1 ? " " : "";
  return [words.map((word) => begun + asPlainText(word.slice(begun.length)) + ending), begun];
}

import { isJson, MAX_JSON } from "../commands/json-actions.ts";
import { MAX_LINE } from "../parser/interpreter.ts";

/** As much of a line as decides its fate: one that is too long stays too long, unless the excess is only spaces. */
export function clipped(line: string): string {
  const text = line.trimStart();
  const limit = isJson(text) ? MAX_JSON : MAX_LINE;
  return text.length <= limit ? text : text.slice(0, limit) + (text.slice(limit).match(/\S/u)?.[0] ?? "");
}

/** The non-blank lines, trimmed, in the batches in which they arrive. */
export async function* linesOf(chunks: AsyncIterable<string>): AsyncGenerator<string[]> {
  const tidy = (lines: string[]): string[] => lines.map((line) => clipped(line).trimEnd()).filter(Boolean);
  let unfinished = "";
  for await (const chunk of chunks) {
    const lines = (unfinished + chunk).split(/[\r\n]/);
    unfinished = clipped(lines.pop() as string);
    yield tidy(lines);
  }
  yield tidy([unfinished]);
}

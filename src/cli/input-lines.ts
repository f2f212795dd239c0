import { isJson, MAX_JSON } from "../commands/json-actions.ts";
import { MAX_LINE } from "../parser/interpreter.ts";
import { BlankLines, LINE_BREAK } from "../session/blank-lines.ts";

/** Shortens a huge line. It stays over the limit unless all of the excess is spaces. */
export function clipped(line: string): string {
  const text = line.trimStart();
  const limit = isJson(text) ? MAX_JSON : MAX_LINE;
  return text.length <= limit ? text : text.slice(0, limit) + (text.slice(limit).match(/\S/u)?.[0] ?? "");
}

/** An input for each non-blank line, trimmed, in the batches in which they arrive. */
export async function* linesOf(chunks: AsyncIterable<string>): AsyncGenerator<string[]> {
  const blanks = new BlankLines();
  const tidy = (lines: string[]): string[] => lines.flatMap((line) => blanks.inputFor(clipped(line).trimEnd()) ?? []);
  let unfinished = "";
  let endsInReturn = false;
  for await (const chunk of chunks) {
    // A chunk may end between the two characters of one line break.
    const text = endsInReturn && chunk.startsWith("\n") ? chunk.slice(1) : chunk;
    endsInReturn = chunk.endsWith("\r");
    const lines = (unfinished + text).split(LINE_BREAK);
    unfinished = clipped(lines.pop() as string);
    yield tidy(lines);
  }
  yield tidy([unfinished]);
}

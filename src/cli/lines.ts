import { MAX_LINE } from "../parser/interpreter.ts";

/** As much of a line as decides its fate: one that is too long stays too long, unless the excess is only spaces. */
export function clipped(line: string): string {
  const text = line.trimStart();
  return text.length <= MAX_LINE ? text : text.slice(0, MAX_LINE) + (text.slice(MAX_LINE).match(/\S/u)?.[0] ?? "");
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

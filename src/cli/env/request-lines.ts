export const MAX_REQUEST = 10_000_000;

/** The non-blank lines of some input, trimmed. One that is too long is cut to just over `MAX_REQUEST` characters. */
export async function* requestLines(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let line = "";
  // Trimming also drops a byte order mark.
  const finished = (): string => (line.length > MAX_REQUEST ? line : line.trim());
  for await (const chunk of chunks) {
    for (const [at, piece] of chunk.split(/[\r\n]/).entries()) {
      if (at > 0) {
        if (finished() !== "") yield finished();
        line = "";
      }
      line += piece.slice(0, MAX_REQUEST + 1 - line.length);
    }
  }
  if (finished() !== "") yield finished();
}

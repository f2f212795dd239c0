/** What a tool has to say, and the same as JSON where there is more to it than text. */
export interface Answer {
  readonly text: string;
  readonly data?: unknown;
}

export const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/** A heading over its lines, or nothing if there are none. */
export function section(heading: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [heading, ...indented(lines)];
}

/** The first few, as lines, and a count of the rest. */
export function firstOf<Item>(
  items: readonly Item[],
  limit: number,
  show: (item: Item) => string | string[],
): string[] {
  const lines = items.slice(0, limit).flatMap(show);
  return items.length > limit ? [...lines, `and ${items.length - limit} more`] : lines;
}

export function clip(text: string, limit = 100): string {
  const line = text.replace(/\s+/g, " ");
  return line.length > limit ? `${line.slice(0, limit - 1)}…` : line;
}

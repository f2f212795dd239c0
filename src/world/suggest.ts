import { distance } from "fastest-levenshtein";

/** The known name that `wrong` is most likely a slip for, if any is close enough. */
export function nearest(wrong: string, known: Iterable<string>): string | undefined {
  const typed = wrong.toLowerCase();
  let best: string | undefined;
  let limit = Math.min(4, Math.floor(typed.length / 4) + 1) + 1;
  for (const name of known) {
    if (Math.abs(name.length - typed.length) >= limit) continue;
    const edits = distance(typed, name.toLowerCase());
    if (edits < limit) [best, limit] = [name, edits];
  }
  return best;
}

/** A sentence to append to an error, or nothing. */
export function didYouMean(wrong: string, known: Iterable<string>): string {
  const near = nearest(wrong, known);
  return near === undefined ? "" : ` Did you mean "${near}"?`;
}

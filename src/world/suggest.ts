import { distance } from "fastest-levenshtein";

const letters = (word: string): string => [...word].sort().join("");

/** Two letters swapped are two edits, but the likeliest slip of all. */
function slips(typed: string, name: string): number {
  const edits = distance(typed, name);
  return edits === 2 && letters(typed) === letters(name) ? 0.5 : edits;
}

/** The known name that `wrong` is most likely a slip for, if any is close enough. */
export function nearest(wrong: string, known: Iterable<string>): string | undefined {
  const typed = wrong.toLowerCase();
  let best: string | undefined;
  let limit = Math.min(4, Math.max(1, Math.floor(typed.length / 3))) + 1;
  for (const name of known) {
    if (Math.abs(name.length - typed.length) >= limit) continue;
    const edits = slips(typed, name.toLowerCase());
    if (edits < limit) [best, limit] = [name, edits];
  }
  return best;
}

/** The known name that `wrong` is the "-ing" form of: "take" for "taking", "putOn" for "putting it on". */
function plainFormOf(wrong: string, known: readonly string[]): string | undefined {
  const [, stem, rest = ""] = /^([A-Za-z][a-z]+?)ing((?:[ A-Z].*)?)$/.exec(wrong) ?? [];
  if (stem === undefined) return undefined;
  const ending = rest.replace(/ (it|something)\b| /g, "");
  const stems = [stem, `${stem}e`, stem.replace(/(.)\1$/, "$1")];
  const forms = stems.map((one) => (one + ending).toLowerCase());
  return known.find((name) => forms.includes(name.toLowerCase()));
}

/** A sentence to append to an error, or nothing. */
export function didYouMean(wrong: string, known: Iterable<string>): string {
  const names = [...known];
  const near = plainFormOf(wrong, names) ?? nearest(wrong, names);
  return near === undefined ? "" : ` Did you mean "${near}"?`;
}

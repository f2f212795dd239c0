import picocolors from "picocolors";
import type { Colors } from "picocolors/types.js";

/** Left to itself, picocolors colours even a pipe or a file whenever CI is set. */
export function coloursFor(isTerminal: boolean): Colors {
  return picocolors.createColors(isTerminal && !process.env.NO_COLOR && process.env.TERM !== "dumb");
}

import { inspect } from "node:util";
import { EngineError, LoadError } from "../rules/errors.ts";
import { OWN_CODE } from "./folders.ts";
import { linesQuotedBy } from "./lines-quoted.ts";
import { printable } from "./printable.ts";
import { BUNDLE, FILE_RUNNER, showSite, sitesOf } from "./sites.ts";

/** Something that the user can mend, so it is shown without a stack. */
export class UsageError extends Error {}

const MAX_FRAMES = 6;
const MAX_EXCERPT = 70;
const NOT_THE_AUTHORS = [...OWN_CODE, BUNDLE, "node_modules", "node:"];

/** The lines of an error's stack, or that of the declaration at fault, that are in the game's own files. */
export function authorsFrames(error: Error): string[] {
  const sites = error instanceof LoadError && error.declaration ? sitesOf(error.declaration) : [];
  const frames =
    sites.length > 0
      ? sites.map(({ file, line }) => `    at ${file}:${line}`)
      : error.stack?.split(` at ${FILE_RUNNER} `)[0]?.match(/^ +at .*:\d+:\d+\)?$/gm);
  const own = frames?.filter((frame) => !NOT_THE_AUTHORS.some((place) => frame.includes(place)));
  return [...new Set(own)].slice(0, MAX_FRAMES).map(printable);
}

/** What went wrong and where. Only a fault that may be Rulewright's own keeps its whole stack. */
export function describeFault(error: unknown): string {
  if (!(error instanceof Error)) return printable(`The game threw ${inspect(error)}.`);
  if (error instanceof UsageError) return printable(error.message);
  if (error instanceof LoadError && error.parts) return error.parts.map(describeFault).join("\n\n");
  const frames = authorsFrames(error);
  if (frames.length === 0 && !(error instanceof LoadError || error instanceof EngineError))
    return printable(inspect(error));
  const likely = frames.length === 0 ? linesQuotedBy(error.message) : [];
  const excerpts = likely.map((one) => `    see ${showSite(one)}: ${one.text.trim().slice(0, MAX_EXCERPT)}`);
  return printable([String(error), ...frames, ...excerpts].join("\n"));
}

/** The code of a system call's error, such as "ENOENT". */
export const errnoOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

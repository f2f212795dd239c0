import { pathToFileURL } from "node:url";
import { inspect } from "node:util";
import { EngineError, LoadError } from "../rules/errors.ts";
import { originOf } from "../rules/origins.ts";
import { TemplateError } from "../text/template.ts";
import { ownFolder } from "./folders.ts";
import { printable } from "./printable.ts";
import { BUNDLE } from "./sites.ts";

/** Something that the user can mend, so it is shown without a stack. */
export class UsageError extends Error {}

const MAX_FRAMES = 6;
const OURS = [...ownFolder("src"), ...ownFolder("lib")];
const NOT_THE_AUTHORS = [...OURS, ...OURS.map((path) => pathToFileURL(path).href), BUNDLE, "node_modules", "node:"];

/** The lines of an error's stack, or that of the declaration at fault, that are in the game's own files. */
export function authorsFrames(error: Error): string[] {
  const origin = error instanceof LoadError && error.declaration && originOf(error.declaration);
  const frames = (origin || error.stack)?.match(/^ +at .*:\d+:\d+\)?$/gm) ?? [];
  const own = frames.filter((frame) => !NOT_THE_AUTHORS.some((place) => frame.includes(place)));
  return [...new Set(own)].slice(0, MAX_FRAMES).map(printable);
}

/** What went wrong and where. Only a fault that may be Rulewright's own keeps its whole stack. */
export function describeFault(error: unknown): string {
  if (!(error instanceof Error)) return printable(`The game threw ${inspect(error)}.`);
  if (error instanceof UsageError) return printable(error.message);
  const frames = authorsFrames(error);
  const isTheGames = frames.length > 0 || [LoadError, TemplateError, EngineError].some((kind) => error instanceof kind);
  return printable(isTheGames ? [String(error), ...frames].join("\n") : inspect(error));
}

/** The code of a system call's error, such as "ENOENT". */
export const errnoOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

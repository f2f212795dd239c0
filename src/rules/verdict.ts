import type { Speech, TextLine } from "./speech.ts";

export type DomainCode = "REFUSED" | "STOPPED" | "UNHANDLED" | "ASKED";

/** What a rule returns, in place of a value, to steer its dispatch. */
export class Verdict {
  // Keeps other objects with a `code` from passing for one.
  declare private readonly brand: never;

  /** @internal */
  constructor(
    readonly code: DomainCode,
    /** @internal What is to be said. */
    readonly speech?: Speech,
    /** @internal What was said, once a dispatch has rendered the verdict. */
    readonly lines?: readonly TextLine[],
    /** The id of the rule that gave it, once a dispatch has rendered it. */
    readonly rule: string | null = null,
    /** @internal The author's own code for a refusal, to report in place of `code`. */
    readonly reason?: string,
  ) {}
}

/** Undoes this rule and goes on to the next, as if this one had not applied. */
export const pass: Verdict = new Verdict("UNHANDLED");

/** For a check to return: it allows the action, and means to switch off the checks that have yet to run. */
export const overrule: Verdict = new Verdict("UNHANDLED");

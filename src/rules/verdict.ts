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

/** Undoes the whole dispatch. Only `text` is said. */
export function refuse(text?: Speech): Verdict {
  return new Verdict("REFUSED", text);
}

/** Ends the dispatch as a failure, but keeps what it has done and said so far. */
export function stop(text?: Speech): Verdict {
  return new Verdict("STOPPED", text);
}

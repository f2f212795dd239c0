import { type EngineCode, Fault } from "../world/fault.ts";
import { TransientEntry } from "../world/journal.ts";
import { show } from "./show.ts";
import type { DomainCode } from "./verdict.ts";

export type Failure = {
  readonly message: string;
  /** The id of the rule responsible, if one is. */
  readonly rule: string | null;
} & (
  | { readonly kind: "domain"; readonly code: DomainCode | (string & {}) }
  | {
      readonly kind: "engine";
      readonly code: EngineError["code"];
      /** With the author's stack. Not enumerable, so that a failure is the same JSON on every machine. */
      readonly error: EngineError;
    }
);

/** The modules do not fit together. */
export class LoadError extends Error {
  override name = "LoadError";
  declare readonly parts?: readonly LoadError[];

  constructor(
    message: string,
    /** What is at fault, if it was `declared`. The command line gives its file and line. */
    public declaration?: object,
  ) {
    super(message);
    Object.defineProperty(this, "declaration", { enumerable: false });
  }

  /** One error for several mistakes. */
  static all(errors: readonly LoadError[]): LoadError {
    if (errors.length === 1) return errors[0] as LoadError;
    const whole = new LoadError(errors.map(({ message }) => message).join("\n"));
    return Object.defineProperty(whole, "parts", { value: errors });
  }

  /** Adds this declaration to any LoadError that `work` throws. */
  static about<Result>(declaration: object, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (error instanceof LoadError) error.declaration ??= declaration;
      throw error;
    }
  }
}

/** The cause of the failure of a rule that was stopped from outside. Its stack is where the rule had got to. */
export class Stopped extends Error {
  override name = "Stopped";

  constructor(
    message: string,
    /** False for a rule that has been stopped before, which then fails alone. */
    readonly undoesAll: boolean,
  ) {
    super(message);
  }
}

/** A fault in a rule, as opposed to a refusal. Its stack is that of the author's error, its `cause`. */
export class EngineError extends Error {
  override name = "EngineError";
  readonly kind = "engine";
  readonly code: EngineCode | "ENDLESS_RULE";

  constructor(
    cause: unknown,
    readonly rule: string | null,
    place = rule === null ? undefined : `rule "${rule}"`,
  ) {
    const reason = cause instanceof Error ? cause.message : `It threw ${show(cause)}.`;
    super(place === undefined ? reason : `In ${place}: ${reason}`, { cause });
    const overflowed = cause instanceof RangeError && /call stack/.test(reason);
    if (cause instanceof Stopped) this.code = "ENDLESS_RULE";
    else this.code = cause instanceof Fault ? cause.code : overflowed ? "RUNAWAY_RECURSION" : "RULE_EXCEPTION";
    const frames = cause instanceof Error ? cause.stack?.match(/\n +at .*/s)?.[0] : undefined;
    if (frames) this.stack = `${this.name}: ${this.message}${frames}`;
  }

  get failure(): Failure {
    const { kind, code, message, rule } = this;
    return Object.defineProperty({ kind, code, message, rule, error: this }, "error", { enumerable: false });
  }
}

/** Stands in the journal where a part has failed and been undone. */
export class Failed extends TransientEntry {
  constructor(
    readonly part: string,
    readonly error: EngineError,
  ) {
    super();
  }
}

/** A load error met inside a transaction is thrown as itself, and not as a rule's failure. */
export function asLoading<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof EngineError && error.cause instanceof LoadError ? error.cause : error;
  }
}

import { type EngineCode, Fault } from "../world/fault.ts";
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
      readonly code: EngineCode;
      /** With the author's stack. Not enumerable, so that a failure is the same JSON on every machine. */
      readonly error: EngineError;
    }
);

/** The modules do not fit together. */
export class LoadError extends Error {
  override name = "LoadError";

  constructor(
    message: string,
    /** What is at fault, if it was `declared`. The command line gives its file and line. */
    public declaration?: object,
  ) {
    super(message);
    Object.defineProperty(this, "declaration", { enumerable: false });
  }

  /** Lays a load error in `work` at the door of this declaration. */
  static about<Result>(declaration: object, work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (error instanceof LoadError) error.declaration ??= declaration;
      throw error;
    }
  }
}

/** A fault in a rule, as opposed to a refusal. Its stack is that of the author's error, its `cause`. */
export class EngineError extends Error {
  override name = "EngineError";
  readonly kind = "engine";
  readonly code: EngineCode;

  constructor(
    cause: unknown,
    readonly rule: string | null,
  ) {
    const reason = cause instanceof Error ? cause.message : `It threw ${show(cause)}.`;
    super(rule === null ? reason : `In rule "${rule}": ${reason}`, { cause });
    const overflowed = cause instanceof RangeError && /call stack/.test(reason);
    this.code = cause instanceof Fault ? cause.code : overflowed ? "RUNAWAY_RECURSION" : "RULE_EXCEPTION";
    const frames = cause instanceof Error ? cause.stack?.match(/\n +at .*/s)?.[0] : undefined;
    if (frames) this.stack = `${this.name}: ${this.message}${frames}`;
  }

  get failure(): Failure {
    const { kind, code, message, rule } = this;
    return Object.defineProperty({ kind, code, message, rule, error: this }, "error", { enumerable: false });
  }
}

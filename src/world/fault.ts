export type EngineCode =
  | "RULE_EXCEPTION"
  | "INVALID_DATA"
  | "INVALID_WRITE"
  | "INVALID_RESULT"
  | "DUPLICATE_RESULT_KEY"
  | "INTEGRITY_MUTATION"
  | "INVALID_CHANCE"
  | "GUARD_WROTE"
  | "ASYNC_RULE"
  | "RUNAWAY_RECURSION";

/** A rule misused the engine. The dispatcher adds which rule it was. */
export class Fault extends Error {
  override name = "Fault";
  constructor(
    readonly code: EngineCode,
    message: string,
  ) {
    super(message);
  }
}

export function reasonFor(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

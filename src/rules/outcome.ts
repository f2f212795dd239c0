import type { Entity } from "../world/entity.ts";
import { type Fact, Recorded } from "../world/facts.ts";
import type { Entry } from "../world/journal.ts";
import { Emitted, type Event } from "../world/journal-entries.ts";
import type { Failure } from "./errors.ts";
import { Said, type TextLine, textFor } from "./speech.ts";
import { Verdict } from "./verdict.ts";

export type Outcome<Value = unknown> =
  | {
      readonly ok: true;
      readonly value: Value;
      readonly text: string;
      readonly facts: readonly Fact[];
      readonly events: readonly Event[];
    }
  | { readonly ok: false; readonly text: string; readonly failure: Failure };

/** The outcome, as `listener` hears it, of a dispatch that gave `result` and left `entries`. */
export function outcomeOf(
  result: unknown,
  entries: readonly Entry[],
  listener: Entity | undefined,
  explain: (wordless: Verdict) => string,
): Outcome {
  const lines: TextLine[] = [];
  const facts: Fact[] = [];
  const events: Event[] = [];
  for (const entry of entries) {
    if (entry instanceof Said) lines.push(entry.line);
    else if (entry instanceof Recorded) facts.push(entry.fact);
    else if (entry instanceof Emitted) events.push(entry.event);
  }
  const text = textFor(listener, lines);
  if (!(result instanceof Verdict)) return { ok: true, value: result, text, facts, events };
  const { rule, reason: code = result.code } = result;
  const message = textFor(listener, result.lines ?? []) || explain(result);
  return { ok: false, text, failure: { kind: "domain", code, message, rule } };
}

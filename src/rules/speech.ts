import { type Component, component } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import { TransientEntry } from "../world/journal.ts";

/** Marks the entities for which every message is rendered. */
export const Observer: Component<Record<string, never>> = component("rulewright:observer");

/** Text as one observer reads it, or nothing if it is not for them. `undefined` is a caller with no actor. */
export type Message = (observer: Entity | undefined) => string | undefined;

/** A plain string is literal and reaches only the actor. */
export type Speech = string | Message;

type Tag = `{${"The" | "the" | "A" | "a" | "if"} ${string}}`;

/** Speech, unless it is a template that has been left as a plain string. */
export type Worded<Words> = Words extends `${string}${Tag}${string}`
  ? "A plain string is said as it is. For a template, write text(...)"
  : Words;

/** A template with an id, to be given its slots. */
export interface Wording {
  (slots?: Readonly<Record<string, unknown>>): Message;
  readonly template: string;
}

/** A piece of rendered text, and who reads it. */
export interface TextLine {
  readonly to: Entity | undefined;
  readonly text: string;
}

export class Said extends TransientEntry {
  constructor(
    public line: TextLine,
    /** The rule that said it and how deep its dispatch was, which tell one run of a rule from another. */
    readonly rule: string | null,
    readonly depth: number,
  ) {
    super();
  }
}

/** The depth given to the words of a refusal, which belong to no rule. */
export const REFUSAL_DEPTH = -1;

/** What `listener` reads. An empty string ends a paragraph, and is never doubled or left at either end. */
export function textFor(listener: Entity | undefined, lines: readonly TextLine[]): string {
  let whole = "";
  let gap = "\n";
  for (const { to, text } of lines) {
    if (to !== listener) continue;
    if (text !== "") whole = whole === "" ? text : whole + gap + text;
    gap = text === "" ? "\n\n" : "\n";
  }
  return whole;
}

// While a session is listening, rendered text carries marks for it to read: styles, and which variants were
// shown. A mark lies between two control characters, which are removed from players' input.

import { restoreOnStop } from "../rules/stopping.ts";
import { lazy } from "../world/lazy.ts";

export const STYLES = { b: "bold", i: "italic", tt: "fixed", h: "heading", note: "note" } as const;
export type Style = (typeof STYLES)[keyof typeof STYLES];

/** A stretch of text in one combination of styles. */
export interface Span {
  readonly text: string;
  readonly styles: readonly Style[];
}

const [OPEN, CLOSE] = ["\x0e", "\x0f"];
const MARKS = new RegExp(`${OPEN}([^${OPEN}${CLOSE}]*)${CLOSE}`, "g");
const firstLetter = lazy(() => new RegExp(`^((?:${OPEN}[^${CLOSE}]*${CLOSE})*)(\\p{Ll})`, "u"));

let isListening = false;
restoreOnStop(
  () => isListening,
  (was) => {
    isListening = was;
  },
);

export function withMarks<Result>(work: () => Result): Result {
  const was = isListening;
  isListening = true;
  try {
    return work();
  } finally {
    isListening = was;
  }
}

/** `+style`, `-style` or `key=state`. */
export function mark(content: string): string {
  return isListening ? OPEN + content + CLOSE : "";
}

export function marksIn(text: string): string[] {
  return Array.from(text.matchAll(MARKS), (match) => match[1] as string);
}

export function withoutMarks(text: string): string {
  return text.includes(OPEN) ? text.replace(MARKS, "") : text;
}

/** A game can forge a mark, and so name a style that there is not. */
const KNOWN_STYLES: ReadonlySet<Style> = new Set(Object.values(STYLES));

export function spansOf(marked: string): Span[] {
  if (!marked.includes(OPEN)) return marked === "" ? [] : [{ text: marked, styles: [] }];
  const spans: Span[] = [];
  let styles: Style[] = [];
  marked.split(MARKS).forEach((piece, at) => {
    if (at % 2 === 0) {
      if (piece !== "") spans.push({ text: piece, styles: styles.filter((one) => KNOWN_STYLES.has(one)) });
    } else if (piece.startsWith("+")) styles = [...styles, piece.slice(1) as Style];
    else if (piece.startsWith("-")) styles = styles.slice(0, -1);
  });
  return spans;
}

const [ESC, BELL] = ["\x1b", "\x07"];
/** Colours, links and the like, as they come with text that is copied from a terminal. */
const ESCAPES = new RegExp(`${ESC}(?:\\[[0-?]*[ -/]*[@-~]|\\][^${BELL}${ESC}]*(?:${BELL}|${ESC}\\\\)|\\(B)`, "g");

export const withoutEscapes = (text: string): string => text.replace(ESCAPES, "");

/** Text from outside, made safe to show: no marks, and no control characters for a terminal to obey. */
export function asPlainText(text: string): string {
  if (/^[ -~]*$/.test(text)) return text;
  return withoutEscapes(text).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\uFEFF]/gu, (found) =>
    /\s/.test(found) ? " " : "",
  );
}

/** How far the full-width form of an ASCII character is from it. */
const FULL_WIDTH = 0xfee0;
const shifted = (by: number) => (found: string) => String.fromCharCode(found.charCodeAt(0) + by);

/** Makes brackets and braces full-width, so that they stay text if a game pastes them into a template. */
export const escapeTemplate = (text: string): string => text.replace(/[[\]{}]/g, shifted(FULL_WIDTH));

/** Undoes `escapeTemplate`. The result is safe in a slot, but not as part of a template. */
export const asTyped = (text: string): string => text.replace(/[［］｛｝]/g, shifted(-FULL_WIDTH));

export function capitalise(text: string): string {
  const first = text.charCodeAt(0);
  if (first >= 65 && first <= 90) return text;
  if (first >= 97 && first <= 122) return String.fromCharCode(first - 32) + text.slice(1);
  return text.replace(firstLetter(), (_, marks, letter) => marks + letter.toUpperCase());
}

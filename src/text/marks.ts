// While a session is listening, rendered text carries marks for it to read: styles, and which variants were
// shown. They are Unicode noncharacters, which are set aside for such use and are removed from players' input.

export const STYLES = { b: "bold", i: "italic", tt: "fixed", h: "heading", note: "note" } as const;
export type Style = (typeof STYLES)[keyof typeof STYLES];

/** A stretch of text in one combination of styles. */
export interface Span {
  readonly text: string;
  readonly styles: readonly Style[];
}

const MARKS = /\uFDD0([^\uFDD1]*)\uFDD1/g;

let isListening = false;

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
  return isListening ? `\uFDD0${content}\uFDD1` : "";
}

export function marksIn(text: string): string[] {
  return text.includes("\uFDD0") ? Array.from(text.matchAll(MARKS), (match) => match[1] as string) : [];
}

export function withoutMarks(text: string): string {
  return text.includes("\uFDD0") ? text.replace(MARKS, "") : text;
}

export function spansOf(marked: string): Span[] {
  const spans: Span[] = [];
  let styles: Style[] = [];
  marked.split(MARKS).forEach((piece, at) => {
    if (at % 2 === 0) {
      if (piece !== "") spans.push({ text: piece, styles });
    } else if (piece.startsWith("+")) styles = [...styles, piece.slice(1) as Style];
    else if (piece.startsWith("-")) styles = styles.slice(0, -1);
  });
  return spans;
}

/** Text from outside, made safe to show: no marks, and no control characters for a terminal to obey. */
export function asPlainText(text: string): string {
  return text.replace(/[\p{Cc}\p{Noncharacter_Code_Point}\p{Bidi_Control}\uFEFF]/gu, (found) =>
    /\s/.test(found) ? " " : "",
  );
}

export function capitalise(text: string): string {
  const first = text.charCodeAt(0);
  if (first >= 97 && first <= 122) return String.fromCharCode(first - 32) + text.slice(1);
  return text.replace(/^((?:\uFDD0[^\uFDD1]*\uFDD1)*)(\p{Ll})/u, (_, marks, letter) => marks + letter.toUpperCase());
}

// While a session is listening, rendered text carries marks for it to read: styles, links, cues for pictures and
// sounds, and which variants were shown. A mark lies between two control characters, which are removed from
// players' input.

import { restoreOnStop } from "../rules/stopping.ts";
import { lazy } from "../world/lazy.ts";

export const STYLES = { b: "bold", i: "italic", tt: "fixed", h: "heading", note: "note" } as const;
export type Style = (typeof STYLES)[keyof typeof STYLES];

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

/** `+kind` or `+kind:value` to open a stretch, `-` to close it, `!kind:name` for a cue, or `key=state`. */
export function mark(content: string): string {
  return isListening ? OPEN + content + CLOSE : "";
}

export function marksIn(text: string): string[] {
  return text.match(MARKS)?.map((whole) => whole.slice(OPEN.length, -CLOSE.length)) ?? [];
}

export const marked = (opening: string, text: string): string => mark(`+${opening}`) + text + mark("-");

export function linked(words: string, command: string): string {
  const line = asPlainText(withoutMarks(command)).trim();
  return line === "" ? words : marked(`link:${line}`, words);
}

const CUE = `${OPEN}!`;
/** A paragraph ends here, however many line breaks are beside it. */
const BREAK = `${CUE}${CLOSE}`;
const AFTER_CUE = ".";
const SPACED_BREAK = new RegExp(` ?${BREAK} ?`, "g");
const BETWEEN_WORDS = new RegExp(`(?:\\n|${MARKS.source.replace(/[()]/g, "")})+`, "g");

/** `words` stand in for it where it cannot be shown or heard. */
export const cueMark = (kind: string, name?: string, words = ""): string =>
  mark(`!${kind}${name === undefined ? "" : `:${name}`}`) + words + mark(AFTER_CUE);

/** In paragraphs of its own. */
export const setApart = (text: string): string => (isListening ? BREAK + text + BREAK : text);

export const hasCues = (text: string): boolean => text.includes(CUE);

/** A cue with no words takes no line, and breaks that meet make one. */
function laidOut(text: string): string {
  if (!hasCues(text)) return text;
  return text.replace(SPACED_BREAK, BREAK).replace(BETWEEN_WORDS, (run, at: number, whole: string) => {
    if (!hasCues(run)) return run;
    const isAtEdge = at === 0 || at + run.length === whole.length;
    const gap = isAtEdge ? "" : run.includes(BREAK) || run.includes("\n\n") ? "\n\n" : "\n";
    const [before, ...after] = run.replaceAll(BREAK, "\n").split("\n");
    return after.length === 0 ? run : before + gap + after.join("");
  });
}

export function withoutMarks(text: string): string {
  return text.includes(OPEN) ? laidOut(text).replace(MARKS, "") : text;
}

export const hasWords = (text: string): boolean => (hasCues(text) ? withoutMarks(text) : text) !== "";

/** Text and the contents of marks, by turns. */
export const piecesOf = (text: string): string[] => (text.includes(OPEN) ? laidOut(text).split(MARKS) : [text]);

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

const DELIMITERS = new RegExp(`[${OPEN}${CLOSE}]`, "g");
const PRESENTING_TAGS = /\{+(?=\/?(?:link|span|block|picture|sound|music|stop music|clear screen|wait for key)\b)/gi;

/** A player's text, with nothing that could become a link, a picture or a sound, even if pasted into a template. */
export function withoutMarkup(text: string): string {
  const unmarked = text.replace(DELIMITERS, "");
  return unmarked.includes("{") ? unmarked.replace(PRESENTING_TAGS, escapeTemplate) : unmarked;
}

/** Undoes `escapeTemplate`. The result is safe in a slot, but not as part of a template. */
export const asTyped = (text: string): string => text.replace(/[［］｛｝]/g, shifted(-FULL_WIDTH));

export function capitalise(text: string): string {
  const first = text.charCodeAt(0);
  if (first >= 65 && first <= 90) return text;
  if (first >= 97 && first <= 122) return String.fromCharCode(first - 32) + text.slice(1);
  return text.replace(firstLetter(), (_, marks, letter) => marks + letter.toUpperCase());
}

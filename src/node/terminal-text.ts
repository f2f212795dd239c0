import type { Colors } from "picocolors/types.js";
import wrapAnsi from "wrap-ansi";
import type { Status } from "../story/view.ts";
import { asPlainText, type Style } from "../text/marks.ts";
import type { Span } from "../text/spans.ts";
import { printable } from "./printable.ts";

/** The spans as one text, each line styled by itself. */
export function styled(spans: readonly Span[], { bold, italic, green, cyan, dim, underline }: Colors): string {
  const painters: Record<Style, (text: string) => string> = {
    bold,
    italic,
    fixed: green,
    heading: (text) => bold(cyan(text)),
    note: dim,
  };
  const paint = (line: string, { styles, link, cue }: Span): string => {
    const plain = cue ? dim(line) : link === undefined ? line : underline(line);
    return styles.reduce((text, style) => (Object.hasOwn(painters, style) ? painters[style](text) : text), plain);
  };
  // Indentation stays outside the colour codes, where `wrapped` can see it.
  return spans.map((span) => printable(span.text).replace(/\S.*/g, (line) => paint(line, span))).join("");
}

/** Wraps at spaces. What runs over from an indented line is indented with it. */
export function wrapped(text: string, width: number): string {
  const wrapLine = (line: string): string => {
    // Most lines fit, and a server wraps thousands a second.
    if (line.length <= width && /^[!-~][ -~]*$|^$/.test(line)) return line.trimEnd();
    const words = line.trimStart();
    const indent = " ".repeat(Math.min(line.length - words.length, width >> 1));
    // Left to itself, wrap-ansi either drops every leading space or starts rows with the one that it broke at.
    return indent + wrapAnsi(words, width - indent.length, { hard: true }).replaceAll("\n", `\n${indent}`);
  };
  return text.replaceAll("\t", "    ").split("\n").map(wrapLine).join("\n");
}

/** Breaks text where a terminal would, at the edge. */
export function rowsOf(text: string, width: number): string[] {
  return wrapAnsi(text, width, { hard: true, wordWrap: false, trim: false }).split("\n");
}

/** Exactly one row. If both sides will not fit, the left is cut short, and at last the right is left out. */
export function statusRow({ left, right }: Status, width: number): string {
  const start = ` ${asPlainText(String(left))}`;
  const end = ` ${asPlainText(String(right))} `;
  const room = width - end.length;
  return fittedTo(room > width / 3 ? fittedTo(start, room) + end : start, width);
}

function fittedTo(text: string, width: number): string {
  return width < 2 ? "" : (rowsOf(text + " ".repeat(width), width)[0] as string);
}

import { readFileSync, statSync } from "node:fs";
import { basename } from "node:path";
import { UsageError } from "../../node/faults.ts";
import { printable } from "../../node/printable.ts";
import { LINE_BREAK } from "../../session/blank-lines.ts";
import { unescaped } from "../../session/transcript-format.ts";
import { withoutEscapes } from "../../text/marks.ts";
import { type Check, readCheck } from "./loose-checks.ts";

export interface Exchange {
  /** Null for the opening. */
  readonly command: string | null;
  readonly text: string;
  readonly checks: readonly Check[];
  /** The "#:" lines that follow the reply, without that mark. */
  readonly notes: readonly string[];
  /** Text after the notes, which answers no command. */
  readonly later: string;
  /** Where it is in the file, counting from 1. */
  readonly line: number;
}

export interface Script {
  /** The comments and directives at the top, and whatever was recorded before a `# save`. */
  readonly preamble: string;
  readonly seed: number | undefined;
  readonly seat: string | undefined;
  readonly save: string | undefined;
  /** The opening, with no text if the file leaves it out, and then each command. */
  readonly exchanges: readonly Exchange[];
  readonly newline: string;
}

const MAX_MEGABYTES = 20;

const visible = (text: string): string => printable(withoutEscapes(text));

export const linesIn = (contents: string): string[] =>
  contents.split(LINE_BREAK).map((line) => visible(line).trimEnd());

export function readScript(file: string): Script {
  const contents = readText(file);
  const lines = linesIn(contents);
  const saveAt = lines.findLastIndex((line) => /^# *save \{/.test(line));
  const bodyAt = lines.findIndex((line, at) => at > saveAt && !/^(#( |$)|#(seed|seat)\b|$)/.test(line));
  const head = bodyAt < 0 ? lines : lines.slice(0, bodyAt);
  const preamble = head.join("\n").trim();
  const given = (name: string): string | undefined => new RegExp(`^# *${name}:? +(\\S+)$`, "im").exec(preamble)?.[1];
  const exchanges = exchangesIn(lines, head.length);
  const seed = given("seed") ?? seedInBanner(exchanges[0]?.text ?? "");
  if (seed !== undefined && !/^-?\d{1,15}$/.test(seed)) {
    throw new UsageError(`The seed in ${basename(file)} must be a whole number, and is "${seed}".`);
  }
  return {
    preamble,
    seed: seed === undefined ? undefined : Number(seed),
    seat: given("seat"),
    save: lines[saveAt]?.replace(/^[^{]*/, ""),
    exchanges,
    newline: contents.includes("\r\n") ? "\r\n" : "\n",
  };
}

export const seedInBanner = (opening: string): string | undefined => /^Release \d+, seed (-?\d+)$/m.exec(opening)?.[1];

/** The opening and then each command, in the lines from `start` on. */
export function exchangesIn(lines: readonly string[], start = 0): Exchange[] {
  const partAt = (line: number, command: string | null) => ({
    command,
    line,
    reply: [] as string[],
    later: [] as string[],
    checks: [] as Check[],
    notes: [] as string[],
  });
  let part = partAt(start + 1, null);
  const parts = [part];
  lines.slice(start).forEach((text, at) => {
    const line = start + at + 1;
    const check = readCheck(text, line);
    if (text.startsWith(">")) {
      part = partAt(line, text.slice(1).trim());
      parts.push(part);
    } else if (check) part.checks.push(check);
    else if (text.startsWith("#:")) part.notes.push(text.slice(2).trim());
    else (part.notes.length > 0 ? part.later : part.reply).push(text);
  });
  const joined = (some: readonly string[]): string => tidied(unescaped(some.join("\n")));
  return (
    parts
      .map(({ reply, later, ...rest }) => ({ ...rest, text: joined(reply), later: joined(later) }))
      // A prompt with nothing after it is where someone stopped copying.
      .filter(({ command, text, checks }) => command !== "" || text !== "" || checks.length > 0)
  );
}

/** What follows the first word in each note of one kind. */
export const notesOf = (notes: readonly string[], kind: string): string[] =>
  notes
    .filter((note) => note.startsWith(kind) && (note[kind.length] ?? " ") === " ")
    .map((note) => note.slice(kind.length).trim());

/** The save from which play went on after an exchange, if the transcript gives one. */
export const saveAfter = ({ notes }: Exchange): string | undefined => notesOf(notes, "save").at(-1);

/** Whether its text is to be compared. An opening may be left out, and checks may stand in place of a reply. */
export const isExact = ({ command, text, checks }: Exchange): boolean =>
  text !== "" || (command !== null && checks.length === 0);

/** Text without the differences that an editor may make unasked. */
export function tidied(text: string): string {
  const lines = visible(text).normalize().replaceAll("\u00a0", " ").split("\n");
  return lines
    .map((line) => line.trimEnd())
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .replace(/^\n+|\n+$/g, "");
}

export function readText(file: string): string {
  if (statSync(file).size > MAX_MEGABYTES * 1e6) throw new UsageError(`${basename(file)} is over ${MAX_MEGABYTES} MB.`);
  const bytes = readFileSync(file);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new UsageError(`${basename(file)} is not Unicode text. Save it as UTF-8.`);
  }
}

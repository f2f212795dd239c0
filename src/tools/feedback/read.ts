// Reads testers' files as they arrive: pasted into mail, joined end to end, or sent twice.
import { dirname, relative } from "node:path";
import { UsageError } from "../../node/faults.ts";
import { printable } from "../../node/printable.ts";
import { reasonFor } from "../../world/fault.ts";
import { hash } from "../../world/hash.ts";
import { type Exchange, exchangesIn, linesIn, readText } from "../transcripts/format.ts";
import type { Feedback } from "./types.ts";

export interface SentFile {
  /** Its path from the folder that holds them all. */
  readonly file: string;
  readonly exchanges: readonly Exchange[];
}

/** Two testers may well type the same few commands. */
const SHORTEST_COPY = 20;

const DIRECTIVE = /^# *(seed(?=:? +-?\d{1,15}$)|seat(?=:? +\S+$)|save(?= \{)):?/;

/** Text as it is compared, since mail wraps lines and curls quotation marks. */
export const comparable = (text: string): string =>
  text.replace(/\s+/g, " ").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').trim();

/** What follows it is the world's doing, and not the command's. */
export const firstParagraph = (reply: string): string => reply.split("\n\n", 1)[0] as string;

/** The files in the order given, less those that cannot be read or that another holds whole. */
export function readFiles(paths: readonly string[]): { sent: SentFile[]; leftOut: Feedback["leftOut"][number][] } {
  const folder = commonFolder(paths);
  const leftOut: Feedback["leftOut"][number][] = [];
  const all = paths.flatMap((path) => {
    const file = printable(relative(folder, path));
    try {
      return { file, exchanges: readExchanges(path) };
    } catch (error) {
      leftOut.push({ file, reason: printable(reasonFor(error)), isError: true });
      return [];
    }
  });
  const sent = all.filter((one, at) => {
    const isFuller = (other: SentFile, place: number): boolean =>
      (other.exchanges.length - one.exchanges.length || at - place) > 0 && isStartOf(one, other);
    const whole = all.find(isFuller);
    if (whole) leftOut.push({ file: one.file, reason: `${whole.file} holds all of it.`, isError: false });
    return whole === undefined;
  });
  return { sent, leftOut };
}

function readExchanges(path: string): Exchange[] {
  // A file that is several joined has their directives in its middle, and their byte-order marks too.
  const written = unquoted(linesIn(readText(path).replaceAll("\uFEFF", "")));
  const lines = written.map(normalized);
  for (const [at, line] of lines.entries()) {
    const save = /^#:? *save( \{|$)/.test(line) ? wholeSave(written, at) : undefined;
    if (save) lines.fill("", at, save.end)[at] = `#: save ${save.text}`;
    else lines[at] = line.replace(/^\s+(?=#: )/, "").replace(DIRECTIVE, "#: $1");
  }
  const exchanges = exchangesIn(lines);
  if (!exchanges.some(({ command, text }) => command && text))
    throw new UsageError('It has no command with a reply. A command begins with ">", as in "> look".');
  return exchanges;
}

/** Undoes an editor's no-break spaces and split accents. */
const normalized = (line: string): string => line.normalize().replaceAll("\u00a0", " ");

/** The save that begins on a line, which mail may have wrapped or retyped. Its checksum tells when it is whole again. */
function wholeSave(lines: readonly string[], start: number): { text: string; end: number } | undefined {
  let end = start + 1;
  while (/^(?!>|#)./.test(lines[end] ?? "")) end++;
  const parts = lines.slice(start, end);
  const text = [parts.join(" "), parts.join("")]
    .flatMap((joined) => [joined, normalized(joined)])
    .map((joined) => joined.slice(joined.indexOf("{")))
    .find((joined) => {
      const [, check, save = ""] = /^[^}]{0,60}"check":"(\w+)","save":(.*)\}$/.exec(joined) ?? [];
      return check === hash(save);
    });
  return text === undefined ? undefined : { text, end };
}

/** In a mail that is replied to, every line has one more ">". What is not quoted is not the transcript. */
function unquoted(lines: readonly string[]): readonly string[] {
  const first = lines.findIndex((line) => line.startsWith(">"));
  const body = lines.slice(first, lines.findLastIndex((line) => line.startsWith(">")) + 1);
  const isQuoted = body.some((line) => /^> ?>/.test(line)) && body.every((line) => /^(>|$)/.test(line));
  return isQuoted ? unquoted(lines.map((line) => /^> ?(.*)/.exec(line)?.[1] ?? "")) : lines;
}

/** Whether `whole` is the same play, downloaded again or later. A seed or a save tells it from another tester's. */
function isStartOf({ exchanges: start }: SentFile, { exchanges: whole }: SentFile): boolean {
  const marks = ({ notes }: Exchange): string => notes.filter((note) => /^(seed|save) /.test(note)).join();
  const isSame = (one: Exchange, at: number): boolean => {
    const other = whole[at] as Exchange;
    return one.command === other.command && one.text === other.text && marks(other).startsWith(marks(one));
  };
  return start.every(isSame) && (start.length > SHORTEST_COPY || start.some(marks));
}

function commonFolder([first = "", ...others]: readonly string[]): string {
  let folder = dirname(first);
  while (folder !== dirname(folder) && others.some((path) => /^\.\.([\\/]|$)/.test(relative(folder, path))))
    folder = dirname(folder);
  return folder;
}

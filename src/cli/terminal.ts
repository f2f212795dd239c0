import { createInterface } from "node:readline";
import type { ReadStream, WriteStream } from "node:tty";
import picocolors from "picocolors";
import { MAX_LINE } from "../parser/interpreter.ts";
import type { Reply } from "../session/reply.ts";
import { authorsFrames } from "../tools/faults.ts";
import { printable } from "../tools/printable.ts";
import { complete } from "./completion.ts";
import { statusRow, styled, wrapped } from "./layout.ts";
import { clipped } from "./lines.ts";
import type { Sitting } from "./sitting.ts";
import { StatusLine } from "./status-line.ts";

export interface Terminal {
  readonly input: ReadStream;
  readonly output: WriteStream;
  /** Ends play as Ctrl-C would. */
  readonly signal?: AbortSignal;
}

const DEFAULT_WIDTH = 80;

/** Plays until the player leaves. */
export function playInTerminal(sitting: Sitting, { input, output, signal }: Terminal): Promise<void> {
  const { session } = sitting;
  const isDumb = process.env.TERM === "dumb";
  const colours = picocolors.createColors(!process.env.NO_COLOR && !isDumb);
  const editor = createInterface({
    input,
    output,
    signal,
    historySize: 1000,
    crlfDelay: Number.POSITIVE_INFINITY,
    completer: (line: string) => complete(line, session.vocabulary),
  });
  let status = session.status;
  const statusLine =
    isDumb || !output.columns
      ? undefined
      : new StatusLine(editor, input, output, (width) => colours.inverse(statusRow(status, width)));

  function write(paragraph: string): void {
    if (paragraph !== "") output.write(`${wrapped(paragraph, output.columns || DEFAULT_WIDTH)}\n\n`);
  }

  function notify(notices: readonly string[]): void {
    for (const notice of notices) write(styled([{ text: `[${notice}]`, styles: ["note"] }], colours));
  }

  function show({ spans, failure }: Reply): void {
    const frames = failure?.kind === "engine" ? authorsFrames(failure.error) : [];
    write([styled(spans, colours), ...frames].join("\n"));
  }

  function prompt(): void {
    status = session.status;
    editor.setPrompt(printable(session.prompt));
    editor.prompt();
    statusLine?.showSoon();
  }

  function respond(typed: string): void {
    // The rest of a paste still arrives after QUIT.
    if (session.hasQuit) return;
    const line = clipped(typed).trimEnd();
    if (line !== "") show(sitting.play(line));
    notify(sitting.takeNotices());
    if (session.hasQuit) editor.close();
    else prompt();
  }

  /** Ctrl-Z stops the whole job, as a terminal would. Readline's own stops this process alone, and so hangs npx. */
  function suspend(): void {
    input.setRawMode(false);
    process.kill(0, "SIGTSTP");
    input.setRawMode(true);
    editor.prompt(true);
  }

  /** Readline measures the whole line at each key, so an enormous paste would otherwise take minutes. */
  function limitLine(): void {
    if (editor.line.length <= MAX_LINE + 1) return;
    const line = clipped(editor.line);
    Object.assign(editor, { line, cursor: Math.min(editor.cursor, line.length) });
  }

  function leave(): void {
    input.off("keypress", limitLine);
    sitting.flush();
    if (!session.hasQuit) output.write("\n");
    notify(sitting.takeNotices());
    if (sitting.willResume) notify(["Your place is kept. Start the game again to go on."]);
  }

  output.write("\n");
  notify(sitting.takeNotices());
  show(sitting.reply);
  prompt();
  input.on("keypress", limitLine);
  editor.on("line", respond);
  editor.on("SIGTSTP", suspend);
  // A terminal that has gone away is the player leaving.
  editor.on("error", () => editor.close());
  return new Promise((resolve) => editor.once("close", () => resolve(leave())));
}

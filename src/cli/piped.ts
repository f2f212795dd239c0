import { once } from "node:events";
import type { Reply } from "../session/reply.ts";
import type { Session } from "../session/session.ts";
import { asPlainText } from "../text/marks.ts";
import { describeFault } from "../tools/faults.ts";
import { printable, printableJson } from "../tools/printable.ts";
import { mapWatched } from "../tools/watchdog/index.ts";
import { linesOf } from "./lines.ts";

const LINES_A_BATCH = 100;

/** Plays each non-blank line of standard input. */
export async function playPiped(session: Session, asJson: boolean): Promise<void> {
  // With JSON, a line after QUIT is still owed its object.
  const isOver = (): boolean => session.hasQuit && !asJson;
  const play = (line: string): Reply | undefined => (isOver() ? undefined : session.play(line));
  function* repliesTo(lines: readonly string[]): Generator<Reply> {
    for (let at = 0; at < lines.length; at += LINES_A_BATCH) {
      const batch = lines.slice(at, at + LINES_A_BATCH);
      for (const reply of mapWatched(session.engine.transactor, batch, play)) if (reply) yield reply;
    }
  }

  await print([session.opening], asJson);
  for await (const lines of linesOf(process.stdin.setEncoding("utf8"))) {
    await print(repliesTo(lines), asJson);
    if (isOver()) return;
  }
}

/** A write for each reply would cost more than the turn, and much more than this would burden the collector. */
const CHARACTERS_A_WRITE = 16_000;

/** Writes a transcript, or one JSON object a line. */
export async function print(replies: Iterable<Reply>, asJson: boolean): Promise<void> {
  let output = "";
  const write = async (): Promise<void> => {
    const text = asJson ? printableJson(output) : printable(output);
    output = "";
    if (!process.stdout.write(text)) await once(process.stdout, "drain");
  };
  for (const reply of replies) {
    if (reply.failure) for (const error of reply.errors) console.error(describeFault(error));
    if (asJson) output += `${JSON.stringify(reply)}\n`;
    else output += reply.input === null ? `${reply.text}\n` : `\n> ${asPlainText(reply.input)}\n${reply.text}\n`;
    if (output.length >= CHARACTERS_A_WRITE) await write();
  }
  await write();
}

import { once } from "node:events";
import type { Reply } from "../session/reply.ts";
import type { Session } from "../session/session.ts";
import { asPlainText } from "../text/marks.ts";
import { describeFault } from "../tools/faults.ts";
import { printable, printableJson } from "../tools/printable.ts";
import { linesOf } from "./lines.ts";

/** Plays each non-blank line of standard input. */
export async function playPiped(session: Session, asJson: boolean): Promise<void> {
  // With JSON, a line after QUIT is still owed its object.
  const isOver = (): boolean => session.hasQuit && !asJson;
  function* repliesTo(lines: readonly string[]): Generator<Reply> {
    for (const line of lines) if (!isOver()) yield session.play(line);
  }

  await print([session.opening], asJson);
  for await (const lines of linesOf(process.stdin.setEncoding("utf8"))) {
    await print(repliesTo(lines), asJson);
    if (isOver()) return;
  }
}

/** Writes a transcript, or one JSON object a line. It is one write: one for each reply would cost more than the turn. */
export async function print(replies: Iterable<Reply>, asJson: boolean): Promise<void> {
  let output = "";
  for (const reply of replies) {
    if (reply.failure?.kind === "engine") console.error(describeFault(reply.failure.error));
    if (asJson) output += `${JSON.stringify(reply)}\n`;
    else output += reply.input === null ? `${reply.text}\n` : `\n> ${asPlainText(reply.input)}\n${reply.text}\n`;
  }
  if (!process.stdout.write(asJson ? printableJson(output) : printable(output))) await once(process.stdout, "drain");
}

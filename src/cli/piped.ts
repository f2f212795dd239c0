import { once } from "node:events";
import type { Reply } from "../session/reply.ts";
import type { Session } from "../session/session.ts";
import { asPlainText } from "../text/marks.ts";

/** Plays each non-blank line of standard input, as a transcript or as one JSON object a line. */
export async function playPiped(session: Session, asJson: boolean): Promise<void> {
  const show = (reply: Reply): string => {
    if (reply.failure?.kind === "engine") console.error(reply.failure.error.stack);
    if (asJson) return `${JSON.stringify(reply)}\n`;
    return reply.input === null ? `${reply.text}\n` : `\n> ${asPlainText(reply.input)}\n${reply.text}\n`;
  };
  // Whatever arrives together is answered together: a write for each line would cost more than the turn.
  const playAll = async (lines: readonly string[]): Promise<void> => {
    let output = "";
    for (const line of lines) {
      const input = line.trim();
      if (input !== "" && (asJson || !session.hasQuit)) output += show(session.play(input));
    }
    if (!process.stdout.write(output)) await once(process.stdout, "drain");
  };

  process.stdout.write(show(session.opening));
  let unfinished = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (chunk as string).split(/\r\n?|\n/);
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() as string;
    await playAll(lines);
    if (session.hasQuit && !asJson) return;
  }
  await playAll([unfinished]);
}

import { join } from "node:path";
import { readIfThere, writeAtomically } from "../../node/files.ts";
import type { Inboxes } from "../../story/notifications.ts";

const NONE = "[]";

/** Keeps on disk the notifications that wait for members who are away, since an autosave holds none. */
export class UnreadNotifications {
  private readonly path: string;
  private written: string;

  /** Puts back into the inboxes what was waiting for these seats. */
  constructor(
    private readonly inboxes: Inboxes,
    folder: string,
    private readonly seats: ReadonlySet<string>,
  ) {
    this.path = join(folder, "unread.json");
    this.written = readIfThere(this.path) ?? NONE;
    const stored: [string, string][] = JSON.parse(this.written);
    for (const [seat, text] of stored) if (seats.has(seat)) inboxes.add(seat, text);
  }

  write(): void {
    const waiting = [...this.seats].flatMap((seat) => this.inboxes.read(seat).map((text) => [seat, text]));
    const text = JSON.stringify(waiting);
    if (text !== this.written) writeAtomically(this.path, text);
    this.written = text;
  }
}

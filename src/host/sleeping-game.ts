import { writeGame } from "../saves/autosave-format.ts";
import type { Note } from "../session/transcript-format.ts";
import type { Session } from "../session.ts";

/** All that is kept of a game while it is put away. */
export class SleepingGame {
  readonly seed: number;
  private readonly autosave: string;
  private readonly standing: readonly Note[];

  constructor({ seed, saver, loop }: Session) {
    this.seed = seed;
    this.autosave = writeGame(saver.savedGame(Infinity));
    this.standing = loop.seating.seat.standing;
  }

  /** Puts it into a new session, which says nothing of that. */
  wakeIn(session: Session): Session {
    const { seating, inboxes } = session.loop;
    session.restore(this.autosave);
    seating.takeReplies();
    inboxes.clear();
    seating.seat.standing = this.standing;
    return session;
  }
}

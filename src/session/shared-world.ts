import { LoadError } from "../rules/errors.ts";
import type { Session } from "../session.ts";
import type { Crowd } from "./seating/shared.ts";

/** An opening that asks without end must not hang the host. */
const MAX_OPENING_QUESTIONS = 100;

/** Nobody is there for the opening, so its questions get their default answers. */
export function openToAll(session: Session, crowd: Crowd, isFresh: boolean): void {
  for (let asked = 0; session.pending; asked++) {
    if (asked === MAX_OPENING_QUESTIONS)
      throw new LoadError("This game cannot be shared, since its opening needs answers.");
    session.choose();
  }
  const { failure } = session.narrator.reply;
  if (isFresh && failure) throw new LoadError(`The game's opening has a fault. ${failure.message}`);
  crowd.open();
}

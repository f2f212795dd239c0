import type { Session } from "../../session.ts";
import type { Snapshot } from "../../world/snapshot.ts";

/** Puts a new session in another's state, dice and all, even if its own opening has asked a question. */
export function resume(session: Session, state: Snapshot): void {
  session.engine.restore(state);
  session.takeUp({ seed: session.seed, hasBegun: true });
}

import { type Delta, Tracker, type Whole } from "../world/tracker.ts";
import type { Playthrough } from "./save-text.ts";
import type { Session } from "./session.ts";

/** A change to what a save would hold. */
export interface Progress extends Delta {
  readonly playthrough: Playthrough;
}

export type WholeProgress = Whole & Pick<Progress, "playthrough">;

/** Follows a session, so that it can be kept by what changes rather than saved whole. */
export class ProgressTracker {
  private readonly tracker: Tracker;
  private counters = "";

  constructor(private readonly session: Session) {
    this.tracker = new Tracker(session.engine.transactor.runtime.state);
  }

  /** What has changed since the last `take` or `whole`, if anything. */
  take(): Progress | undefined {
    const progress = { ...this.tracker.take(), playthrough: this.session.playthrough };
    const { entities, facts, ...rest } = progress;
    const before = this.counters;
    this.counters = JSON.stringify(rest);
    return entities.length + facts.length > 0 || this.counters !== before ? progress : undefined;
  }

  /** All that there is, as progress from nothing. */
  whole(): WholeProgress {
    this.take();
    return { ...this.tracker.whole(), playthrough: this.session.playthrough };
  }
}

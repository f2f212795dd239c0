import type { Playthrough } from "../session/lifecycle.ts";
import { sharingOf } from "../story/shared/players.ts";
import { type Delta, DeltaTracker, type Whole } from "../world/delta-tracker.ts";
import type { StepRange } from "../world/history.ts";
import { type About, type Resume, UNDO_STEPS } from "./autosave-format.ts";
import type { Saver } from "./saver.ts";

/** A change to what an autosave would hold. */
export interface Progress extends Delta {
  readonly playthrough: Playthrough;
  /** A shared world has neither of these two. */
  readonly about?: About | undefined;
  /** Its `undo` holds only the steps that follow that part of the earlier ones which is `kept`. */
  readonly resume?: (Resume & { readonly kept: readonly [from: number, to: number] }) | undefined;
}

export type WholeProgress = Whole & Omit<Progress, keyof Delta>;

/** Follows a session, so that it can be kept by what changes rather than saved whole. */
export class ProgressTracker {
  private readonly tracker: DeltaTracker;
  private summary = "";
  private steps: StepRange | undefined = undefined;

  constructor(private readonly saver: Saver) {
    this.tracker = new DeltaTracker(saver.loop.engine.kernel.state);
  }

  /** What has changed since the last `take` or `whole`, if anything. */
  take(): Progress | undefined {
    const { steps } = this;
    // First, since stopping an endless rule in it begins this again.
    const { playthrough, about, resume } = this.beyondState(steps);
    // No spread comes first: V8 would make a new hidden class for each field after it, every time.
    const progress = { playthrough, about, resume, ...this.tracker.take() };
    const { entities, facts, step, madeIds, random } = progress;
    const summary = JSON.stringify([step, madeIds, random, playthrough, about, resume?.input]);
    const isSame = summary === this.summary;
    // An equal string is not kept, since each new one would live long enough to burden the collector.
    if (!isSame) this.summary = summary;
    const isUndoAsItWas = !resume?.undo.length && steps?.end === this.steps?.end;
    return entities.length + facts.length > 0 || !isSame || !isUndoAsItWas ? progress : undefined;
  }

  /** All that there is, as progress from nothing. */
  whole(): WholeProgress {
    this.take();
    return { ...this.tracker.whole(), ...this.beyondState(undefined) };
  }

  private beyondState(known: StepRange | undefined): Omit<Progress, keyof Delta> {
    const { playthrough, loop } = this.saver;
    if (sharingOf(loop.engine.kernel)) return { playthrough };
    const steps = loop.engine.kernel.history.range(UNDO_STEPS, known);
    const { about, resume } = this.saver.beyondSave(steps.end - steps.firstChanged);
    this.steps = steps;
    const start = known && steps.firstChanged > steps.first ? known.first : steps.first;
    return { playthrough, about, resume: { kept: [steps.first - start, steps.firstChanged - start], ...resume } };
  }
}

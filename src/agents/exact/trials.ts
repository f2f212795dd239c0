// Does an action with its text off, sees whether the world has changed, and takes it back.
import type { Engine } from "../../commands/engine.ts";
import type { Action } from "../../parser/command.ts";
import { Pronouns, Them } from "../../parser/pronouns.ts";
import { actingAs, call, random } from "../../rules/ambient.ts";
import { readOnly } from "../../rules/computation.ts";
import { EngineError } from "../../rules/errors.ts";
import type { Speech } from "../../rules/speech.ts";
import { Presented } from "../../story/presentation.ts";
import { Request, type RequestKind } from "../../story/requests.ts";
import { Elapsed, elapsed, usualMinutes } from "../../story/time.ts";
import { TimerChanges } from "../../story/timers.ts";
import { finishTurn, Story } from "../../story/turn-sequence.ts";
import { isOnlyText, responseIn } from "../../text/prose.ts";
import { Variants } from "../../text/variants.ts";
import { Changes } from "../../world/changes.ts";
import type { ComponentType } from "../../world/definitions.ts";
import type { Entity } from "../../world/entity.ts";
import { Recorded } from "../../world/facts.ts";
import { Footprint, footprintsOf } from "../../world/footprints.ts";
import type { Entry } from "../../world/journal.ts";
import { Emitted } from "../../world/journal-entries.ts";
import { sameValue } from "../../world/json.ts";
import { ALL_KEYS, CLOCK, NO_ACTION, type Part, SCENE_AGE, VOLATILE } from "../../world/parts.ts";
import type { Slot } from "../../world/shape.ts";
import { perform } from "../action-checks.ts";
import type { Vouched } from "./vouched.ts";

/** Every turn may write these, so they are not counted as the world. */
export const BOOKKEEPING: readonly Slot[] = [Variants, Presented, Pronouns, Them, Elapsed, TimerChanges];
const bookkeepingKeys = new Set(BOOKKEEPING.map(({ key }) => key));

export interface Trial {
  /** One that stops to ask a question does. */
  readonly changesWorld: boolean;
  /** If all that it changes may be gone by the end of its turn, a key that is the same for the same changes and time. */
  readonly fleeting: string | undefined;
  readonly minutes: number;
  /** The scenes whose age it turned on, by `scenePhase`, and "" for the clock itself. Nothing if there are none. */
  readonly timesRead: readonly string[] | undefined;
}

export const FAILED: Trial = { changesWorld: false, fleeting: undefined, minutes: 0, timesRead: undefined };

/** Leaves out the clock's component, which timers and scenes read only to note when. */
class TrialFootprint extends Footprint {
  times: string[] | undefined = undefined;
  elapsed: Part | undefined = undefined;

  constructor(private readonly isForText: () => boolean) {
    super();
  }

  hasComponent({ key }: ComponentType): boolean {
    return this.parts.some(({ keys }) => keys === ALL_KEYS || keys.includes(key));
  }

  override add(part: Part, about?: number | string, field?: string): void {
    // In a trial, as in play, an action is under way just when one has been begun.
    if (part === VOLATILE && about === NO_ACTION) return;
    if (about === Elapsed.key && part.kind === "data") this.elapsed = part;
    else if (field !== undefined) super.add(part.fieldOf(field));
    else if (part !== CLOCK && part !== SCENE_AGE) super.add(part);
    else if (!this.isForText()) this.times = [...(this.times ?? []), part === CLOCK ? "" : String(about)];
  }
}

const LASTING = Symbol("lasting");

const endsPlay = (entry: Entry): boolean =>
  entry instanceof Emitted &&
  entry.of === Request &&
  ["restart", "quit"].includes((entry.event.data as { kind: RequestKind }).kind);

/** The changes as text, if all are fleeting. */
function changeIn(entries: readonly Entry[], { facts, fleeting }: Vouched): string | typeof LASTING {
  if (entries.some((entry) => (entry instanceof Recorded && !facts.has(entry.fact.type)) || endsPlay(entry)))
    return LASTING;
  let change = "";
  for (const { entity, existed, exists, components } of Changes.of(entries)) {
    if (components.length === 0 && existed !== exists) return LASTING;
    for (const { slot, before, after } of components) {
      if (bookkeepingKeys.has(slot.key) || sameValue(before, after)) continue;
      if (!fleeting.has(slot.name)) return LASTING;
      change += JSON.stringify([entity.id, slot.key, after]);
    }
  }
  return change;
}

/** Even what picks its words by chance. That matters only if the action goes on to draw for itself. */
export const isProse = (speech: Speech): boolean => typeof speech === "string" || responseIn(speech) !== undefined;

export class Trials {
  constructor(
    private readonly engine: Engine,
    private readonly vouched: Vouched,
  ) {}

  /** The turn sequence is vouched for, but runs the game's own conditions for scenes. */
  private readonly isForText = (): boolean => {
    const { ruleId, book } = this.engine.kernel;
    return this.vouched.rules.has(ruleId) && book.moduleOf(ruleId)?.name !== Story.name;
  };

  readonly newFootprint = (): Footprint => new TrialFootprint(this.isForText);

  /** `footprint`, from `newFootprint`, must be taking the reads. With `passesTime`, the rest of the turn is run too. */
  run(action: Action, player: Entity, footprint: Footprint, passesTime: boolean): Trial {
    const reads = footprint as TrialFootprint;
    const { kernel } = this.engine;
    const { isNeeded } = kernel;
    /** The notes that were left out, and nothing for text. */
    const skipped: (ComponentType | undefined)[] = [];
    let trial: Trial;
    // V8 would take it to be long-lived if it were written straight into the field.
    const skip: typeof isNeeded = (note) => {
      skipped.push(note);
      return false;
    };
    kernel.isNeeded = skip;
    try {
      trial = this.once(action, player, passesTime, false);
    } finally {
      kernel.isNeeded = isNeeded;
    }
    // Text and notes are long to work out, and go by much of the world. They matter only if nothing else has changed
    // for good, since their rules may write, or if a rule has gone by a note.
    const isSettled = trial.changesWorld && (passesTime || !trial.fleeting);
    if (skipped.some((note) => !isSettled || (note && reads.hasComponent(note))) && !reads.has(VOLATILE))
      trial = this.once(action, player, passesTime, false);
    if (reads.has(VOLATILE)) trial = this.once(action, player, passesTime, true);
    if (reads.times === undefined) return trial;
    if (reads.elapsed) reads.parts.push(reads.elapsed);
    return { ...trial, timesRead: reads.times };
  }

  private once(action: Action, player: Entity, passesTime: boolean, drawsAsInPlay: boolean): Trial {
    const { engine } = this;
    const { kernel } = engine;
    const { actor, verb, nouns } = action;
    const work = (): Trial => {
      if (drawsAsInPlay) footprintsOf(kernel.store).track(undefined, random.float);
      const start = elapsed().minutes;
      const ok = perform(action, player);
      const skipped = elapsed().minutes - start;
      const taken = call("timeTaken", actor, verb, nouns, ok);
      if (passesTime && taken === 0) finishTurn(player);
      else if (passesTime) call("passTime", player);
      // A turn goes by even in a story whose clock stands still.
      const minutes = skipped + (taken ?? (usualMinutes() || 1));
      const change = changeIn(kernel.journal.since(null), this.vouched);
      const fleeting = change === LASTING || change === "" ? undefined : minutes + change;
      return { changesWorld: change !== "", fleeting, minutes, timesRead: undefined };
    };
    try {
      const trial = kernel.silencing(drawsAsInPlay ? isOnlyText : isProse, () =>
        readOnly(engine, () => actingAs(player, work)),
      );
      return trial ?? { ...FAILED, changesWorld: true };
    } catch (error) {
      if (error instanceof EngineError) return FAILED;
      throw error;
    }
  }
}

// Which optional state matters. It is left out of a state until one of the game's rules reads it.

import { Pronouns, Them } from "../../parser/pronouns.ts";
import type { Kernel } from "../../rules/kernel.ts";
import { atoms } from "../../rules/pattern.ts";
import { Done, Tried } from "../../story/action-counts.ts";
import { Ended } from "../../story/score.ts";
import { STORY_ID } from "../../story/story-info.ts";
import { Variants } from "../../text/variants.ts";
import type { Entity } from "../../world/entity.ts";
import { ANY_COMPONENT, CLOCK, FACTS, type Part, SCENE_AGE, SCENE_TIMES, STEP, TALLY } from "../../world/parts.ts";
import type { Slot } from "../../world/shape.ts";
import type { GameRules } from "./game-rules.ts";

/** Components that affect only text. */
export const TEXT_ONLY: readonly Slot[] = [Variants, Pronouns, Them];
const textKeys = new Set(TEXT_ONLY.map(({ key }) => key));

const TALLIES = new Set<number | undefined>([Done.key, Tried.key]);

/** What no search follows, by the read that shows it. */
const UNFOLLOWED = {
  pronouns: "A rule reads what the pronouns mean, which is not followed.",
  step: "A rule reads world.step, which is not followed.",
};

export class Relevance {
  /** Goes up whenever more turns out to matter, which makes what has been learnt worthless. */
  version = 0;
  /** By key, the names of the tallies and of the libraries' notes, with the entities whose own have been read. */
  readonly notes = new Map<number | undefined, { readonly name: string; readonly readOf: Set<string> }>();
  /** The scenes whose age is read, by `scenePhase`, and those whose count is, by id. */
  readonly scenes = new Set<string | number | undefined>();
  /** `undefined` stands for every type. */
  readonly facts = new Set<string | number | undefined>();
  readsClock = false;
  /** The libraries go by their notes when they take shortcuts. */
  keepsNotes = false;
  readonly gaps = new Set<string>();
  private readonly story: Entity;

  constructor(
    private readonly kernel: Kernel,
    private readonly gameRules: GameRules,
    notes: readonly string[],
  ) {
    this.story = kernel.store.handleFor(STORY_ID);
    for (const name of notes) this.notes.set(kernel.state.keyOf(name), { name, readOf: new Set() });
    this.notes.delete(undefined);
    // The rule index answers these guards without a read.
    for (const atom of gameRules.rules.flatMap(({ patterns }) => patterns.flatMap(atoms)))
      if (atom.op === "component") this.notes.delete(atom.component.key);
  }

  ignores({ id }: Entity, key: number): boolean {
    return (
      textKeys.has(key) || (this.notes.get(key)?.readOf.has(id) === false && !(this.keepsNotes && !TALLIES.has(key)))
    );
  }

  /** Takes account of a read. False if it is of something that is still left out. */
  heeds(part: Part, about: number | string | undefined): boolean {
    const isMarker = part.kind === "marker";
    if (!isMarker && !(about === ANY_COMPONENT || this.notes.has(about as number) || textKeys.has(about as number)))
      return true;
    // Nothing that is read after the end can change it.
    if (this.story.shape.placeOf(Ended.key) >= 0) return false;
    const { ruleId } = this.kernel;
    if (part === FACTS) this.add(this.facts, about);
    else if (part === SCENE_AGE || part === SCENE_TIMES) this.add(this.scenes, about);
    else if (part === STEP) this.gaps.add(UNFOLLOWED.step);
    else if (part === TALLY) this.heedAll(about);
    else if (this.gameRules.isTrusted(ruleId) && !this.gameRules.rebindsNames) return !isMarker;
    else if (part === CLOCK && !this.readsClock) [this.readsClock, this.version] = [true, this.version + 1];
    else if (about === Pronouns.key || about === Them.key) {
      if (this.gameRules.isOwn(ruleId)) this.gaps.add(UNFOLLOWED.pronouns);
    } else if (!isMarker) this.heedNote(part, about);
    return true;
  }

  private heedNote({ id }: Part, about: number | string | undefined): void {
    // Updating a tally reads it, but that does not make it matter.
    for (const [key, { readOf }] of this.notes) {
      if ((about !== key && about !== ANY_COMPONENT) || TALLIES.has(key)) continue;
      if (id === "") this.heedAll(key);
      else this.add(readOf, id);
    }
  }

  private heedAll(key: number | string | undefined): void {
    if (this.notes.delete(key as number)) this.version++;
  }

  private add<What>(known: Set<What>, what: What): void {
    if (!known.has(what)) this.version++;
    known.add(what);
  }
}

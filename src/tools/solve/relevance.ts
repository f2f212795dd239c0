// Tracks which optional state matters. It is left out of hashes until one of the game's rules reads it.
import type { Engine } from "../../commands/engine.ts";
import { Pronouns, Them } from "../../parser/pronouns.ts";
import { atoms } from "../../rules/pattern.ts";
import { Done, Tried } from "../../story/action-counts.ts";
import { Ended } from "../../story/score.ts";
import { STORY_ID } from "../../story/story-info.ts";
import type { Entity } from "../../world/entity.ts";
import { Footprint, footprintsOf } from "../../world/footprints.ts";
import { ANY_COMPONENT, CLOCK, FACTS, type Part, SCENE_AGE, STEP, TALLY } from "../../world/parts.ts";
import type { GameRules } from "./game-rules.ts";

/** What one piece of work read. */
export class Reads extends Footprint {
  /** The game's own rules that did any of the reading. */
  readonly readers = new Set<string | null>();
}

export class Relevance {
  /** Goes up whenever more turns out to matter, which makes earlier hashes worthless. */
  version = 0;
  /** By key, the names of the tallies and the libraries' notes that none of the game's rules has read. */
  readonly unread = new Map<number | undefined, string>();
  /** CLOCK, STEP and the phases of scenes whose age is read. */
  readonly times = new Set<Part | string | undefined>();
  /** `undefined` stands for every type. */
  readonly facts = new Set<string | undefined>();
  hasChance = false;
  /** Whether one of the game's rules has asked what a pronoun means, which is in no hash. */
  readsPronouns = false;
  /** Called after each piece of work that is watched. */
  afterWork: (() => void) | undefined = undefined;
  private reads = new Reads();
  private trustsLibraries = true;
  private lastRule: string | null = null;
  private isLastTrusted = false;
  private readonly story: Entity;

  constructor(
    private readonly engine: Engine,
    private readonly gameRules: GameRules,
    notes: readonly string[],
  ) {
    this.story = engine.require(STORY_ID);
    for (const name of notes) {
      const key = engine.kernel.state.keyOf(name);
      if (key !== undefined) this.unread.set(key, name);
    }
    // The rule index answers these guards without a read.
    for (const atom of gameRules.rules.flatMap(({ patterns }) => patterns.flatMap(atoms))) {
      if (atom.op === "component") this.unread.delete(atom.component.key);
    }
  }

  watch<Value>(reads: Reads, work: () => Value, trustsLibraries = true): Value {
    this.reads = reads;
    this.trustsLibraries = trustsLibraries && !this.gameRules.rebindsNames;
    try {
      return footprintsOf(this.engine.kernel.store).track(this, work);
    } finally {
      this.afterWork?.();
    }
  }

  add(part: Part, about?: number | string): void {
    this.reads.add(part);
    if (about === undefined && part !== CLOCK && part !== STEP && part !== FACTS) return;
    // Nothing that is read after the end can change it.
    if (this.story.shape.placeOf(Ended.key) >= 0) return;
    const { ruleId } = this.engine.kernel;
    if (ruleId !== this.lastRule) [this.lastRule, this.isLastTrusted] = [ruleId, this.gameRules.isTrusted(ruleId)];
    if (!this.isLastTrusted) this.reads.readers.add(ruleId);
    const isHarmless = this.isLastTrusted && this.trustsLibraries;
    if (about === ANY_COMPONENT) {
      if (isHarmless || this.unread.size === 0) return;
      this.unread.clear();
      this.version++;
    } else if (typeof about === "number") {
      if (about === Pronouns.key || about === Them.key) this.readsPronouns ||= this.gameRules.isOwn(ruleId);
      // Updating an action count reads it, but that does not make it matter.
      const isConsulted = about === Done.key || about === Tried.key ? part === TALLY : !isHarmless;
      if (isConsulted && this.unread.delete(about)) this.version++;
    } else if (part === FACTS) this.note(this.facts, about);
    else if (part === SCENE_AGE) this.note(this.times, about);
    else if (part === STEP || !isHarmless) this.note(this.times, part);
  }

  private note<What>(known: Set<What>, what: What): void {
    if (!known.has(what)) this.version++;
    known.add(what);
  }
}

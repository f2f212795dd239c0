// Caches what each action does before time passes, for as long as the state that it read is unchanged.

import { succeeds } from "../../agents/action-checks.ts";
import type { Engine } from "../../commands/engine.ts";
import type { Action } from "../../parser/command.ts";
import { actingAs, call } from "../../rules/ambient.ts";
import { EngineError, Failed } from "../../rules/errors.ts";
import { pass } from "../../rules/verdict.ts";
import { Elapsed } from "../../story/time.ts";
import { Variants } from "../../text/variants.ts";
import { type Entity, isEntity } from "../../world/entity.ts";
import { Recorded } from "../../world/facts.ts";
import { type Footprint, type Footprints, footprintsOf } from "../../world/footprints.ts";
import { getOrCreate } from "../../world/get-or-create.ts";
import { Spawned } from "../../world/journal-entries.ts";
import { Memo } from "../../world/memo.ts";
import { FACTS, type Part, STEP, VOLATILE } from "../../world/parts.ts";
import type { Budget } from "./budget.ts";
import type { DiceControl } from "./dice-control.ts";
import { Reads, type Relevance } from "./relevance.ts";
import { changesIn, isLeaving, placeOf } from "./state-hash.ts";

export interface Effect {
  /** Actions with the same one leave the same state. With none, only the whole turn can tell. */
  readonly summary: string | undefined;
  readonly isIdle: boolean;
  /** Whether turns go by within it, as in a long wait. */
  readonly passesTime: boolean;
  readonly readers: string;
  readonly parts: readonly Part[];
}

/** What running an action costs, where remembering one costs 1. */
export const ACTION_COST = 20;

/** After this many runs all is forgotten, so that the memory goes to states. */
const MAX_RUNS = 300_000;

export class EffectCache {
  /** By action. */
  private readonly known = new Map<string, Memo<Effect>>();
  private readonly footprints: Footprints;
  private runs = 0;
  private version = -1;

  constructor(
    private readonly engine: Engine,
    private readonly relevance: Relevance,
    private readonly chance: DiceControl,
    private readonly budget: Budget,
  ) {
    this.footprints = footprintsOf(engine.kernel.store);
  }

  /** To be called whenever the world is in another state. */
  onStateChange(): void {
    this.footprints.settle();
    // What is remembered takes no account of a note or a fact that has since come to matter.
    if (this.version === this.relevance.version && this.runs < MAX_RUNS) return;
    this.version = this.relevance.version;
    this.known.clear();
    this.runs = 0;
  }

  /** What these do, one after another in one turn. */
  of(actions: readonly Action[], player: Entity): Effect {
    // A proof may use only results that were checked for changes outside the world, so those have their own key.
    let name = `${this.relevance.afterWork !== undefined}${player.id}`;
    for (const { actor, verb, nouns } of actions) {
      name += `\u0002${actor.id}\0${verb}`;
      for (const noun of nouns) name += isEntity(noun) ? `\0${noun.id}` : `\u0001${JSON.stringify(noun)}`;
    }
    const memo = getOrCreate(this.known, name, () => new Memo<Effect>());
    return memo.peek(this.footprints) ?? memo.get(this.footprints, (footprint) => this.run(actions, player, footprint));
  }

  private readonly matters = (key: number): boolean => key !== Variants.key && !this.relevance.unread.has(key);

  private run(actions: readonly Action[], player: Entity, footprint: Footprint): Effect {
    const { engine } = this;
    const { journal } = engine.kernel;
    const reads = new Reads();
    let summary: string | undefined;
    let isIdle = false;
    let passesTime = false;
    const work = (): typeof pass => {
      const times = actions.map((action) => {
        const isOk = succeeds(action, player);
        return call("timeTaken", action.actor, action.verb, action.nouns, isOk);
      });
      const entries = journal.since(null);
      if (this.chance.hasDrawn || isLeaving(entries) || entries.some((one) => one instanceof Failed)) return pass;
      const changes = changesIn(entries).filter(({ slot }) => this.matters(slot.key));
      const facts = entries.flatMap((entry) =>
        entry instanceof Recorded ? [entry.fact.type, entry.fact.data, entry.fact.rule] : [],
      );
      isIdle = changes.length === 0 && (facts.length === 0 || this.relevance.facts.size === 0);
      passesTime = changes.some(({ slot }) => slot.key === Elapsed.key);
      const written = changes.map((change) => `${placeOf(change)} ${JSON.stringify(change.after)}`);
      const made = entries.flatMap((entry) => (entry instanceof Spawned ? entry.entity.id : []));
      summary = JSON.stringify([
        [...new Set(times)].sort(),
        written.sort(),
        made,
        this.relevance.facts.size > 0 && facts,
      ]);
      return pass;
    };
    this.budget.work += ACTION_COST * actions.length;
    this.chance.begin();
    try {
      this.relevance.watch(reads, () => engine.transact(() => actingAs(player, work)));
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
    }
    engine.dismiss();
    this.runs++;
    // An effect that chance decides says so, whatever the dice gave.
    const isVolatile = reads.has(FACTS) || reads.has(STEP);
    for (const part of reads.parts)
      if (part === VOLATILE ? isVolatile : part.keys.length !== 1 || part.keys.every(this.matters)) footprint.add(part);
    return { summary, isIdle, passesTime, readers: [...reads.readers].join(), parts: footprint.parts };
  }
}

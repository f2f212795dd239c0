// Some play before a proof, which gives real states to learn from, and an order for the variables.
import { uniformInt } from "pure-rand/distribution/uniformInt";
import type { Option } from "../../../agents/exact/options.ts";
import { grammar } from "../../../parser/grammar.ts";
import type { Entity } from "../../../world/entity.ts";
import { Footprint, footprintsOf } from "../../../world/footprints.ts";
import { getOrCreate } from "../../../world/get-or-create.ts";
import type { WorldState } from "../../../world/immutable-state.ts";
import type { Part } from "../../../world/parts.ts";
import { generatorFor } from "../../../world/random.ts";
import type { Move, SearchedGame } from "../searched-game.ts";
import type { Effect, Effects } from "../win/effects.ts";
import { keyOfEffect } from "../win/effects.ts";
import type { FieldChange } from "../win/facts.ts";

export interface PlaySample {
  readonly states: readonly WorldState[];
  /** The ids of the entities that play changes, in the order for their variables. */
  readonly order: readonly string[];
  /** For each change that it has seen an action make, the plainest such action. */
  readonly actions: readonly Option[];
  /** How many components it has seen change. */
  readonly size: number;
  /** By each verb that is about the game and has not been seen to end it, what it has been seen to change. */
  readonly metaVerbs: ReadonlyMap<string, readonly FieldChange[]>;
}

/** The owner of the variables for the clock, the timers and the scenes. */
const TIMES = "";
const DETOURS = 24;
const DETOUR_LENGTH = 6;

/** Follows the route as far as `isOver`, with random detours. */
export function samplePlay(
  game: SearchedGame,
  effects: Effects,
  route: readonly Move[],
  isOver: () => boolean,
): PlaySample {
  const random = generatorFor(1);
  const metaVerbs = new Map(
    Array.from(game.engine.transact(grammar).outOfWorld, (verb) => [verb, [] as FieldChange[]]),
  );
  const states = [game.start];
  const tally = new Tally(game);
  const plainest = new Map<string, Effect>();
  const effectsHere = (): Effect[] => {
    const all = effects.here();
    for (const effect of all) {
      const key = keyOfEffect(effect);
      if (effect.plainness > (plainest.get(key)?.plainness ?? -Infinity)) plainest.set(key, effect);
    }
    return all;
  };
  const play = (move: Move): boolean => {
    const result = tally.ofTurn(() => game.play(move));
    tally.addChanges(effects.facts.changesIn(result?.entries ?? []));
    const goesOn = result?.stands === true && result.ending === undefined && !isOver();
    if (goesOn) states.push(game.here());
    return goesOn;
  };
  const noteMetaVerb = (effect: Effect): void => {
    const { verb } = effect.options[0] as Option;
    const known = metaVerbs.get(verb);
    const isNew = ({ entity, slot }: FieldChange): boolean =>
      !known?.some((one) => one.entity === entity && one.slot === slot);
    if (effect.sort === "end") metaVerbs.delete(verb);
    else if (known && effect.changes.some(isNew)) {
      const here = game.here();
      known.push(...effect.changes);
      play(effect);
      game.goTo(here);
    }
  };
  game.goTo(game.start);
  route.every((move) => effectsHere() && play(move));
  const along = [...states];
  for (let detour = 0; detour < DETOURS; detour++) {
    game.goTo(along[Math.floor((detour * along.length) / DETOURS)] as WorldState);
    for (let step = 0; step < DETOUR_LENGTH; step++) {
      game.budget.check();
      const all = effectsHere();
      all.forEach(noteMetaVerb);
      const moves = all.filter(({ sort, options }) => sort !== "end" && !metaVerbs.has(options[0]?.verb as string));
      if (moves.length === 0 || !play(moves[uniformInt(random, 0, moves.length - 1)] as Effect)) break;
    }
  }
  const actions = [...plainest.values()].flatMap(({ options }) => options);
  return { states, actions, order: tally.order(), size: tally.cells.size, metaVerbs };
}

/** Takes account of reads, as a search must, without keeping them. */
class RelevantFootprint extends Footprint {
  constructor(private readonly game: SearchedGame) {
    super();
  }

  override add(part: Part, about?: number | string): void {
    if (this.game.relevance.noteRead(part, about)) super.add(part);
  }
}

/** In how many turns each entity's place is read, and whether it moves. */
class Tally {
  readonly cells = new Set<string>();
  private turns = 0;
  private readonly reads = new Map<string, number>();
  private readonly changed = new Map<Entity, { moves: number; changes: number }>();

  constructor(private readonly game: SearchedGame) {}

  ofTurn<Value>(play: () => Value): Value {
    this.turns++;
    const footprint = new RelevantFootprint(this.game);
    const value = footprintsOf(this.game.kernel.store).track(footprint, play);
    const { store } = this.game.kernel;
    const places = footprint.parts.filter(
      ({ kind, keys }) => kind === "data" && keys.some((key) => store.isRelation(key)),
    );
    for (const id of new Set(places.map(({ id }) => id))) this.reads.set(id, (this.reads.get(id) ?? 0) + 1);
    return value;
  }

  addChanges(changes: readonly FieldChange[]): void {
    for (const { entity, slot, link } of changes) {
      const tally = getOrCreate(this.changed, entity, () => ({ moves: 0, changes: 0 }));
      tally.moves += Number(Boolean(link));
      tally.changes++;
      this.cells.add(`${slot.key} ${entity}`);
    }
  }

  /**
   * First what moves and is looked for in many turns, such as the player, so that most steps look no further down. Then the
   * times, what stays put, and last the things that can be left about, whose places depend on least.
   */
  order(): string[] {
    const { player } = this.game;
    const all = [...this.changed].map(([{ id }, tally]) => ({ id, ...tally, reads: this.reads.get(id) ?? 0 }));
    const movers = all
      .filter(({ moves }) => moves > 0)
      .sort((one, other) => other.reads - one.reads || other.moves - one.moves);
    const groups = [
      [player],
      movers.filter(({ reads }) => 4 * reads > this.turns),
      [{ id: TIMES }],
      all.filter(({ moves, changes }) => moves === 0 && changes > 2),
      all.filter(({ moves }) => moves === 0),
      movers,
    ];
    return [...new Set(groups.flat().map(({ id }) => id))];
  }
}

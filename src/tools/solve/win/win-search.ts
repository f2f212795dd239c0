// A best-first search for a win. It proves nothing, so it may guess. Progress is a fact first made true on the way.
// It walks to the nearest progress, and only when there is none tries other changes, or goes back.
import type { Entity } from "../../../world/entity.ts";
import type { WorldState } from "../../../world/immutable-state.ts";
import { countBelow } from "../../../world/sorted.ts";
import type { Result, SearchedGame } from "../searched-game.ts";
import type { Effect, Effects, Sort } from "./effects.ts";
import { keyOfEffect } from "./effects.ts";
import type { FieldChange } from "./facts.ts";

interface Place {
  readonly parent: Place | undefined;
  readonly effect: Effect | undefined;
  readonly state: WorldState;
  readonly progress: number;
  /** A bit for each fact that has been true on the way. */
  readonly known: bigint;
  /** A hash of what has been changed since the last progress, but for where the player is. */
  readonly context: number;
  /** The fact of where the player is. */
  readonly position: number;
  readonly cost: number;
}

/** To take a step from a place or, with none, to queue the steps that were put off there. */
interface Task {
  readonly from: Place;
  readonly effect: Effect | undefined;
  readonly cost: number;
}

interface Level {
  /** The cheapest is last. */
  readonly tasks: Task[];
  taken: number;
}

const COSTS: Readonly<Record<Sort, number>> = { end: 1, walk: 0.001, wait: 1, take: 1.5, risk: 1, advance: 1, put: 2 };
/** For a walk after some other change, and for waiting on. */
const SMALL_COST = 0.05;
/** For a place that another way has come to with as much progress. */
const REPEAT_COST = 3;
/** After this many steps with no progress, things are tried and taken whether or not they seem to be of use. */
const PATIENCE = 200;

const bitsOf = (changes: readonly FieldChange[]): bigint =>
  changes.reduce((bits, { was, is }) => bits | (1n << BigInt(was)) | (1n << BigInt(is)), 0n);
const isNews = (known: bigint, { is, isCounter }: FieldChange): boolean =>
  !isCounter && ((known >> BigInt(is)) & 1n) === 0n;

function scrambled(number: number): number {
  const mixed = Math.imul(number + 1, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca77);
}

export class WinSearch {
  size = 0;
  /** How many steps it has taken since its last progress. */
  stalledFor = 0;
  private readonly levels: Level[] = [];
  private readonly seen = new Set<string>();
  private readonly queued = new Set<string>();
  /** The facts that the rest of a turn has been seen to undo. */
  private readonly fleeting = new Set<number>();
  private takesAll = false;
  private readonly start: Place;
  private best: Place;

  /** `onPlayed` is given the result of each turn, and a way to the moves that led to it. */
  constructor(
    private readonly game: SearchedGame,
    private readonly effects: Effects,
    private readonly onPlayed: (result: Result, moves: () => Effect[]) => void,
  ) {
    const fresh = { progress: 0, known: 0n, context: 0, position: -1, cost: 0 };
    this.start = { parent: undefined, effect: undefined, state: game.start, ...fresh };
    this.best = this.start;
    game.goTo(game.start);
    this.expand(this.start, false);
  }

  /** The moves that have made the most progress. */
  get furthest(): Effect[] {
    return movesTo(this.best);
  }

  /** False if there is nothing left to try. */
  step(): boolean {
    const isStalled = ++this.stalledFor === PATIENCE || !this.levels.some(({ tasks }) => tasks.length > 0);
    if (isStalled && !this.takesAll) this.takeAll();
    const task = this.nextTask();
    if (task === undefined) return false;
    const { game } = this;
    const { from, effect } = task;
    if (game.here() !== from.state) game.goTo(from.state);
    if (effect === undefined) this.expand(from, true);
    else this.take(from, effect, task.cost);
    return true;
  }

  private takeAll(): void {
    this.takesAll = true;
    this.queued.clear();
    this.seen.clear();
    for (const place of new Set([this.start, this.best])) {
      this.game.goTo(place.state);
      this.expand(place, false);
    }
  }

  /** The furthest level is tried most, but no level is given up. */
  private nextTask(): Task | undefined {
    const { levels } = this;
    let chosen = levels.at(-1);
    if ((chosen?.tasks.at(-1)?.cost ?? 1) >= 1) {
      let least = Infinity;
      for (const [at, level] of levels.entries()) {
        const weight = level?.tasks.length ? (level.taken + PATIENCE) * (levels.length - at) ** 2 : Infinity;
        if (weight < least) [chosen, least] = [level, weight];
      }
    }
    if (chosen) chosen.taken++;
    return chosen?.tasks.pop();
  }

  private take(from: Place, effect: Effect, cost: number): void {
    const { game } = this;
    const result = game.play(effect);
    if (result === undefined) return;
    this.size++;
    this.onPlayed(result, () => [...movesTo(from), effect]);
    if (!result.stands || result.ending) return;
    const changes = this.effects.facts.changesIn(result.entries);
    if (effect.sort === "wait" && changes.length === 0 && !game.isTimeRunning(result)) return;
    const isOwn = ({ entity, slot }: FieldChange): boolean =>
      effect.changes.some((one) => one.entity === entity && one.slot === slot);
    const isPlayers = ({ entity }: FieldChange): boolean => entity === game.player;
    // Others' comings and goings are no progress.
    const brought = changes.filter(
      (one) => !isOwn(one) && (one.isLink ? isPlayers(one) || one.link === game.player.id : !isPlayers(one)),
    );
    const isProgress =
      this.isProgress(from, effect, changes.filter(isOwn)) || brought.some((one) => isNews(from.known, one));
    for (const { is } of effect.changes) if (!changes.some((one) => one.is === is)) this.fleeting.add(is);
    const position = changes.find((one) => one.isLink && isPlayers(one))?.is ?? from.position;
    const place: Place = {
      ...{ parent: from, effect, position, state: game.here() },
      ...(isProgress
        ? {
            progress: from.progress + 1,
            known: from.known | bitsOf([...effect.changes, ...brought]),
            context: 0,
            cost: 0,
          }
        : {
            progress: from.progress,
            known: from.known,
            context: contextAfter(from, effect),
            cost: cost < from.cost ? from.cost + 1 : cost,
          }),
    };
    if (place.progress > this.best.progress) [this.best, this.stalledFor] = [place, 0];
    const key = `${place.progress} ${place.context} ${position}`;
    const isRepeat = this.seen.has(key);
    this.seen.add(key);
    this.expand(isRepeat ? { ...place, cost: place.cost + REPEAT_COST } : place, false);
  }

  private isProgress({ known }: Place, { sort, options }: Effect, changes: readonly FieldChange[]): boolean {
    const isWorthHaving = (): boolean => this.takesAll || this.effects.isOfNote(options[0]?.nouns[0] as Entity);
    if (sort !== "advance" && sort !== "walk" && !(sort === "take" && isWorthHaving())) return false;
    const counts = ({ isLink, entity, link }: FieldChange): boolean => {
      if (sort === "walk") return isLink && entity === this.game.player;
      // Where a thing has been put down is no progress in itself.
      return !isLink || link === this.game.player.id || !options[0]?.nouns.includes(entity);
    };
    return changes.some(
      (one) => counts(one) && isNews(known, one) && !(sort === "advance" && this.fleeting.has(one.is)),
    );
  }

  /** Queues the steps from the present state: those that walk or make progress, or else the others. */
  private expand(place: Place, isForPutOff: boolean): void {
    const byChange = new Map<string, Effect>();
    for (const effect of this.effects.here(!this.takesAll)) {
      const isPrompt =
        effect.sort === "walk" || effect.sort === "end" || this.isProgress(place, effect, effect.changes);
      if (isPrompt === isForPutOff) continue;
      const isVague = effect.sort === "end" || (effect.sort === "risk" && effect.changes.length === 0);
      const key = isVague ? String(byChange.size) : keyOfEffect(effect);
      if (effect.plainness > (byChange.get(key)?.plainness ?? -Infinity)) byChange.set(key, effect);
    }
    const partition = place.known % 0xfffffffffffc5n;
    for (const effect of byChange.values()) {
      const { sort, changes } = effect;
      const isProgress = sort === "end" || (!isForPutOff && this.isProgress(place, effect, changes));
      const position = changes.find((one) => one.isLink && one.entity === this.game.player)?.is ?? place.position;
      const key = `${partition} ${contextAfter(place, effect)} ${position}`;
      if (!isProgress && this.queued.has(key)) continue;
      this.queued.add(key);
      const isSmall = sort === "walk" ? place.cost >= 1 : sort === "wait" && place.effect?.sort === "wait";
      // A new place waits for all else, and an advance that puts something down for those that do not.
      const rank = sort === "walk" ? 0 : -1 - effect.plainness / 1000 + (effect.putsDown ? 0.5 : 0);
      this.queue({ from: place, effect, cost: place.cost + (isProgress ? rank : isSmall ? SMALL_COST : COSTS[sort]) });
    }
    if (!isForPutOff)
      this.queue({ from: place, effect: undefined, cost: place.cost + (place.effect?.sort === "wait" ? 0 : 1) });
  }

  private queue(task: Task): void {
    const level = this.levels[task.from.progress] ?? { tasks: [], taken: 0 };
    const { tasks } = level;
    this.levels[task.from.progress] = level;
    tasks.splice(
      countBelow(tasks.length, (at) => -(tasks[at] as Task).cost, -task.cost),
      0,
      task,
    );
  }
}

/** Time and chance move on where nothing else changes. */
function contextAfter({ context }: Place, { sort, changes }: Effect): number {
  if (changes.length === 0) return scrambled(context);
  return sort === "walk"
    ? context
    : changes.reduce((hash, { was, is }) => hash ^ scrambled(was) ^ scrambled(is), context);
}

function movesTo(place: Place): Effect[] {
  const moves: Effect[] = [];
  for (let step: Place | undefined = place; step?.effect; step = step.parent) moves.push(step.effect);
  return moves.reverse();
}

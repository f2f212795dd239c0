import type { Option } from "../../../agents/exact/options.ts";
import { isEntity } from "../../../world/entity.ts";
import type { WorldState } from "../../../world/immutable-state.ts";
import { isSample } from "../free-text.ts";
import type { Result, SearchedGame } from "../searched-game.ts";
import type { Effect, Effects } from "./effects.ts";
import { eventsOn, neededOf, type TurnEvent } from "./provenance.ts";

export type IsGoal = (result: Result) => boolean;

const LONGEST_CUT = 8;
/** Of a run of moves that gives way to as many waits. Two that undo each other can go only together. */
const LONGEST_IDLE_RUN = 2;
/** Each cut that is tried costs a replay of the rest, so a longer way than this is not cut. */
const MAX_CUT_LENGTH = 200;
/** How many turns may be played in trying cuts, and in waiting for one thing to come to hand. */
const MAX_TURNS = 3000;
const MAX_WAITS = 40;
const MAX_NAMESAKES = 30;

const hasSample = ({ options }: Effect): boolean => options.some(({ fillers }) => fillers.some(isSample));
const waitHere = (effects: Effects): Effect | undefined => effects.here().find(({ sort }) => sort === "wait");

export function trimmed(
  game: SearchedGame,
  effects: Effects,
  moves: readonly Effect[],
  isGoal: IsGoal,
): readonly Effect[] {
  const needed = neededOf(eventsOn(game, effects.facts, moves));
  const tried = (events: readonly TurnEvent<Effect>[]): Effect[] | undefined =>
    withWaits(game, effects, sliced(game, moves, events), isGoal);
  // What happened in the rest of a turn would most often happen in another as well.
  let shorter = tried(needed.filter(({ part }) => part === undefined)) ?? tried(needed) ?? moves;
  // A made-up word would puzzle a reader, so it goes if it can, even if the way is too long to cut or the time is up.
  for (const guess of new Set(shorter.filter(hasSample))) {
    const others = shorter.filter((move) => move !== guess);
    shorter = withWaits(game, effects, others, isGoal) ?? shorter;
  }
  if (shorter.length > MAX_CUT_LENGTH) return shorter;
  return withoutIdleMoves(game, effects, withCuts(game, shorter, isGoal), isGoal);
}

/** Where timing matters, a move that only passes a turn cannot be cut alone. Each becomes a wait, and then all may go at once. */
function withoutIdleMoves(
  game: SearchedGame,
  effects: Effects,
  moves: readonly Effect[],
  isGoal: IsGoal,
): readonly Effect[] {
  if (!game.budget.mayTrim) return moves;
  game.goTo(game.start);
  const wait = waitHere(effects);
  const waiting = wait ? withCuts(game, moves, isGoal, wait) : moves;
  if (waiting === moves) return moves;
  const others = waiting.filter(({ sort }) => sort !== "wait");
  const hurried = withWaits(game, effects, others, isGoal);
  return withCuts(game, hurried && hurried.length < waiting.length ? hurried : waiting, isGoal);
}

/** Its lines, if they come to the goal when rooms are described and the parser reads them. */
export function linesOf(
  game: SearchedGame,
  effects: Effects,
  moves: readonly Effect[],
  isGoal: IsGoal,
): string[] | undefined {
  const { hasText } = game;
  const lines: string[] = [];
  game.goTo(game.start);
  game.hasText = true;
  const last = moves.find((move) => {
    for (let tries = 0, put = namesakePut(game, effects, move); put && tries < MAX_NAMESAKES; tries++) {
      lines.push(...(game.playAloud(put)?.lines ?? []));
      put = namesakePut(game, effects, move);
    }
    const result = game.playAloud(move);
    lines.push(...(result?.lines ?? []));
    return result !== undefined && isGoal(result);
  });
  game.hasText = hasText;
  return last && lines;
}

/** If the parser would take a move's words for another thing of the same name, a move that puts that one down. */
function namesakePut(game: SearchedGame, effects: Effects, { options }: Effect): Effect | undefined {
  const [meant] = game.consult((player) => game.menu.say(options, player))?.actions ?? [];
  const wanted = options[0] as Option;
  const namesake =
    meant?.verb === wanted.verb
      ? meant.nouns.find((noun, at) => isEntity(noun) && noun !== wanted.nouns[at])
      : undefined;
  const puts = namesake
    ? effects.here().filter(({ sort, options: [one] }) => sort === "put" && one?.nouns[0] === namesake)
    : [];
  return puts.sort((one, other) => other.plainness - one.plainness)[0];
}

/** Only the steps that the end depended on, and walks between them that never come back on themselves. */
function sliced(game: SearchedGame, moves: readonly Effect[], needed: readonly TurnEvent<Effect>[]): Effect[] {
  const isPlainWalk = ({ sort, changes }: Effect): boolean =>
    sort === "walk" && changes.every(({ entity }) => entity === game.player);
  const anchors = new Set(
    needed.flatMap(({ turn, move, part }) => (part === undefined && isPlainWalk(move) ? [] : turn)),
  );
  const kept: Effect[] = [];
  /** Where each walk since the last other step has set out from. */
  let origins: (number | undefined)[] = [];
  for (const [turn, move] of moves.entries()) {
    const link = move.changes.find(({ entity, isLink }) => isLink && entity === game.player);
    if (anchors.has(turn) || move.sort === "wait" || turn === moves.length - 1) {
      kept.push(move);
      origins = [];
    } else if (move.sort === "walk") {
      const walks = origins.push(link?.was);
      const loop = origins.indexOf(link?.is);
      kept.push(move);
      if (loop >= 0) for (const list of [kept, origins]) list.length -= walks - loop;
    }
  }
  return kept;
}

/** The same moves, with a wait wherever someone who wanders is no longer there. Nothing, if they miss the goal. */
function withWaits(
  game: SearchedGame,
  effects: Effects,
  moves: readonly Effect[],
  isGoal: IsGoal,
): Effect[] | undefined {
  const played: Effect[] = [];
  game.goTo(game.start);
  for (const move of moves) {
    let result = game.play(move);
    for (let waits = 0; result === undefined && waits < MAX_WAITS; waits++) {
      const wait = waitHere(effects);
      if (wait === undefined || game.play(wait)?.ending) return undefined;
      played.push(wait);
      result = game.play(move);
    }
    played.push(move);
    if (result === undefined || isGoal(result) || result.ending) return result && isGoal(result) ? played : undefined;
  }
  return undefined;
}

/** Cuts out runs of moves, for as long as what is left still arrives. Given a `wait`, it puts that in the place of each. */
function withCuts(game: SearchedGame, moves: readonly Effect[], isGoal: IsGoal, wait?: Effect): readonly Effect[] {
  let turns = 0;
  const arrives = (from: WorldState, rest: readonly Effect[]): boolean => {
    game.goTo(from);
    for (const move of rest) {
      const result = game.play(move);
      turns++;
      if (result && isGoal(result)) return true;
      if (!result || result.ending || (result.isRefused && move.sort === "walk")) break;
    }
    return false;
  };
  let best = moves;
  for (let size = 1; size <= (wait ? LONGEST_IDLE_RUN : LONGEST_CUT) && turns < MAX_TURNS; size++) {
    const waits = wait ? Array.from({ length: size }, () => wait) : [];
    let from = game.start;
    for (let at = 0; at + size < best.length && turns < MAX_TURNS && game.budget.mayTrim; ) {
      const isWaiting = wait !== undefined && best[at]?.sort === "wait";
      if (!isWaiting && arrives(from, [...waits, ...best.slice(at + size)])) best = best.toSpliced(at, size, ...waits);
      else {
        game.goTo(from);
        game.play(best[at++] as Effect);
        turns++;
        from = game.here();
      }
    }
  }
  return best;
}

// The last hint: just what to type, from where the player is.
import {
  call,
  type Entity,
  entityFor,
  Locked,
  nameOf,
  type Reference,
  roomOf,
  route,
  type Way,
} from "rulewright/lib/standard";
import type { Move } from "./puzzles.ts";

function isDone(player: Entity, step: Reference | Move): boolean {
  return Boolean(typeof step === "object" ? step.until?.(player) : call("isToHand", entityFor(step), player));
}

function directionsTo(player: Entity, place: Entity): string[] | undefined {
  const [from, to] = [roomOf(player), roomOf(place)];
  const isKnown = ({ door }: Way): boolean => door === undefined || !call("isHidden", door, player);
  const isClear = (way: Way): boolean => isKnown(way) && !way.door?.has(Locked);
  return from && to && (route(from, to, isClear) ?? route(from, to, isKnown));
}

/** The lines for the first step that is not yet done. `room` is where they are for, if no route leads there. */
export function nextLines(
  player: Entity,
  solution: readonly (Reference | Move)[],
): { readonly lines: string[]; readonly room: Entity | undefined } | undefined {
  const step = solution.find((one) => !isDone(player, one));
  if (step === undefined) return undefined;
  const move = typeof step === "object" ? step : { type: `take ${nameOf(entityFor(step))}`, in: step };
  const place = move.in === undefined ? undefined : entityFor(move.in);
  const directions = place && directionsTo(player, place);
  return { lines: [...(directions ?? []), move.type], room: place && !directions ? roomOf(place) : undefined };
}

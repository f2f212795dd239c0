// The last hint: just what to type, from where the player is.
import {
  Closed,
  Concealed,
  call,
  type Entity,
  entityFor,
  holderOf,
  howHeld,
  idOf,
  Locked,
  nameOf,
  Openable,
  type Reference,
  roomOf,
  route,
  type Way,
  world,
} from "rulewright/lib/standard";
import type { Move } from "./puzzles.ts";

function isDone(player: Entity, step: Reference | Move): boolean {
  if (typeof step === "object") return Boolean(step.until?.(player));
  const thing = world.entity(idOf(step));
  return thing !== undefined && Boolean(call("isToHand", thing, player));
}

/** The lines that bring a thing into view, the outermost holder first. */
function uncovering(thing: Entity): string[] {
  const [holder, how] = [holderOf(thing), howHeld(thing)];
  if (holder === undefined) return [];
  const isShut = how === "in" && holder.has(Closed) && holder.has(Openable);
  const isCovered = (how === "under" || how === "behind") && thing.has(Concealed);
  const verb = isShut ? "open" : isCovered ? `look ${how}` : undefined;
  return [...uncovering(holder), ...(verb ? [`${verb} ${nameOf(holder)}`] : [])];
}

/** A thing that is off-stage, or not yet made, has no line that would fetch it. */
function fetching(reference: Reference): Move | undefined {
  const thing = world.entity(idOf(reference));
  return thing && roomOf(thing) && { type: [...uncovering(thing), `take ${nameOf(thing)}`].join(". "), in: reference };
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
  const move = step === undefined || typeof step === "object" ? step : fetching(step);
  if (move === undefined) return undefined;
  const place = move.in === undefined ? undefined : entityFor(move.in);
  const directions = place && directionsTo(player, place);
  return { lines: [...(directions ?? []), move.type], room: place && !directions ? roomOf(place) : undefined };
}

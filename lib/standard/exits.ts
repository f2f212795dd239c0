// Exits and routes.
import { call, didYouMean, type Entity, idOf, type Reference, tx, world } from "rulewright";
import { type Exit, Exits } from "./components.ts";
import { directions } from "./directions.ts";

export interface Way {
  readonly direction: string;
  /** None if it is blocked. */
  readonly to: Entity | undefined;
  readonly door: Entity | undefined;
  readonly blocked: string | undefined;
}

export function wayFrom(room: Entity, direction: string): Way | undefined {
  return directions().has(direction) ? knownWayFrom(room, direction) : undefined;
}

function knownWayFrom(room: Entity, direction: string): Way | undefined {
  const exit = call("way", room, direction) ?? room.maybe(Exits)?.[direction];
  if (exit === undefined) return undefined;
  const { blocked } = exit;
  const to = blocked === undefined && exit.to !== undefined ? world.entity(exit.to) : undefined;
  const door = exit.via === undefined ? undefined : world.entity(exit.via);
  return to || blocked !== undefined ? { direction, to, door, blocked } : undefined;
}

const leadsSomewhere = (way: Way | undefined): way is Way & { readonly to: Entity } => way?.to !== undefined;

/** The ways that lead somewhere. */
export function waysFrom(room: Entity): (Way & { readonly to: Entity })[] {
  const ways: (Way & { readonly to: Entity })[] = [];
  for (const direction of directions().keys()) {
    const way = knownWayFrom(room, direction);
    if (leadsSomewhere(way)) ways.push(way);
  }
  return ways;
}

/** Makes, changes or (given nothing) removes one side of an exit. */
export function setExit(room: Entity, direction: string, exit?: Exit | Reference): void {
  if (!directions().has(direction))
    throw new RangeError(`"${direction}" is not a direction.${didYouMean(direction, directions().keys())}`);
  tx.patch(room, Exits, { [direction]: exit === undefined || typeof exit === "object" ? exit : { to: idOf(exit) } });
}

/** The directions of a shortest route, by the ways that `allows`, if there is one. */
export function route(
  from: Entity,
  to: Entity,
  allows: (way: Way & { readonly to: Entity }) => boolean = () => true,
): string[] | undefined {
  const reachedBy = new Map<Entity, { room: Entity; direction: string } | undefined>([[from, undefined]]);
  for (const room of reachedBy.keys()) {
    if (reachedBy.has(to)) break;
    for (const way of waysFrom(room)) {
      if (!reachedBy.has(way.to) && allows(way)) reachedBy.set(way.to, { room, direction: way.direction });
    }
  }
  if (!reachedBy.has(to)) return undefined;
  const steps: string[] = [];
  for (let step = reachedBy.get(to); step; step = reachedBy.get(step.room)) steps.push(step.direction);
  return steps.reverse();
}

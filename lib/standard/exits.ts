// Exits and routes.
import { call, casesOf, derived, didYouMean, type Entity, idOf, isEntity, type Reference, tx, world } from "rulewright";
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
  return directions().has(direction)
    ? wayBy(call("way", room, direction) ?? room.maybe(Exits)?.[direction], direction)
    : undefined;
}

function wayBy(exit: Exit | undefined, direction: string): Way | undefined {
  if (exit === undefined) return undefined;
  const { blocked } = exit;
  const to = blocked === undefined && exit.to !== undefined ? world.entity(exit.to) : undefined;
  const door = exit.via === undefined ? undefined : world.entity(exit.via);
  return to || blocked !== undefined ? { direction, to, door, blocked } : undefined;
}

export type OpenWay = Way & { readonly to: Entity };

const leadsSomewhere = (way: Way | undefined): way is OpenWay => way?.to !== undefined;

/** With no rule for `way`, only a room's declared exits need be tried. Their order is kept by the frozen data. */
const declared = derived(() => ({ isAll: casesOf("way", 2).length === 0, orders: new WeakMap<object, string[]>() }));

/** The ways that lead somewhere. */
export function waysFrom(room: Entity): OpenWay[] {
  const { isAll, orders } = declared();
  const exits = isAll && room.maybe(Exits);
  if (!exits) return [...directions().keys()].map((direction) => wayFrom(room, direction)).filter(leadsSomewhere);
  let order = orders.get(exits);
  if (order === undefined) {
    order = [...directions().keys()].filter((direction) => direction in exits);
    orders.set(exits, order);
  }
  return order.map((direction) => wayBy(exits[direction], direction)).filter(leadsSomewhere);
}

type Place = Entity | Reference;

const idFor = (place: Place | undefined): string | undefined => (isEntity(place) ? place.id : place && idOf(place));

/** Makes, changes or (given nothing) removes one side of an exit. */
export function setExit(
  room: Entity,
  direction: string,
  exit?: Place | { to?: Place | undefined; via?: Place | undefined; blocked?: string | undefined },
): void {
  if (!directions().has(direction))
    throw new RangeError(`"${direction}" is not a direction.${didYouMean(direction, directions().keys())}`);
  const way = typeof exit === "object" && !isEntity(exit) ? exit : { to: exit };
  tx.patch(room, Exits, {
    [direction]: exit === undefined ? exit : { ...way, to: idFor(way.to), via: idFor(way.via) },
  });
}

/** The directions of a shortest route, by the ways that `allows`, if there is one. */
export function route(from: Entity, to: Entity, allows: (way: OpenWay) => boolean = () => true): string[] | undefined {
  // The shortest of all is usually allowed, and then `allows` need not be asked about the rest of the map.
  const shortest = search(from, to);
  return (shortest?.every((way) => allows(way)) === false ? search(from, to, allows) : shortest)?.map(
    ({ direction }) => direction,
  );
}

function search(from: Entity, to: Entity, allows?: (way: OpenWay) => boolean): OpenWay[] | undefined {
  const reachedBy = new Map<Entity, { room: Entity; way: OpenWay } | undefined>([[from, undefined]]);
  for (const room of reachedBy.keys()) {
    if (reachedBy.has(to)) break;
    for (const way of waysFrom(room)) {
      if (!reachedBy.has(way.to) && (allows === undefined || allows(way))) reachedBy.set(way.to, { room, way });
    }
  }
  if (!reachedBy.has(to)) return undefined;
  const steps: OpenWay[] = [];
  for (let step = reachedBy.get(to); step; step = reachedBy.get(step.room)) steps.push(step.way);
  return steps.reverse();
}

// Where things are, as the libraries of the physical world need to know it.
import {
  Backdrop,
  Closed,
  Door,
  type Entity,
  Everywhere,
  holderOf,
  howHeld,
  InRegion,
  outermost,
  Room,
  world,
} from "rulewright/lib/standard";

/** The shut containers that a thing is in, innermost first. */
export function shutAround(thing: Entity): Entity[] {
  const holder = holderOf(thing);
  if (holder === undefined) return [];
  return holder.has(Closed) && howHeld(thing) === "in" ? [holder, ...shutAround(holder)] : shutAround(holder);
}

/** The room that a thing is in, or all those of a door, a backdrop or a region. */
export function roomsOf(thing: Entity): Entity[] {
  const top = outermost(thing);
  if (top.has(Room)) return [top];
  if (top.has(Everywhere)) return world.query(Room);
  const ids = (top.maybe(Door) ?? top.maybe(Backdrop))?.to ?? [];
  return [...ids.flatMap((id) => world.entity(id) ?? []), ...world.related(InRegion, top)].flatMap(roomsOf);
}

export const isOnStage = (thing: Entity): boolean =>
  [Room, Door, Backdrop, Everywhere].some((one) => outermost(thing).has(one));

// Reading and changing the containment tree.
import { type Entity, entityFor, labelled, Observer, type Reference, tx, world } from "rulewright";
import { isShared, thePlayer } from "rulewright/story";
import {
  Concealed,
  Container,
  Handled,
  type How,
  InRegion,
  Location,
  Moved,
  Person,
  Room,
  Supporter,
  Undescribed,
} from "./components.ts";

export const holderOf = (thing: Entity): Entity | undefined => thing.target(Location);

export function howHeld(thing: Entity): How | undefined {
  return thing.maybe(Location)?.how;
}

/** What is directly in, on or with a holder, or only what it holds in these ways. */
export function contentsOf(holder: Entity, ...hows: How[]): Entity[] {
  const contents = world.related(Location, holder);
  return hows.length === 0 ? contents : contents.filter((thing) => hows.includes(thing.get(Location).how));
}

/** Whether `inner` is anywhere within `outer`. */
export function encloses(outer: Entity, inner: Entity): boolean {
  let holder = holderOf(inner);
  while (holder !== undefined && holder !== outer) holder = holderOf(holder);
  return holder === outer;
}

export function outermost(thing: Entity): Entity {
  let top = thing;
  for (let holder = holderOf(top); holder !== undefined; holder = holderOf(top)) top = holder;
  return top;
}

/** None for a door, a backdrop or anything off-stage. */
export function roomOf(thing: Entity): Entity | undefined {
  const top = outermost(thing);
  return top.has(Room) ? top : undefined;
}

/** A room's regions, innermost first. */
export function regionsOf(room: Entity): Entity[] {
  const regions: Entity[] = [];
  for (let region = regionOf(room); region !== undefined; region = regionOf(region)) {
    if (regions.includes(region)) throw new Error(`The region "${region}" is inside itself.`);
    regions.push(region);
  }
  return regions;
}

const regionOf = (place: Entity): Entity | undefined => place.target(InRegion);

function isIn(place: Entity, thing: Entity): boolean {
  let top = thing;
  for (let holder = holderOf(top); holder !== undefined; holder = holderOf(top)) {
    if (holder === place) return true;
    top = holder;
  }
  return isInRegion(place, top);
}

function isInAny(places: readonly Reference[], thing: Entity): boolean {
  for (const place of places) if (isIn(entityFor(place), thing)) return true;
  return false;
}

function isInRegion(region: Entity, place: Entity): boolean {
  const own = regionOf(place);
  return own !== undefined && (own === region || isInRegion(region, own));
}

/** A guard for what is in one of these rooms, regions or holders, however deep. */
export function within(...places: Reference[]): (thing: Entity) => boolean {
  return labelled("within", places, (thing) => isInAny(places, thing), "entity");
}

/** A guard for whoever has one of these things about them. */
export function having(...things: Reference[]): (holder: Entity) => boolean {
  return labelled("having", things, (holder) => things.some((thing) => encloses(holder, entityFor(thing))), "entity");
}

export function isHeld(thing: Entity, how: How, holder: Entity): boolean {
  const location = thing.maybe(Location);
  return location?.how === how && location.to === holder.id;
}

export const carries = (actor: Entity, thing: Entity): boolean => isHeld(thing, "carried", actor);
export const wears = (actor: Entity, thing: Entity): boolean => isHeld(thing, "worn", actor);
export const holds = (actor: Entity, thing: Entity): boolean => carries(actor, thing) || wears(actor, thing);

/** The nearest person who has a thing about them. */
export function ownerOf(thing: Entity): Entity | undefined {
  let holder = holderOf(thing);
  while (holder !== undefined && !holder.has(Person)) holder = holderOf(holder);
  return holder;
}

export function usualHow(holder: Entity): How {
  return holder.has(Person) ? "carried" : holder.has(Supporter) && !holder.has(Container) ? "on" : "in";
}

export function move(thing: Entity, holder: Entity, how: How = usualHow(holder)): void {
  if (thing === holder || encloses(thing, holder))
    throw new Error(`Moving "${thing}" to "${holder}" would put it inside itself.`);
  const from = thing.maybe(Location)?.to ?? null;
  tx.set(thing, Location({ to: holder.id, how }));
  if ((how === "carried" || how === "worn") && !thing.has(Handled)) {
    tx.set(thing, Handled());
    tx.remove(thing, Undescribed);
  }
  if (thing.has(Observer)) keepPlace(holder);
  tx.record(Moved({ thing: thing.id, from, to: holder.id, how }));
}

/** Writes where a thing and its holders are, so that a save keeps them there even if an update starts them elsewhere. */
export function keepPlace(thing: Entity): void {
  for (let inner: Entity | undefined = thing; inner?.has(Location); inner = holderOf(inner)) {
    tx.set(inner, Location(inner.get(Location)));
  }
}

/** Moves a thing off-stage, with all that it holds. */
export function banish(thing: Entity): void {
  const from = thing.maybe(Location)?.to ?? null;
  tx.remove(thing, Location);
  tx.record(Moved({ thing: thing.id, from, to: null, how: null }));
}

/** Moves a thing to wherever another is: to the same floor, seat or box. */
export function moveBeside(thing: Entity, other: Entity): void {
  const holder = holderOf(other);
  if (holder === undefined) banish(thing);
  else move(thing, holder, howHeld(other));
}

export function reveal(thing: Entity): void {
  tx.remove(thing, Concealed);
}

export function becomePlayer(person: Entity): void {
  if (isShared())
    throw new Error("In a shared world each player keeps their own character, so becomePlayer cannot be used.");
  tx.remove(thePlayer(), Observer);
  tx.set(person, Observer());
  keepPlace(person);
}

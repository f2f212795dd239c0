import {
  a,
  call,
  commonTest,
  type Entity,
  entityFor,
  firstRule,
  given,
  hook,
  labelled,
  next,
  type Reference,
  ruleset,
  stack,
  stackedHook,
  subjectsOf,
  world,
} from "rulewright";
import {
  Backdrop,
  Closed,
  Concealed,
  Dark,
  Door,
  Everywhere,
  Lamp,
  Lit,
  Location,
  On,
  Room,
  Transparent,
} from "./components.ts";
import { Places } from "./places.ts";
import { encloses, holderOf, howHeld, regionsOf } from "./tree.ts";

export const isOpaque = (holder: Entity): boolean => holder.has(Closed) && !holder.has(Transparent);

const isShutIn = (thing: Entity, holder: Entity): boolean => isOpaque(holder) && howHeld(thing) === "in";

/** The furthest that can be seen from a thing: its room, or the opaque container that it is shut in. */
export function horizonOf(thing: Entity): Entity {
  let inner = thing;
  for (let holder = holderOf(inner); holder !== undefined; holder = holderOf(inner)) {
    if (isShutIn(inner, holder)) return holder;
    inner = holder;
  }
  return inner;
}

/** Up to this many things that could shine are quicker to look for than all that is in view is to look at. */
const FEW_LIGHTS = 12;

const isLit = commonTest((place: Entity) => call("isLit", place) === true);
export const hasLight: (actor: Entity) => boolean = commonTest((actor) => isLit(horizonOf(actor)));
export const inTheDark = (actor: Entity): boolean => !hasLight(actor);
export const sees: (actor: Entity, thing: Entity) => boolean = commonTest(
  (actor, thing) => call("sees", actor, thing) === true,
);

/** A guard for what someone can see. */
export function seenBy(viewer: Reference): (thing: Entity) => boolean {
  return labelled("seenBy", [viewer], (thing) => sees(entityFor(viewer), thing), "entity");
}

/** The doors and backdrops of a room, which are in no one place in the tree. */
export function fixturesOf(room: Entity, evenIfNotOnShow = false): Entity[] {
  const backdrops = world.query(Everywhere);
  for (const place of [room, ...regionsOf(room)])
    for (const backdrop of world.related(Backdrop, place)) backdrops.push(backdrop);
  const fixtures = world.related(Door, room);
  for (const one of backdrops)
    if (!fixtures.includes(one) && (evenIfNotOnShow || (call("isOnShow", one, room) ?? true))) fixtures.push(one);
  return fixtures;
}

/** All that is within a place and not shut away, or hidden from `actor`: what could be seen, given light. */
export function thingsInView(place: Entity, actor: Entity | undefined): Entity[] {
  const found: Entity[] = [];
  const add = (thing: Entity): void => {
    if (actor === undefined || thing === actor || !call("isHidden", thing, actor)) found.push(thing);
  };
  world.related(Location, place).forEach(add);
  if (place.has(Room)) fixturesOf(place).forEach(add);
  // The list is its own queue, so no depth of nesting can overflow the stack.
  for (const holder of found) {
    for (const thing of world.related(Location, holder)) if (!isShutIn(thing, holder)) add(thing);
  }
  return found;
}

/** Whether `thingsInView` would hold a thing, at the cost of its depth alone. */
export function isInView(place: Entity, actor: Entity | undefined, thing: Entity): boolean {
  let inner = thing;
  while (inner !== place) {
    const holder = holderOf(inner);
    if (holder === undefined) break;
    if (holder !== place && isShutIn(inner, holder)) return false;
    inner = holder;
  }
  if (inner !== place && (inner.has(Room) || !place.has(Room) || !fixturesOf(place).includes(inner))) return false;
  // Most who are asked about are somewhere else, so the rules are asked last.
  for (let one: Entity | undefined = thing; actor && one && one !== place; one = holderOf(one))
    if (one !== actor && call("isHidden", one, actor)) return false;
  return true;
}

const NOTHING: readonly Entity[] = [];

function farView(actor: Entity): readonly Entity[] {
  const views = stack("alsoInView", actor);
  return views.some((view) => view?.length) ? views.flat() : NOTHING;
}

/** Light, and what can be seen and named by it. */
@ruleset({ name: "sight", requires: [Places] })
export class Sight {
  /** Whether a thing gives light. */
  shines = hook("thing: entity -> boolean");
  /** Whether there is light in a room, or in a shut container that someone is in. */
  isLit = hook("place: entity -> boolean");
  /** Keeps a thing, and all that it holds, out of an actor's sight and scope. */
  isHidden = hook("thing: entity, actor: entity -> boolean");
  /** Whether a backdrop that is seen from a room is there just now. */
  isOnShow = hook("backdrop: entity, room: entity -> boolean");
  /** Things elsewhere that an actor can see, through a window say. */
  alsoInView = stackedHook("actor: entity -> entity[]");
  /** Whether an actor can see a thing now. */
  sees = hook("actor: entity, thing: entity -> boolean");

  @given({ thing: Lit }) "shines: what is lit" = true;
  @given({ thing: a(Lamp, On) }) "shines: a lamp that is on" = true;

  @given({}) "isLit: by what shines in view"(place: Entity): boolean {
    if (place.has(Room) && !place.has(Dark)) return true;
    const shines = (thing: Entity): boolean => call("shines", thing) === true;
    const lights = subjectsOf("shines", FEW_LIGHTS);
    if (lights) return lights.some((thing) => shines(thing) && isInView(place, undefined, thing));
    return [place, ...thingsInView(place, undefined)].some(shines);
  }

  @given({ thing: Concealed }) "isHidden: what is concealed" = true;

  @given({}) "sees: what is lit and in view"(actor: Entity, thing: Entity): boolean {
    const horizon = horizonOf(actor);
    return (isInView(horizon, actor, thing) && isLit(horizon)) || farView(actor).includes(thing);
  }

  @given({}) "notices: those who are seen, or who carry one" = (observer: Entity, actor: Entity) =>
    sees(observer, actor) || encloses(actor, observer);

  @given({}) "scope: what is in view or, in the dark, what is to hand"(actor: Entity): Entity[] {
    const horizon = horizonOf(actor);
    if (isLit(horizon))
      return horizon.has(Room) ? thingsInView(horizon, actor) : [horizon, ...thingsInView(horizon, actor)];
    const holder = holderOf(actor);
    // A door is found by touch: otherwise a dark room with its door shut would be a trap.
    const doors = world.related(Door, horizon).filter((door) => !call("isHidden", door, actor));
    return [actor, ...thingsInView(actor, actor), ...(holder && !holder.has(Room) ? [holder] : []), ...doors];
  }

  @given({}) "scope: and what is in view elsewhere"(actor: Entity): readonly Entity[] {
    const [near, far] = [next<readonly Entity[]>(), farView(actor)];
    return far.length === 0 ? near : [...new Set([...near, ...far])];
  }

  @given({ actor: (actor) => firstRule("scope", actor) === "sight/scope: and what is in view elsewhere" })
  "isInScope: as the rules above have it, if no other applies"(actor: Entity, thing: Entity): boolean {
    const horizon = horizonOf(actor);
    if (farView(actor).includes(thing)) return true;
    if (thing.has(Room)) return false;
    if (isLit(horizon)) return isInView(horizon, actor, thing);
    const isDoorHere = world.related(Door, horizon).includes(thing) && !call("isHidden", thing, actor);
    return isDoorHere || thing === holderOf(actor) || isInView(actor, actor, thing);
  }
}

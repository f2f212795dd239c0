// What can be joined to what, and what is joined now.
import {
  call,
  component,
  contentsOf,
  type Entity,
  exists,
  fact,
  idOf,
  type Links,
  links,
  type Part,
  type Reference,
  tx,
  world,
} from "rulewright/lib/standard";
import * as z from "zod";

const Count = z.int().positive();

/** It can be tied to a `Tiable` or another rope. `length` is how many rooms away from that it can be taken. */
export const Rope = component(
  "rope",
  z.strictObject({ ends: Count.default(2), length: z.int().nonnegative().default(0) }),
);
export const Tiable = component("tiable");
/** It goes into one socket of the same kind. */
export const Plug = component("plug", z.strictObject({ kind: z.string().default("power") }));
/** Power comes from one that is `live`, unless it is a device that is off. */
export const Socket = component(
  "socket",
  z.strictObject({ kind: z.string().default("power"), holes: Count.default(1), live: z.boolean().default(false) }),
);
/** It can be attached to as many as `most` other fittings of the same kind. */
export const Fitting = component("fitting", z.strictObject({ kind: z.string(), most: Count.default(1) }));
/** No action undoes its joints. */
export const Permanent = component("permanent");

export const joints: Links = links("attached", { mutual: true });

const Pair = z.object({ thing: z.string(), other: z.string() });
export const Attached = fact("thingsAttached", Pair, { keep: 100 });
export const Detached = fact("thingsDetached", Pair, { keep: 100 });

/** For a declaration's `with`: it starts joined to these. */
export const attachedTo = (...others: Reference[]): Part => joints.component({ to: others.map(idOf) });
export const hasJoints: () => boolean = exists(joints.component);
export const attachmentsOf = (thing: Entity): Entity[] => joints.from(thing);
/** Whether it, or anything in it, is joined to something. This is asked at every move, so it builds no lists of its own. */
export const holdsJoint = (thing: Entity): boolean =>
  thing.has(joints.component) ||
  world.related(joints.component, thing).length > 0 ||
  contentsOf(thing).some(holdsJoint);
export const areAttached = (thing: Entity, other: Entity): boolean => joints.holds(thing, other);

export function attach(thing: Entity, other: Entity): void {
  if (thing === other || areAttached(thing, other)) return;
  // Sorted, so that the order of tying makes no difference to the state.
  tx.set(thing, joints.component({ to: [...(thing.maybe(joints.component)?.to ?? []), other.id].sort() }));
  tx.record(Attached({ thing: thing.id, other: other.id }));
}

export function detach(thing: Entity, other: Entity): void {
  if (!areAttached(thing, other)) return;
  joints.remove(thing, other);
  // An empty list would make this state differ from one in which they were never joined.
  for (const one of [thing, other]) if (one.maybe(joints.component)?.to.length === 0) tx.remove(one, joints.component);
  tx.record(Detached({ thing: thing.id, other: other.id }));
}

export interface Joint {
  /** The rope, the plug or the fitting. */
  readonly thing: Entity;
  readonly other: Entity;
  /** "tied", "plugged" or "attached". */
  readonly manner: string;
}

/** How two things would be joined, whichever was named first, if they can be. */
export function jointFor(one: Entity, two: Entity): Joint | undefined {
  for (const [thing, other] of [
    [one, two],
    [two, one],
  ] as const) {
    const manner = call("joins", thing, other);
    if (manner) return { thing, other, manner };
  }
  return undefined;
}

/** A joint is stored on its `thing`, which tells which of two leads is plugged into the other. */
export function jointOf(one: Entity, two: Entity): Joint {
  const [thing, other] = two.maybe(joints.component)?.to.includes(one.id) ? [two, one] : [one, two];
  // A rule may attach things that no action could.
  return jointFor(thing, other) ?? { thing, other, manner: thing.has(Rope) ? "tied" : "attached" };
}

export const jointsOf = (thing: Entity): Joint[] => attachmentsOf(thing).map((other) => jointOf(thing, other));

export const socketOf = (plug: Entity): Entity | undefined =>
  jointsOf(plug).find(({ manner, thing }) => manner === "plugged" && thing === plug)?.other;

/** How many more ends, plugs, holes or fittings one side has for joints like this one. */
export function spareOn(side: Entity, joint: Joint): number {
  const alike = jointsOf(side).filter(({ manner }) => manner === joint.manner);
  if (joint.manner === "tied") return (side.maybe(Rope)?.ends ?? Infinity) - alike.length;
  if (joint.manner !== "plugged") return (side.maybe(Fitting)?.most ?? Infinity) - alike.length;
  if (side === joint.thing) return 1 - alike.filter(({ thing }) => thing === side).length;
  return (side.maybe(Socket)?.holes ?? Infinity) - alike.filter(({ other }) => other === side).length;
}

export const isUsedUp = (side: Entity, joint: Joint): boolean => spareOn(side, joint) <= 0;

/** The two sides as rules are given them: the rope or the plug first. Two of a sort stay as they were named. */
export function inOrder(one: Entity, two: Entity): [thing: Entity, other: Entity] {
  const joint = jointOf(one, two);
  const isSwapped = joint.thing === two && (joint.manner === "plugged" || !call("joins", one, two));
  return isSwapped ? [two, one] : [one, two];
}

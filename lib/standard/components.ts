import { type Component, component, fact, relation } from "rulewright";
import * as z from "zod";
import { How, Placing } from "./placing.ts";

export type { How };

const prose = (name: string): Component<{ text: string }> => component(name, z.object({ text: z.string() }));

/** Where a thing is. One with none is off-stage. Change it with `move`, which keeps the tree a tree. */
export const Location = relation("location", Placing);

/** Null stands for off-stage. */
export const Moved = fact(
  "moved",
  z.object({ thing: z.string(), from: z.string().nullable(), to: z.string().nullable(), how: How.nullable() }),
  { keep: 100 },
);

const Exit = z.object({ to: z.string().optional(), via: z.string().optional(), blocked: z.string().optional() });
/** A room that it leads `to`, perhaps `via` a door; or a template that says why it is `blocked`. */
export type Exit = z.output<typeof Exit>;

export const Room = component("room");
export const Dark = component("dark");
export const Visited = component("visited");
export const Exits = component("exits", z.record(z.string(), Exit));
export const Region = component("region");
export const InRegion = relation("inRegion", z.object({ to: z.string() }));
/** The rooms that it stands between. */
export const Door = relation("door", z.object({ to: z.array(z.string()) }));
/** The rooms and regions that it is seen from. */
export const Backdrop = relation("backdrop", z.object({ to: z.array(z.string()) }));
/** Steps, a path or the like: the direction that entering or climbing it amounts to, or that by room. */
export const Passage = component("passage", z.union([z.string(), z.record(z.string(), z.string())]));
export const Everywhere = component("everywhere");

export const Description = prose("description");
/** Its own paragraph in a room's description, until it is handled. */
export const Initial = prose("initial");
export const Writing = prose("writing");

const Topic = z.object({ about: z.string(), answer: z.string(), repeat: z.string().optional() });
/**
 * `about` is phrases parted by commas, or "" for anything. `answer` and `repeat` are templates, in which `at`
 * is when it was first answered.
 */
export type Topic = z.output<typeof Topic>;
export const Topics = component("topics", z.array(Topic));

export const Container = component("container");
export const Supporter = component("supporter");
export const SpaceUnder = component("spaceUnder");
export const SpaceBehind = component("spaceBehind");
export const Capacity = component("capacity", z.object({ items: z.int().nonnegative() }));
export const Holdall = component("holdall");
export const Enterable = component("enterable");
export const Vehicle = component("vehicle");
export const Pushable = component("pushable");

export const Openable = component("openable");
export const Closed = component("closed");
export const Transparent = component("transparent");
/** With no key it is a bolt, worked by hand. */
export const Lockable = component("lockable", z.object({ key: z.string().optional() }));
export const Locked = component("locked");

export const Device = component("device");
export const On = component("on");
export const Lit = component("lit");
/** Gives light while it is on. */
export const Lamp = component("lamp");
export const Edible = component("edible");
/** Of two garments that cover the same place, the higher layer goes over the lower. */
export const Wearable = component(
  "wearable",
  z.object({ covers: z.array(z.string()).default([]), layer: z.number().default(1) }),
);

export const Person = component("person");
export const Fixed = component("fixed");
/** Fixed, and left out of lists: the room's own text tells of it. */
export const Scenery = component("scenery");
/** Left out of lists until it is handled. */
export const Undescribed = component("undescribed");
/** Out of sight and out of scope. */
export const Concealed = component("concealed");
/** Seen, but never in reach. */
export const Distant = component("distant");
export const Handled = component("handled");

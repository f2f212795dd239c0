// What the story remembers, and the few questions that every chapter asks of it.
import { component, type Declaration, encloses, you } from "rulewright/lib/standard";

/** Tib, once she has stopped pretending that the keeper is in bed. */
export const Candid = component("candid");
/** Tib, once she has been asked for the song. */
export const Singing = component("singing");
/** The keeper, until the bell is rung. */
export const Lost = component("lost");
/** The keeper, until the timber is shifted. */
export const Pinned = component("pinned");
/** The great lamp, until it is filled. */
export const Dry = component("dry");
/** The lens, once it has gone round at the right pace. */
export const Turning = component("turning");

export const playerHas = (thing: Declaration): boolean => encloses(you(), thing());

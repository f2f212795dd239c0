// Names for the parts of the state, so that what a computation read can be matched with what was later written.

/** Takes the name of each part that is read, or of each that is written. */
export interface Watch {
  /** `about` narrows a read to a component's key or a fact's name. */
  add(part: string, about?: number | string): unknown;
}

export const dataPart = (id: string, key: number): string => `d${key}:${id}`;
/** Whether an entity exists, and which components it has. */
export const shapePart = (id: string): string => `s:${id}`;
export const holdersPart = (key: number): string => `h${key}`;
export const inboundPart = (id: string, key: number): string => `r${key}:${id}`;
export const POPULATION = "population";
/** Facts, the step and the generator, which are taken to change all the time. */
export const VOLATILE = "volatile";
// Nothing writes these. They tell a search which state matters.
/** As the `about` of a read: whichever components there are, or may come to be. */
export const ANY_COMPONENT = -1;
export const STEP = "step";
export const FACTS = "facts";
export const TALLY = "tally";
export const CLOCK = "clock";
export const SCENE_AGE = "age";

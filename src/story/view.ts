import * as z from "zod";
import { component } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import type { Json } from "../world/json.ts";

export type Appearance = { readonly [field: string]: Json | undefined };

/** A view without its entities. */
export type Heading = {
  readonly title: string;
  readonly seat: string;
  readonly status: { readonly left: string; readonly right: string };
  readonly prompt: string;
  /** What a shell may offer to complete. */
  readonly words: { readonly verbs: readonly string[]; readonly nouns: readonly string[] };
  readonly ended: string | null;
};

/** All that one seat may know of the world. */
export type View = Heading & { readonly entities: Readonly<Record<string, Appearance>> };

declare module "../rules/signatures.ts" {
  interface Signatures {
    /** Every given runs. What none lists is hidden. */
    visibleTo(seat: Entity): readonly Entity[];
    appearance(thing: Entity, seat: Entity): Appearance;
    /** What stays in the view of a thing that has just gone out of sight. */
    remembered(thing: Entity, seat: Entity, lastAppearance: Appearance): Appearance;
    forgets(seat: Entity, memory: Appearance): boolean;
  }
}

/** Kept in the world so that saves and undo cover it. It is no relation, since it may outlive the thing. */
export const Memory = component(
  "rulewright:memory",
  z.object({ seat: z.string(), thing: z.string(), appearance: z.unknown() }),
);

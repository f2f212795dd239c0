import * as z from "zod";
import { call } from "../rules/ambient.ts";
import type { Speech } from "../rules/speech.ts";
import { component } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import type { Agreement, Noun, Tense } from "./language.ts";

export const Named = component(
  "named",
  z.object({
    name: z.string(),
    /** Further words and phrases that players may use. */
    aka: z.array(z.string()).optional(),
    proper: z.boolean().optional(),
    plural: z.boolean().optional(),
    article: z.string().optional(),
    pluralName: z.string().optional(),
    gender: z.enum(["male", "female", "nonbinary", "neuter"]).optional(),
  }),
);

/** How the story is told to one observer. */
export interface Narration {
  readonly person: 1 | 2 | 3;
  readonly plural: boolean;
  readonly tense: Tense;
  readonly serialComma: boolean;
}

declare module "../rules/signatures.ts" {
  interface Signatures {
    /** What a thing is called now, without an article. The parser understands whatever this gives. */
    name(thing: Entity): string;
    /** Remarks for after a thing's name in a list, such as "worn". Every given adds one. */
    notes(thing: Entity, observer: Entity | undefined): Speech;
    /** What a list shows as being inside a thing. */
    contentsShown(thing: Entity, observer: Entity | undefined): readonly Entity[];
    /** Things that give the same plural here are listed together: "three utensils (a fork, ...)". */
    listGroup(thing: Entity): string;
    /** The things of a `listed` or `lines` list, in the order to write them. */
    listOrder(things: readonly Entity[], observer: Entity | undefined): readonly Entity[];
    narration(observer: Entity | undefined): Partial<Narration>;
    /** Whether an observer reads messages about this actor. */
    notices(observer: Entity, actor: Entity): boolean;
    /** A template to use in place of the response with this id. */
    response(id: string, slots: Readonly<Record<string, unknown>>): string;
  }
}

export function nameOf(thing: Entity): string {
  return call("name", thing) ?? thing.id;
}

export function nounOf(thing: Entity): Noun {
  const named = thing.maybe(Named);
  const name = nameOf(thing);
  return named?.name === name ? named : { ...named, name, pluralName: undefined };
}

export function agreementOf(thing: Entity): Agreement {
  const named = thing.maybe(Named);
  return { person: 3, plural: named?.plural ?? false, gender: named?.gender ?? "neuter" };
}

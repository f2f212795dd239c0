import * as z from "zod";
import { call } from "../rules/ambient.ts";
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

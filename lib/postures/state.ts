// How people are placed, and what furniture allows.
import { component, type Entity, fact, holderOf, Room, tx, Vehicle } from "rulewright/lib/standard";
import * as z from "zod";

const Name = z.enum(["standing", "sitting", "lying"]);
export type PostureName = z.output<typeof Name>;

/** Only one who is not in the usual posture for where they are has this. Read it with `postureOf`. */
export const Posture = component("posture", Name);
/** The postures that a piece of furniture or a room allows. The first is the usual one. */
export const Suits = component("suits", z.array(Name).min(1));
/** It can be reached only by someone who is standing on something. */
export const High = component("high");

export const PostureChanged = fact("postureChanged", z.object({ person: z.string(), to: Name }), { keep: 100 });

export const posturesFor = (place: Entity | undefined): readonly PostureName[] =>
  place?.maybe(Suits) ?? (place?.has(Vehicle) ? ["sitting"] : Name.options);

const usualFor = (place: Entity | undefined): PostureName => posturesFor(place)[0] as PostureName;

export const postureOf = (person: Entity): PostureName => person.maybe(Posture) ?? usualFor(holderOf(person));
export const isOnFloor = (person: Entity): boolean => holderOf(person)?.has(Room) !== false;

/** It says nothing, and does not ask what the furniture allows. */
export function setPosture(person: Entity, to: PostureName): void {
  if (to === postureOf(person)) return;
  if (to === usualFor(holderOf(person))) tx.remove(person, Posture);
  else tx.set(person, Posture(to));
  tx.record(PostureChanged({ person: person.id, to }));
}

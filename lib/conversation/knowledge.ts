// Who knows of what.
import {
  type Component,
  component,
  type Entity,
  type Frozen,
  fact,
  idOf,
  isEntity,
  labelled,
  tx,
  world,
} from "rulewright";
import { sees } from "rulewright/lib/standard";
import * as z from "zod";
import { isSubject, type Knowable } from "./subjects.ts";

/** By id, where it differs from what was declared. */
export const KnownSubjects = component("knownSubjects", z.record(z.string(), z.boolean()));
export const KnownThings = component("knownThings", z.record(z.string(), z.boolean()));

/** `what` is the id of a subject or a thing. */
export const Learnt = fact("learnt", z.object({ who: z.string(), what: z.string() }), { keep: 100 });

export function setField<Value extends boolean | number>(
  owner: Entity,
  Fields: Component<Record<string, Value>>,
  key: string,
  value: Value,
): void {
  const field = { [key]: value } as Frozen<Record<string, Value>>;
  if (owner.has(Fields)) tx.patch(owner, Fields, field);
  else tx.set(owner, Fields(field));
}

const keyFor = (what: Knowable | Entity): string => (isEntity(what) ? what.declaredId : what.id);

export function remembers(who: Entity, what: Knowable | Entity): boolean {
  const noted = who.field(isSubject(what) ? KnownSubjects : KnownThings, keyFor(what));
  if (typeof noted === "boolean") return noted;
  return isSubject(what) && (!what.secret || what.knownBy.some((one) => idOf(one) === who.declaredId));
}

/** Whether someone knows of a subject or a thing. A thing that they can see counts. */
export function knows(who: Entity, what: Knowable | Entity): boolean {
  if (remembers(who, what)) return true;
  const thing = isSubject(what) ? undefined : isEntity(what) ? what : world.entity(what.id);
  return thing !== undefined && sees(who, thing);
}

/** A guard for someone who knows of all these. */
export function knowing(...all: Knowable[]): (who: Entity) => boolean {
  if (all.some((what) => typeof what === "string"))
    throw new TypeError("knowing takes subjects and the handles of things, and not their ids.");
  return labelled("knowing", all.map(keyFor), (who) => all.every((what) => knows(who, what)));
}

export function learn(who: Entity, what: Knowable | Entity): void {
  if (remembers(who, what)) return;
  setField(who, isSubject(what) ? KnownSubjects : KnownThings, keyFor(what), true);
  tx.record(Learnt({ who: who.id, what: keyFor(what) }));
}

export function forget(who: Entity, what: Knowable | Entity): void {
  if (remembers(who, what)) setField(who, isSubject(what) ? KnownSubjects : KnownThings, keyFor(what), false);
}

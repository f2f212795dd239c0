import { call } from "../rules/ambient.ts";
import { commonTest, isAmong } from "../rules/searching.ts";
import type { Entity } from "../world/entity.ts";

const scopeOf = (actor: Entity): readonly Entity[] => call("scope", actor) ?? [];

/** Whether an actor can name a thing. */
export const inScope: (actor: Entity, thing: Entity) => boolean = commonTest(
  (actor, thing) => call("isInScope", actor, thing) ?? isAmong(thing, scopeOf, [actor]),
);

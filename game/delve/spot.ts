import { component, type Entity } from "rulewright";
import { outermost } from "rulewright/lib/standard";
import { Terrain } from "rulewright/lib/terrain";
import * as z from "zod";

/** Where a generated room lies. The first level down has depth 1, and `order` counts outward from its way in. */
export const Spot = component("spot", z.object({ depth: z.int().positive(), x: z.int(), y: z.int(), order: z.int() }));

/** Of a room, or of anything in one. The surface is 0. */
export const depthOf = (thing: Entity): number => outermost(thing).maybe(Spot)?.depth ?? 0;

export const isLava = (room: Entity): boolean => room.maybe(Terrain) === "lava";

// How the tables that stock a room are written.
import type { Chance, Entity } from "rulewright";
import { createAnother, type Declaration } from "rulewright/lib/standard";
import { depthOf } from "./spot.ts";

/** A weight for each level, from the top. */
export type ByDepth = readonly [number, number, number];

export function entry(
  id: string,
  weights: ByDepth,
  apply: (room: Entity) => unknown = () => {},
): Chance<[room: Entity]> {
  return { id, weight: (room) => weights[depthOf(room) - 1] ?? 0, apply };
}

/** Makes one more of something in a room, with ids of its own for whatever it holds. */
export function place(declaration: Declaration, holder: Entity, how: "in" | "carriedBy" = "in"): Entity {
  const { contains = [], ...options } = declaration.options;
  const made = createAnother({ ...declaration, options: { ...options, [how]: holder.id } });
  for (const inner of contains) place(inner, made, options.person ? "carriedBy" : "in");
  return made;
}

export const stock = (weights: ByDepth, declaration: Declaration): Chance<[room: Entity]> =>
  entry(declaration.id, weights, (room) => void place(declaration, room));

// What stands in a room and what its floor is, and how often at each depth.
import { type Chance, chanceTable, type Entity, random, tx } from "rulewright";
import { altar } from "rulewright/lib/altars";
import { Blocks, Fragile } from "rulewright/lib/bump";
import { fountain } from "rulewright/lib/fountain";
import { type Declaration, thing, waysFrom } from "rulewright/lib/standard";
import { Terrain } from "rulewright/lib/terrain";
import { Material, Roofless } from "rulewright/lib/vocabulary";
import { depthOf, isLava, Spot } from "./spot.ts";
import { type ByDepth, entry, place, stock } from "./stocking.ts";

/** It bars a way that leads further in, so that it is usually met from the side that it blocks. */
function barrier(weights: ByDepth, declaration: Declaration): Chance<[room: Entity]> {
  const onward = (room: Entity): string[] =>
    waysFrom(room)
      .filter(({ to }) => depthOf(to) === depthOf(room) && to.get(Spot).order > room.get(Spot).order && !isLava(to))
      .map(({ direction }) => direction);
  const bar = (room: Entity): void =>
    tx.set(place(declaration, room), Blocks({ direction: random.pick(onward(room)) }));
  return { ...entry(declaration.id, weights, bar), when: (room) => onward(room).length > 0 };
}

export const Furnishings = chanceTable("furnishings", [
  entry("none", [12, 12, 14]),
  stock(
    [4, 2, 3],
    fountain("fountain", "stone fountain", {
      aka: ["basin"],
      description:
        "A gargoyle leans over a basin. You could DRINK from it, or DIP something in it, and take your chance.",
    }),
  ),
  stock(
    [3, 4, 1],
    altar("altar", "granite altar", {
      description:
        "What is PUT ON it shows its blessing or its curse. It is a good place to PRAY, or to OFFER a corpse.",
    }),
  ),
  barrier(
    [3, 3, 0],
    thing("screen", "worm-eaten screen", {
      fixed: true,
      description: "More hole than wood. You could walk straight through it.",
      with: [Fragile(), Material("wood")],
    }),
  ),
  barrier(
    [1, 1, 4],
    thing("boulder", "round boulder", {
      fixed: true,
      pushable: true,
      description: "It would roll ahead of you, if you walked into it.",
    }),
  ),
]);

const floor = (weights: ByDepth, terrain: string): Chance<[room: Entity]> =>
  entry(terrain, weights, (room) => tx.set(room, Terrain(terrain)));

/** Lava is not here, since the generator keeps it to dead ends. */
export const Surroundings = chanceTable("surroundings", [
  entry("plain", [9, 12, 12]),
  entry("roofless", [9, 0, 0], (room) => tx.set(room, Roofless())),
  floor([1, 1, 2], "water"),
  floor([0, 2, 2], "web"),
  // A slide could carry someone into the next room against their will.
  { ...floor([0, 2, 1], "ice"), when: (room) => !waysFrom(room).some(({ to }) => isLava(to)) },
  floor([1, 2, 1], "sacred"),
]);

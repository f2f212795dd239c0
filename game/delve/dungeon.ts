// The generator. It digs each level from the session's seed, and rolls the tables for every room.
import {
  contentsOf,
  create,
  type Entity,
  given,
  Person,
  random,
  roll,
  room,
  ruleset,
  Standard,
  scenery,
  setExit,
  stack,
  stackedHook,
  tx,
  waysFrom,
  world,
} from "rulewright/lib/standard";
import { Terrain } from "rulewright/lib/terrain";
import { Roofless } from "rulewright/lib/vocabulary";
import { Monsters } from "./bestiary.ts";
import { type Chamber, LEVELS, type Level } from "./chambers.ts";
import { floorPlan } from "./floor-plan.ts";
import { Furnishings, Surroundings } from "./furnishings.ts";
import { Blessings, Loot } from "./loot.ts";
import { Spot } from "./spot.ts";
import { place } from "./stocking.ts";

const ROOMS_A_LEVEL = 7;

const stairs = scenery.kind({ aka: ["stairs", "stair", "staircase"], description: "Steep, and hollowed by sandals." });
const stairsUp = stairs("steps-up", "steps up", { plural: true, leads: "up", initial: "Steps lead up." });
const stairsDown = stairs("steps-down", "steps down", {
  plural: true,
  leads: "down",
  initial: "Steps lead further down.",
});

function dig({ chambers }: Level, depth: number, above: Entity): Entity[] {
  const { x, y } = above.maybe(Spot) ?? { x: 1, y: 1 };
  const cells = floorPlan(ROOMS_A_LEVEL, x, y);
  const shuffled = random.shuffle(chambers);
  const idOf = (order: number): string => `room-${depth}-${order}`;
  const rooms = cells.map(({ x, y }, order) => {
    const [name, description, features, closer] = shuffled[order] as Chamber;
    const [feature = "", ...aka] = features.split(" ");
    const contains = [
      scenery(`${idOf(order)}-features`, feature, { aka, plural: feature.endsWith("s"), description: closer }),
    ];
    return create(room(idOf(order), name, { description, contains, with: [Spot({ depth, x, y, order })] }));
  });
  for (const [order, { ways }] of cells.entries()) {
    for (const [heading, cell] of ways) setExit(rooms[order] as Entity, heading, idOf(cells.indexOf(cell)));
  }
  return rooms;
}

function joinByStairs(above: Entity, below: Entity): void {
  setExit(above, "down", below.id);
  setExit(below, "up", above.id);
  if (above.has(Spot)) place(stairsDown, above);
  place(stairsUp, below);
}

/** Only a dead end with no stairs is flooded, so nobody is ever made to cross lava. */
function floodDeadEnd(rooms: readonly Entity[]): Entity | undefined {
  const deadEnd = rooms.slice(1, -1).find((one) => waysFrom(one).length === 1);
  if (deadEnd) tx.set(deadEnd, Terrain("lava"));
  return deadEnd;
}

/** The foot of a stair is a safe place to arrive, and whoever already has a room has it to themselves. */
function stockRoom(room: Entity): void {
  const isQuiet = room.get(Spot).order === 0 || contentsOf(room).some((one) => one.has(Person));
  if (!isQuiet) roll(Surroundings, room);
  roll(Furnishings, room);
  // A fight in deep water would rust the player's gear to nothing.
  if (!isQuiet && room.maybe(Terrain) !== "water") roll(Monsters, room);
  roll(Loot, room);
}

@ruleset({
  name: "delve-dungeon",
  requires: [Standard],
  components: [Spot, Terrain],
  chances: [Surroundings, Furnishings, Monsters, Loot, Blessings],
  world: [
    room("surface", "Lip of the Sink", {
      description:
        "Sheep graze up to the edge of a hole the size of an abbey. What is left of the night stair goes down into it.",
      aka: ["surface"],
      with: [Roofless()],
      contains: [
        scenery("sheep", "sheep", { plural: true, description: "They have been counted lately, and are short." }),
        stairs("night-stair", "night stair", { aka: ["hole", "sink", "abbey", "steps"], leads: "down" }),
      ],
    }),
  ],
})
export class Dungeon {
  /** Adds what a level must have, before the tables are rolled. `rooms` are those with no lava, nearest first. */
  levelDug = stackedHook("depth: number, rooms: entity[], lava: entity?");

  @given({}) "begin: dig the dungeon"(): void {
    let above = world.require("surface");
    for (const [at, level] of LEVELS.entries()) {
      const dug = dig(level, at + 1, above);
      const lava = level === LEVELS.at(-1) ? floodDeadEnd(dug) : undefined;
      const rooms = dug.filter((one) => one !== lava);
      stack("levelDug", at + 1, rooms, lava);
      for (const one of rooms) stockRoom(one);
      joinByStairs(above, rooms[0] as Entity);
      above = rooms.at(-1) as Entity;
    }
  }
}

declare module "rulewright" {
  interface Declarations {
    delve: Dungeon;
  }
}

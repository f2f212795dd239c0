// The world as `rulewright doctor` needs to know it.
import { call, type Entity, given, ruleset, world } from "rulewright";
import { type Inspected, Named, textFor } from "rulewright/story";
import { Backdrop, Description, Door, Exits, Fixed, Initial, Region, Room, Scenery } from "./components.ts";
import { ownPartsOf, withDescendants } from "./create.ts";
import { waysFrom } from "./exits.ts";
import { declarations } from "./places.ts";
import { fixturesOf, Sight } from "./sight.ts";
import { holderOf, howHeld } from "./tree.ts";

function holdersOf(thing: Entity): Entity[] {
  const holder = holderOf(thing);
  return holder ? [holder, ...holdersOf(holder)] : [];
}

function isMobile(thing: Entity): boolean {
  const holder = holderOf(thing);
  if (holder && howHeld(thing) === "part") return isMobile(holder);
  return ![Fixed, Scenery, Room, Door, Backdrop].some((tag) => thing.has(tag));
}

/** A way that a rule bars for now may open later, so the declared exits count as well as the present ones. */
function neighboursOf(room: Entity): Entity[] {
  const exits = Object.values(room.maybe(Exits) ?? {}).filter(({ blocked }) => blocked === undefined);
  return [...exits.flatMap(({ to }) => world.entity(to ?? "") ?? []), ...waysFrom(room).map(({ to }) => to)];
}

/** By door and backdrop, the rooms that it is seen from. */
function fixtureRooms(): Map<Entity, Entity[]> {
  const rooms = new Map<Entity, Entity[]>();
  for (const room of world.query(Room)) {
    for (const fixture of fixturesOf(room, true)) rooms.set(fixture, [...(rooms.get(fixture) ?? []), room]);
  }
  return rooms;
}

@ruleset({ name: "inspecting", requires: [Sight] })
export class Inspecting {
  @given({})
  "inspect: the rooms and things"(player: Entity): Inspected[] {
    const written = new Map(
      declarations()
        .flatMap(withDescendants)
        .map((entry) => [entry.id, entry]),
    );
    const fixtures = fixtureRooms();
    const entities = world.query(Named).filter((entity) => !entity.has(Region));
    return entities.map((entity) => {
      const entry = written.get(entity.id);
      const holders = holdersOf(entity);
      const top = holders.at(-1) ?? entity;
      const isPlace = entity.has(Room);
      const texts = [entity.maybe(Description)?.text ?? textFor(player, call("description", entity, player) ?? "")];
      return {
        entity,
        declaration: entry?.options,
        isPlace,
        leadsTo: isPlace ? neighboursOf(entity) : [],
        foundIn: [...(top.has(Room) ? [top] : []), ...(fixtures.get(top) ?? [])],
        holders,
        isMobile: isMobile(entity),
        ownData: entry ? ownPartsOf(entry).map(({ data }) => data) : [],
        atAGlance: isPlace ? texts : [entity.maybe(Initial)?.text ?? ""],
        closeUp: isPlace ? [] : texts,
      };
    });
  }
}

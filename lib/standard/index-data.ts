// What the author's index is told of rooms and things.
import { call, type Entity, given, Observer, ruleset, world } from "rulewright";
import { type Chart, type ChartedPlace, type ChartedThing, Named } from "rulewright/story";
import { Backdrop, Description, Door, Exits, Initial, InRegion, Location, Locked, Region, Room } from "./components.ts";
import { directions, STEPS } from "./directions.ts";
import { wayFrom } from "./exits.ts";
import { outermost, regionsOf } from "./tree.ts";

/** The chart shows these in other ways, or they tell an author nothing. */
const UNLISTED = new Set([
  ...[Named, Description, Initial, Location, Room, Exits, InRegion].map(({ name }) => name),
  "visited",
  "handled",
]);

const labelOf = (thing: Entity): string => thing.maybe(Named)?.name ?? call("name", thing) ?? thing.id;
const traitsOf = (thing: Entity): string[] =>
  Object.keys(thing.components()).filter((name) => !UNLISTED.has(name) && !name.startsWith("rulewright:"));

function linksOf(room: Entity): ChartedPlace["links"] {
  return [...directions().keys()].flatMap((label) => {
    const { to, door, blocked } = wayFrom(room, label) ?? {};
    if (to === undefined && blocked === undefined) return [];
    return {
      label,
      step: STEPS.get(label),
      // A rule may be blocking an exit that was declared to lead somewhere.
      to: to?.id ?? room.maybe(Exits)?.[label]?.to,
      door: door && { label: labelOf(door), isLocked: door.has(Locked) },
      blocked,
    };
  });
}

function chartThing(thing: Entity): ChartedThing {
  const location = thing.maybe(Location);
  const holders = location ? [location.to] : ((thing.maybe(Door) ?? thing.maybe(Backdrop))?.to ?? []);
  return { key: thing.id, label: labelOf(thing), traits: traitsOf(thing), holders, how: location?.how };
}

@ruleset({ name: "chart" })
export class Charting {
  @given({})
  "chart: the rooms and things"(): Chart {
    const occupied = world.query(Observer).map(outermost);
    const places = world.query(Room).map((room) => ({
      key: room.id,
      label: labelOf(room),
      isHere: occupied.includes(room),
      traits: [...traitsOf(room), ...regionsOf(room).map((region) => `in ${labelOf(region)}`)],
      links: linksOf(room),
    }));
    const things = [...new Set([...world.query(Named), ...world.query(Location), ...world.query(Region)])];
    return { places, things: things.filter((thing) => !thing.has(Room)).map(chartThing) };
  }
}

// What a shell is given to draw: the things at hand, the ways out and the rooms explored.
import { call, type Entity, given, non, Observer, pass, ruleset, stack, type Verdict, world } from "rulewright";
import { type Appearance, mayTry, type Offer, responses, type ShownPlace, text, textFor } from "rulewright/story";
import { Clothing } from "./clothing.ts";
import {
  Closed,
  Device,
  Distant,
  Door,
  Fixed,
  type How,
  Location,
  On,
  Openable,
  Person,
  Room,
  Scenery,
  Wearable,
} from "./components.ts";
import { Devices } from "./devices.ts";
import { STEPS } from "./directions.ts";
import { wayFrom } from "./exits.ts";
import { visibleWays } from "./going.ts";
import { hasVisited } from "./knowledge.ts";
import { isListed } from "./listing.ts";
import { Looking } from "./looking.ts";
import { Putting } from "./putting.ts";
import { hasLight, horizonOf } from "./sight.ts";
import { carries, encloses, wears } from "./tree.ts";
import { Wayfinding } from "./wayfinding.ts";

type Link = ShownPlace["links"][number];

/** Each offer is a command without its noun, so a game in another language can reword both at once. */
const says = responses("view", {
  exits: "Exits",
  here: "Here",
  inventory: "Inventory",
  exit: "{direction}{if room} to {the room}{/if}",
  goTo: "go to",
  examine: "examine",
  take: "take",
  drop: "drop",
  wear: "wear",
  takeOff: "take off",
  open: "open",
  close: "close",
  switchOn: "switch on",
  switchOff: "switch off",
});
type Verb = "examine" | "take" | "drop" | "wear" | "takeOff" | "open" | "close" | "switchOn" | "switchOff";

/** Two rooms may share a name, and an id may give away what the name does not. */
function keyOf({ id }: Entity): string {
  const hash = (start: number, factor: number): string =>
    [...id].reduce((sum, one) => Math.imul(sum ^ (one.codePointAt(0) ?? 0), factor) >>> 0, start).toString(36);
  return `${hash(0x811c9dc5, 0x01000193)}.${hash(0x9e3779b9, 0x5bd1e995)}`;
}

const nameFor = (seat: Entity, thing: Entity, template = "{thing}"): string => textFor(seat, text(template, { thing }));

function offer(seat: Entity, verb: Verb, name: string): Offer {
  const label = textFor(seat, says[verb]());
  return { label, line: `${label} ${name}` };
}

function link(seat: Entity, direction: string, to: Entity | undefined): Link {
  const step = STEPS.get(direction);
  return { label: direction, ...(step && { step }), ...(to && hasVisited(seat, to) && { to: keyOf(to) }) };
}

function isInProse(thing: Entity, seat: Entity): boolean {
  const spaced = (prose: string): string =>
    ` ${prose
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()} `;
  return spaced(textFor(seat, call("description", horizonOf(seat), seat) ?? "")).includes(spaced(nameFor(seat, thing)));
}

const OUT_OF_THE_WAY: ReadonlySet<How> = new Set(["part", "under", "behind"]);

/** Whether LOOK or INVENTORY would tell of a thing that is in scope. */
function isToldOf(thing: Entity, seat: Entity, isLit: (seat: Entity) => boolean): boolean {
  if (thing === seat || thing.has(Room) || call("name", thing) === undefined) return false;
  let isOwned = false;
  for (let location = thing.maybe(Location); location; ) {
    if (OUT_OF_THE_WAY.has(location.how)) return false;
    if (location.to === seat.id) return isListed(thing);
    const holder = world.exactly(location.to);
    isOwned ||= holder?.has(Person) === true;
    location = holder?.maybe(Location);
  }
  if (isOwned || !(thing.has(Location) || thing.has(Door)) || !isLit(seat)) return false;
  return thing.has(Scenery) ? isInProse(thing, seat) : isListed(thing) && call("paragraph", thing, seat) !== "";
}

function verbsFor(thing: Entity, seat: Entity): Verb[] {
  const verbs: Verb[] = ["examine"];
  if (thing.has(Distant) || thing.has(Person)) return verbs;
  if (wears(seat, thing)) verbs.push("takeOff");
  else if (carries(seat, thing)) verbs.push("drop");
  else if (![Fixed, Scenery, Door].some((tag) => thing.has(tag)) && !encloses(thing, seat)) verbs.push("take");
  if (thing.has(Wearable) && carries(seat, thing)) verbs.push("wear");
  if (thing.has(Openable)) verbs.push(thing.has(Closed) ? "open" : "close");
  if (thing.has(Device)) verbs.push(thing.has(On) ? "switchOff" : "switchOn");
  return verbs;
}

/** Only the present room is looked at. The rest of the map is memories, so it costs nothing and tells nothing new. */
@ruleset({ name: "view", requires: [Looking, Wayfinding, Putting, Devices, Clothing], responses: [says] })
export class Viewing {
  @given({ seat: Observer })
  "visibleTo: the room, and what is told of in it"(seat: Entity): Entity[] {
    const place = horizonOf(seat);
    const isLit = hasLight(seat);
    const things = (call("scope", seat) ?? []).filter((thing) => isToldOf(thing, seat, () => isLit));
    return place.has(Room) && isLit ? [place, ...things] : things;
  }

  @given({ thing: non(Room) })
  "appearance: a thing at hand"(thing: Entity, seat: Entity): Appearance | Verdict {
    if (!isToldOf(thing, seat, hasLight)) return pass;
    const isHeld = encloses(seat, thing);
    const notes = stack("notes", thing, seat)
      .map((note) => note && textFor(seat, note))
      .filter(Boolean);
    const name = nameFor(seat, thing);
    // No list in the story gives scenery an article, so nobody will have said that "concrete" takes "some".
    const phrase = nameFor(seat, thing, thing.has(Scenery) ? "{the thing}" : "{a thing}");
    const verbs = verbsFor(thing, seat).filter((verb) => mayTry(seat, verb === "takeOff" ? "doff" : verb, thing));
    const item = {
      panel: textFor(seat, isHeld ? says.inventory() : says.here()),
      label: phrase + (notes.length > 0 ? ` (${notes.join(", ")})` : ""),
      order: isHeld ? 300 : thing.has(Scenery) ? 201 : 200,
      offers: verbs.map((verb) => offer(seat, verb, name)),
      ...(verbs[0] !== "examine" && { hasDefault: false }),
    };
    return { items: [item] };
  }

  @given({ thing: Room })
  "appearance: the room that one is in"(room: Entity, seat: Entity): Appearance | Verdict {
    if (room !== horizonOf(seat)) return pass;
    const ways = visibleWays(seat);
    const links = ways.map(({ direction, to }) => link(seat, direction, to));
    return {
      place: { key: keyOf(room), label: nameFor(seat, room), isHere: true, links },
      items: ways.map(({ direction, to }, at) => ({
        panel: textFor(seat, says.exits()),
        label: textFor(seat, says.exit({ direction, room: hasVisited(seat, to) && to })),
        order: 100 + at,
        offers: mayTry(seat, "go", direction) ? [{ label: direction, line: direction }] : [],
      })),
    };
  }

  @given({ thing: Room })
  "remembered: a room stays on the map"(room: Entity, seat: Entity, last: Appearance): Appearance | Verdict {
    const place = last.place as ShownPlace | undefined;
    if (place === undefined) return pass;
    // The way just taken led nowhere known when the room was last seen.
    const links = place.links.map((one) => {
      const to = wayFrom(room, one.label)?.to;
      return one.to === undefined && to === horizonOf(seat) ? link(seat, one.label, to) : one;
    });
    const label = textFor(seat, says.goTo());
    return { place: { ...place, isHere: false, links, offers: [{ label, line: `${label} ${place.label}` }] } };
  }
}

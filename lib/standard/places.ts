import {
  a,
  any,
  currentActor,
  derived,
  type Entity,
  given,
  LoadError,
  non,
  priority,
  ruleset,
  world,
} from "rulewright";
import { Story } from "rulewright/story";
import * as components from "./components.ts";
import { Backdrop, Closed, Door, Fixed, Location, Moved, Openable, Person, Room, Scenery } from "./components.ts";
import { createAll, type Entry, findCycle } from "./create.ts";
import { COMPASS, readDirection } from "./directions.ts";
import { Charting } from "./index-data.ts";
import { type Declaration, PLACINGS, player } from "./kinds.ts";
import { carries, holderOf, holds, howHeld, ownerOf, wears } from "./tree.ts";

export const declarations: () => Entry[] = derived((modules): Entry[] =>
  modules.flatMap(({ name, definition }) =>
    (definition.world ?? []).flat().map((declaration) => ({ ...declaration, module: name })),
  ),
);

/** A predicate about whoever is acting, for grammar to prefer things by. */
export function forActor(test: (actor: Entity, thing: Entity) => boolean): (thing: Entity) => boolean {
  return (thing) => {
    const actor = currentActor();
    return actor !== undefined && test(actor, thing);
  };
}

/** Rooms, things and the tree that they make. Every other part of the library stands on it. */
@ruleset({
  name: "places",
  requires: [Story, Charting],
  components: Object.values(components).filter((one) => one.kind === "component"),
  facts: [Moved],
  // Where saved data holds ids, for a migration that renames one.
  idsIn: {
    ...Object.fromEntries(["moved", "exits", "lockable"].map((place) => [place, "values"])),
    ...Object.fromEntries(
      ["moved.how", "location.how", "description", "initial", "writing", "wearable", "topics"].map((place) => [
        place,
        "none",
      ]),
    ),
    passage: "keys",
    "passage.*": "none",
  },
  directions: COMPASS,
  tokens: { direction: readDirection },
  predicates: {
    part: a(Location, (thing: Entity) => howHeld(thing) === "part"),
    immovable: any(Fixed, Scenery, Room, Door, Backdrop),
    portable: a("entity", non("immovable", Person, "part")),
    open: a(Openable, non(Closed)),
    carried: a(Location, forActor(carries)),
    worn: a(Location, forActor(wears)),
    held: a(Location, forActor(holds)),
    someoneElse: a(
      Person,
      forActor((actor, other) => actor !== other),
    ),
  },
})
export class Places {
  @given()
  @priority(100)
  "build: the declared world"(): void {
    const entries = declarations();
    const start = entries.find(({ sort }) => sort === "room");
    if (start === undefined) throw new LoadError("The world has no room. Declare one: world: [room(...)].");
    const declaresPlayer = ({ sort, options }: Declaration): boolean =>
      sort === "player" || Boolean(options.contains?.flat().some(declaresPlayer));
    const placed = entries.map((entry) =>
      entry.sort === "player" && !Object.keys(PLACINGS).some((option) => option in entry.options)
        ? { ...entry, options: { ...entry.options, in: start.id } }
        : entry,
    );
    createAll(entries.some(declaresPlayer) ? placed : [...placed, { ...player({ in: start.id }), module: undefined }]);
  }

  @given()
  "verify: the tree is a tree"(): void {
    const things = world.query(Location);
    const adrift = things.find((thing) => holderOf(thing) === undefined);
    if (adrift) throw new LoadError(`"${adrift}" is held by "${adrift.get(Location).to}", which does not exist.`);
    const looped = findCycle(things);
    if (looped) throw new LoadError(`"${looped[0]}" is inside itself: ${looped.join(" -> ")}.`);
  }

  @given(Location)
  "holder: by the tree"(thing: Entity): Entity | undefined {
    return holderOf(thing);
  }

  @given(Location)
  "owner: whoever has it, or what it is part of"(thing: Entity): Entity | undefined {
    return howHeld(thing) === "part" ? holderOf(thing) : (ownerOf(thing) ?? holderOf(thing));
  }
}

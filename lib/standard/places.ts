import {
  a,
  any,
  currentActor,
  derived,
  type Entity,
  given,
  hook,
  LoadError,
  non,
  type ParamKind,
  priority,
  ruleset,
  stackedHook,
  world,
} from "rulewright";
import { Story } from "rulewright/story";
import * as components from "./components.ts";
import { Backdrop, Closed, Door, Fixed, Location, Moved, Openable, Person, Room, Scenery } from "./components.ts";
import { createAll, type Entry, entryFor, findCycle, withDescendants } from "./create.ts";
import { entriesOf, proofreadEntry, withDeclaredRules } from "./declared-rules.ts";
import { COMPASS, directions, explainDirection, readDirection } from "./directions.ts";
import { Charting } from "./index-data.ts";
import { type Blueprint, PLACINGS, player } from "./kinds.ts";
import { carries, holderOf, holds, howHeld, ownerOf, wears } from "./tree.ts";

export const declarations: () => Entry[] = derived((modules) =>
  modules.flatMap(({ name, definition }) => entriesOf(definition, name)),
);

const DIRECTION: ParamKind = { guard: "string", known: () => directions().keys(), explain: explainDirection };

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
  expand: withDeclaredRules,
  kinds: { direction: DIRECTION, "[direction]": DIRECTION },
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
  /** Finishes a newly made thing or room: gives everyone a nose, say. */
  furnish = stackedHook("thing: entity");
  /** A rule for this makes an exit depend on circumstances. With none, it is the declared one. */
  way = hook("room: entity, direction: direction -> Exit");

  @given({})
  @priority(100)
  "build: the declared world"(): void {
    const entries = declarations();
    const start = entries.find(({ sort }) => sort === "room");
    if (start === undefined) throw new LoadError("The world has no room. Declare one: world: [room(...)].");
    const declaresPlayer = ({ sort, options }: Blueprint): boolean =>
      sort === "player" || Boolean(options.contains?.flat().some(declaresPlayer));
    const placed = entries.map((entry) =>
      entry.sort === "player" && !Object.keys(PLACINGS).some((option) => option in entry.options)
        ? { ...entry, options: { ...entry.options, in: start.id } }
        : entry,
    );
    createAll(entries.some(declaresPlayer) ? placed : [...placed, entryFor(player({ in: start.id }), undefined)]);
  }

  @given({}) "proofread: the declared texts"(): void {
    declarations().flatMap(withDescendants).forEach(proofreadEntry);
  }

  @given({})
  "verify: the tree is a tree"(): void {
    const things = world.query(Location);
    const adrift = things.find((thing) => holderOf(thing) === undefined);
    if (adrift) throw new LoadError(`"${adrift}" is held by "${adrift.get(Location).to}", which does not exist.`);
    const looped = findCycle(things);
    if (looped) throw new LoadError(`"${looped[0]}" is inside itself: ${looped.join(" -> ")}.`);
  }

  @given({ thing: Location }) "holder: by the tree" = holderOf;

  @given({ thing: Location }) "owner: whoever has it, or what it is part of" = (thing: Entity) =>
    howHeld(thing) === "part" ? holderOf(thing) : (ownerOf(thing) ?? holderOf(thing));
}

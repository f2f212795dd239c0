import { type ComponentType, type Entity, given, Observer, priority, ruleset, say, when, world } from "rulewright";
import { responses } from "rulewright/story";
import { Container, type How, Location, Person, Room, SpaceBehind, SpaceUnder, Supporter } from "./components.ts";
import { Places } from "./places.ts";
import { banish, holderOf, howHeld, keepPlace, move } from "./tree.ts";

const says = responses("updates", {
  turnedOut:
    "{note}[[The game has changed since this save was made, and {the holder} can no longer hold {the thing}.]]{/note}",
});

/** For each way of being held, the components of which a holder needs one. */
const HOLDERS: Record<How, readonly ComponentType[]> = {
  in: [Container, Room],
  on: [Supporter],
  carried: [Person],
  worn: [Person],
  under: [SpaceUnder],
  behind: [SpaceBehind],
  part: [],
};

function hasLostItsHold(thing: Entity, holder: Entity, lost: readonly string[]): boolean {
  const needs = HOLDERS[thing.get(Location).how];
  const hasNone = !needs.some((component) => holder.has(component));
  return holderOf(thing) === holder && hasNone && needs.some(({ name }) => lost.includes(name));
}

/** Keeps the tree sound when a save is restored in a later release of its game. */
@ruleset({ name: "updates", requires: [Places], responses: [says] })
export class Updates {
  @given("entity")
  @priority(100)
  "begin: the player's place is theirs from now on"(player: Entity): void {
    keepPlace(player);
  }

  @given(Location, "entity", "array")
  @when(hasLostItsHold)
  "mendLink: out of what can no longer hold it"(thing: Entity, holder: Entity): void {
    let whole = holder;
    while (howHeld(whole) === "part") whole = holderOf(whole) as Entity;
    const [outer, how] = [holderOf(whole), howHeld(whole)];
    if (outer) move(thing, outer, how === "worn" ? "carried" : how);
    else if (thing.has(Observer)) move(thing, world.query(Room)[0] as Entity);
    else banish(thing);
    say(says.turnedOut({ thing, holder }));
  }
}

// Each turn a thief tries the ordinary take action on valuables that nobody holds, so all its rules bind him too.
import { component, type Entity, given, ruleset, world } from "rulewright";
import {
  animal,
  canReach,
  container,
  ownerOf,
  player,
  room,
  Standard,
  thing,
  tryTo,
  worldTurn,
} from "rulewright/lib/standard";

const Valuable = component("valuable");

@ruleset({
  requires: [Standard],
  story: { title: "Light Fingers" },
  world: [
    room("temple", "Temple Steps", {
      exits: { north: "shrine" },
      contains: [
        animal("monkey", "monkey"),
        container("case", "glass case", { open: true, openable: true, transparent: true }),
      ],
    }),
    room("shrine", "Shrine"),
    player({
      contains: [
        thing("map", "map"),
        ...["ring", "watch"].map((id) => thing(id, `gold ${id}`, { with: [Valuable()] })),
      ],
    }),
  ],
})
export default class ThievingMonkey {
  @given(worldTurn)
  "everyTurn: the monkey helps himself"(): void {
    const monkey = world.require("monkey");
    const [loot] = world.query(Valuable, (thing: Entity) => !ownerOf(thing) && canReach(monkey, thing));
    if (loot) tryTo(monkey, "take", loot);
  }
}

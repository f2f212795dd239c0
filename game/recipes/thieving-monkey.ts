// Each turn a thief tries the ordinary take action on valuables that nobody holds, so all its rules bind him too.
import {
  animal,
  canReach,
  container,
  given,
  ownerOf,
  player,
  room,
  ruleset,
  Standard,
  thing,
  tryTo,
  world,
  worldTurn,
} from "rulewright/lib/standard";

const valuable = thing.kind("valuable");
const monkey = animal("monkey", "monkey");
const glassCase = container("case", "glass case", { open: true, openable: true, transparent: true });
const steps = room("temple", "Temple Steps", { exits: { north: "shrine" }, contains: [monkey, glassCase] });
const visitor = player({
  contains: [thing("map", "map"), valuable("ring", "gold ring"), valuable("watch", "gold watch")],
});

@ruleset({ requires: [Standard], story: { title: "Light Fingers" }, world: [steps, room("shrine", "Shrine"), visitor] })
export default class ThievingMonkey {
  @given({ player: worldTurn }) "everyTurn: the monkey helps himself"() {
    const loot = world.query(valuable).find((thing) => !ownerOf(thing) && canReach(monkey(), thing));
    if (loot) tryTo(monkey(), "take", loot);
  }
}

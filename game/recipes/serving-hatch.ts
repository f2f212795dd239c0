// A replacement reach rule: things in the next room can be handled, but only while the hatch between is open.
import {
  backdrop,
  Closed,
  check,
  contentsOf,
  type Entity,
  encloses,
  given,
  replaces,
  room,
  ruleset,
  Standard,
  supporter,
  text,
  thing,
  thingsInView,
} from "rulewright/lib/standard";

const kitchen = room("kitchen", "Kitchen", {
  description: "A glass hatch looks into the dining room, which is west.",
  contains: [supporter("counter", "counter", { contains: [thing("pie", "pork pie")] })],
});
const dining = room("dining", "Dining Room", {
  description: "A glass hatch looks into the kitchen, which is east.",
  exits: { east: kitchen },
  contains: [thing("plate", "dirty plate")],
});
const hatch = backdrop("hatch", "glass hatch", { openable: true });

const beyond = (actor: Entity) => (encloses(dining(), actor) ? kitchen() : dining());

@ruleset({ requires: [Standard], story: { title: "The Serving Hatch" }, world: [dining, kitchen, hatch] })
export default class ServingHatch {
  @given({}) "alsoInView: the next room, through the glass" = (actor: Entity) => thingsInView(beyond(actor), actor);

  @given({ thing: hatch }) "description: the view through the hatch"(_: Entity, actor: Entity) {
    const things = contentsOf(beyond(actor));
    return text("Through the hatch you see {if things}{listed things}{else}an empty room{/if}.", { things });
  }

  @check({ when: (actor, thing) => encloses(beyond(actor), thing) && hatch().has(Closed) })
  @replaces("reach: not into another room")
  "reach: into the next room only by the open hatch" = "Your knuckles meet the glass of the hatch.";
}

// A replacement reach rule: things in the next room can be handled, but only while the hatch between is open.
import {
  check,
  type Entity,
  given,
  is,
  pass,
  refuse,
  replaces,
  ruleset,
  type Speech,
  type Verdict,
  world,
} from "rulewright";
import {
  backdrop,
  Closed,
  contentsOf,
  encloses,
  room,
  Standard,
  supporter,
  text,
  thing,
  thingsInView,
  within,
} from "rulewright/lib/standard";

const beyond = (actor: Entity): Entity => world.require(within("dining")(actor) ? "kitchen" : "dining");

@ruleset({
  requires: [Standard],
  story: { title: "The Serving Hatch" },
  world: [
    room("dining", "Dining Room", {
      description: "A glass hatch looks into the kitchen, which is east.",
      exits: { east: "kitchen" },
      contains: [thing("plate", "dirty plate")],
    }),
    room("kitchen", "Kitchen", {
      description: "A glass hatch looks into the dining room, which is west.",
      contains: [supporter("counter", "counter", { contains: [thing("pie", "pork pie")] })],
    }),
    backdrop("hatch", "glass hatch", { openable: true }),
  ],
})
export default class ServingHatch {
  @given("entity")
  "alsoInView: the next room, through the glass"(actor: Entity): Entity[] {
    return thingsInView(beyond(actor), actor);
  }

  @given(is("hatch"), "entity")
  "description: the view through the hatch"(_: Entity, actor: Entity): Speech {
    const things = contentsOf(beyond(actor));
    return text("Through the hatch you see {if things}{listed things}{else}an empty room{/if}.", { things });
  }

  @replaces("reach: not into another room")
  @check("entity", "entity")
  "reach: into the next room only by the open hatch"(actor: Entity, thing: Entity): Verdict {
    const isBarred = encloses(beyond(actor), thing) && world.require("hatch").has(Closed);
    return isBarred ? refuse("Your knuckles meet the glass of the hatch.") : pass;
  }
}

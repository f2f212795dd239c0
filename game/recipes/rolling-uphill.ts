// Stock pushing rules are removed and replaced, so that a ball and its passenger can go uphill. Let go, it rolls back.
import {
  after,
  check,
  component,
  type Entity,
  given,
  is,
  next,
  refuse,
  replaces,
  ruleset,
  say,
  tx,
  type Verdict,
  world,
} from "rulewright";
import {
  backdrop,
  container,
  contentsOf,
  encloses,
  move,
  outermost,
  Person,
  room,
  Standard,
  text,
  wayFrom,
  within,
  woman,
  worldTurn,
} from "rulewright/lib/standard";

const Steadied = component("steadied");

@ruleset({
  requires: [Standard],
  story: { title: "Uphill Work" },
  remove: ["pushTo: not up or down"],
  world: [
    room("meadow", "Meadow", { description: "The hill goes up from here.", exits: { up: "slope" } }),
    room("slope", "Slope", { description: "Steep, smooth turf.", exits: { up: "summit" } }),
    room("summit", "Summit", { description: "There is not a level inch on it." }),
    backdrop("hill", "hill", { aka: ["turf"], description: "Cropped close, and good for rolling." }),
    container("ball", "plastic ball", {
      in: "meadow",
      pushable: true,
      enterable: true,
      contains: [woman("aunt", "Aunt Ida")],
    }),
  ],
})
export default class RollingUphill {
  @replaces("pushTo: both must be on the floor")
  @check(within("ball"), "entity", "string")
  "pushTo: not from inside"(): Verdict {
    return refuse("You run on the spot, like a hamster. It needs a push from outside.");
  }

  @after("entity", is("ball"), "string")
  "pushTo: a hand is on the ball"(_: Entity, ball: Entity): Verdict {
    tx.set(ball, Steadied());
    return next();
  }

  @given(worldTurn)
  "everyTurn: the ball rolls back unless it was just pushed"(): void {
    const ball = world.require("ball");
    const below = wayFrom(outermost(ball), "down")?.to;
    if (below && !ball.has(Steadied)) {
      const slots = { actor: ball, riders: contentsOf(ball).filter((rider) => rider.has(Person)) };
      say(text("The ball rolls away downhill{if riders}, tumbling {the riders} head over heels{/if}.", slots));
      move(ball, below);
      const arrival = text("The ball comes bounding down from above.", slots);
      say((reader) => (reader && encloses(ball, reader) ? undefined : arrival(reader)));
    }
    tx.remove(ball, Steadied);
  }
}

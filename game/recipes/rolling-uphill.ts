// Stock pushing rules are removed and replaced, so that a ball and its passenger can go uphill. Let go, it rolls back.
import {
  after,
  backdrop,
  check,
  component,
  container,
  encloses,
  given,
  move,
  next,
  outermost,
  person,
  replaces,
  room,
  ruleset,
  Standard,
  say,
  text,
  tx,
  wayFrom,
  within,
  woman,
  world,
  worldTurn,
  you,
} from "rulewright/lib/standard";

const Steadied = component("steadied");

const summit = room("summit", "Summit", { description: "There is not a level inch on it." });
const slope = room("slope", "Slope", { description: "Steep, smooth turf.", exits: { up: summit } });
const meadow = room("meadow", "Meadow", { description: "The hill goes up from here.", exits: { up: slope } });
const hill = backdrop("hill", "hill", { aka: ["turf"], description: "Cropped close, and good for rolling." });
const ball = container("ball", "plastic ball", { in: meadow, pushable: true, enterable: true });

@ruleset({
  requires: [Standard],
  story: { title: "Uphill Work" },
  remove: ["pushTo: not up or down"],
  world: [meadow, slope, summit, hill, ball, woman("aunt", "Aunt Ida", { in: ball })],
})
export default class RollingUphill {
  @check({ actor: within(ball) })
  @replaces("pushTo: both must be on the floor")
  "pushTo: not from inside" = "You run on the spot, like a hamster. It needs a push from outside.";

  @after({ thing: ball }) "pushTo: a hand is on the ball"() {
    tx.set(ball(), Steadied());
    return next();
  }

  @given({ player: worldTurn }) "everyTurn: the ball rolls back unless it was just pushed"() {
    const below = wayFrom(outermost(ball()), "down")?.to;
    if (below && !ball().has(Steadied)) {
      const slots = { actor: ball(), riders: world.query(person, within(ball)) };
      say(text("The ball rolls away downhill{if riders}, tumbling {the riders} head over heels{/if}.", slots));
      move(ball(), below);
      if (!encloses(ball(), you())) say(text("The ball comes bounding down from above.", slots));
    }
    tx.remove(ball(), Steadied);
  }
}

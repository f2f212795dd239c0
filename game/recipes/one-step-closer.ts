// GO TO any room, visited or not, takes one real step along the shortest route, so the rules of going still apply.
import {
  anything,
  check,
  type Entity,
  equals,
  given,
  is,
  next,
  refuse,
  replaces,
  ruleset,
  type Verdict,
  world,
} from "rulewright";
import {
  act,
  door,
  having,
  outermost,
  player,
  Room,
  room,
  route,
  Standard,
  tell,
  text,
  thing,
} from "rulewright/lib/standard";

@ruleset({
  requires: [Standard],
  story: { title: "One Step Closer" },
  // It is on the signposts, to show what GO TO says when there is no route.
  intended: { "unreachable-room": ["island"] },
  world: [
    room("gate", "Zoo Gate", { exits: { north: "lawn", east: "aviary" } }),
    room("aviary", "Aviary", { exits: { north: "cafe" } }),
    room("cafe", "Cafe", { exits: { west: "lawn" } }),
    room("lawn", "Lawn", { exits: { north: { to: "reptiles", via: "door" } } }),
    room("reptiles", "Reptile House"),
    room("island", "Monkey Island"),
    door("door", "swing door"),
    player({ contains: [thing("bun", "bun", { edible: true })] }),
  ],
})
export default class OneStepCloser {
  @given(equals("known"), "entity")
  "range: every room is on the signposts"(): Entity[] {
    return [...new Set([...next<Entity[]>(), ...world.query(Room)])];
  }

  @replaces("goTo: walk there")
  @given("entity", Room)
  "goTo: one step"(actor: Entity, goal: Entity): Verdict | undefined {
    const steps = route(outermost(actor), goal);
    if (steps === undefined) return refuse(text("No path leads to {the goal}.", { goal }));
    if (steps.length === 0) return refuse("This is the very place.");
    tell(actor, `You follow the signs ${steps[0]}.`);
    return act(actor, "go", steps[0]);
  }

  @check(having("bun"), anything, is("reptiles"), anything)
  "travel: no food among the reptiles"(): Verdict {
    return refuse("A keeper points at your bun, and shakes her head.");
  }
}

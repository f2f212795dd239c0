// GO TO any room, visited or not, takes one real step along the shortest route, so the rules of going still apply.
import {
  act,
  check,
  door,
  type Entity,
  given,
  having,
  next,
  outermost,
  refuse,
  replaces,
  room,
  route,
  ruleset,
  Standard,
  tell,
  text,
  thing,
  world,
  you,
} from "rulewright/lib/standard";

const reptiles = room("reptiles", "Reptile House");
const bun = thing("bun", "bun", { carriedBy: you, edible: true });

@ruleset({
  requires: [Standard],
  story: { title: "One Step Closer" },
  // It is on the signposts, to show what GO TO says when there is no route.
  intended: { "unreachable-room": ["island"] },
  world: [
    room("gate", "Zoo Gate", { exits: { north: "lawn", east: "aviary" } }),
    room("aviary", "Aviary", { exits: { north: "cafe" } }),
    room("cafe", "Cafe", { exits: { west: "lawn" } }),
    room("lawn", "Lawn", { exits: { north: { to: reptiles, via: "door" } } }),
    [reptiles, room("island", "Monkey Island"), door("door", "swing door"), bun],
  ],
})
export default class OneStepCloser {
  @given({ name: "known" }) "range: every room is signposted" = () => [
    ...new Set([...next<Entity[]>(), ...world.query(room)]),
  ];
  @check({ actor: having(bun), to: reptiles }) "travel: no food" = "A keeper points at your bun, and shakes her head.";

  @given({ thing: room }) @replaces("goTo: walk there") "goTo: one step"(actor: Entity, goal: Entity) {
    const steps = route(outermost(actor), goal);
    if (steps === undefined) return refuse(text("No path leads to {the goal}.", { goal }));
    if (steps.length === 0) return refuse("This is the very place.");
    tell(actor, `You follow the signs ${steps[0]}.`);
    return act(actor, "go", steps[0]);
  }
}

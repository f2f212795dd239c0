// A rulebook of one's own, written from the general to the specific, decides each turn what floats and what sinks.
import {
  a,
  any,
  anything,
  call,
  component,
  type Entity,
  given,
  ruleset,
  type Speech,
  say,
  tx,
  world,
} from "rulewright";
import {
  Closed,
  Container,
  container,
  contentsOf,
  holderOf,
  player,
  room,
  Standard,
  text,
  thing,
  worldTurn,
} from "rulewright/lib/standard";

declare module "rulewright" {
  interface Signatures {
    floats(thing: Entity): boolean;
  }
}

const Buoyant = component("buoyant");
const Heavy = component("heavy");
const Sunk = component("sunk");

@ruleset({
  requires: [Standard],
  story: { title: "Sink or Float" },
  world: [
    room("yard", "Yard", { contains: [container("butt", "water butt", { fixed: true })] }),
    player({
      contains: [
        thing("cork", "cork", { with: [Buoyant()] }),
        thing("spoon", "spoon"),
        thing("weight", "lead weight", { with: [Heavy()] }),
        container("jar", "jam jar", { openable: true, transparent: true }),
      ],
    }),
  ],
})
export default class SinkOrFloat {
  @given("entity")
  "floats: most things do not"(): boolean {
    return false;
  }

  @given(any(Buoyant, a(Container, Closed)))
  "floats: what is light, or sealed with air in it"(): boolean {
    return true;
  }

  @given(a(Container, Closed, (jar: Entity) => contentsOf(jar).some((thing) => thing.has(Heavy))))
  "floats: not what is sealed with ballast in it"(): boolean {
    return false;
  }

  @given(worldTurn)
  "everyTurn: things find their level"(): void {
    const wet = contentsOf(world.require("butt"), "in");
    for (const thing of world.query(Sunk)) if (!wet.includes(thing)) tx.remove(thing, Sunk);
    for (const thing of wet) {
      const sinks = !call("floats", thing);
      if (sinks === thing.has(Sunk)) continue;
      if (sinks) tx.set(thing, Sunk());
      else tx.remove(thing, Sunk);
      say(text("{The thing} {if sinks}[sink] to the bottom{else}[bob] up{/if}.", { thing, sinks }));
    }
  }

  @given((thing: Entity) => holderOf(thing)?.id === "butt", anything)
  "notes: sunk or floating"(thing: Entity): Speech {
    return thing.has(Sunk) ? "sunk" : "floating";
  }
}

// A rulebook of one's own, written from the general to the specific, decides each turn what floats and what sinks.
import {
  a,
  Closed,
  call,
  component,
  container,
  contentsOf,
  given,
  having,
  holderOf,
  hook,
  player,
  room,
  ruleset,
  Standard,
  say,
  text,
  thing,
  tx,
  world,
  worldTurn,
} from "rulewright/lib/standard";

const Sunk = component("sunk");

const butt = container("butt", "water butt", { fixed: true });
const cork = thing("cork", "cork");
const weight = thing("weight", "lead weight");
const jar = container("jar", "jam jar", { openable: true, transparent: true });

@ruleset({
  requires: [Standard],
  components: [Sunk],
  story: { title: "Sink or Float" },
  world: [
    room("yard", "Yard", { contains: [butt] }),
    player({ contains: [cork, thing("spoon", "spoon"), weight, jar] }),
  ],
})
export default class SinkOrFloat {
  floats = hook("thing: entity -> boolean");

  @given({}) "floats: most things do not" = false;
  @given({ thing: [cork, a(container, Closed)] }) "floats: what is light, or sealed with air in it" = true;
  @given({ thing: a(Closed, having(weight)) }) "floats: not what is sealed with ballast in it" = false;

  @given({ player: worldTurn }) "everyTurn: things find their level"() {
    const wet = contentsOf(butt());
    for (const thing of world.query(Sunk)) if (!wet.includes(thing)) tx.remove(thing, Sunk);
    for (const thing of wet) {
      const sinks = !call("floats", thing);
      if (sinks === thing.has(Sunk)) continue;
      if (sinks) tx.set(thing, Sunk());
      else tx.remove(thing, Sunk);
      say(text("{The thing} {if sinks}[sink] to the bottom{else}[bob] up{/if}.", { thing, sinks }));
    }
  }

  @given({ thing: (thing) => holderOf(thing) === butt() })
  "notes: sunk or floating" = "{if thing is sunk}sunk{else}floating{/if}";
}

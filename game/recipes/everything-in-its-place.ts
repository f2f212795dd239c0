// Things at home are woven into the room's prose. Naming one there keeps it out of the list, until it is moved.
import {
  a,
  component,
  type Entity,
  given,
  holderOf,
  Location,
  room,
  ruleset,
  Standard,
  scenery,
  supporter,
  thing,
  tx,
} from "rulewright/lib/standard";

const Home = component("home", { holder: "" });

const cabin = room("cabin", "Captain's Cabin", {
  description:
    "A shelf runs under the stern window{if sextant is home}, where {a sextant} catches the light{/if}. " +
    "{if hat is home}{A hat} swings from the peg{else}There is a peg{/if} by the door" +
    "{if boots is home}, and {a boots} stand to attention below it{/if}.",
  contains: [
    supporter("shelf", "shelf", { scenery: true, contains: [thing("sextant", "brass sextant")] }),
    supporter("peg", "peg", { scenery: true, contains: [thing("hat", "cocked hat")] }),
    scenery("window", "stern window"),
    scenery("door", "cabin door"),
    thing("boots", "sea boots", { plural: true }),
  ],
});

@ruleset({
  requires: [Standard],
  story: { title: "Shipshape" },
  predicates: { home: a(Home, (thing: Entity) => holderOf(thing)?.declaredId === thing.get(Home).holder) },
  world: [cabin],
})
export default class EverythingInItsPlace {
  @given({ thing: a("portable", Location) }) "furnish: home is where it starts"(thing: Entity) {
    tx.set(thing, Home({ holder: thing.get(Location).to }));
  }
}

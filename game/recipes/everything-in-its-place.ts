// Things at home are woven into the room's prose. Naming one there keeps it out of the list, until it is moved.
import { a, component, type Entity, given, ruleset, tx } from "rulewright";
import { holderOf, Location, room, Standard, scenery, supporter, thing } from "rulewright/lib/standard";
import * as z from "zod";

const Home = component("home", z.object({ holder: z.string() }));

@ruleset({
  requires: [Standard],
  story: { title: "Shipshape" },
  predicates: { home: a(Home, (thing: Entity) => holderOf(thing)?.declaredId === thing.get(Home).holder) },
  world: [
    room("cabin", "Captain's Cabin", {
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
    }),
  ],
})
export default class EverythingInItsPlace {
  @given(a("portable", Location))
  "furnish: home is where it starts"(thing: Entity): void {
    tx.set(thing, Home({ holder: thing.get(Location).to }));
  }
}

// Identical pears can be told apart once their states differ, and the parser adds the adjective when it asks which.
import { a, after, component, type Entity, given, non, ruleset, say, tx } from "rulewright";
import { Edible, room, Standard, text, thing } from "rulewright/lib/standard";

const Bruised = component("bruised");

@ruleset({
  requires: [Standard],
  story: { title: "Windfalls" },
  world: [
    room("orchard", "Orchard", {
      contains: [1, 2, 3].map((number) =>
        thing(`pear-${number}`, "pear", {
          edible: true,
          description: "{if thing is bruised}One side has gone brown.{else}It has not a mark on it.{/if}",
        }),
      ),
    }),
  ],
})
export default class BruisedPears {
  @given(Edible)
  "synonyms: a pear's state"(pear: Entity): string {
    return pear.has(Bruised) ? "bruised" : "perfect";
  }

  @after("entity", a(Edible, non(Bruised)))
  "drop: a fall bruises it"(_: Entity, pear: Entity): void {
    tx.set(pear, Bruised());
    say(text("{The pear} [land] with a thud, and [are] bruised.", { pear }));
  }
}

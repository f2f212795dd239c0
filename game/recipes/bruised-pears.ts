// Identical pears can be told apart once their states differ, and the parser adds the adjective when it asks which.
import { a, after, component, type Entity, given, non, ruleset, tx, type Verdict } from "rulewright";
import { copies, Edible, report, room, Standard, text, thing } from "rulewright/lib/standard";

const Bruised = component("bruised");

@ruleset({
  requires: [Standard],
  story: { title: "Windfalls" },
  world: [
    room("orchard", "Orchard", {
      contains: copies(
        3,
        thing("pear", "pear", {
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
  "drop: a fall bruises it"(_: Entity, pear: Entity): Verdict {
    tx.set(pear, Bruised());
    return report(text("{The pear} [land] with a thud, and [are] bruised.", { pear }));
  }
}

// Identical pears can be told apart once their states differ, and the parser adds the adjective when it asks which.
import {
  a,
  after,
  component,
  copies,
  Edible,
  type Entity,
  given,
  non,
  report,
  room,
  ruleset,
  Standard,
  text,
  thing,
  tx,
} from "rulewright/lib/standard";

const Bruised = component("bruised");

const description = "{if thing is bruised}One side has gone brown.{else}It has not a mark on it.{/if}";
const orchard = room("orchard", "Orchard", {
  contains: copies(3, thing("pear", "pear", { edible: true, description })),
});

@ruleset({ requires: [Standard], story: { title: "Windfalls" }, world: [orchard] })
export default class BruisedPears {
  @given({ thing: Edible }) "synonyms: a pear's state" = (pear: Entity) => (pear.has(Bruised) ? "bruised" : "perfect");

  @after({ thing: a(Edible, non(Bruised)) }) "drop: a fall bruises it"(_: Entity, pear: Entity) {
    tx.set(pear, Bruised());
    return report(text("{The pear} [land] with a thud, and [are] bruised.", { pear }));
  }
}

// Opening and closing a bottle turn into moving its cork, and its name and description follow the result.
import {
  a,
  act,
  after,
  before,
  Closed,
  check,
  container,
  type Entity,
  given,
  instead,
  isHeld,
  move,
  non,
  report,
  room,
  ruleset,
  Standard,
  scenery,
  text,
  thing,
  tx,
} from "rulewright/lib/standard";

const tide = scenery("tide", "tide", { aka: ["sea"], description: "It is a long way out." });
const bottle = container("bottle", "bottle", {
  openable: true,
  description: "Thick brown glass, {if thing is closed}with a cork in its neck{else}open at the neck{/if}.",
  contains: [thing("chart", "rolled chart")],
});
const cork = thing("cork", "cork", {
  partOf: bottle,
  description: "{if thing is part}Only its top shows.{else}It is swollen with seawater.{/if}",
});
const beach = room("beach", "Beach", { description: "The tide has left one thing behind.", contains: [tide, bottle] });

const isSeated = (thing: Entity) => isHeld(thing, "part", bottle());
const drawCork = (actor: Entity) => act(actor, "take", cork());

@ruleset({
  requires: [Standard],
  story: { title: "The Corked Bottle" },
  grammar: { open: "uncork/unstop [thing]", close: "cork/recork [thing]" },
  remove: ["notes: shut"],
  disable: [{ rule: "take: can't take a part", when: (_, thing) => isSeated(thing) }],
  world: [beach, cork],
})
export default class CorkedBottle {
  @given({ thing: bottle }) "name: corked or not" = "{if thing is not closed}un{/if}corked bottle";
  @instead({ thing: a(bottle, Closed) }) "open: the bottle, by its cork" = drawCork;
  @instead({ thing: isSeated }) "pull: the cork is taken" = drawCork;
  @instead({ thing: a(bottle, non(Closed)) }) "close: by its cork" = (actor: Entity) =>
    act(actor, "insert", cork(), bottle());
  @check({ thing: isSeated, other: bottle }) "insert: can't cork it twice" = "The cork is in as far as it goes.";

  @before({ thing: isSeated }) "take: drawing the cork opens the bottle"() {
    tx.remove(bottle(), Closed);
    return report(text("{The actor} [draw] the cork with a pop."));
  }

  @after({ thing: cork, other: bottle }) "insert: the cork stays in the neck"() {
    move(cork(), bottle(), "part");
    tx.set(bottle(), Closed());
    return report(text("{The actor} [thumb] the cork into the bottle."));
  }
}

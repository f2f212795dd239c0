// Opening and closing a bottle turn into moving its cork, and its name and description follow the result.
import {
  a,
  after,
  before,
  check,
  type Entity,
  given,
  instead,
  is,
  non,
  refuse,
  ruleset,
  tx,
  type Verdict,
  world,
} from "rulewright";
import {
  act,
  Closed,
  container,
  isHeld,
  move,
  report,
  room,
  Standard,
  scenery,
  text,
  thing,
} from "rulewright/lib/standard";

const cork = (): Entity => world.require("cork");
const isSeated = (thing: Entity): boolean => isHeld(thing, "part", world.require("bottle"));

@ruleset({
  requires: [Standard],
  story: { title: "The Corked Bottle" },
  grammar: { open: "uncork/unstop [thing]", close: "cork/recork [thing]" },
  remove: ["notes: shut"],
  disable: [{ rule: "take: can't take a part", when: (_, thing) => isSeated(thing) }],
  world: [
    room("beach", "Beach", { description: "The tide has left one thing behind." }),
    scenery("tide", "tide", { in: "beach", aka: ["sea"], description: "It is a long way out." }),
    container("bottle", "bottle", {
      in: "beach",
      openable: true,
      description: "Thick brown glass, {if thing is closed}with a cork in its neck{else}open at the neck{/if}.",
      contains: [thing("chart", "rolled chart")],
    }),
    thing("cork", "cork", {
      partOf: "bottle",
      description: "{if thing is part}Only its top shows.{else}It is swollen with seawater.{/if}",
    }),
  ],
})
export default class CorkedBottle {
  @given(is("bottle"))
  "name: corked or not"(bottle: Entity): string {
    return bottle.has(Closed) ? "corked bottle" : "uncorked bottle";
  }

  @instead("entity", a(is("bottle"), Closed))
  "open: the bottle, by its cork"(actor: Entity): Verdict | undefined {
    return act(actor, "take", cork());
  }

  @instead("entity", a(is("bottle"), non(Closed)))
  "close: the bottle, by its cork"(actor: Entity, bottle: Entity): Verdict | undefined {
    return act(actor, "insert", cork(), bottle);
  }

  @instead("entity", isSeated)
  "pull: the cork is taken"(actor: Entity): Verdict | undefined {
    return act(actor, "take", cork());
  }

  @before("entity", isSeated)
  "take: drawing the cork opens the bottle"(): Verdict {
    tx.remove(world.require("bottle"), Closed);
    return report(text("{The actor} [draw] the cork with a pop."));
  }

  @check("entity", isSeated, is("bottle"))
  "insert: can't cork what is corked"(): Verdict {
    return refuse("The cork is in as far as it goes.");
  }

  @after("entity", is("cork"), is("bottle"))
  "insert: the cork stays in the neck"(_actor: Entity, _cork: Entity, bottle: Entity): Verdict {
    move(cork(), bottle, "part");
    tx.set(bottle, Closed());
    return report(text("{The actor} [thumb] the cork into the bottle."));
  }
}

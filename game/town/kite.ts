// The kite: a reed and a newspaper, put together in the boathouse and flown from the hill.
import {
  check,
  type Entity,
  given,
  instead,
  Likelihood,
  narrate,
  non,
  refuse,
  ruleset,
  say,
  stop,
  text,
  toThoseIn,
  type Verdict,
  verb,
  within,
} from "rulewright/lib/standard";
import { credit } from "./deeds.ts";
import { craft, Goods, goods, oneHeld, supply } from "./goods.ts";
import { boathouse, green, hill, nextPaper, nextReed, quay, rack, reeds, square } from "./streets.ts";

const reed = goods.kind("reed", { description: "Long enough to snap in two and cross." });
const paper = goods.kind("paper", {
  aka: ["paper", "echo"],
  description: "WHEEL CHOKED, it says. SPECTACLES FEARED LOST.",
});
const kite = goods.kind("kite", { description: "A diamond of old news, with a tail." });

@ruleset({ name: "kite", requires: [Goods] })
export class Kite {
  makeKite = verb("make/build (a/the) kite");
  flyKite = verb("fly/launch [thing:kite]", { needs: ["held"], refusal: "{The thing} [are] not built for it." });

  @given({ thing: [nextReed, nextPaper] }) "likelihood: one that is at hand before a new one" = Likelihood.unlikely;

  @instead({ thing: [reeds, nextReed] }) "take, cut, pull: one reed"(actor: Entity): Verdict {
    if (oneHeld(actor, reed)) return refuse("You have a reed already.");
    supply(actor, reed("reed", "reed"));
    return stop(text("{The actor} [pull] up a reed."));
  }

  @instead({ thing: [rack, nextPaper] }) "take, search: one newspaper"(actor: Entity): Verdict {
    if (oneHeld(actor, paper)) return refuse("You have a newspaper already, and they are all the same.");
    supply(actor, paper("paper", "newspaper"));
    return stop(text("{The actor} [help] {themselves actor} to a newspaper."));
  }

  @check({ actor: non(within(boathouse)) }) "makeKite: only at the workbench" =
    "You would need paste and string. The boathouse has both.";

  @given({}) "makeKite: from a reed and a newspaper"(actor: Entity): Verdict | undefined {
    if (!craft(actor, kite("kite", "kite"), [reed, paper])) return refuse("A kite takes a reed and a newspaper.");
    narrate(text("{The actor} [cut], [paste] and [knot], and soon [have] a kite."));
    return undefined;
  }

  @check({ thing: kite, actor: non(within(hill)) }) "flyKite: only on the hill" = "There is not enough wind down here.";

  @given({ thing: kite }) "flyKite: for the town to see"(actor: Entity): void {
    narrate(text("{The actor} [let] out the string. The kite climbs, nods to the town, and is coaxed down again."));
    say(toThoseIn([square, green, quay], "Somebody's kite bobs up over Breezy Hill."));
    credit(actor, "kite");
  }
}

// A rope with a knot too tight to undo is burnt through. The smoke is smelt next door, and water puts out the rest.
import { Attachments, attachedTo, Permanent, rope, Tiable } from "rulewright/lib/attachments";
import { candle, Fire, Flammable, match } from "rulewright/lib/fire";
import { holding, Liquids } from "rulewright/lib/liquids";
import { Senses } from "rulewright/lib/senses";
import { player, room, ruleset, Standard, thing } from "rulewright/lib/standard";

@ruleset({
  requires: [Standard, Fire, Attachments, Liquids, Senses],
  story: { title: "Burning Rope" },
  world: [
    room("barn", "Barn", {
      exits: { east: "yard" },
      contains: [
        thing("post", "iron post", { fixed: true, with: [Tiable()] }),
        thing("strongbox", "strongbox", { with: [Tiable()] }),
        rope("rope", "tarred rope", { with: [attachedTo("post", "strongbox"), Permanent(), Flammable({ turns: 2 })] }),
        thing("straw", "heap of straw", { fixed: true, with: [Flammable({ turns: 20 })] }),
      ],
    }),
    room("yard", "Yard", { contains: [thing("pail", "pail", { with: holding(4, "water") })] }),
    player({ contains: [match("match", "match"), candle("candle", "candle")] }),
  ],
})
export default class BurningRope {}

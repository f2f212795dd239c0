// A bridge takes only so much weight, and a purse only what is small.
import { Bulk, BulkAndWeight, Limits, Soft, Weight } from "rulewright/lib/bulk";
import { container, player, room, ruleset, Standard, thing } from "rulewright/lib/standard";

@ruleset({
  requires: [Standard, BulkAndWeight],
  story: { title: "Rope Bridge" },
  world: [
    room("shrine", "Shrine", {
      exits: { east: "bridge" },
      contains: [
        thing("idol", "gold idol", { with: [Weight(15), Bulk(4)] }),
        thing("gong", "gong", { with: [Weight(10), Bulk(6)] }),
        thing("bell", "great bell", { with: [Weight(90), Bulk(8)] }),
        thing("ruby", "ruby", { with: [Bulk(1)] }),
        container("purse", "purse", { with: [Bulk(1), Soft(), Limits({ largest: 1, bulk: 3 })] }),
      ],
    }),
    room("bridge", "Rope Bridge", { proper: false, with: [Limits({ weight: 80 })] }),
    player({ with: [Weight(70), Limits({ weight: 20, bulk: 12 })] }),
  ],
})
export default class RopeBridge {}

// Measure out four with jugs of three and five, and make squash from cordial and water.
import { amountIn, Graduated, holding, Liquids, liquidIn, Spring, VesselFilled } from "rulewright/lib/liquids";
import { endStory, on, room, ruleset, Standard, thing } from "rulewright/lib/standard";

const big = thing("big", "big jug", { with: [...holding(5), Graduated()] });

@ruleset({
  requires: [Standard, Liquids],
  story: { title: "Two Jugs" },
  liquids: {
    water: { drinkable: false },
    cordial: { taste: "It is far too sweet." },
    squash: { mixedFrom: [["cordial", "water"]], taste: "That is more like it." },
  },
  world: [
    room("dairy", "Dairy", {
      contains: [
        thing("pump", "pump", { fixed: true, with: [Spring("water")] }),
        big,
        thing("small", "small jug", { with: holding(3) }),
        thing("glass", "glass", { with: holding(3, "cordial", 1) }),
      ],
    }),
  ],
})
export default class TwoJugs {
  @on(VesselFilled) "four measures win"() {
    if (amountIn(big()) === 4 && liquidIn(big()) === "water") endStory("You have measured out four", { won: true });
  }
}

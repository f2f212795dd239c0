// Layers make outer garments come off by themselves, and a relation says which garment must go on before which.
import { check, type Entity, pass, refuse, relation, ruleset, type Verdict, world } from "rulewright";
import { type Declaration, room, Standard, text, thing, wears } from "rulewright/lib/standard";
import * as z from "zod";

const WornOver = relation("wornOver", z.object({ to: z.string() }));

const garment = (id: string, layer: number, covers: string[], over?: string): Declaration =>
  thing(id, id, { wearable: { layer, covers }, with: over ? [WornOver({ to: over })] : [] });

@ruleset({
  requires: [Standard],
  components: [WornOver],
  story: { title: "Before the Joust" },
  world: [
    room("tent", "Arming Tent", {
      contains: [
        garment("tunic", 1, ["body"]),
        garment("hauberk", 2, ["body", "neck"], "tunic"),
        garment("surcoat", 3, ["body"]),
        garment("helmet", 3, ["head", "neck"], "hauberk"),
      ],
    }),
  ],
})
export default class DressingOrder {
  @check("entity", WornOver)
  "wear: needs what goes beneath it"(actor: Entity, outer: Entity): Verdict {
    const inner = world.require(outer.get(WornOver).to);
    return wears(actor, inner) ? pass : refuse(text("{The inner} must go on before {the outer}.", { inner, outer }));
  }
}

// Layers make outer garments come off by themselves, and a relation says which garment must go on before which.
import {
  check,
  type Declaration,
  type Entity,
  pass,
  refuse,
  relation,
  room,
  ruleset,
  Standard,
  text,
  thing,
  wears,
  world,
} from "rulewright/lib/standard";
import * as z from "zod";

const WornOver = relation("wornOver", z.object({ to: z.string() }));

const garment = (id: string, layer: number, covers: string[], over?: Declaration) =>
  thing(id, id, { in: "tent", wearable: { layer, covers }, with: over ? [WornOver({ to: over.id })] : [] });

const tunic = garment("tunic", 1, ["body"]);
const hauberk = garment("hauberk", 2, ["body", "neck"], tunic);
const surcoat = garment("surcoat", 3, ["body"]);
const helmet = garment("helmet", 3, ["head", "neck"], hauberk);

@ruleset({
  requires: [Standard],
  story: { title: "Before the Joust" },
  world: [room("tent", "Arming Tent"), tunic, hauberk, surcoat, helmet],
})
export default class DressingOrder {
  @check({ thing: WornOver }) "wear: needs what goes beneath it"(actor: Entity, outer: Entity) {
    const inner = world.require(outer.get(WornOver).to);
    return wears(actor, inner) ? pass : refuse(text("{The inner} must go on before {the outer}.", { inner, outer }));
  }
}

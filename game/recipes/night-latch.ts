// LOCK and UNLOCK with one noun beside the keyed forms: the door has a knob indoors, and needs its key from the street.
import { given, is, ruleset } from "rulewright";
import { door, room, Standard, thing, within } from "rulewright/lib/standard";

@ruleset({
  requires: [Standard],
  story: { title: "The Night Latch" },
  world: [
    room("hall", "Hall", {
      exits: { south: { to: "street", via: "door" } },
      contains: [thing("key", "latchkey", { aka: ["key"] })],
    }),
    room("street", "Street", { contains: [thing("nail", "bent nail")] }),
    door("door", "front door", {
      locked: true,
      key: "key",
      description: "It has a knob on the inside and a keyhole on the outside.",
    }),
  ],
})
export default class NightLatch {
  @given(is("door"), within("hall"))
  "worksByHand: the knob is on the inside"(): boolean {
    return true;
  }
}

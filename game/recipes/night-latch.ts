// LOCK and UNLOCK with one noun beside the keyed forms: the door has a knob indoors, and needs its key from the street.
import { door, given, room, ruleset, Standard, thing, within } from "rulewright/lib/standard";

const key = thing("key", "latchkey", { aka: ["key"] });
const front = door("door", "front door", {
  locked: true,
  key,
  description: "It has a knob on the inside and a keyhole on the outside.",
});
const street = room("street", "Street", { contains: [thing("nail", "bent nail")] });
const hall = room("hall", "Hall", { exits: { south: { to: street, via: front } }, contains: [key] });

@ruleset({ requires: [Standard], story: { title: "The Night Latch" }, world: [hall, street, front] })
export default class NightLatch {
  @given({ thing: front, actor: within(hall) }) "worksByHand: the knob is on the inside" = true;
}

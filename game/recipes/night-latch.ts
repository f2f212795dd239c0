// LOCK and UNLOCK with one noun beside the keyed forms: the door has a knob indoors, and needs its key from the street.
import { a, any, check, type Entity, is, next, non, refuse, ruleset, type Verdict } from "rulewright";
import { doing, door, forActor, Locked, quietly, room, Standard, tell, thing, within } from "rulewright/lib/standard";

const isIndoors = within("hall");

@ruleset({
  requires: [Standard],
  story: { title: "The Night Latch" },
  // The grammar lets whatever is "bolted" be locked and unlocked with no second noun.
  predicates: { bolted: any("bolted", a(is("door"), forActor(isIndoors))) },
  remove: ["lock: needs the right key, by hand", "unlock: needs the right key, by hand"],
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
  // The parser asks a player for the key out here. This binds whoever acts by rule.
  @check(non(isIndoors), doing("lock", "unlock"), (nouns: unknown[]) => nouns.length === 1)
  "act: no knob on the street side"(): Verdict {
    return refuse("On this side there is only a keyhole.");
  }

  @check(isIndoors, a(is("door"), Locked))
  "open: first turn the knob"(actor: Entity, door: Entity): Verdict {
    tell(actor, "You turn the knob, and the latch slides back.");
    return quietly(actor, "unlock", door) ?? next();
  }
}

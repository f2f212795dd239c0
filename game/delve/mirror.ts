import { a, component, type Entity, fact, given, non, ruleset, say, scenery, tx, world } from "rulewright/lib/standard";
import { afflict, Material, Spoilt } from "rulewright/lib/vocabulary";
import * as z from "zod";
import { Dungeon } from "./dungeon.ts";
import { Furnishings } from "./furnishings.ts";
import { stock } from "./stocking.ts";

const Haunted = component("haunted");
export const Whispered = fact("mirrorWhispered", z.object({ actor: z.string(), mirror: z.string() }));
const look = "A mirror hangs here, {if thing is spoilt}cracked{else}muttering. You might listen to it{/if}.";
const mirror = scenery("mirror", "mirror", { initial: look, description: look, with: [Haunted(), Material("glass")] });
const hanging = { ...stock([2, 4, 6], mirror), when: (): boolean => world.query(Haunted).length === 0 };

@ruleset({ requires: [Dungeon], facts: [Whispered], chances: [Furnishings.add(hanging)] })
export class HauntedMirror {
  @given({ thing: a(Haunted, non(Spoilt)) })
  "listen: an unbroken mirror whispers"(actor: Entity, mirror: Entity): void {
    afflict(actor, "uneasy", 20);
    tx.record(Whispered({ actor: actor.id, mirror: mirror.id }));
    say("From a long way inside the glass, your own voice asks you not to turn round.");
  }
}

// Words that players bring with them from other roguelikes.
import { ruleset, Standard, verb } from "rulewright/lib/standard";

@ruleset({ name: "delve-old-habits", requires: [Standard], grammar: { wait: "rest", help: "hint/hints" } })
export class OldHabits {
  wield = verb("wield/equip/ready [thing]", {
    needs: ["scope"],
    outOfWorld: true,
    refusal: "There is no need: ATTACK uses the best weapon that you carry. Armour must be put on with WEAR.",
  });
  flee = verb(["flee/retreat", "run away"], {
    outOfWorld: true,
    refusal: "Pick a direction. Nothing down here will follow you.",
  });
  health = verb("health/hp/diagnose/status", {
    outOfWorld: true,
    reply: "Health: {actor.health.now} of {actor.health.max}.",
  });
}

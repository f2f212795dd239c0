// Words that players bring with them from other roguelikes.
import type { ModuleDefinition } from "rulewright";
import { Standard, stockVerbs } from "rulewright/lib/standard";

const Answers = stockVerbs("delve-answers", [Standard], {
  wield: {
    grammar: "wield/equip/ready [thing]",
    needs: ["scope"],
    refusal: "There is no need: ATTACK uses the best weapon that you carry. Armour must be put on with WEAR.",
  },
  flee: { grammar: ["flee/retreat", "run away"], refusal: "Pick a direction. Nothing down here will follow you." },
  health: { grammar: "health/hp/diagnose/status", reply: "Health: {actor.health.now} of {actor.health.max}." },
});

export const OldHabits: ModuleDefinition = {
  name: "delve-old-habits",
  requires: [Answers],
  grammar: { wait: "rest", help: "hint/hints" },
  outOfWorld: ["wield", "flee", "health"],
};

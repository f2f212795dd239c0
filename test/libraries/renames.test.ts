import { Combat } from "rulewright/lib/combat";
import { Death } from "rulewright/lib/death";
import { Items, Potion, potion } from "rulewright/lib/items";
import { Materials } from "rulewright/lib/materials";
import { animal, createSession, room, Standard } from "rulewright/lib/standard";
import { StatusEffects } from "rulewright/lib/status";
import { Corpse, Died, Health, StatusGained } from "rulewright/lib/vocabulary";
import { expect, test } from "vitest";

const edition = (id, migrations) => {
  const contains = [
    animal(id, "rat", { with: [Health({ now: 2, max: 2 })] }),
    potion("phial", "phial", { with: [Potion({ effect: "poison" })] }),
  ];
  const requires = [Standard, Combat, Death, Items, Materials, StatusEffects];
  return createSession({
    modules: [{ name: "cell", requires, world: [room("cell", "Cell", { contains })], migrations }],
    seed: 1,
  });
};

test("a renamed creature is followed through the vocabulary, and a kind of harm with its name is not", () => {
  const old = edition("poison", []);
  old.play("throw phial at rat. wait. wait");
  const updated = edition("rat", [{ renameEntities: { poison: "rat" } }]);
  updated.restore(old.save());
  const { engine } = updated;
  expect(engine.facts(Died)[0].data).toMatchObject({ victim: "rat", kind: "poison" });
  expect(engine.facts(StatusGained)[0].data).toEqual({ creature: "rat", status: "poisoned" });
  expect(engine.query(Corpse)[0].get(Corpse).of).toBe("rat");
});

import { rule, tx, world } from "rulewright";
import { container, Description, door, player, room, Standard, thing } from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { share } from "./support.ts";

const release = (key, description, kit, migrations = []) => ({
  name: "vault",
  requires: [Standard],
  migrations,
  world: [
    room("hall", "Hall", { exits: { north: { to: "vault", via: "gate" } } }),
    room("vault", "Vault"),
    door("gate", "gate", { locked: true, key }),
    player({ description, contains: [thing(key, "key", { description }), ...kit] }),
  ],
  rules: [rule.given("jump", ["entity"], () => void tx.set(world.require(key), Description({ text: "Bent." })))],
});

test("an update reaches each player's copies, but for what play has changed", () => {
  const first = share(release("key", "Old.", [thing("map", "map"), thing("bun", "bun", { edible: true })]));
  const [before, other] = first.gather("Ann", "Bob");
  before.play("x key. eat bun");
  other.play("jump. drop map");
  const kit = [thing("bun", "bun", { edible: true }), container("bag", "bag", { contains: [thing("pen", "pen")] })];
  const updated = release("latchkey", "New.", kit, [{ dropEntities: ["map"], renameEntities: { key: "latchkey" } }]);
  // Opened twice, since nothing may be given twice.
  const save = share(updated, { save: first.host.save() }).host.save();
  const { gather, faults } = share(updated, { save });
  const [ann, bob, cy] = gather("Ann", "Bob", "Cy");
  expect([ann, bob, cy].map((one) => one.play("x my key"))).toEqual(["New.", "Bent.", "New."]);
  expect(ann.play("x me")).toContain("New.");
  expect(ann.play("i")).toBe("You have:\n  a key\n  a bag\n    a pen");
  expect(bob.play("look. i")).not.toContain("map");
  expect(ann.play("north")).toContain("Vault");
  expect([cy.play("who"), faults]).toEqual(["Playing now: Ann, Bob, Cy.", []]);
});

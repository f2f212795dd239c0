// Creatures, and the harm that comes to them.
import { a, component, type Entity, fact, type ModuleDefinition, relation, tx } from "rulewright";
import * as z from "zod";

export const Health = component("health", z.object({ now: z.int().nonnegative(), max: z.int().positive() }));
/** What it does by hitting: a weapon in the hand, or a creature's own teeth. */
export const Strikes = component("strikes", z.object({ min: z.int().nonnegative(), max: z.int().nonnegative() }));
/** What it takes off each blow: a garment that is worn, or a creature's own hide. */
export const Armour = component("armour", z.object({ points: z.int() }));
export const Hostile = component("hostile");
export const Pet = relation("pet", z.object({ to: z.string() }));
export const Werewolf = component("werewolf");
export const Undead = component("undead");
export const Dead = component("dead");
/** What is left of a creature. `worth` is its greatest health. */
export const Corpse = component("corpse", z.object({ of: z.string(), worth: z.int() }));

const Harm = z.object({
  victim: z.string(),
  amount: z.int().nonnegative(),
  /** Such as "blow", "fire" or "poison". */
  kind: z.string(),
  /** Who is to blame, and what they used. */
  by: z.string().optional(),
  using: z.string().optional(),
});
export type Harm = z.output<typeof Harm>;

/** Something harmful reached a creature. What it costs is for the damage path to say. */
export const Struck = fact("struck", Harm, { keep: 100 });
/** A creature lost `amount` of its health, and has `left`. */
export const Damaged = fact("damaged", Harm.extend({ left: z.int().nonnegative() }), { keep: 100 });
export const Healed = fact("healed", z.object({ creature: z.string(), amount: z.int().positive() }), { keep: 100 });
export const Died = fact("died", Harm.omit({ amount: true }).extend({ place: z.string().optional() }), { keep: 100 });

export const isAlive = (creature: Entity): boolean => (creature.maybe(Health)?.now ?? 0) > 0;

/** Gives how much health came back. */
export function heal(creature: Entity, most: number): number {
  if (!isAlive(creature)) return 0;
  const { now, max } = creature.get(Health);
  const amount = Math.min(most, max - now);
  if (amount <= 0) return 0;
  tx.patch(creature, Health, { now: now + amount });
  tx.record(Healed({ creature: creature.id, amount }));
  return amount;
}

export const Bodies: ModuleDefinition = {
  name: "bodies",
  components: [Health, Strikes, Armour, Hostile, Pet, Werewolf, Undead, Dead, Corpse],
  facts: [Struck, Damaged, Healed, Died],
  idsIn: {
    ...Object.fromEntries([Corpse, Struck, Damaged, Healed, Died].map(({ name }) => [name, "values"])),
    ...Object.fromEntries([Struck, Damaged, Died].map(({ name }) => [`${name}.kind`, "none"])),
  },
  predicates: { alive: a(Health, isAlive) },
};

// What things are made of, and what they are exposed to.
import { a, component, type Entity, fact, type Guard, type ModuleDefinition, tx } from "rulewright";
import * as z from "zod";

export const Material = component("material", z.string());
/** How far it is spoilt, and by what: "rust", say. Each degree costs a weapon or armour a point. */
export const Spoilt = component("spoilt", z.object({ by: z.string(), degree: z.int().positive() }));

/** A thing or creature met a stimulus, such as "water", "fire", "impact" or "moonlight". */
export const Exposed = fact(
  "exposed",
  z.object({ thing: z.string(), stimulus: z.string(), source: z.string().optional() }),
  { keep: 100 },
);

export const madeOf = (material: string): Guard => a(Material, (thing: Entity) => thing.get(Material) === material);

export function expose(thing: Entity, stimulus: string, source?: Entity): void {
  tx.record(Exposed({ thing: thing.id, stimulus, source: source?.id }));
}

export const Substances: ModuleDefinition = {
  name: "substances",
  components: [Material, Spoilt],
  facts: [Exposed],
  idsIn: { material: "none", spoilt: "none", exposed: "values", "exposed.stimulus": "none" },
};

import { component, createEngine, event, fact, relation, tx } from "rulewright";
import { z } from "zod";

export { bytes, thrownBy } from "../rules/support.ts";

export const Lit = component("lit");
export const Lid = component("lid", z.object({ open: z.boolean(), label: z.string().optional() }));
export const Bag = component("bag", z.object({ coins: z.int(), items: z.array(z.object({ name: z.string() })) }));
export const In = relation("in", z.object({ to: z.string() }));
export const Knows = relation("knows", z.object({ to: z.array(z.string()) }));
export const Moved = fact("moved", z.object({ thing: z.string() }));
export const Rang = event("rang", z.object({ n: z.int() }));

/** A world of a lit room with an open box in it. */
export function tiny(options = {}) {
  const modules = [{ name: "m", components: [Lit, Lid, Bag, In, Knows], facts: [Moved] }];
  const engine = createEngine({ modules, seed: 1, ...options });
  const [room, box] = engine.transact(() => [
    tx.spawn("room", Lit()),
    tx.spawn("box", Lid({ open: true }), In({ to: "room" }), Bag({ coins: 0, items: [{ name: "key" }] })),
  ]);
  return { engine, room, box };
}

export const ids = (entities) => entities.map((entity) => entity.id).join(" ");

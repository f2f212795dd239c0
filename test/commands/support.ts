import { command, component, createEngine, domainFail, event, fact, random, relation, tx, world } from "rulewright";
import { z } from "zod";

export const Health = component("health", z.object({ points: z.int() }));
export const Follows = relation("follows", z.object({ to: z.string() }));
export const Hurt = fact("hurt", z.object({ id: z.string() }), { keep: 3 });
export const Ouch = event("ouch");

const Id = z.object({ id: z.string() });
const exists = (_, { id }) => (world.entity(id) ? undefined : domainFail("NO_ONE", `There is no ${id}.`));

export const Strike = command("strike", Id.extend({ sides: z.int().min(1).default(6) }))
  .validate(exists)
  .load((_, { id }) => ({ target: world.require(id) }))
  .calc((_, { sides }) => ({ roll: random.int(1, sides) }))
  .mutate(({ target, roll }) => {
    tx.patch(target, Health, { points: target.get(Health).points - roll });
    tx.record(Hurt({ id: target.id }));
    tx.emit(Ouch());
  })
  .emit(({ roll }, _, { effects }) => effects.add({ roll }));

export const Summon = command("summon", z.object({ leader: z.string().optional() })).mutate((_, { leader }) => ({
  made: tx.spawn(Health({ points: 1 }), ...(leader ? [Follows({ to: leader })] : [])),
}));

export const Banish = command("banish", Id)
  .validate(exists)
  .mutate((_, { id }) => tx.destroy(world.require(id)));

export const Crash = command("crash", z.object({})).mutate(() => {
  tx.spawn("debris");
  throw new Error("Bang.");
});

export const Combat = { name: "combat", components: [Health, Follows], commands: [Strike, Summon, Banish, Crash] };

export const setUp = () => {
  for (const id of ["ann", "bob"]) tx.spawn(id, Health({ points: 50 }));
};

export function arena(...modules) {
  const engine = createEngine({ modules: [Combat, ...modules], seed: 7 });
  engine.transact(setUp);
  return engine;
}

export const bytes = (engine) => JSON.stringify(engine.snapshot());

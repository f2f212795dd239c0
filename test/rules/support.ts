import { component, createEngine, event, fact, tx } from "rulewright";
import { z } from "zod";

export const Red = component("red");
export const Round = component("round");
export const Count = component("count", z.object({ n: z.int() }));
export const Rang = fact("rang", z.object({ n: z.int() }));
export const Flashed = event("flashed", z.object({ n: z.int() }));

/** An engine with one module, "m", and a world of a red, round ball that counts, and a bare box. */
export function tiny(...rules) {
  const engine = createEngine({ modules: [{ name: "m", components: [Red, Round, Count], rules }], seed: 1 });
  const [ball, box] = engine.transact(() => [tx.spawn("ball", Red(), Round(), Count({ n: 0 })), tx.spawn("box")]);
  return { engine, ball, box };
}

export const bytes = (engine) => JSON.stringify(engine.snapshot());
export const countOf = (entity) => entity.get(Count).n;
export const add = (entity, n) => tx.patch(entity, Count, { n: countOf(entity) + n });

/** A rule body that adds `n` to its first argument's count, and then gives `result` or calls it. */
export const adding = (n, result?) => (entity) => {
  add(entity, n);
  return typeof result === "function" ? result(entity) : result;
};

export function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown.");
}

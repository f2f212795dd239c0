import { actingAs, anything, createEngine, rule, tx, world } from "rulewright";
import { Named, Story, text, textFor } from "rulewright/story";

const CAST = {
  ann: { name: "Ann", proper: true, gender: "female" },
  bob: { name: "Bob", proper: true, gender: "male" },
  sam: { name: "Sam", proper: true, gender: "nonbinary" },
  box: { name: "box" },
  owl: { name: "owl" },
  keys: { name: "keys", plural: true },
};

/** An engine with a few named things, and a way to read a template as someone while Ann acts. */
export function stage({ cast = {}, narration = {}, rules = [], ...additions } = {}) {
  const telling = rule.given("narration", [anything], () => narration);
  const module = { name: "stage", requires: [Story], rules: [telling, ...rules], ...additions };
  const engine = createEngine({ modules: [module], seed: 1 });
  engine.transact(() => {
    for (const [id, named] of Object.entries({ ...CAST, ...cast })) tx.spawn(id, Named(named));
  });
  const read = (template, slots = {}, reader = "ann") =>
    engine.transact(() =>
      actingAs(world.require("ann"), () =>
        textFor(world.require(reader), typeof template === "string" ? text(template, slots) : template),
      ),
    );
  return { engine, read, all: (...ids) => ids.map((id) => engine.entity(id)) };
}

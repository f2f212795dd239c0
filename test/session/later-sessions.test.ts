// A later session of a game makes each entity only when it is first wanted. Nothing may show that.
import fc from "fast-check";
import { component, Observer, relation, rule, tx, world } from "rulewright";
import { createSession } from "rulewright/story";
import { expect, test } from "vitest";
import * as z from "zod";

const Lit = component("lit");
const In = relation("in", z.object({ to: z.string() }));
const Knows = relation("knows", z.object({ to: z.array(z.string()) }));
const IDS = ["a", "b", "c", "d", "e", "unmade"];

function build() {
  tx.spawn("me", Observer());
  tx.spawn("a", Lit(), Knows({ to: ["b", "c", "unmade"] }));
  tx.spawn("b", In({ to: "a" }));
  tx.spawn("c", In({ to: "a" }), Lit(), Knows({ to: ["a"] }));
  tx.spawn("d", In({ to: "unmade" }));
  tx.spawn("e");
}

const newGame = () => ({ components: [Lit, In, Knows], rules: [rule.given("build", [], build)] });
const engineOf = (game) => createSession({ modules: [game], seed: 1 }).engine;

function firstAndLater() {
  const game = newGame();
  return [engineOf(game), engineOf(game)];
}

const onEntity = (work) => (engine, id, other) =>
  engine.transact(() => {
    const entity = world.entity(id);
    return entity ? String(work(entity, other)) : "none";
  });

const STEPS = {
  light: onEntity((entity) => tx.set(entity, Lit())),
  darken: onEntity((entity) => tx.remove(entity, Lit)),
  move: onEntity((entity, to) => tx.set(entity, In({ to }))),
  meet: onEntity((entity, other) => tx.set(entity, Knows({ to: [other] }))),
  destroy: onEntity((entity) => tx.destroy(entity)),
  spawn: (engine, id, to) => engine.transact(() => String(world.entity(id) ?? tx.spawn(id, In({ to })))),
  contents: onEntity((entity) => [world.related(In, entity), world.related(Knows, entity)].join("|")),
  holder: onEntity((entity) => entity.target(In)),
  lit: (engine) => String(engine.query(Lit)),
  checkpoint: (engine) => engine.checkpoint(),
  undo: (engine) => engine.undo(),
};

test("whatever is read and written first, a later session answers as the first does", () => {
  const game = newGame();
  const first = engineOf(game);
  const declared = first.snapshot();
  const id = fc.constantFrom(...IDS);
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(STEPS)), id, id), { maxLength: 15, size: "max" });
  const property = fc.property(steps, (some) => {
    const later = engineOf(game);
    first.restore(declared);
    const play = (engine) => [
      engine.checkpoint(),
      ...some.map(([name, ...ids]) => STEPS[name](engine, ...ids)),
      engine.snapshot().entities,
    ];
    expect(play(later)).toEqual(play(first));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("a later session's undo steps are stored as the first's are, without its making what it has not used", () => {
  const game = newGame();
  const [first, later] = [engineOf(game), engineOf(game)].map((engine) => {
    for (const ids of [["x", "y", "z"], ["y"], ["x", "w"], ["z"]]) {
      engine.checkpoint();
      engine.transact(() => {
        for (const id of ids) world.entity(id) ? tx.destroy(world.require(id)) : tx.spawn(id);
      });
    }
    return { steps: engine.kernel.history.export(10), everything: engine.kernel.store.everything };
  });
  expect(first.steps.flat().flatMap(({ destroyed }) => destroyed)).toEqual([
    [8, "y"],
    [7, "x"],
    [7, "z"],
  ]);
  expect([later.steps, later.everything.awaitsFirst]).toEqual([first.steps, true]);
});

test("what was destroyed or unlinked stays so when long-dead handles are let go", () => {
  for (const engine of firstAndLater()) {
    engine.transact(() => [tx.destroy(world.require("e")), tx.remove(world.require("d"), In)]);
    for (let made = 0; made < 25_000; made++) engine.transact(() => tx.destroy(tx.spawn()));
    expect(engine.entity("e")).toBeUndefined();
    expect(engine.transact(() => world.related(In, tx.spawn("unmade")))).toEqual([]);
    expect(engine.related(In, engine.require("a")).join()).toBe("b,c");
  }
});

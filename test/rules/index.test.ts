import { a, component, createEngine, equals, is, non, pass, rule, tx } from "rulewright";
import { expect, test } from "vitest";
import { Red, tiny } from "./support.ts";

const BITS = Array.from({ length: 16 }, (_, at) => component(`bit${at}`));

test("answers stay right through more shapes than the caches hold", { tags: ["long"] }, () => {
  const rules = BITS.map((bit, at) => rule.given(`value: ${at}`, [bit], () => 1 << at));
  const engine = createEngine({ modules: [{ rules }] });
  const [thing, old] = engine.transact(() => [tx.spawn(), tx.spawn(BITS[0](), BITS[2]())]);
  const worth = (entity) => engine.stack("value", entity).reduce((sum, bit) => sum + bit, 0);
  const wrong = [];
  // A Gray code reaches every set of components by one change at a time.
  for (let count = 1; count < 2 ** BITS.length; count++) {
    const bit = BITS[31 - Math.clz32(count & -count)];
    engine.transact(() => (thing.has(bit) ? tx.remove(thing, bit) : tx.set(thing, bit())));
    if (worth(thing) !== (count ^ (count >> 1))) wrong.push(count);
  }
  expect(wrong).toEqual([]);
  engine.transact(() => tx.set(old, BITS[1]()));
  expect(worth(old)).toBe(7);
});

test("only the rules that name an entity or value have their functions asked", () => {
  let asked = 0;
  const counting = () => ++asked;
  const rules = Array.from({ length: 500 }, (_, n) =>
    rule.given(`f: ${n}`, [a(counting, is(`e${n}`)), equals(n)], () => n),
  );
  const { engine } = tiny(...rules);
  const entity = engine.transact(() => tx.spawn("e7"));
  expect([engine.call("f", entity, 7), engine.call("f", entity, 8), asked]).toEqual([7, undefined, 1]);
});

test("a rule for one entity follows it through changes of shape and a second life", () => {
  const { engine, box } = tiny(
    rule.given("f", [a(is("box"), non(Red))], () => "plain"),
    rule.given("f: red", [a(is("box"), Red)], () => "red"),
  );
  const after = (change) => engine.transact(change) ?? engine.call("f", box);
  expect([
    after(() => pass),
    after(() => tx.set(box, Red())),
    after(() => tx.destroy(box)),
    after(() => void tx.spawn("box", Red())),
  ]).toEqual(["plain", "red", "plain", "red"]);
});

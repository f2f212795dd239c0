import { component, exists, next, rule, stack, tx } from "rulewright";
import { expect, test } from "vitest";
import { Count, Rang, Red, Round, tiny } from "./support.ts";

const Hot = component("hot");
const giving = (value, when) => rule.given(`f: ${value}`, [], () => value, { when });

test("a rule applies only while some entity has one of the components, through writes and undo", () => {
  const { engine, ball, box } = tiny(
    giving("hot", exists(Hot)),
    giving("hot or red", exists(Hot, Red)),
    giving("round and hot", [exists(Round), exists(Hot)]),
  );
  const applying = () => engine.transact(() => stack("f")).sort();
  expect(applying()).toEqual(["hot or red"]);
  engine.transact(() => tx.remove(ball, Red));
  expect(applying()).toEqual([]);
  engine.checkpoint();
  engine.transact(() => tx.set(box, Hot()));
  expect(applying()).toEqual(["hot", "hot or red", "round and hot"]);
  engine.transact(() => tx.destroy(ball));
  expect(applying()).toEqual(["hot", "hot or red"]);
  engine.undo();
  expect(applying()).toEqual([]);
});

test("it is judged when the rule's turn comes, so it sees what an earlier rule wrote", () => {
  const { engine, box } = tiny(
    rule.before("heat: light it", ["entity"], (thing) => {
      tx.set(thing, Hot());
      return next();
    }),
    rule.given("heat", ["entity"], () => "sizzles", { when: exists(Hot) }),
  );
  expect(engine.call("heat", box)).toBe("sizzles");
});

test("a reaction can have it", () => {
  const { engine, ball, box } = tiny(
    rule.on("count", Rang, ({ data }) => tx.set(ball, Count(data)), { when: exists(Hot) }),
  );
  engine.transact(() => tx.record(Rang({ n: 1 })));
  expect(ball.get(Count).n).toBe(0);
  engine.transact(() => [tx.set(box, Hot()), tx.record(Rang({ n: 2 }))]);
  expect(ball.get(Count).n).toBe(2);
});

test("a watch hears when it begins to hold", () => {
  const { engine, box } = tiny(giving("hot", exists(Hot)));
  expect(engine.call("f")).toBeUndefined();
  const seen = [];
  engine.watch(() => stack("f").join()).subscribe((value) => seen.push(value));
  engine.transact(() => tx.set(box, Hot()));
  expect(seen.at(-1)).toBe("hot");
});

test("one function's rules may wait for any number of components", () => {
  const tags = Array.from({ length: 40 }, (_, at) => component(`tag${at}`));
  const { engine, box } = tiny(...tags.map((tag) => giving(tag.name, exists(tag))));
  for (const tag of tags) {
    engine.transact(() => tx.set(box, tag()));
    expect(engine.transact(() => stack("f"))).toEqual([tag.name]);
    engine.transact(() => tx.remove(box, tag));
  }
});

test("a trace names it, and anything but components is refused", () => {
  const { engine } = tiny(giving("hot", exists(Hot)));
  expect(engine.trace(() => engine.call("f")).text).toContain('exists("hot")');
  expect(() => exists("hot")).toThrow('exists takes components, as in exists(Burning), not ("hot").');
  expect(() => exists()).toThrow("exists takes components");
});

import { any, createEngine, is, non, refuse, relation, tx, world } from "rulewright";
import { expect, test } from "vitest";
import { z } from "zod";
import { In, ids, Knows, Lid, Lit, tiny } from "./support.ts";

test("query takes any guards", () => {
  const { engine } = tiny();
  engine.transact(() => [tx.spawn("lamp", Lit(), Lid({ open: false })), tx.spawn("dust")]);
  const queries = [
    [],
    [Lit],
    ["lit", Lid],
    [non(Lit)],
    [any(Lid, Lit)],
    [any(is("dust"), is("nobody"), Lid)],
    [Lid, (e) => e.get(Lid).open],
  ];
  expect(queries.map((guards) => ids(engine.query(...guards)))).toEqual([
    "room box lamp dust",
    "room lamp",
    "lamp",
    "box dust",
    "room box lamp",
    "box lamp dust",
    "box",
  ]);
  expect(() => engine.query("lidd")).toThrow('A query has an unknown guard, "lidd". Did you mean "lid"?');
});

test("answers are in spawning order, whatever the order of writes, and are the caller's own", () => {
  const { engine, room, box } = tiny();
  engine.transact(() => [tx.remove(room, Lit), tx.set(box, Lit()), tx.set(room, Lit(), In({ to: "room" }))]);
  engine.query(Lit).pop();
  engine.related(In, room).pop();
  expect([ids(engine.query(Lit)), ids(engine.related(In, room))]).toEqual(["room box", "room box"]);
});

test("reads see the transaction so far, and are rolled back with it", () => {
  const { engine, room, box } = tiny();
  const look = (reader) => [ids(reader.query(In)), ids(reader.related(In, room)), ids(reader.related(In, box))];
  engine.transact(() => {
    tx.spawn("key", In({ to: "room" }));
    tx.patch(box, In, { to: "box" });
    expect(look(world)).toEqual(["box key", "key", "box"]);
    return refuse();
  });
  expect(look(engine)).toEqual(["box", "box", ""]);
});

test("a relation may point to several entities, and to one not yet spawned", () => {
  const { engine, room, box } = tiny();
  const cat = engine.transact(() => tx.set(box, Knows({ to: ["room", "cat", "cat"] })) ?? tx.spawn("cat"));
  expect([room, cat, box].map((target) => ids(engine.related(Knows, target)))).toEqual(["box", "box", ""]);
});

test("destroying an entity removes the links to it", () => {
  const { engine, room, box } = tiny();
  engine.transact(() => [tx.set(box, Knows({ to: ["room", "box"] })), tx.destroy(room)]);
  expect([box.has(In), box.get(Knows).to, engine.related(In, room)]).toEqual([false, ["box"], []]);
});

test("a relation whose `to` is no id links to nothing, and can still be undone", () => {
  const Near = relation("near", z.object({ to: z.any() }));
  const engine = createEngine({ modules: [{ components: [Near] }] });
  engine.transact(() => tx.spawn("a", Near({ to: 5 })) && refuse());
  expect(engine.query()).toEqual([]);
});

test("related needs a relation and an entity", () => {
  const { engine, room } = tiny();
  expect(() => engine.related(Lid, room)).toThrow("made with relation()");
  expect(() => engine.related(In, "room")).toThrow("and an entity");
});

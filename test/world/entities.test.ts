import { component, handleFor, isEntity, refuse, tx, world } from "rulewright";
import { expect, test } from "vitest";
import { bytes, In, ids, Knows, Lid, Lit, tiny } from "./support.ts";

test("a handle reads current data, frozen all the way down", () => {
  const { engine, box } = tiny();
  const earlier = box.get(Lid);
  engine.transact(() => tx.patch(box, Lid, { open: false }));
  expect([earlier.open, box.get(Lid).open, Object.isFrozen(box.get(Lid))]).toEqual([true, false, true]);
  expect([isEntity(box), isEntity("box"), `${box}`, JSON.stringify([box])]).toEqual([true, false, "box", '["box"]']);
});

test("entities keep their own data as a crowd of them gains and loses components", () => {
  const { engine, room } = tiny();
  const crowd = engine.transact(() => Array.from({ length: 600 }, (_, n) => tx.spawn(Lid({ open: n % 3 === 0 }))));
  const held = () => crowd.map((one) => [one.maybe(Lid)?.open, one.has(Lit), one.maybe(In)?.to]);
  const before = held();
  engine.checkpoint();
  engine.transact(() =>
    crowd.forEach((one, n) => {
      if (n % 2 === 0) tx.set(one, Lit(), In({ to: room.id }));
      if (n % 7 > 0) tx.remove(one, Lid);
    }),
  );
  expect(held()).toEqual(
    crowd.map((_, n) => [n % 7 > 0 ? undefined : n % 3 === 0, n % 2 === 0, n % 2 === 0 ? "room" : undefined]),
  );
  engine.undo();
  expect(held()).toEqual(before);
});

test("get throws for an absent component, and maybe does not", () => {
  const { room } = tiny();
  expect([room.has(Lid), room.maybe(Lid), room.maybe(Lit)]).toEqual([false, undefined, {}]);
  expect(() => room.get(Lid)).toThrow('"room" has no lid.');
});

test("entity gives undefined for an unknown id, and require throws", () => {
  const { engine, room } = tiny();
  expect(engine.entity("room")).toBe(room);
  expect(engine.transact(() => world.require("room"))).toBe(room);
  expect(engine.entity("roon")).toBeUndefined();
  expect(() => engine.require("roon")).toThrow('There is no entity "roon". Did you mean "room"?');
});

test("a handle is the same through destruction, respawning and restore", () => {
  const { engine, box } = tiny();
  const saved = engine.snapshot();
  engine.transact(() => tx.destroy(box));
  expect([box.exists, box.has(Lid), engine.entity("box")]).toEqual([false, false, undefined]);
  expect(() => box.get(Lid)).toThrow("does not exist");
  expect(engine.transact(() => tx.spawn("box"))).toBe(box);
  engine.restore(saved);
  expect(box.get(Lid)).toEqual({ open: true });
});

test("made ids are deterministic, skip those in use, and are given back by a refusal", () => {
  const { engine } = tiny();
  engine.transact(() => tx.spawn() && refuse());
  expect(ids(engine.transact(() => [tx.spawn(Lit()), tx.spawn("#2"), tx.spawn(undefined, Lit())]))).toBe("#1 #2 #3");
});

test.each(["__proto__", "constructor", "7", "length"])("%s serves as an id and as a component's name", (name) => {
  const Odd = component(name);
  const { engine } = tiny();
  expect(engine.entity(name)).toBeUndefined();
  engine.transact(() => [tx.spawn(name, Odd()), tx.spawn("inside", In({ to: name }))]);
  const other = tiny().engine;
  other.restore(JSON.parse(bytes(engine)));
  expect([ids(other.query(Odd)), ids(other.related(In, other.require(name)))]).toEqual([name, "inside"]);
  expect(bytes(other)).toBe(bytes(engine));
});

test("target follows a link as it is now, to an entity that exists", () => {
  const { engine, room, box } = tiny();
  const after = (work) => [engine.transact(work), box.target(In)?.id][1];
  expect([box.target(In), room.target(In)]).toEqual([room, undefined]);
  expect(after(() => tx.set(box, In({ to: "attic" })))).toBeUndefined();
  expect(after(() => tx.spawn("attic"))).toBe("attic");
  engine.checkpoint();
  expect(after(() => tx.destroy(world.require("attic")))).toBeUndefined();
  engine.undo();
  expect(box.target(In)?.id).toBe("attic");
  engine.transact(() => tx.set(box, Knows({ to: ["room"] })));
  expect(() => box.target(Knows)).toThrow('The knows of "box" has no one id in "to".');
});

function churn(engine, count) {
  for (let made = 0; made < count; made++) engine.transact(() => tx.destroy(tx.spawn()));
}

test("a destroyed entity's handle outlasts 10,000 further ids, whenever it is destroyed", () => {
  const { engine, box } = tiny();
  const saved = engine.snapshot();
  churn(engine, 9_990);
  engine.transact(() => tx.destroy(box));
  churn(engine, 10_000);
  engine.restore(saved);
  expect(engine.entity("box")).toBe(box);
});

test("a handle for an id gives whichever entity has it, after a long-dead one is let go or comes back", () => {
  const { engine, box } = tiny();
  const handle = handleFor("box");
  expect(engine.transact(handle)).toBe(box);
  engine.checkpoint();
  engine.transact(() => tx.destroy(box));
  churn(engine, 25_000);
  expect(() => engine.transact(handle)).toThrow('There is no entity "box".');
  const another = engine.transact(() => tx.spawn("box"));
  expect([another === box, engine.transact(handle) === another]).toEqual([false, true]);
  engine.undo();
  expect(engine.transact(handle)).toBe(box);
});

test("long-dead handles are let go, but not those that undo or a link still needs", () => {
  const { engine, room, box } = tiny();
  const gone = engine.transact(() => tx.spawn("gone"));
  engine.transact(() => [tx.destroy(gone), tx.set(room, In({ to: "later" }))]);
  engine.checkpoint();
  engine.transact(() => tx.destroy(box));
  churn(engine, 25_000);
  engine.undo();
  expect(engine.entity("box")).toBe(box);
  expect(ids(engine.related(In, room))).toBe("box");
  expect(
    ids(
      engine.related(
        In,
        engine.transact(() => tx.spawn("later")),
      ),
    ),
  ).toBe("room");
  expect(engine.transact(() => tx.spawn("gone") === gone)).toBe(false);
});

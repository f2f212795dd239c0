import fc from "fast-check";
import { applyPatch } from "rfc6902";
import { component, Observer, rule, tx, world } from "rulewright";
import { expect, test } from "vitest";
import { z } from "zod";
import { hosted, things } from "./hosting.ts";

const name = fc.constantFrom("pawn", "rook", "king");
const place = fc.integer({ min: 0, max: 9 });
const action = (type, fields) => fc.record(fields).map((payload) => ({ type, payload: { ...payload } }));
const move = fc.oneof(
  { weight: 3, arbitrary: action("WALK", { to: place }) },
  { weight: 3, arbitrary: action("PLACE", { name, at: place }) },
  { weight: 2, arbitrary: action("PUSH", { name, to: place }) },
  ...["MASK", "LIGHT", "BOARD", "SINK"].map((type) => action(type, { name })),
  action("CHEER", {}),
  { weight: 4, arbitrary: fc.constantFrom("dig", "undo", "undo", "save", "restore", "restart", "crash", "dig. dig") },
);

/** What another library makes of the messages. */
function followed(messages) {
  let view: unknown;
  let seq = 0;
  for (const message of structuredClone(messages)) {
    if (message.type === "snapshot") ({ view, seq } = message);
    if (message.type !== "patch") continue;
    expect(message.seq).toBe(++seq);
    expect(applyPatch(view, message.ops).filter(Boolean)).toEqual([]);
  }
  return view;
}

test.each([1, 2])("with %i clients, patches always reach the view that a new host works out afresh", async (count) => {
  const property = fc.asyncProperty(
    fc.array(fc.tuple(fc.nat(count - 1), move), { minLength: 15, maxLength: 30 }),
    async (moves) => {
      const { host, join } = hosted();
      const seats = Array.from({ length: count }, () => join());
      await seats[0].client.start();
      for (const [at, input] of moves) {
        await seats[at].client.action(input);
        const fresh = hosted();
        const twins = seats.map(() => fresh.join());
        fresh.host.restore(host.save());
        for (const [which, { messages, client }] of seats.entries()) {
          await twins[which].client.getOptions();
          const [view, afresh] = [followed(messages), twins[which].client.view];
          expect(client.view).toEqual(view);
          expect({ ...view, entities: things(view) }).toEqual({ ...afresh, entities: things(afresh) });
        }
      }
      for (const { messages, client, of } of seats) {
        const view = followed(messages);
        await client.resync();
        expect(of("snapshot").at(-1).view).toEqual(view);
      }
    },
  );
  await fc.assert(property, { numRuns: 20 });
});

test("a large change comes in chunks, and is shown whole", async () => {
  const { client, send, of } = hosted().join();
  await client.start();
  const sizes = [];
  client.on("view", (view) => sizes.push(things(view).length));
  await send("PLACE", { name: "pawn", at: 0, copies: 450 });
  expect(of("patch").map(({ seq, ops, isLast }) => [seq, ops.length, isLast])).toEqual([
    [1, 200, false],
    [2, 200, false],
    [3, 50, true],
  ]);
  expect(sizes).toEqual([451]);
});

test.each([1, 2, 3])("a client that loses chunk %i of 3 resyncs once", async (lost) => {
  const { client, send, say, of } = hosted().join({}, ({ type, seq }) => type === "patch" && seq === lost);
  await client.start();
  await send("PLACE", { name: "pawn", at: 0, copies: 450 });
  expect(things(client.view)).toHaveLength(451);
  await say("dig");
  expect([client.view.status.right, of("snapshot").length]).toEqual(["1 gold", 2]);
});

const Count = component("count", z.int());
const counters = (...rules) => ({
  grammar: { bump: "bump" },
  rules: [
    rule.given("build", [], () => {
      tx.spawn("me", Observer());
      for (let at = 0; at < 500; at++) tx.spawn(`c${at}`, Count(at));
    }),
    rule.given("bump", ["entity"], () => tx.set(world.require("c7"), Count(-1))),
    ...rules,
  ],
});
const seeAll = rule.given("visibleTo", ["entity"], () => world.query(Count));

test("a turn runs again only the view rules whose reads it touched", async () => {
  const looked = [];
  const look = rule.given("appearance", [Count, "entity"], (thing) => ({
    n: thing.get(Count),
    _: void looked.push(thing.id),
  }));
  const { client, of } = hosted({ modules: [counters(seeAll, look)] }).join();
  await client.start();
  looked.length = 0;
  await client.action("bump");
  expect(looked).toEqual(["c7"]);
  expect(of("patch")).toMatchObject([{ ops: [{ op: "replace", value: { n: -1 } }] }]);
});

test("a thing is hidden with no rule to list it, with none to describe it, or with one that throws", async () => {
  const shows = rule.given("appearance", [Count, "entity"], () => ({}));
  const throws = rule.given("appearance", [Count, "entity"], (thing) => thing.get(Observer));
  for (const rules of [[shows], [seeAll], [seeAll, throws]]) {
    const { join, faults } = hosted({ modules: [counters(...rules)] });
    const { client } = join();
    await client.start();
    expect(client.view.entities).toEqual({});
    expect(faults.length > 0).toBe(rules.includes(throws));
  }
});

test("a memory stays as it was, through a save too, until it is seen to be false", async () => {
  const { host, join } = hosted();
  const { client, send, say } = join();
  const pieces = () => things(client.view).filter(({ name }) => name);
  await client.start();
  await send("PLACE", { name: "rook", at: 1 });
  await say("undo");
  expect(pieces()).toEqual([]);
  await send("PLACE", { name: "pawn", at: 1 });
  await send("WALK", { to: 5 });
  await send("PUSH", { name: "pawn", to: 8 });
  await send("SINK", { name: "pawn" });
  const save = host.save();
  await client.restart();
  expect(pieces()).toEqual([]);
  host.restore(save);
  await client.getOptions();
  expect(pieces()).toEqual([{ name: "pawn", at: 1, isOld: true }]);
  await send("WALK", { to: 0 });
  expect(pieces()).toEqual([]);
  await say("undo");
  expect(pieces()).toEqual([{ name: "pawn", at: 1, isOld: true }]);
});

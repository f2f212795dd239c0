import assert from "node:assert/strict";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { z } from "zod";
import { Client, Host, Supervisor, serveInWorker, transportPair } from "../../dist/src/host/index.js";
import { component, Observer, rule, tx, world } from "../../dist/src/index.js";
import { measure, median, range } from "./measure.js";

const Count = component("count", z.int());

/** Every entity is in view, and a turn changes two of them. */
function counters(entities) {
  let turns = 0;
  const bump = (at) => {
    const counter = world.require(`c${(at * 7919) % entities}`);
    tx.set(counter, Count(counter.get(Count) + 1));
  };
  return {
    name: "counters",
    grammar: { bump: "bump" },
    rules: [
      rule.given("build", [], () => {
        tx.spawn("me", Observer());
        for (const at of range(entities)) tx.spawn(`c${at}`, Count(0));
      }),
      rule.given("bump", ["entity"], () => void [bump(turns++), bump(turns++)]),
      rule.given("visibleTo", ["entity"], () => world.query(Count)),
      rule.given("appearance", [Count, "entity"], (counter) => ({ count: counter.get(Count) })),
    ],
  };
}

function patching(entities) {
  let [turns, operations] = [0, 0];
  let receive;
  new Host({ modules: [counters(entities)], seed: 1 }).connect({
    send: (message) => (operations += message.ops?.length ?? 0),
    listen: (receiver) => (receive = receiver),
  });
  receive({ v: 1, type: "start", id: 0 });
  return {
    run(count) {
      for (const last = turns + count; turns < last; turns++) receive({ v: 1, type: "action", id: 1, input: "bump" });
    },
    check: () => assert.equal(operations, 2 * turns),
  };
}

/** The host's whole work for a turn, from the message to its patch, at this size and at 100. */
export function patchAgainstHundred(entities) {
  const sides = [patching(entities), patching(100)];
  const times = measure(...sides.map(({ run }) => run));
  for (const { check } of sides) check();
  return times;
}

/** By the clock, since the wait is the point. The worker's turns include the changes that its supervisor keeps. */
export async function roundTrip(entities, turns) {
  const supervisor = new Supervisor({ spawn: () => new Worker(new URL(import.meta.url), { workerData: entities }) });
  const [near, far] = transportPair();
  new Host({ modules: [counters(entities)], seed: 1 }).connect(far);
  const times = [];
  for (const client of [supervisor.connect(), new Client(near)]) {
    await client.start();
    const samples = [];
    for (const _ of range(turns)) {
      const start = performance.now();
      await client.action("bump");
      samples.push((performance.now() - start) * 1e6);
    }
    assert.equal(
      Object.values(client.view.entities).reduce((sum, { count }) => sum + count, 0),
      2 * turns,
    );
    times.push(median(samples.slice(turns / 2)));
  }
  supervisor.close();
  return times;
}

if (!isMainThread) serveInWorker([counters(workerData)], parentPort);

// The host's whole work for a command in a shared world, from the message in to the last message out.
// Run it after a build: node --expose-gc test/bench/shared.js [PLAYERS] [ROOMS]
import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { container, room, Standard, thing } from "../../dist/lib/standard/index.js";
import { Host } from "../../dist/src/host/index.js";
import { namesFor } from "../worlds/names.js";
import { measure, range } from "./measure.js";

const [PLAYERS = 1000, ROOMS = 100] = process.argv.slice(2).map(Number);
const NAMES = namesFor(10);

const corridor = {
  name: "corridor",
  requires: [Standard],
  world: range(ROOMS).map((at) =>
    room(`room-${at}`, `Room ${at}`, {
      description: "A bare stretch of corridor.",
      exits: at + 1 < ROOMS ? { east: `room-${at + 1}` } : {},
      contains: [container(`box-${at}`, "box"), ...NAMES.map((name, which) => thing(`thing-${which}-${at}`, name))],
    }),
  ),
};

const roundFor = (name) => [`take ${name}`, "look", `x ${name}`, "i", `drop ${name}`, "say hello", "east", "west"];

function crowd(hasView, viewDelay) {
  const host = new Host({ modules: [corridor], seed: 1, shared: true, viewDelay, onFault: assert.fail });
  let [played, done] = [0, 0];
  const players = range(PLAYERS).map((at) => {
    let receive;
    const transport = { send: ({ type }) => (done += type === "done"), listen: (receiver) => (receive = receiver) };
    host.connect(transport, { name: `guest${at}`, hasView: false });
    const play = (input) => receive({ v: 1, type: "action", id: ++played, input });
    for (const _ of range(at % ROOMS)) play("east");
    return { transport, play, round: roundFor(NAMES[Math.floor(at / ROOMS) % NAMES.length]), next: 0 };
  });
  // Views are taken up only now, so that the walk to their rooms is quick.
  for (const [at, { transport }] of players.entries()) host.connect(transport, { name: `guest${at}`, hasView });
  let turn = 0;
  return (count) => {
    for (const last = turn + count; turn < last; turn++) {
      const player = players[(turn * 7919) % PLAYERS];
      player.play(player.round[player.next++ % player.round.length]);
    }
    assert.equal(done, played);
  };
}

function heapMegabytes() {
  globalThis.gc?.();
  return Math.round(process.memoryUsage().heapUsed / 1e6);
}

for (const hasView of [false, true]) {
  const run = crowd(hasView);
  run(8 * PLAYERS);
  const before = heapMegabytes();
  const [nanoseconds] = measure((count) => run(8 * count));
  const figures = `${Math.round(nanoseconds / 8000)} µs a command; heap ${before} MB, then ${heapMegabytes()} MB`;
  console.log(`${PLAYERS} players in ${ROOMS} rooms, ${hasView ? "with" : "without"} views: ${figures}`);
}

// Holding patches back pays only in real time, so here each player gives a command a second.
const SECONDS = 8;
const run = crowd(true, 500);
const [cpu, start] = [process.cpuUsage(), performance.now()];
for (let played = 0; played < SECONDS * PLAYERS; await setTimeout(5)) {
  const due = Math.min(50, Math.floor(((performance.now() - start) * PLAYERS) / 1000) - played);
  run(due);
  played += due;
}
const { user, system } = process.cpuUsage(cpu);
console.log(`With views and a viewDelay of 500: ${Math.round((user + system) / SECONDS / PLAYERS)} µs a command`);

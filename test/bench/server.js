// `rulewright serve` under load: 1,000 players, ten to a room, each typing a command a second, with every reply on disk.
// Alone: node test/bench/server.js [telnet|websocket] [seconds] [players] [shared|crowd|stories|town]
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { move, Room } from "../../dist/lib/standard/index.js";
import { rule, world } from "../../dist/src/index.js";
import { loadGame } from "../../dist/src/node/load.js";
import { serve } from "../../dist/src/server/index.js";

const AIM_MS = 50;
/** The fewest. There is one more for each ten players past 1,000, so that each has a thing of their own. */
const ROOMS = 100;
const SAMPLE_SECONDS = 10;
const KINDS = {
  shared: "in one world",
  crowd: "in one world, a fifth of them in one room and not timed",
  stories: "with a story each",
  town: "spread over the rooms of town",
};
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** Takes each player to their room at the start. To walk there would take longer than the measurement. */
const WARP = {
  name: "warp",
  grammar: { warp: "warp [number]" },
  rules: [
    rule.given("warp", ["entity", "number"], (actor, at) =>
      move(actor, world.query(Room).at(at % world.query(Room).length)),
    ),
  ],
};

/** The server is this process, and the players are another. */
async function run(protocol, seconds, players, kind) {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const liveHeap = () => {
    collect();
    return process.memoryUsage().heapUsed;
  };
  const rooms = Math.max(ROOMS, Math.ceil(players / 10));
  process.env.ROOMS = String(rooms);
  const game = await loadGame(kind === "town" ? "town" : here("../worlds/corridor.ts"));
  const modules = [{ ...WARP, requires: game, story: { shared: kind !== "stories" } }];
  const data = mkdtempSync(join(tmpdir(), "rulewright-bench-"));
  const faults = [];
  // Logging in is not what is measured, so hashes are cheap. Every limit is at its default.
  const server = await serve({
    modules,
    data,
    port: 0,
    telnet: 0,
    seed: 1,
    passwordCost: 16,
    onFault: (fault) => faults.push(fault),
  });
  const port = protocol === "telnet" ? server.telnet : server.port;
  const load = fork(
    here("server-load.js"),
    [JSON.stringify({ protocol, port, seconds, players, rooms, kind, aim: AIM_MS })],
    {
      execArgv: [],
    },
  );
  const died = once(load, "exit").then(() => assert.fail("The players' process ended early."));
  const heard = async () => (await Promise.race([once(load, "message"), died]))[0];
  let sampler;
  try {
    await heard();
    // Collection is forced only outside the timed stretch, which it would stall.
    const heaps = [liveHeap()];
    const resident = [process.memoryUsage.rss()];
    sampler = setInterval(() => resident.push(process.memoryUsage.rss()), SAMPLE_SECONDS * 1000);
    load.send("go");
    await heard();
    const cpu = process.cpuUsage();
    const timings = await heard();
    const { user, system } = process.cpuUsage(cpu);
    heaps.push(liveHeap());
    assert.deepEqual(faults, []);
    return { ...timings, heaps, resident, cpuMs: (user + system) / 1000 / timings.commands };
  } finally {
    clearInterval(sampler);
    load.kill();
    await server.close();
    rmSync(data, { recursive: true });
  }
}

if (process.argv[1] === here("server.js")) {
  // A shorter run may end before the whole heap is collected, which is what makes replies slow.
  const [only, seconds = 120, players = 1000, kind = "shared"] = process.argv.slice(2);
  assert.ok([undefined, "telnet", "websocket"].includes(only), "The protocol is telnet or websocket.");
  assert.ok(kind in KINDS, `The kind is one of: ${Object.keys(KINDS).join(", ")}.`);
  const ms = (time) => `${time.toFixed(2)} ms`;
  const spread = ({ p50, p99, worst, late }) =>
    `p50 ${ms(p50)}, p99 ${ms(p99)}, worst ${ms(worst)}, ${(100 * late).toFixed(2)}% late`;
  const megabytes = (sizes) => `${sizes.map((bytes) => Math.round(bytes / 1e6)).join(", ")} MB`;
  for (const protocol of only ? [only] : ["telnet", "websocket"]) {
    const { commands, replies, views, cpuMs, heaps, resident } = await run(
      protocol,
      Number(seconds),
      Number(players),
      kind,
    );
    console.log(`${protocol}: ${players} players ${KINDS[kind]}, ${commands} commands in ${seconds} s
  from due to answered: ${spread(replies)}; aim ${AIM_MS} ms, ${replies.p99 < AIM_MS ? "met" : "MISSED"}
  from due to shown in the view: ${views ? spread(views) : "there is none"}
  the server's CPU time for a command: ${ms(cpuMs)}
  resident, every ${SAMPLE_SECONDS} s: ${megabytes(resident)}
  live heap, before and after: ${megabytes(heaps)}`);
  }
}

// Rows for each way of using a game, on the corridor: the work, its usual size and unit, and its cost.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { Supervisor } from "../../dist/src/host/index.js";
import { loadGame } from "../../dist/src/node/load.js";
import { createSession, createStoryReducer } from "../../dist/src/story.js";
import { CLI, CORRIDOR, script, timed } from "./commands.js";
import { costOf, range } from "./measure.js";

const EXTREMES = fileURLToPath(new URL("../worlds/extremes.js", import.meta.url));
const LINES = script(10, 10).trim().split("\n");
const count = (text, sign) => text.match(sign)?.length ?? 0;

function corridor(rooms) {
  process.env.ROOMS = rooms;
  return loadGame(CORRIDOR);
}

/** `prepare` is given a session, and gives the work. */
const inSession = (prepare) => async (rooms) => {
  const modules = await corridor(rooms);
  const session = createSession({ modules, seed: 1 });
  assert.equal(session.engine.query("room").length, rooms);
  return costOf(prepare(session, modules));
};

function inTurn(items, work) {
  let at = 0;
  return () => work(items[at++ % items.length]);
}

const typing = (session) => inTurn(LINES, (line) => assert.ok(session.play(line).actions[0].ok));

function undoing(session) {
  return () => {
    assert.ok(session.play("take red ball").actions[0].ok);
    session.play("undo");
  };
}

function saving(session) {
  session.play("take red ball");
  return () => assert.match(session.save(), /"red-ball-0"/);
}

/** Of a game in which every room has been seen. */
function restoring(session) {
  const { length } = session.engine.query("room");
  for (const _ of range(length - 1)) session.play("east");
  const save = session.save();
  return () => assert.match(session.restore(save).text, new RegExp(`Room ${length - 1}\\b`));
}

function reducing(_, modules) {
  const { dispatch, initial } = createStoryReducer({ modules });
  let state = initial;
  return inTurn(["take", "drop"], (type) => {
    const result = dispatch(state, { type, payload: { thing: "red ball" } });
    assert.ok(result.ok);
    state = result.state;
  });
}

const listing = (session) => () =>
  assert.equal(session.legalActions({ all: true }).filter(({ name }) => name === "take").length, 11);

const creating = (_, modules) => () => assert.match(createSession({ modules }).opening.text, /Room 0/);

async function throughWorker(rooms) {
  process.env.ROOMS = rooms;
  const supervisor = new Supervisor({
    spawn: () => new Worker(new URL("wide-worker.js", import.meta.url), { workerData: CORRIDOR }),
  });
  const client = supervisor.connect();
  await client.start();
  const cost = await costOf(inTurn(LINES, async (line) => assert.ok((await client.action(line)).reply.text)));
  supervisor.close();
  return cost;
}

/** `work` is given a way to run the command line in a folder of its own, and gives seconds. */
const inFolder = (work) => (rooms) => {
  const folder = mkdtempSync(join(tmpdir(), "rulewright-bench-"));
  const run = (args, input = "", status = 0) =>
    timed(folder, [process.execPath, CLI, ...args], input, { ROOMS: rooms, XDG_DATA_HOME: folder }, status);
  try {
    return 1e9 * work(run, folder, rooms);
  } finally {
    rmSync(folder, { recursive: true });
  }
};

/** For each line of input, less start-up. */
const piping = (args, cycles, encode = (lines) => lines) =>
  inFolder((run) => {
    const [idle, busy] = [0, cycles].map((length) =>
      run([args[0], CORRIDOR, ...args.slice(1)], encode(script(10, length))),
    );
    assert.ok(count(busy.output, /You take the/g) >= 2 * cycles);
    return (busy.seconds - idle.seconds) / (9 * cycles);
  });

function asMcp(lines) {
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } };
  const calls = lines
    .split("\n")
    .filter(Boolean)
    .map((line, at) => ({ id: at + 1, method: "tools/call", params: { name: "play", arguments: { line } } }));
  return [{ id: 0, method: "initialize", params: hello }, { method: "notifications/initialized" }, ...calls]
    .map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
    .join("");
}

const solving = inFolder((run, folder, rooms) => {
  writeFileSync(
    join(folder, "trail.js"),
    `import { trail } from ${JSON.stringify(EXTREMES)}; export default trail(${rooms});`,
  );
  const { seconds, output } = run(["solve", "trail.js", "--quick", "--json"]);
  assert.equal(JSON.parse(output).walkthrough.length, rooms - 1);
  return seconds;
});

/** A transcript that walks through every room. */
const testing = inFolder((run, folder, rooms) => {
  mkdirSync(join(folder, "transcripts"));
  writeFileSync(
    join(folder, "transcripts/walk.txt"),
    run(["play", CORRIDOR, "--seed", "1"], "east\n".repeat(rooms - 1)).output,
  );
  const { seconds, output } = run(["test", CORRIDOR, "transcripts", "--json"]);
  assert.ok(JSON.parse(output).ok);
  return seconds;
});

/** The rooms' text has a noun that nothing answers to, so the doctor exits with 1. */
const doctoring = inFolder((run, _, rooms) => {
  const { seconds, output } = run(["doctor", CORRIDOR, "--json"], "", 1);
  assert.ok(JSON.parse(output).findings[0].message.includes(`"room-${rooms - 1}"`));
  return seconds;
});

const indexing = inFolder((run, folder, rooms) => {
  const { seconds } = run(["index", CORRIDOR, "--out", "page.html", "--puzzle-time", "0"]);
  assert.ok(readFileSync(join(folder, "page.html"), "utf8").includes(`Room ${rooms - 1}`));
  return seconds;
});

/** The rooms are written out, as an author's are, since the source is what a build works on. */
const building = inFolder((run, folder, rooms) => {
  const world = range(rooms).map((at) => `room("r${at}", "Room ${at}", { contains: [thing("t${at}", "ball")] })`);
  const head = 'import { room, Standard, thing } from "rulewright/lib/standard";';
  writeFileSync(
    join(folder, "game.ts"),
    `${head} export default { name: "long", story: { id: "long" }, requires: [Standard], world: [${world}] };`,
  );
  const { seconds } = run(["build", "game.ts", "--out", "page.html"]);
  assert.ok(readFileSync(join(folder, "page.html"), "utf8").includes(`Room ${rooms - 1}`));
  return seconds;
});

export const INTERFACES = [
  ["library: a new session", inSession(creating)],
  ["library: a line", inSession(typing)],
  ["library: a line and its UNDO", inSession(undoing)],
  ["library: save", inSession(saving)],
  ["library: restore", inSession(restoring)],
  ["library: legal actions", inSession(listing)],
  ["reducer: an action", inSession(reducing)],
  ["worker: a line", throughWorker],
  ["piped play: a line", piping(["play"], 500)],
  ["play --json: a line", piping(["play", "--json"], 500)],
  ["mcp: a line", piping(["mcp"], 200, asMcp)],
  ["solve: a whole process, rooms empty", solving, 3],
  ["test: a whole process", testing],
  ["doctor: a whole process", doctoring],
  ["index: a whole process", indexing],
  ["build: a whole process", building],
].map(([work, cost, rooms = 10]) => [work, rooms, "rooms", cost]);

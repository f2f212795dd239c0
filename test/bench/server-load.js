// The players of server.js. Each command is sent when it is due, answered or not, and timed from then, so stalls count.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout } from "node:timers/promises";
import { WebSocket } from "ws";
import { namesFor } from "../worlds/names.js";
import { range, scattered } from "./measure.js";

const { protocol, port, seconds, players, rooms, kind, aim } = JSON.parse(process.argv[2]);
const THINGS = namesFor(10);
/** Not timed: weighing the heap has just made V8 throw away compiled code. */
const WARMING_SECONDS = 5;
const PATIENCE_MS = 300_000;
const CHANGES_VIEW = /^(take|drop|put|warp|e$|w$)/;
const viewTimes = [];
/** For each player, when each command was due whose effect on their view has yet to come. */
const unshownByPlayer = [];

/** Each gives a function that sends a line. It calls `onAnswer` with the text of each reply, and `onPatch` for each patch. */
const CLIENTS = {
  async telnet(login, onAnswer) {
    const socket = connect({ port, host: "127.0.0.1", noDelay: true }).setEncoding("latin1");
    // It agrees to NAWS, 80 by 24, so that its text is styled and wrapped.
    socket.write(Buffer.of(255, 251, 31, 255, 250, 31, 0, 80, 0, 24, 255, 240));
    socket.write(login.map((line) => `${line}\r\n`).join(""));
    let unread = "";
    socket.on("close", () => assert.fail(`A player was cut off: ${unread}`));
    socket.on("data", (text) => {
      // Only the prompt that ends an answer has a blank line before it.
      const answers = (unread + text).split("\r\n\r\n> ");
      unread = answers.pop();
      for (const answer of answers) onAnswer(answer);
    });
    return (line) => socket.write(`${line}\r\n`);
  },
  async websocket(login, onAnswer, onPatch) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/`);
    let [id, reply, isAnswering] = [0, "", false];
    socket.on("close", () => assert.fail(`A player was cut off: ${reply}`));
    socket.on("message", (data) => {
      const text = String(data);
      assert.ok(!text.includes('"type":"error"'), text);
      if (text.includes('"type":"done"')) onAnswer(reply);
      else if (text.includes('"type":"patch"')) onPatch(isAnswering);
      else if (!text.includes('"id":null')) reply = text;
      isAnswering = !text.includes('"type":"done"') && (isAnswering || reply === text);
    });
    await once(socket, "open");
    for (const line of login) socket.send(line);
    return (input) => socket.send(JSON.stringify({ v: 1, type: "action", id: ++id, input }));
  },
};

/** Lines, each with what its answer must hold. Most are seen by the nine others in the room. */
function roundOf(room, thing) {
  const [out, back, next] = room + 1 < rooms ? ["e", "w", room + 1] : ["w", "e", room - 1];
  return [
    ["look", `Room ${room}`],
    [`take ${thing}`, thing],
    ["say good morning", "morning"],
    ["i", thing],
    [out, `Room ${next}`],
    [back, `Room ${room}`],
    [`put ${thing} in box`, "box"],
    [`x ${thing}`, thing],
    [`take ${thing}`, thing],
    [`drop ${thing}`, thing],
  ];
}

/** Town has too few things to go round, and its rooms have no one way out. */
const townRound = (room) => [
  ["look", ""],
  ["say good morning", "morning"],
  ["i", ""],
  [`warp ${room + 1}`, ""],
  ["x me", ""],
  [`warp ${room}`, ""],
];

async function arrive(at) {
  const awaited = [];
  const unshown = [];
  unshownByPlayer.push(unshown);
  let isShown = false;
  const onPatch = (isAnswering) => {
    isShown ||= isAnswering;
    for (const due of unshown.splice(0)) viewTimes.push(performance.now() - due);
  };
  const send = await CLIENTS[protocol]([`player${at}`, "open sesame"], (answer) => awaited.shift()(answer), onPatch);
  const play = (line, expected, due) =>
    new Promise((resolve) => {
      awaited.push((answer) => {
        assert.ok(answer.replaceAll("\r\n", " ").includes(expected), `"${line}" got: ${answer}`);
        if (due && !isInCrowd && CHANGES_VIEW.test(line)) unshown.push(due);
        if (isShown) onPatch(false);
        isShown = false;
        resolve(performance.now());
      });
      send(line);
    });
  const isInCrowd = kind === "crowd" && at < players / 5;
  const room = rooms - 1 - (isInCrowd ? 0 : Math.floor((at * rooms) / players));
  await play(`warp ${room}`, "");
  if (kind === "town") return { play, round: townRound(room), played: 0 };
  await play("look", `Room ${room}`);
  const round = roundOf(room, THINGS[at % THINGS.length]);
  // A crowd has too few things to go round.
  return {
    play,
    round: isInCrowd ? round.filter(([line]) => /^(look|say .*|e|w)$/.test(line)) : round,
    played: 0,
    isInCrowd,
  };
}

globalThis.setTimeout(() => assert.fail("The server took too long."), seconds * 1000 + PATIENCE_MS);
process.on("disconnect", () => process.exit());

const company = [];
for (let at = 0; at < players; at += 10) {
  company.push(...(await Promise.all(range(Math.min(10, players - at)).map((next) => arrive(at + next)))));
}
const playNext = (player, due) => player.play(...player.round[player.played++ % player.round.length], due);
// Each starts at another place in the round, so that every second has the same mix.
await Promise.all(company.flatMap((player, at) => range(at % 10).map(() => playNext(player))));
process.send("ready");
await once(process, "message");

const order = scattered(players);
const times = [];
const start = performance.now();
for (let count = 0; count < players * (WARMING_SECONDS + seconds); count++) {
  const due = start + (count * 1000) / players;
  while (performance.now() < due) await setTimeout(1);
  const player = company[order[count % players]];
  if (count === players * WARMING_SECONDS) process.send("warm");
  if (count < players * WARMING_SECONDS) void playNext(player);
  else times.push(playNext(player, due).then((answered) => (player.isInCrowd ? [] : answered - due)));
}
const replies = spreadOf((await Promise.all(times)).flat());
for (const due of unshownByPlayer.flat()) viewTimes.push(performance.now() - due);
process.send({ commands: times.length, replies, views: protocol === "websocket" ? spreadOf(viewTimes) : undefined });

function spreadOf(list) {
  const sorted = Float64Array.from(list).sort();
  const percentile = (share) => sorted[Math.ceil(share * sorted.length) - 1];
  return {
    p50: percentile(0.5),
    p99: percentile(0.99),
    worst: percentile(1),
    late: sorted.filter((time) => time >= aim).length / sorted.length,
  };
}

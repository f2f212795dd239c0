// SEEDS sets how many dungeons are checked and played, and COMMANDS how many random commands are typed.
import { readFileSync } from "node:fs";
import { createSession, move, outermost, Room, replay, route, thePlayer, waysFrom } from "rulewright/lib/standard";
import { Terrain } from "rulewright/lib/terrain";
import { statusOf } from "rulewright/lib/vocabulary";
import { expect, test } from "vitest";
import { Furnishings } from "../../game/delve/furnishings.ts";
import Delve from "../../game/delve/index.ts";
import { HauntedMirror, Whispered } from "../../game/delve/mirror.ts";
import { rulewright } from "../cli/support.ts";
import { commandsFor } from "./commands.ts";
import { playWell } from "./delve-bot.ts";

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 20) }, (_, at) => at + 1);
const COMMANDS = Number(process.env.COMMANDS ?? 4000);
const VERBS = ["attack", "drink", "dip", "zap", "throwAt", "offer", "pray", "read", "wear", "take", "go"];
const WON = "You have brought back the morning";

const start = (seed, game = Delve) => createSession({ modules: [game], seed });
const stateOf = (session) => JSON.stringify(session.engine.snapshot());
const winsOf = (options) => SEEDS.filter((seed) => playWell(start(seed), options).at(-1).ended === WON).length;

test("a seed always digs the same dungeon, and no two dig alike", () => {
  const dungeonOf = (seed) => JSON.stringify(start(seed).engine.snapshot().entities);
  expect(dungeonOf(1)).toBe(dungeonOf(1));
  expect(new Set(SEEDS.map(dungeonOf)).size).toBe(SEEDS.length);
});

test("every room can be reached and left, with lava only in a dead end that no ice leads to", () => {
  for (const seed of SEEDS) {
    const { engine, opening } = start(seed);
    expect(opening.failure).toBeFalsy();
    engine.transact(() => {
      const surface = engine.require("surface");
      const isLava = (room) => room.maybe(Terrain) === "lava";
      expect(engine.query(Room)).toHaveLength(22);
      for (const room of engine.query(Room)) {
        expect(route(surface, room, ({ to }) => to === room || !isLava(to))).toBeDefined();
        expect(route(room, surface, ({ to }) => !isLava(to))).toBeDefined();
        if (isLava(room)) expect(waysFrom(room).map(({ to }) => to.maybe(Terrain) === "ice")).toEqual([false]);
      }
      for (const id of ["sword", "bell", "tankard"]) expect(isLava(outermost(engine.require(id)))).toBe(false);
    });
  }
});

test("a careful player wins most dungeons, and far fewer without the silver sword", () => {
  const [armed, unarmed] = [winsOf(), winsOf({ skipsSword: true })];
  if (process.env.SEEDS) console.log({ seeds: SEEDS.length, armed, unarmed });
  expect(armed).toBeGreaterThan(SEEDS.length * 0.6);
  expect(unarmed).toBeLessThan(armed * 0.7);
}, 600_000);

test("the recorded transcript is of a win", () => {
  expect(readFileSync(new URL("../../game/delve/transcripts/won.txt", import.meta.url), "utf8")).toContain(WON);
});

test("the bell lays the dead, and the gold makes up the full score", () => {
  const session = start(1);
  const { engine } = session;
  for (let left = 400; left > 0; left--) if (playWell(session, { limit: 1 })[0].text.includes("dead monk")) break;
  engine.transact(() => move(engine.require("reliquary"), thePlayer(), "carried"));
  expect(session.play("ring bell").text).toContain("The dead monk dies.");
  expect(playWell(session).at(-1).text).toContain("100 out of 100");
});

test("the map shows only what has been explored, and takes no time", () => {
  const session = start(1);
  session.play("down");
  const { status } = session;
  expect(session.play("map").text.match(/\[.\]/g)).toEqual(["[@]"]);
  expect(session.status).toEqual(status);
  expect(status).toMatchObject({ left: expect.stringMatching(/^Health 20\/20 /), right: "Depth 1, turn 2" });
});

function beforeMirror() {
  const session = start(1);
  const { engine } = session;
  const mirror = engine.query().find(({ id }) => id.startsWith("mirror"));
  engine.transact(() => move(mirror, engine.require("surface")));
  const unease = () => engine.transact(() => statusOf(thePlayer(), "uneasy"));
  return { session, mirror, unease };
}

test("listening to the mirror brings twenty turns of unease", () => {
  const { session, mirror, unease } = beforeMirror();
  expect(session.play("listen to mirror").text).toContain("asks you not to turn round");
  expect(session.engine.facts(Whispered)).toMatchObject([{ data: { actor: "player", mirror: mirror.id } }]);
  expect(session.status.left).toContain("uneasy");
  for (let turn = 2; turn < 20; turn++) session.play("wait");
  expect(unease()).toBeDefined();
  session.play("wait");
  expect(unease()).toBeUndefined();
});

test("a broken mirror is silent", () => {
  const { session, unease } = beforeMirror();
  session.play("break mirror");
  expect(session.play("listen to mirror").text).toBe("You hear nothing of note.");
  expect(unease()).toBeUndefined();
});

test("the game is whole without the mirror", () => {
  const plain = { ...Delve, requires: Delve.requires.filter((module) => module !== HauntedMirror) };
  const { engine } = start(1, plain);
  expect(engine.odds(Furnishings, engine.require("room-1-0")).map(({ id }) => id)).not.toContain("mirror");
  expect(SEEDS.some((seed) => playWell(start(seed, plain)).at(-1).ended === WON)).toBe(true);
});

test("a save restored over another dungeon carries on identically", () => {
  const [first, second] = [start(1), start(2)];
  playWell(first, { limit: 40 });
  second.restore(first.save());
  expect(playWell(second).map(({ text }) => text)).toEqual(playWell(first).map(({ text }) => text));
  expect(stateOf(second)).toBe(stateOf(first));
});

test("undo takes back a death, and restart digs the same dungeon again", () => {
  const session = SEEDS.map((seed) => start(seed)).find(
    (one) => playWell(one, { skipsSword: true }).at(-1).ended === "You have died",
  );
  expect(session.play("undo").ended).toBeNull();
  session.play("restart");
  expect(stateOf(session)).toBe(stateOf(start(session.seed)));
});

test("a replay in a new process gives the same bytes", () => {
  const lines = playWell(start(1)).map(({ input }) => input);
  const play = () => rulewright(["play", "delve", "--seed", "1", "--json"], lines.join("\n")).stdout;
  const output = play();
  const texts = output
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).text);
  expect(texts).toEqual(replay({ modules: [Delve], seed: 1 }, lines).map(({ text }) => text));
  expect(play()).toBe(output);
});

// A random walk from the surface seldom gets deep, so the bot first takes each game some way in.
test(
  "random commands at every depth reach the libraries' verbs, with no engine failure",
  () => {
    const done = {};
    let [typed, games, deaths] = [0, 0, 0];
    while (typed < COMMANDS) {
      const session = start(++games);
      let reply = playWell(session, { limit: 1 + ((games * 17) % 90) }).at(-1);
      const nextLine = commandsFor(session, games);
      const lines = [];
      for (; lines.length < 200 && typed < COMMANDS && reply.ended === null; typed++) {
        // Chance alone seldom pairs a library's verb with the right things, and a corpse is seldom at an altar for long.
        const unreached = typed % 4 === 2 ? VERBS.filter((verb) => !done[verb]) : [];
        const verbs = typed % 4 === 0 ? [VERBS[(typed / 4) % VERBS.length]] : unreached;
        const aimed = verbs.flatMap((type) => session.legalActions({ type }));
        lines.push(aimed[(typed % 997) % aimed.length]?.line ?? nextLine(reply));
        reply = session.play(lines.at(-1));
        if (reply.failure) expect.fail(`${reply.failure.message}\nIn game ${games}: ${JSON.stringify(lines)}`);
        for (const { name, ok } of reply.actions) if (ok) done[name] = (done[name] ?? 0) + 1;
      }
      if (reply.ended === "You have died") deaths++;
    }
    if (process.env.COMMANDS) console.log(JSON.stringify({ typed, games, deaths, done }));
    expect(Object.keys(done)).toEqual(expect.arrayContaining(VERBS));
  },
  60_000 + COMMANDS * 10,
);

import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { RedisDriver } from "@colyseus/redis-driver";
import { expect, test } from "vitest";
import { keepNoting, LEDGER, logIn, ROOT, serving, start } from "../server/store-process.ts";
import { numbersIn, temporaryFolder, textOf } from "../server/store-support.ts";
import { freePort } from "./programs.ts";

const MEMBER = `
  import { serveCluster } from "rulewright/colyseus";
  import { loadGame } from "rulewright/tools";
  const [game, options] = process.argv.slice(1);
  const server = await serveCluster({
    modules: await loadGame(game),
    port: 0,
    passwordCost: 16,
    limits: { idleSeconds: 600 },
    worldOf: (name) => ({ Zoe: "annex", Ruth: "ruin" })[name] ?? "main",
    ...JSON.parse(options),
  });
  process.once("SIGTERM", () => server.close());
  console.log(server.url);`;

const startMember = ({ game = LEDGER, ...options }) =>
  start([process.execPath, "--input-type=module", "-e", MEMBER, game, JSON.stringify(options)]);

/** Redis and two processes. */
async function cluster(more = {}) {
  const [data, port] = [temporaryFolder(), await freePort()];
  const flags = ["--bind", "127.0.0.1", "--port", String(port), "--save", "", "--dir", temporaryFolder()];
  const startRedis = () => start(["redis-server", ...flags], /Ready to accept/);
  const redisServer = await startRedis();
  const redis = `redis://127.0.0.1:${port}`;
  const add = async () => {
    const [peerPort, telnet] = [await freePort(), await freePort()];
    return { ...(await startMember({ data, redis, peerPort, telnet, ...more })), peerPort, telnet };
  };
  const members = await Promise.all([add(), add()]);
  /** For each room that is listed, its process's port for peers. */
  const owners = async () => {
    const driver = new RedisDriver(redis);
    const rooms = await driver.query({}).finally(() => driver.shutdown());
    return rooms.map(({ publicAddress }) => Number(publicAddress.split(":")[1]));
  };
  return { data, members, owners, redisServer, startRedis };
}

/** Ann plays through the process that has the world, and Bob through the other. */
async function inPlay() {
  const all = await cluster();
  const players = await Promise.all(all.members.map((member, at) => logIn(member, ["Cy", "Di"][at])));
  const ports = await all.owners();
  expect(ports).toHaveLength(1);
  const owner = all.members.find(({ peerPort }) => peerPort === ports[0]);
  const other = all.members.find((member) => member !== owner);
  const [ann, bob] = [await logIn(owner, "Ann"), await logIn(other, "Bob")];
  const notes = { sent: 0, acknowledged: [] };
  const playing = [ann, bob].map((player) => keepNoting(player, notes));
  await expect.poll(() => notes.acknowledged.length).toBeGreaterThan(20);
  return { ...all, owner, other, ann, bob, notes, playing, idle: players[all.members.indexOf(owner)] };
}

async function expectAllKept(player, { acknowledged }): Promise<void> {
  const ledger = numbersIn(await player.play("ledger"));
  expect(acknowledged.filter((number) => !ledger.includes(number))).toEqual([]);
  expect(new Set(ledger).size).toBe(ledger.length);
}

test("one world is joined through either process, with the same accounts, limits and protocols", async () => {
  const { members, owners, data } = await cluster();
  const [one, two] = members;
  const [ann, bob] = await Promise.all([logIn(one, "Ann"), logIn(two, "Bob")]);
  expect(await owners()).toHaveLength(1);
  await ann.play("say ça va 🙂");
  await expect.poll(() => textOf(bob.heard)).toMatch(/Ann says.*ça va 🙂/);
  void bob.play("x".repeat(5000));
  await expect.poll(() => textOf(bob.heard)).toContain("The limit is 4096 bytes");

  let screen = "";
  const telnet = connect(two.telnet, "127.0.0.1").on("data", (chunk) => (screen += chunk));
  telnet.end(`Cy\r\na password\r\n${"\\".repeat(4096)}\r\nnote 7\r\n`);
  await once(telnet, "close");
  expect(screen).toContain("Noted 7.");

  expect((await logIn(two, "Ann", "not hers")).heard.at(-1).problem).toContain("wrong password");
  expect(numbersIn(await (await logIn(two, "Ann")).play("ledger"))).toEqual([7]);
  await ann.closed;
  expect(textOf(ann.heard)).toContain("logged in from somewhere else");

  const matchmaking = `http://127.0.0.1:${one.peerPort}/matchmake/joinOrCreate/shared-ledger`;
  expect((await fetch(matchmaking, { method: "POST", body: '{"world":"main"}' })).status).toBe(404);
  await expect(start(serving(data))).rejects.toThrow("Another server is using");
  expect(members.map((member) => member.output().trim().split("\n").length)).toEqual([1, 1]);
});

test("shared worlds are apart, and one that is damaged is reported and harms no other", async () => {
  const { members, data } = await cluster();
  mkdirSync(join(data, "worlds/ruin"), { recursive: true });
  writeFileSync(join(data, "worlds/ruin/1.world"), "rubble\n");
  const [ann, zoe, ruth] = await Promise.all(["Ann", "Zoe", "Ruth"].map((name) => logIn(members[0], name)));
  await ann.play("note 1");
  expect(numbersIn(await zoe.play("ledger"))).toEqual([]);
  expect(textOf(ruth.heard)).toContain("could not let you in");
  await expect.poll(members[0].output).toMatch(/StoreError: .*1.world is damaged at line 1/);
});

test("private worlds spread over the processes, and each is reached through either", async () => {
  const { members, owners } = await cluster({ private: true });
  const names = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"];
  for (const [at, name] of names.entries()) await (await logIn(members[0], name)).play(`note ${at}`);
  expect(new Set(await owners())).toEqual(new Set(members.map(({ peerPort }) => peerPort)));
  for (const [at, name] of names.entries()) {
    expect(numbersIn(await (await logIn(members[1], name)).play("ledger"))).toEqual([at]);
  }
});

test("a party's members may be in different processes, and it outlasts either", async () => {
  const { members, owners } = await cluster({ private: true });
  const ann = await logIn(members[0], "Ann");
  const [port] = await owners();
  const bob = await logIn(members[1], "Bob");
  await bob.play("note 1");
  await ann.play("/invite Bob");
  await expect.poll(() => textOf(bob.heard)).toContain("Ann invites you");
  expect(await bob.play("/join Ann")).toContain("Here now: Ann, Bob.");
  await bob.play("note 2");
  await ann.play("note 3");
  await expect.poll(() => bob.heard).toContainEqual({ v: 1, type: "typed", by: "Ann", input: "note 3" });

  await members.find(({ peerPort }) => peerPort === port).kill();
  const other = members.find(({ peerPort }) => peerPort !== port);
  const back = await logIn(other, "Bob");
  expect(numbersIn(await back.play("ledger"))).toEqual([2, 3]);
  await (await logIn(other, "Ann")).play("/remove Bob");
  await expect.poll(() => textOf(back.heard)).toContain("Ann has removed you");
  expect(numbersIn(await back.play("ledger"))).toEqual([1]);
});

test("a guest who leaves from another process gives their seat to a bot at once", async () => {
  const { members } = await cluster({ game: "frontier" });
  const [ann, bob] = [await logIn(members[0], "Ann"), await logIn(members[1], "Bob")];
  await ann.play("/invite Bob");
  await bob.play("/join Ann");
  await ann.play("end");
  await bob.play("/leave");
  await expect.poll(() => textOf(ann.heard)).toContain("Turn 2 of 40");
});

test.each(["SIGKILL", "SIGTERM"] as const)("after %s of its process, a world reopens in the other", async (signal) => {
  const { owner, other, owners, bob, notes, playing } = await inPlay();
  expect(await owner.kill(signal)).toBe(signal === "SIGTERM" ? 0 : null);
  await Promise.all(playing);
  expect(textOf(bob.heard)).toContain("connect again");
  const [again] = await Promise.all(["Ann", "Bob", "Cy"].map((name) => logIn(other, name)));
  await expectAllKept(again, notes);
  expect(await owners()).toEqual([other.peerPort]);
});

test("a process that is paused and then wakes acknowledges nothing more of a world that has moved", async () => {
  const { owner, other, owners, ann, idle, notes, playing } = await inPlay();
  owner.child.kill("SIGSTOP");
  await playing[1];
  const bob = await logIn(other, "Bob");
  await expectAllKept(bob, notes);
  expect(await bob.play("note 100000")).toContain("Noted");
  const stale = idle.play("note 100001");

  owner.child.kill("SIGCONT");
  expect(await stale).not.toContain("100001");
  await Promise.all([ann.closed, idle.closed]);
  const again = await logIn(owner, "Ann");
  await expectAllKept(again, { acknowledged: [...notes.acknowledged, 100000] });
  expect(await bob.play("ledger")).not.toContain("100001");
  await expect.poll(owners).toEqual([other.peerPort]);
});

test("play goes on while Redis is down, and nothing is lost when it comes back empty", async () => {
  const { members, redisServer, startRedis } = await cluster();
  const players = await Promise.all(members.map((member, at) => logIn(member, ["Ann", "Bob"][at])));
  await redisServer.kill();
  await setTimeout(1500);
  for (const [at, player] of players.entries()) expect(await player.play(`note ${at}`)).toContain("Noted");
  await startRedis();
  for (const member of members) await expectAllKept(await logIn(member, "Cy"), { acknowledged: [0, 1] });
});

test("the manual's example starts, and serves its game", async () => {
  const port = String(await freePort());
  await start(["redis-server", "--bind", "127.0.0.1", "--port", port, "--dir", temporaryFolder()], /Ready to accept/);
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/reference/colyseus.md"), "utf8"));
  const program = example.replace("6379", port).replace('"./data"', JSON.stringify(temporaryFolder()));
  const member = await start([process.execPath, "--input-type=module", "-e", program, "cluster.mjs", "0"]);
  expect(await (await logIn(member, "Ann")).play("look")).not.toBe("");
});

test("a process that cannot reach Redis says so, and does not start", async () => {
  const redis = `redis://127.0.0.1:${await freePort()}`;
  await expect(startMember({ data: temporaryFolder(), redis })).rejects.toThrow(
    /Redis at .* cannot be used.*ECONNREFUSED/,
  );
});

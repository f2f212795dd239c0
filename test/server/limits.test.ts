import { once } from "node:events";
import { readFileSync } from "node:fs";
import { rule, say } from "rulewright";
import { DEFAULT_LIMITS } from "rulewright/server";
import { expect, test } from "vitest";
import { browse, dial, from, HALL, PASSWORD, player, script, start } from "./support.ts";

/** A server with a player on it, who must still be able to play when the test calls `isUnharmed`. */
async function withBystander(options) {
  const server = await start(options);
  const bystander = dial(server, "Zoe", PASSWORD, "e");
  await bystander.sees("Yard");
  const isUnharmed = () => {
    bystander.type("say xyzzyx");
    return bystander.sees("xyzzyx");
  };
  return { server, isUnharmed };
}

test("a long line is refused in its turn, and play goes on", async () => {
  const server = await start();
  const lines = ["take coin", "x".repeat(5000), "e"];
  expect(await script(server, "Ann", PASSWORD, ...lines)).toMatch(/take.*The limit is 4096 bytes.*Yard/is);
  const bob = await browse(server, {}, "Bob", PASSWORD, ...lines);
  await bob.sees("The limit is 4096 bytes");
  await bob.sees("Yard");
  expect(await script(server, "x".repeat(5000))).toContain("The limit is 4096 bytes");
});

test("a pasted walkthrough is played to its end, and past the burst it is paced", async () => {
  const walk = Array.from({ length: 255 }, () => ["e", "w"]).flat();
  expect((await script(await start(), "Ann", PASSWORD, ...walk)).match(/Yard/g)).toHaveLength(255);
  const slow = await start({ limits: { lineBurst: 3, linesPerSecond: 0.001 } });
  const ann = dial(slow, "Ann", PASSWORD, "e", "say xyzzyx");
  await ann.sees("Yard");
  await player(slow, "Bob");
  await slow.close();
  expect(await ann.closed).not.toContain("xyzzyx");
});

test("a flood of lines, or of bytes that make none, ends that connection alone", async () => {
  const { server, isUnharmed } = await withBystander({});
  const [ann, bob] = [await player(server, "Ann"), await player(server, "Bob")];
  ann.type(...Array(3000).fill("z"));
  bob.socket.write("x".repeat(1_000_000));
  expect(await ann.closed).toContain("No more than 2000 lines");
  expect(await bob.closed).toContain("32768 bytes a second");
  expect(await (await browse(server, {}, ...Array(100).fill(" ".repeat(4000)))).closed).toContain("too fast");
  await isUnharmed();
});

test("connections are limited in all, and while logging in, and a place is freed when one ends", async () => {
  const { server, isUnharmed } = await withBystander({ limits: { connections: 3, arrivals: 1 } });
  const ann = dial(server);
  await ann.sees("name?");
  expect(await dial(server).closed).toContain("Too many players are logging in");
  ann.type("Ann", PASSWORD);
  await ann.sees("Hall\r\nA long");
  await player(server, "Bob");
  expect(await dial(server).closed).toContain("The server is full");
  expect(await (await browse(server)).closed).toContain("The server is full");
  ann.type("quit");
  await ann.closed;
  await player(server, "Cyd");
  await isUnharmed();
});

test("connections that have not said what they are have a limit of their own", async () => {
  const server = await start({ limits: { connections: 1 } });
  const ann = await player(server, "Ann");
  await once(dial({ telnet: server.port }).socket, "connect");
  expect(await dial({ telnet: server.port }, "GET / HTTP/1.1", "Host: localhost", "").closed).toMatch(/503.*is full/s);
  ann.type("e");
  await ann.sees("Yard");
});

test.each([
  [true, "closed"],
  ["127.0.0.1", "closed"],
  ["192.0.2.200", "login"],
  [undefined, "login"],
])("with trustProxy %s, a forwarded address's second connection gets %s", async (trustProxy, type) => {
  const server = await start({ trustProxy, limits: { connectionsPerAddress: 1 } });
  const firstMessage = async (address) => {
    const { messages, sees } = await browse(server, from(address));
    await sees("type");
    return messages[0].type;
  };
  expect([await firstMessage("192.0.2.1"), await firstMessage("192.0.2.2")]).toEqual(["login", "login"]);
  expect(await firstMessage("192.0.2.3, 192.0.2.1")).toBe(type);
});

test("one who does not log in, or does not answer a ping, is dropped", async () => {
  expect(await dial(await start({ limits: { loginSeconds: 0.05 } }), "Ann").closed).toContain("did not log in");
  const server = await start({ limits: { probeSeconds: 0.05 } });
  expect(await (await browse(server, { autoPong: false })).closed).toContain("stopped answering");
});

test("a reader that falls behind is dropped", async () => {
  const rules = [rule.given("chant", ["entity"], () => say("la".repeat(50_000)))];
  const noisy = { name: "noisy", requires: [HALL], grammar: { chant: "chant" }, rules };
  const server = await start({ modules: [noisy], limits: { backlogBytes: 200_000 } });
  const [bob, ann] = [await player(server, "Bob"), await player(server, "Ann")];
  const seen = ann.text().length;
  bob.socket.pause();
  bob.type(...Array(400).fill("chant"));
  await expect.poll(() => ann.text().slice(seen), { timeout: 30_000 }).toContain("Bob");
  bob.socket.resume();
  expect((await bob.closed).slice(-200)).toContain("reading too slowly");
});

test("the manual gives every limit and its default", () => {
  const manual = readFileSync(new URL("../../docs/reference/hosting.md", import.meta.url), "utf8");
  for (const [name, value] of Object.entries(DEFAULT_LIMITS)) {
    expect(manual).toMatch(new RegExp(`\`${name}\` +\\| +${value.toLocaleString("en")} `));
  }
});

import { readdirSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, test } from "vitest";
import { browse, dial, PASSWORD, player, script, start, temporaryFolder } from "./support.ts";

test("a WebSocket logs in by lines, and then speaks the host's protocol or plain lines", async () => {
  const action = JSON.stringify({ v: 1, type: "action", id: 7, input: "take coin" });
  const { messages, sees } = await browse(await start(), {}, "Ann", '{"a password"', action, '{"broken', "e\ni");
  await sees("You have");
  expect(messages.slice(0, 4)).toMatchObject([
    { v: 1, type: "login", step: "name" },
    { type: "login", step: "newPassword", name: "Ann" },
    { type: "login", step: "in", name: "Ann", isShared: true },
    { type: "snapshot" },
  ]);
  const answers = messages.filter(({ type }) => type === "done" || type === "error");
  expect(answers.slice(0, 3)).toMatchObject([{ type: "done", id: 7 }, { code: "BAD_MESSAGE" }, { id: 0 }]);
});

test("of two who choose one new name at once, one has it", async () => {
  const server = await start();
  const rivals = [dial(server, "Ann"), dial(server, "ann")];
  for (const rival of rivals) await rival.sees("is new here");
  for (const [at, rival] of rivals.entries()) rival.socket.end(`password ${at}\n`);
  const told = await Promise.all(rivals.map(({ closed }) => closed));
  expect(told.map((text) => text.match(/Welcome|just taken/)?.[0]).sort()).toEqual(["Welcome", "just taken"]);
});

test.each([false, true])("a second login takes the character over and tells the first (private: %s)", async (is) => {
  const server = await start({ private: is });
  const first = dial(server, "Ann", PASSWORD, "take coin", "e");
  await first.sees("Yard");
  const second = await browse(server, {}, "ann", PASSWORD, "i");
  expect(await first.closed).toContain("logged in from somewhere else");
  await second.sees("You have");
  expect(await script(server, "Ann", PASSWORD, "drop coin")).toMatch(/Yard.*coin down/s);
  expect(await second.closed).toContain("somewhere else");
});

test("a shutdown tells everyone, and frees the folder for a server that goes on from there", async () => {
  const data = temporaryFolder();
  const server = await start({ data });
  const ann = dial(server, "Ann", PASSWORD, "take coin", "e");
  await ann.sees("Yard");
  const [bob, stranger] = [await browse(server, {}, "Bob", PASSWORD), dial(server)];
  await Promise.all([bob.sees("Hall"), stranger.sees("name?")]);
  await expect(start({ data })).rejects.toThrow("Another server");
  await server.close();
  for (const { closed } of [ann, bob, stranger]) expect(await closed).toContain("shutting down");
  expect(await script(await start({ data }), "Ann", PASSWORD, "i")).toMatch(/Yard.*coin/s);
});

test("a server that cannot listen says so, and leaves its folder free", async () => {
  const [data, { port }] = [temporaryFolder(), await start()];
  await expect(start({ data, telnet: port })).rejects.toThrow(/could not be served.*EADDRINUSE/);
  await expect(start({ data, origins: ["game.example"] })).rejects.toThrow("is not an origin");
  await expect(start({ data, host: "" })).rejects.toThrow("host is empty");
  await expect(start({ data, trustProxy: "yes" })).rejects.toThrow("not an IP address");
  await expect(start({ data, limits: { conections: 1 } })).rejects.toThrow('"connections"');
  await start({ data });
});

test("private worlds are apart, can be undone, and are closed when idle and opened again", async () => {
  const server = await start({ private: true, limits: { idleSeconds: 0.01 } });
  expect(await script(server, "Ann", PASSWORD, "take coin", "take red", "undo")).not.toContain("Bob");
  expect(await script(server, "Bob", PASSWORD, "take coin", "i")).toMatch(/You have.*coin/s);
  const folder = join(server.data, "worlds", "private-ann");
  const before = readdirSync(folder).join();
  // A world that is opened again is written under a new name.
  const reopened = async () => {
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect(await script(server, "Ann", PASSWORD, "i")).toMatch(/You have(?!.*ball).*coin/s);
    return readdirSync(folder).join();
  };
  await expect.poll(reopened, { timeout: 20_000 }).not.toBe(before);
});

test("a damaged account keeps out its player alone, and is reported", async () => {
  const faults = [];
  const server = await start({ onFault: (error) => faults.push(String(error)) });
  await script(server, "Ann", PASSWORD);
  writeFileSync(join(server.data, "accounts", "ann.json"), "");
  expect(await script(server, "Ann", PASSWORD)).toContain("could not let you in");
  expect(faults).toEqual([expect.stringContaining("ann.json")]);
  await player(server, "Bob");
});

test("the page and its socket are for the server's own names and origins", async () => {
  const server = await start({ origins: ["https://game.example/play/"] });
  const own = `127.0.0.1:${server.port}`;
  const statusFor = (host) =>
    new Promise((resolve) => get(server.url, { headers: { host } }, (answer) => resolve(answer.resume().statusCode)));
  expect(await Promise.all([own, "game.example", "other.example"].map(statusFor))).toEqual([200, 200, 403]);
  const tryFrom = ([origin, host]) => browse(server, { origin, headers: { host } }).then(() => "in", String);
  const friends = [
    [`http://${own}`, own],
    ["https://game.example", own],
    ["https://game.example", "game.example"],
  ];
  for (const pair of friends) expect(await tryFrom(pair)).toBe("in");
  const strangers = [
    ["null", own],
    ["http://127.0.0.1:1", own],
    ["http://game.example", "game.example"],
    ["http://other.example", "other.example"],
    [undefined, "other.example"],
  ];
  for (const pair of strangers) expect(await tryFrom(pair)).toContain("403");
});

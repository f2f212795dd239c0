import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { build } from "esbuild";
import { Supervisor } from "rulewright/host";
import { createSession } from "rulewright/story";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Fog, Gold } from "./fog.ts";
import { hosted, next, tapped, things } from "./hosting.ts";

const folder = mkdtempSync(join(tmpdir(), "rulewright-host-"));
const outfile = join(folder, "worker.cjs");
beforeAll(async () => {
  const entryPoints = [join(import.meta.dirname, "fog-worker.ts")];
  const tsconfig = join(import.meta.dirname, "../../tsconfig.json");
  await build({ entryPoints, outfile, tsconfig, bundle: true, platform: "node", target: "node20" });
});
afterAll(() => rmSync(folder, { recursive: true }));

const thread = () => new Worker(outfile, { workerData: { isWeb: false } });

/** A real thread that shows only what a browser's Worker has. */
function webWorker() {
  const worker = new Worker(outfile, { workerData: { isWeb: true } });
  return {
    postMessage: (message) => worker.postMessage(message),
    addEventListener: (type, listener) => worker.on(type, (data) => listener({ data, message: data?.message })),
    terminate: () => worker.terminate(),
  };
}

function supervised(spawn, options = {}) {
  const supervisor = new Supervisor({ spawn, seed: 1, onFault() {}, ...options });
  onTestFinished(() => supervisor.close());
  return supervisor;
}

const WORKERS = [
  ["worker_threads", thread],
  ["a Web Worker", webWorker],
];

describe.each([
  ["in-process", (options) => hosted({ aiTimeout: 30, ...options })],
  ...WORKERS.map(([name, spawn]) => [name, (options) => supervised(spawn, options)]),
])("%s", (_, open) => {
  async function started(options = {}, blue = {}) {
    const owner = open(options);
    const seats = { red: tapped(owner.openChannel()), blue: tapped(owner.openChannel(blue)) };
    await seats.red.client.start();
    await seats.blue.client.getOptions();
    return { ...seats, owner };
  }

  test("options are checked, set before the start, and kept by a restart", async () => {
    const { client, send, of } = tapped(open({}).openChannel());
    expect((await client.action("dig")).error.code).toBe("NOT_STARTED");
    await client.getOptions();
    expect(client.options.range).toMatchObject({ value: 1, schema: { type: "integer", default: 1 } });
    expect((await client.setOption("rnage", 2)).error.message).toMatch(/no option "rnage".*range/);
    expect((await client.setOptions({ range: -1 })).error.code).toBe("BAD_OPTION");
    await client.setOptions({ range: 2 });
    await client.setOption("range", 5);
    expect((await client.start()).reply.spans[0]).toEqual({ text: "Fog", styles: ["heading"] });
    expect((await client.setOption("range", 0)).error.code).toBe("ALREADY_STARTED");
    await client.action("dig");
    await client.restart();
    expect(of("restart")).toHaveLength(1);
    await send("PLACE", { name: "pawn", at: 5 });
    expect(things(client.view)).toEqual([
      { gold: 0, cheers: 0 },
      { name: "pawn", at: 5 },
    ]);
  });

  test("a restart cannot set an option that has no bounds", async () => {
    const { client } = (await started()).red;
    await client.getOptions();
    expect(client.options.range.schema.readOnly).toBe(true);
    expect((await client.restart({ range: 1e9 })).error.message).toContain('"range" has no bounds');
  });

  test("a bad message or version gets an error, and the game goes on", async () => {
    const { red } = await started();
    const bad = [
      null,
      { v: 2, type: "quit", id: 90 },
      { v: 1, type: "dance", id: 91 },
      { v: 1, type: "action", id: 92 },
    ];
    for (const message of bad) red.transport.send(message);
    await vi.waitFor(() => expect(red.of("error")).toHaveLength(4));
    expect(red.of("error")).toMatchObject([
      { id: null, code: "BAD_MESSAGE" },
      { id: 90, code: "BAD_VERSION", message: expect.stringMatching(/version 2.*version 1/) },
      { id: 91, code: "BAD_MESSAGE", message: expect.stringContaining('"type"') },
      { id: 92, code: "BAD_MESSAGE", message: expect.stringContaining('"input"') },
    ]);
    expect((await red.send("WALK", { to: "far" })).error.message).toContain("payload.to");
    expect(await red.say("dig")).toBe("You dig.");
    expect(await red.say('{"type":"dig"}')).toBe("You dig.");
    expect(red.client.view.status.right).toBe("2 gold");
  });

  test("a cheat needs the host's leave, and is a transaction", async () => {
    const strict = await started();
    expect((await strict.red.client.cheat("GrantGold", { amount: 5 })).error.code).toBe("NOT_ALLOWED");
    expect(strict.blue.client.cheats).toEqual({});
    const { client } = (await started({ cheats: true })).blue;
    expect(Object.keys(client.cheats)).toEqual(["GrantGold"]);
    await client.cheat("GrantGold", { amount: 5 });
    expect((await client.cheat("GrantGold", { amount: 500 })).reply.text).toBe("Too greedy.");
    expect((await client.cheat("GrantGold", { amount: "x" })).error.code).toBe("BAD_ACTION");
    expect(client.view.status.right).toBe("5 gold");
  });

  test("a negotiation goes to and fro, and shows nothing until it is over", async () => {
    const { red, blue } = await started();
    const asked = next(blue.client, "choice");
    await red.say("haggle\naccept");
    expect(await asked).toMatchObject({ prompt: "Take 1?", choices: ["accept", "decline"] });
    expect(await red.say("accept")).toBe("BUSY");
    expect((await red.client.choose(0)).error.code).toBe("BAD_CHOICE");
    expect((await blue.client.choose(7)).error.code).toBe("BAD_CHOICE");
    expect(await blue.say("dig")).toMatch(/^Take 1/);
    await blue.client.choose("decline");
    await red.say("yes");
    await blue.client.getOptions();
    expect(blue.client.choice.prompt).toBe("Take 2?");
    expect([...blue.of("patch"), ...blue.of("notification")]).toEqual([]);
    const agreed = next(red.client, "reply");
    await blue.client.choose(0);
    expect((await agreed).text).toBe("Agreed at 2.");
    expect(blue.of("notification").map(({ text }) => text)).toEqual(["You were offered 1.", "You were offered 2."]);
    expect([blue.client.view.status.right, blue.client.choice]).toEqual(["2 gold", undefined]);
    expect(JSON.stringify(red.messages)).not.toContain("Take");
    expect(JSON.stringify(blue.messages)).not.toMatch(/Go on|Agreed/);
  });

  test("a silent AI times out to the last choice", async () => {
    const { red, blue } = await started({}, { isAi: true });
    const asked = next(red.client, "choice");
    await red.say("haggle");
    expect((await asked).prompt).toBe("Go on?");
    expect(await red.say("no")).toBe("No deal.");
    expect(blue.of("choiceClosed")).toHaveLength(1);
  });

  test("only the leader restarts, and one who quits frees the seat", async () => {
    const { red, blue, owner } = await started();
    expect((await blue.client.restart()).error.code).toBe("NOT_ALLOWED");
    expect(await blue.say("save")).toMatch(/^Only the player who leads/);
    await blue.say("dig");
    expect(await red.say("undo")).toBe("A turn can't be undone while others are playing.");
    expect(await blue.client.quit()).toMatchObject({ ok: true });
    expect([blue.client.hasQuit, await blue.say("dig")]).toEqual([true, "CLOSED"]);
    const heir = tapped(owner.openChannel());
    await heir.say("dig");
    expect(heir.client.view).toMatchObject({ seat: "blue", status: { right: "2 gold" } });
    await red.say("win");
    await heir.client.getOptions();
    expect(heir.client.view.ended).toBe("It is over");
    expect(JSON.stringify(heir.of("reply").at(-1))).toContain("It is over");
  });
});

describe.each(WORKERS)("the owner of %s", (_, spawn) => {
  test("is not frozen by an endless loop, and goes on from the last committed turn", async () => {
    const supervisor = supervised(spawn, { patience: 200 });
    const { client, say } = tapped(supervisor.openChannel());
    await client.start();
    await say("dig");
    expect(supervisor.isStuck).toBe(false);
    const hung = say("dig. spin");
    await vi.waitFor(() => expect(supervisor.isStuck).toBe(true), 10_000);
    expect(await supervisor.recover()).toEqual({ ok: true });
    expect([await hung, client.view.status.right]).toEqual(["STUCK", "2 gold"]);
    await say("dig");
    expect(client.view.status.right).toBe("3 gold");
  });

  test("has the worker's own save, and is told of each new one once", async () => {
    const [saves, stored] = [[], []];
    const supervisor = supervised(spawn, {
      onSave: (save) => saves.push(save),
      onStore: (_, save) => stored.push(save),
    });
    const { client, say } = tapped(supervisor.openChannel());
    await client.start();
    for (const line of ["dig", "dig. dig", "undo"]) {
      await say(line);
      const { save } = supervisor;
      await say(`save copy${stored.length}`);
      expect([stored.at(-1), saves.filter((one) => one === save).length > 0]).toEqual([save, true]);
    }
    expect(saves.filter((save, at) => save === saves[at - 1])).toEqual([]);
  });

  test("trades saves with a plain session, and keeps those made by name", async () => {
    const session = createSession({ modules: [Fog] });
    session.play("dig");
    const stored = {};
    const supervisor = supervised(spawn, {
      saves: { old: session.save() },
      onStore: (name, save) => (stored[name] = save),
    });
    const { client, say, messages } = tapped(supervisor.openChannel());
    expect(await supervisor.restore("rubbish")).toEqual({ ok: false, message: "It is not a save." });
    session.play("dig");
    await supervisor.restore(session.save());
    expect(client.view.status.right).toBe("2 gold");
    await say("dig. save mine");
    await say("restore old");
    expect(client.view.status.right).toBe("1 gold");
    const goldIn = (save) => [session.restore(save), session.engine.require("red").get(Gold)][1];
    expect([goldIn(stored.mine), goldIn(supervisor.save)]).toEqual([3, 1]);
    expect(JSON.stringify(messages)).not.toContain("rulewright");
  });
});

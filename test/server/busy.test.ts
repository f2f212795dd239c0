// A server with more to do than it has time for, and one with nothing to do.
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { pass, rule } from "rulewright";
import { Client, transportPair } from "rulewright/host";
import { tell } from "rulewright/story";
import { watchRules } from "rulewright/tools";
import { describe, expect, onTestFinished, test } from "vitest";
import Lighthouse from "../../game/lighthouse/index.ts";
import { openWorld } from "../../src/server/store/index.ts";
import { conversation, joinAs, temporaryFolder, textOf } from "./store-support.ts";
import { HALL } from "./support.ts";

async function open(modules, options = {}) {
  const faults = [];
  const folder = options.folder ?? temporaryFolder();
  const world = await openWorld({ modules, folder, seed: 1, onFault: (fault) => faults.push(fault), ...options });
  onTestFinished(() => world.close());
  return { world, faults, folder };
}

function browse(world, name = "Ann") {
  const [ours, theirs] = transportPair();
  const client = new Client(ours);
  world.connect(theirs, { name });
  return client;
}

const namesOf = (count) => Array.from({ length: count }, (_, at) => `guest${at}`);

describe("a busy server", () => {
  test("answers before it has worked out every view, and the views catch up", async () => {
    const slowStatus = rule.given("status: slow", {}, () => {
      for (const end = performance.now() + 2; performance.now() < end; );
      return pass;
    });
    const { world, faults } = await open([{ name: "slow", requires: [HALL], rules: [slowStatus] }]);
    const clients = namesOf(30).map((name) => browse(world, name));
    await Promise.all(clients.map((client) => client.action("look")));
    const places = () => clients.map(({ view }) => view.status.left);
    await Promise.all(clients.map((client) => client.action("east")));
    expect(places()).toContain("Hall");
    await expect.poll(places).toEqual(clients.map(() => "Yard"));
    expect(faults).toEqual([]);
  });

  test("keeps views moving though it is never without requests", async () => {
    const { world } = await open([HALL]);
    let [patches, isBusy] = [0, true];
    const slowly = ({ type }) => {
      if (type === "patch") patches++;
      if (type === "done") for (const end = performance.now() + 1; performance.now() < end; );
    };
    const worlds = [
      world,
      ...(await Promise.all(namesOf(20).map(() => open([HALL], { shared: false })))).map((one) => one.world),
    ];
    const walking = worlds.map(async (one) => {
      const player = joinAs(one, "Ann", slowly, true);
      while (isBusy) for (const line of ["east", "west", "take coin", "drop coin"]) await player.play(line);
    });
    await expect.poll(() => patches).toBeGreaterThan(200);
    isBusy = false;
    await Promise.all(walking);
  });

  test("gathers what onlookers read, and loses and reorders none of it", async () => {
    const { world } = await open([HALL]);
    const players = namesOf(60).map((name) => joinAs(world, name));
    await Promise.all(players.map((player, at) => player.play(`say word${at}`)));
    await players[0].play("/say word60");
    const wordsFor = ({ heard }) => textOf(heard).match(/word\d+/g);
    await expect
      .poll(() => players.map(wordsFor))
      .toEqual(players.map(() => Array.from({ length: 61 }, (_, at) => `word${at}`)));
    const messages = players.flatMap(({ heard }) => heard.filter((one) => /word\d/.test(textOf([one]))));
    expect(messages.length).toBeLessThan(60 * 30);
  });

  test.each([true, false])(
    "stops an endless rule among others' commands, which are played once (%s)",
    async (shared) => {
      onTestFinished(watchRules({ stuck: 0.3 }));
      const played = [];
      const game = {
        name: "spinning",
        requires: [HALL],
        grammar: { spin: "spin", note: "note [number]" },
        rules: [
          rule.given("spin", ["entity"], () => {
            for (;;);
          }),
          rule.given("note", ["entity", "number"], (actor, number) => {
            played.push(number);
            tell(actor, `Noted ${number}.`);
          }),
        ],
      };
      const worlds = await Promise.all(namesOf(shared ? 1 : 3).map(() => open([game], { shared })));
      const [ann, bob, cy] = ["Ann", "Bob", "Cy"].map((name, at) => joinAs(worlds[shared ? 0 : at].world, name));
      expect(await Promise.all([ann.play("note 1"), bob.play("spin"), cy.play("note 2")])).toEqual(
        ["Noted 1.", "has a fault", "Noted 2."].map((text) => expect.stringContaining(text)),
      );
      expect(played).toEqual([1, 2]);
      expect(worlds.flatMap(({ faults }) => faults)).toHaveLength(1);
      await bob.play("take coin");
      expect(await bob.play("i")).toContain("coin");
      expect(await ann.play("i")).not.toContain("a coin");
    },
  );
});

describe("a story that is left idle", () => {
  const linesOf = (path) =>
    [...readFileSync(new URL(path, import.meta.url), "utf8").matchAll(/^> ?(.+)$/gm)].map(([, line]) => line);

  /** All that a browser is sent, with a pause before each line, and how often the game was opened. */
  async function messagesOf(game, lines, sleepSeconds, undoTurns) {
    let openings = 0;
    const counter = {
      name: "counter",
      requires: [game],
      rules: [rule.given("begin: count", {}, () => void openings++)],
    };
    const { world, faults } = await open([counter], { shared: false, sleepSeconds, undoTurns });
    let receive: (message: unknown) => void;
    const talk = conversation((message) => receive({ ...message, keepsTranscript: true }));
    world.connect({ send: talk.hear, listen: (to) => (receive = to), close() {} }, { name: "Ann" });
    for (const line of lines) {
      await setTimeout(sleepSeconds ? 15 : 0);
      await talk.play(line);
    }
    expect(faults).toEqual([]);
    return { heard: talk.heard, openings };
  }

  test.each([
    ["a hall", HALL, ["take ball", "red", "x cion", "oops coin", "g", "take it", "e", "undo", "undo", "i"]],
    ["lighthouse", Lighthouse, linesOf("../../game/lighthouse/transcripts/walkthrough.txt")],
  ])("comes back unnoticed: %s", async (_, game, lines) => {
    const [awake, rested] = [await messagesOf(game, lines), await messagesOf(game, lines, 0.001)];
    expect(rested.heard).toEqual(awake.heard);
    expect(awake.openings).toBe(1);
    expect(rested.openings).toBeGreaterThan(lines.length / 4);
  });

  test("stays in memory if it has seats, so that no bot moves twice and no seat gets another's AGAIN", async () => {
    const seated = { name: "seated", requires: [HALL], story: { shared: false, seats: ["player"] } };
    expect((await messagesOf(seated, ["look", "wait", "look"], 0.001)).openings).toBe(1);
  });

  test.each([
    [100, undefined, true],
    [101, undefined, false],
    [111, 200, true],
  ])("%i turns are undone, with undoTurns at %s: %s", async (turns, undoTurns, isUndone) => {
    const lines = ["take coin", "z.".repeat(turns - 1), "undo.".repeat(turns), "i"];
    const { heard, openings } = await messagesOf(HALL, lines, 0.001, undoTurns);
    expect(openings).toBeGreaterThan(1);
    expect(textOf([heard.findLast(({ type }) => type === "reply")]).includes("coin")).toBe(!isUndone);
  });

  test("leaves memory, and what is played after that is kept", async () => {
    setFlagsFromString("--expose-gc");
    const collect = runInNewContext("gc");
    let played: WeakRef<object>;
    const noting = rule.given("everyTurn: note the player", {}, (player) => {
      played = new WeakRef(player);
    });
    const modules = [{ name: "noting", requires: [HALL], rules: [noting] }];
    const { world, folder } = await open(modules, { shared: false, sleepSeconds: 0.05 });
    const ann = browse(world);
    await ann.action("take coin");
    const isInMemory = () => collect() ?? played.deref() !== undefined;
    await expect.poll(isInMemory).toBe(false);
    await ann.action("east");
    const later = joinAs((await open(modules, { shared: false, folder })).world);
    expect(await later.play("i. look")).toMatch(/coin[\s\S]*Yard/);
  });
});

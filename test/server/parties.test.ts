import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { ask } from "rulewright";
import { device, endStory, On, room, rule, Standard, say, tx, verb } from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import Frontier from "../../game/frontier/index.ts";
import Scry from "../../game/scry/index.ts";
import { ROOT, start as run } from "./store-process.ts";
import { browse, dial, HALL, OFTEN, PASSWORD, player, start, temporaryFolder } from "./support.ts";

type Caller = Awaited<ReturnType<typeof player>>;

/**
 * What a player is told from typing a line until these words. News of another's turn may still be on its way, so
 * choose words that it cannot have, or wait for it first.
 */
async function told(caller: Caller, line: string, words: string): Promise<string> {
  const from = caller.text().length;
  caller.type(line);
  const since = () => caller.text().slice(from);
  await expect.poll(since, OFTEN).toContain(words);
  return since();
}

async function party(options = {}) {
  const server = await start({ private: true, ...options });
  const [ann, bob] = [await player(server, "Ann"), await player(server, "Bob")];
  await told(ann, "/invite bob", "Bob is invited");
  await told(bob, "/join ann", "This is Ann's story");
  return { server, ann, bob };
}

describe("a party", () => {
  test("types to one character, and reads each line under its typist's name", async () => {
    const { ann, bob } = await party();
    await told(bob, "take coin", "coin");
    await ann.sees("Bob> take coin");
    expect(await told(ann, "i", "You have:\r\n  a coin")).not.toContain("Ann>");
    await bob.sees("Ann> i");
    await told(ann, "/who", "This is your story. Here now: Ann, Bob.");
  });

  test("lets one member answer another's question", async () => {
    const { ann, bob } = await party();
    await told(ann, "take ball", "red ball");
    await told(bob, "blue", "You take the blue ball");
    expect(await told(ann, "i", "You have:\r\n  a blue ball")).not.toContain("red ball");
  });

  test.each([
    ["take ball. restart", "blue"],
    ["x coim. restart", "oops coin"],
    ["wish. restart", "gold"],
  ])("does not play the rest of a guest's %j as the owner who answers", async (line, answer) => {
    const wish = rule.given("wish: asks for what", {}, (actor) =>
      say(`Granted: ${ask(actor, "For?", ["gold", "luck"])}.`),
    );
    const { ann, bob } = await party({
      modules: [{ name: "wish", requires: [HALL], verbs: { wish: verb("wish") }, rules: [wish] }],
    });
    await told(ann, "take coin", "coin");
    await told(bob, line, "?");
    await told(ann, `${answer}\r\n/who`, "Here now");
    expect(await told(ann, "i\r\n/who", "Here now")).toMatch(/You have.*coin/s);
  });

  test("puts a guest in one story only, who is removed just as they go elsewhere", async () => {
    const { server, ann, bob } = await party();
    const cy = await player(server, "Cy");
    await told(cy, "/invite Bob", "invited");
    for (let round = 0; round < 8; round++) {
      ann.type("/remove Bob");
      await setTimeout(round / 2);
      await told(bob, "/join Cy", "Here now");
      await told(ann, "/invite Bob", "Bob is invited");
      await told(bob, "/join Ann", "This is Ann's story");
      await told(cy, "/who", "Here now: Cy.");
    }
  });

  test("answers a slash command with one prompt, and says goodbye once", async () => {
    const { ann } = await party();
    await ann.sees("Bob is here.");
    expect((await told(ann, "/invite Bob\r\n/who", "invited: Bob.\r\n\r\n> ")).match(/^> /gm)).toHaveLength(2);
    ann.type("i. quit");
    expect((await ann.closed).match(/Goodbye/g)).toHaveLength(1);
  });

  test("talks without the game hearing, and the talk stays text", async () => {
    const { server, ann, bob } = await party();
    bob.type("/say I said take coin. Then {b}go\x07 east!");
    await ann.sees("Bob says: I said take coin. Then {b}go east!");
    expect(await told(ann, "look", "coin")).toContain("Hall");
    const cy = await player(server, "Cy");
    await told(ann, "/invite Cy", "Cy is invited");
    expect(await told(cy, "/join", "Here now")).not.toContain("Bob says");
  });

  test("shows a guest the story so far, and keeps their own for them", async () => {
    const server = await start({ private: true });
    const [ann, bob] = [await player(server, "Ann"), await player(server, "Bob")];
    await told(ann, "take red ball. e", "Yard");
    await told(bob, "take coin", "coin");
    await told(ann, "/invite Bob", "invited");
    await bob.sees("Ann invites you into their story. Type /join Ann to go.");
    expect(await told(bob, "/join Ann", "Here now")).toMatch(/The Hall.*Ann> take red ball\. e.*Yard/s);
    expect(await told(bob, "i", "red ball")).not.toContain("coin");
    await told(bob, "/leave", "This is your story");
    await ann.sees("Bob has gone.");
    expect(await told(bob, "i", "coin")).not.toContain("red ball");
    await told(bob, "undo", "undone");
  });

  test("lets in nobody uninvited", async () => {
    const { server, ann, bob } = await party();
    const cy = await player(server, "Cy");
    await told(cy, "/join Ann", "Ann has not invited you.");
    await told(cy, "/join Ann 0123", "That link does not work.");
    await told(cy, "/join Zed", "Nobody here is called Zed. /join takes the name");
    await told(cy, "/invite Zed", "Nobody here is called Zed. For one who has yet to sign up");
    await told(cy, "/join ../Ann", "A name is one word");
    await told(bob, "/invite Cy", "Only Ann can invite others into this story.");
    await told(bob, "/invite", "Only Ann can invite");
    await told(bob, "/remove Ann", "Only Ann can remove a guest.");
    await told(ann, "/who", "Here now: Ann, Bob.");
  });

  test("is joined by a link, until a guest is removed", async () => {
    const { server, ann, bob } = await party({ limits: { guests: 2 } });
    const offer = await told(ann, "/invite", "/join Ann");
    const [command, code] = offer.match(/\/join Ann (\w+)/) as string[];
    expect(offer).toContain(`${server.url}#join=Ann.${code}`);
    const [cy, di] = [await player(server, "Cy"), await player(server, "Di")];
    await told(cy, command, "Here now: Ann, Bob, Cy.");
    await told(di, command, "no more than 2 guests");
    await told(ann, "/remove cy", "Cy is no longer invited");
    await cy.sees("Ann has removed you from their story.");
    await told(cy, "/who", "This is your story. Here now: Cy.");
    await told(cy, command, "That link does not work.");
    await told(bob, "/who", "Here now: Ann, Bob.");
  });

  test("tells a guest why they were put out, and then where they are", async () => {
    const { ann, bob } = await party();
    const from = bob.text().length;
    await told(ann, "/remove Bob", "no longer invited");
    await expect.poll(() => bob.text().slice(from), OFTEN).toMatch(/Ann has removed you from their story\.\s+Hall/);
  });

  test.each(["undo", "save mine", "restore mine", "restart\r\nyes"])(
    "leaves %j to the owner, even in her absence",
    async (line) => {
      const { ann, bob } = await party();
      await told(ann, "save mine", "mine");
      await told(bob, "take coin", "coin");
      await told(bob, line, "Only Ann can do that.");
      ann.socket.end();
      await bob.sees("Ann has gone.");
      await told(bob, line, "Only Ann can do that.");
      await told(bob, "i", "You have:\r\n  a coin");
    },
  );

  test("tells a guest, at each ending, who can go on from it", async () => {
    const win = rule.given("win: ends the story", {}, () => endStory("You have won"));
    const { ann, bob } = await party({
      modules: [{ name: "win", requires: [HALL], verbs: { win: verb("win") }, rules: [win] }],
    });
    const whose = "Only Ann can undo, restart or restore this story.";
    await told(bob, "win", whose);
    expect(await told(bob, "undo\r\n/who", "Here now")).not.toContain(whose);
    await told(ann, "undo\r\nwin", "undone");
    await expect.poll(() => bob.text().split(whose)).toHaveLength(3);
    expect(ann.text()).not.toContain(whose);
  });

  test("goes on when a member quits, and begins its story afresh when the owner restarts", async () => {
    const { server, ann, bob } = await party();
    bob.type("take coin", "quit", "yes");
    await bob.closed;
    await told(ann, "i", "You have:\r\n  a coin");
    await told(ann, "restart\r\nyes", "The Hall");
    await told(ann, "/who", "Here now: Ann.");
    const page = await browse(server, {}, "Bob", PASSWORD);
    await page.sees("snapshot");
    expect(JSON.stringify(page.messages.find(({ type }) => type === "story"))).not.toContain("take coin");
  });

  test("is as it was after the server has stopped, and a returning owner reads what she missed", async () => {
    const data = temporaryFolder();
    const first = await party({ data });
    await told(first.ann, "take red ball", "red ball");
    await told(first.bob, "take coin", "coin");
    await first.server.close();
    const folder = readdirSync(join(data, "worlds")).find((name) => name.includes("ann")) as string;
    appendFileSync(join(data, "worlds", folder, "story-so-far.jsonl"), '\n{"by":"Bob","inp');
    const server = await start({ private: true, data });
    const bob = await player(server, "Bob");
    await told(bob, "e", "Yard");
    const ann = await player(server, "Ann");
    await ann.sees("Bob> e");
    expect(ann.text()).toContain("Bob> take coin");
    expect(ann.text()).not.toContain("Ann> take red ball");
    await told(ann, "/who", "Here now: Bob, Ann.");
  });

  test("is told when its server is asked to stop", async () => {
    const command = [process.execPath, join(ROOT, "dist/src/cli/bin.cjs"), "serve", "cloak"];
    const flags = ["--port", "0", "--telnet", "0", "--data", temporaryFolder()];
    const server = await run([...command, ...flags], /telnet\D+127\.0\.0\.1\D(\d+)/i);
    const ann = await player({ telnet: server.port }, "Ann");
    await told(ann, "/invite", "/join Ann");
    expect(await server.kill("SIGTERM")).toBe(0);
    expect(await ann.closed).toContain("The server is shutting down.");
  });

  test("tells one who was away of an invitation, and of being removed", async () => {
    const { server, ann, bob } = await party();
    const cy = await player(server, "Cy");
    for (const one of [bob, cy]) await one.socket.end();
    await Promise.all([bob.closed, cy.closed]);
    await told(ann, "/invite Cy", "Cy is invited");
    await told(ann, "/remove Bob", "no longer invited");
    await (await player(server, "Cy")).sees("Ann invites you");
    const back = await player(server, "Bob");
    await expect.poll(back.text, OFTEN).toMatch(/You are no longer in Ann's story\.\s+Hall/);
    await told(back, "/who", "This is your story");
  });

  test("keeps a browser's view in step with a terminal's play", async () => {
    const server = await start({ private: true });
    const [ann, page] = [await player(server, "Ann"), await browse(server, {}, "Bob", PASSWORD)];
    await page.sees("snapshot");
    await told(ann, "/invite Bob", "invited");
    page.socket.send("/join Ann");
    await page.sees("Here now");
    await told(ann, "e", "Yard\r\n\r\n> ");
    await page.sees('{"v":1,"type":"typed","by":"Ann","input":"e"}');
    await page.sees('"path":"/status","value":{"left":"Yard"');
  });

  test("keeps the end of a very long story", async () => {
    const chant = rule.given("chant: at length", {}, () => say("la ".repeat(3000)));
    const long = { name: "long", requires: [HALL], verbs: { chant: verb("chant") }, rules: [chant] };
    const server = await start({ private: true, modules: [long] });
    const [ann, bob] = [await player(server, "Ann"), await player(server, "Bob")];
    for (let at = 0; at < 80; at++) await told(ann, "chant", "\n> ");
    await told(ann, "e\r\n/invite Bob", "invited");
    const story = await told(bob, "/join Ann", "Here now");
    expect(story).toMatch(/The beginning of the story is no longer kept\..*Ann> chant.*Ann> e/s);
    expect(story.length).toBeLessThan(400_000);
  });
});

describe("a party in a game with seats", () => {
  const seatOf = (page) => page.messages.findLast(({ type }) => type === "snapshot")?.view.seat;

  test("gives each member a seat, which stays theirs until they are removed", { timeout: 60_000 }, async () => {
    const server = await start({ modules: [Frontier], options: { opponents: 3 } });
    const ann = dial(server, "Ann", PASSWORD);
    await told(ann, "/who", "Here now");
    const [first, ...others] = Frontier.story.seats;
    const pages = [];
    for (const name of ["Bob", "Cy", "Di", "Ed", "Flo"].slice(0, others.length + 1)) {
      const page = await browse(server, {}, name, PASSWORD);
      await page.sees("snapshot");
      await told(ann, `/invite ${name}`, `${name} is invited`);
      page.socket.send("/join Ann");
      await page.sees("Here now");
      pages.push(page);
    }
    const last = pages.pop();
    expect(pages.map(seatOf)).toEqual(others);
    await last.sees("Ann's game is full");
    expect(seatOf(last)).toBe(first);

    await told(ann, "* my secret plan\r\n/who", "Here now");
    pages[0].socket.send("/leave");
    await ann.sees("Bob has gone.");
    pages[0].socket.send("/join Ann");
    await expect.poll(() => ann.text().split(`Bob is here, as ${others[0]}.`)).toHaveLength(3);
    await expect.poll(() => JSON.stringify(pages[0].messages).match(/This is Ann's story/g)).toHaveLength(2);
    expect(JSON.stringify(pages[0].messages)).not.toContain("secret plan");

    await told(ann, "/remove Bob", "no longer invited");
    last.socket.send("/join Ann");
    await expect.poll(() => seatOf(last)).toBe(others[0]);
  });
});

describe("two at a terminal each, in a game with seats", () => {
  async function table(game, ...guests: string[]) {
    const server = await start({ modules: [game] });
    const callers = ["Ann", ...guests].map((name) => dial(server, name, PASSWORD));
    for (const caller of callers) await told(caller, "/who", "Here now");
    for (const [at, name] of guests.entries()) {
      await told(callers[0], `/invite ${name}`, `${name} is invited`);
      await told(callers[at + 1], "/join Ann", "This is Ann's story");
    }
    return callers;
  }

  test("keep their hands secret, and hear of a new rule and a new game", async () => {
    const [ann, bob] = await table(Scry, "Bob");
    await told(bob, "load 40 Quagmire", "Quagmire");
    await told(bob, "lenient on", "both players");
    await ann.sees("Player B has set the rule.");
    await told(ann, "restart", "Player A");
    await bob.sees("Ann has begun a new game.");
    expect(ann.text()).not.toContain("Quagmire");
  });

  test("are prompted for their own unit when their turn comes", { timeout: 60_000 }, async () => {
    const [ann, bob] = await table(Frontier, "Bob");
    await told(ann, "guard 1. guard 2. move 2 to A1. auto", "You end turn 1.");
    await told(bob, "end", "You end turn 1.");
    await ann.sees("Turn 2 of 40");
    const promptNow = async () => {
      await told(bob, "/say mark", "mark");
      await expect.poll(ann.text).toMatch(/mark\s+.*> $/);
      return ann.text().split("\n").at(-1);
    };
    const shown = await promptNow();
    await told(ann, "score", "You score");
    expect(shown).toBe(await promptNow());
  });

  test("are told whose turn it is", { timeout: 60_000 }, async () => {
    const [ann, bob] = await table(Frontier, "Bob");
    await bob.sees("Waiting for Amber> ");
    await told(bob, "end", "It is not your turn. Waiting for Amber.");
    await told(ann, "end", "Waiting for Cobalt> ");
  });

  test("are told when the other has a question to answer", { timeout: 60_000 }, async () => {
    const [ann, bob] = await table(Frontier, "Bob");
    while (!(await told(ann, "peoples\r\n/who", "Here now")).includes("Cobalt")) {
      for (const one of [ann, bob]) await told(one, "auto", "You end turn");
    }
    await told(ann, "offer cobalt 0", "Waiting for another player to answer.");
    await told(bob, "accept", "swear to keep the peace");
    await ann.sees("swear to keep the peace");
  });
});

describe("a member's seat", { timeout: 60_000 }, () => {
  const arrive = async (server, name: string) => {
    const caller = dial(server, name, PASSWORD);
    await told(caller, "/who", "Here now");
    return caller;
  };
  /** It is Ann's turn. */
  async function table(options = {}) {
    const server = await start({ modules: [Frontier], ...options });
    const [ann, bob] = [await arrive(server, "Ann"), await arrive(server, "Bob")];
    await told(ann, "/invite Bob", "Bob is invited");
    await told(bob, "/join Ann", "This is Ann's story");
    return { server, ann, bob };
  }
  const waits = (caller: Caller) => told(caller, "end", "It is not your turn.");

  test.each([
    ["a dropped connection", (ann: Caller) => ann.socket.destroy()],
    ["QUIT", (ann: Caller) => ann.type("quit", "yes")],
  ])("is held after %s", async (_, go) => {
    const { server, ann, bob } = await table();
    go(ann);
    await bob.sees("Ann has gone. Their seat is held for up to 10 minutes.");
    await waits(bob);
    await told(await arrive(server, "Ann"), "end", "You end turn 1.");
  });

  test("is never one that the game leaves out, and a restart takes the server's options", async () => {
    const data = temporaryFolder();
    const first = await table({ data, options: { opponents: 1, turns: 9 } });
    await first.ann.sees("Turn 1 of 9");
    const cy = await arrive(first.server, "Cy");
    await told(first.ann, "/invite Cy", "Cy is invited");
    expect(await told(cy, "/join Ann", "This is your story")).toContain("Ann's game is full");
    await first.server.close();
    const server = await start({ modules: [Frontier], data, options: { opponents: 2 } });
    const ann = await arrive(server, "Ann");
    await ann.sees("Turn 1 of 9");
    await told(ann, "restart\r\nyes", "Turn 1 of 40");
    await told(await arrive(server, "Cy"), "/join Ann", "Cy (jade)");
  });

  test("is looked for again after a restore, and not after a turn", async () => {
    let isInGame = true;
    const rules = [rule.given("isSeatInGame: as the test says", {}, () => isInGame)];
    const { ann, bob } = await table({ modules: [Frontier, { name: "seating", rules }] });
    await told(ann, "save", "Saved");
    isInGame = false;
    await told(ann, "look\r\n/who", "Here now: Ann (amber), Bob (cobalt).");
    await told(ann, "restore", "Bob has gone.");
    await bob.sees("Ann has gone on to a game that does not have your seat.");
  });

  const restartWith = (options: object) => JSON.stringify({ v: 1, id: 1, type: "restart", options });

  test("is given up when the owner chooses options that leave it out, which RESTART then keeps", async () => {
    const data = temporaryFolder();
    const { server, ann, bob } = await table({ data });
    const cy = await arrive(server, "Cy");
    await told(ann, "/invite Cy", "Cy is invited");
    await told(cy, "/join Ann", "Cy (jade)");
    const page = await browse(server, {}, "Ann", PASSWORD, restartWith({ opponents: 1, turns: 9 }));
    await page.sees("Cy has gone.");
    await cy.sees("Ann has gone on to a game that does not have your seat.");
    await told(cy, "/who", "This is your story");
    await bob.sees("Turn 1 of 9");
    await told(bob, "/who", "Here now: Bob (cobalt), Ann (amber).");
    await server.close();
    const back = await arrive(await start({ modules: [Frontier], data }), "Ann");
    expect(await told(back, "restart", "You can RESEARCH")).toMatch(/Release 1.*Turn 1 of 9/s);
  });

  test.each([
    ["a guest", "Bob", undefined, { turns: 9 }, "Only Ann can do that."],
    ["a bad value", "Ann", undefined, { opponents: 9 }, "BAD_OPTION"],
    ["a server that sets them", "Ann", { size: "small" }, { turns: 9 }, "The server has set the options."],
  ])("stays as it is when new options are refused for %s", async (_, name, options, wanted, refusal) => {
    const { server, ann } = await table({ options });
    await told(ann, "end", "You end turn 1.");
    await (await browse(server, {}, name, PASSWORD, restartWith(wanted))).sees(refusal);
    await waits(await arrive(server, "Ann"));
  });

  test("keeps its notifications while the server is stopped, and gives them once", async () => {
    const options = { modules: [Frontier], data: temporaryFolder(), seed: 3 };
    const { server, ann, bob } = await table(options);
    await told(ann, "explore\r\nend", "You end turn 1.");
    await told(bob, "explore\r\nend", "You end turn 1.");
    await told(ann, "end", "You end turn 2.");
    await told(bob, "end", "You end turn 2.");
    bob.socket.destroy();
    await ann.sees("Bob has gone.");
    await told(ann, "war on cobalt", "You declare war");
    await server.close();
    const second = await start(options);
    expect((await arrive(second, "Ann")).text()).not.toContain("declares war");
    expect((await arrive(second, "Bob")).text()).toContain("Amber declares war on you!");
    await second.close();
    expect((await arrive(await start(options), "Bob")).text()).not.toContain("declares war");
  });

  test("passes as it was to a second device", async () => {
    const { server, bob } = await table();
    const ann = await arrive(server, "Ann");
    await waits(bob);
    await told(ann, "end", "You end turn 1.");
  });

  test("is held after a restart, whoever is back first", async () => {
    const options = { modules: [Frontier], data: temporaryFolder() };
    await (await table(options)).server.close();
    const second = await start(options);
    const bob = await arrive(second, "Bob");
    await bob.sees("Ann is away. Their seat is held");
    await waits(bob);
    await told(await arrive(second, "Ann"), "end", "You end turn 1.");
    await second.close();
    const third = await start(options);
    await waits(await arrive(third, "Ann"));
    await told(await arrive(third, "Bob"), "end", "You end turn 1.");
  });

  test("keeps the question that was put to it", async () => {
    const { server, ann, bob } = await table();
    while (!(await told(ann, "peoples\r\n/who", "Here now")).includes("Cobalt")) {
      for (const one of [ann, bob]) await told(one, "auto", "You end turn");
    }
    await told(ann, "offer cobalt 0", "Waiting for another player to answer.");
    bob.socket.destroy();
    await ann.sees("Bob has gone.");
    await told(await arrive(server, "Bob"), "accept", "swear to keep the peace");
  });

  test("goes to a bot when the time is up, and can be taken back", async () => {
    const { server, ann, bob } = await table({ limits: { holdSeconds: 0.05 } });
    ann.socket.destroy();
    await bob.sees("Ann has not come back, so the game goes on without them.");
    await told(bob, "end", "Turn 2 of 40");
    const back = await arrive(server, "Ann");
    await told(bob, "end", "You end turn 2.");
    await told(back, "end", "You end turn 3.");
  });

  test("goes to a bot at once on /leave, and is not held after a restart", async () => {
    const options = { modules: [Frontier], data: temporaryFolder() };
    const { server, ann, bob } = await table(options);
    await told(ann, "end", "You end turn 1.");
    bob.type("/leave");
    await ann.sees("Turn 2 of 40");
    await server.close();
    await told(await arrive(await start(options), "Ann"), "end", "Turn 3 of 40");
  });

  test("goes to a bot at once if its guest is removed while away", async () => {
    const { ann, bob } = await table();
    bob.socket.destroy();
    await ann.sees("Bob has gone.");
    await told(ann, "end", "You end turn 1.");
    await waits(ann);
    await told(ann, "/remove Bob", "Turn 2 of 40");
  });
});

describe("slash commands", () => {
  test("that there are not are refused, and other lines with slashes go to the game as they are", async () => {
    const { ann, bob } = await party();
    await told(bob, "/sya a secret", 'The server has no command /sya. Did you mean "/say"?');
    await told(bob, "/say", "/say TEXT");
    await told(bob, "/help", "/invite NAME");
    await told(ann, "/leave", "You are in your own story already.");
    bob.type("// My deck");
    await ann.sees("Bob> // My deck");
    expect(ann.text()).not.toContain("secret");
  });

  test("in a shared world are for talk alone", async () => {
    const server = await start();
    const [ann, bob] = [await player(server, "Ann"), await player(server, "Bob")];
    await told(bob, "e", "Yard");
    await told(ann, "/who", "Here now: Ann, Bob.");
    await told(ann, "/invite Bob", "Everyone here is in the one world already.");
    expect((await told(ann, "/help", "/help shows")).match(/^\/\w+/gm)).toEqual(["/say", "/who", "/help"]);
    ann.type("/say Where are you?");
    await bob.sees("Ann says: Where are you?");
  });
});

test("in a shared world, a view shows what another has changed without a word", async () => {
  const lamp = device("lamp", "lamp", { lamp: true, fixed: true });
  const game = {
    name: "switch",
    requires: [Standard],
    story: { shared: true },
    world: [
      room("cellar", "Cellar", { dark: true, exits: { up: "landing" }, contains: [lamp] }),
      room("landing", "Landing"),
    ],
    verbs: { clap: verb("clap") },
    rules: [rule.given("clap: works the lamp", {}, () => tx.set(lamp(), On()))],
  };
  const server = await start({ modules: [game] });
  const [page, bob] = [await browse(server, {}, "Ann", PASSWORD), await player(server, "Bob")];
  await told(bob, "u", "Landing");
  await page.sees("snapshot");
  expect(JSON.stringify(page.messages)).not.toContain('"left":"Cellar"');
  bob.type("clap");
  await page.sees('"path":"/status","value":{"left":"Cellar"');
});

test.each([
  [{ oponents: 1 }, 'There is no option "oponents". Did you mean "opponents"?'],
  [{ opponents: 9 }, 'The option "opponents"'],
])("a server does not start with the options %j", async (options, message) => {
  await expect(start({ modules: [Frontier], options })).rejects.toThrow(message);
});

test("the command takes a game's options", async () => {
  const command = [process.execPath, join(ROOT, "dist/src/cli/bin.cjs"), "serve", "frontier"];
  const flags = ["--port", "0", "--telnet", "0", "--data", temporaryFolder()];
  const options = ["--option", "turns=7", "--option", "size=small"];
  const server = await run([...command, ...flags, ...options], /telnet\D+127\.0\.0\.1\D(\d+)/i);
  await dial({ telnet: server.port }, "Ann", PASSWORD).sees("Turn 1 of 7");
});

test("an operator gets a health check, and a line for each login and refusal", async () => {
  const lines: string[] = [];
  const server = await start({ onLog: (line) => lines.push(line) });
  const ann = await player(server, "Ann");
  for (const line of ["/join Zed", "/say", "/wibble", "wibble"]) await told(ann, `${line}\r\n/who`, "Here now");
  const page = await browse(server, {}, "login Ann", "wrong password");
  await page.sees("That is the wrong password.");
  expect(lines).toEqual([
    "login 127.0.0.1 as Ann",
    "refused 127.0.0.1 as Ann: Everyone here is in the one world already.",
    "refused 127.0.0.1 as Ann: /say TEXT talks to the others. The game does not hear it.",
    "refused 127.0.0.1 as Ann: The server has no command /wibble. /help lists them.",
    "refused 127.0.0.1 as Ann: That is the wrong password.",
  ]);
  const response = await fetch(`${server.url}health`);
  expect([response.status, await response.json()]).toEqual([200, { isOpen: true, connections: 2, players: 1 }]);
});

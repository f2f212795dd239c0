import { createSession, replay } from "rulewright/story";
import { expect, test } from "vitest";
import { Fog, Gold } from "./fog.ts";
import { hosted, things } from "./hosting.ts";

const withBots = (bots) => [Fog, { name: "bots", bots }];
const self = ({ view }) => things(view).find((one) => "gold" in one);
const goldOf = ({ engine }) => ["red", "blue"].map((id) => engine.require(id).get(Gold));
const CHEER = '{"type":"CHEER"}';

/** Digs twice for each cheer, and holds out for 2. */
const digger = {
  act: (seen) => (self(seen).gold < 2 * self(seen).cheers ? "dig" : undefined),
  choose: ({ prompt }) => (prompt === "Take 2?" ? "accept" : 1),
};

test("in a plain session bots move unseen, and are undone with the player's turn", () => {
  const session = createSession({ modules: withBots(digger), seed: 1 });
  const before = session.save();
  expect(session.play(CHEER).text).not.toContain("dig");
  expect(goldOf(session)).toEqual([0, 2]);
  session.play("undo");
  expect(session.save()).toBe(before);
});

test("a replay and a restored game go the same way", () => {
  const options = { modules: withBots(digger), seed: 1 };
  const lines = [CHEER, "roll", CHEER, "roll"];
  const [first, second] = [createSession(options), createSession({ ...options, seed: 2 })];
  const texts = lines.map((line) => first.play(line).text);
  expect(
    replay(options, lines)
      .slice(1)
      .map(({ text }) => text),
  ).toEqual(texts);
  second.restore(first.save());
  for (const line of lines) expect(second.play(line).text).toBe(first.play(line).text);
  expect(second.save()).toBe(first.save());
});

test("a bot answers, and one that cannot gives the last choice", () => {
  const haggle = (bot) => replay({ modules: withBots(bot), seed: 1 }, ["haggle", "yes"]).at(-1);
  expect(haggle(digger).text).toBe("Agreed at 2.");
  const broken = () => {
    throw new Error("Confused.");
  };
  for (const choose of [undefined, () => "maybe", broken]) expect(haggle({ act() {}, choose }).question).toBe("Go on?");
  expect(haggle({ act() {}, choose: broken }).failure.message).toContain("Confused.");
});

test("a bot's turn can ask the player, and tell them", () => {
  const bot = {
    act: (seen) =>
      self(seen).cheers > 0 && seen.view.status.left === "At 9" && seen.moves.length === 0 ? "haggle" : undefined,
    choose: () => "yes",
  };
  const session = createSession({ modules: withBots(bot), seed: 1 });
  expect(session.play(CHEER).question).toBe("Take 1?");
  expect(session.play("decline").question).toBe("Take 2?");
  expect(goldOf(session)).toEqual([0, 0]);
  const reply = session.play("accept");
  expect([reply.text, reply.question]).toEqual(["You were offered 1.\n\nYou were offered 2.", null]);
  expect(goldOf(session)).toEqual([2, 0]);
});

test("a bot sees only its view, cannot restart the game, and is stopped if it gets nowhere", () => {
  const sights = [];
  const session = createSession({ modules: withBots({ act: (seen) => [sights.push(seen), "restart"][1] }), seed: 1 });
  session.act({ type: "PLACE", payload: { name: "swordfish", at: 0 } });
  session.play("dig");
  expect(goldOf(session)).toEqual([1, 0]);
  expect(sights).toHaveLength(6);
  expect(JSON.stringify(sights)).not.toContain("swordfish");
});

test("a client takes a seat from its bot, and hands back even an open question", async () => {
  const { join } = hosted({ modules: withBots({ ...digger, choose: () => "accept" }) });
  const red = join();
  await red.client.start();
  await red.say(CHEER);
  const blue = join({ seat: "blue" });
  await red.say(CHEER);
  expect(blue.client.view.status.right).toBe("2 gold");
  await red.say("haggle");
  await blue.client.quit();
  expect(red.of("reply").at(-1).spans[0].text).toBe("Agreed at 1.");
  const heir = join();
  await heir.client.getOptions();
  expect(heir.client.view.status.right).toBe("4 gold");
});

test("a bot that is turned down does not ask for ever, but one that is ignored asks again", () => {
  const bot = { act: (seen) => (self(seen).cheers > 0 ? "haggle" : undefined) };
  const session = createSession({ modules: withBots(bot), seed: 1 });
  session.play(CHEER);
  expect(session.play("dig").question).toBe("Take 1?");
  expect(session.play("decline").question).toBeNull();
});

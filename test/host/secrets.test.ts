import { ask, rule, say, tx, world } from "rulewright";
import { room, Standard, thing } from "rulewright/lib/standard";
import { notify } from "rulewright/story";
import { expect, test } from "vitest";
import { At, Fog, Masked, Piece } from "./fog.ts";
import { hosted, things } from "./hosting.ts";

/** Blue has a masked piece under red's nose, and some more far away, whose names and ids hold the secret. */
const planted = (secret, hidden) => ({
  name: "planted",
  requires: [Fog],
  grammar: { gloat: "gloat" },
  rules: [
    rule.given("begin", ["entity"], () => {
      for (let at = 0; at < hidden; at++) tx.spawn(At(9), Piece({ name: secret, owner: "blue" }));
      tx.spawn(`${secret}-id`, At(1), Masked(), Piece({ name: secret, owner: "blue" }));
    }),
    rule.given("gloat", ["entity"], () => {
      const blue = world.require("blue");
      notify(blue, `Mind ${secret}.`);
      tx.set(blue, At(ask(blue, `Guard ${secret}?`, [secret, "no"]) === secret ? 2 : 9));
      say("Gloated.");
    }),
  ],
});

async function playedWith(secret, hidden, seed) {
  const { host, join, faults } = hosted({ modules: [planted(secret, hidden)], seed, cheats: true });
  const [red, blue] = [join(), join()];
  await red.client.start();
  await red.send("PLACE", { name: "pawn", at: 0 });
  for (let at = 0; at < hidden; at++) {
    await blue.send("PLACE", { name: secret, at: 8 });
    await blue.say("roll. gloat");
    await blue.client.choose(1);
  }
  await red.say("gloat");
  await red.client.resync();
  await red.say("1");
  await red.client.choose(0);
  await blue.client.choose(secret);
  for (const line of ["crash", "undo", "version", "trace", "rules", "save", "restore", "xyzzy"]) await red.say(line);
  await red.client.action({ type: "gloat", answers: ["?"] });
  await red.client.cheat("GrantGold", {});
  await red.send("PLACE", { name: "rook", at: 0 });
  await red.client.resync();
  return { red, blue, faults, save: JSON.parse(host.save()).save };
}

test("a planted secret reaches its owner and the host, and no one else", async () => {
  const { red, blue, faults, save } = await playedWith("swordfish", 2, 918273645);
  expect(things(red.client.view)).toContainEqual({ name: "unknown", at: 1 });
  for (const type of ["snapshot", "patch", "reply", "notification", "chooseFromList"]) {
    expect(JSON.stringify(blue.of(type)), type).toContain("swordfish");
  }
  expect(String(faults)).toContain("swordfish");
  expect(JSON.stringify(red.messages)).not.toContain("swordfish");
  const all = JSON.stringify([red.messages, blue.messages]);
  for (const hidden of [save.seed, ...save.random, "swordfish-id", '"#', "fog/"])
    expect(all).not.toContain(String(hidden));
});

test("a seat's messages are the same to the byte, whatever the secret, the seed and the hidden moves", async () => {
  const [one, other] = [await playedWith("swordfish", 1, 1), await playedWith("albatross", 4, 2)];
  expect(JSON.stringify(one.red.messages)).toBe(JSON.stringify(other.red.messages));
});

test("with several clients, nobody can scout and then undo", async () => {
  const { join } = hosted();
  const red = join();
  await red.client.start();
  await red.say("dig");
  const blue = join();
  await red.send("WALK", { to: 9 });
  expect(await red.say("undo")).toMatch(/can't be undone while others are playing/);
  await blue.client.quit();
  await red.say("undo");
  expect(red.client.view.status).toEqual({ left: "At 9", right: "1 gold" });
});

test("a save made while a choice waits holds nothing of its turn", async () => {
  const saves = [];
  const { host, join } = hosted({ onSave: (save) => saves.push(save) });
  const [red] = [join(), join()];
  await red.client.start();
  await red.say("haggle");
  const entities = (save) => JSON.parse(save).save.entities;
  expect([saves.at(-1), host.save()].map(entities)).toEqual([entities(saves[0]), entities(saves[0])]);
});

test("an author's id names nothing in a JSON action", async () => {
  const things = [room("hall", "Hall", { contains: [thing("true-key", "brass key")] })];
  const { client, send } = hosted({ modules: [{ requires: [Standard], world: things }] }).join();
  await client.start();
  const [real, fake] = [await send("take", { thing: "true-key" }), await send("take", { thing: "false-key" })];
  expect(JSON.stringify(real).replace("true-key", "false-key")).toBe(JSON.stringify(fake));
  expect((await send("take", { thing: "brass key" })).reply.text).toBe("You take the brass key.");
});

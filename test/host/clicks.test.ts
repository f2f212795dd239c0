import { ask, rule } from "rulewright";
import { container, player, room, Standard, thing } from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { hosted } from "./hosting.ts";

const key = (id, description) => thing(id, "key", { description });
const KEYS = [key("false-key", "Tin."), key("true-key", "Gold.")];

async function playing(contains, more = {}) {
  const world = [room("hall", "Hall", { contains }), player()];
  const { join } = hosted({ modules: [{ requires: [Standard], world, ...more }] });
  const seat = join();
  await seat.client.start();
  return { ...seat, ...mouse(seat.client) };
}

function mouse(client) {
  const rows = () =>
    Object.entries(client.view.entities).flatMap(([id, { items = [] }]) => items.map((item) => ({ id, ...item })));
  const labelled = (label) => rows().filter((row) => row.label === label);
  const click = async ({ id, offers }, label) => {
    const result = await client.action(offers.find((offer) => offer.label === label).line, id);
    return result.ok ? result.reply.text : result.error.message;
  };
  return { labelled, click, offersOf: (label) => labelled(label)[0].offers.map((offer) => offer.label) };
}

test("a click means its own thing among others of that name, as does AGAIN after it, and no id is sent", async () => {
  const { labelled, click, say, messages } = await playing(KEYS);
  const told = [];
  for (const row of labelled("a key")) told.push([await click(row, "examine"), await say("again")]);
  expect(told.sort()).toEqual([
    ["Gold.", "Gold."],
    ["Tin.", "Tin."],
  ]);
  expect(JSON.stringify(messages)).not.toMatch(/true-key|false-key/);
});

test("an author's id names nothing", async () => {
  const { client } = await playing(KEYS);
  for (const id of ["true-key", "no-key", "e99"]) {
    expect(await client.action("take key", id)).toMatchObject({ error: { message: "That is no longer there." } });
  }
});

test("a click on a room of the map goes there, and not to another of its name", async () => {
  const world = [
    room("hub", "Hub", { exits: { east: "one", west: "two" } }),
    room("one", "Cave", { description: "Wet." }),
    room("two", "Cave", { description: "Dry." }),
  ];
  const { client, say } = hosted({ modules: [{ requires: [Standard], world }] }).join();
  await client.start();
  await say("e. w. w. e");
  const caves = Object.entries(client.view.entities).filter(([, { place }]) => place?.label === "Cave");
  const told = [];
  for (const [id, { place }] of caves) told.push((await client.action(place.offers[0].line, id)).reply.text);
  expect(told.map((text) => text.match(/(Wet|Dry)\.$/)[1]).sort()).toEqual(["Dry", "Wet"]);
});

test("a click on what another player has just carried off does not take its twin", async () => {
  const world = [room("hall", "Hall", { contains: KEYS, exits: { north: "loft" } }), room("loft", "Loft"), player()];
  const { join } = hosted({ modules: [{ requires: [Standard], world }], shared: true });
  const [ann, bob] = [join({ name: "Ann" }), join({ name: "Bob" })];
  await ann.say("look");
  const rows = mouse(ann.client).labelled("a key");
  await bob.say("take key. north");
  const told = [];
  for (const row of rows) told.push(await mouse(ann.client).click(row, "take"));
  expect(told).toEqual(["That is no longer there.", "You take the key."]);
});

test.each([
  ["which", "take"],
  ["a topic", "consult hat about"],
  ["a rule's free text", "sing"],
])("a click is a command, and no answer to %s", async (_, line) => {
  const rules = [rule.given("sing: asks", ["entity"], (actor) => void ask(actor, "Which song?"))];
  const { labelled, click, client } = await playing([thing("hat", "hat"), thing("cup", "cup")], {
    grammar: { sing: "sing" },
    rules,
  });
  expect((await client.action(line)).reply.question).not.toBeNull();
  expect(await click(labelled("a hat")[0], "take")).toBe("You take the hat.");
});

test("what plainly cannot be done is not offered, and a lock is still there to be found", async () => {
  const { offersOf, say } = await playing([
    container("case", "case", { openable: true, transparent: true, contains: [thing("gem", "gem")] }),
    container("safe", "safe", { locked: true, key: "gem" }),
  ]);
  expect([offersOf("a gem"), offersOf("a safe (shut)")]).toEqual([["examine"], ["examine", "take", "open"]]);
  await say("open case");
  expect(offersOf("a gem")).toEqual(["examine", "take"]);
});

test("in the dark, a plain click on a carried thing does not drop it", async () => {
  const world = [room("pit", "Pit", { dark: true }), player(), thing("cup", "cup", { carriedBy: "player" })];
  const { client } = hosted({ modules: [{ requires: [Standard], world }] }).join();
  await client.start();
  expect(mouse(client).labelled("a cup")).toMatchObject([{ hasDefault: false, offers: [{ label: "drop" }] }]);
});

test("a client is told whether UNDO would work", async () => {
  const { client, say } = await playing(KEYS);
  const told = [client.canUndo];
  for (const line of ["take key", "undo"]) told.push((await say(line)) && client.canUndo);
  expect(told).toEqual([false, true, false]);
});

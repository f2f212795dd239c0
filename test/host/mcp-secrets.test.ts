import fc from "fast-check";
import { anything, rule, say, stop } from "rulewright";
import { container, door, player, reveal, room, Standard, thing } from "rulewright/lib/standard";
import { MemoryStorage } from "rulewright/story";
import { expect, test } from "vitest";
import Duel from "./duel.ts";
import { connect } from "./support.ts";

/** The keyhole is glued up, so nothing that an agent does brings a secret out. */
function study({ keys, prize, isFurnished, spell }) {
  return {
    name: "study",
    requires: [Standard],
    story: { title: "The Study" },
    grammar: { [spell]: { line: "xyzzy", secret: true }, crash: "crash", wish: "wish" },
    rules: [
      rule.given(spell, ["entity"], () => say("A hollow voice says nothing.")),
      rule.given("wish", ["entity"], () => (isFurnished ? say("Who knows?") : stop("Who knows?"))),
      rule.given(`crash: beside the ${prize}`, ["entity"], () => {
        throw new Error(`The ${prize} is loose.`);
      }),
      rule.check("unlock: the glue holds", ["entity", "entity", "entity"], () => stop("The keyhole is full of glue.")),
    ],
    world: [
      room("study", "Study", {
        exits: isFurnished ? { north: { to: "vault", via: "panel" } } : {},
        contains: [
          thing(keys[0], "brass key"),
          thing(keys[1], "iron key"),
          container("box", "box", { locked: true, key: "true-key", contains: [thing(`hidden-${prize}`, prize)] }),
          ...(isFurnished ? [thing("needle", "needle", { concealed: true })] : []),
        ],
      }),
      room("vault", "Vault"),
      ...(isFurnished ? [door("panel", "panel", { concealed: true })] : []),
      player({ in: "study" }),
    ],
  };
}

const ONE = study({ keys: ["true-key", "false-key"], prize: "ruby", isFurnished: true, spell: "summonImp" });
const OTHER = study({ keys: ["false-key", "true-key"], prize: "wasp", isFurnished: false, spell: "banishImp" });

const noun = fc.constantFrom(
  ..."key,brass key,iron key,box,ruby,rubi,wasp,needle,needel,panel,vault,me,all,north".split(","),
  ..."true-key,false-key, true-key,TRUE-KEY,hidden-ruby,hidden-wasp".split(","),
);
const type = fc.constantFrom(
  ..."take drop examine open unlock insert search find goTo go enter wish crash summonImp summonIm".split(" "),
);
const action = fc.record({
  type,
  payload: fc.oneof(
    { arbitrary: fc.record({ thing: noun }), weight: 3 },
    fc.record({ thing: noun, other: noun }),
    fc.record({ thing: noun, listener: noun }),
    fc.constantFrom({}, { direction: "north" }),
  ),
});
const line = fc.oneof(
  fc.constantFrom(
    ..."look,i,n,exits,version,script,restart,restore,save,undo,again,pass,wish,xyzzy,xyzzu,i. crash".split(","),
  ),
  fc
    .tuple(fc.constantFrom("take", "x", "open", "unlock box with", "go to", "find", ""), noun)
    .map((it) => it.join(" ")),
  action.map((one) => JSON.stringify(one)),
);
const toolCall = fc.oneof(
  { arbitrary: fc.tuple(fc.constant("play"), fc.record({ line })), weight: 4 },
  { arbitrary: fc.tuple(fc.constant("act"), action), weight: 3 },
  fc.tuple(fc.constant("legal_actions"), fc.record({ type, about: noun, json: fc.boolean() }, { requiredKeys: [] })),
  fc.tuple(fc.constantFrom("observe", "undo", "save", "restore"), fc.constant({})),
);

async function allLearnt(game, options, calls) {
  const { client, call, tools } = await connect(game, options);
  const learnt = [client.getInstructions(), await tools(), await call("observe")];
  for (const [name, args] of calls) learnt.push(await call(name, JSON.parse(JSON.stringify(args))));
  return learnt;
}

test("two worlds that differ only in their secrets answer alike", { tags: ["long"] }, async () => {
  const property = fc.asyncProperty(fc.array(toolCall, { minLength: 10, maxLength: 30 }), async (calls) => {
    expect(await allLearnt(ONE, { seed: 1 }, calls)).toEqual(await allLearnt(OTHER, { seed: 2 }, calls));
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each([
  ["act", { type: "examine", payload: { thing: "true-key" } }],
  ["play", { line: '{"type":"take","payload":{"thing":"true-key"}}' }],
  ["act", { type: "summonImp" }],
  ["play", { line: "wish" }],
  ["play", { line: "crash" }],
  ["legal_actions", { type: "take", json: true }],
])("%s %j tells the worlds apart for the author alone", async (...call) => {
  const last = async (game, author) => (await allLearnt(game, { author }, [call])).at(-1);
  expect(await last(ONE, false)).toEqual(await last(OTHER, false));
  expect(await last(ONE, true)).not.toEqual(await last(OTHER, true));
});

test("a fault is only a fault to the player, who is still told what came before it", async () => {
  const { play, faults } = await connect([ONE, { reword: { "session.failed": "Oops: {reason}" } }]);
  const { text, isError } = await play("take brass key. crash");
  expect(text).toMatch(/brass key.*\n\n\[The game has a fault, so nothing happened\.\]$/);
  expect(isError).toBe(true);
  expect(faults.map(String)).toEqual([expect.stringContaining("The ruby is loose.")]);
});

test("a game's own wording of a fault stands, if it does not give the reason", async () => {
  const { play } = await connect([ONE, { reword: { "session.failed": "The scenery wobbles." } }]);
  expect((await play("crash")).text).toBe("The scenery wobbles.");
});

test("a fault in listing actions is not quoted", async () => {
  const fault = rule.given("isUnlisted", [anything, anything, anything], () => null.ruby);
  const { call, faults } = await connect([ONE, { rules: [fault] }]);
  expect(await call("legal_actions")).toEqual({ text: "The game has a fault, so that was not done.", isError: true });
  expect(faults).toHaveLength(1);
});

test("storage does not tell where its files are", async () => {
  const refuse = () => {
    throw new Error("EACCES: /private/saves");
  };
  const transcripts = [() => ({ place: "/private/script.txt", append: refuse }), refuse];
  for (const startTranscript of transcripts) {
    const { call, play } = await connect(ONE, { storage: { read: refuse, write: refuse, startTranscript } });
    const replies = [await call("save"), await call("restore"), await play("save"), await play("restore")];
    expect(JSON.stringify([replies, await play("script")])).not.toContain("private");
    expect(replies[0]).toMatchObject({ isError: true, text: "Nothing was saved." });
  }
});

test("a save from another release does not tell what was in it", async () => {
  const storage = new MemoryStorage();
  const earlier = await connect(ONE, { storage });
  const { engine } = earlier.session;
  engine.transact(() => reveal(engine.require("needle")));
  await earlier.call("save");
  const restored = async (author) => {
    const { call, play } = await connect(OTHER, { storage, author });
    return [JSON.stringify(await call("restore")), JSON.stringify(await play("restore"))];
  };
  for (const reply of await restored(true)) expect(reply).toContain("needle");
  for (const reply of await restored(false)) expect(reply).not.toContain("needle");
});

test("a command's params, data and effects stay with the author", async () => {
  const calls = [
    ["legal_actions", { json: true }],
    ["BET", { amount: 1 }],
    ["play", { line: "roll" }],
  ];
  expect(JSON.stringify(await allLearnt(Duel, {}, calls))).not.toMatch(/loaded-die|secretEffect|secretData/);
  expect(JSON.stringify(await allLearnt(Duel, { author: true }, calls))).toMatch(/loaded-die.*secretEffect/);
});

test("a question for another seat is neither shown nor answered", async () => {
  const calls = [
    ["CHALLENGE", {}],
    ["observe", {}],
    ["legal_actions", {}],
    ["play", { line: "yes" }],
    ["play", { line: '{"type":"CHALLENGE","answers":["yes"]}' }],
  ];
  expect(JSON.stringify(await allLearnt(Duel, {}, calls))).not.toMatch(/your ace|yes!/);
  expect(JSON.stringify(await allLearnt(Duel, { seat: "right" }, calls))).toMatch(/your ace.*yes!/);
  const early = JSON.stringify(await allLearnt(Duel, { seat: "right" }, calls.slice(-1)));
  expect([/Leave out/.test(early), /yes!/.test(early)]).toEqual([true, false]);
});

import { anything, command, domainFail, rule, say, tx, world } from "rulewright";
import { Lit } from "rulewright/lib/standard";
import { confirm, createStoryReducer } from "rulewright/story";
import { expect, test } from "vitest";
import { z } from "zod";
import Workshop from "../worlds/workshop.ts";
import { bytes, json, workshop } from "./support.ts";

const Glow = command("GLOW", z.object({ id: z.string(), times: z.int().max(3).default(1) }))
  .validate((_, { id }) => (id === "bob" ? domainFail("NOT_BOB", "Bob declines.") : undefined))
  .mutate((_, { id }) => tx.set(world.require(id), Lit()))
  .emit((_, { times }, { actor, effects }) => {
    say(`It glows for ${actor}.`);
    effects.add({ times });
  })
  .typed("glow [thing]", (_, thing) => ({ id: thing.id }))
  .typed("glow [thing] [number] times", (_, thing, times) => ({ id: thing.id, times }));
const Magic = { name: "magic", commands: [Glow] };

const SAME = [
  ["take lamp", json("take", { thing: "lamp" })],
  ["take red ball", json("take", { thing: "Red Ball" })],
  ["take coin", json("take", { thing: "gold coin" })],
  ["take coin", json("take", { thing: "coin" })],
  ["put apple in crate", json("insert", { thing: "apple", other: "crate" })],
  ["take watch", json("take", { thing: "watch" })],
  ["bob, wear hat", json("wear", { thing: "hat", listener: "bob" })],
  ["wait three minutes", json("wait", { duration: 3 })],
  ["z", { type: "wait" }],
  ["n", json("go", { direction: "n" })],
  ["go to workshop", json("goTo", { thing: "workshop" })],
];

test("a JSON action, as an object, a line or through the reducer, is the very turn that its typed line is", () => {
  const [typed, acted, piped] = [workshop(), workshop(), workshop()];
  const reducer = createStoryReducer({ modules: [Workshop], seed: 1 });
  let state = reducer.initial;
  for (const [line, action] of SAME) {
    const { text, actions } = typed.play(line);
    const reduced = reducer.dispatch(state, action);
    state = reduced.state;
    for (const reply of [acted.act(action), piped.play(JSON.stringify(action)), reduced])
      expect(reply).toMatchObject({ text, actions });
  }
  // Pronouns differ: only a typed order makes "him" mean the listener.
  const world = (snapshot) =>
    JSON.stringify(snapshot, (key, value) => (key === "rulewright:pronouns" ? undefined : value));
  for (const snapshot of [acted.engine.snapshot(), reducer.snapshot(state)])
    expect(world(snapshot)).toBe(world(typed.engine.snapshot()));
});

test.each([
  [json("tkae"), 'Did you mean "take"?'],
  [json("take"), "payload.thing: Invalid input: expected string"],
  [json("take", { thign: "lamp" }), 'Did you mean "thing"?'],
  [json("take", { thing: "lmap" }), 'payload.thing: nothing called "lmap" is here. Did you mean "lamp"?'],
  [json("take", { thing: "ball" }), '"ball" could be "red ball" or "blue ball"'],
  [json("take", { thing: "lamp", listener: "chair" }), 'payload.listener: "chair" will not do there'],
  [json("go", { direction: "nroth" }), 'expected a direction, not "nroth". Did you mean "north"?'],
  [json("attack", { other: "lamp" }), "payload.thing"],
  [json("save"), "There is no action"],
  ['{"type": "take", ', "not valid JSON"],
  [`{"type": "${"x".repeat(100_000)}"}`, "at most 100000 characters"],
])("a bad action says how to mend it, and costs no turn: %#", (action, message) => {
  const session = workshop();
  const before = bytes(session);
  const { text, rejection, actions } = typeof action === "string" ? session.play(action) : session.act(action);
  expect([rejection.message, text]).toEqual([expect.stringContaining(message), rejection.message]);
  expect([actions, bytes(session)]).toEqual([[], before]);
});

test("a hidden thing is answered as one that does not exist", () => {
  const session = workshop();
  const [hidden, absent] = ["gem", "zzz"].map((thing) => session.act(json("take", { thing })).text.replace(thing, ""));
  expect([hidden, session.act(json("take", { thing: "gren gem" })).text]).toEqual([
    absent,
    expect.not.stringContaining("green"),
  ]);
});

test("JSON is bound by the grammar's conditions, and does not give away a secret verb", () => {
  const session = workshop({
    grammar: { xyzzy: { line: "xyzzy", secret: true }, plugh: { line: "plugh", when: () => false } },
    rules: ["xyzzy", "plugh"].map((verb) => rule.given(verb, [anything], () => say("Poof."))),
  });
  expect(["xyzzy", "xyzzx", "plugh"].map((type) => session.act({ type }).text)).toEqual([
    "Poof.",
    'There is no action "xyzzx".',
    '"plugh" cannot be done just now.',
  ]);
  expect(JSON.stringify(z.toJSONSchema(session.actionSchema, { io: "input" }))).not.toContain("xyzzy");
});

test("a command is typed and sent from one definition, goes through act, and takes a turn", () => {
  const seen = [];
  const session = workshop(Magic, {
    rules: [rule.given("attempted: note", [anything, anything, anything, anything], (_, verb) => void seen.push(verb))],
  });
  const expected = {
    text: "It glows for player.",
    effects: [{ times: 2 }],
    actions: [{ name: "GLOW", args: [{ id: "hat", times: 2 }], ok: true }],
  };
  expect(session.play("glow hat two times")).toMatchObject(expected);
  expect(session.act(json("GLOW", { id: "hat", times: 2 }))).toMatchObject(expected);
  expect(session.play("glow bob")).toMatchObject({ text: "Bob declines.", effects: [] });
  expect(session.play("glow hat 9 times").rejection.message).toBe("That needs to be at most 3.");
  expect(seen).toEqual(["GLOW", "GLOW", "GLOW"]);
  expect(session.actionSchema.safeParse(json("GLOW", { id: "hat" })).success).toBe(true);
});

test("the story reducer branches, explains a refusal, and takes answers", () => {
  const sure = rule.check(
    "eat: sure?",
    [anything, anything],
    (actor) => confirm(actor, "Really?") || domainFail("BALKED", "You balk."),
  );
  const { initial, dispatch } = createStoryReducer({ modules: [Workshop, { rules: [sure] }] });
  const eat = json("eat", { thing: "apple" });
  expect(dispatch(initial, eat)).toMatchObject({ ok: false, state: initial, question: { prompt: "Really?" } });
  expect(dispatch(initial, { ...eat, answers: ["no"] }).failure).toMatchObject({
    code: "BALKED",
    message: "You balk.",
  });
  const { ok, state } = dispatch(initial, { ...eat, answers: ["yes"] });
  expect([ok, dispatch(state, eat).failure.code, dispatch(initial, json("drop", { thing: "apple" })).ok]).toEqual([
    true,
    "UNKNOWN_NOUN",
    true,
  ]);
});

test("simulating a line foretells it, and leaves the game, its question and its undo as they were", () => {
  const session = workshop();
  session.play("take hat");
  session.play("take ball");
  const before = bytes(session);
  const { result, diff } = session.simulate("red. drop hat");
  expect(diff).toEqual({ created: [], mutated: ["red-ball", "hat"], deleted: [] });
  for (const line of ["undo", "save", "restart", "quit", json("take", { thing: "lamp" })]) session.simulate(line);
  expect([bytes(session), session.hasQuit]).toEqual([before, false]);
  expect(session.play("red. drop hat").toJSON()).toEqual(result.toJSON());
  expect(["undo", "undo", "undo", "undo", "restore"].map((line) => session.play(line).text.slice(0, 11))).toEqual([
    ...Array(3).fill("The last tu"),
    "There is no",
    "There is no",
  ]);
});

test('"me" and articles mean what they do when typed', () => {
  expect(workshop().act(json("examine", { thing: "me" })).actions).toEqual(workshop().play("x me").actions);
  expect(workshop().legalActions({ type: "take", about: "the lamp" })[0].line).toMatch(/^take .*lamp$/);
});

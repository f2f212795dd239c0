import { a, ask, equals, fact, rule, say, tx, world } from "rulewright";
import { award, createStoryReducer, isScheduled, scene, schedule } from "rulewright/story";
import { expect, test } from "vitest";
import { share } from "../shared/support.ts";
import { atBeginning, everyTurn, fail, game, names, placeOf, play, read, start } from "./support.ts";

const halfDone = () => [say("Half."), tx.spawn("half"), fail()];
const Rang = fact("rang");
const breaksOnRing = rule.on("hear", Rang, fail);
/** Two sound rules, one on each side of the faulty one. */
const between = (faulty) => [everyTurn("last", () => say("Last.")), faulty, everyTurn("first", () => say("First."))];
const BAD_TIMER = [
  atBeginning(() => [schedule(0, "chime", "One."), schedule(0, "ring"), schedule(0, "chime", "Two.")]),
  rule.given("ring", [], halfDone),
  rule.given("chime", ["string"], (words) => say(words)),
];

test("a faulty timer is undone and reported once, and the other timers and the rest of the line stand", () => {
  const session = start({ rules: BAD_TIMER });
  const reply = session.play("take lamp. n");
  expect(reply.text).toContain(
    'One.\nTwo.\n\n[The game has a fault, so this turn went on without timer "ring". In rule "game/ring": Snap.]',
  );
  expect(reply.text).not.toContain("Half.");
  expect(reply.failure).toMatchObject({ kind: "engine", code: "RULE_EXCEPTION", rule: "game/ring" });
  expect([names(reply), reply.errors.length]).toEqual([["take", "go"], 1]);
  expect([placeOf(session, "lamp"), session.engine.entity("half")]).toEqual(["player", undefined]);
  expect(read(session, () => isScheduled("ring"))).toBe(false);
  expect(session.play("z").failure).toBeUndefined();
  expect(play(session, "undo", "undo", "undo", "z").failure.rule).toBe("game/ring");
});

test.each([
  ["throws", [everyTurn("bad", halfDone)]],
  ["catches its own bad write", [everyTurn("bad", () => [say("Half."), attemptBadWrite()])]],
  ["is async", [everyTurn("bad", async () => say("Half."))]],
  ["has a guard that throws", [rule.given("everyTurn: bad", [a("entity", fail)], halfDone)]],
  [
    "has a condition that writes",
    [rule.given("everyTurn: bad", ["entity"], halfDone, { when: () => !!tx.spawn("half") })],
  ],
  ["is a before", [rule.before("everyTurn: bad", ["entity"], halfDone)]],
  ["is a review", [rule.given("review: bad", ["entity"], halfDone)]],
  ["sets off a faulty reaction", [everyTurn("bad", () => [say("Half."), tx.record(Rang())]), breaksOnRing]],
])("an every-turn rule that %s fails alone, each turn", (_, [faulty, ...more]) => {
  const session = start({ facts: [Rang], rules: [...between(faulty), ...more] });
  for (const line of ["take lamp", "z"]) {
    const { text, errors } = session.play(line);
    expect(text).toMatch(/First\.\nLast\.\n\n\[.*went on without rule "game\/\w+: bad"\. .*\]$/);
    expect(text).not.toContain("Half.");
    expect(errors).toHaveLength(1);
  }
  expect([placeOf(session, "lamp"), session.engine.entity("half")]).toEqual(["player", undefined]);
});

test("a faulty guard is reported though no other rule runs", () => {
  const session = start({ rules: [rule.given("everyTurn: bad", [fail], halfDone)] });
  expect(session.play("z")).toMatchObject({ actions: [{ ok: true }], failure: { rule: "game/everyTurn: bad" } });
});

function attemptBadWrite() {
  try {
    tx.spawn("lamp");
  } catch {}
}

test("each faulty rule is reported, and once however many turns a command takes", () => {
  const session = start({ rules: [everyTurn("one", fail), everyTurn("two", fail)] });
  const { errors } = session.play("wait 20 minutes");
  expect(errors.map(({ rule }) => rule)).toEqual(["game/everyTurn: two", "game/everyTurn: one"]);
});

test.each([
  ["begins", { begins: fail }, [], false],
  ["while", { while: fail }, [], false],
  ["ends", { ends: fail }, [], true],
  ["sceneBegins", {}, [rule.given("sceneBegins", [equals("bad")], halfDone)], false],
  ["sceneEnds", { lasts: { turns: 1 } }, [rule.given("sceneEnds", [equals("bad"), "string"], halfDone)], true],
])("a scene whose %s throws stays as it was, and the others go on", (_, bad, rules, isHappening) => {
  const scenes = { bad, good: { begins: () => world.entity("cue") !== undefined } };
  const session = start({ scenes, rules, verbs: { cue: () => void tx.spawn("cue") } });
  const { text, errors } = session.play("cue");
  expect(text).toMatch(/went on without scene "bad"\. In (scene "bad"|rule "game\/scene\w+"): Snap\./);
  expect([errors.length, session.engine.entity("half")]).toEqual([1, undefined]);
  expect(read(session, () => [scene("bad").isHappening, scene("good").isHappening])).toEqual([isHappening, true]);
});

test("a faulty scene leaves the opening standing", () => {
  const session = start({ scenes: { bad: { begins: fail } }, rules: [atBeginning(() => void tx.spawn("begun"))] });
  expect(session.opening.failure.message).toBe('In scene "bad": Snap.');
  expect(session.engine.entity("begun")).toBeDefined();
});

test("a timer's question is no fault, and a fault before it is reported with the answer", () => {
  const asking = rule.given("quiz", [], () => award(ask(world.require("player"), "How many?", [1, 2])));
  const session = start({ rules: [...BAD_TIMER, atBeginning(() => schedule(0, "quiz")), asking].map(labelled) });
  expect(session.play("z")).toMatchObject({ question: "How many?", failure: undefined });
  expect(session.play("2").errors.map(({ message }) => message)).toEqual([expect.stringContaining("Snap.")]);
});

const labelled = (one, at) => ({ ...one, name: `${one.name}: ${at}` });

test("with seats, the turn stands", () => {
  const session = start({ story: { seats: ["player"] }, rules: BAD_TIMER }, { seat: "player" });
  expect(session.play("take lamp").failure.rule).toBe("game/ring");
  expect(placeOf(session, "lamp")).toBe("player");
});

test("a reducer's turn stands, and lists the faults", () => {
  const reducer = createStoryReducer({ modules: [game({ rules: BAD_TIMER })] });
  const result = reducer.dispatch(reducer.initial, { type: "wait" });
  expect(result).toMatchObject({ ok: true, faults: [{ rule: "game/ring" }] });
});

test.each([
  ["the world's timer", [atBeginning(() => schedule(1, "ring"))]],
  ["a player's timer", [rule.given("jump", ["entity"], () => schedule(1, "ring"))]],
])("in a shared world, %s is logged once and holds nobody up", (_, rules) => {
  const { gather, faults } = share(game({ rules: [...rules, rule.given("ring", [], halfDone)] }));
  const [ann, bob] = gather("Ann", "Bob");
  ann.play("jump");
  const told = ["take lamp", "z", "drop lamp", "z"].map(bob.play).join("\n") + ann.heard();
  expect(told).toMatch(/You take the lamp.*You put the lamp down/s);
  expect(told).not.toMatch(/Half|nothing happened/);
  expect(faults.map(String)).toEqual(['EngineError: In rule "game/ring": Snap.']);
});

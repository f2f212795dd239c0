import fc from "fast-check";
import { ask, component, fact, random, rule, say, tx, world } from "rulewright";
import { barUndo, createAnother, createSession, room, schedule, thing } from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import Frontier from "../../game/frontier/index.ts";
import { writeGame } from "../../src/saves/autosave-format.ts";
import { atBeginning, bytes, HOUSE, placeOf, play, start } from "./support.ts";

const autosaveOf = (session) => writeGame(session.saver.savedGame());

function resumed(session, options) {
  const next = start(options, { seed: 99 });
  return Object.assign(next, { shown: next.restore(autosaveOf(session)) });
}

const Count = component("count", z.int());
const [Rang, Hummed] = [fact("rang", z.int(), { keep: 3 }), fact("hummed", z.int(), { keep: 2 })];
const BUSY = {
  components: [Count],
  facts: [Rang, Hummed],
  rules: [rule.given("chime", [], () => tx.record(Hummed(random.int(0, 9))))],
  verbs: {
    peal: () => [Hummed, Rang, Rang, Hummed].forEach((type) => void tx.record(type(random.int(0, 9)))),
    arm: () => schedule(random.int(0, 3), "chime"),
    mint: () => createAnother(thing("coin", "coin", { in: "hall" })),
    zap: () =>
      ["red", "lamp"].slice(random.int(0, 1)).forEach((id) => void (world.entity(id) && tx.destroy(world.require(id)))),
    remake: () => [world.entity("blue") && tx.destroy(world.require("blue")), tx.spawn("blue", Count(1))],
    quiz: (me) =>
      tx.set(me, Count(ask(me, "How many?", [1, 2]) * 10 + ask(me, `Sure of ${random.int(1, 99)}?`, [3, 4]))),
    sign: (me) => say(`Signed ${ask(me, "Name?")} ${ask(me, "Surname?")}.`),
  },
};

test("a game that is resumed at any line goes on as one that never stopped", () => {
  const line = fc.constantFrom(
    ...Object.keys(BUSY.verbs),
    ...["n", "s", "take ball", "red", "blue", "take", "lamp", "put ball in box", "drop all", "take lmap", "oops lamp"],
    ...["g", "g", "undo", "undo", "undo", "1", "2", "3", "4", "verbose", "n. quiz. s", '{"type":"quiz","payload":{}}'],
  );
  const steps = fc.array(fc.tuple(line, fc.boolean()), { minLength: 25, maxLength: 40 });
  let questions = 0;
  const property = fc.property(steps, (list) => {
    const steady = start(BUSY);
    let stopping = start(BUSY);
    for (const [input, stops] of [...list, ...Array(8).fill(["undo", false])]) {
      const reply = steady.play(input);
      expect(stopping.play(input).toJSON()).toEqual(reply.toJSON());
      expect(stopping.save()).toBe(steady.save());
      if (!stops) continue;
      stopping = resumed(stopping, BUSY);
      expect(stopping.shown.question).toBe(steady.observe().question);
      if (stopping.shown.question) questions++;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20, endOnFailure: true });
  expect(questions).toBeGreaterThan(20);
});

describe("after a resume", () => {
  test("UNDO goes back 100 turns exactly, and then stops", () => {
    const session = start(BUSY);
    const lines = ["peal", "arm", "n", "s", "mint", "take lamp", "drop lamp"];
    const states = Array.from({ length: 105 }, (_, at) => [bytes(session), session.play(lines[at % lines.length])][0]);
    const next = resumed(session, BUSY);
    for (const state of states.slice(5).reverse()) {
      next.play("undo");
      expect(bytes(next)).toBe(state);
    }
    expect(next.play("undo").text).toBe("There is no turn to undo.");
  });

  test("UNDO does not cross a revelation", () => {
    const options = { verbs: { peek: () => barUndo() } };
    const session = start(options);
    play(session, "n", "peek", "s");
    expect(play(resumed(session, options), "undo", "undo").text).toBe("What has been revealed can't be taken back.");
  });

  test("only the question that was open is shown", () => {
    const session = start(BUSY);
    play(session, "sign", "Ada");
    const next = resumed(session, BUSY);
    expect(next.shown.text).toMatch(/^Hall[\s\S]*\n\nSurname\?$/);
    expect(next.shown.text).not.toContain("Name?");
    expect(next.play("King").text).toBe("Signed Ada King.");
  });

  test("the opening's answers so far still stand", () => {
    const options = { rules: [atBeginning(BUSY.verbs.sign)] };
    const session = start(options);
    session.play("Ada");
    const next = resumed(session, options);
    expect(next.shown.text).toBe("Surname?");
    expect(next.play("King").text).toContain("Signed Ada King.");
  });

  test("a bot's question is put again", () => {
    const open = () => createSession({ modules: [Frontier], seed: 3 });
    const session = open();
    let reply = session.opening;
    for (let turn = 0; turn < 60 && reply.question === null; turn++) reply = session.play("auto");
    expect(reply.question).not.toBeNull();
    const next = open();
    expect(next.restore(autosaveOf(session)).question).toBe(reply.question);
    for (const one of [session, next]) one.play("1");
    // Each change of seat is a step.
    expect({ ...next.engine.snapshot(), step: 0 }).toEqual({ ...session.engine.snapshot(), step: 0 });
  });
});

describe("after an update", () => {
  test("a command that no longer asks is not carried out unseen", () => {
    const session = start();
    session.play("take ball");
    const next = resumed(session, { world: [room("hall", "Hall", { contains: [thing("red", "red ball")] })] });
    expect([next.shown.question, placeOf(next, "red")]).toEqual([null, "hall"]);
  });

  test("of rules alone, UNDO still works", () => {
    const session = start();
    session.play("n");
    const next = resumed(session, { verbs: { hum: () => say("Hm.") } });
    next.play("undo");
    expect(placeOf(next, "player")).toBe("hall");
  });

  test("of the world, AGAIN still works, and UNDO begins afresh", () => {
    const session = start();
    session.play("x lamp");
    const next = resumed(session, { world: [...HOUSE, room("cellar", "Cellar")] });
    expect(next.play("undo").text).toBe("There is no turn to undo.");
    expect(resumed(session, { world: [...HOUSE, room("cellar", "Cellar")] }).play("g").actions[0].args).toEqual([
      "lamp",
    ]);
  });

  test("of a schema, UNDO stops where the old data no longer fits", () => {
    const game = (schema) => {
      const Score = component("tally", schema);
      return { components: [Score], verbs: { low: (me) => tx.set(me, Score(1)), high: (me) => tx.set(me, Score(9)) } };
    };
    const session = start(game(z.int()));
    play(session, "low", "high");
    const next = resumed(session, game(z.int().min(5)));
    const before = bytes(next);
    expect([next.play("undo").text, bytes(next)]).toEqual(["There is no turn to undo.", before]);
  });
});

test("damage to the undo history costs only that", () => {
  const session = start();
  session.play("n");
  const next = start();
  next.restore(autosaveOf(session).replace('"undo":[[{"step":', '"undo":[[{"step":1'));
  expect([bytes(next), next.play("undo").text]).toEqual([bytes(session), "There is no turn to undo."]);
});

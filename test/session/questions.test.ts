import { ask, rule, say, world } from "rulewright";
import { createSession, room, Standard } from "rulewright/lib/standard";
import { award, clock, confirm, score } from "rulewright/story";
import { describe, expect, test } from "vitest";
import { atBeginning, bytes, everyTurn, fail, names, placeOf, play, read, start } from "./support.ts";

const verbs = {
  order1(me) {
    award(1);
    say("A waiter comes.");
    const drink = ask(me, "To drink?", ["tea", "iced coffee"]);
    say(`${drink}, ${confirm(me, "Sugar?")}`);
  },
  sign: (me) => say(`Signed ${ask(me, "Your name?")}`),
  point: (me) => say(`At ${ask(me, "Where?", [world.require("red"), world.require("lamp")])}`),
  dare: (me) => confirm(me, "Sure?") && fail(),
};

test("nothing half-done is shown or saved, and the answers make one turn", () => {
  const session = start({ verbs });
  const [before, saved] = [bytes(session), session.save()];
  expect(session.play("order1")).toMatchObject({
    text: "To drink? (tea or iced coffee)",
    question: "To drink?",
    actions: [],
  });
  expect(session.play("coffee").question).toBe("Sugar?");
  expect(session.save()).toBe(saved);
  const reply = session.play("y");
  expect(reply.text).toMatch(/^A waiter comes.\niced coffee, true/);
  expect([reply.question, names(reply), read(session, score), read(session, clock).turns]).toEqual([
    null,
    ["order1"],
    1,
    1,
  ]);
  session.play("undo");
  expect(bytes(session)).toBe(before);
});

test.each(["", "cocoa", "7", "the unicorn", "wibble wobble", "tea ".repeat(999)])(
  "a non-answer asks again: %#",
  (line) => {
    expect(play(start({ verbs }), "order1", line).question).toBe("To drink?");
  },
);

test.each(["take unicorn", "go wibble wobble"])("%s gets the parser's error, and drops the question", (line) => {
  const reply = play(start({ verbs }), "order1", line);
  expect([reply.text, reply.question]).toEqual([start({ verbs }).play(line).text, null]);
});

test("a mistyped answer asks again, though it begins with a verb", () => {
  const session = start({ verbs: { rob: (me) => say(ask(me, "Well?", ["take the money", "run"])) } });
  expect(play(session, "rob", "take mony").question).toBe("Well?");
});

test("entities are offered and chosen by name or number", () => {
  const session = start({ verbs });
  expect(session.play("point").text).toBe("Where? (the red ball or the lamp)");
  expect(session.play("the ball").text).toBe("At red");
  expect(play(session, "point", "2").text).toBe("At lamp");
});

test.each(["Ann O'Neil. {Esq}", "north", "q", "save the whales"])("free text is taken as typed: %s", (line) => {
  expect(play(start({ verbs }), "sign", line).text).toBe(`Signed ${line}`);
});

test("the rest of a chain waits for the answer, and is dropped with the question", () => {
  const session = start({ verbs });
  expect(names(session.play("take lamp. point. n"))).toEqual(["take"]);
  expect(names(session.play("lamp"))).toEqual(["point", "go"]);
  expect(names(play(session, "point. s", "z"))).toEqual(["wait"]);
  expect(names(session.play("2"))).toEqual([]);
});

test("a question may follow the parser's own", () => {
  const careful = rule.before("take", ["entity", "entity"], (me) => void confirm(me, "Really?"));
  const session = start({ rules: [careful] });
  expect(play(session, "take ball", "blue", "yes").actions).toMatchObject([{ args: ["blue"], ok: true }]);
});

describe.each(["order1", "sign"])("while %s waits", (verb) => {
  test("save keeps the game as it was before the turn", () => {
    const session = start({ verbs });
    const before = bytes(session);
    expect(play(session, verb, "save").text).toBe('Saved as "default".');
    play(session, "n", "restore");
    expect(bytes(session)).toBe(before);
  });

  test("undo takes back the last finished turn", () => {
    const session = start({ verbs });
    expect(play(session, "n", verb, "undo").question).toBeNull();
    expect(placeOf(session, "player")).toBe("hall");
  });

  test("quit quits", () => {
    const session = start({ verbs });
    play(session, verb, "QUIT");
    expect(session.hasQuit).toBe(true);
  });

  test("the host may restore", () => {
    const session = start({ verbs });
    session.play(verb);
    session.restore(session.save());
    expect(names(session.play("n"))).toEqual(["go"]);
  });
});

test("an every-turn rule's question holds back the action too", () => {
  const session = start({ rules: [everyTurn("nag", (me) => void confirm(me, "Go on?"))] });
  expect(session.play("take lamp").text).toBe("Go on? (yes or no)");
  expect(placeOf(session, "lamp")).toBe("hall");
  expect(names(session.play("no"))).toEqual(["take"]);
});

test("an out-of-world action's question can be answered or dropped", () => {
  const session = start({ rules: [rule.check("quit", ["entity"], (me) => confirm(me, "Leave?"))] });
  expect(names(play(session, "quit", "look"))).toEqual(["look"]);
  play(session, "quit", "no");
  expect(session.hasQuit).toBe(false);
  play(session, "quit", "yes");
  expect(session.hasQuit).toBe(true);
});

test("a failure after the answer drops the question and the chain", () => {
  const session = start({ verbs });
  expect(play(session, "dare. n", "yes")).toMatchObject({ question: null, actions: [], failure: { kind: "engine" } });
  expect(names(session.play("n"))).toEqual(["go"]);
});

test("a question in a status rule does not catch the next line", () => {
  const session = start({ rules: [rule.given("status", ["entity"], (me) => ask(me, "Eh?"))] });
  expect(session.status).toEqual({ left: "", right: "" });
  expect(names(session.play("n"))).toEqual(["go"]);
});

describe("in the opening", () => {
  const rules = [atBeginning((me) => award(ask(me, "How rich?", [10, 20]) + Number(confirm(me, "Lucky?"))))];

  test("play waits for the answers, and a restart asks again", () => {
    const session = start({ rules });
    expect(session.opening.question).toBe("How rich?");
    session.play("20");
    for (const line of ["n. n", "take ball", "score", "undo"]) expect(session.play(line).question).toBe("Lucky?");
    expect(session.play("yes").text).toContain("Release 1");
    expect([read(session, score), placeOf(session, "player")]).toEqual([21, "hall"]);
    expect(session.play("restart").question).toBe("How rich?");
  });

  test("the player may restore or quit instead", () => {
    const session = start({ rules });
    expect(play(session, "10", "no", "save", "restart", "restore").question).toBeNull();
    expect(read(session, score)).toBe(10);
    expect(play(session, "restart", "quit").question).toBeNull();
    expect(session.hasQuit).toBe(true);
  });

  test("a save begins with the opening again", () => {
    const session = start({ rules });
    const early = session.save();
    play(session, "10", "no");
    expect(session.restore(early).question).toBe("How rich?");
  });
});

test("a JSON action's answers are values, and a bad action or answer leaves the question open", () => {
  const session = createSession({
    modules: [
      {
        requires: [Standard],
        world: [room("hall", "Hall")],
        grammar: { bet: "bet" },
        rules: [rule.given("bet", ["entity"], (actor) => say(`Bet ${ask(actor, "How much?", [20, 1, 5])}.`))],
      },
    ],
  });
  expect(session.act({ type: "bet", answers: [1] })).toMatchObject({
    text: expect.stringContaining("Bet 1."),
    question: null,
  });
  for (const action of [{ type: "bet", answers: [2] }, { type: "bet", answers: ["look"] }, { type: "zz" }]) {
    expect(session.act(action)).toMatchObject({ rejection: { kind: "domain" }, question: "How much?", actions: [] });
  }
  expect(session.play("20").text).toBe("Bet 20.");
});

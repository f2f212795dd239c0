import { readFileSync } from "node:fs";
import { createEngine, createReducer, tx } from "rulewright";
import { createSession, createStoryReducer } from "rulewright/story";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import Scry from "../../game/scry/index.ts";
import { EMPTY_SEAT, Seat } from "../../game/scry/table.ts";

const modules = [Scry];
const action = (type, payload = {}) => ({ type, payload: { player: "A", ...payload } });
const seat = (session, player = "A") => session.engine.require(player).get(Seat);
const arrange = ({ engine }, changes, player = "A") =>
  engine.transact(() => tx.patch(engine.require(player), Seat, changes));

function played(lines, options = {}) {
  const session = createSession({ modules, seed: 1, ...options });
  for (const line of lines) session.play(line);
  return session;
}

const LIBRARY = ["Shock", "Forest", "Sol Ring", "Forest", "Sensei's Divining Top", "Snow-Covered Island"];

/** In play, with a known library, and an Opt outside it. */
function playing(library = LIBRARY, options = {}) {
  const session = played([`load ${LIBRARY.join("; ")}; Opt`, "keep"], options);
  arrange(session, { library });
  return session;
}

function holding(lands) {
  const session = played(["load 20 Forest, 20 Shock"]);
  arrange(session, { mulliganHand: [...Array(lands).fill("Forest"), ...Array(7 - lands).fill("Shock")] });
  return session;
}

describe("the actions", () => {
  test("loading deals seven, a mulligan deals again from the whole deck, and keeping begins play", () => {
    const names = [..."abcdefghijklmnopqrst"].map((letter) => `Elf ${letter}`);
    const session = played([]);
    const everything = () => [...seat(session).mulliganHand, ...seat(session).library].sort();
    expect(seat(session).phase).toBe("loading");

    session.act(action("LOAD_DECK", { cards: names }));
    const first = seat(session).mulliganHand;
    expect([seat(session).phase, first.length, everything()]).toEqual(["mulligan", 7, names]);

    const { text } = session.act(action("MULLIGAN"));
    const second = seat(session).mulliganHand;
    expect([second.length, everything()]).toEqual([7, names]);
    expect(second).not.toEqual(first);
    expect(names.filter((name) => text.includes(name))).toEqual(second);

    const { library } = seat(session);
    session.act(action("KEEP_HAND"));
    expect(seat(session)).toMatchObject({ phase: "playing", mulliganHand: [], library });
    expect(seat(session, "B").phase).toBe("loading");
  });

  test.each([
    ["lenient off", [0, 1, 6, 7]],
    ["lenient on", [0, 1, 2, 5, 6, 7]],
    ["set allowMulliganWith2or5Lands to true", [0, 1, 2, 5, 6, 7]],
  ])("after %s, a mulligan needs %j lands", (line, allowed) => {
    const mayMulligan = (lands) => holding(lands).play(`${line}. mulligan`).actions[1].ok;
    expect([0, 1, 2, 3, 4, 5, 6, 7].filter(mayMulligan)).toEqual(allowed);
  });

  test("a card marked as a land counts for a mulligan", () => {
    const session = holding(3);
    expect(session.play("land shock").text).toContain("with 7 lands");
    expect(session.play("mulligan").actions[0].ok).toBe(true);
  });

  test("drawing and milling take from the top", () => {
    const session = playing();
    expect(session.play("draw").text).toBe("You draw Shock. Library: 5 cards.");
    expect(session.play("mill 2").effects).toEqual([
      { event: "milled", player: "A", cards: ["Forest", "Sol Ring"], librarySize: 3 },
    ]);
    expect(seat(session).library).toEqual(LIBRARY.slice(3));
  });

  test.each([
    ["shuffle", -1],
    ["tutor SOL RING", 2],
    ["search for senseis divining top", 4],
    ["fetch a basic forest", 1],
    ["fetch island", 5],
  ])("%s takes no more than it should, and shuffles", (line, taken) => {
    const session = playing();
    const rest = LIBRARY.filter((_, at) => at !== taken);
    session.play(line);
    expect(seat(session).library.toSorted()).toEqual(rest.toSorted());
    expect(seat(session).library).not.toEqual(rest);
  });

  test.each([
    ["return opt", ["Opt", "Shock"]],
    ["put Opt on the bottom of my library", ["Shock", "Opt"]],
    ["return Sensei's Divining Top", ["Sensei's Divining Top", "Shock"]],
    ["return Sensei's Divining Top bottom", ["Shock", "Sensei's Divining Top"]],
  ])("%s", (line, library) => {
    const session = playing(["Shock"]);
    session.play(line);
    expect(seat(session).library).toEqual(library);
  });

  test("a card returned at random can land anywhere", () => {
    const places = new Set();
    for (let seed = 0; seed < 20; seed++) {
      const session = playing(["Shock", "Forest"], { seed });
      session.play("return opt at random");
      places.add(String(seat(session).library));
    }
    expect([...places].sort()).toEqual(["Opt,Shock,Forest", "Shock,Forest,Opt", "Shock,Opt,Forest"]);
  });

  const [a, b, c, d] = ["Shock", "Sensei's Divining Top", "Forest", "Opt"];
  const resolve = (decisions) => JSON.stringify(action("SCRY_RESOLVE", { decisions }));
  test.each([
    ["top", [a, b, c, d]],
    ["bottom", [d, a, b, c]],
    ["bottom top bottom", [b, d, a, c]],
    ["top 3, 1 then bottom 2", [c, a, d, b]],
    ["top 3", [c, a, b, d]],
    ["bottom forest and sensei's divining top", [a, d, c, b]],
    ["graveyard 1", [b, c, d]],
    [resolve([]), [a, b, c, d]],
    [resolve(["bottom", "top", "graveyard"]), [b, d, a]],
    [resolve([{ cardIndex: 0, destination: "bottom" }]), [b, c, d, a]],
    [resolve([{ cardName: "FOREST", destination: "top" }]), [c, a, b, d]],
  ])("a scry of three, then %s", (line, library) => {
    const session = playing([a, b, c, d]);
    expect(session.play("scry 3").text).toContain(`1. ${a}\n  2. ${b}\n  3. ${c}\nSay`);
    session.play(line);
    expect(seat(session)).toMatchObject({ library, scrying: 0 });
  });

  test("a scry of more than there is shows what there is", () => {
    expect(playing(["Opt"]).play("scry 5").text).toContain("The top card is Opt.");
  });

  test("unloading keeps the list, to be mended and loaded again", () => {
    const session = played(["load 9 Forest, 2 Opt", "keep", "unload", "remove OPT", "1 Shock", "done"]);
    const { library, mulliganHand } = seat(session);
    expect([...library, ...mulliganHand].sort()).toEqual([...Array(9).fill("Forest"), "Shock"]);
    expect(session.play("unload. clear. list").text).toContain("deck list has 0 cards");
  });
});

describe("a refusal says why, and changes nothing", () => {
  const fresh = () => played([]);
  const dealt = () => holding(3);
  const empty = () => playing([]);
  const scrying = () => {
    const session = playing();
    session.play("scry 2");
    return session;
  };
  const handling = ["draw", "mill", "shuffle", "scry", "tutor Opt", "fetch Forest", "return Opt"];
  const mismatched = { decisions: [{ cardIndex: 0, cardName: "Forest", destination: "top" }] };

  test.each([
    ...[...handling, "top", "keep", "mulligan", "unload"].map((line) => [line, "no deck is loaded", fresh]),
    ...[...handling, "top"].map((line) => [line, "not yet kept (phase: mulligan). KEEP it first", dealt]),
    ...handling.map((line) => [line, "a scry of 2 cards is unfinished", scrying]),
    ...["keep", "mulligan"].map((line) => [line, "play has begun (phase: playing)", playing]),
    ...["load 4 Opt", "4 Opt", "remove Opt", "clear"].map((line) => [line, "UNLOAD goes back", playing]),
    ...["draw", "mill", "scry", "tutor Opt", "fetch Forest"].map((line) => [line, "is empty (0 cards left)", empty]),
    ["done", "the deck has 0 cards", fresh],
    ["load 4 Forest; 0 Opt", '"0 Opt" is unreadable', fresh],
    ["remove Opt", 'deck list has no "Opt"', fresh],
    ["land Shok", 'Did you mean "Shock"?', dealt],
    ["mulligan", "a hand with 3 lands must be kept.", dealt],
    ["mulligan", "allowMulliganWith2or5Lands", () => holding(5)],
    ["draw 7", "has only 6 cards", playing],
    ["tutor sol rign", 'has no "sol rign". Did you mean "Sol Ring"?', playing],
    ["tutor sensei", 'Did you mean "Sensei\'s Divining Top"?', playing],
    ["tutor opt", "every copy of Opt is out", playing],
    ["fetch forrest", 'Did you mean "Forest"?', playing],
    ["fetch Sol Ring", "not a basic land type", playing],
    ["fetch swamp", "no basic Swamp (basic lands left: Snow-Covered Island, Forest)", playing],
    ["return Shock", "in their library already", playing],
    ["return Otp", 'deck list has no "Otp". Did you mean "Opt"?', playing],
    ["bottom", "none has begun", playing],
    ["bottom 3", "no card 3 in a scry of 2 cards", scrying],
    ["top 1 bottom 1", "card 1, Shock, is placed twice", scrying],
    ["bottom Sol Ring", '"Sol Ring" is not among the cards seen.', scrying],
    [JSON.stringify(action("SCRY_RESOLVE", mismatched)), "card 1 is Shock, not Forest", scrying],
  ])("%s: %s", (line, words, setUp) => {
    const session = setUp();
    const before = seat(session);
    const { text, actions } = session.play(line);
    expect(text).toMatch(/^Player A cannot /);
    expect(text).toContain(words);
    expect([actions[0].ok, seat(session)]).toEqual([false, before]);
  });

  test.each([
    [action("DRAW_CARD", { player: "C" }), "payload.player"],
    [action("TUTOR_CARD", { cardname: "Opt" }), 'Did you mean "cardName"?'],
    [action("RETURN_TO_LIBRARY", { cardName: "Opt", position: "botom" }), 'Did you mean "bottom"?'],
    [action("SCRY_RESOLVE", { decisions: ["up"] }), 'payload.decisions[0]: expected "top"'],
    [action("LOAD_DECK", { cards: [4] }), "payload.cards: expected a deck list"],
  ])("%j", (json, words) => {
    expect(playing().act(json).rejection.message).toContain(words);
  });
});

describe("one definition", () => {
  const walkthrough = readFileSync(new URL("../../game/scry/transcripts/walkthrough.txt", import.meta.url), "utf8");
  const steps = Array.from(walkthrough.matchAll(/^> (.*)$/gm), ([, line]) => line);
  const NINE = [
    action("LOAD_DECK", { cards: ["4 Forest"] }),
    action("SHUFFLE_LIBRARY"),
    action("DRAW_CARD"),
    action("TUTOR_CARD", { cardName: "Sol Ring" }),
    action("FETCH_BASIC_LAND", { landType: "Forest" }),
    action("SCRY_RESOLVE", { decisions: ["top"] }),
    action("MULLIGAN"),
    action("KEEP_HAND"),
    action("RETURN_TO_LIBRARY", { cardName: "Opt", position: "top" }),
  ];

  test("the walkthrough gives the same game typed, as JSON and through the reducer", () => {
    const [typed, json] = [played([]), played([])];
    const reducer = createStoryReducer({ modules, seed: 1 });
    const done = [];
    let state = reducer.initial;
    for (const line of steps) {
      const listed = typed.legalActions({ all: true }).find((legal) => legal.line === line);
      const { text, actions } = typed.play(line);
      if (line === "pass") json.play(line);
      else {
        const result = reducer.dispatch(state, listed.action, listed.actor);
        expect([json.act(listed.action).text, result.text, actions[0].ok]).toEqual([text, text, true]);
        done.push(listed.action.type);
        ({ state } = result);
      }
    }
    expect(done).toEqual(expect.arrayContaining(NINE.map(({ type }) => type)));
    expect(json.engine.snapshot()).toEqual(typed.engine.snapshot());
    // The reducer needs no PASS, and so has taken a step fewer.
    expect(reducer.snapshot(state)).toEqual({ ...typed.engine.snapshot(), step: typed.engine.step - 1 });
  });

  test.each(["player", "author"])("each step is listed for the %s, and each listed line succeeds", (as) => {
    const session = played([]);
    for (const step of steps) {
      const lines = session.legalActions({ as, all: true }).map(({ line }) => line);
      // PASS is about the keyboard, and is no action in the game.
      if (step !== "pass") expect(lines).toContain(step);
      expect(lines.filter((line) => !session.simulate(line).result.actions[0]?.ok)).toEqual([]);
      session.play(step);
    }
  });

  test("every command has a described object for its schema", () => {
    for (const { schema } of played([]).engine.commands.values()) {
      expect(z.toJSONSchema(schema, { io: "input" })).toMatchObject({
        type: "object",
        description: expect.any(String),
      });
    }
  });

  test("a bare engine or reducer needs no setting up, and may act for either seat", () => {
    const history = ["A", "B"].flatMap((player) => [
      action("LOAD_DECK", { player, cards: "8 Forest" }),
      action("KEEP_HAND", { player }),
      action("DRAW_CARD", { player }),
    ]);
    const engine = createEngine({ modules, seed: 1 });
    expect(history.map(({ type, payload }) => engine.execute(type, payload).ok)).toEqual(Array(6).fill(true));
    const reducer = createReducer({ modules, seed: 1 });
    expect(reducer.dispatch(reducer.replay(history), history[5]).failure).toMatchObject({
      code: "EMPTY_LIBRARY",
      message: "Player B cannot draw: their library is empty (0 cards left).",
    });
  });

  test("nobody acts for the other seat", () => {
    const session = played(["sample", "keep", "pass"]);
    const reducer = createStoryReducer({ modules });
    const before = seat(session);
    const others = ["SCRY", "MILL_CARD", "ADD_CARDS", "REMOVE_CARD", "CLEAR_LIST", "MARK_LAND", "UNLOAD_DECK"];
    for (const json of [...NINE, ...others.map((type) => action(type, { cards: "Opt", cardName: "Forest" }))]) {
      expect(session.act(json).text).toBe("You are Player B, and cannot act for Player A.");
      expect(reducer.dispatch(reducer.initial, json, "B").failure.code).toBe("NOT_YOUR_SEAT");
    }
    expect(seat(session)).toEqual(before);
    expect(played([], { seat: "B" }).play("pass").text).toBe("You can act only for your own seat.");
  });
});

describe("secrets", () => {
  test.each([
    ["sample", () => played([])],
    ["mulligan", () => holding(0)],
    ["draw", playing],
    ["mill", playing],
    ["scry 2", playing],
  ])("neither undo nor restore gets back past %s", (line, setUp) => {
    const session = setUp();
    session.play("save");
    session.play(line);
    const revealed = seat(session);
    expect(session.play("undo").text).toBe("What has been revealed can't be taken back.");
    expect(session.play("restore").text).toContain("has since been revealed");
    expect(seat(session)).toEqual(revealed);
    expect(session.play("restart. restore").text).toContain("has since been revealed");
  });

  test("a restart deals afresh", () => {
    const session = played(["sample"]);
    const { library } = seat(session);
    session.play("restart");
    session.play("sample");
    expect(seat(session).library).toHaveLength(library.length);
    expect(seat(session).library).not.toEqual(library);
  });

  test("what reveals nothing can be undone", () => {
    const session = playing();
    for (const line of ["tutor shock", "return opt", "undo", "undo"]) session.play(line);
    expect(seat(session).library).toEqual(LIBRARY);
  });

  const PROBES = [
    ...["look", "list", "version", "tutor Shocj", "tutor Duress", "tutor Duresz", "tutor s", "return Duress"],
    ...["return Shock", "bottom Shock", "fetch swamp", "draw 99", "land Duress", "return Opt at random", "undo"],
    ...["tutor Forest", "fetch Forest", "shuffle", JSON.stringify(action("DRAW_CARD", { player: "B" }))],
  ];
  const answers = (session) =>
    PROBES.map((line) => {
      const reply = session.play(line);
      const legal = [
        session.legalActions(),
        session.legalActions({ all: true }),
        session.legalActions({ as: "author" }),
      ];
      return JSON.stringify([reply, reply.effects, legal, session.observe(), session.status, session.vocabulary]);
    });

  test("games that differ in a library's order answer alike, until a draw", () => {
    // "Shocj" is as near to one as to the other.
    const library = [...LIBRARY, "Shoca"];
    const games = [playing(library), playing(library.toReversed())];
    expect(games[0].simulate("draw").result.text).not.toBe(games[1].simulate("draw").result.text);
    expect(answers(games[0])).toEqual(answers(games[1]));
  });

  test("games that differ in the other seat's cards answer alike", () => {
    const [one, other] = ["9 Duress, 1 Swamp", "5 Plains, 5 Shock"].map((deck) => {
      const session = playing();
      for (const line of ["pass", `load ${deck}`, "pass"]) session.play(line);
      expect(seat(session, "B").phase).toBe("mulligan");
      return answers(session);
    });
    expect(one).toEqual(other);
  });

  test("a command's data holds nothing of the order", () => {
    const [one, other] = [LIBRARY, LIBRARY.toReversed()].map((library) =>
      [
        action("TUTOR_CARD", { cardName: "Shock" }),
        action("RETURN_TO_LIBRARY", { cardName: "Opt", position: "random" }),
        action("FETCH_BASIC_LAND", { landType: "Forest" }),
        action("SHUFFLE_LIBRARY"),
      ].map(({ type, payload }) => playing(library).engine.execute(type, payload)),
    );
    expect(one.every(({ ok }) => ok)).toBe(true);
    expect(one).toEqual(other);
  });
});

describe("the shuffle is uniform", () => {
  const CARDS = ["a", "b", "c", "d"];
  const TRIALS = 2400;
  /** With 23 degrees of freedom, chance exceeds this once in 1,000 times. */
  const LIMIT = 49.73;

  function chiSquared(shuffled) {
    const counts = new Map();
    for (let trial = 0; trial < TRIALS; trial++) {
      const order = String(shuffled(trial));
      counts.set(order, (counts.get(order) ?? 0) + 1);
    }
    expect(counts.size).toBe(24);
    return [...counts.values()].reduce((sum, count) => sum + (count - TRIALS / 24) ** 2 / (TRIALS / 24), 0);
  }

  test("across seeds, in the deal", () => {
    const cards = [..."abcdefghijk"];
    const dealt = (seed) => {
      const engine = createEngine({ modules, seed });
      engine.execute("LOAD_DECK", { player: "A", cards });
      const { library } = seat({ engine });
      return library.map((card) => library.toSorted().indexOf(card));
    };
    expect(chiSquared(dealt)).toBeLessThan(LIMIT);
  }, 30_000);

  test("across seeds", () => {
    const shuffled = (seed) => {
      const engine = createEngine({ modules, seed });
      engine.transact(() => tx.spawn("A", Seat({ ...EMPTY_SEAT, phase: "playing", library: CARDS })));
      engine.execute("SHUFFLE_LIBRARY", { player: "A" });
      return seat({ engine }).library;
    };
    expect(chiSquared(shuffled)).toBeLessThan(LIMIT);
  }, 30_000);

  test("across successive shuffles", () => {
    const session = playing();
    const shuffled = () => {
      // From the same order each time, since repeating a biased shuffle would hide its bias.
      arrange(session, { library: CARDS });
      session.play("shuffle");
      return seat(session).library;
    };
    expect(chiSquared(shuffled)).toBeLessThan(LIMIT);
  }, 30_000);
});

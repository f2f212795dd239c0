import { anything, Observer, random, refuse, rule, say, tx } from "rulewright";
import { barUndo, createSession, createStoryReducer, System } from "rulewright/lib/standard";
import { expect, test } from "vitest";

const Cards = {
  name: "cards",
  requires: [System],
  story: { seats: ["A", "B"] },
  grammar: { draw: "draw", fumble: "fumble", hum: "hum" },
  rules: [
    rule.given("build", [], () => void [tx.spawn("A", Observer()), tx.spawn("B")]),
    rule.given("draw", [anything], () => void [say(String(random.int(1, 1e9))), barUndo()]),
    rule.given("fumble", [anything], () => [barUndo(), refuse("Oops.")][1]),
    rule.given("hum", [anything], (actor) => say(`${actor} hums.`)),
  ],
};

const table = (options) => createSession({ modules: [Cards], seed: 123456, ...options });
const texts = (session, ...lines) => lines.map((line) => session.play(line).text);

test("undo goes back as far as a revealing action, and no further", () => {
  expect(texts(table(), "hum", "draw", "hum", "fumble", "undo", "undo", "undo").slice(-3)).toEqual([
    "The last turn is undone.",
    "The last turn is undone.",
    "What has been revealed can't be taken back.",
  ]);
});

test("nor do restore and restart lead back to before it", () => {
  const session = table();
  const [, first, , refused, restored] = texts(
    session,
    "save early",
    "draw",
    "save late",
    "restore early",
    "restore late",
  );
  expect([refused, restored]).toEqual([expect.stringMatching(/since been revealed/), 'Restored "late".']);
  const [, again, stillRefused] = texts(session, "restart", "draw", "restore early");
  expect([again === first, stillRefused]).toEqual([false, refused]);
});

test("PASS changes seat and ends undo, unless the host has fixed the seat", () => {
  expect(texts(table(), "hum", "pass", "undo", "hum").slice(2)).toEqual(["There is no turn to undo.", "B hums."]);
  const fixed = table({ seat: "B" });
  fixed.restore(table().save());
  expect(texts(fixed, "pass", "restart", "hum").toSpliced(1, 1)).toEqual([
    "You can act only for your own seat.",
    "B hums.",
  ]);
  expect(() => table({ seat: "C" })).toThrow('There is no seat "C". There are: A, B.');
});

test("the reducer acts for the seat that the host names", () => {
  const { initial, dispatch } = createStoryReducer({ modules: [Cards] });
  expect(dispatch(initial, { type: "hum" }, "B").text).toBe("B hums.");
});

test("a hidden seed is in no banner", () => {
  const banners = (session) =>
    [session.opening.text, ...texts(session, "version", "restart")].filter((text) => text.includes("123456"));
  expect([banners(table()).length, banners(table({ hideSeed: true })).length]).toEqual([3, 0]);
});

test("bad input leaves a story's state and seat alone, and a history replays with its seats", () => {
  const { initial, dispatch } = createStoryReducer({ modules: [Cards] });
  expect(dispatch(initial, { type: "nonsense" }, "B").state).toBe(initial);
  const replayed = createStoryReducer({ modules: [Cards] }).replay([[{ type: "draw" }, "B"]]);
  expect(replayed).toEqual(dispatch(initial, { type: "draw" }, "B").state);
});

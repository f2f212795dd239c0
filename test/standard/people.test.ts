import { anything, call, is, next, refuse, rule, say } from "rulewright";
import {
  becomePlayer,
  container,
  man,
  narrate,
  quietly,
  report,
  room,
  stepToward,
  text,
  thing,
  timesDone,
  timesTried,
  tryTo,
  woman,
} from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { start } from "./support.ts";

const obedient = rule.given("obeys: always", [anything, anything, anything, anything], () => true);
const world = () => [
  room("hall", "Hall", { exits: { north: "study" } }),
  room("study", "Study", { exits: { east: "library" } }),
  room("library", "Library"),
  man("bob", "Bob"),
  thing("hat", "hat", { wearable: true }),
  container("safe", "safe", { fixed: true, locked: true, key: "hat", contains: [] }),
  thing("anvil", "anvil", { fixed: true, edible: true }),
];

test("orders need persuasion, and then pass the player's own checks", () => {
  expect(start(world()).refused("bob, take hat")).toBe("Bob shows no sign of doing as you ask.");
  const game = start(world(), { rules: [obedient] });
  expect(game.refused("bob, open safe")).toBe("The safe is locked.");
  expect(game.do("tell bob to wear hat")).toBe("Bob takes the hat.\nBob puts the hat on.");
  expect(game.play("bob, s").actions).toEqual([{ name: "go", actor: "bob", args: ["south"], ok: false }]);
  expect(game.do("ask bob for hat")).toBe("Bob takes the hat off.\nBob gives the hat to you.");
});

test("an excuse knows the rule that blocked it, even in an implicit step", () => {
  const excuse = rule.given("excuse: by rule", [anything, anything, anything], (_bob, _you, failure) =>
    say(failure.rule),
  );
  expect(start(world(), { rules: [obedient, excuse] }).refused("bob, eat anvil")).toBe(
    "taking/take: can't take what is fixed",
  );
});

test("a character is narrated only where seen, and their refusals not at all", () => {
  const roam = rule.given("everyTurn: Bob roams", [anything], () => {
    const [bob, library, anvil] = ["bob", "library", "anvil"].map((id) => game.session.engine.require(id));
    tryTo(bob, "take", anvil);
    stepToward(bob, library);
  });
  const game = start(world(), { rules: [roam] });
  expect(game.do("z")).toBe("You wait a moment.\n\nBob goes north.");
  expect(game.do("z")).toBe("You wait a moment.");
  expect(game.where("bob")).toBe("in library");
});

test("an arrival is seen from the room arrived in", () => {
  const follow = rule.given(
    "everyTurn: Bob follows",
    [anything],
    () => void tryTo(game.session.engine.require("bob"), "go", "north"),
  );
  const game = start(world(), { rules: [follow] });
  expect(game.do("n")).toBe("Study\n\nBob arrives from the south.");
});

test("a gift needs a taker", () => {
  expect(start(world()).refused("give hat to bob")).toBe("Bob doesn't want the hat.");
  const game = start(world(), { rules: [rule.given("accepts: all", [is("bob"), anything, anything], () => true)] });
  expect(game.refused("give hat to safe")).toMatch(/can't take an interest/);
  game.do("give bob the hat");
  expect(game.where("hat")).toBe("carried bob");
});

test("topics answer ask and consult, with a shorter repeat", () => {
  const topics = [
    { about: "old/great war, battle", answer: "{The thing} [sigh].", repeat: "You asked at {time at}." },
    { about: "", answer: "Who knows?" },
  ];
  const game = start([woman("ann", "Ann", { topics }), thing("book", "book", { topics: topics.slice(0, 1) })]);
  const lines = [
    "ask ann about the Great War",
    "ask her about a battle",
    "ask ann about war",
    "look up battle in book",
  ];
  expect(lines.map((line) => game.do(line))).toEqual([
    "Ann sighs.",
    "You asked at 9:00 am.",
    "Who knows?",
    "The book sighs.",
  ]);
  expect(game.do("consult book about cheese")).toMatch(/nothing on that subject/);
});

test("the player can become someone else", () => {
  const swap = rule.given("think: swap", [is("player")], () => becomePlayer(game.session.engine.require("bob")));
  const game = start(world(), { rules: [swap] });
  game.do("think");
  expect(game.play("take hat")).toMatchObject({ text: "You take the hat.", actions: [{ actor: "bob" }] });
});

test("a game's report takes the place of the stock one, and other afters still run", () => {
  const rules = [
    rule.after("take: a library's", [anything, anything], () => [say("Ding."), next()][1]),
    rule.after("take: the game's", [anything, is("hat")], () => report("It is felt.")),
  ];
  expect(start(world(), { rules }).do("take hat")).toBe("It is felt.\nDing.");
});

test("each dispatch within an action narrates for itself", () => {
  const rules = [
    rule.given("touch: ring twice", [anything, anything], () => void [call("ring", "Ding."), call("ring", "Dong.")]),
    rule.given("ring", ["string"], (sound) => narrate(sound)),
  ];
  expect(start(world(), { rules }).do("touch hat")).toBe("Ding.\nDong.");
});

test("quietly drops the report but not a refusal", () => {
  const grab = rule.given(
    "touch: grab",
    [anything, anything],
    (actor, thing) => quietly(actor, "take", thing) ?? narrate(text("Grabbed.")),
  );
  const game = start(world(), { rules: [grab] });
  expect([game.do("touch hat"), game.refused("touch anvil")]).toEqual(["Grabbed.", "The anvil can't be carried off."]);
});

test("counted actions remember successes and attempts", () => {
  const third = rule.check("take: third time", [anything, (thing) => timesTried("take", thing) === 2], () =>
    refuse("Give up."),
  );
  const game = start(world(), { counted: ["take"], rules: [third] });
  expect([1, 2, 3].map(() => game.refused("take anvil")).at(-1)).toBe("Give up.");
  game.do("take hat", "drop hat", "wear hat");
  expect(game.inRule((the) => [timesDone("take", the("hat")), timesDone("take", the("anvil"))])).toEqual([2, 0]);
  expect(() => game.inRule((the) => timesDone("drop", the("hat")))).toThrow('counted: ["drop"]');
});

test.each([
  ["a refusal", rule.given("obeys", {}, () => refuse("'Never.'")), "'Never.'"],
  ["a check's template", rule.check("obeys", {}, "{The actor} [scowl]."), "Bob scowls."],
  ["a stop", rule.instead("obeys", {}, "'Later.'"), "'Later.'"],
  ["a wordless refusal", rule.given("obeys", {}, () => refuse()), "Bob shows no sign of doing as you ask."],
  ["false", rule.given("obeys", {}, false), "Bob shows no sign of doing as you ask."],
])("the speaker is told of %s in obeys", (_, unwilling, told) => {
  expect(start(world(), { rules: [obedient, unwilling] }).refused("bob, take hat")).toBe(told);
});

test("an excuse knows what was ordered, even if an implicit step failed", () => {
  const excuse = rule.given("excuse", {}, (_bob, _you, { verb, nouns }) => say(`${verb} ${nouns[0].id}`));
  expect(start(world(), { rules: [obedient, excuse] }).refused("bob, eat anvil")).toBe("eat anvil");
});

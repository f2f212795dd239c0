import { Compiler, Story } from "inkjs/full";
import { Characters, character } from "rulewright/lib/characters";
import { node, reply, speaker } from "rulewright/lib/conversation";
import { Ink, inkVariable, startKnot } from "rulewright/lib/ink";
import { carries, createSession, man, move, room, rule, Standard, say, thing, you } from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const json = new Compiler(`
EXTERNAL hasCoin()
EXTERNAL pay()
VAR drinks = 0
=== bar
"Evening{bar > 1: again}." # bell
- (top)
* {hasCoin()} [Buy a drink]
  ~ drinks++
  ~ pay()
  He pours \\{one\\}. -> top
* [Roll the dice] {RANDOM(1, 1000000)} -> top
+ [Leave] "Night." -> END
=== closing
"Time!" -> END
= late
"Out!"
`)
  .Compile()
  .ToJson();

const [bob, coin] = [man("bob", "Bob"), thing("coin", "coin", { carriedBy: "player" })];
const inn = {
  story: () => new Story(json),
  knots: { bob: "bar" },
  queries: { hasCoin: (actor) => carries(actor, coin()) },
  effects: { pay: (_, speaker) => move(coin(), speaker) },
};
const yard = room("yard", "Yard", { exits: { south: "hall" } });
const playing = (more = {}, script = inn) =>
  start([bob, coin, yard], { ink: { inn: script }, ...more }, [Standard, Ink]);
const drinks = (game) => game.inRule(() => inkVariable(you(), "inn", "drinks"));

test("a script runs as a menu, reads the world and changes it", () => {
  const game = playing({ rules: [rule.given("inkTag", { tag: "bell" }, () => say("Ting."))] });
  expect(game.do("talk to bob")).toBe('"Evening."\nTing.\n\n1. Buy a drink\n2. Roll the dice\n3. Leave');
  expect(
    game.session
      .legalActions()
      .slice(0, 3)
      .map(({ line }) => line),
  ).toEqual(["choose 1", "choose 2", "choose 3"]);
  expect(game.do("1")).toBe("He pours {one}.\n\n1. Roll the dice\n2. Leave");
  expect([game.where("coin"), drinks(game)]).toEqual(["carried bob", 1]);
  expect(game.text("choose 3")).toMatch(/^Choose a number from 1 to 2\./);
  expect(game.do("2")).toBe('"Night."');
  expect(game.do("greet bob")).toMatch(/^"Evening again\."/);
});

test("undo and saves hold its state, and sessions do not share it", () => {
  const [game, other] = [playing(), playing()];
  game.do("talk to bob");
  const saved = game.session.save();
  game.do("1");
  expect(other.do("talk to bob")).toContain("1. Buy a drink");
  game.text("undo");
  expect([game.where("coin"), drinks(game)]).toEqual(["carried player", 0]);
  game.do("1");
  game.session.restore(saved);
  expect(game.do("1")).toMatch(/^He pours/);
});

test("its dice follow the game's seed", () => {
  const modules = [
    { requires: [Standard, Ink], world: [room("hall", "Hall", { contains: [bob] }), coin], ink: { inn } },
  ];
  const rolled = (seed) => createSession({ modules, seed }).play("talk to bob. 2").text;
  expect(rolled(1)).toBe(rolled(1));
  expect(rolled(1)).not.toBe(rolled(2));
});

test("walking off drops the choices, and a rule can start at any knot", () => {
  const game = playing({ rules: [rule.given("jump", {}, (actor) => startKnot(actor, bob(), "closing"))] });
  expect(game.do("talk to bob", "north", "south")).not.toContain("1.");
  expect(game.do("talk to bob", "jump")).toBe('"Time!"');
});

test("a throw in the middle of a line leaves the script playable", () => {
  let isBroken = true;
  const pay = () => {
    if (isBroken) throw new Error("No change.");
  };
  const game = playing({}, { ...inn, effects: { pay } });
  game.do("talk to bob");
  expect(game.session.play("1").failure.message).toContain("No change.");
  isBroken = false;
  expect(game.do("1")).toMatch(/^He pours/);
  expect(drinks(game)).toBe(1);
});

test("a wrong knot or speaker stops the game from loading", () => {
  expect(() => playing({}, { ...inn, knots: { bob: "baar" } })).toThrow('Did you mean "bar"?');
  expect(() => playing({}, { ...inn, knots: { bobb: "bar" } })).toThrow('Did you mean "bob"?');
});

test("so does a wrong stitch, a missing function, or a story that is no Story", () => {
  expect(() => playing({}, { ...inn, knots: { bob: "closing.lat" } })).toThrow('Did you mean "closing.late"?');
  expect(() => playing({}, { ...inn, effects: {} })).toThrow(/"inn" has an EXTERNAL .*'pay'/);
  expect(() => playing({}, { ...inn, story: () => json })).toThrow("new Story(json)");
});

test("a fault in play names the script, and the function if it is at fault", () => {
  const endless = playing({}, { ...inn, knots: { bob: "closing.late" } });
  expect(endless.session.play("talk to bob").failure.message).toMatch(/script "inn" has a fault.*ran out of content/);
  const game = playing({}, { ...inn, queries: { hasCoin: () => coin() } });
  expect(game.session.play("talk to bob").failure.message).toContain('"hasCoin" of the ink script "inn" returned an');
});

test("an effect reads the variables as the script has just left them", () => {
  const pay = (actor) => say(`Drink ${inkVariable(actor, "inn", "drinks")}.`);
  expect(playing({}, { ...inn, effects: { pay } }).do("talk to bob", "1")).toMatch(/^Drink 1\.\nHe pours/);
});

test("a speaker who waits at a choice neither walks off nor gets bored", () => {
  const game = playing({
    requires: [Standard, Ink, Characters],
    characters: [character(bob, { home: yard })],
    dialogue: [speaker(bob, [reply.ask("ale", '"Flat."'), reply.bored(1, "He yawns.")])],
  });
  expect(game.do("talk to bob", "ask about ale", "z", "z", "3")).toMatch(/^"Night\."/);
  game.do("z");
  expect(game.where("bob")).toBe("in yard");
});

test("a question from the speaker's dialogue is answered before the choices come back", () => {
  const replies = [reply.ask("ale", '"Flat."', { opens: "more" }), node("more", '"Mind?"', [reply.no('"Good."')])];
  const game = playing({ dialogue: [speaker(bob, replies)] });
  expect(game.do("talk to bob", "ask about ale")).toContain("1. Say no");
  expect(game.do("1")).toMatch(/^"Good\."\n\n1\. Buy a drink/);
});

test("the words of a choice choose it, even if they are also a command", () => {
  expect(playing().do("talk to bob", "buy a drink.")).toMatch(/^He pours/);
  expect(playing().do("talk to bob", "LEAVE")).toBe('"Night."');
});

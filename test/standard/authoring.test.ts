import {
  absent,
  act,
  backdrop,
  component,
  container,
  create,
  createSession,
  describeAction,
  globals,
  Locked,
  list,
  mention,
  narrate,
  next,
  oneOf,
  pass,
  person,
  refuse,
  room,
  rule,
  Standard,
  say,
  scenery,
  supporter,
  thing,
  tryTo,
  tx,
  vehicle,
  verb,
  woman,
  you,
} from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import { start } from "./support.ts";

const cup = thing("cup", "cup", { in: "hall" });
const ann = woman("ann", "Ann", { in: "hall" });

describe("a declaration is a handle", () => {
  test("to a guard, a holder, a key and an exit", () => {
    const key = thing("key", "key", { carriedBy: you });
    const yard = room("yard", "Yard");
    const hall = room("hall", "Hall", { exits: { north: yard } });
    const box = container("box", "box", { in: yard, locked: true, key });
    const game = start([hall, yard, key, box], { rules: [rule.after("unlock", { thing: box, other: key }, "Click.")] });
    expect(game.do("north", "unlock box with key")).toBe("Click.");
  });

  test("that gives each session its own entity", () => {
    const [one, other] = [start([cup]), start([cup])];
    one.do("take cup");
    expect(one.inRule((id) => cup() === id("cup"))).toBe(true);
    expect([one.where("cup"), other.where("cup")]).toEqual(["carried player", "in hall"]);
  });

  test("that must be in the world", () => {
    expect(() => start([], { rules: [rule.check("take", { thing: cup }, "No.")] })).toThrow(/"cup", which is in no/);
  });

  test("and a kind is a guard", () => {
    const fruit = thing.kind("fruit");
    const game = start([fruit("fig", "fig"), cup], { rules: [rule.check("take", { thing: fruit }, "Unripe.")] });
    expect([game.refused("take fig"), game.do("take cup")]).toEqual(["Unripe.", "You take the cup."]);
  });
});

describe("a string for a body is a template over the named arguments", () => {
  test.each([
    ["check", "The cup is hot.", "in hall"],
    ["instead", "The cup is hot.", "in hall"],
    ["given", "The cup is hot.", "in hall"],
    ["before", "The cup is hot.", "carried player"],
    ["after", "The cup is hot.", "carried player"],
    ["beforehand", "The cup is hot.\nYou take the cup.", "carried player"],
  ])("%s", (phase, text, where) => {
    const game = start([cup], { rules: [rule[phase]("take", { thing: cup }, "{The thing} [are] hot.")] });
    expect([game.text("take cup"), game.where("cup")]).toEqual([text, where]);
  });

  test("which may read globals", () => {
    const tally = globals("tally", { rubs: 0 });
    const rules = [
      rule.given("rub", {}, () => void tally.rubs++),
      rule.given("description", {}, "Rubs: {tally.rubs}."),
    ];
    expect(start([cup], { globals: [tally], rules }).do("rub cup", "rub cup", "x cup")).toBe("Rubs: 2.");
  });
});

describe("a verb", () => {
  const verbs = { ring: verb(["ring [thing]", "ring [thing] with [thing]"], { needs: ["held"], refusal: "No note." }) };

  test("has its grammar, needs and stock answer in one place", () => {
    expect(start([cup], { verbs }).text("ring cup")).toMatch(/No note\.$/);
  });

  test("has one rule for all its forms, unless the rule says which", () => {
    const rules = [rule.given("ring: any", { thing: cup }, "Ting{if other}, on {the other}{/if}.")];
    const game = start([cup, ann], { verbs, rules });
    game.do("take cup");
    expect([game.do("ring cup"), game.do("ring cup with ann")]).toEqual(["Ting.", "Ting, on Ann."]);
    const bare = start([cup, ann], { verbs, rules: [rule.given("ring", { other: absent }, "Ting.")] });
    bare.do("take cup");
    expect([bare.do("ring cup"), bare.refused("ring cup with ann")]).toEqual(["Ting.", "No note."]);
  });
});

test("a thing's own replies are for the player alone", () => {
  const mural = scenery("mural", "mural", {
    instead: { "touch, rub": "The paint would come off.", "show (other)": "It stares." },
  });
  const game = start([mural, ann, cup]);
  expect([game.text("touch mural"), game.text("rub mural")]).toEqual(Array(2).fill("The paint would come off."));
  expect(game.inRule((id) => tryTo(ann(), "touch", id("mural")).ok)).toBe(true);
  expect(game.text("show cup to mural")).toMatch(/It stares\.$/);
});

describe("a beforehand rule", () => {
  const Noticed = component("noticed");
  const notice = rule.beforehand("act", { thing: ann }, () => {
    tx.set(ann(), Noticed());
    say("Ann looks up.");
  });

  test("has its text and its writes stand when the action is refused", () => {
    const game = start([ann], { components: [Noticed], rules: [notice] });
    expect(game.refused("kiss ann")).toBe("Ann looks up.\nThis isn't the moment for that.");
    expect(game.inRule(() => ann().has(Noticed))).toBe(true);
  });

  test.each([
    ["travel", "a hook"],
    ["order", "a hook"],
    ["score", "out of world"],
  ])("for %s is a load error", (name, what) => {
    const rules = [rule.beforehand(name, {}, "A bell jangles.")];
    expect(() => start([], { rules })).toThrow(`"${name}" is ${what}. Write @before.`);
  });

  test("runs ahead of reach, and can refuse", () => {
    const moon = backdrop("moon", "moon", { distant: true, beforehand: { take: "You stretch." } });
    expect(start([moon]).text("take moon")).toMatch(/^You stretch\.\n./);
    const game = start([cup], { rules: [rule.beforehand("take", {}, () => refuse("Wait."))] });
    expect(game.refused("take cup")).toBe("Wait.");
  });
});

describe("LOOK", () => {
  const hall = room("hall", "Hall", { description: "Bare." });
  const look = (module, ...world) => start([hall, cup, ...world], module).text("look");

  test("has steps that can be added, moved and removed", () => {
    const smell = rule.given("lookStep: the smell", {}, "It reeks.", { priority: 35 });
    expect(look({ rules: [smell] })).toBe("Hall\nBare.\n\nIt reeks.\n\nYou see a cup here.");
    expect(look({ remove: ["lookStep: the other things"] })).toBe("Hall\nBare.");
    const reorder = [{ rule: "lookStep: the other things", before: "lookStep: the heading" }];
    expect(look({ reorder })).toBe("You see a cup here.\n\nHall\nBare.");
  });

  test("leaves out what has been mentioned", () => {
    const step = rule.given("lookStep", {}, () => mention(cup()) ?? "Crockery.", { priority: 35 });
    expect(look({ rules: [step] })).toBe("Hall\nBare.\n\nCrockery.");
  });

  test("and every other listing obey contentsShown", () => {
    const shelf = supporter("shelf", "shelf", { in: "hall", initial: "A shelf.", contains: [thing("dodo", "dodo")] });
    const game = start([shelf], { rules: [rule.given("contentsShown", { thing: shelf }, [])] });
    for (const line of ["look", "x shelf", "search shelf"]) expect(game.text(line)).not.toContain("dodo");
  });
});

describe("lists", () => {
  const bag = container("bag", "bag", { carriedBy: you, contains: [thing("fig", "fig")] });
  const hat = thing("hat", "hat", { wornBy: you });
  const listed = (options) =>
    start([bag, hat], { rules: [rule.given("wait", {}, () => say(list([bag(), hat()], options)))] }).text("wait");

  test.each([
    [{}, "a bag (holding a fig) and a hat (worn)"],
    [{ nested: false, notes: false, articles: "the", conjunction: "or" }, "the bag or the hat"],
    [{ articles: false, nested: false }, "bag and hat (worn)"],
    [{ notes: false }, "a bag (holding a fig) and a hat"],
    [{ tall: true, notes: false }, "  a bag\n    a fig\n  a hat"],
  ])("%j", (options, text) => expect(listed(options)).toBe(text));

  test("INVENTORY takes the same options", () => {
    const rules = [rule.given("inventoryStyle", {}, { tall: false, nested: false, notes: false })];
    expect(start([bag, hat], { rules }).text("i")).toBe("You have a bag and a hat.");
  });
});

test("a part that furnish gives every member of a kind can be named by other declarations", () => {
  const lids = rule.given("furnish", { thing: container }, ({ id }) =>
    create(supporter(`${id}-lid`, "lid", { partOf: id })),
  );
  const game = start([container("box", "box"), thing("card", "card", { on: "box-lid" })], { rules: [lids] });
  expect(game.where("card")).toBe("on box-lid");
});

test("a rewrite rule can refuse the line", () => {
  const game = start([cup], { rules: [rule.given("rewrite", { line: "cup" }, () => refuse("Don't say cup."))] });
  expect([game.text("take cup"), game.where("cup")]).toEqual(["Don't say cup.", "in hall"]);
});

describe("wording", () => {
  const described = (verb, ...ids) =>
    start([cup]).inRule((id) => describeAction({ actor: you(), verb, nouns: ids.map(id) }));

  test("of actions that are typed as a noun", () => {
    expect(["exits", "yes", "sorry"].map((verb) => described(verb))).toEqual([
      "looking for the exits",
      "saying yes",
      "apologising",
    ]);
  });

  test("of actions", () => {
    expect([described("inventory"), described("examine", "player"), described("doff", "cup")]).toEqual([
      "taking inventory",
      "examining yourself",
      "taking off the cup",
    ]);
  });

  test("a line that starts with a token is not blamed for an unknown verb", () => {
    const module = {
      tokens: { posture: oneOf(["kneel"]) },
      verbs: { pose: verb("[posture] (down)", { reply: "Done." }) },
    };
    const game = start([cup], module);
    expect([game.text("kneel"), game.text("tkae cup")]).toEqual(["Done.", expect.stringContaining('mean "take"')]);
  });

  test("getting into a seat in a car in a garage", () => {
    const car = vehicle("car", "car", { contains: [supporter("seat", "seat", { enterable: true })] });
    const game = start([container("garage", "garage", { enterable: true, fixed: true, contains: [car] })]);
    expect(game.do("enter seat")).toMatch(/^\(first getting into the garage\)\n\(first getting into the car\)/);
  });
});

describe("libraries that know nothing of each other", () => {
  const library = (name, options) => ({ name, requires: [Standard], ...options });
  const play = (line, libraries, options = {}) => {
    const world = [room("hall", "Hall", { contains: [person("bob", "Bob")] })];
    return createSession({ modules: [{ name: "game", requires: libraries, world, ...options }], seed: 1 }).play(line)
      .text;
  };

  test("cannot both claim a word, until the game chooses", () => {
    const bells = library("bells", { verbs: { toll: verb("ring [thing]", { reply: "Dong." }) } });
    const phones = library("phones", { verbs: { dial: verb("ring [thing]", { reply: "Engaged." }) } });
    expect(() => play("look", [bells, phones])).toThrow('prefer: { "ring": "phones" }');
    expect(play("ring bob", [bells, phones], { prefer: { ring: "bells" } })).toBe("Dong.");
    expect(play("ring bob", [bells, phones], { prefer: { ring: "phones" } })).toBe("Engaged.");
  });

  test("cannot both reword a response, until the game chooses or rewords it", () => {
    const both = ["terse", "florid"].map((name) => library(name, { reword: { "stock.think": name } }));
    expect(() => play("look", both)).toThrow('prefer: { "stock.think": "florid" }');
    expect(play("think", both, { prefer: { "stock.think": "terse" } })).toBe("terse");
    expect(play("think", both, { reword: { "stock.think": "Mine." } })).toBe("Mine.");
  });

  test("keep their own components of one name through a save", () => {
    const [Damp, Fresh] = [component("wet"), component("wet", { coats: 1 })];
    const bob = (session) => session.engine.require("bob");
    const rain = library("rain", {
      components: [Damp],
      rules: [rule.given("rub", {}, (_, one) => tx.set(one, Damp()))],
    });
    const paint = library("paint", {
      components: [Fresh],
      rules: [rule.given("touch", {}, (_, one) => tx.set(one, Fresh({ coats: 2 })))],
    });
    const world = [room("hall", "Hall", { contains: [thing("bob", "bob")] })];
    const open = (...requires) => createSession({ modules: [{ name: "game", requires, world }], seed: 1 });
    const first = open(rain, paint);
    first.play("rub bob. touch bob");
    const second = open(paint, rain);
    second.restore(first.save());
    expect([bob(second).has(Damp), bob(second).get(Fresh)]).toEqual([true, { coats: 2 }]);
  });
});

describe("what is locked but not lockable", () => {
  const safe = (options) => container("safe", "safe", { locked: true, ...options });

  test("yields only to a rule", () => {
    const dial = rule.after("jump", {}, () => tx.remove(safe()(), Locked));
    const game = start([safe({ lockable: false }), cup], { rules: [dial] });
    expect(game.refused("open safe")).toBe("The safe is locked.");
    expect(game.refused("unlock safe")).toBe("The safe has no keyhole or bolt.");
    expect(game.refused("unlock safe with cup")).toBe("The safe has no keyhole or bolt.");
    expect(game.do("jump", "open safe")).toBe("You open the safe.");
  });

  test("cannot have a key", () => {
    expect(() => start([safe({ lockable: false, key: cup }), cup])).toThrow("has a key, but is not lockable");
  });

  test("stays locked in a save from when it had a key", () => {
    const story = { title: "Safe" };
    const saved = start([safe({ key: "pin" }), thing("pin", "pin")], { story }).session.save();
    const game = start([safe({ lockable: false }), thing("pin", "pin")], { story });
    game.session.restore(saved);
    expect(game.refused("open safe")).toBe("The safe is locked.");
  });
});

test.each([
  ["taking", "take"],
  ["dropping", "drop"],
  ["going", "go"],
  ["putting it on", "putOn"],
  ["switchingOff", "switchOff"],
])("a rule for %s is pointed to %s", (written, meant) => {
  expect(() => start([], { rules: [rule.instead(`${written}: no`, {}, "No.")] })).toThrow(`Did you mean "${meant}"?`);
});

test.each([
  ["something", "Write [thing]."],
  ["someone", "Write [thing]."],
  ["something preferably held", "Write [thing]."],
  ["things inside", "Write [things]."],
  ["a number", "Write [number]."],
  ["colour", "The slots are [thing], [things], "],
])("the slot [%s] gets a hint", (slot, hint) => {
  expect(() => start([], { verbs: { pawn: verb(`pawn [${slot}]`) } })).toThrow(hint);
});

test("a handle that is called outside a rule says what to write", () => {
  for (const handle of [cup, you]) expect(handle).toThrow(/was called outside a rule.*leave out the \(\)/);
});

describe("a verb that turns into another", () => {
  const lamp = thing("lamp", "lamp", { device: true });
  const withRules = (...rules) => start([lamp], { rules });
  const click = rule.after("toggle: click", {}, "Click.");

  test("is told of once, by the game's after for the outermost verb that has one", () => {
    expect(withRules(click).do("flip lamp")).toBe("Click.");
    expect(withRules(click).do("use lamp")).toBe("Click.");
    expect(withRules(rule.after("use: used", {}, "Used.")).do("use lamp")).toBe("Used.");
    expect(withRules(rule.after("use: used", {}, "Used."), click).do("use lamp")).toBe("Used.");
  });

  test("keeps whatever else the other verb's rules say", () => {
    const hum = rule.after("switchOn: hum", {}, () => void [next(), say("It hums.")]);
    expect(withRules(click, hum).do("flip lamp")).toBe("Click.\nIt hums.");
  });

  test("keeps the other's report if its own after passes", () => {
    const never = rule.after("toggle: never", {}, () => [narrate("Click."), pass][1]);
    expect(withRules(never).do("flip lamp")).toBe("You switch the lamp on.");
  });

  test("does not lose to a library's report what a game's rule has done", () => {
    const light = (actor, one) => act(actor, "switchOn", one) ?? next();
    for (const phase of ["before", "given"])
      expect(withRules(rule[phase]("take: light it", {}, light)).do("take lamp")).toBe(
        "You switch the lamp on.\nYou take the lamp.",
      );
  });
});

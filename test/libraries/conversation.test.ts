import fc from "fast-check";
import {
  bringUp,
  Dialogue,
  forget,
  isTalking,
  knowing,
  knows,
  learn,
  node,
  nodeOf,
  reply,
  speaker,
  subject,
} from "rulewright/lib/conversation";
import {
  banish,
  component,
  man,
  refuse,
  room,
  rule,
  Standard,
  say,
  stack,
  thing,
  tryTo,
  tx,
  woman,
  you,
} from "rulewright/lib/standard";
import { createSession } from "rulewright/story";
import { describe, expect, test } from "vitest";
import NightPorter from "../../game/recipes/night-porter.ts";
import { hosted } from "../host/hosting.ts";
import { share } from "../shared/support.ts";
import { start } from "../standard/support.ts";

const bob = man("bob", "Bob");
const ann = woman("ann", "Ann");
const coin = thing("coin", "gold coin", { carriedBy: "player" });
const knife = thing("knife", "paper knife", { in: "yard" });
const key = thing("key", "brass key", { carriedBy: bob });
const storm = subject("storm", "the storm", { aka: ["bad weather"] });
const wreck = subject("wreck", "the wreck", { knownBy: [bob] });
const Candid = component("candid");
const yard = room("yard", "Yard", { exits: { south: "hall" } });

function talking(parts, { options, more = [], dialogue = [], ...module } = {}) {
  const world = [bob, coin, knife, key, yard, ...more];
  const all = { components: [Candid], dialogue: [speaker(bob, parts, options), ...dialogue], ...module };
  return start(world, all, [Standard, Dialogue]);
}
const lines = (game, options) => game.session.legalActions(options).map(({ line }) => line);

describe("replies", () => {
  test("a phrase that begins with HIS needs no HIS, unless it is said to be another's", () => {
    const game = talking([reply.ask("his alibi", "In bed."), reply.otherwise("Eh?")]);
    for (const line of ["ask bob about his alibi", "a alibi", "a the alibi", "what is your alibi?"])
      expect(game.text(line), line).toBe("In bed.");
    expect(game.text("a my alibi")).toBe("Eh?");
  });

  test("A and T, with nobody to address, are answered as ASK ABOUT is", () => {
    const game = talking([reply.ask(storm, "Wet.")]);
    game.do("north");
    for (const line of ["a storm", "t about the storm", "a coin"])
      expect(game.text(line), line).toBe("There is nobody here to talk to.");
    const crowd = talking([reply.ask(storm, "Wet.")], { more: [ann] });
    expect(crowd.text("a storm")).toBe(crowd.text("ask about storm"));
  });

  test("a thing cannot be asked about until it has been seen or revealed, but a person can", () => {
    const parts = [reply.ask(knife, "Mine."), reply.ask(ann, "Away."), reply.otherwise("Eh?")];
    const begin = () => talking([reply.ask("weapon", "A knife.", { reveals: knife }), ...parts], { more: [ann] });
    const [walker, listener] = [begin(), begin()];
    expect(walker.text("ask bob about knife")).toBe("Eh?");
    expect(walker.text("a ann")).toBe("Away.");
    expect(walker.do("n", "s", "ask bob about knife")).toBe("Mine.");
    expect(listener.do("ask bob about weapon", "a knife")).toBe("Mine.");
  });

  test("each way of talking has its own, and a default", () => {
    const game = talking([
      reply.ask(storm, "asked"),
      reply.tell(storm, "told"),
      reply.say(storm, "said"),
      reply.askFor("help", "helped"),
      reply.show(coin, "shown {the thing}"),
      reply.talk("talked"),
      reply.otherwise("no showing", { to: "show" }),
      reply.otherwise("{The speaker} [shrug]."),
    ]);
    const pairs = {
      "ask bob about the bad weather": "asked",
      "a storm": "asked",
      "bob, tell me about storm": "asked",
      "talk about storm": "asked",
      "t storm": "told",
      "say storm": "said",
      "bob, storm": "said",
      "ask for help": "helped",
      "show coin": "(to Bob)\nshown the gold coin",
      "a moon": "Bob shrugs.",
      "ask bob for key": "Bob shrugs.",
      "give coin to bob": "Bob shrugs.",
    };
    for (const [line, text] of Object.entries(pairs)) expect(game.text(line), line).toBe(text);
    expect(game.where("coin")).toBe("carried player");
    expect(game.text("talk to bob")).toBe("talked");
  });

  test("they vary, depend on conditions, and can be used once", () => {
    const game = talking([
      reply.ask(storm, "truth", { when: Candid, once: true }),
      reply.ask(storm, ["one", "two"]),
      reply.show(coin, "bribed", { effect: (him) => tx.set(him, Candid()) }),
    ]);
    const asked = () => game.text("a storm");
    expect([asked(), asked(), asked()]).toEqual(["one", "two", "two"]);
    game.do("show coin to bob");
    expect([asked(), asked()]).toEqual(["truth", "two"]);
    game.text("undo");
    game.text("undo");
    expect(asked()).toBe("truth");
  });

  test("the closest subject wins, and things answer to their words and to pronouns", () => {
    const game = talking([
      reply.ask("war", "any war"),
      reply.ask("old/great war", "that war"),
      reply.about(knife, "knife"),
      reply.ask(coin, "coin"),
      reply.ask(subject("fair", "the summer fair"), "fair"),
      reply.ask(bob, "himself"),
      reply.ask(you, "you"),
      reply.about("gold", "gold"),
      reply.otherwise("none"),
    ]);
    const pairs = {
      "the great war": "that war",
      "war stories": "any war",
      paper: "knife",
      "paper bag": "none",
      "sharp knife": "knife",
      "that fair": "fair",
      "summer holidays": "none",
      yourself: "himself",
      "Bob's job": "himself",
      me: "you",
    };
    game.do("n", "s");
    for (const [words, text] of Object.entries(pairs)) expect(game.text(`ask bob about ${words}`), words).toBe(text);
    game.do("x coin");
    expect(game.text("a it")).toBe("coin");
    expect(game.text("show coin to bob")).toBe("gold");
  });

  test("a gift is kept or declined, the game's afters run, and a thing is handed over", () => {
    const fruit = thing.kind("fruit");
    const game = talking(
      [
        reply.give(coin, "Ta.", { when: Candid }),
        reply.give(coin, "No.", { declines: true }),
        reply.give(fruit, "Yum.", { effect: (him) => tx.set(him, Candid()) }),
        reply.askFor(key, "Here.", { gives: key }),
      ],
      { more: [fruit("fig", "fig")], rules: [rule.after("give: noted", { thing: coin }, () => say("Noted."))] },
    );
    expect(game.refused("give coin to bob")).toBe("No.");
    expect(game.do("give fig to bob")).toBe("(first taking the fig)\nYum.");
    expect(game.do("give coin to bob")).toBe("Ta.\nNoted.");
    expect(game.do("ask for key")).toBe("Here.");
    expect(["coin", "fig", "key"].map(game.where)).toEqual(["carried bob", "carried bob", "carried player"]);
    expect(game.text("ask for key")).not.toBe("Here.");
  });

  test("a default gives way to fixed rows, to obeying and to accepting", () => {
    const cy = man("cy", "Cy", { topics: [{ about: "rain", answer: "row" }], contains: [thing("hat", "hat")] });
    const rules = [rule.given("obeys", { verb: "give" }, true), rule.given("accepts", { recipient: cy }, true)];
    const game = talking([], { more: [cy], rules, dialogue: [speaker(cy, [reply.otherwise("default")])] });
    expect([game.text("ask cy about rain"), game.text("a snow")]).toEqual(["row", "default"]);
    game.do("ask for hat", "give coin to cy");
    expect(["hat", "coin"].map(game.where)).toEqual(["carried player", "carried cy"]);
  });

  test("a default for ASK FOR comes after the game's own rules for orders", () => {
    const asking = (...rules) => talking([reply.otherwise("default")], { rules }).text("ask bob for key");
    expect(asking()).toBe("default");
    expect(asking(rule.instead("order", { verb: "give" }, () => say("own")))).toBe("own");
    expect(asking(rule.check("order", { verb: "give" }, () => refuse("own")))).toBe("own");
    expect(asking(rule.given("obeys", {}, () => refuse("own")))).toBe("own");
    expect(talking([reply.otherwise("default")]).text("bob, give me the key")).not.toBe("default");
  });

  test("asking for a thing in sight is offered as the action that its line does", () => {
    const game = talking([reply.askFor(key, "Here.", { gives: key }), reply.askFor("advice", "None.")]);
    expect(lines(game)).toEqual(expect.arrayContaining(["ask Bob for brass key", "ask Bob for advice"]));
    const suggested = game.inRule(() => stack("suggest", "askForSubject", you(), [bob()], true));
    expect(suggested.flat()).toEqual(["advice"]);
  });

  test("a plain question is put to whoever is here, unless the parser has an answer", () => {
    const game = talking([
      reply.ask(storm, "wet"),
      reply.ask(bob, "me"),
      reply.say("why not", "because"),
      reply.otherwise("default"),
    ]);
    for (const line of [
      "where were you in the storm?",
      "how bad was the storm",
      "Bob, was there a storm?",
      "do you like bad weather",
      "tell me about the storm",
    ])
      expect(game.text(line), line).toBe("wet");
    expect(["who are you?", "why not?", "is this your hat?"].map(game.text)).toEqual(["me", "because", "default"]);
    expect(game.text("bad weather")).toBe("wet");
    expect(game.text("where is the coin")).toBe("You have the gold coin.");
    expect(game.text("what am i carrying now")).toContain("gold coin");
  });

  test("a node takes an answer in the player's own words, but not a mistyped command", () => {
    const asked = () => {
      const question = node("why", "Why?", [
        reply.about([storm, wreck], "storm"),
        reply.no("no"),
        reply.otherwise("default"),
      ]);
      const game = talking([reply.talk("Well.", { opens: "why" }), question]);
      game.do("talk to bob");
      return game;
    };
    expect(
      ["it was the storm", "I hid from the storm", "no, I never did", "shake my head"].map((line) =>
        asked().text(line),
      ),
    ).toEqual(["storm", "storm", "no", "no"]);
    for (const line of ["exmaine coin", "take storm", "it was the wreck"])
      expect(asked().play(line).actions).toEqual([]);
  });

  test.each([
    ["no way | no chance | certainly not | never | i won't | not really | tell bob no", "Pity."],
    ["yes sir | yes definitely | i will | all right | Certainly! | tell bob yes", "Good."],
    ["i don't know | maybe | you're mad", "Yes or no?"],
  ])("a node takes each of: %s", (lines, text) => {
    const answers = [reply.yes("Good.", { stays: true }), reply.no("Pity.", { stays: true })];
    const game = talking([
      reply.ask("job", "Well.", { opens: "job" }),
      node("job", "Help?", answers, { insist: "Yes or no?" }),
    ]);
    game.text("a job");
    for (const line of lines.split(" | ")) expect(game.text(line), line).toBe(text);
  });

  test("a mistyped command is no answer, even after OK or I, and an answer may begin with DON'T", () => {
    const answers = [reply.yes("Rung."), reply.say("don't ring", "Spared.")];
    const game = talking([reply.ask("bell", "Well.", { opens: "bell" }), node("bell", "Ring?", answers)]);
    game.text("a bell");
    for (const line of ["ok take cion", "yes examine cion", "i examine cion"])
      expect(game.text(line), line).toBe('You see nothing like that here. Did you mean "coin"?');
    expect(game.text("don't ring it")).toBe("Spared.");
  });

  test("in a conversation, loose talk goes to one's partner, but a command that has gone wrong does not", () => {
    const colonel = man("colonel", "Colonel Thrale", { in: "yard" });
    const parts = [reply.ask(colonel, "Proud."), reply.askFor(key, "Have it.", { gives: key }), reply.otherwise("Eh?")];
    const game = talking(parts, { more: [colonel] });
    const pairs = {
      "ask bob about the colonel": "Proud.",
      "what about colonel": "Proud.",
      "did you see the colonel": "Proud.",
      "did you see the colonel bogey": "Eh?",
      "you're lying": "Eh?",
      "i think you did it": "Eh?",
      "i want to take the unicorn": "You see nothing like that here.",
      "ask bob": "What do you want to ask Bob about?",
      "never mind": "All right.",
      "bob, give me the key": "Have it.",
    };
    for (const [line, text] of Object.entries(pairs)) expect(game.text(line), line).toBe(text);
    expect(game.text("tell me more")).toBe(game.text("topics"));
  });

  test("several speakers share a table, and a later module has the first say", () => {
    const table = speaker(
      [bob, ann],
      [
        reply.ask(storm, { bob: "his", ann: "hers" }),
        reply.ask("sea", "both"),
        reply.ask("sky", { ann: "hers alone" }),
      ],
    );
    const Base = { name: "base", requires: [Standard, Dialogue], dialogue: [table] };
    const game = start([bob, ann], { dialogue: [speaker(ann, [reply.ask("sea", "later")])] }, [Base]);
    const texts = ["ask bob about storm", "a sea", "a sky", "ask ann about storm", "a sea"].map(game.text);
    expect(texts).toEqual(["his", "both", "Bob gives no answer.", "hers", "later"]);
  });

  test("an effect's refusal undoes the reply, and a character can ask too", () => {
    const game = talking(
      [
        reply.ask("sea", "said", { reveals: wreck, effect: () => refuse("Not now.") }),
        reply.ask(storm, "{The speaker} [answer] {the actor}.", { reveals: wreck }),
      ],
      {
        more: [ann],
        rules: [rule.given("jump", {}, () => void tryTo(ann(), "askAbout", bob(), "storm"))],
      },
    );
    expect(game.text("ask bob about sea")).toBe("Not now.");
    expect(game.text("jump")).toBe("Bob answers Ann.");
    expect(game.inRule(() => [knows(you(), wreck), knows(ann(), wreck)])).toEqual([false, true]);
    game.inRule(() => banish(bob()));
    game.do("wait");
    expect(game.inRule(() => isTalking(ann()))).toBe(false);
  });
});

describe("partners", () => {
  const manners = [reply.hello(["Hi.", "Hi again."]), reply.bye("Bye."), reply.leave("Oi."), reply.ask(storm, "Wet.")];

  test("a greeting comes once a conversation, and stands even with no answer", () => {
    const game = talking(manners, { more: [ann] });
    expect(game.text("ask bob about moon")).toBe("Hi.\nBob gives no answer.");
    expect(["ask about storm", "bye", "ask bob about storm"].map(game.text)).toEqual([
      "Wet.",
      "Bye.",
      "Hi again.\nWet.",
    ]);
    expect(game.text("ask ann about storm")).toBe("Ann gives no answer.");
    expect(game.text("a storm")).toBe("Ann gives no answer.");
  });

  test("it ends when either goes, but not for a way that is blocked", () => {
    const game = talking(manners);
    game.do("hello");
    expect(game.text("west")).not.toContain("Oi.");
    expect(game.text("north")).toMatch(/^Oi\./);
    game.do("south", "hello");
    game.inRule(() => banish(bob()));
    game.do("wait");
    expect(game.inRule(() => isTalking(bob()))).toBe(false);
  });

  test("a speaker loses interest after so many turns of silence", () => {
    const game = talking([...manners, reply.bored(2, "Yawn.")]);
    const texts = ["a storm", "z", "a storm", "z", "z", "z"].map(game.text);
    expect(texts.map((text) => text.includes("Yawn."))).toEqual([false, false, false, false, true, false]);
    expect(game.text("a storm")).toBe("Hi again.\nWet.");
  });

  test("A is still an article in an answer to the parser", () => {
    const game = talking(manners, { more: [thing("fig", "fig"), thing("nut", "nut")] });
    expect(game.text("take")).toMatch(/^What/);
    expect(game.text("a fig")).toBe("You take the fig.");
  });
});

describe("knowledge", () => {
  const parts = [
    reply.ask(storm, "There was a wreck.", { reveals: wreck }),
    reply.ask(wreck, ["Sad.", "Very."]),
    reply.ask(knife, "Mine."),
    reply.ask("motive", "Money.", { needs: knife }),
    reply.ask("password", "Hush.", { listed: false }),
    reply.show(coin, "Shiny."),
    reply.otherwise("Eh?"),
  ];

  test("a secret cannot be guessed, and TOPICS has only what is known and not used up", () => {
    const game = talking(parts);
    expect(["a wreck", "a motive", "topics"].map(game.text)).toEqual([
      "Eh?",
      "Eh?",
      "You could ask Bob about the storm.",
    ]);
    game.do("a storm", "a wreck", "north", "south");
    expect(game.text("topics")).toBe("You could ask Bob about the wreck, the paper knife or motive.");
    game.do("a wreck", "a knife", "a motive");
    expect(game.text("topics")).toBe("You have nothing in mind to say to Bob just now.");
    game.inRule(() => forget(you(), wreck));
    expect(game.text("a wreck")).toBe("Eh?");
  });

  test("the player's lists give nothing away, and the author's has all that works", () => {
    const game = talking(parts);
    expect(lines(game).filter((line) => /^(ask|show|tell|say|a|t) /.test(line))).toEqual(["ask Bob about the storm"]);
    expect(lines(game, { all: true }).join()).not.toMatch(/wreck|knife|motive|password/);
    expect(lines(game, { as: "author", type: "askAbout" })).toContain("ask Bob about password");
  });

  test("a character learns what they are told", () => {
    const game = talking([], {
      more: [ann],
      dialogue: [
        speaker(ann, [reply.tell(wreck, "Oh!"), reply.ask(storm, "So that was it.", { when: knowing(wreck) })]),
      ],
    });
    game.inRule(() => learn(you(), wreck));
    expect(["ask ann about storm", "t wreck", "a storm"].map(game.text)).toEqual([
      "Ann gives no answer.",
      "Oh!",
      "So that was it.",
    ]);
  });
});

describe("nodes", () => {
  const answers = [reply.yes("Good."), reply.no("Think.", { stays: true }), reply.say("I was at the club, lie", "Hm.")];
  const asking = (options, module) => {
    const game = talking(
      [
        reply.ask(storm, "Wet.", { opens: "in" }),
        reply.ask("sea", "Salt."),
        node("in", "Were you in?", answers, options),
      ],
      module,
    );
    expect(game.text("ask bob about storm")).toMatch(
      /^Wet\.\nWere you in\?\n+\(You could say yes, no or "I was at the club"\.\)$/,
    );
    return game;
  };

  test.each([
    ["yes", "Good."],
    ["bob, yes", "Good."],
    ["say yes", "Good."],
    ["say yes to bob", "Good."],
    ["1", "Good."],
    ["I was at the club", "Hm."],
    ["lie", "Hm."],
    ["just lie to him", "Hm."],
    ["a sea", "Salt."],
  ])("%s closes it", (line, text) => {
    const game = asking();
    expect(game.text(line)).toBe(text);
    expect(game.inRule(() => nodeOf(you()))).toBeUndefined();
  });

  test("a speaker may insist, remind and detain", () => {
    const game = asking({ insist: "Answer me.", remind: "Well?", detain: "He bars the door." }, { more: [ann] });
    for (const line of ["a sea", "bye", "talk to bob", "ask ann about sea", "give coin to bob"])
      expect(game.refused(line)).toBe("Answer me.");
    expect(game.text("no")).toBe("Think.");
    expect(game.text("wait")).toMatch(/Well\?$/);
    expect(game.refused("north")).toMatch(/^He bars the door\./);
    expect(lines(game).slice(0, 2).sort()).toEqual(["answer I was at the club to Bob", "yes"].sort());
    game.do("yes", "north");
  });

  test("a save holds an open node", () => {
    const game = asking();
    const saved = game.session.save();
    game.do("yes");
    game.session.restore(saved);
    expect(game.text("yes")).toBe("Good.");
  });

  test("a greeting that asks a question leaves no room for the player's", () => {
    const game = talking([
      reply.hello("Halt.", { opens: "who" }),
      node("who", "Friend?", [reply.yes("Pass.", { ends: true })]),
      reply.ask(storm, "Wet."),
    ]);
    expect(["a storm", "yes"].map(game.text)).toEqual(["Halt.\nFriend?", "Pass."]);
  });

  test("a character brings up a node or a subject, but only to one who is there", () => {
    const raising = (verb, what) => rule.given(verb, {}, (actor) => say(String(bringUp(bob(), actor, what))));
    const game = talking([node("in", "In?", [reply.yes("Good.")], { once: true }), reply.ask(wreck, "A wreck!")], {
      rules: [raising("jump", "in"), raising("sing", wreck), raising("dance", "inn")],
    });
    expect(["jump", "sing", "yes", "jump", "sing", "a wreck"].map(game.text)).toEqual([
      "In?\ntrue",
      "false",
      "Good.",
      "false",
      "A wreck!\ntrue",
      "A wreck!",
    ]);
    expect(game.session.play("dance").failure.message).toContain('Did you mean "in"?');
    game.do("north");
    expect(game.text("sing")).toBe("false");
  });
});

describe("menus", () => {
  const parts = [
    reply.ask(storm, "Wet.", { reveals: wreck, label: '"Nice day."' }),
    reply.ask(wreck, "Sad."),
    reply.give(coin, "Ta."),
  ];

  test("a number does what its line says, and the menu follows", () => {
    const game = talking(parts, { options: { menu: true } });
    expect(game.text("talk to bob")).toMatch(/\n1\. "Nice day\."\n2\. Give him the gold coin\n3\. Say goodbye$/);
    expect(game.text("4")).toMatch(/^Choose a number from 1 to 3\./);
    expect(game.text("1")).toMatch(/^Wet\.\n+1\. Ask about the wreck\n2\. Give/);
    expect(game.do("2", "2")).toBe("You take your leave of Bob.");
    expect(game.where("coin")).toBe("carried bob");
    expect(game.play("1").actions).toEqual([]);
  });

  test("its lines can be clicked, and hold no secret", async () => {
    const world = [room("hall", "Hall", { contains: [bob] }), coin];
    const seat = hosted({
      modules: [{ requires: [Standard, Dialogue], world, dialogue: [speaker(bob, parts, { menu: true })] }],
    }).join();
    await seat.client.start();
    await seat.say("talk to bob");
    const rows = () =>
      Object.entries(seat.client.view.entities).flatMap(([id, { items = [] }]) =>
        items.map((item) => ({ id, ...item })),
      );
    const menu = () => rows().filter(({ panel }) => panel === "Talking to Bob");
    expect(JSON.stringify(seat.messages)).not.toContain("the wreck");
    expect(rows().map(({ label }) => label)).toContain("Bob");
    const [{ id, offers }] = menu();
    expect((await seat.client.action(offers[0].line, id)).reply.text).toMatch(/^Wet\./);
    expect(menu()[0].label).toBe("1. Ask about the wreck");
    await seat.say("bye");
    expect(menu()).toEqual([]);
  });
});

test.each([
  [() => [reply.ask(storm, "x", { reveal: wreck })], 'Did you mean "reveals"?'],
  [() => [reply.ask(storm, "x", { opens: "trusts" }), node("trust", "x")], 'Did you mean "trust"?'],
  [() => [reply.ask(storm, "x", { when: "candied" })], 'Did you mean "candid"?'],
  [() => [reply.ask(storm, "{the speeker}")], 'Did you mean "speaker"?'],
  [() => [reply.ask(storm, { bob: "x", bobb: "y" })], 'Did you mean "bob"?'],
  [() => [reply.ask(storm, { bobb: "y" })], 'Did you mean "bob"?'],
  [() => [reply.otherwise("x", { to: "asks" })], 'Did you mean "ask"?'],
  [() => [reply.ask(storm, "x", { needs: "wreck" })], "neither a subject nor a thing"],
  [() => [reply.ask([storm, subject("storm", "a gale")], "x")], 'Two subjects have the id "storm"'],
  [() => [reply.ask(thing("ghost", "ghost"), "x")], "in no module's world"],
  [() => [node("a", "x"), node("a", "y")], "whose id another"],
  [() => [reply.ask("", "x")], "reply.otherwise"],
  [() => [reply.ask(storm)], "has nothing to say"],
  [() => [reply.ask(storm, () => "Wet.")], "has a function for its line"],
  [() => [reply.ask("x", storm)], '"storm" in the place of its lines'],
  [() => [reply.ask(storm, "x", "y")], "in the place of its options"],
  [() => [reply.ask(storm, "x", { effect: component("paid") })], '"effect" to be a function'],
  [() => [reply.ask(storm, "x", { gives: "net" })], "a thing's handle"],
  [() => [reply.ask(storm, "x", { when: wreck })], "write needs"],
  [() => [reply.ask(storm, "x", { when: true })], 'The reply "bob, ask storm" has a guard that is true'],
  [() => [reply.ask(storm, "x", { when: knowing("wreck") })], "not their ids"],
  [() => [reply.ask(subject("gale", "a gale", { aka: "wind" }), "x")], '"aka" to be a list'],
  [() => [reply.ask(subject("gale", { secret: true }), "x")], "an id and then a name"],
  [() => [node("a", "x", [], { insist: true })], '"insist" to be a template'],
  [() => [node("a", [reply.yes("x")])], "its lines and then a list of replies"],
  [() => [node("a", "x", { yes: "x" })], "its lines and then a list of replies"],
  [() => ["Hello."], "a list of replies and nodes"],
])("slip %# stops the game from loading", (parts, message) => {
  expect(() => talking(parts())).toThrow(message);
});

test("in a shared world each player has a conversation of their own, and SAY still reaches the room", () => {
  const parts = [
    reply.hello("Hi."),
    reply.ask(storm, "Wet.", { reveals: wreck }),
    reply.ask(wreck, "Sad."),
    reply.otherwise("Eh?"),
  ];
  const world = [room("hall", "Hall", { contains: [bob] })];
  const game = { requires: [Standard, Dialogue], story: { shared: true }, world, dialogue: [speaker(bob, parts)] };
  const { gather, faults } = share(game);
  const [one, other] = gather("Una", "Vic");
  expect(one.play("ask bob about storm")).toBe("Hi.\nWet.");
  expect(other.heard()).not.toMatch(/Hi\.|Wet\./);
  expect(other.play("say good evening")).toBe('You say, "good evening"');
  expect(other.play("ask bob about wreck")).toBe("Hi.\nEh?");
  expect(one.play("a wreck")).toBe("Sad.");
  expect(faults).toEqual([]);
});

test("whatever is typed, each line of the menu is an action that succeeds, and undo takes it back", () => {
  const typed = [
    "talk to porter",
    "talk to cook",
    "n",
    "s",
    "take ticket",
    "show ticket",
    "a night",
    "1",
    "2",
    "no",
    "bye",
    "z",
  ];
  const property = fc.property(fc.array(fc.constantFrom(...typed), { maxLength: 14, size: "max" }), (commands) => {
    const session = createSession({ modules: [NightPorter], seed: 1 });
    for (const command of commands) {
      const { text, failure, question } = session.play(command);
      expect(failure).toBeUndefined();
      for (const [, number] of question ? [] : text.matchAll(/^(\d)\. /gm)) {
        const before = JSON.stringify(session.engine.snapshot().entities);
        expect(session.play(number).actions.map(({ ok }) => ok)).toEqual([true]);
        session.play("undo");
        expect(JSON.stringify(session.engine.snapshot().entities)).toBe(before);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("nodes that open each other for ever are a load error, unless something can end that", () => {
  const loop = (options) => [
    node("one", "1", [], { opens: "two" }),
    node("two", "2", [], { opens: "one", ...options }),
  ];
  expect(() => talking(loop())).toThrow(/"bob, node one" opens nodes that open it again/);
  expect(() => talking(loop({ once: true }))).not.toThrow();
});

test("a game that has dialogue, and does not require the library, is told so", () => {
  expect(() => start([bob], { dialogue: [speaker(bob, [reply.ask("x", "Hi")])] })).toThrow(
    /option "dialogue" of module .* does nothing, since .* is not loaded. Add that to requires/,
  );
});

test("a label can be typed in place of its number, and AGAIN repeats a typed command", () => {
  const parts = [reply.ask("job", ["Nets.", "Ropes."]), reply.ask("weather", "Wet.", { label: "Nice day, isn't it?" })];
  const game = talking(parts, { options: { menu: true } });
  expect(game.do("talk to bob", "ask about job", "g", "g")).toMatch(/^Ropes\./);
  expect(game.do("nice day, isn't it")).toMatch(/^Wet\./);
});

test("a node's subject answers it by itself, even if the word is also a verb", () => {
  const why = node("why", "Why?", [reply.about("lead, coin", "Caught.")]);
  const asked = () => talking([reply.talk("Well.", { opens: "why" }), why]);
  expect(asked().do("talk to bob", "lead")).toBe("Caught.");
  expect(asked().do("talk to bob", "drop coin")).toBe("You put the gold coin down.");
});

test("TOPICS leads back to a question that was left unanswered, if it can be asked again", () => {
  for (const once of [false, true]) {
    const game = talking([
      reply.ask(storm, "Wet.", { opens: "out" }),
      node("out", "Were you out?", [reply.yes("Ah.")], { once }),
    ]);
    game.do("ask bob about storm", "north", "south");
    expect(game.text("topics").includes("the storm")).toBe(!once);
    if (!once) expect(game.do("ask bob about storm", "yes", "topics")).not.toContain("the storm");
  }
});

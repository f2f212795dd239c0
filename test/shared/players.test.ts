import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { ask, call, equals, is, LoadError, Observer, rule, say, tx, world } from "rulewright";
import { Host } from "rulewright/host";
import { Dialogue, reply, speaker } from "rulewright/lib/conversation";
import {
  award,
  confirm,
  container,
  createSession,
  Description,
  door,
  endStory,
  Location,
  narrate,
  player,
  room,
  Standard,
  tell,
  text,
  thing,
  toActor,
  toEveryone,
  toOnlookers,
  woman,
} from "rulewright/lib/standard";
import { describe, expect, test, vi } from "vitest";
import { share } from "./support.ts";

const inn = (more = {}, things = []) => ({
  name: "inn",
  requires: [Standard],
  story: { title: "Inn", maxScore: 5 },
  world: [
    room("hall", "Hall", {
      description: "A long hall.",
      exits: { east: "yard", down: "cellar" },
      contains: [thing("coin", "coin"), thing("lamp", "lamp", { lit: true }), woman("cook", "Marta")],
    }),
    room("yard", "Yard", { contains: [thing("red", "red ball"), thing("blue", "blue ball")] }),
    room("cellar", "Cellar", { dark: true, contains: [thing("cask", "cask")] }),
    ...things,
  ],
  ...more,
});
const verb = (name, line, guards, body) => ({ grammar: { [name]: line }, rules: [rule.given(name, guards, body)] });

describe("what others see", () => {
  test("actions, in the third person, only in the same room", () => {
    const [ann, bob, cy] = share(inn()).gather("Ann", "Bob", "Cy");
    cy.play("east");
    expect([ann.heard(), bob.heard()]).toEqual(["Cy goes east.", "Cy goes east."]);
    expect(ann.play("take coin")).toBe("You take the coin.");
    expect(bob.messages.at(-1)).toMatchObject({ type: "reply", id: null, input: null });
    expect([bob.heard(), cy.heard()]).toEqual(["Ann takes the coin.", ""]);
    ann.play("east");
    expect(cy.heard()).toBe("Ann arrives from the west.");
  });

  test.each(["take marta", "north", "xyzzy", "score", "brief", "help", "version", "who", "undo"])("not %s", (line) => {
    const [ann, bob] = share(inn()).gather("Ann", "Bob");
    expect(ann.play(line)).not.toBe("");
    expect(bob.heard()).toBe("");
  });

  test("arrivals and departures, and nothing of a newcomer's welcome", () => {
    const { gather, join } = share(inn());
    const [ann] = gather("Ann");
    join("Bob").leave();
    expect(ann.heard()).toBe("Bob appears.\nBob fades from sight.");
    expect(ann.play("look")).not.toContain("Bob");
  });

  test.each([
    ["a string", () => narrate("You pocket it."), "Ann is taking the coin."],
    ["toActor", () => narrate(toActor(text("You pocket {the coin}."))), "Ann is taking the coin."],
    ["a template", () => narrate(text("{The actor} [pocket] it.")), "Ann pockets it."],
  ])("an action that a game tells with %s", (_, body, seen) => {
    const [ann, bob] = share(inn({ rules: [rule.after("take", ["entity", is("coin")], body)] })).gather("Ann", "Bob");
    expect(ann.play("take coin")).toMatch(/^You pocket/);
    expect(bob.heard()).toBe(seen);
  });

  test("the stock wording, where a game has reworded it for one player", () => {
    const [ann, bob] = share(inn({ reword: { "take.done": "Yours now." } })).gather("Ann", "Bob");
    expect([ann.play("take coin"), bob.heard()]).toEqual(["Yours now.", "Ann takes the coin."]);
  });

  test("a game's own wording for onlookers", () => {
    const snatch = rule.given("onlookerResponse", [equals("take.done"), "object"], () => "{The actor} [snatch] it.");
    const [ann, bob] = share(inn({ rules: [snatch] })).gather("Ann", "Bob");
    expect([ann.play("take coin"), bob.heard()]).toEqual(["You take the coin.", "Ann snatches it."]);
  });

  describe.each(["Dust falls.", "Dust falls on you."])("%j, whatever its words,", (words) => {
    test.each([
      ["as a string", () => words, [true, false, false]],
      ["as a template", () => text(words), [true, true, false]],
      ["to the actor", () => toActor(text(words)), [true, false, false]],
      ["to onlookers", () => toOnlookers(words), [false, true, false]],
      ["to everyone", () => toEveryone(words), [true, true, true]],
    ])("%s", (_, message, reads) => {
      const game = inn(verb("stamp", "stamp", ["entity"], () => say(message())));
      const [ann, bob, cy] = share(game).gather("Ann", "Bob", "Cy");
      cy.play("east");
      expect([ann.play("stamp"), bob.heard(), cy.heard()].map((read) => read.includes(words))).toEqual(reads);
      expect(
        createSession({ modules: [game] })
          .play("stamp")
          .text.includes(words),
      ).toBe(reads[0]);
    });
  });

  test("the light going with its bearer, and only voices after that", () => {
    const [ann, bob, cy] = share(inn()).gather("Ann", "Bob", "Cy");
    ann.play("take lamp. down");
    bob.play("down");
    ann.play("up");
    expect(bob.heard()).toMatch(/^Ann goes up\.\s+The light goes out/);
    cy.play("down. jump. emote grins");
    cy.play("say boo");
    expect(bob.heard()).toBe('Someone says, "boo"');
  });
});

describe("a crowd", () => {
  test("a review that did nothing is run again only when what it read has changed", () => {
    let reviews = 0;
    const missing = rule.given("review: the coin has gone", {}, (player) => {
      reviews++;
      if (world.require("coin").get(Location).to !== "hall") tell(player, "You miss the coin.");
    });
    const [ann, bob] = share(inn({ rules: [missing] })).gather("Ann", "Bob", "Cy", "Di");
    ann.play("wait");
    reviews = 0;
    for (const line of ["look", "x coin", "i"]) ann.play(line);
    expect([reviews, bob.heard().includes("miss")]).toEqual([3, false]);
    for (const line of ["take coin", "wait"]) ann.play(line);
    expect(bob.heard().match(/You miss the coin/g)).toHaveLength(2);
  });

  test("the panel lists twenty of the players, with no button to talk to them, and all that else is there", () => {
    const { join, gather } = share(inn());
    gather(...Array.from({ length: 25 }, (_, at) => `Guest${at}`));
    const { view } = join("Ann", true).messages.find(({ type }) => type === "snapshot");
    const items = Object.values(view.entities).flatMap(({ items }) => items);
    expect(items.filter(({ label }) => label.startsWith("Guest"))).toHaveLength(20);
    const lines = items.flatMap(({ offers }) => offers.map(({ line }) => line));
    expect(lines.filter((line) => /^(talk|take coin)/.test(line)).sort()).toEqual(["take coin", "talk to Marta"]);
  });
});

describe("one coin", () => {
  test("the second to take it is told who has it", () => {
    const [ann, bob] = share(inn()).gather("Ann", "Bob");
    ann.play("take coin");
    expect(bob.play("take coin")).toBe("Ann has the coin.");
    expect(bob.play("eat coin")).toBe("Ann has the coin.");
  });

  test("or who took it, if they saw that", () => {
    const { gather } = share(inn());
    const [ann, bob] = gather("Ann", "Bob");
    ann.play("take coin. east");
    expect(bob.play("take coin")).toBe("Ann took the coin.");
    expect(gather("Cy")[0].play("take coin")).toBe("You see nothing like that here.");
  });

  test("it can be given, but not demanded, even where everyone obeys", () => {
    const obeys = rule.given("obeys", ["entity", "entity", "string", "array"], () => true);
    const [ann, bob] = share(inn({ rules: [obeys] })).gather("Ann", "Bob");
    ann.play("take coin");
    expect(bob.play("ann, drop coin")).toBe('You say, "ann, drop coin"');
    for (const line of ["tell ann to drop coin", "ask ann for coin"])
      expect(bob.play(line)).toContain("takes no orders");
    ann.play("give coin to bob");
    expect(bob.heard()).toBe("Ann gives the coin to you.");
  });
});

describe("each player's own", () => {
  test("pronouns, AGAIN and parser questions", () => {
    const [ann, bob] = share(inn()).gather("Ann", "Bob");
    ann.play("x coin");
    bob.play("x lamp");
    expect([ann.play("take it"), bob.play("g")]).toEqual(["You take the coin.", expect.stringContaining("lamp")]);
    for (const one of [ann, bob]) one.play("east");
    expect(ann.play("take ball")).toContain("Which");
    expect(bob.play("take red")).toBe("You take the red ball.");
    expect(ann.play("blue")).toBe("You take the blue ball.");
  });

  test("knowledge of the map", () => {
    const [ann, bob] = share(inn()).gather("Ann", "Bob");
    ann.play("east. west");
    expect([ann.play("exits"), bob.play("exits")].map((exits) => exits.includes("Yard"))).toEqual([true, false]);
    for (const line of ["go to yard", "find red ball"]) expect(bob.play(line)).toContain("know of nothing");
    expect(ann.play("find red ball")).toContain("Yard");
  });

  test("score and ending, after which they begin again and leave what they found", () => {
    const win = () => void [award(5), endStory("The end")];
    const [ann, bob] = share(inn(verb("win", "win", ["entity"], win))).gather("Ann", "Bob");
    expect(ann.play("take coin. win")).toMatch(/The end[\s\S]*5 out of 5[\s\S]*RESTART/);
    expect(bob.heard()).toBe("Ann takes the coin.\n\n[The story is over for Ann.]\nAnn lets go of the coin.");
    expect(ann.play("east")).toContain("Your story is over");
    expect(bob.play("score. take coin")).toMatch(/0 out of 5[\s\S]*You take the coin/);
    expect(ann.play("restart")).toContain("Hall");
    expect(ann.play("score")).toContain("0 out of 5");
    expect(bob.play("i")).toContain("coin");
  });

  test("copy of the declared player and their belongings, which the declared ids mean", () => {
    const things = [
      player({ description: "Dusty.", contains: [container("bag", "bag", { contains: [thing("key", "key")] })] }),
      room("vault", "Vault", { exits: { south: { to: "hall", via: "gate" } } }),
      door("gate", "gate", { locked: true, key: "key" }),
    ];
    const polish = (_, key) => {
      tx.set(world.require("player"), Description({ text: "Gleaming." }));
      say(key === world.require("key") ? "Yours." : "Not yours.");
    };
    const [ann, bob] = share(inn(verb("buff", "buff [thing]", [is("player"), is("key")], polish), things)).gather(
      "Ann",
      "Bob",
    );
    expect(bob.play("buff my key")).toBe("Yours.");
    expect(ann.play("x me")).toContain("Dusty.");
    expect(ann.play("x bob")).toContain("Gleaming.");
    expect(bob.play("north")).toContain("Vault");
  });

  test("copy, which an id made from typed text never passes for", () => {
    const conjure = (_, word) => {
      const made = tx.spawn(word);
      say(`${word === "key"} ${made.declaredId} ${call("isKey", made)} ${call("isKey", world.require("key"))}`);
    };
    const { grammar, rules } = verb("conjure", "conjure [raw]", ["entity", "string"], conjure);
    const isKey = rule.given("isKey", [is("key")], () => true);
    const game = inn({ grammar, rules: [...rules, isKey] }, [player({ contains: [thing("key", "key")] })]);
    const first = share(game);
    const told = "false key@@no undefined true";
    expect(first.gather("Ann")[0].play("conjure key@@no")).toBe(told);
    expect(createSession({ modules: [game] }).play("conjure key@@no").text).toBe(told);
    const { engine } = share(game, { save: first.host.save() }).host.session;
    expect(["key@@no", "key@@ann"].map((id) => engine.call("isKey", engine.entity(id)))).toEqual([undefined, true]);
  });

  test("belongings, which RESTART cannot multiply", () => {
    const { gather, host } = share(inn({}, [player({ contains: [thing("key", "key")] })]));
    const [ann] = gather("Ann", "Bob");
    for (const line of ["drop key", "drop key", "give key to bob", "give key to bob"]) {
      for (const typed of [line, "restart", "yes"]) ann.play(typed);
      const keys = host.session.engine.transact(() => world.query(Location).filter((one) => one.declaredId === "key"));
      expect(keys.map(({ id }) => id).sort()).toEqual(["key", "key@@ann", "key@@bob"]);
    }
  });

  test("character, on reconnecting and after the world is reopened", () => {
    const first = share(inn());
    const [ann] = first.gather("Ann");
    ann.play("take coin. east");
    const again = first.join("ANN", true);
    expect(ann.messages.at(-1).type).toBe("quit");
    expect(again.messages[0].view).toMatchObject({ seat: "Ann", status: { left: "Yard" } });
    const { gather, join } = share(inn(), { save: first.host.save() });
    const [bob] = gather("Bob");
    expect(bob.play("east. who")).not.toContain("Ann");
    expect(join("ann").play("i")).toContain("coin");
  });

  test.each(["undo", "save", "restore", "script"])("nobody can %s", (line) => {
    const [ann] = share(inn()).gather("Ann");
    ann.play("take coin");
    expect(ann.play(line)).toContain("others share");
    expect(ann.play("i")).toContain("coin");
  });
});

describe("a rule's question", () => {
  const sure = rule.check("take", ["entity", is("coin")], (actor) => confirm(actor, "Sure?"));
  const duel = verb("duel", "duel [thing]", ["entity", "entity"], (actor, other) => {
    tell(actor, `They chose ${ask(other, "Weapon?", ["swords", "pistols"])}.`);
  });

  test("blocks nobody, and its answer meets the world as it then is", () => {
    const [ann, bob] = share(inn({ rules: [sure] })).gather("Ann", "Bob");
    for (const one of [ann, bob]) expect(one.play("take coin")).toContain("Sure?");
    expect(ann.messages.findLast(({ type }) => type === "chooseFromList").choice.choices).toEqual(["yes", "no"]);
    expect(bob.play("yes")).toBe("You take the coin.");
    expect(ann.play("yes")).toBe("Bob has the coin.");
  });

  test("may be for another player, while the asker plays on", () => {
    const [ann, bob] = share(inn(duel)).gather("Ann", "Bob");
    expect(ann.play("duel bob")).toBe("[That waits for Bob to answer.]");
    expect(bob.heard()).toContain("Weapon?");
    expect(ann.play("take coin")).toBe("You take the coin.");
    bob.play("pistols");
    expect(ann.heard()).toBe("They chose pistols.");
  });

  test("is dropped when either leaves", () => {
    const [ann, bob, cy] = share(inn(duel)).gather("Ann", "Bob", "Cy");
    ann.play("duel bob");
    bob.leave();
    expect(ann.heard()).toContain("was not done");
    ann.play("duel cy");
    ann.leave();
    expect(cy.play("swords")).toContain("was not done");
  });
});

describe("talk", () => {
  test.each([
    ["say Hello, you. Then go east!", 'Ann says, "Hello, you. Then go east!"'],
    ["'I want to go", 'Ann says, "I want to go"'],
    ["say I gave it to the lamp", 'Ann says, "I gave it to the lamp"'],
    ["shout Hello. Anyone there?", 'Ann says, "Hello. Anyone there?"'],
    ["yell hello to marta", 'Ann says, "hello to marta"'],
    ["say thanks :)", 'Ann says, "thanks :)"'],
    ["say :-)", 'Ann says, ":-)"'],
    ["say ???", 'Ann says, "???"'],
    ['say "hi"', 'Ann says, "hi"'],
    ["say thanks to bob", 'Ann says, "thanks to bob"'],
    ["say I am off to the garden", 'Ann says, "I am off to the garden"'],
    ["say throw it to me", 'Ann says, "throw it to me"'],
    ["say I gave it to Marta", 'Ann says, "I gave it to Marta"'],
    ["say hello to marta", 'Ann says, "hello to marta"'],
    ["SAY: Dr. No,  then  'all' & \"it\"; again...", `Ann says, "Dr. No,  then  'all' & "it"; again..."`],
    ["take coin then say Mine. All mine!", 'Ann takes the coin.\n\nAnn says, "Mine. All mine!"'],
    ["take coin and say Mine. All mine!", 'Ann takes the coin.\n\nAnn says, "Mine. All mine!"'],
    ["Bob, I am off. Throw it to me", 'Ann says, "Bob, I am off. Throw it to me"'],
    ["emote nods to me. Then sighs", "* Ann nods to me. Then sighs"],
    ["emote ^_^", "* Ann ^_^"],
    ['"hello', 'Ann says, "hello"'],
    ['"hello"', 'Ann says, "hello"'],
    ["greet bob", "Ann greets you."],
    ["ask bob about {the cask}", 'Ann asks you about "{the cask}".'],
    ["tell bob about the sea", 'Ann tells you about "the sea".'],
    ["take coin. show coin to bob", "Ann takes the coin.\n\nAnn shows the coin to you."],
    [":'s hat falls off.", "* Ann's hat falls off."],
    [":waves at you.", "* Ann waves at you."],
    ["say {b}{the cask}{/b} [go]", 'Ann says, "{b}{the cask}{/b} [go]"'],
    ["say a\x1b[2Jb\u202ec\x0e+bold\x0f\u2028d\x9b", 'Ann says, "abc+bold d"'],
  ])("%j", (line, heard) => {
    const [ann, bob] = share(inn()).gather("Ann", "Bob");
    ann.play(line);
    expect(bob.heard()).toBe(heard);
    expect(bob.messages.at(-1).spans.flatMap(({ styles }) => styles)).toEqual([]);
  });

  test.each(["shout", "shout. wait", "shout then wait", "shout at bob"])("%j is an action, and no speech", (line) => {
    const [ann] = share(inn()).gather("Ann", "Bob");
    expect(ann.play(line)).toMatch(/^You call out, to no effect\./);
  });

  test("whatever is said or emoted arrives as typed, and again with AGAIN", () => {
    const [ann, bob] = share(inn()).gather("Ann", "Bob");
    const pieces = "I me it to the lamp Marta bob then and all please oops g . , ! ? ; : - ( {b} [x] é 3.5 's".split(
      " ",
    );
    const dice = xoroshiro128plus(3);
    const piece = () => pieces[uniformInt(dice, 0, pieces.length - 1)] + (uniformInt(dice, 0, 3) ? " " : "");
    for (let round = 0; round < 150; round++) {
      const words = `so ${Array.from({ length: round % 9 }, piece).join("")}`.trim();
      for (const line of [`say ${words}`, "g", `'${words}`, `:${words}`]) {
        ann.play(line);
        expect(bob.heard()).toBe(line.startsWith(":") ? `* Ann ${words}` : `Ann says, "${words}"`);
      }
    }
  });

  test("the line after a bare SAY or EMOTE arrives as typed, unless it calls that off", () => {
    const [ann, bob] = share(inn()).gather("Ann", "Bob");
    for (const words of ["I am off to the garden. Throw it to me", "Hello Bob. See you, then", "Help wanted"]) {
      for (const verb of ["say", "emote"]) {
        ann.play(verb);
        ann.play(words);
        expect(bob.heard()).toBe(verb === "say" ? `Ann says, "${words}"` : `* Ann ${words}`);
      }
    }
    ann.play("say");
    expect([ann.play("never mind"), bob.heard()]).toEqual(["All right.", ""]);
  });

  test("what is said to a person or a thing reaches their rules, and the room too", () => {
    const heeds = rule.given("answer", ["entity", "entity", equals("open up")], (_, to) => say(`${to.id} obeys.`));
    const [ann, bob] = share(inn({ rules: [heeds] })).gather("Ann", "Bob");
    expect([ann.play("say open up to Marta"), bob.heard()]).toEqual(["cook obeys.", 'Ann says, "open up to Marta"']);
    expect(ann.play('say "open up" to the lamp')).toContain("lamp obeys.");
  });

  test("one who is talking to a character can still speak to the room", () => {
    const marta = speaker("cook", [reply.say("swordfish", '"Pass."'), reply.otherwise('"Eh?"')]);
    const [ann, bob] = share(inn({ requires: [Standard, Dialogue], dialogue: [marta] })).gather("Ann", "Bob");
    ann.play("talk to marta");
    bob.heard();
    expect(ann.play("say I am off. Are you coming?")).toBe('You say, "I am off. Are you coming?"');
    expect(bob.heard()).toBe('Ann says, "I am off. Are you coming?"');
    expect([ann.play("say Swordfish!"), bob.heard()]).toEqual(['"Pass."', 'Ann says, "Swordfish!"']);
  });

  test("a game's one phrase with SAY leaves the rest as speech", () => {
    const game = inn(verb("pose", "say cheese", ["entity"], () => say("Click.")));
    const [ann, bob] = share(game).gather("Ann", "Bob");
    expect(ann.play("say cheese. say Done. Next!")).toMatch(/^Click/);
    expect(bob.heard()).toBe('Ann says, "Done. Next!"');
  });

  test("words that a game pastes into a template stay words", () => {
    const scrawl = (_, words) => say(text(`{The actor} [scrawl] ${words}`));
    const { gather, faults } = share(inn(verb("scrawl", "scrawl [raw]", ["entity", "string"], scrawl)));
    const [ann, bob] = gather("Ann", "Bob");
    ann.play("scrawl a {cask.location.to} {if b");
    ann.play(JSON.stringify({ type: "scrawl", payload: { text: "a {cask.location.to}\x1b b" } }));
    expect(bob.heard()).toMatch(/^Ann scrawls a ｛cask.location.to｝ ｛if b/);
    expect([JSON.stringify(bob.messages).match(/cellar|u001b/), faults]).toEqual([null, []]);
  });

  test("a game's own SAY comes first, and a quote mark still speaks", () => {
    const [ann, bob] = share(inn(verb("utterance", "say [text]", ["entity", "string"], () => say("Echo.")))).gather(
      "Ann",
      "Bob",
    );
    expect(ann.play("say xyzzy. say plugh")).toBe("Echo.\n\nEcho.");
    ann.play("'hello");
    expect(bob.heard()).toBe('Ann says, "hello"');
  });

  test("WHO", () => {
    expect(share(inn()).gather("Bob", "Ann")[0].play("who")).toBe("Playing now: Ann, Bob.");
  });

  test.each([
    ..."coin Coins marta Cask all it me north ne take again two Someone Ánn Аnn a".split(" "),
    ...["", "Ann Lee", "{b}Bo", "Bo\x1b[1m", "Bo\u202e", "Bo\u200db", "x".repeat(25)],
  ])("the name %j is refused", (name) => {
    const { gather, join } = share(inn());
    gather("Ann");
    expect(() => join(name)).toThrow(RangeError);
  });

  test.each(["Zoë", "O'Brien", "Mary-Jane", "Guest12", "Иван"])("the name %s can be had, and referred to", (name) => {
    const [, bob] = share(inn()).gather(name, "Bob");
    expect(bob.play(`take ${name}`)).toBe(`${name} wouldn't care to be picked up.`);
  });
});

describe("the host", () => {
  test("gives a client without a view its prompt, and no snapshot", () => {
    const ann = share(inn()).join("Ann");
    expect(ann.messages).toMatchObject([{ type: "reply", prompt: "> " }]);
  });

  test("patches an onlooker's view", () => {
    const { join } = share(inn());
    const [ann, bob] = [join("Ann"), join("Bob", true)];
    ann.play("take coin");
    expect(bob.messages.findLast(({ type }) => type === "patch").ops.map(({ op }) => op)).toContain("remove");
  });

  test("holds back an onlooker's patches when they take more than their share, but no text, and catches up", () => {
    vi.useFakeTimers();
    let time = 0;
    // Each patch seems to take 4 ms.
    const now = vi.spyOn(performance, "now").mockImplementation(() => Date.now() + 4 * time++);
    const { join } = share(inn(), { viewShare: 0.05 });
    const [ann, bob] = [join("Ann"), join("Bob", true)];
    const patches = () => bob.messages.filter(({ type }) => type === "patch").length;
    const play = (...lines) => {
      for (const line of lines) ann.play(line);
      return patches();
    };
    try {
      expect([play("take coin"), play("take lamp"), play("drop coin", "drop lamp")]).toEqual([1, 2, 2]);
      expect(bob.heard()).toContain("Ann puts the coin down.");
      vi.runAllTimers();
      expect([patches(), play("take coin")]).toEqual([3, 3]);
      bob.play("look");
      expect([patches(), vi.getTimerCount()]).toEqual([4, 0]);
      vi.advanceTimersByTime(1000);
      expect(play("drop coin")).toBe(5);
    } finally {
      now.mockRestore();
      vi.useRealTimers();
    }
  });

  test("that is not shared can begin too, and shows its opening to the first to come", () => {
    const host = new Host({ modules: [inn({ story: { intro: "Once." } })] });
    const messages = [];
    host.begin();
    host.connect({ send: (message) => messages.push(message), listen() {}, close() {} });
    expect(JSON.stringify(messages)).toContain("Once.");
  });

  test("refuses to share a game with seats, or with no stage", () => {
    const bare = { rules: [rule.given("build", [], () => void tx.spawn("me", Observer()))] };
    expect(() => share(bare)).toThrow(/cannot be shared.*Standard/);
    expect(() => share({ ...bare, story: { seats: ["me"] } })).toThrow(LoadError);
  });
});

import fc from "fast-check";
import { Characters, character, delay, leaderOf, sendTo, setState, state, stateOf } from "rulewright/lib/characters";
import { Dialogue, node, reply, speaker, subject } from "rulewright/lib/conversation";
import { overlooks, Senses } from "rulewright/lib/senses";
import {
  advanceClock,
  container,
  createSession,
  door,
  having,
  Locked,
  man,
  move,
  player,
  region,
  room,
  rule,
  Standard,
  thing,
  tx,
  vehicle,
  within,
  woman,
  you,
} from "rulewright/lib/standard";
import { Bodies, Dead } from "rulewright/lib/vocabulary";
import { describe, expect, test } from "vitest";
import { share } from "../shared/support.ts";
import { start } from "../standard/support.ts";

// hall - study - attic in a row going east, and a cellar under the hall.
const house = [
  room("hall", "Hall", { exits: { east: "study", down: "cellar" } }),
  room("study", "Study", { exits: { east: "attic" } }),
  room("attic", "Attic"),
  room("cellar", "Cellar"),
];
const bob = man("bob", "Bob", { in: "hall" });
const cup = thing("cup", "cup", { in: "attic" });

const game = (options, world = [], module = {}) =>
  start([...house, bob, cup, ...world], { characters: [character(bob, options)], ...module }, [Standard, Characters]);

/** Where Bob is after each of so many turns. */
const trail = (g, turns, id = "bob") =>
  Array.from({ length: turns }, () => {
    g.do("z");
    return g.where(id).slice(3);
  }).join(" ");

describe("states", () => {
  const calm = state("calm", { ends: "Bob drops his book.", instead: { talk: "Later." }, obeys: ["jump"] });
  const cross = state("cross", {
    begins: "{The actor} [scowl].",
    paragraph: "Bob is fuming.",
    details: "His ears are red.",
    aka: ["grump"],
    unwilling: "Never!",
    instead: { "show (other)": "He will not look at {the thing}." },
  });
  const moody = () =>
    game(
      { states: [calm, cross], starts: calm, description: "Tall.", paragraph: "Bob reads." },
      [thing("hat", "hat")],
      {
        rules: [
          rule.given("hug: provoke", {}, (_, one) => setState(one, cross)),
          rule.given("sing: tell", {}, "{if bob is cross}Cross.{else}Calm.{/if}"),
        ],
      },
    );

  test("a state changes description, replies, words and orders, and undo takes it back", () => {
    const g = moody();
    expect([g.text("talk to bob"), g.text("x bob"), g.text("sing")]).toEqual(["Later.", "Tall.", "Calm."]);
    expect(g.text("bob, jump")).toContain("Bob hops");
    expect(g.text("look")).toContain("Bob reads.");
    expect(g.text("hug bob")).toBe("Bob drops his book.\nBob scowls.");
    expect(g.text("x grump")).toBe("Tall.\nHis ears are red.");
    expect(g.text("look")).toContain("Bob is fuming.");
    expect([g.text("bob, jump"), g.text("sing")]).toEqual(["Never!", "Cross."]);
    expect(g.text("show hat to bob")).toContain("He will not look at the hat.");
    for (let turn = 0; turn < 6; turn++) g.play("undo");
    expect(g.inRule((get) => stateOf(get("bob")))).toBe("calm");
  });

  test("two characters may each have a state of one name", () => {
    const ann = woman("ann", "Ann");
    const characters = [bob, ann].map((one) =>
      character(one, { states: [state("shy", { description: `${one.name} blushes.` })], starts: "shy" }),
    );
    const g = start([bob, ann], { characters }, [Standard, Characters]);
    expect([g.text("x bob"), g.text("x ann")]).toEqual(["Bob blushes.", "Ann blushes."]);
  });

  test("an unknown state is named, with the near one", () => {
    expect(() => moody().inRule((get) => setState(get("bob"), "cros"))).toThrow(/no state "cros".*"cross"/);
  });

  test("a state's routine takes the place of the character's, and its agenda begins afresh", () => {
    const away = state("away", { home: "attic", agenda: { sigh: { seen: "Bob sighs." } } });
    const g = game({ states: [away], follows: you });
    for (const _ of [1, 2]) {
      g.inRule((get) => setState(get("bob"), away));
      expect(g.text("z")).toContain("Bob sighs.");
      expect(trail(g, 3)).toBe("study attic attic");
      g.inRule((get) => setState(get("bob")));
      expect(trail(g, 3)).toBe("study hall hall");
    }
  });
});

describe("agendas", () => {
  test("steps are ordinary actions, a turn each, told only when seen", () => {
    const fetch = {
      steps: [
        { goTo: cup, does: ["take", cup] },
        { goTo: you, does: ["give", cup, you], says: '"Yours."' },
      ],
    };
    const g = game({ agenda: { fetch } });
    const told = Array.from({ length: 7 }, () => g.text("z").replace(/You wait a moment.\s*/, ""));
    expect(told).toEqual([
      "Bob goes east.",
      "",
      "",
      "",
      "Bob arrives from the east.",
      'Bob gives the cup to you.\n"Yours."',
      "",
    ]);
    expect(g.where("cup")).toBe("carried player");
  });

  test("the first task that can be done is, and one that cannot leaves the turn to the next", () => {
    const g = game({
      idle: "Bob hums.",
      agenda: {
        grab: { does: ["take", cup] },
        later: { when: () => having(cup)(you()), says: "Nice cup." },
        first: { says: "One." },
        second: { says: "Two." },
      },
    });
    expect([1, 2, 3].map(() => g.text("z").split("\n").at(-1))).toEqual(["One.", "Two.", "Bob hums."]);
    expect(g.do("e", "e", "take cup", "w")).not.toContain("Nice cup.");
    expect(g.do("w", "z")).toContain("Bob hums.");
  });

  test("what they have to say waits for a listener, and is said as they come in", () => {
    const g = game({ follows: you, agenda: { hello: { when: within("study"), says: "Hello!" } } });
    expect(g.do("e")).toMatch(/Bob follows you\.\nHello!$/);
    expect(g.do("w", "e")).not.toContain("Hello!");
  });

  test("a task is given up when its until holds, and one that repeats comes round again", () => {
    const g = game({ home: "hall", agenda: { trip: { goTo: "attic", until: within("study") } } });
    expect(trail(g, 3)).toBe("study hall hall");
    const h = game({ agenda: { pace: { repeats: true, steps: ["study", "hall"] } } });
    expect(trail(h, 4)).toBe("study hall study hall");
  });

  test("one who waits at a place is not led off by their routine", () => {
    const g = game({ home: "hall", agenda: { ambush: { goTo: "study", says: "Boo!" } } });
    expect(trail(g, 3)).toBe("study study study");
    expect(g.do("e")).toContain("Boo!");
    expect(trail(g, 1)).toBe("hall");
  });

  test("being spoken to, or delayed, takes their turn, unless they are hurried", () => {
    const g = game({ home: "attic" });
    g.play("ask bob about tea");
    expect(g.where("bob")).toBe("in hall");
    g.inRule((get) => delay(get("bob"), 2));
    expect(trail(g, 3)).toBe("hall hall study");
    expect(game({ home: "attic", isHurried: true }).text("ask bob about tea")).toContain("Bob goes east.");
  });

  test("a quick task leaves them their turn, and is done even while they listen", () => {
    const g = game({ follows: you, agenda: { tidy: { isQuick: true, does: ["take", cup] } } });
    expect(g.do("e", "e")).toMatch(/Bob follows you\.\nBob takes the cup\.$/);
    const glad = state("glad", { begins: "Bob beams." });
    const agenda = { thank: { isQuick: true, when: having(cup), becomes: glad } };
    const h = game({ follows: you, accepts: [cup], states: [glad], agenda });
    expect(h.do("e", "e", "take cup", "give cup to bob")).toMatch(/Bob beams\.$/);
  });

  test("the dead do nothing", () => {
    const g = game({ idle: "Bob hums.", home: "attic" }, [], { requires: [Characters, Standard, Bodies] });
    g.inRule((get) => tx.set(get("bob"), Dead()));
    expect(g.text("z")).toBe("You wait a moment.");
  });
});

describe("routes", () => {
  const square = (gate = {}) => [
    room("hall", "Hall", { exits: { east: { to: "goal", via: "gate" }, north: "a" } }),
    room("a", "A", { exits: { east: "b" } }),
    room("b", "B", { exits: { east: "c" } }),
    room("c", "C", { exits: { southwest: "goal" } }),
    room("goal", "Goal"),
    door("gate", "gate", gate),
    bob,
  ];
  const walking = (world, rules = []) =>
    start(world, { characters: [character(bob, { home: "goal" })], rules }, [Standard, Characters]);

  test("they open doors, unlock those that they can, and go round the rest", () => {
    const locked = { locked: true, key: "key" };
    expect(walking(square()).text("z")).toContain("Bob opens the gate.\nBob goes east.");
    expect(trail(walking([...square(locked), thing("key", "key", { carriedBy: "bob" })]), 1)).toBe("goal");
    expect(trail(walking([...square(locked), thing("key", "key")]), 5)).toBe("a b c goal goal");
  });

  test("they go round a way that a rule refuses, and do not turn back to it", () => {
    const g = walking(square(), [rule.check("go: barred", { actor: within("hall"), direction: "east" }, "No.")]);
    expect(trail(g, 5)).toBe("a b c goal goal");
    expect(Object.keys(g.session.engine.snapshot().entities.find(({ id }) => id === "bob").components)).not.toContain(
      "refusedWays",
    );
  });

  test("they get out of a cupboard first", () => {
    const ann = woman("ann", "Ann", { in: "box" });
    const box = container("box", "box", { enterable: true });
    const g = start([...house, box, ann], { characters: [character(ann, { home: "study" })] }, [Standard, Characters]);
    g.do("z", "z");
    expect(g.where("ann")).toBe("in study");
  });

  test("a patrol goes round, with its waits", () => {
    expect(trail(game({ patrol: [{ goTo: "attic", waits: 1 }, "hall"] }), 7)).toBe(
      "study attic attic study hall study attic",
    );
  });

  test("a wanderer comes into bounds and keeps to them", () => {
    const wing = [region("wing", "Wing"), room("n", "N", { region: "wing", exits: { south: "study", north: "far" } })];
    const g = game({ wanders: ["wing"] }, [...wing, room("far", "Far", { region: "wing" })]);
    expect(trail(g, 2)).toBe("study n");
    expect(new Set(trail(g, 30).split(" "))).toEqual(new Set(["n", "far"]));
  });

  test("an order or sendTo takes them there a room a turn", () => {
    const g = game({ obeys: true });
    g.do("e", "e", "w", "w", "bob, go to attic");
    expect(`${g.where("bob")} ${trail(g, 2)}`).toBe("in study attic attic");
    g.inRule((get) => sendTo(get("bob"), get("cellar")));
    expect(trail(g, 4)).toBe("study hall cellar cellar");
  });
});

describe("timetables", () => {
  const timetable = { "9:02 am": "attic", "9:06 am": ["study", { seen: "Bob sits." }] };

  test("they set off in the turn that starts at the time, and go back if they are moved", () => {
    const g = game({ timetable, home: "hall" });
    expect(trail(g, 8)).toBe("hall hall study attic attic attic study study");
    g.inRule((get) => sendTo(get("bob"), get("hall")));
    expect(trail(g, 2)).toBe("hall study");
  });

  test("an entry for the starting time is in force at once", () => {
    expect(trail(game({ timetable: { "9 am": "study" } }), 1)).toBe("study");
  });

  test("after a jump of the clock the latest entry is in force, and only a daily one comes round", () => {
    for (const daily of [false, true]) {
      const g = game({ timetable, daily });
      g.inRule(() => advanceClock(60));
      expect(trail(g, 3)).toBe("hall study study");
      g.inRule(() => advanceClock(24 * 60 - 63));
      expect(trail(g, 4).endsWith("attic")).toBe(daily);
    }
  });

  test("a save from before there was a timetable takes it up", () => {
    const old = game({});
    trail(old, 4);
    const g = game({ timetable });
    g.session.restore(old.session.save());
    expect(trail(g, 3)).toBe("study attic study");
  });
});

describe("following", () => {
  test("a line of followers keeps up in one turn, in whatever order they are declared", () => {
    const ann = woman("ann", "Ann", { in: "hall" });
    const characters = [character(ann, { follows: bob, arrives: "Ann trots in." }), character(bob, { follows: you })];
    const g = start([...house, bob, ann], { characters }, [Standard, Characters]);
    expect(g.do("e")).toBe("Study\n\nBob follows you.\nAnn trots in.");
  });

  test("orders begin and end it, even for one who was declared to follow", () => {
    const g = game({ follows: you, obeys: ["follow", "stopFollowing"] });
    expect(g.do("bob, wait here")).toBe("Bob stops following you.");
    g.do("e");
    expect(g.where("bob")).toBe("in hall");
    expect(g.do("w", "bob, follow me")).toBe("Bob gets ready to go wherever you go.");
    g.do("e");
    expect(g.where("bob")).toBe("in study");
  });

  test("a follower gets into the leader's vehicle, and out again", () => {
    const g = game({ follows: you }, [vehicle("cart", "cart")]);
    g.do("enter cart", "e");
    expect(g.where("bob")).toBe("in cart");
    g.do("exit");
    expect(g.where("bob")).toBe("in study");
  });

  test.each([[[Standard, Characters]], [[Characters, Standard]]])("FOLLOW takes the stock verb's place", (requires) => {
    for (const verb of ["follow", "chase", "pursue"]) {
      const g = start([...house, bob, cup], { characters: [character(bob, { home: "attic" })] }, requires);
      expect(g.do(`${verb} bob`)).toContain("You go east, after Bob.");
      g.do("z");
      expect(g.text(`${verb} cup`)).toBe("The cup isn't going anywhere.");
    }
  });

  test("the player goes along with a leader until they go their own way", () => {
    const g = game({ patrol: ["attic", "hall"] });
    expect(g.do("follow bob")).toMatch(/Bob goes east\.\nYou go east, after Bob\.\n\nStudy/);
    g.do("z");
    expect(g.where("player")).toBe("in attic");
    g.do("w");
    expect(g.inRule((get) => leaderOf(get("player")))).toBeUndefined();
    expect(g.text("stop following")).toContain("You aren't following anyone.");
  });

  test("the player can go after one who was seen to leave, but knows no more than that", () => {
    const g = game({ home: "attic" });
    g.do("z", "z");
    expect(g.do("follow bob")).toContain("You go east, after Bob.");
    expect(g.where("player")).toBe("in study");
    expect(g.play("follow bob").actions).toEqual([]);
  });

  test("a player who is refused the way loses the leader", () => {
    const g = game({ home: "attic" }, [], { rules: [rule.check("go: stuck", { actor: you }, "Your boots stick.")] });
    expect(g.do("follow bob")).toMatch(/Bob goes east\.\nYour boots stick\.\nYou lose track of Bob\.$/);
    expect(g.text("z")).toBe("You wait a moment.");
    expect(g.text("follow bob")).toBe("Your boots stick.");
  });
});

describe.each([
  [[Standard, Characters, Dialogue]],
  [[Standard, Dialogue, Characters]],
  [[Dialogue, Characters, Standard]],
])("with the conversation library", (requires) => {
  const weather = subject("weather", "the weather");
  const cross = state("cross");
  const dialogue = [
    speaker(bob, [
      reply.ask(weather, '"Foul."', { when: cross }),
      reply.ask(weather, '"Fine."'),
      node("tea", '"Tea?"', [reply.yes('"Good."'), reply.no('"Hmph."', { effect: (him) => setState(him, cross) })]),
    ]),
  ];
  const talking = (options) =>
    start([...house, bob], { characters: [character(bob, { states: [cross], ...options })], dialogue }, requires);

  test("they bring a question up, wait for the answer, and reply by their state", () => {
    const g = talking({ home: "attic", agenda: { offer: { bringsUp: "tea" }, chat: { bringsUp: "weather" } } });
    expect(g.text("z")).toContain('"Tea?"');
    expect(trail(g, 3)).toBe("hall hall hall");
    expect(g.text("no")).toBe('"Hmph."');
    expect(g.text("z")).toContain('"Foul."');
    expect(g.text("a weather")).toBe('"Foul."');
    expect(g.text("z")).toContain("Bob goes east.");
  });

  test("a reply that is held back leaves the question to the next", () => {
    expect(talking({}).text("ask bob about weather")).toBe('"Fine."');
  });

  test("bringing up what they have no words for is a load error", () => {
    expect(() => talking({ agenda: { offer: { bringsUp: "taa" } } })).toThrow(/"offer", brings up "taa".*"tea"/);
    expect(() => talking({ patrol: [{ bringsUp: "wether" }] })).toThrow(/brings up "wether".*"weather"/);
  });

  const chatting = (options, things = []) => {
    const parts = [reply.hello("Hi."), reply.leave("Rude!"), reply.ask("tea", "Ah.", { opens: "cup" })];
    const dialogue = [speaker(bob, [...parts, node("cup", "A cup?", [reply.yes("Good.")])])];
    return start([...house, bob, ...things], { characters: [character(bob, options)], dialogue }, requires);
  };

  test("a follower comes at once, still talking, even with a question open", () => {
    const g = chatting({ follows: you });
    expect(g.do("talk to bob", "e")).toBe("Study\n\nBob follows you.");
    expect(g.do("a tea", "e")).toBe("Attic\n\nBob follows you.");
    expect(g.text("yes")).toBe("Good.");
  });

  test("it is not walking off to ride with them or to follow them", () => {
    const riding = chatting({}, [vehicle("cart", "cart")]);
    riding.inRule((get) => move(get("bob"), get("cart")));
    expect(riding.do("enter cart", "talk to bob", "e")).not.toContain("Rude!");
    expect(riding.do("exit", "e")).toContain("Rude!");
    const led = chatting({ states: [state("off", { home: "attic", isHurried: true })] });
    led.do("follow bob", "talk to bob");
    led.inRule((get) => setState(get("bob"), "off"));
    expect(led.do("z")).toMatch(/Bob goes east\.\nYou go east, after Bob\./);
  });

  test("one who is hurried does not wait", () => {
    const g = talking({ home: "attic", isHurried: true, agenda: { offer: { bringsUp: "tea" } } });
    expect(trail(g, 2)).toBe("hall study");
    expect(g.text("yes")).not.toContain("Good.");
  });
});

describe("with a view into the next room", () => {
  const ann = woman("ann", "Ann", { in: "hall" });
  const windows = [
    thing("hatch", "hatch", { in: "hall", with: [overlooks("study")] }),
    thing("pane", "pane", { in: "study", with: [overlooks("hall")] }),
  ];
  const watching = (options) =>
    start([...house, bob, ann, ...windows], { characters: [character(bob, options)] }, [Standard, Characters, Senses]);

  test("a move is told once, from the watcher's side", () => {
    const g = watching({ patrol: ["study", "hall"] });
    expect([g.do("z"), g.do("z")]).toEqual([
      "You wait a moment.\n\nBob goes east.",
      "You wait a moment.\n\nBob arrives from the east.",
    ]);
    expect(watching({ follows: you }).do("e")).not.toContain("goes east");
  });

  test("someone there is not spoken to unless named, and does not speak up", () => {
    const g = watching({ home: "study", agenda: { hail: { when: within("study"), says: "Ho!" } } });
    expect(g.do("z") + g.do("z")).not.toContain("Ho!");
    expect(g.text("ask about rain")).toContain("Ann gives no answer.");
    expect(g.text("ask bob about rain")).toContain("Bob gives no answer.");
    expect(g.do("e")).toContain("Ho!");
  });

  test("one follows by the way out of one's own room", () => {
    const cellar = start(
      [
        ...house,
        man("bob", "Bob", { in: "cellar" }),
        thing("grate", "grate", { with: [overlooks("cellar")] }),
        room("vault", "Vault", { exits: { west: "cellar" } }),
      ],
      { characters: [character("bob", { home: "vault" })] },
      [Standard, Characters, Senses],
    );
    expect(cellar.do("z")).toContain("Bob goes east.");
    cellar.play("follow bob");
    expect(cellar.where("player")).toBe("in hall");
  });
});

describe("a shared world", () => {
  const shared = (options) =>
    share({ requires: [Standard, Characters], world: [...house, bob], characters: [character(bob, options)] });

  test("a character has one turn to a tick, and is seen only by those who are there", () => {
    const { gather, faults } = shared({ patrol: [{ seen: "Bob taps." }, { seen: "Bob taps again." }] });
    const [ann, cy] = gather("Ann", "Cy");
    cy.play("d");
    const told = [1, 2].flatMap(() => [ann.play("z"), cy.play("z") + ann.heard()]).join();
    expect(told.match(/Bob taps/g)).toHaveLength(2);
    expect(cy.play("z") + cy.play("z")).not.toContain("Bob");
    expect(faults).toEqual([]);
  });

  test("one who follows the player keeps to one player, until they leave", () => {
    const { gather, faults } = shared({ follows: you });
    const [ann, cy] = gather("Ann", "Cy");
    ann.play("z");
    ann.play("z");
    expect(cy.play("d") + cy.play("z") + cy.play("u")).not.toContain("Bob follows");
    expect(ann.play("e") + ann.play("z")).toContain("Bob follows you.");
    ann.leave();
    cy.play("e");
    cy.play("z");
    expect(cy.play("e") + cy.play("z")).toContain("Bob follows you.");
    expect(faults).toEqual([]);
  });
});

describe("an action that is done already", () => {
  const box = container("box", "box", { in: "hall", openable: true, open: false });

  test.each(["close", "drop", "doff", "getOff"])("does not hold up its step: %s", (verb) => {
    const g = game({ agenda: { job: { steps: [{ does: [verb, box] }, "study"] } } }, [box]);
    expect(trail(g, 2)).toBe("hall study");
  });

  test("is not one that is merely refused, unless a rule says so", () => {
    const agenda = { job: { steps: [{ does: ["eat", box] }, "study"] } };
    expect(trail(game({ agenda }, [box]), 2)).toBe("hall hall");
    const rules = [rule.given("isDoneAlready: fed", { verb: "eat" }, true)];
    expect(trail(game({ agenda }, [box], { rules }), 2)).toBe("hall study");
  });

  test("leaves a task that repeats waiting until there is something to do", () => {
    const g = game({ idle: "Bob hums.", agenda: { shut: { does: ["close", box], repeats: true } } }, [box]);
    expect(g.text("z")).toContain("Bob hums.");
    expect(g.text("open box")).toContain("Bob shuts the box.");
    expect(g.text("z")).toContain("Bob hums.");
  });
});

test.each([
  [{ timetable: { "9 pm": "atic" } }, /timetable of "bob", at 9 pm, names "atic".*"attic"/],
  [{ timetable: { "9 pm": "vault" } }, /goes to "vault", but no way leads there from "hall"/],
  [{ timetable: { teatime: "attic" } }, /"teatime" is not a time/],
  [{ timetable: { "9 pm": "attic", "21:00": "hall" } }, /two entries/],
  [{ patrol: ["pit", "hall"] }, /goes to "hall", but no way leads there from "pit"/],
  [{ patrol: [] }, /nothing to do/],
  [{ patrol: [{ goto: "attic" }] }, /unknown option, "goto".*"goTo"/],
  [{ folows: you }, /unknown option, "folows".*"follows"/],
  [{ states: [state("calm", { idel: "" })] }, /unknown option, "idel".*"idle"/],
  [{ states: [state("calm")], starts: "clam" }, /"clam", which is not among the states.*"calm"/],
  [{ follows: you, home: "attic" }, /both follows and home/],
  [{ agenda: { x: { does: ["tkae", cup] } } }, /"tkae".*"take"/],
  [{ agenda: { x: { does: ["take"] } } }, /wrong number of nouns/],
  [{ agenda: { x: { says: "{the cpu}" } } }, /cpu/],
  [{ agenda: { x: { bringsUp: "tea" } } }, /needs the conversation library/],
  [{ agenda: { x: { does: ["take", "cpu"] } } }, /gives "take" the id "cpu"/],
  [{ agenda: { x: { does: "take cup" } } }, /a list of a verb and its nouns/],
  [{ agenda: { x: { says: "Hi.", when: Locked } } }, /when .* must be a function, such as/],
  [{ states: [state("calm"), state("calm")] }, /two states called "calm"/],
  [{ obeys: ["jmup"] }, /"jmup".*"jump"/],
])("a slip is a load error: %j", (options, message) => {
  const apart = [
    room("vault", "Vault"),
    room("pit", "Pit"),
    room("lip", "Lip", { exits: { up: "attic", down: { to: "pit", oneWay: true } } }),
  ];
  expect(() => game(options, apart)).toThrow(message);
});

test("a room that rules will open up can be intended", () => {
  const g = game({ home: "vault" }, [room("vault", "Vault")], { intended: { "unreachable-room": ["vault"] } });
  expect(trail(g, 1)).toBe("hall");
});

test("whatever is played, a restored save goes on as the first game does", { tags: ["long"] }, () => {
  const ann = woman("ann", "Ann", { in: "study" });
  const module = {
    requires: [Standard, Characters],
    world: [...house, bob, ann, cup, player()],
    characters: [
      character(bob, {
        obeys: true,
        timetable: { "9:03 am": { goTo: cup, does: ["take", cup] }, "9:09 am": "cellar" },
      }),
      character(ann, { patrol: [{ goTo: "attic", waits: 2 }, "hall"], agenda: { hi: { goTo: you, says: "Hi." } } }),
    ],
  };
  const lines = fc.array(
    fc.constantFrom("z", "e", "w", "d", "u", "follow bob", "follow ann", "bob, follow ann", "talk to ann"),
  );
  const property = fc.property(lines, lines, (before, after) => {
    const [one, other] = [1, 2].map(() => createSession({ modules: [module], seed: 1 }));
    for (const line of before) expect(one.play(line).failure).toBeUndefined();
    other.restore(one.save());
    expect(after.map((line) => other.play(line).text)).toEqual(after.map((line) => one.play(line).text));
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

describe("one who walks off", () => {
  const gone = () => {
    const g = game({ home: "attic" }, [man("cy", "Cy", { in: "cellar" })]);
    g.do("z");
    return g;
  };

  test("is said not to be here, while a stranger is not given away", () => {
    const g = gone();
    expect(["talk to bob", "ask bob about cy", "x bob"].map(g.text)).toEqual(Array(3).fill("Bob isn't here."));
    expect(g.text("talk to cy")).toBe(g.text("talk to nobody"));
    expect(g.text("ask cy about bob")).toBe(g.text("talk to nobody"));
    expect(g.text("where is bob")).toBe("You last saw Bob in Hall.");
  });

  test("is found by the way that he went", () => {
    const g = gone();
    g.do("find bob");
    expect(g.where("player")).toBe("in study");
  });

  test("is HIM when he is met again", () => {
    const g = gone();
    g.do("d", "x cy", "u", "e", "e");
    expect(g.play("x him").actions).toMatchObject([{ args: ["bob"] }]);
  });
});

test("an action with an id for a thing, or an unknown direction, stops the game from loading", () => {
  const doing = (...does) => game({ agenda: { job: { does } } });
  expect(() => doing("take", "cup")).toThrow('gives "take" the id "cup"');
  expect(() => doing("go", "esat")).toThrow('Did you mean "east"?');
  expect(trail(doing("askAbout", you, "cup"), 1)).toBe("hall");
  expect(trail(doing("go", "east"), 1)).toBe("study");
});

test("a follower takes COME WITH ME and STOP, and is never told that STOP is for the game", () => {
  const g = game({ obeys: ["follow", "stopFollowing"] });
  expect(g.text("bob, stop")).not.toContain("for the game");
  expect(g.text("bob, save")).toContain("for the game");
  for (const line of ["bob, stop", "bob, stay", "bob, stop following me"])
    expect(g.do("bob, come with me", line)).toBe("Bob stops following you.");
});

function updated(old, fresh, prepare) {
  const [before, g] = [game(old), game(fresh)];
  prepare(before);
  g.session.restore(before.session.save());
  return g;
}

describe("an update to a timetable", () => {
  const timetable = { "9:01 am": "study", "9:30 am": "hall" };
  const fourTurns = (g) => trail(g, 4);

  test.each([
    ["moves its times", { timetable: { "9:02 am": "attic", "9:06 am": "study" } }, "attic attic study"],
    ["adds an entry", { timetable: { ...timetable, "9:05 am": "attic" } }, "study attic attic"],
    ["puts off its start", { timetable: { "9:06 am": "study" }, home: "hall" }, "hall hall study"],
    ["removes it", { home: "attic" }, "attic attic attic"],
  ])("that %s is followed in an old save", (_, fresh, expected) => {
    expect(trail(updated({ timetable }, fresh, fourTurns), 3)).toBe(expected);
  });

  test("does not have the present entry done again", () => {
    const old = { "9:01 am": { seen: "Bob sits." } };
    const g = updated({ timetable: old }, { timetable: { ...old, "9:30 am": "attic" } }, fourTurns);
    expect(g.do("z")).not.toContain("Bob sits.");
  });

  test("leaves yesterday's last entry in force", () => {
    const daily = (time) => ({ timetable: { [time]: "study" }, daily: true });
    const g = updated(daily("10 am"), daily("11 am"), (old) => old.inRule(() => advanceClock(24 * 60)));
    expect(trail(g, 1)).toBe("study");
  });

  test.each([false, true])("is not seen where there is none (daily: %s)", (daily) => {
    const [one, other] = [game({ timetable, daily }), game({ timetable, daily })];
    for (const minutes of [0, 0, 40, 0, 24 * 60, 0]) {
      one.inRule(() => advanceClock(minutes));
      other.session.restore(one.session.save());
      expect(other.session.save()).toBe(one.session.save());
      one.do("z");
    }
  });
});

describe("an update to a character's states", () => {
  const [calm, cross, glad] = ["calm", "cross", "glad"].map((name) => state(name));
  const old = { states: [calm, cross, glad], starts: calm };
  const stateAfter = (left, fresh) =>
    updated(old, fresh, (g) => g.inRule((get) => setState(get("bob"), left))).inRule((get) => [
      stateOf(get("bob")),
      fresh.states.filter((one) => one(get("bob"))).length,
    ]);

  test("starts them afresh if theirs is gone", () => {
    expect(stateAfter(cross, { states: [calm], starts: calm })).toEqual(["calm", 1]);
    expect(stateAfter(cross, { states: [calm] })).toEqual([undefined, 0]);
  });

  test("leaves them in the one that play chose, or in none", () => {
    expect(stateAfter(cross, { ...old, starts: glad })).toEqual(["cross", 1]);
    expect(stateAfter(undefined, { states: [calm], starts: calm })).toEqual([undefined, 0]);
  });
});

test("a handle that is passed for its entity is a fault that says to call it", () => {
  const [miller, asleep] = [man("miller", "miller"), state("asleep", {})];
  const game = start([miller], { characters: [character(miller, { states: [asleep] })] }, [Standard, Characters]);
  for (const slip of [() => setState(miller, asleep), () => move(miller, you()), () => miller.maybe(Locked)])
    expect(() => game.inRule(slip)).toThrow('The handle of "miller" was used where its entity is wanted. Call it');
});

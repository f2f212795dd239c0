import { anything, equals, is, pass, refuse, rule, say } from "rulewright";
import { clock, container, door, move, room, route, setExit, supporter, thing, vehicle } from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { start } from "./support.ts";

const rooms = (exits = {}) => [
  room("hall", "Hall", { exits: { north: "study", ...exits } }),
  room("study", "Study", { exits: { east: "library" } }),
  room("library", "Library"),
];

test("exits go both ways, unless they are one-way or blocked", () => {
  const game = start(rooms({ down: { to: "library", oneWay: true }, west: { blocked: "{The actor} [dare] not." } }));
  expect(game.refused("w")).toBe("You dare not.");
  expect(game.refused("s")).toBe("There is no way south from here. You can go north or down.");
  game.do("d");
  game.refused("u");
  expect(game.do("w", "s")).toBe("Hall");
});

test("a room that names its own way back is given no other", () => {
  const game = start([
    room("hall", "Hall", { exits: { north: "attic" } }),
    room("attic", "Attic", { exits: { down: "hall" } }),
  ]);
  game.do("n");
  game.refused("s");
});

test("exits change by setExit and by rule, and directions can be added", () => {
  const game = start(rooms({ port: "library" }), {
    directions: { port: { opposite: "starboard", aka: ["p"] }, starboard: { opposite: "port" } },
    rules: [
      rule.given("way: the tide", [is("hall"), equals("west")], () => (clock().turns > 0 ? { to: "study" } : pass)),
    ],
  });
  game.refused("w");
  game.do("w", "s", "p", "starboard");
  game.inRule((the) => setExit(the("hall"), "north"));
  game.refused("n");
  expect(game.inRule((the) => route(the("hall"), the("study")))).toEqual(["west"]);
});

test("setExit takes a room as an id, a handle or an entity", () => {
  const cellar = room("cellar", "Cellar");
  const game = start([...rooms(), cellar]);
  for (const exit of [() => "cellar", () => cellar, () => cellar(), () => ({ to: cellar }), () => ({ to: cellar() })]) {
    const found = game.inRule((the) => {
      setExit(the("hall"), "down");
      setExit(the("hall"), "down", exit());
      return route(the("hall"), cellar());
    });
    expect(found).toEqual(["down"]);
  }
});

test("a door has one state and two sides, and a hidden one is no way at all", () => {
  const world = (options) => [
    ...rooms({ east: { to: "yard", via: "gate" } }),
    room("yard", "Yard"),
    door("gate", "gate", options),
  ];
  const game = start(world());
  game.do("enter gate", "close gate");
  expect(game.do("w")).toMatch(/^\(first opening the gate\)\n\nHall/);

  const secret = start(world({ concealed: true }));
  expect(secret.refused("e")).toBe("There is no way east from here. You can go north.");
  expect(secret.do("exits")).toBe("You can go north.");
});

test("one steps off a supporter to go, but must leave a container, or drive it", () => {
  const game = start([
    ...rooms(),
    supporter("stool", "stool", { enterable: true }),
    container("tub", "tub", { enterable: true }),
    vehicle("cart", "cart"),
  ]);
  expect(game.do("sit on stool", "n", "s", "enter tub")).toBe("You get into the tub.");
  expect(game.refused("n")).toBe("You would have to get out of the tub first.");
  expect(game.do("enter cart")).toBe("(first getting out)\nYou get into the cart.");
  expect(game.do("n")).toBe("Study (in the cart)");
  expect(game.where("cart")).toBe("in study");
});

test("entering passes through the layers between, and being shut in keeps one in", () => {
  const game = start([
    supporter("stage", "stage", {
      enterable: true,
      contains: [container("trunk", "trunk", { enterable: true, openable: true })],
    }),
    container("pail", "pail", { enterable: true, carriedBy: "player" }),
  ]);
  expect(game.refused("enter pail")).toBe("You would have to put the pail down first.");
  game.do("enter trunk");
  expect(game.where("player")).toBe("in trunk");
  game.do("close trunk");
  expect(game.refused("out")).toBe("You are shut inside the trunk.");
  game.do("open trunk", "get out", "get off stage");
  expect(game.refused("stand")).toBe("You aren't in or on anything.");
});

test("what is pushable goes along, but not up or down", () => {
  const game = start([...rooms({ up: "library" }), thing("keg", "keg", { pushable: true }), thing("cup", "cup")]);
  expect(game.refused("push cup north")).toMatch(/can't be pushed/);
  expect(game.refused("push keg up")).toMatch(/up or down/);
  game.refused("push keg west");
  expect(game.do("push keg north")).toMatch(/^You push the keg north\./);
  expect(game.where("keg")).toBe("in study");
});

test("travel rules see where from, where to and by what", () => {
  const rules = [
    rule.check("travel: no carts", [anything, is("hall"), is("study"), (trip) => trip.vehicle], () =>
      refuse("Too narrow."),
    ),
  ];
  const game = start([...rooms(), vehicle("cart", "cart")], { rules });
  game.do("enter cart");
  expect(game.refused("n")).toBe("Too narrow.");
  game.do("exit", "n");
});

test("go to and find walk the known rooms, a turn to each", () => {
  const game = start([...rooms(), thing("cup", "cup")]);
  expect(game.play("go to library").actions).toEqual([]);
  game.do("n", "e", "go to hall");
  expect([game.where("player"), game.inRule(() => clock().turns)]).toEqual(["in hall", 4]);
  game.do("go to library");
  game.inRule((the) => move(the("cup"), the("study")));
  expect(game.do("find cup")).toMatch(/The cup isn't where you last saw it\.$/);
});

test("a walk that is stopped part way keeps the steps that it took", () => {
  let isBarred = false;
  const rules = [
    rule.check("travel: barred", [anything, anything, is("hall"), anything], () =>
      isBarred ? refuse("Barred.") : pass,
    ),
  ];
  const game = start(rooms(), { rules });
  game.do("n", "e");
  isBarred = true;
  expect(game.text("go to hall")).toMatch(/Study[\s\S]*Barred\.$/);
  expect(game.where("player")).toBe("in study");
});

test("a player who is moved by a rule is shown the new room", () => {
  const rules = [
    rule.given("pray: a miracle", ["entity"], (actor) => [
      say("Whoosh."),
      move(actor, game.session.engine.require("library")),
    ]),
  ];
  const game = start(rooms(), { rules });
  expect(game.do("pray")).toBe("Whoosh.\n\nLibrary");
});

test("a one-way exit is not taken for the way back", () => {
  const game = start([
    room("hall", "Hall", { exits: { north: "study" } }),
    room("study", "Study", { exits: { outside: { to: "hall", oneWay: true } } }),
  ]);
  expect(game.do("n", "s")).toBe("Hall");
});

test.each(["climb", "enter", "go to"])("%s on steps is the direction that they lead in", (verb) => {
  expect(start([...rooms(), thing("steps", "steps", { leads: "north" })]).do(`${verb} steps`)).toBe("Study");
});

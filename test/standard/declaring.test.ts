import { component, LoadError, rule } from "rulewright";
import * as standard from "rulewright/lib/standard";
import {
  container,
  create,
  createSession,
  door,
  links,
  man,
  move,
  Person,
  region,
  room,
  Standard,
  thing,
} from "rulewright/lib/standard";
import { expect, test } from "vitest";
import { start } from "./support.ts";

const hall = room("hall", "Hall");

test.each([
  [
    [room("hall", "Hall", { exits: { north: "stdy" } }), room("study", "Study")],
    /room "hall" in module "m" has an exit north to "stdy".*Did you mean "study"/,
  ],
  [[room("hall", "Hall", { exits: { nroth: "hall" } })], /"nroth", which is not a direction. Did you mean "north"/],
  [[room("hall", "Hall", { exits: { north: "cup" } }), thing("cup", "cup")], /"cup", which is not a room/],
  [[hall, thing("cup", "cup"), thing("cup", "mug")], /thing "cup" in module "m" has the same id/],
  [[hall, container("a", "a", { in: "b" }), container("b", "b", { in: "a" })], /"a" .* is inside itself: a -> b -> a/],
  [[hall, region("a", "A", { region: "b" }), region("b", "B", { region: "a" })], /inside itself/],
  [[hall, thing("cup", "cup", { on: "tabel" }), thing("table", "table")], /is on "tabel".*Did you mean "table"/],
  [[hall, thing("cup", "cup", { in: "hall", carriedBy: "player" })], /more than one place/],
  [[room("hall", "Hall", { contains: [[thing("cup", "cup")]] })], /room "hall" .* has a list inside "contains"/],
  [[room("hall", "Hall", { with: [[]] })], /room "hall" .* has a list inside "with"/],
  [[room("hall", "Hall", { contains: thing("cup", "cup") })], /room "hall" .* needs its "contains" to be a list/],
  [[hall, thing("book", "book", { topics: { war: "Long." } })], /"book" .* needs its "topics" to be a list/],
  [[hall, thing("sky", "sky", { seenFrom: hall })], /"sky" .* needs its "seenFrom" to be a list/],
  [[hall, thing("jug", "jug", { parts: [thing("lip", "lip")] })], /"jug" .* needs its "parts" to be a function/],
  [[room("hall", "Hall"), { who: "bob", options: {} }], /lists an object, which is no room or thing/],
  [[hall, thing("cup", "cup", { edibel: true })], /unknown option, "edibel". Did you mean "edible"/],
  [[hall, thing("cup", "cup", { description: "{if x}never closed" })], /"cup" .* has faulty text/],
  [[hall, container("safe", "safe", { key: "ky" })], /has the key "ky", which does not exist/],
  [[hall, door("gate", "gate")], /door "gate" .* is on no exit/],
  [[thing("cup", "cup")], /no room/],
])("a faulty world is a load error that names the place: %#", (world, message) => {
  const load = () => createSession({ modules: [{ name: "m", requires: [Standard], world }] });
  expect(load).toThrow(message);
  expect(load).toThrow(LoadError);
});

test("a kind gives defaults, words, components and parts to each member", () => {
  const Ripe = component("ripe");
  const fruit = thing.kind({
    edible: true,
    aka: ["fruit"],
    with: [Ripe()],
    parts: (id) => [thing(`${id}-stalk`, "stalk")],
  });
  const game = start([fruit("pear", "pear", { aka: ["comice"] }), fruit("wax", "wax apple", { edible: false })]);
  expect(game.session.engine.query(Ripe).map(String)).toEqual(["pear", "wax"]);
  expect(game.where("wax-stalk")).toBe("part wax");
  game.refused("eat apple");
  game.do("eat comice fruit");
});

test("things made in play are furnished like any other", () => {
  const rules = [
    rule.given(
      "furnish: a nose",
      [Person],
      (owner) => void create(thing(`${owner}-nose`, "nose", { partOf: owner.id })),
    ),
  ];
  const game = start([], { rules });
  game.inRule(() => create(man("bob", "Bob", { in: "hall" })));
  expect(game.play("x bob's nose").actions[0].args).toEqual(["bob-nose"]);
});

test("an article in a name is understood as one", () => {
  expect(start([thing("sun", "the sun"), thing("ink", "some ink"), thing("urn", "urn")]).do("look")).toMatch(
    /the sun, some ink and an urn/,
  );
});

test("move will not make a loop", () => {
  const game = start([container("a", "a", { contains: [container("b", "b")] })]);
  expect(() => game.inRule((the) => move(the("a"), the("b")))).toThrow(/inside itself/);
});

test("ids that objects have of their own are ordinary", () => {
  const game = start([container("__proto__", "constructor", { contains: [thing("toString", "prototype")] })]);
  game.do("take prototype from constructor", "save", "restore", "put prototype in constructor");
  expect(game.where("toString")).toBe("in __proto__");
});

test("links relate many to many, one way or both", () => {
  const [loves, knows] = [links("loves"), links("knows", { mutual: true })];
  const game = start([man("a", "A"), man("b", "B"), man("c", "C")], { components: [loves.component, knows.component] });
  game.inRule((the) => {
    const [a, b, c] = ["a", "b", "c"].map(the);
    for (const relation of [loves, knows])
      for (const pair of [
        [a, b],
        [b, c],
      ])
        relation.add(...pair);
    expect([loves.holds(b, a), knows.holds(b, a), loves.to(c), loves.reach(b), knows.reach(c)]).toEqual([
      false,
      true,
      [b],
      [b, c],
      [c, b, a],
    ]);
    knows.remove(b, a);
    expect(knows.from(a)).toEqual([]);
  });
});

test.each([
  ["Taking", "take cup"],
  ["Dropping", "take cup. drop cup"],
  ["Putting", "put cup in box"],
  ["Opening", "open box"],
  ["Locks", "lock box"],
  ["Devices", "switch on cup"],
  ["Clothing", "wear cup"],
  ["Eating", "eat cup"],
  ["Looking", "x cup"],
  ["Going", "north"],
  ["Entering", "north", { on: "stool" }],
  ["Entering", "sit on stool"],
  ["Wayfinding", "n. go to hall"],
  ["People", "call"],
  ["Conversation", "consult box about cups"],
  ["Handling", "touch cup"],
  ["Gestures", "jump"],
  ["Brevity", "brief"],
])("%s works alone: %s", (name, line, place = {}) => {
  const world = [
    room("hall", "Hall", { exits: { north: "study" } }),
    room("study", "Study"),
    thing("cup", "cup", { edible: true, wearable: true, device: true }),
    container("box", "box", { lockable: true }),
    standard.supporter("stool", "stool", { enterable: true }),
    standard.player(place),
  ];
  expect(start(world, {}, [new Map(Object.entries(standard)).get(name)]).do(line)).not.toBe("");
});

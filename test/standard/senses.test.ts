import { a, anything, equals, is, non, refuse, rule } from "rulewright";
import {
  backdrop,
  container,
  copies,
  device,
  doing,
  InRegion,
  inTheDark,
  man,
  region,
  room,
  scenery,
  supporter,
  thing,
  tx,
  within,
} from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import { start } from "./support.ts";

describe("light", () => {
  const cave = (module) =>
    start(
      [
        room("hall", "Cave", { dark: true, exits: { north: "out" } }),
        room("out", "Outside"),
        device("lamp", "lamp", { lamp: true, carriedBy: "player" }),
        container("jar", "jar", { openable: true, open: true, transparent: true }),
        container("tin", "tin", { openable: true, open: true }),
      ],
      module,
    );

  test("darkness leaves only what is held, and that unseen", () => {
    const game = cave();
    expect(game.session.opening.text).not.toMatch(/jar|Cave/);
    expect(game.play("take jar").actions).toEqual([]);
    expect(game.refused("x lamp")).toBe("It is too dark for that.");
  });

  test("passes what is open or clear, and each change is told", () => {
    const game = cave();
    expect(game.do("turn on lamp")).toMatch(/\n\nCave\n/);
    expect(game.do("put lamp in jar", "close jar")).toBe("You shut the jar.");
    expect(game.do("open jar", "put lamp in tin", "close tin")).toMatch(/can see nothing/);
  });

  test("one rule can catch anything but going, in the dark", () => {
    const game = cave({
      rules: [rule.instead("act: fear", [inTheDark, non(doing("go")), anything], () => refuse("Afraid."))],
    });
    expect(["jump", "i", "drop lamp"].map(game.refused)).toEqual(["Afraid.", "Afraid.", "Afraid."]);
    game.do("n", "jump");
  });
});

test("glass lets one see and name what one cannot touch, from either side", () => {
  const game = start([
    container("booth", "booth", {
      openable: true,
      transparent: true,
      enterable: true,
      contains: [thing("coin", "coin")],
    }),
    thing("bell", "bell"),
  ]);
  game.do("x coin");
  expect(game.refused("take coin")).toBe("The coin is shut inside the booth.");
  game.do("enter booth", "close booth", "take coin", "x bell");
  expect(game.refused("touch bell")).toBe("You can't reach the bell from inside the booth.");
});

test("regions that play puts inside each other are a fault, and no endless loop", () => {
  const game = start([region("a", "A"), region("b", "B", { region: "a" }), room("hall", "Hall", { region: "b" })]);
  game.inRule((get) => tx.set(get("a"), InRegion({ to: "b" })));
  expect(game.session.play("look").failure.message).toContain('The region "b" is inside itself.');
});

test("backdrops are seen by room, by nested region and by condition", () => {
  let isNight = false;
  const game = start(
    [
      region("estate", "Estate"),
      region("garden", "Garden", { region: "estate" }),
      room("hall", "Hall", { exits: { north: "lawn" } }),
      room("lawn", "Lawn", { region: "garden" }),
      backdrop("wall", "wall", { seenFrom: ["estate"] }),
      backdrop("draught", "draught", { seenFrom: ["hall"] }),
      backdrop("moon", "moon", { distant: true }),
    ],
    { rules: [rule.given("isOnShow: by night", [is("moon"), anything], () => isNight)] },
  );
  const seen = () =>
    ["wall", "draught", "moon"].filter((noun) => game.play(`x ${noun}`).actions[0]?.name === "examine");
  expect(seen()).toEqual(["draught"]);
  game.do("n");
  isNight = true;
  expect(seen()).toEqual(["wall", "moon"]);
  expect(game.refused("touch moon")).toBe("The moon is too far away.");
  expect(game.inRule((the) => within("estate")(the("player")))).toBe(true);
});

describe("a room's text", () => {
  const study = (module) =>
    start(
      [
        room("hall", "Study", { description: "Dust lies on {the globe}.", exits: { north: "attic" } }),
        room("attic", "Attic"),
        thing("globe", "globe"),
        thing("cat", "cat", { initial: "A cat sleeps here." }),
        thing("owl", "owl", { initial: "An owl watches." }),
        supporter("desk", "desk", { scenery: true, contains: [thing("pen", "pen")] }),
        scenery("rug", "rug"),
        thing("pin", "pin", { undescribed: true }),
        copies(2, thing("mouse", "mouse")),
        man("bob", "Bob"),
      ],
      module,
    );

  test("has heading, body, paragraphs, leftovers and supporters, and nothing twice", () => {
    expect(study().do("look").split("\n\n")).toEqual([
      "Study\nDust lies on the globe.",
      "A cat sleeps here.",
      "An owl watches.",
      "You also see two mice and Bob here.",
      "On the desk is a pen.",
    ]);
  });

  test("lists a thing like any other once it has been handled", () => {
    expect(study().do("take cat and pin", "drop all", "look")).toMatch(
      /You also see a cat, a pin, two mice and Bob here/,
    );
  });

  test("is refined by rules", () => {
    const rules = [
      rule.given("prominence: owls", [is("owl")], () => 1),
      rule.given("paragraph: Bob", [is("bob"), anything], () => "Bob frowns."),
      rule.given("leftovers: tersely", ["array", anything], (things) => `Also: ${things.length}.`),
    ];
    expect(study({ rules }).do("look").split("\n\n").slice(1, 5)).toEqual([
      "An owl watches.",
      "A cat sleeps here.",
      "Bob frowns.",
      "Also: 2.",
    ]);
  });

  test.each([
    ["verbose", true],
    ["brief", false],
    ["superbrief", false],
  ])("on returning in %s has its body: %s", (mode, hasBody) => {
    const game = study();
    expect(game.do(mode, "n", "s").includes("Dust")).toBe(hasBody);
    expect(game.do("look")).toMatch(/Dust/);
  });
});

test("examine, read and search tell what there is to tell", () => {
  const game = start([
    container("box", "box", {
      description: "Oak.",
      writing: "FRAGILE",
      openable: true,
      contains: [thing("gem", "gem")],
    }),
    man("bob", "Bob", { contains: [thing("pipe", "pipe"), thing("knife", "knife", { concealed: true })] }),
  ]);
  expect([game.do("x box"), game.do("read box"), game.refused("search box")]).toEqual([
    "Oak.",
    "FRAGILE",
    "The box is shut.",
  ]);
  expect(game.do("open box", "x box")).toBe("Oak.\nIn the box is a gem.");
  expect(game.do("search bob")).toBe("Bob has a pipe.");
  expect(game.play("x knife").actions).toEqual([]);
});

test("a response is replaced by id, outright or by rule", () => {
  const game = start([thing("cup", "cup"), thing("pen", "pen")], {
    reword: { "take.done": "Got {the thing}." },
    rules: [rule.given("response: pens", [equals("take.done"), a((slots) => slots.thing.id === "pen")], () => "Inky.")],
  });
  expect([game.do("take cup"), game.do("take pen")]).toEqual(["Got the cup.", "Inky."]);
});

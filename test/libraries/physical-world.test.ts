// The six libraries of the physical world, loaded together.
import fc from "fast-check";
import {
  Attachments,
  areAttached,
  attachmentsOf,
  Electric,
  Plug,
  Rope,
  rope,
  socket,
  Tiable,
} from "rulewright/lib/attachments";
import { Bulk, BulkAndWeight, Limits, loadOf, Soft, Weight } from "rulewright/lib/bulk";
import { Burning, candle, Fire, Flammable, lighter } from "rulewright/lib/fire";
import { amountIn, holding, LiquidSpent, Liquids, Spring, Vessel } from "rulewright/lib/liquids";
import { chair, Postures, postureOf, Suits } from "rulewright/lib/postures";
import { overlooks, Senses } from "rulewright/lib/senses";
import {
  container,
  device,
  holderOf,
  man,
  player,
  room,
  roomOf,
  rule,
  Standard,
  schedule,
  thing,
  tryTo,
} from "rulewright/lib/standard";
import { LiquidDrawn } from "rulewright/lib/vocabulary";
import { describe, expect, test } from "vitest";
import { share } from "../shared/support.ts";
import { start } from "../standard/support.ts";

const SIX = [Postures, Attachments, Liquids, Fire, BulkAndWeight, Senses];

const THINGS = [
  thing("post", "post", { fixed: true, with: [Tiable()] }),
  thing("pump", "pump", { fixed: true, with: [Spring("water")] }),
  socket("outlet", "outlet"),
  device("fan", "fan", { with: [Plug({}), Electric(), Weight(2)] }),
  rope("rope", "rope", { with: [Flammable({ turns: 2 })] }),
  thing("cord", "cord", { with: [Rope({ length: 1 })] }),
  thing("pail", "pail", { with: [...holding(6), Tiable(), Weight(1), Bulk(3)] }),
  thing("jug", "jug", { with: [...holding(3, "wine", 2), Bulk(2)] }),
  thing("can", "can", { with: [...holding(2, "oil"), Bulk(1)] }),
  thing("anvil", "anvil", { with: [Tiable(), Weight(14), Bulk(2)] }),
  thing("safe", "safe", { with: [Tiable(), Weight(40)] }),
  thing("straw", "straw", { with: [Flammable({ turns: 9 })] }),
  container("sack", "sack", { with: [Soft(), Limits({ bulk: 4, weight: 5 })] }),
  chair("chair", "chair", { with: [Limits({ weight: 14 })] }),
  candle("candle", "candle"),
];
const WORLD = [
  room("hall", "Barn", { exits: { east: "loft" }, contains: THINGS }),
  room("loft", "Loft", { with: [Limits({ weight: 22 })], exits: { east: "yard" } }),
  room("yard", "Yard"),
  player({ contains: [lighter("lighter", "lighter")], with: [Weight(10), Limits({ weight: 9, bulk: 8 })] }),
];
const liquids = { wine: {}, oil: { stimulus: "fuel" }, punch: { weight: 2, mixedFrom: [["wine", "water"]] } };
const barn = (libraries = SIX, more = [], rules = []) =>
  start([...WORLD, ...more], { liquids, rules }, [Standard, ...libraries]);

describe.each([
  ["one", SIX],
  ["the other", SIX.toReversed()],
])("in %s load order", (_, libraries) => {
  test("water puts out a fire, and oil makes it fit to light again", () => {
    const game = barn(libraries);
    expect(game.do("fill pail", "burn straw", "douse fire with pail")).toContain("The straw hisses, and goes out.");
    expect(game.refused("burn straw")).toBe("The straw is too damp to light.");
    game.do("pour oil on straw", "burn straw");
  });

  test("a burning rope parts", () => {
    const game = barn(libraries);
    game.do("tie rope to post", "tie rope to pail", "take pail");
    game.refused("east");
    expect(game.do("burn rope", "wait")).toContain("The pail comes free.");
    game.do("east");
  });

  test("liquid has weight", () => {
    const game = barn(libraries);
    game.do("fill pail", "put jug in sack", "take pail", "take sack");
    expect(game.refused("take fan")).toBe("You can't carry that much more weight.");
    game.do("empty pail", "take fan");
    expect(game.refused("fill pail from pump")).toBe("You can't carry that much more weight.");
  });

  test("what is dragged has weight too", () => {
    const game = barn(libraries);
    game.do("take rope", "tie rope to safe");
    expect(game.refused("east")).toBe("You can't leave while the rope is tied to the safe.");
    game.do("untie rope", "tie rope to anvil");
    expect(game.refused("east")).toBe("Loft won't take the weight.");
  });

  test("a fire that another lights is seen and smelt next door", () => {
    const bob = man("bob", "Bob", { contains: [candle("taper", "taper", { with: [Burning()] })] });
    const rules = [rule.given("arson", ["entity", "entity"], (who, what) => void tryTo(who, "burn", what))];
    const game = barn(libraries, [bob], rules);
    game.do("east");
    game.inRule((get) => schedule(0, "arson", get("bob"), get("straw")));
    expect(game.do("wait")).toBe(
      "You wait a moment.\n\nYou see firelight from the west. You smell smoke from the west.",
    );
    expect(game.do("east")).not.toContain("firelight");
    expect(game.do("smell")).toBe("You smell smoke from the west.");
  });
});

test("the player's list has what can be joined, filled and lit, and not what plainly cannot", () => {
  const { session } = barn();
  const listed = (options) => session.legalActions(options).map(({ name, args }) => [name, ...args].join(" "));
  expect(listed({ limit: 500 })).toEqual(expect.arrayContaining(["fill pail pump"]));
  const all = listed({ all: true });
  expect(all).toEqual(
    expect.arrayContaining(["tie rope post", "tie fan outlet", "fill pail pump", "burn candle", "stand chair"]),
  );
  expect(all.filter((one) => ["lie chair", "pour pail", "extinguish candle", "plug pail"].includes(one))).toEqual([]);
});

test("in a shared world, each player reads their own side of it", () => {
  const { gather, faults } = share({ name: "barn", requires: [Standard, ...SIX], world: WORLD, liquids });
  const [ann, bob] = gather("Ann", "Bob");
  const seen = (line) => {
    bob.heard();
    ann.play(line);
    return bob.heard();
  };
  expect(seen("sit on chair")).toContain("Ann sits down on the chair.");
  expect(seen("tie rope to post")).toContain("Ann ties the rope to the post.");
  expect(seen("untie rope")).toContain("Ann unties the rope from the post.");
  expect(seen("fill pail")).toContain("Ann fills the pail with water from the pump.");
  bob.play("east");
  expect(seen("untie rope")).toBe("");
  expect(seen("burn straw")).toBe("You see firelight from the west. You smell smoke from the west.");
  expect(faults).toEqual([]);
});

const oneOf = (words) => fc.constantFrom(...words.split(" "));
const line = (...parts) => fc.tuple(...parts.map(oneOf)).map((words) => words.join(" ").replaceAll("_", " "));
const LOOSE = "fan rope cord pail jug can anvil straw sack chair candle";
const VESSELS = "pail jug can";
const lines = fc.oneof(
  line("take take drop", LOOSE),
  line("put", LOOSE, "in_sack on_chair"),
  line("tie", "rope cord", "to", "post pail anvil safe rope cord"),
  line("untie", "rope cord pail fan"),
  line("plug_in switch_on", "fan"),
  line("fill", VESSELS, "from", `pump ${VESSELS}`),
  line("pour", VESSELS, "on", `straw rope me candle ${VESSELS}`),
  line("drink empty", VESSELS),
  line("light extinguish", "rope straw candle"),
  line("sit lie stand sit_on_chair stand_on_chair"),
  line("east east west"),
);

const PLACES = ["hall", "loft", "yard"];
const total = (amounts) => amounts.reduce((sum, one) => sum + one, 0);

function expectSound(engine) {
  const moved = (type) => total(engine.facts(type).map(({ data }) => data.amount));
  const vessels = engine.query(Vessel);
  expect(total(vessels.map(amountIn))).toBe(4 + moved(LiquidDrawn) - moved(LiquidSpent));
  for (const vessel of vessels) expect(amountIn(vessel)).toBeLessThanOrEqual(vessel.get(Vessel));
  for (const holder of engine.query(Limits))
    for (const [measure, limit] of Object.entries(holder.get(Limits)))
      expect(loadOf(holder, measure), `${holder}`).toBeLessThanOrEqual(limit);
  for (const one of THINGS.map(({ id }) => engine.require(id))) {
    expect(attachmentsOf(one).length).toBeLessThanOrEqual(one.maybe(Rope)?.ends ?? Infinity);
    for (const other of attachmentsOf(one)) {
      expect(areAttached(other, one)).toBe(true);
      const apart = Math.abs(PLACES.indexOf(roomOf(one).id) - PLACES.indexOf(roomOf(other).id));
      expect(apart).toBeLessThanOrEqual(Math.max(...[one, other].map((end) => end.maybe(Rope)?.length ?? 0)));
    }
  }
  const me = engine.require("player");
  expect(holderOf(me).maybe(Suits) ?? ["standing", "sitting", "lying"]).toContain(postureOf(me));
}

test("whatever is done, liquid is accounted for, limits hold, joints are mutual and undo restores all", {
  tags: ["long"],
}, () => {
  let succeeded = 0;
  const holdsThroughout = (script) => {
    const game = barn();
    const { engine } = game.session;
    const state = () => JSON.stringify(engine.snapshot().entities);
    for (const typed of script) {
      const before = state();
      const { actions } = game.play(typed);
      engine.transact(() => expectSound(engine));
      if (!actions[0]?.ok) continue;
      succeeded++;
      const after = state();
      game.play("undo");
      expect(state()).toBe(before);
      game.play(typed);
      expect(state()).toBe(after);
    }
    const saved = barn();
    saved.session.restore(game.session.save());
    expect(saved.text("look. i")).toBe(game.text("look. i"));
  };
  const numRuns = 10;
  fc.assert(fc.property(fc.array(lines, { minLength: 30, maxLength: 45 }), holdsThroughout), { numRuns, seed: 1 });
  expect(succeeded).toBeGreaterThan(80);
});

test.each([
  ["take a seat", "You sit down on the stool."],
  ["stand on stool. down", "You get off the stool."],
  ["tie cord around post", "You tie the cord to the post."],
  ["put radio in outlet", "You plug the radio into the outlet."],
  ["put water in mug", "You fill the mug with water from the tap."],
  ["add rum to mug", "You pour all the rum from the flask into the mug."],
  ["pour rum out on the floor", "You pour the rum away."],
  ["throw rum on post", "You pour the rum over the post."],
  ["put flask in pail", "You put the flask in the pail."],
  ["look out of the window", "Through the window you see a sundial."],
])("%s is understood", (line, reply) => {
  const things = [
    room("lawn", "Lawn", { contains: [thing("sundial", "sundial")] }),
    thing("window", "window", { fixed: true, with: [overlooks("lawn")] }),
    chair("stool", "stool"),
    rope("cord", "cord"),
    thing("post", "post", { fixed: true, with: [Tiable()] }),
    socket("outlet", "outlet"),
    device("radio", "radio", { with: [Plug({})] }),
    thing("tap", "tap", { fixed: true, with: [Spring("water")] }),
    thing("flask", "flask", { with: holding(2, "rum") }),
    thing("mug", "mug", { with: holding(4) }),
    container("pail", "pail", { with: holding(9) }),
  ];
  expect(start(things, { liquids: { rum: {} } }, SIX).text(line)).toContain(reply);
});

describe("a game's report", () => {
  const camp = () =>
    start(
      [
        lighter("lighter", "lighter", { carriedBy: "player" }),
        candle("candle", "candle", { after: { burn: "Flare.", extinguish: "Smoke." } }),
        thing("jug", "jug", { with: holding(3, "rum"), after: { drink: "Gulp." } }),
        thing("mug", "mug", { with: holding(1), after: { fill: "Slosh." } }),
      ],
      { liquids: { rum: { taste: "It burns." } } },
      [Standard, ...SIX],
    );

  test.each([
    ["drink jug", "Gulp.\nIt burns."],
    ["fill mug from jug", "Slosh."],
    ["light lighter|light candle", "Flare."],
    ["light lighter|light candle with lighter", "Flare."],
    ["light candle|extinguish candle", "Smoke."],
  ])("takes the place of the library's, once, in: %s", (lines, text) => {
    expect(camp().do(...lines.split("|"))).toBe(text);
  });
});

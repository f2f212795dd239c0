// One walk through one world, with every library alone and every pair in both load orders.
import { rule, tx, world } from "rulewright";
import { Altars, altar } from "rulewright/lib/altars";
import { Beatitudes } from "rulewright/lib/beatitude";
import { Blocks, Bumping, Fragile } from "rulewright/lib/bump";
import { Combat } from "rulewright/lib/combat";
import { Death } from "rulewright/lib/death";
import { Fountain, FountainDip, Fountains, fountain } from "rulewright/lib/fountain";
import { Items, Potion, potion } from "rulewright/lib/items";
import { Materials } from "rulewright/lib/materials";
import { animal, createSession, man, player, room, Standard, thing } from "rulewright/lib/standard";
import { StatusEffects } from "rulewright/lib/status";
import { Terrain, Terrains } from "rulewright/lib/terrain";
import * as V from "rulewright/lib/vocabulary";
import { climate, NextWeather, Weather } from "rulewright/lib/weather";
import { Property, Witness, Witnesses } from "rulewright/lib/witnesses";
import { expect, test } from "vitest";

const LIBRARIES = {
  altars: Altars,
  beatitude: Beatitudes,
  bump: Bumping,
  combat: Combat,
  death: Death,
  fountain: Fountains,
  items: Items,
  materials: Materials,
  status: StatusEffects,
  terrain: Terrains,
  weather: Weather,
  witnesses: Witnesses,
};

const health = (points) => V.Health({ now: points, max: points });
const iron = (id, options = {}) => thing(id, `iron ${id}`, { with: [V.Material("iron")], ...options });

const World = {
  name: "world",
  requires: [Standard, V.Bodies, V.Conditions, V.Holiness, V.Skies, V.Substances],
  components: [Property],
  globals: [climate],
  world: [
    player({ with: [health(100), V.Strikes({ min: 3, max: 3 })] }),
    thing("ring", "ring", { wearable: true, wornBy: "player", with: [V.Cursed()] }),
    iron("helmet", { wearable: true, wornBy: "player" }),
    room("chapel", "Chapel", {
      exits: { east: "market" },
      contains: [
        fountain("font", "font"),
        altar("altar", "altar"),
        iron("sword"),
        iron("nail"),
        thing("carcass", "carcass", { with: [V.Corpse({ of: "goat", worth: 8 })] }),
        potion("potion", "potion", { with: [Potion({ effect: "poison" })] }),
        thing("dart", "dart", { with: [V.Strikes({ min: 3, max: 3 }), V.Spoilt({ by: "rust", degree: 1 })] }),
        animal("toad", "toad", { with: [health(50)] }),
        animal("moth", "moth", { with: [health(1)] }),
      ],
    }),
    room("market", "Market", {
      exits: { east: "ford" },
      contains: [
        man("warden", "warden", { with: [Witness()] }),
        animal("hen", "hen", { with: [health(1)] }),
        thing("purse", "purse", { with: [Property({ to: "warden" })] }),
        thing("screen", "screen", { fixed: true, with: [Blocks({ direction: "east" }), Fragile()] }),
      ],
    }),
    room("ford", "Ford", {
      with: [Terrain("water")],
      exits: { north: "yard" },
      contains: [animal("troll", "troll", { with: [health(50), V.Hostile(), Blocks({ direction: "north" })] })],
    }),
    room("yard", "Yard"),
    room("roof", "Roof", {
      with: [V.Roofless()],
      contains: [iron("vane"), fountain("basin", "basin", { with: [Fountain({ charges: 0 })] })],
    }),
  ],
  grammar: { meddle: "meddle" },
  rules: [
    rule.given("meddle: as a library that is not here might", ["entity"], (actor) => {
      V.expose(world.require("nail"), "water");
      V.afflict(actor, "uneasy", 2);
      tx.set(world.require("moth"), V.Health({ now: 0, max: 1 }));
      tx.record(V.Damaged({ victim: "moth", amount: 1, kind: "fall", left: 0 }));
      climate.spell = 1;
    }),
  ],
};

const WALK =
  "meddle|take sword|dip sword in font|drop sword|take off ring|offer carcass|drink potion|throw dart at toad|e|take purse|attack hen|e|e|n";

const isRusty = (id) => (engine) => engine.require(id).has(V.Spoilt);
const happened =
  (type, data = {}) =>
  (engine) =>
    engine
      .facts()
      .some((fact) => fact.type === type && Object.entries(data).every(([key, value]) => fact.data[key] === value));

/** Each must come about exactly when all the libraries that it names are loaded. */
const CONSEQUENCES = {
  "altars: an offering": happened("offered"),
  "beatitude: a cursed ring stays on": (engine) => engine.require("ring").has(V.BeatitudeKnown),
  "bump: a screen is walked into": happened("bumped", { obstacle: "screen" }),
  "combat: a hen is hurt": happened("damaged", { victim: "hen" }),
  "death: a moth dies": happened("died", { victim: "moth" }),
  "fountain: a dip": happened("fountainDipped"),
  "items: a potion poisons": happened("statusGained", { status: "poisoned" }),
  "materials: a nail rusts": isRusty("nail"),
  "status: unease passes": happened("statusLost", { status: "uneasy" }),
  "terrain: a ford wets": happened("exposed", { thing: "player", source: "ford" }),
  "weather: rain": happened("weatherChanged"),
  "witnesses: a theft is seen": happened("witnessed", { deed: "theft" }),
  "fountain materials: a dipped sword rusts": isRusty("sword"),
  "fountain weather: rain fills a basin": happened("fountainRegrown", { fountain: "basin" }),
  "materials weather: rain rusts a vane": isRusty("vane"),
  "materials terrain: wading rusts a helmet": isRusty("helmet"),
  "combat death: a hen is killed": happened("died", { victim: "hen" }),
  "combat items: a rusty dart hurts, by a point less": happened("damaged", { victim: "toad", amount: 2 }),
  "combat witnesses: a blow is seen": happened("witnessed", { deed: "violence" }),
  "bump combat: a troll in the way is hit": happened("damaged", { victim: "troll" }),
  "items status: poison bites": happened("struck", { kind: "poison" }),
  "combat items status: poison costs health": happened("damaged", { kind: "poison" }),
  "combat death witnesses: a death is seen": happened("witnessed", { deed: "death" }),
};

function walk(names) {
  const session = createSession({ modules: [World, ...names.map((name) => LIBRARIES[name])], seed: 1 });
  const { engine } = session;
  const playAll = () => WALK.split("|").map((line) => session.play(line));
  const replies = engine.force(FountainDip, "nothing", () => engine.force(NextWeather, "rain", playAll));
  expect(replies.flatMap(({ failure }) => failure?.message ?? [])).toEqual([]);

  const labels = Object.keys(CONSEQUENCES);
  const isDue = (label) =>
    label
      .split(":")[0]
      .split(" ")
      .every((name) => names.includes(name));
  expect(labels.filter((label) => CONSEQUENCES[label](engine))).toEqual(labels.filter(isDue));
  // Two libraries' lines about one turn may come in either order.
  return replies.map(({ text }) => text.split(/\n+/).sort());
}

const names = Object.keys(LIBRARIES);
const pairs = names.flatMap((one, at) => names.slice(at + 1).map((other) => [one, other]));

test("with no library, none of it happens", () => void walk([]));

test.each(names)("%s works alone", (name) => void walk([name]));

test.each([...pairs, names].map((some) => [some.join(", "), some]))(
  "%s play alike in either load order",
  { tags: ["long"] },
  (_, some) => {
    expect(walk(some)).toEqual(walk(some.toReversed()));
  },
);

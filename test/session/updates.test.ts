import { component, fact, rule, say, tx, world } from "rulewright";
import { container, create, move, room, setExit, thing } from "rulewright/lib/standard";
import { award, clock, globals, SaveError, scene, schedule, scheduleAt, timeOfDay } from "rulewright/story";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { atBeginning, dataOf, everyTurn, placeOf, play, read, start } from "./support.ts";

/** Plays the old game, and restores its save in the new. */
function update(old, lines, fresh) {
  const before = start(old);
  expect(lines.flatMap((line) => before.play(line).failure?.message ?? [])).toEqual([]);
  const after = start(fresh);
  return Object.assign(after, { told: after.restore(before.save()).text });
}

function refusal(...args) {
  try {
    update(...args);
  } catch (error) {
    if (error instanceof SaveError) return error.message;
    throw error;
  }
  return "It was restored.";
}

const hall = (...contains) => [room("hall", "Hall", { contains })];
const lamp = thing("lamp", "lamp");

describe("with no migration, an old save sees", () => {
  test("a new room, exit, thing and rule, a mended description and a moved thing", () => {
    const old = {
      world: [
        room("hall", "Hall", { description: "Dusyt.", contains: [lamp, thing("mat", "mat"), thing("urn", "urn")] }),
        room("attic", "Attic"),
      ],
      verbs: { dig: () => setExit(world.require("hall"), "up", { to: "attic" }) },
    };
    const session = update(old, ["take lamp", "dig"], {
      world: [
        room("hall", "Hall", { description: "Dusty.", exits: { east: "yard" } }),
        room("yard", "Yard", { contains: [thing("rake", "rake"), lamp, thing("mat", "mat")] }),
        room("attic", "Attic"),
      ],
      rules: [everyTurn("wind", () => say("Wind."))],
    });
    expect(["lamp", "mat", "rake", "urn"].map((id) => placeOf(session, id))).toEqual([
      "player",
      "yard",
      "yard",
      undefined,
    ]);
    expect(Object.keys(dataOf(session, "hall").exits).sort()).toEqual(["east", "up"]);
    expect(session.play("look").text).toMatch(/Dusty\.[\s\S]*Wind\./);
  });

  test("a new start time, with its timers and scenes as far along as they were", () => {
    const timed = (startTime) => ({
      story: { startTime },
      scenes: { dusk: {} },
      rules: [atBeginning(() => scheduleAt(timeOfDay() + 3, "ring")), rule.given("ring", [], () => say("Ring."))],
    });
    const session = update(timed("9 am"), ["z", "z"], timed("9 pm"));
    expect(read(session, () => [clock().minutes, scene("dusk").minutes])).toEqual([21 * 60 + 2, 2]);
    expect(["z", "z"].map((line) => session.play(line).text.includes("Ring."))).toEqual([false, true]);
  });

  test("new globals, new first values for those that play left alone, and a new scene", () => {
    const old = globals("weather", { rain: z.int().default(0), wind: z.int().default(0) });
    const fresh = globals("weather", { rain: z.int().default(5), wind: z.int().default(5), fog: z.int().default(5) });
    const session = update({ globals: [old], verbs: { pour: () => void old.rain++ } }, ["pour"], {
      globals: [fresh],
      scenes: { late: {} },
    });
    session.play("z");
    expect(read(session, () => [fresh.rain, fresh.wind, fresh.fog, scene("late").isHappening])).toEqual([
      1,
      5,
      5,
      true,
    ]);
  });

  test("a new thing off-stage, if play destroyed its holder", () => {
    const old = { world: hall(container("box", "box")), verbs: { zap: () => tx.destroy(world.require("box")) } };
    const session = update(old, ["zap"], { world: hall(container("box", "box", { contains: [lamp] })) });
    expect([dataOf(session, "lamp").named.name, placeOf(session, "lamp")]).toEqual(["lamp", undefined]);
  });
});

describe("a component's fields", () => {
  const edition = (shape, declared, more = {}, name = "fuel") => {
    const Fuel = component(name, z.object(shape));
    const verbs = {
      burn1: () => tx.patch(world.require("lamp"), Fuel, { oil: 1 }),
      make: () => tx.spawn("spare", Fuel({ oil: 2 })),
    };
    return { components: [Fuel], world: hall(thing("lamp", "lamp", { with: [Fuel(declared)] })), verbs, ...more };
  };
  const old = edition({ oil: z.int() }, { oil: 9 });
  const fuelAfter = (fresh, name = "fuel") => {
    const session = update(old, ["burn1", "make"], fresh);
    return ["lamp", "spare"].map((id) => dataOf(session, id)[name]);
  };

  test("one with a default is filled in, as declared where it can be", () => {
    const fresh = edition({ oil: z.int(), wick: z.int().default(3) }, { oil: 9, wick: 7 });
    expect(fuelAfter(fresh)).toEqual([
      { oil: 1, wick: 7 },
      { oil: 2, wick: 3 },
    ]);
  });

  test("one without needs a migration only for spawned things", () => {
    const fresh = edition({ oil: z.int(), wick: z.int() }, { oil: 9, wick: 7 });
    expect(dataOf(update(old, ["burn1"], fresh), "lamp").fuel).toEqual({ oil: 1, wick: 7 });
    expect(refusal(old, ["make"], fresh)).toMatch(/fuel\.wick on "spare"/);
    expect(fuelAfter({ ...fresh, migrations: [{ addFields: { fuel: { wick: 0 } } }] })).toEqual([
      { oil: 1, wick: 7 },
      { oil: 2, wick: 0 },
    ]);
  });

  test("are renamed, in steps, with their component", () => {
    const migrations = [
      { renameFields: { fuel: { oil: "fat" } } },
      { renameComponents: { fuel: "tank" }, renameFields: { tank: { fat: "gas" } } },
    ];
    expect(fuelAfter(edition({ gas: z.int() }, { gas: 9 }, { migrations }, "tank"), "tank")).toEqual([
      { gas: 1 },
      { gas: 2 },
    ]);
  });

  test("are dropped only by a migration", () => {
    const fresh = edition({}, {});
    expect(refusal(old, ["burn1"], fresh)).toMatch(/fuel\.oil on "lamp"/);
    expect(fuelAfter({ ...fresh, migrations: [{ dropFields: { fuel: ["oil"] } }] })).toEqual([{}, {}]);
    expect(fuelAfter({ world: hall(lamp), migrations: [{ dropComponents: ["fuel"] }] })).toEqual([
      undefined,
      undefined,
    ]);
  });

  describe("changed by update", () => {
    const tenfold = {
      update({ entities }) {
        for (const { was, now } of entities) for (const fuel of [was?.fuel, now?.fuel]) if (fuel) fuel.oil *= 10;
      },
    };
    const fresh = edition({ oil: z.int() }, { oil: 90 }, { migrations: [tenfold] });

    test("are changed once", () => {
      const session = update(old, ["burn1"], fresh);
      play(session, "save", "restore");
      expect(dataOf(session, "lamp").fuel).toEqual({ oil: 10 });
    });

    test("are not changed again for a renamed module", () => {
      expect(refusal(fresh, ["burn1"], { ...fresh, name: "renamed" })).toMatch(/migrations of "game"/);
    });
  });
});

describe("entities", () => {
  test.each([
    ["with a notice", [], true],
    ["quietly, by a migration", [{ dropEntities: ["attic"] }], false],
  ])("a removed room is left out %s, and what play put there goes home", (_, migrations, isTold) => {
    const old = {
      world: [room("hall", "Hall", { exits: { north: "attic" }, contains: [lamp] }), room("attic", "Attic")],
    };
    const session = update(old, ["take lamp", "n", "drop lamp"], { world: hall(lamp), migrations });
    expect(["lamp", "player"].map((id) => placeOf(session, id))).toEqual(["hall", "hall"]);
    expect(session.told.includes('no longer has "attic"')).toBe(isTold);
  });

  test("so is a holder that play changed only by putting something in it", () => {
    const verbs = { hide: () => move(world.require("lamp"), world.require("safe")) };
    const session = update({ world: [...hall(lamp), container("safe", "safe")], verbs }, ["hide"], {
      world: hall(lamp),
    });
    expect([placeOf(session, "lamp"), session.told]).toEqual(["hall", expect.stringContaining('"safe"')]);
  });

  test("a renamed room keeps those who are in it", () => {
    const idsIn = { moved: "values", exits: "values", bearings: "values", lastSeen: "values" };
    const world = [room("hall", "Hall", { exits: { north: "loft" }, contains: [lamp] }), room("loft", "Attic")];
    const session = update({}, ["take lamp", "n", "drop lamp"], {
      world,
      idsIn,
      migrations: [{ renameEntities: { attic: "loft" } }],
    });
    expect(["lamp", "player"].map((id) => placeOf(session, id))).toEqual(["loft", "loft"]);
  });

  test("one that play destroyed stays destroyed through a rename", () => {
    const old = { world: hall(lamp), verbs: { zap: () => tx.destroy(world.require("lamp")) } };
    const fresh = { world: hall(thing("torch", "torch")) };
    expect(update(old, ["zap"], fresh).told).toMatch(/no longer has "lamp"/);
    expect(
      dataOf(update(old, ["zap"], { ...fresh, migrations: [{ renameEntities: { lamp: "torch" } }] }), "torch"),
    ).toBeUndefined();
  });

  test("one that play spawned does not overwrite a newly declared one", () => {
    const old = { world: hall(), verbs: { make: () => create(thing("lamp", "toy lamp")) } };
    expect(refusal(old, ["make"], { world: hall(lamp) })).toMatch(/"lamp" of its own/);
    const session = update(old, ["make"], { world: hall(lamp), migrations: [{ renameEntities: { lamp: "toy" } }] });
    expect(["lamp", "toy"].map((id) => dataOf(session, id).named.name)).toEqual(["lamp", "toy lamp"]);
  });

  test("an update that would put a thing inside itself is refused", () => {
    const old = { world: hall(container("box", "box"), container("bag", "bag")) };
    const fresh = { world: [...hall(container("bag", "bag")), container("box", "box", { in: "bag" })] };
    expect(refusal(old, ["put bag in box"], fresh)).toMatch(/inside itself/);
  });
});

describe("renaming an entity", () => {
  const Taste = component("taste", z.object({ fruit: z.string(), colour: z.string() }));
  const Debts = component("debts", z.record(z.string(), z.int()));
  const edition = (id, more) => ({
    components: [Taste, Debts],
    world: hall(container(id, "orange"), lamp),
    rules: [rule.given("orange", ["entity"], (fruit) => say(`Timer for ${fruit}.`))],
    verbs: {
      like: (me) => tx.set(me, Taste({ fruit: id, colour: "orange" })),
      owe: (me) => tx.set(me, Debts({ [id]: 1 })),
      arm: () => [schedule(1, "orange", world.require(id)), award(1, "orange")],
    },
    ...more,
  });
  const renamed = (idsIn, id = "satsuma") => edition(id, { idsIn, migrations: [{ renameEntities: { orange: id } }] });

  test("takes its contents, facts, pronouns and timers along, but not its deed or its timer's name", () => {
    const session = update(
      edition("orange"),
      ["put lamp in orange", "take orange", "arm"],
      renamed({ moved: "values" }, "__proto__"),
    );
    expect([placeOf(session, "lamp"), placeOf(session, "__proto__")]).toEqual(["__proto__", "player"]);
    expect(session.engine.facts().at(-1).data.thing).toBe("__proto__");
    expect(dataOf(session, "rulewright:story")["rulewright:score"].deeds).toEqual(["orange"]);
    expect(session.play("drop it")).toMatchObject({
      actions: [{ args: ["__proto__"] }],
      text: expect.stringContaining("Timer for __proto__."),
    });
  });

  test("leaves alone a field of the same name, in globals, a component or a fact", () => {
    const eaten = globals("eaten", { orange: 0 });
    const [Likes, Ate] = [component("likes", { orange: false }), fact("ate", z.object({ orange: z.int() }))];
    const feast = (me) => [eaten.orange++, tx.set(me, Likes({ orange: true })), tx.record(Ate({ orange: 2 }))];
    const more = { globals: [eaten], components: [Likes], facts: [Ate], verbs: { feast } };
    const session = update(edition("orange", more), ["take orange", "feast"], { ...renamed({}), ...more });
    expect(placeOf(session, "satsuma")).toBe("player");
    expect([read(session, () => eaten.orange), dataOf(session, "player").likes]).toEqual([1, { orange: true }]);
    expect(session.engine.facts(Ate)[0].data).toEqual({ orange: 2 });
  });

  test("never guesses whether a string or a key is an id", () => {
    expect(refusal(edition("orange"), ["like"], renamed({ "taste.fruit": "values" }))).toMatch(
      /"orange".*"taste\.colour"/,
    );
    expect(refusal(edition("orange"), ["owe"], renamed({}))).toMatch(/"orange".*"debts"/);
    const session = update(
      edition("orange"),
      ["like", "owe"],
      renamed({ taste: "none", "taste.fruit": "values", debts: "keys" }),
    );
    expect(dataOf(session, "player").taste).toEqual({ fruit: "satsuma", colour: "orange" });
    expect(Object.entries(dataOf(session, "player").debts)).toEqual([["satsuma", 1]]);
  });
});

test("a component that the program no longer defines is left out, with a notice", () => {
  const Glow = component("glow");
  const old = { components: [Glow], verbs: { shine: (me) => tx.set(me, Glow()) } };
  // A name cannot be undefined again in one process, so a migration stands in for that.
  const session = update(old, ["shine"], { migrations: [{ renameComponents: { glow: "forgotten" } }] });
  expect(session.told).toMatch(/no longer has "forgotten"/);
});

test("facts are renamed, reshaped and dropped", () => {
  const [Rang, Hummed] = [fact("rang", z.object({ n: z.int() })), fact("hummed")];
  const Tolled = fact("tolled", z.object({ times: z.int() }));
  const old = { facts: [Rang, Hummed], verbs: { peal: () => [tx.record(Rang({ n: 3 })), tx.record(Hummed())] } };
  const migrations = [
    { dropFacts: ["hummed"], renameFacts: { rang: "tolled" }, renameFields: { tolled: { n: "times" } } },
  ];
  expect(update(old, ["peal"], { facts: [Tolled], migrations }).engine.facts()).toMatchObject([
    { type: "tolled", data: { times: 3 } },
  ]);
});

test("a pending timer is renamed or dropped, never lost silently", () => {
  const old = { rules: [atBeginning(() => schedule(0, "ring")), rule.given("ring", [], () => {})] };
  const fresh = (...migrations) => ({ rules: [rule.given("toll", [], () => say("Toll."))], migrations });
  expect(update(old, [], fresh()).told).toMatch(/no longer has "ring"/);
  expect(update(old, [], fresh({ renameTimers: { ring: "toll" } })).play("z").text).toContain("Toll.");
  expect(update(old, [], fresh({ dropTimers: ["ring"] })).told).not.toContain("no longer");
});

test("a scene that has begun is renamed or dropped, never lost silently", () => {
  const timesOf = (migration) =>
    read(
      update({ scenes: { rain: {} } }, [], { scenes: { storm: {} }, migrations: [migration] }),
      () => scene("storm").times,
    );
  expect(update({ scenes: { rain: {} } }, [], {}).told).toMatch(/no longer has "rain"/);
  expect([timesOf({ renameScenes: { rain: "storm" } }), timesOf({ dropScenes: ["rain"] })]).toEqual([1, 0]);
});

test.each([
  [async () => {}, "update returned a promise"],
  [(save) => ({ ...save, entities: [] }), "must change the save in place"],
  [() => ({ facts: [] }), "must change the save in place"],
  [(save) => ({ ...save }), "It was restored."],
  [({ entities }) => entities.map(({ id }) => id), "It was restored."],
])("a migration's update is refused if its work would be lost: %s", (change, message) => {
  expect(refusal({}, ["take lamp"], { migrations: [{ update: change }] })).toContain(message);
});

import fc from "fast-check";
import { component, equals, is, rule, say, tx, world } from "rulewright";
import {
  Closed,
  container,
  create,
  globals,
  Lit,
  man,
  move,
  player,
  room,
  schedule,
  setExit,
  supporter,
  thing,
} from "rulewright/lib/standard";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { atBeginning, bytes, dataOf, placeOf, play, read, start } from "./support.ts";

/** Plays the first game, and takes its save through each of the later ones. */
function update(old, lines, ...later) {
  let session = start(old);
  expect(lines.flatMap((line) => session.play(line).failure?.message ?? [])).toEqual([]);
  for (const fresh of later) {
    const next = start(fresh);
    session = Object.assign(next, { told: next.restore(session.save()).text });
  }
  return session;
}

const hall = (...contains) => room("hall", "Hall", { exits: { north: "yard" }, contains });
const yard = (...contains) => room("yard", "Yard", { contains });
const coin = thing("coin", "coin");
const bed = (options = {}) => supporter("bed", "bed", { enterable: true, ...options });

describe("the player is where they were", () => {
  test.each([[[]], [["n", "s"]]])("when the start moves, after %j", (lines) => {
    const session = update({ world: [hall(), yard()] }, lines, { world: [room("dream", "Dream"), hall(), yard()] });
    expect(placeOf(session, "player")).toBe("hall");
  });

  test.each([
    ["began", [hall(bed()), yard(), player({ on: "bed" })], []],
    ["climbed", [hall(bed()), yard()], ["sit on bed"]],
  ])("when the bed that they %s on moves", (_, world, lines) => {
    const session = update({ world }, lines, { world: [hall(), yard(bed())] });
    expect(["player", "bed"].map((id) => placeOf(session, id))).toEqual(["bed", "hall"]);
  });

  test.each([
    ["removed", [], []],
    ["dropped by a migration", [], [{ dropEntities: ["bed"] }]],
    ["no longer a supporter", [thing("bed", "bed")], []],
  ])("when the bed that they are on is %s", (_, things, migrations) => {
    const session = update({ world: [hall(), yard(bed())] }, ["n", "sit on bed"], {
      world: [hall(), yard(...things)],
      migrations,
    });
    expect(dataOf(session, "player").location).toEqual({ to: "yard", how: "in" });
  });
});

describe("what play wrote stays", () => {
  const inSafe = { world: [hall(container("safe", "safe", { contains: [coin] })), yard()] };
  const inYard = { world: [hall(container("safe", "safe")), yard(coin)] };

  test("a thing that was put back", () => {
    expect(placeOf(update(inSafe, ["take coin", "put coin in safe"], inYard), "coin")).toBe("safe");
  });

  test("but not a write that was undone, or refused", () => {
    expect(placeOf(update(inSafe, ["take coin", "undo", "put coin in coin", "undo"], inYard), "coin")).toBe("yard");
  });

  test("nor one from before a RESTART", () => {
    expect(placeOf(update(inSafe, ["take coin", "put coin in safe", "restart"], inYard), "coin")).toBe("yard");
  });

  test("through a release that happens to agree with it", () => {
    const session = update(inYard, ["n", "take coin", "s", "put coin in safe"], inSafe, inYard);
    expect(placeOf(session, "coin")).toBe("safe");
  });

  test("an exit that it opened, where the author has since blocked the way", () => {
    const game = (exits) => ({
      world: [room("hall", "Hall", { exits }), yard()],
      verbs: { dig: () => setExit(world.require("hall"), "down", "yard") },
    });
    const blocked = game({ down: { blocked: "The floor is solid." } });
    const session = update(game({}), ["dig"], blocked, blocked);
    session.play("down");
    expect(placeOf(session, "player")).toBe("yard");
  });

  test("a tag that came and went, or went and came", () => {
    const game = (open, lit) => ({
      world: [hall(container("box", "box", { openable: true, open, lit })), yard()],
      verbs: { flash: () => [tx.set(world.require("box"), Lit()), tx.remove(world.require("box"), Lit)] },
    });
    const session = update(game(false, false), ["open box", "close box", "flash"], game(true, true));
    const box = session.engine.require("box");
    expect([box.has(Closed), box.has(Lit)]).toEqual([true, false]);
  });

  test("a global that was changed back, assigned what it held, or cleared, but not its neighbour", () => {
    const dials = (first, note) =>
      globals("dials", { ...Object.fromEntries([..."abc"].map((name) => [name, z.int().default(first)])), note });
    const [old, fresh] = [dials(0, z.string().optional()), dials(5, z.string().optional())];
    const fiddle = () => [old.a++, old.a--, Object.assign(old, { b: 0, note: "x" }, { note: undefined })];
    const preset = rule.given("build: a note", [], () => void Object.assign(fresh, { note: "new" }));
    const session = update({ globals: [old], verbs: { fiddle } }, ["fiddle"], { globals: [fresh], rules: [preset] });
    expect(read(session, () => Object.values(fresh))).toEqual([0, 0, 5, undefined]);
  });

  test("through the renaming of its component, its field and the id that is its key", () => {
    const game = (name, field, id, first, more = {}) => {
      const Owed = component(name, z.object({ [field]: z.record(z.string(), z.int()) }));
      const owe = (me, sum) => tx.set(me, Owed({ [field]: { [id]: sum } }));
      return {
        components: [Owed],
        world: [hall(man(id, "Bob")), yard(), player({ with: [Owed({ [field]: { [id]: first } })] })],
        verbs: { borrow: (me) => [owe(me, 1), owe(me, 0)] },
        ...more,
      };
    };
    const migrations = [
      { renameComponents: { owed: "debts" }, renameFields: { debts: { to: "by" } }, renameEntities: { bob: "rob" } },
    ];
    const fresh = game("debts", "by", "rob", 9, { migrations, idsIn: { "debts.by": "keys" } });
    expect(dataOf(update(game("owed", "to", "bob", 0), ["borrow"], fresh), "player").debts).toEqual({ by: { rob: 0 } });
  });
});

describe("nothing is left in what is no longer a holder", () => {
  const hide = () => move(world.require("coin"), world.require("it"));

  test.each([
    ["container", container("it", "thingummy")],
    ["supporter", supporter("it", "thingummy")],
    ["person", man("it", "thingummy")],
  ])("such as a %s", (_, holder) => {
    const session = update({ world: [hall(coin), yard(holder)], verbs: { hide } }, ["hide"], {
      world: [hall(coin), yard(thing("it", "thingummy"))],
    });
    expect(dataOf(session, "coin").location).toEqual({ to: "yard", how: "in" });
    expect(session.told).toContain("the thingummy can no longer hold the coin");
  });

  test("even a thing that play made", () => {
    const mint = () => create(thing("penny", "penny", { in: "it" }));
    const session = update({ world: [hall(container("it", "box")), yard()], verbs: { mint } }, ["mint"], {
      world: [hall(thing("it", "box")), yard()],
    });
    expect(placeOf(session, "penny")).toBe("hall");
  });

  test("but what a rule hid in a plain thing stays hidden", () => {
    const game = (name) => ({ world: [hall(coin, thing("it", name)), yard()], verbs: { hide } });
    expect(placeOf(update(game("snowmna"), ["hide"], game("snowman")), "coin")).toBe("it");
  });
});

describe("nothing is left trapped", () => {
  const game = (options, ...more) => ({
    world: [hall(container("box", "box", { enterable: true, ...options }), thing("key", "key"), ...more), yard()],
  });

  test("in what has lost its lid", () => {
    const session = update(game({ openable: true, open: true }), ["enter box", "close box"], game({}));
    expect([session.told, session.play("exit").actions[0].ok]).toEqual([
      expect.stringContaining("no longer be shut"),
      true,
    ]);
  });

  test("or its lock", () => {
    const session = update(game({ key: "key" }), ["take key", "lock box with key"], game({ openable: true }));
    expect(session.play("open box").actions[0].ok).toBe(true);
  });

  test("or both open and locked", () => {
    const opened = update(game({ openable: true }), ["open box"], game({ key: "key", locked: true }));
    expect(play(opened, "close box", "open box").actions.map(({ name }) => name)).toEqual(["open"]);
    expect(dataOf(opened, "box")).not.toHaveProperty("locked");
    const locked = update(game({ key: "key" }), ["take key", "lock box with key"], game({ key: "key", open: true }));
    expect(dataOf(locked, "box")).toMatchObject({ closed: {}, locked: {} });
  });

  test("and nobody carries a room", () => {
    const session = update(game({}, thing("tent", "tent")), ["take tent"], {
      world: [...game({}).world, room("tent", "Tent")],
    });
    expect([placeOf(session, "tent"), session.told]).toEqual([
      undefined,
      expect.stringContaining("no longer be moved"),
    ]);
  });
});

describe("a thing that an update puts out of sight or reach", () => {
  const changes = [{ concealed: true }, { under: "rug" }, { scenery: true }, { distant: true }, { undescribed: true }];
  const game = (options) => ({
    world: [
      hall(thing("rug", "rug")),
      yard(),
      thing("key", "key", options.under ? options : { in: "hall", ...options }),
    ],
  });

  test.each(changes)("stays with a player who has it: %o", (options) => {
    const session = update(game({}), ["take key"], game(options));
    expect(session.play("i").text).toContain("key");
    expect(play(session, "drop key", "take key").actions[0].ok).toBe(true);
  });

  test.each(changes)("stays where they left it, even if they began with it: %o", (options) => {
    const session = update(game({ in: undefined, carriedBy: "player" }), ["n", "drop key"], game(options));
    expect([session.told, session.play("take key").actions[0].ok]).toEqual([expect.stringContaining("key"), true]);
  });

  test("is changed if play has not moved it, or has only sat on it", () => {
    const bedroom = (scenery) => ({
      world: [
        hall(supporter("bed", "bed", { enterable: true, scenery }), thing("fan", "fan", { device: true, scenery })),
        yard(),
      ],
    });
    const session = update(bedroom(false), ["switch on fan", "get on bed"], bedroom(true));
    expect(["bed", "fan"].map((id) => dataOf(session, id).scenery)).toEqual([{}, {}]);
  });
});

describe("a timer", () => {
  const game = (guards, things = [coin]) => ({
    world: [hall(thing("gong", "gong"), ...things), yard()],
    rules: [rule.given("boom", guards, () => say("Boom."))],
  });
  const old = game(["entity", "string"]);
  old.rules.push(atBeginning(() => schedule(0, "boom", world.require("coin"), "loud")));

  test.each([
    ["gains a parameter", game(["entity", "string", "string"])],
    ["wants a number", game(["entity", "number"])],
    ["wants another word", game(["entity", equals("soft")])],
    ["wants another thing", game([is("gong"), "string"])],
    ["wants no thing", game(["string", "string"])],
    ["has lost its thing", game(["entity", "string"], [])],
  ])("is reported if its function %s", (_, fresh) => {
    expect(update(old, [], fresh).told).toMatch(/no longer has .*"boom"/);
  });

  test("is kept if it may yet fire", () => {
    const session = update(old, [], game([Lit, (word) => word === "loud"]));
    expect(session.told).not.toContain("no longer");
    read(session, () => tx.set(world.require("coin"), Lit()));
    expect(session.play("z").text).toContain("Boom.");
  });
});

describe("whatever else the process has defined", () => {
  const Damp = component("damp");
  const verbs = { splash: (me) => tx.set(me, Damp()) };

  test("a component whose module is gone is left out, and the player is told", () => {
    const session = update({ components: [Damp], verbs }, ["splash"], {});
    expect(session.told).toContain('no longer has "damp"');
    expect(session.save()).not.toContain('"damp":{}');
  });

  test("one that no module ever listed is kept, defined or not", () => {
    expect(dataOf(update({ verbs }, ["splash"], { verbs }), "player").damp).toEqual({});
    const renamed = { migrations: [{ renameComponents: { damp: "never defined" } }] };
    expect(dataOf(update({ verbs }, ["splash"], renamed), "player")["never defined"]).toEqual({});
  });
});

test("after any play and any edit, all is where play put it, or else where the author did", { tags: ["long"] }, () => {
  const [rooms, holders, things] = [
    ["hall", "yard", "shed"],
    ["box", "bag"],
    ["coin", "key", "cup"],
  ];
  const place = (ids) => fc.constantFrom(...ids);
  const layout = fc.record({
    order: fc.shuffledSubarray(rooms, { minLength: 3 }),
    holders: fc.array(fc.record({ at: place(rooms), kind: place(["container", "container", "thing", "gone"]) }), {
      minLength: 2,
      maxLength: 2,
    }),
    things: fc.array(place([...rooms, ...holders]), { minLength: 3, maxLength: 3 }),
  });
  const exits = { hall: { north: "yard", east: "shed" } };
  const declare = (plan) => {
    const kinds = Object.fromEntries(holders.map((id, at) => [id, plan.holders[at].kind]));
    const homes = Object.fromEntries([
      ...holders.map((id, at) => [id, plan.holders[at].at]),
      ...things.map((id, at) => [
        id,
        (kinds[plan.things[at]] ?? "container") === "container" ? plan.things[at] : "hall",
      ]),
    ]);
    const ids = [...holders, ...things].filter((id) => kinds[id] !== "gone");
    const declared = ids.map((id) => (kinds[id] === "container" ? container : thing)(id, id, { in: homes[id] }));
    return { kinds, homes, ids, world: [...plan.order.map((id) => room(id, id, { exits: exits[id] })), ...declared] };
  };
  const line = fc.oneof(
    place(["n", "s", "e", "w", "undo", "take all", "drop all"]),
    fc.tuple(place(["take", "drop"]), place([...things, ...holders])).map((words) => words.join(" ")),
    fc.tuple(place(things), place(holders)).map(([one, holder]) => `put ${one} in ${holder}`),
  );
  let putBack = 0;
  let turnedOut = 0;
  const property = fc.property(layout, fc.array(line, { minLength: 20, maxLength: 40 }), layout, (one, lines, two) => {
    const [old, fresh] = [
      declare({ ...one, holders: one.holders.map((at) => ({ ...at, kind: "container" })) }),
      declare(two),
    ];
    const before = start({ world: old.world });
    play(before, ...lines);
    const same = start({ world: old.world });
    same.restore(before.save());
    expect([bytes(same), same.save()]).toEqual([bytes(before), before.save()]);

    const after = start({ world: fresh.world });
    after.restore(before.save());
    const moved = new Set(before.engine.facts().map(({ data }) => data.thing));
    const expected = (id) => {
      const left = placeOf(before, id);
      if (!moved.has(id) || fresh.kinds[left] === "gone") return fresh.homes[id];
      if (left === old.homes[id] && left !== fresh.homes[id]) putBack++;
      if (fresh.kinds[left] !== "thing") return left;
      turnedOut++;
      return expected(left);
    };
    expect(fresh.ids.map((id) => placeOf(after, id))).toEqual(fresh.ids.map(expected));
    expect(placeOf(after, "player")).toBe(placeOf(before, "player"));
  });
  fc.assert(property, { seed: 1, numRuns: 80 });
  expect(Math.min(putBack, turnedOut)).toBeGreaterThan(3);
});

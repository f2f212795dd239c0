import { refuse, rule, tx } from "rulewright";
import {
  Fountain,
  FountainChargeSpent,
  FountainDip,
  FountainDipped,
  FountainDrink,
  FountainDrunk,
  FountainRegrown,
  Fountains,
  fountain,
  Splashed,
} from "rulewright/lib/fountain";
import { man, player, room, Standard, thing, tryTo } from "rulewright/lib/standard";
import {
  afflict,
  Blessed,
  beatitudeOf,
  Cursed,
  Exposed,
  Health,
  Hostile,
  Roofless,
  Statuses,
  sky,
  statusOf,
} from "rulewright/lib/vocabulary";
import { describe, expect, test } from "vitest";
import { start } from "../standard/support.ts";

function court({ charges = 3, health = 10, sword = [], hall = [], module = {}, requires = [Fountains] } = {}) {
  const game = start(
    [
      room("hall", "Hall", { with: hall }),
      player({ with: [Health({ now: health, max: 10 })] }),
      fountain("font", "stone fountain", { with: [Fountain({ charges })] }),
      thing("sword", "sword", { carriedBy: "player", with: sword }),
      man("bob", "Bob"),
    ],
    module,
    requires,
  );
  const { engine } = game.session;
  const [me, font, blade] = ["player", "font", "sword"].map((id) => engine.require(id));
  return {
    ...game,
    engine,
    me,
    font,
    blade,
    drink: (id) => engine.force(FountainDrink, id, () => game.do("drink from fountain")),
    dip: (id) => engine.force(FountainDip, id, () => game.do("dip sword in fountain")),
    data: (type) => engine.facts(type).map(({ data }) => data),
    dipWeights: () =>
      Object.fromEntries(engine.odds(FountainDip, me, font, blade).map(({ id, weight }) => [id, weight])),
  };
}

describe("outcomes", () => {
  test.each([
    ["alone", [Fountains]],
    ["after Standard", [Standard, Fountains]],
    ["before Standard", [Fountains, Standard]],
  ])("a drink is answered %s", (_, requires) => {
    const game = court({ requires });
    expect(game.drink("nothing")).toBe("You drink from the stone fountain.\nThe water is cold, and no more than that.");
    expect(game.data(FountainDrunk)).toEqual([{ actor: "player", fountain: "font", outcome: "nothing" }]);
    expect(game.refused("drink sword")).toBe("The sword isn't for drinking.");
    expect(game.text("drink")).toContain("You drink from the stone fountain.");
  });

  test("a drink heals, poisons, brings luck and curses", () => {
    const game = court({ health: 1, charges: 9 });
    game.drink("heal");
    expect(game.me.get(Health).now).toBeGreaterThanOrEqual(4);
    game.drink("poison");
    expect(statusOf(game.me, "poisoned")).toEqual({ turns: 4, strength: 1 });
    game.drink("luck");
    expect(statusOf(game.me, "lucky")?.turns).toBe(30);
    game.drink("curse");
    expect(beatitudeOf(game.blade)).toBe("cursed");
  });

  test("each snake is a new hostile creature in the room", () => {
    const game = court();
    expect(game.drink("snake")).toContain("A water snake pours over the rim of the stone fountain");
    game.dip("snake");
    expect(game.engine.query(Hostile, Health).map(({ id }) => game.where(id))).toEqual(["in hall", "in hall"]);
  });

  test("a dip blesses, curses and uncurses, and wets the thing each time", () => {
    const game = court();
    const after = (id) => game.dip(id) && beatitudeOf(game.blade);
    expect(["bless", "curse", "uncurse"].map(after)).toEqual(["blessed", "cursed", "uncursed"]);
    expect(game.data(FountainDipped).map(({ outcome }) => outcome)).toEqual(["bless", "curse", "uncurse"]);
    expect(game.data(Exposed)).toEqual(Array(3).fill({ thing: "sword", stimulus: "water", source: "font" }));
  });

  test("only a fountain can be dipped in, and only what can be held", () => {
    const game = court();
    expect(game.refused("dip sword in bob")).toBe("Bob isn't something to dip things in.");
    expect(game.refused("dip fountain in fountain")).toContain("can't be carried off");
  });

  test("anyone can drink, and is seen to", () => {
    const everyTurn = rule.given(
      "everyTurn",
      ["entity"],
      () => void tryTo(game.engine.require("bob"), "drink", game.font),
    );
    const game = court({ module: { rules: [everyTurn] }, requires: [Standard, Fountains] });
    expect(game.engine.force(FountainDrink, "poison", () => game.do("z"))).toContain(
      "Bob drinks from the stone fountain.\nBob gags",
    );
    expect(statusOf(game.me, "poisoned")).toBeUndefined();
  });
});

describe("weights", () => {
  test("the actor's condition changes them", () => {
    const game = court();
    expect(game.dipWeights()).toEqual({ nothing: 50, bless: 15, curse: 10, snake: 10 });
    game.inRule(() => afflict(game.me, "unlucky", 5));
    expect(game.dipWeights()).toEqual({ nothing: 50, bless: 15, curse: 25, snake: 20 });
  });

  test("the thing's beatitude changes what can come up", () => {
    expect(court({ sword: [Cursed()] }).dipWeights()).toEqual({ nothing: 50, uncurse: 25, snake: 10 });
    expect(court({ sword: [Blessed()] }).dipWeights()).toEqual({ nothing: 50, curse: 20, snake: 10 });
  });

  test("a trace shows what was skipped, the reasons for each weight, and what was selected", () => {
    const game = court({ sword: [Blessed()] });
    const { steps } = game.engine.trace(() => game.dip("curse"));
    const flatten = (step) => [step, ...(step.steps ?? []).flatMap(flatten)];
    const roll = steps.flatMap(flatten).find(({ table }) => table === "fountainDip");
    const entry = (name) => roll.entries.find(({ id }) => id === name);
    expect(roll).toMatchObject({ selected: "curse", total: 80 });
    expect(entry("bless").skipped).toBeTruthy();
    expect(entry("curse").skipped).toBeFalsy();
    expect(JSON.stringify(entry("curse"))).toContain("blessed");
  });

  test("2,000 seeded drinks come up as the weights say", () => {
    const game = court({ health: 1, charges: 1 });
    const counts = {};
    game.engine.on(Splashed, ({ data }) => {
      counts[data.outcome] = (counts[data.outcome] ?? 0) + 1;
    });
    for (let n = 0; n < 2000; n++) {
      game.inRule(() => tryTo(game.me, "drink", game.font));
      game.inRule(() => {
        for (const snake of game.engine.query(Hostile)) tx.destroy(snake);
        tx.set(game.font, Fountain({ charges: 1 }));
        tx.set(game.me, Health({ now: 1, max: 10 }));
        tx.remove(game.me, Statuses);
        tx.remove(game.blade, Cursed);
      });
    }
    for (const [id, weight] of Object.entries({ nothing: 40, heal: 40, poison: 15, luck: 10, curse: 5, snake: 10 })) {
      const chance = weight / 120;
      const deviation = Math.sqrt(2000 * chance * (1 - chance));
      expect(Math.abs(counts[id] - 2000 * chance), id).toBeLessThan(3.5 * deviation);
    }
  });
});

describe("charges", () => {
  test("each use spends one, and a dry fountain blocks both verbs", () => {
    const game = court({ charges: 2 });
    expect(game.drink("nothing")).not.toContain("dry");
    expect(game.dip("nothing")).toContain("The stone fountain coughs, and runs dry.");
    expect(game.refused("drink from fountain")).toBe("The stone fountain is dry.");
    expect(game.refused("dip sword in fountain")).toBe("The stone fountain is dry.");
    expect(game.data(FountainChargeSpent)).toEqual([
      { fountain: "font", from: 2, to: 1, cause: "drink" },
      { fountain: "font", from: 1, to: 0, cause: "dip" },
    ]);
  });

  test("descriptions show that it is dry", () => {
    const game = court({ charges: 0, requires: [Standard, Fountains] });
    expect(game.text("x fountain")).toBe("The stone fountain is dry.");
    expect(game.text("look")).toMatch(/stone fountain.*dry/);
  });

  test.each([
    ["rain", [Roofless()], 3],
    ["rain", [], 0],
    ["clear", [Roofless()], 0],
  ])("%s, in a room with %j, refills it to %i", (weather, hall, charges) => {
    const game = court({ charges: 0, hall, requires: [Standard, Fountains] });
    game.inRule(() => {
      sky.weather = weather;
    });
    expect(game.do("z").includes("Fed by the rain, the stone fountain begins to run again.")).toBe(charges > 0);
    game.do("z", "z", "z", "z");
    expect(game.font.get(Fountain).charges).toBe(charges);
    expect(game.data(FountainRegrown)).toHaveLength(charges);
  });
});

describe("transactions", () => {
  test("the event is heard after the commit, when the facts stand", () => {
    const heard: unknown[] = [];
    const peek = rule.after("drink: peek", ["entity", "entity"], () => void heard.push("rule"));
    const game = court({ module: { rules: [peek] } });
    game.engine.on(Splashed, ({ data }) => heard.push([data.outcome, game.data(FountainDrunk).length]));
    game.drink("nothing");
    expect(heard).toEqual(["rule", ["nothing", 1]]);
  });

  const only = (apply) => [
    ...FountainDip.entries.map(({ id }) => FountainDip.remove(id)),
    FountainDip.add({
      id: "odd",
      weight: 1,
      apply: (_actor, _fountain, thing) => {
        tx.set(thing, Cursed());
        return apply();
      },
    }),
  ];
  const raise = () => {
    throw new Error("broken");
  };

  test.each([
    ["an empty table", { chances: FountainDip.entries.map(({ id }) => FountainDip.remove(id)) }, "UNHANDLED"],
    [
      "an all-zero table",
      { chances: FountainDip.entries.map(({ id }) => FountainDip.reweight(id, "none", () => 0)) },
      "UNHANDLED",
    ],
    ["an outcome that refuses", { chances: only(() => refuse("No.")) }, "REFUSED"],
    ["an outcome that throws", { chances: only(raise) }, "RULE_EXCEPTION"],
    [
      "an after that refuses",
      { rules: [rule.after("dip: no", ["entity", "entity", "entity"], () => refuse())] },
      "REFUSED",
    ],
  ])("%s leaves no write, fact or event", (_, module, code) => {
    const { engine, me, blade, font } = court({ module });
    const heard: unknown[] = [];
    engine.on(Splashed, (event) => heard.push(event));
    const before = engine.snapshot();
    expect(engine.attempt("dip", me, blade, font).failure?.code).toBe(code);
    expect(engine.snapshot()).toEqual(before);
    expect(heard).toEqual([]);
  });

  test("a drink from an empty table spends nothing", () => {
    const game = court({ module: { chances: FountainDrink.entries.map(({ id }) => FountainDrink.remove(id)) } });
    expect(game.engine.attempt("drink", game.me, game.font).failure?.code).toBe("UNHANDLED");
    expect(game.font.get(Fountain).charges).toBe(3);
  });
});

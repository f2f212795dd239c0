import { is, rule } from "rulewright";
import { Altars, altar, Devotion, favourOf, Offered, Prayed, Prayer } from "rulewright/lib/altars";
import { container, man, player, Standard, thing } from "rulewright/lib/standard";
import {
  afflict,
  BeatitudeKnown,
  Blessed,
  beatitudeOf,
  Corpse,
  Cursed,
  Health,
  statusOf,
} from "rulewright/lib/vocabulary";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const stone = altar("stone", "altar");
const ring = (...parts) => thing("ring", "ring", { carriedBy: "player", with: parts });
const corpse = (parts = [], options = {}) =>
  container("rat", "dead rat", { with: [Corpse({ of: "rat", worth: 8 }), ...parts], ...options });

function chapel(things, { favour = 0, module = {}, requires = [Altars] } = {}) {
  const game = start(
    [player({ with: [Health({ now: 2, max: 10 }), Devotion({ favour })] }), ...things],
    module,
    requires,
  );
  const { engine } = game.session;
  const me = engine.require("player");
  return {
    ...game,
    engine,
    me,
    pray: (id, line = "pray") => engine.force(Prayer, id, () => game.do(line)),
    weights: () => Object.fromEntries(engine.odds(Prayer, me).map(({ id, weight }) => [id, weight])),
  };
}

test.each([[[Altars]], [[Standard, Altars]], [[Altars, Standard]]])(
  "an offering earns favour, and a boon uses it (%#)",
  (requires) => {
    const game = chapel([stone, corpse()], { requires });
    expect(game.do("offer rat")).toBe("You offer up the dead rat, and it vanishes in white flame.");
    expect([favourOf(game.me), game.where("rat")]).toEqual([2, "nowhere"]);
    expect(game.pray("heal", "pray at altar")).toBe(
      "You kneel at the altar, and pray.\nAn unseen hand closes your wounds.",
    );
    expect([favourOf(game.me), game.me.get(Health).now]).toEqual([1, 10]);
    expect(game.engine.facts(Prayed).map(({ data }) => data)).toEqual([{ actor: "player", outcome: "heal" }]);
  },
);

test("favour and an altar make boons likelier, and disfavour bars them", () => {
  expect(chapel([ring()]).weights()).toEqual({ silence: 20, heal: 40 });
  expect(chapel([ring(), stone], { favour: 2 }).weights()).toEqual({ silence: 20, heal: 70, bless: 35 });
  expect(chapel([ring(), stone], { favour: -3 }).weights()).toEqual({ silence: 20, anger: 30 });
});

test("prayer cures, uncurses and blesses", () => {
  const game = chapel([stone, ring(Cursed())], {
    module: { rules: [rule.given("prayerTimeout", ["entity"], () => 0)] },
  });
  game.inRule(() => ["poisoned", "lucky"].map((status) => afflict(game.me, status, 9)));
  game.pray("cure");
  expect([statusOf(game.me, "poisoned"), statusOf(game.me, "lucky")?.turns]).toEqual([undefined, 9]);
  expect(["uncurse", "bless"].map((id) => game.pray(id) && beatitudeOf(game.engine.require("ring")))).toEqual([
    "uncursed",
    "blessed",
  ]);
});

test("a prayer within fifty turns of the last can only anger", () => {
  const game = chapel([ring()]);
  game.pray("silence");
  expect(game.pray("anger")).toContain("Thunder mutters over your head.");
  expect([favourOf(game.me), beatitudeOf(game.engine.require("ring")), statusOf(game.me, "unlucky")?.turns]).toEqual([
    -1,
    "cursed",
    30,
  ]);

  const patient = chapel([]);
  patient.pray("silence");
  patient.do("wait 48 minutes");
  expect(patient.weights()).toEqual({ silence: 20, anger: 40 });
  patient.do("wait");
  expect(patient.weights()).toEqual({ silence: 20, heal: 40 });
});

test("beatitude changes an offering's value, and what it held is kept", () => {
  for (const [part, favour] of [
    [Blessed(), 4],
    [Cursed(), -2],
  ]) {
    const game = chapel([stone, corpse([part], { contains: [thing("gem", "gem")] })]);
    game.do("sacrifice rat on altar");
    expect(game.engine.facts(Offered)[0].data.favour).toBe(favour);
    expect([favourOf(game.me), game.where("gem")]).toEqual([favour, "on stone"]);
  }
});

test("an offering needs an altar, a value and no other owner", () => {
  expect(chapel([corpse()]).refused("offer rat")).toBe("There is no altar within reach.");
  const game = chapel([stone, ring(), man("bob", "Bob"), corpse([], { carriedBy: "bob" })]);
  expect(game.refused("offer ring")).toBe("No god would want the ring.");
  expect(game.refused("offer rat")).toBe("The dead rat belongs to someone else.");
  expect(game.refused("pray at bob")).toBe("Bob isn't an altar.");
});

test("a rule gives other things a value, and OFFER TO still gives", () => {
  const module = { rules: [rule.given("offeringValue", [is("ring"), "entity"], () => 7)] };
  const game = chapel([stone, ring(), man("bob", "Bob")], { module, requires: [Standard, Altars] });
  expect(game.refused("offer ring to bob")).toBe("Bob doesn't want the ring.");
  game.do("offer ring");
  expect(favourOf(game.me)).toBe(7);
});

test("an altar shows the beatitude of what is put on it", () => {
  const game = chapel([stone, ring(Cursed())]);
  expect(game.do("put ring on altar")).toBe("You put the ring on the altar.\nFrost creeps out from under the ring.");
  expect(game.engine.require("ring").has(BeatitudeKnown)).toBe(true);
});

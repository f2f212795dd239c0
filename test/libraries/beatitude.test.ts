import { rule, tx, world } from "rulewright";
import { Beatitudes } from "rulewright/lib/beatitude";
import { room, Standard, thing } from "rulewright/lib/standard";
import { BeatitudeKnown, Blessed, Cursed, setBeatitude } from "rulewright/lib/vocabulary";
import { expect, test } from "vitest";
import { start } from "../standard/support.ts";

const ring = (...parts) => thing("ring", "iron ring", { wearable: true, wornBy: "player", with: parts });
const hexing = (change) => ({
  grammar: { hex: "hex" },
  rules: [rule.given("hex", ["entity"], () => change(world.require("ring")))],
});

test.each([[[Beatitudes]], [[Standard, Beatitudes]], [[Beatitudes, Standard]]])(
  "a cursed garment stays on, and is then known (%#)",
  (requires) => {
    const game = start([ring(Cursed())], {}, requires);
    expect(game.text("i")).not.toContain("cursed");
    expect(game.refused("take off ring")).toBe("The iron ring clings to you, and won't come off.");
    expect(game.text("i")).toContain("a cursed iron ring");
    expect(game.refused("take off cursed ring")).toBe("The cursed iron ring clings to you, and won't come off.");
  },
);

test("nor can it be dropped, though a cursed thing in the hand can", () => {
  const game = start([ring(Cursed()), thing("rod", "rod", { carriedBy: "player", with: [Cursed()] })], {}, [
    Standard,
    Beatitudes,
  ]);
  expect(game.refused("drop ring")).toContain("won't come off");
  game.do("drop rod");
});

test("EXAMINE tells only what is known", () => {
  const examine = (...parts) => start([ring(...parts)], {}, [Standard, Beatitudes]).text("x ring");
  expect(examine(Blessed())).not.toContain("bless");
  expect(examine(Blessed(), BeatitudeKnown())).toBe("The blessed iron ring carries a blessing.");
  expect(examine(BeatitudeKnown())).toBe("The iron ring carries neither blessing nor curse.");
});

test("a change that is seen is told and learnt", () => {
  const game = start(
    [ring()],
    hexing((it) => setBeatitude(it, "cursed", "test")),
    [Beatitudes],
  );
  expect(game.do("hex")).toBe("The iron ring turns cold, and tightens.");
  expect(game.text("i")).toContain("cursed iron ring");
});

test("a change out of sight makes old knowledge lapse", () => {
  const things = [room("vault", "Vault"), thing("ring", "ring", { in: "vault", with: [Blessed(), BeatitudeKnown()] })];
  const game = start(
    things,
    hexing((it) => setBeatitude(it, "cursed", "test")),
    [Beatitudes],
  );
  expect(game.do("hex")).not.toContain("cold");
  expect(game.session.engine.require("ring").has(BeatitudeKnown)).toBe(false);
});

test("a thing may be destroyed as it changes", () => {
  const game = start(
    [ring()],
    hexing((it) => {
      setBeatitude(it, "cursed", "test");
      tx.destroy(it);
    }),
    [Beatitudes],
  );
  expect(game.do("hex")).not.toContain("cold");
});

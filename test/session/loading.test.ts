import { component, derived, fact, given, Observer, perEngine, refuse, rule, ruleset, tx, world } from "rulewright";
import { createSession, option } from "rulewright/story";
import { expect, test } from "vitest";
import * as z from "zod";
import { probing } from "../../src/rules/probe.ts";

const Player = { name: "player", rules: [rule.given("build", [], () => void tx.spawn("me", Observer()))] };
const engineOf = (...modules) => createSession({ modules: [Player, ...modules], seed: 1 }).engine;

test("a game is built once, and each session starts from all that building made", () => {
  const [Unlisted, Made] = [component("unlisted", { count: 0 }), fact("made", z.object({}))];
  let builds = 0;
  const build = () => {
    builds++;
    const scaffold = tx.spawn("scaffold");
    tx.spawn("wall", Unlisted({ count: 1 }));
    tx.destroy(scaffold);
    tx.record(Made({}));
  };
  const game = { rules: [rule.given("build", [], build)] };
  const first = engineOf(game);
  const declared = first.snapshot();
  first.transact(() => tx.patch(world.require("wall"), Unlisted, { count: 2 }));
  const second = engineOf(game);
  expect(builds).toBe(1);
  expect(second.snapshot()).toEqual(declared);
  expect(second.query(Unlisted).map(String)).toEqual(["wall"]);
});

test("each session has its own instance of a class", () => {
  const counter =
    (count = 0) =>
    () =>
      ++count;
  @ruleset({ name: "counting" })
  class Counting {
    @given() byMethod() {
      this.count = (this.count ?? 0) + 1;
      return this.count;
    }
    @given() byField = () => this.byMethod();
    @given() byClosure = counter();
    @given() refusing = refuse("No.");
  }
  const [one, other] = [engineOf(Counting), engineOf(Counting)];
  const count = (engine) => ["byMethod", "byField", "byClosure"].map((name) => engine.call(name));
  expect(one.kernel.book).toBe(other.kernel.book);
  expect([count(one), count(one), count(other)].join(" ")).toBe("1,2,1 3,4,2 1,2,1");
});

test("a class with a field of its own is loaded and built for each session", () => {
  class Keeping {
    kept = undefined;
    @given() build() {
      this.kept = tx.spawn("kept");
    }
    @given() keeps() {
      return this.kept;
    }
  }
  for (const engine of [engineOf(Keeping), engineOf(Keeping)]) expect(engine.call("keeps")).toBe(engine.entity("kept"));
});

test("sessions share what is derived, and not what is per engine", () => {
  const game = {};
  const [shared, own] = [derived(() => ({})), perEngine(() => ({}))];
  const [one, other] = [engineOf(game), engineOf(game)];
  expect(one.transact(shared)).toBe(other.transact(shared));
  expect(one.transact(own)).toBe(one.transact(own));
  expect(one.transact(own)).not.toBe(other.transact(own));
});

test("one session's options are not another's", () => {
  const modules = [Player, { options: { size: z.number().default(1) } }];
  const sizeWith = (options) => createSession({ modules, options }).engine.transact(() => option("size"));
  expect([sizeWith({ size: 5 }), sizeWith({}), sizeWith({ size: 7 })]).toEqual([5, 1, 7]);
});

test("only the sessions that were made under a probe are probed", () => {
  const game = { rules: [rule.given("answer", [], () => "plain")] };
  const probe = ({ id, body }) => (id?.endsWith("/answer") ? () => "probed" : body);
  const engines = [engineOf(game), probing(probe, () => engineOf(game)), engineOf(game)];
  expect(engines.map((engine) => engine.call("answer"))).toEqual(["plain", "probed", "plain"]);
});

test("a game that will not load says so each time, even after a tool has taken its slips", () => {
  const modules = [Player, { name: "game", rules: [rule.given("everyTurn", [], () => {})] }];
  const onSlips = (sure) => expect(sure).toHaveLength(1);
  for (let round = 0; round < 2; round++) {
    expect(() => createSession({ modules })).toThrow(/"game\/everyTurn" can never run/);
    createSession({ modules, onSlips });
  }
});

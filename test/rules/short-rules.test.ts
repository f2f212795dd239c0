import {
  absent,
  after,
  anything,
  call,
  check,
  component,
  createEngine,
  given,
  hook,
  LoadError,
  next,
  non,
  overrule,
  refuse,
  rule,
  ruleset,
  stackedHook,
  tx,
} from "rulewright";
import { describe, expect, test } from "vitest";
import { Red, Round, thrownBy } from "./support.ts";

function start(...modules) {
  const engine = createEngine({ modules, seed: 1 });
  const [ball, box] = engine.transact(() => [tx.spawn("ball", Red(), Round()), tx.spawn("box")]);
  return { engine, ball, box };
}

const withWeigh = (...rules) => ({
  name: "m",
  components: [Red, Round],
  hooks: { weigh: hook("thing: entity, unit: string, scale: entity? -> number") },
  rules,
});

describe("named guards", () => {
  test("what is left out is anything, a string is a value, and a list is a choice", () => {
    const { engine, ball, box } = start(
      withWeigh(
        rule.given("weigh: any", {}, 1),
        rule.given("weigh: red", { thing: Red }, 2),
        rule.given("weigh: metric", { thing: "red", unit: ["g", "kg"] }, 3),
        rule.given("weigh: not imperial", { thing: non(Red), unit: non("lb", "oz") }, 4),
      ),
    );
    const weigh = (thing, unit) => engine.call("weigh", thing, unit, undefined);
    expect([weigh(box, "lb"), weigh(ball, "lb"), weigh(ball, "kg"), weigh(box, "kg")]).toEqual([1, 2, 3, 4]);
  });

  test("an optional parameter can be required, or required to be missing", () => {
    const { engine, ball, box } = start(
      withWeigh(rule.given("weigh: on", { scale: anything }, 1), rule.given("weigh: off", { scale: absent }, 2)),
    );
    expect([engine.call("weigh", ball, "g", box), engine.call("weigh", ball, "g", undefined)]).toEqual([1, 2]);
  });

  test("when is given every argument", () => {
    const { engine, ball, box } = start(
      withWeigh(rule.given("weigh: itself", { when: (thing, _, scale) => thing === scale }, 0)),
    );
    expect([engine.call("weigh", ball, "g", ball), engine.call("weigh", ball, "g", box)]).toEqual([0, undefined]);
  });

  test.each([
    [rule.given("wiegh", {}, 1), 'no verb or hook has that name. Did you mean "weigh"?'],
    [rule.given("weigh", { thnig: Red }, 1), 'but "weigh" has thing, unit, scale. Did you mean "thing"?'],
    [rule.given("weigh", { thing: undefined }, 1), "Is it declared further down?"],
    [rule.given("weigh", { thing: absent }, 1), "can never run"],
    [rule.given("weigh", { thing: "rde" }, 1), 'Did you mean "red"?'],
  ])("a slip is a load error: %#", (slip, message) => {
    const error = thrownBy(() => start(withWeigh(slip)));
    expect(error).toBeInstanceOf(LoadError);
    expect(error.message).toContain(message);
  });
});

describe("fields as rules", () => {
  @ruleset({ name: "m", components: [Red, Round] })
  class Mixed {
    tell = stackedHook("thing: entity -> number");
    floats = hook("thing: entity -> boolean");
    sinks = hook("thing: entity -> boolean");

    @given({}) "tell: a constant" = 1;
    @given({}) "tell: a method"() {
      return 2;
    }
    @given({}) "tell: an arrow" = () => 3;
    @given({ thing: Round }) "floats, sinks: either" = true;
    @after({ thing: Red }) "floats: hands on" = () => next();
  }

  test("they rank with methods in the order written", () => {
    const { engine, box } = start(Mixed);
    expect(engine.stack("tell", box)).toEqual([3, 2, 1]);
  });

  test("one rule may be for several functions, and is removed as one", () => {
    const answers = ({ engine, ball }) => [engine.call("floats", ball), engine.call("sinks", ball)];
    expect(answers(start(Mixed))).toEqual([true, true]);
    const without = { name: "game", requires: [Mixed], remove: ["floats, sinks: either"] };
    expect(answers(start(without))).toEqual([undefined, undefined]);
  });
});

describe("a check", () => {
  const checked = (body) => {
    @ruleset({ name: "m", components: [Red, Round] })
    class Checked {
      lift = hook("thing: entity -> string");
      @given({}) "lift: up" = () => "up";
      @check({ thing: Red }) "lift: not red" = () => refuse("Red.");
      @check({}) "lift: under test" = body;
    }
    const { engine, ball, box } = start(Checked);
    return [engine.attempt("lift", box), engine.attempt("lift", ball)];
  };

  test("that returns nothing has no objection, and the others are asked", () => {
    expect(checked(() => {})).toMatchObject([{ value: "up" }, { ok: false, text: "Red." }]);
  });

  test("that returns overrule switches the others off", () => {
    expect(checked(() => overrule)).toMatchObject([{ value: "up" }, { value: "up" }]);
  });

  test("that makes a refusal and drops it is a fault", () => {
    const [{ failure }] = checked(() => void refuse("No."));
    expect(failure).toMatchObject({ code: "INVALID_RESULT", rule: "m/lift: under test" });
  });
});

describe("components", () => {
  test("first values give the defaults and the checks", () => {
    const Tuned = component("tuned", { channel: 1, isOn: false });
    const { engine, box } = start({ name: "m", components: [Red, Round, Tuned] });
    engine.transact(() => tx.set(box, Tuned({ isOn: true })));
    expect(box.get(Tuned)).toEqual({ channel: 1, isOn: true });
    expect(thrownBy(() => engine.transact(() => tx.patch(box, Tuned, { channel: "two" }))).code).toBe("INVALID_DATA");
  });

  test("unrelated modules may each have one of the same name, and each means its own by it", () => {
    const library = (name, Wet) => ({
      name,
      components: [Wet],
      rules: [rule.given(name, ["wet"], () => true), rule.given("both", [Wet], () => call(name, ball))],
    });
    const [Damp, Fresh] = [component("wet"), component("wet", { coats: 1 })];
    const { engine, ball, box } = start(library("rain", Damp), library("paint", Fresh));
    engine.transact(() => [tx.set(ball, Damp()), tx.set(box, Fresh({ coats: 2 }))]);
    const wet = (thing) => [engine.call("rain", thing), engine.call("paint", thing)];
    expect([wet(ball), wet(box)]).toEqual([
      [true, undefined],
      [undefined, true],
    ]);
    expect(engine.call("both", ball)).toBe(true);
  });
});

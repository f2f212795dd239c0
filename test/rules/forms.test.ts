import {
  after,
  anything,
  before,
  check,
  component,
  createEngine,
  fact,
  given,
  instead,
  LoadError,
  next,
  on,
  pass,
  priority,
  refuse,
  replaces,
  rule,
  ruleset,
  say,
  tx,
  when,
} from "rulewright";
import { describe, expect, test } from "vitest";
import { z } from "zod";

const Bell = component("bell");
const Cracked = component("cracked");
const Rung = fact("rung", z.object({ times: z.int() }));

const bellsOptions = { name: "bells", components: [Bell, Cracked], predicates: { few: (times) => times < 10 } };
const towerOptions = {
  name: "tower",
  remove: ["toll: flat"],
  reorder: [{ rule: "toll: low", before: "toll: high" }],
  predicates: { few: (times) => times < 5 },
};

const saying = (text) => {
  say(text);
  return next();
};
const ring = (times) => {
  tx.record(Rung({ times }));
  return times;
};

@ruleset(bellsOptions)
class Bells {
  @instead(Cracked, anything)
  "ring: clank"() {
    return "clank";
  }

  @check(Bell, "number")
  "ring: too many"() {
    return refuse("Too many.");
  }

  @check(Bell, "few")
  "ring: a few"() {
    return true;
  }

  @when((_bell, times) => typeof times === "number")
  @check(Bell, anything)
  @when((_bell, times) => times.toFixed() === "0")
  "ring: not at all"() {
    return false;
  }

  @before(Bell, "number")
  "ring: pull"() {
    return saying("Pull.");
  }

  @given(Bell, "number")
  ring(_bell, times) {
    return ring(times);
  }

  @after(Bell, "number")
  "ring: hum"() {
    return saying("Hum.");
  }

  @on(Rung)
  @when((rung) => rung.data.times > 1)
  pigeons(rung) {
    say(`${rung.data.times} pigeons leave.`);
  }

  @priority(1)
  @given()
  "toll: loud"() {
    return "loud";
  }

  @given()
  "toll: low"() {
    return "low";
  }

  @given()
  "toll: flat"() {
    return "flat";
  }

  @given()
  "toll: high"() {
    return "high";
  }

  @given()
  "toll: mute"() {
    return pass;
  }
}

@ruleset({ ...towerOptions, requires: [Bells] })
class Tower {
  @replaces("ring: hum")
  @after(Bell, "number")
  "ring: echo"() {
    return saying("Echo.");
  }
}

const bells = {
  ...bellsOptions,
  rules: [
    rule.instead("ring: clank", [Cracked, anything], () => "clank"),
    rule.check("ring: too many", [Bell, "number"], () => refuse("Too many.")),
    rule.check("ring: a few", [Bell, "few"], () => true),
    rule.check("ring: not at all", [Bell, anything], () => false, {
      when: [(_bell, times) => typeof times === "number", (_bell, times) => times.toFixed() === "0"],
    }),
    rule.before("ring: pull", [Bell, "number"], () => saying("Pull.")),
    rule.given("ring", [Bell, "number"], (_bell, times) => ring(times)),
    rule.after("ring: hum", [Bell, "number"], () => saying("Hum.")),
    rule.on("pigeons", Rung, (rung) => say(`${rung.data.times} pigeons leave.`), {
      when: (rung) => rung.data.times > 1,
    }),
    rule.given("toll: loud", [], () => "loud", { priority: 1 }),
    rule.given("toll: low", [], () => "low"),
    rule.given("toll: flat", [], () => "flat"),
    rule.given("toll: high", [], () => "high"),
    rule.given("toll: mute", [], () => pass),
  ],
};

const tower = {
  ...towerOptions,
  requires: [bells],
  rules: [rule.after("ring: echo", [Bell, "number"], () => saying("Echo."), { replaces: "ring: hum" })],
};

describe.each([
  ["decorated", Bells, Tower],
  ["plain", bells, tower],
])("%s modules", (_form, base, extension) => {
  function start(module) {
    const engine = createEngine({ modules: [module] });
    const [bell, cracked] = engine.transact(() => [tx.spawn(Bell()), tx.spawn(Bell(), Cracked())]);
    return { engine, bell, cracked };
  }

  test("run before, given, after and then reactions", () => {
    const { engine, bell } = start(base);
    expect(engine.attempt("ring", bell, 2)).toMatchObject({ value: 2, text: "Pull.\nHum.\n2 pigeons leave." });
  });

  test("run instead ahead of the checks", () => {
    const { engine, cracked } = start(base);
    expect(engine.attempt("ring", cracked, 99)).toMatchObject({ value: "clank", text: "" });
  });

  test("refuse in a check", () => {
    const { engine, bell } = start(base);
    expect(engine.attempt("ring", bell, 10).failure.rule).toBe("bells/ring: too many");
  });

  test("try each when from the top down", () => {
    const { engine, bell } = start(base);
    expect(engine.attempt("ring", bell, 0).failure.rule).toBe("bells/ring: not at all");
    expect(engine.attempt("ring", bell, null).failure.code).toBe("UNHANDLED");
    expect(engine.attempt("ring", bell, 1).text).toBe("Pull.\nHum.");
  });

  test("order by priority, then from the bottom up", () => {
    expect(start(base).engine.stack("toll")).toEqual(["loud", "high", "flat", "low"]);
  });

  test("replace, remove, reorder and rebind what they require", () => {
    const { engine, bell } = start(extension);
    expect(engine.attempt("ring", bell, 1).text).toBe("Pull.\nEcho.");
    expect(engine.stack("toll")).toEqual(["loud", "low", "high"]);
    expect(engine.attempt("ring", bell, 7).text).toBe("Too many.");
  });
});

describe("a class", () => {
  class Counter {
    calls = 0;

    @given()
    tick() {
      return this.helper();
    }

    helper() {
      return ++this.calls;
    }
  }

  test("needs no @ruleset, and has an instance in each engine", () => {
    const [one, other] = [createEngine({ modules: [Counter] }), createEngine({ modules: [Counter] })];
    expect([one.call("tick"), one.call("tick"), other.call("tick")]).toEqual([1, 2, 1]);
    expect(one.attempt("helper").ok).toBe(false);
    expect(one.modules[0].name).toBe("Counter");
  });

  test("inherits rules, and runs its own first", () => {
    class Louder extends Counter {
      @given()
      "tick: loudly"() {
        return "TICK";
      }
    }
    expect(createEngine({ modules: [Louder] }).stack("tick")).toEqual(["TICK", 1]);
    expect(createEngine({ modules: [Counter] }).stack("tick")).toEqual([1]);
  });

  test("cannot give one method two phases", () => {
    class Twice {
      @before()
      @after()
      f() {}
    }
    expect(() => createEngine({ modules: [Twice] })).toThrow('Duplicate rule "f" in module "Twice"');
  });

  test("cannot have a modifier without a phase", () => {
    class Loose {
      @priority(1)
      f() {}
    }
    expect(() => createEngine({ modules: [Loose] })).toThrow('"f" in module "Loose" needs @instead, @check');
  });

  test("cannot make a rule of a static method", () => {
    expect(() => {
      class Still {
        @given()
        static f() {}
        g() {}
      }
      return Still;
    }).toThrow(new LoadError('"f" cannot be a rule. A rule is a method or a field, neither static nor #private.'));
  });

  test("cannot leave the parentheses off a decorator", () => {
    expect(() => {
      class Bare {
        @given
        f() {}
      }
      return Bare;
    }).toThrow("@given needs its parentheses");
  });
});

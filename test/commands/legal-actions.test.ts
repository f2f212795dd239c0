import {
  anything,
  ask,
  command,
  component,
  createEngine,
  createReducer,
  domainFail,
  LoadError,
  random,
  refuse,
  rule,
  stop,
  tx,
  world,
} from "rulewright";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import * as mini from "zod/mini";
import { arena, Banish, bytes, Combat, Health, Ouch, Strike, setUp } from "./support.ts";

const doing = (key, schema = z.object({})) => command(key, schema).mutate(() => {});
const engineOf = (...commands) => createEngine({ modules: [{ commands }], seed: 1 });
const payloads = (engine, options?) => engine.legalActions(options).map(({ payload }) => payload);
const upTo = (most) => z.int().min(1).max(most);
const everyone = () => world.query(Health).map(({ id }) => ({ id }));
const Listed = { requires: [Combat], commands: [Strike.candidates(everyone), Banish.candidates(everyone)] };

describe("a finite schema is listed", () => {
  test.each([
    ["no params", z.object({}), [{}]],
    ["void", z.void(), [undefined]],
    ["an enum", z.enum(["a", "b"]), ["a", "b"]],
    ["a numeric enum", z.enum({ Up: 0, Down: 1, 0: "Up", 1: "Down" }), [0, 1]],
    ["literals", z.literal([1, "x", null]), [1, "x", null]],
    ["a boolean", z.boolean().nullable(), [null, false, true]],
    ["z.int", z.int().min(-1).max(1), [-1, 0, 1]],
    ["number().int()", z.number().int().gt(0).lt(3), [1, 2]],
    ["the tightest of fractional bounds", z.int32().min(-9).gte(0.5).lt(3.5).max(9), [1, 2, 3]],
    ["multiples", z.number().multipleOf(5e6).positive().max(1e7), [5e6, 1e7]],
    ["bounds that cross", z.object({ n: z.int().min(2).max(1) }), []],
    ["a refinement", upTo(4).refine((n) => n % 2 === 0), [2, 4]],
    ["a transform, by its input", upTo(2).transform(String), [1, 2]],
    ["an optional field", z.strictObject({ n: upTo(1).optional() }), [{}, { n: 1 }]],
    ["a default, once", z.object({ n: upTo(2).default(2) }), [{ n: 1 }, { n: 2 }]],
    ["a default that cannot be given", z.object({ n: upTo(1).default(0) }), [{}, { n: 1 }]],
    ["a union that overlaps", z.object({ n: z.union([upTo(2), z.literal([2, 7])]) }), [{ n: 1 }, { n: 2 }, { n: 7 }]],
    [
      "a discriminated union",
      z.discriminatedUnion("is", [z.object({ is: z.literal("a") }), z.object({ is: z.literal("b"), n: upTo(1) })]),
      [{ is: "a" }, { is: "b", n: 1 }],
    ],
    ["a tuple", z.tuple([upTo(2), z.literal("x").optional()]), [[1], [1, "x"], [2], [2, "x"]]],
    ["a short array", z.array(upTo(2)).min(1).max(2), [[1], [2], [1, 1], [1, 2], [2, 1], [2, 2]]],
    ["wrappers", z.lazy(() => z.object({ n: upTo(1).catch(1) }).readonly()), [{ n: 1 }]],
    ["zod/mini", mini.object({ n: mini.int().check(mini.gte(1), mini.lte(2)) }), [{ n: 1 }, { n: 2 }]],
  ])("%s", (_, schema, expected) => {
    expect(engineOf(doing("go", schema)).legalActions()).toStrictEqual(
      expected.map((payload) => ({ type: "go", payload })),
    );
  });
});

describe("what cannot be listed is left out, and says why when asked for", () => {
  const Chain = z.object({
    get next() {
      return Chain.optional();
    },
  });
  test.each([
    [z.object({ at: z.object({ id: z.string() }) }), `params.at.id is of zod's type "string"`],
    [z.object({ note: z.string().optional() }), "params.note is of"],
    [z.object({ n: z.int().min(0) }), "params.n has no max"],
    [z.object({ n: z.number().min(0).max(1) }), "params.n need not be a whole number"],
    [z.array(z.boolean()), "params has no greatest length"],
    [z.tuple([z.boolean()], z.boolean()), "params has no greatest length"],
    [z.looseObject({}), "params may have any fields"],
    [Chain, "params.next is recursive"],
  ])("%#", (schema, reason) => {
    const engine = engineOf(doing("odd", schema), doing("rest"));
    expect(engine.legalActions()).toEqual([{ type: "rest", payload: {} }]);
    expect(() => engine.legalActions({ type: "odd" })).toThrow(`The command "odd" cannot be listed, since ${reason}`);
  });
});

describe("too many", () => {
  test.each([z.object({ x: upTo(1001), y: upTo(1000) }), upTo(Number.MAX_SAFE_INTEGER), z.array(z.boolean()).max(1e9)])(
    "are refused by name, before any command is tried: %#",
    (schema) => {
      let tries = 0;
      const engine = engineOf(
        doing("rest").validate(() => void tries++),
        doing("huge", schema),
      );
      expect(() => engine.legalActions()).toThrow(/command "huge" allows more than 1,000,000 .*\.candidates\(\)/);
      expect(tries).toBe(0);
      expect(payloads(engine, { type: "rest" })).toEqual([{}]);
    },
  );

  test("candidates take the place of a huge schema, but may not be endless", () => {
    const huge = doing("huge", upTo(1e12));
    expect(payloads(engineOf(huge.candidates(() => [5])))).toEqual([5]);
    const endless = huge.candidates(function* () {
      for (;;) yield 1;
    });
    expect(() => engineOf(endless).legalActions()).toThrow('The command "huge" lists more than 1,000,000');
  });
});

describe("candidates", () => {
  test("follow the world", () => {
    const engine = arena(Listed);
    engine.execute("banish", { id: "ann" });
    expect(engine.legalActions()).toEqual([
      { type: "strike", payload: { id: "bob" } },
      { type: "banish", payload: { id: "bob" } },
    ]);
  });

  test("must pass the schema and the stages, and know the actor", () => {
    const Greet = doing("greet", z.string().max(3))
      .candidates(({ actor }) => new Set(["ann", "bob", "nobody", `${actor}!`.slice(1)]))
      .validate((_, id, { actor }) => (id === actor?.id ? domainFail("SELF", "No.") : undefined));
    const engine = arena({ commands: [Greet] });
    expect(engine.actingAs(engine.require("ann"), () => payloads(engine, { type: "greet" }))).toEqual(["bob", "nn!"]);
  });

  test.each([
    [() => undefined, 'The candidates of command "go" must be a list of params, not undefined'],
    [() => "abc", "must be a list of params"],
    [async () => [], 'The candidates of command "go" returned a promise'],
    [() => [ask(tx.spawn("me"), "Which?")], "cannot ask a question"],
    [() => world.require("typo"), 'There is no entity "typo"'],
  ])("that are at fault throw: %#", (list, message) => {
    const engine = engineOf(doing("go").candidates(list));
    const before = bytes(engine);
    expect(() => engine.legalActions()).toThrow(message);
    expect([bytes(engine), engine.question()]).toEqual([before, undefined]);
  });

  test("may not be bare ids where the schema wants an object", () => {
    const engine = arena({ requires: [Combat], commands: [Banish.candidates(() => ["ann"])] });
    expect(() => engine.legalActions()).toThrow('must be its params, such as { id: "ann" }, not "ann".');
  });

  test("need a function", () => {
    expect(() => doing("go").candidates([{}])).toThrow(LoadError);
  });
});

describe("trying them", () => {
  const Gamble = doing("gamble", upTo(20)).validate((_, n) => (random.int(1, 20) < n ? refuse() : undefined));

  test("leaves no change, event or draw", () => {
    const engine = arena(Listed, { commands: [Gamble] });
    const heard = [];
    engine.on(Ouch, (ouch) => heard.push(ouch));
    engine.checkpoint();
    const before = bytes(engine);
    expect(engine.legalActions()).toEqual(engine.legalActions());
    expect([bytes(engine), heard]).toEqual([before, []]);
    engine.undo();
    expect(bytes(engine)).toBe(before);
  });

  test("agrees with execute where chance decides, unless it has a seed", () => {
    const engine = engineOf(Gamble);
    const all = Array.from({ length: 20 }, (_, at) => at + 1);
    const [real, seeded] = [new Set(), new Set()];
    for (let turn = 0; turn < 10; turn++) {
      expect(payloads(engine)).toEqual(all.filter((n) => engine.simulate("gamble", n).result.ok));
      real.add(payloads(engine).length);
      seeded.add(payloads(engine, { seed: 5 }).length);
      engine.execute("gamble", 1);
    }
    expect([real.size > 1, seeded.size]).toEqual([true, 1]);
  });

  test("other modules' checks and afters count", () => {
    const rules = [
      rule.check("go", [anything], (n) => (n === 1 ? false : undefined)),
      rule.after("go: stops", [anything], (n) => (n === 2 ? stop() : undefined)),
    ];
    expect(payloads(createEngine({ modules: [{ commands: [doing("go", upTo(3))] }, { rules }] }))).toEqual([3]);
  });

  test("a fault is not listed and a question is, from a program, a rule or a listener", () => {
    const Odd = command("odd", upTo(3)).mutate((_, n) => {
      tx.spawn("mark");
      if (n === 1) throw new Error("Bang.");
      if (n === 2) ask(world.require("ann"), "Sure?");
    });
    const engine = arena({ commands: [Odd] });
    const list = () => payloads(engine, { type: "odd" });
    const lists = [list(), engine.transact(list)];
    engine.on(Ouch, () => lists.push(list()));
    engine.execute("strike", { id: "ann" });
    expect(lists).toEqual(Array(3).fill([2, 3]));
    expect([engine.question(), engine.entity("mark")]).toEqual([undefined, undefined]);
  });

  test("keeps a waiting question, and takes none of its answers", () => {
    const Asking = doing("asking").validate(() => void ask(world.require("ann"), "Sure?"));
    const engine = arena({ commands: [Asking] });
    engine.transact(() => [payloads(engine, { type: "asking" }), ask(world.require("ann"), "Name?")]);
    engine.legalActions();
    expect(engine.answer("Ann").value).toEqual([[{}], "Ann"]);
  });

  test("a command may ask about another, but not about itself", () => {
    const passing = (options) => {
      const engine = engineOf(
        doing("move").validate(() => (world.entity("wall") ? refuse() : undefined)),
        doing("pass", upTo(5)).validate(() => (engine.legalActions(options).length > 0 ? refuse() : undefined)),
      );
      return engine;
    };
    const engine = passing({ type: "move" });
    expect(payloads(engine, { type: "pass" })).toEqual([]);
    engine.transact(() => tx.spawn("wall"));
    expect(payloads(engine)).toEqual([1, 2, 3, 4, 5]);
    expect(() => passing({}).legalActions()).toThrow(expect.objectContaining({ code: "RUNAWAY_RECURSION" }));
  });

  test.each([
    [{ type: "strke" }, 'There is no action "strke". Did you mean "strike"?'],
    [{ sead: 1 }, 'legalActions has no option "sead". Did you mean "seed"?'],
    ["strike", "The options of legalActions must be an object"],
    [{ seed: 0.5 }, "The seed must be a whole number, not 0.5."],
  ])("the options %j are refused", (options, message) => {
    expect(() => arena().legalActions(options)).toThrow(message);
  });
});

test("a reducer lists the actions of any state, for any actor", () => {
  const Ready = component("ready");
  const Wake = command("wake", z.object({}))
    .validate((_, __, { actor }) => (actor?.has(Ready) === false ? undefined : refuse()))
    .mutate((_, __, { actor }) => tx.set(actor, Ready()));
  const reducer = createReducer({ modules: [Combat, { commands: [Wake] }], setUp });
  const [wake] = reducer.legalActions(reducer.initial, { actor: "ann" });
  const { state } = reducer.dispatch(reducer.initial, wake, "ann");
  expect(reducer.legalActions(state, { actor: "ann" })).toEqual([]);
  expect(reducer.legalActions(state, { actor: "bob" })).toEqual([{ type: "wake", payload: {} }]);
  expect(reducer.legalActions(reducer.initial, { actor: "ann", type: "wake" })).toEqual([wake]);
});

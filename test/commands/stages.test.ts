import { execFileSync } from "node:child_process";
import {
  anything,
  ask,
  call,
  command,
  createEngine,
  domainFail,
  next,
  pass,
  refuse,
  rule,
  tx,
  world,
} from "rulewright";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { arena, bytes, Health, Ouch, Strike } from "./support.ts";

const bare = () => command("go", z.object({}));
const run = (one, params = {}) => arena({ commands: [one] }).execute(one.key, params);
const codeOf = (one) => run(one).failure;

test("stages run in their own order, and each sees all before it", () => {
  const seen = [];
  const adding = (key) => (acc) => {
    seen.push(Object.keys(acc).join(""));
    return { [key]: 1 };
  };
  const one = bare()
    .emit(adding("e"))
    .mutate(adding("m"))
    .calc(adding("c"))
    .calc(adding("d"))
    .load(adding("l"))
    .validate(adding("v"));
  expect(run(one)).toEqual({ ok: true, data: { v: 1, l: 1, c: 1, d: 1, m: 1, e: 1 }, effects: [] });
  expect(seen).toEqual(["", "v", "vl", "vlc", "vlcd", "vlcdm"]);
});

test("a command needs a rule, and a key of its own", () => {
  expect(() => createEngine({ modules: [{ name: "m", commands: [bare()] }] })).toThrow(
    /"go" in module "m" has no rule/,
  );
  expect(() => arena({ name: "rival", commands: [command("strike", z.object({})).emit(() => {})] })).toThrow(
    /"combat" and "rival"/,
  );
});

test("a builder is never changed, so a part-built command can be shared", () => {
  const base = bare().load(() => ({ a: 1 }));
  base.calc(() => ({ b: 2 }));
  expect(run(base).data).toEqual({ a: 1 });
});

test("a domain failure has its own code, stops the stages, and leaves no write or effect", () => {
  const one = bare()
    .mutate((_acc, _params, { effects }) => void [effects.add("x"), tx.spawn("ghost")])
    .emit(() => domainFail("LATE", "Too late."))
    .emit(() => expect.unreachable());
  const engine = arena({ name: "m", commands: [one] });
  expect(engine.execute("go")).toEqual({
    ok: false,
    failure: { kind: "domain", code: "LATE", message: "Too late.", rule: "m/go" },
  });
  expect(engine.entity("ghost")).toBeUndefined();
});

describe("engine failures", () => {
  const changing = (value, change) =>
    bare()
      .load(() => ({ value }))
      .calc(({ value }) => void change(value));
  let ticks = 0;
  const circular = {};
  circular.self = circular;

  test.each([
    [
      "DUPLICATE_RESULT_KEY",
      bare()
        .load(() => ({ a: 1 }))
        .calc(() => ({ a: undefined })),
    ],
    ["RULE_EXCEPTION", bare().calc(() => JSON.parse("{"))],
    ["RULE_EXCEPTION", changing({ list: [1] }, (value) => value.list.push(2))],
    ["RULE_EXCEPTION", bare().calc((acc) => void Object.assign(acc, { a: 1 }))],
    ["INTEGRITY_MUTATION", changing(new Map([[1, 2]]), (map) => map.set(1, 3))],
    ["INTEGRITY_MUTATION", changing({ set: new Set() }, ({ set }) => set.add(1))],
    ["INTEGRITY_MUTATION", changing(new Date(0), (date) => date.setTime(1))],
    ["INTEGRITY_MUTATION", changing(new Uint8Array(2), (array) => array.fill(1))],
    [
      "INTEGRITY_MUTATION",
      changing(
        {
          get ticks() {
            return ticks;
          },
        },
        () => ticks++,
      ),
    ],
    ["INVALID_RESULT", bare().calc(() => 4)],
    ["INVALID_RESULT", bare().load(() => world.require("ann"))],
    ["INVALID_RESULT", bare().calc(() => ({ circular }))],
    ["ASYNC_RULE", bare().calc(async () => {})],
    ["INVALID_DATA", bare().emit((_acc, _params, { effects }) => effects.add({ when: new Date(0) }))],
    ...["validate", "load", "calc", "emit"].map((stage) => ["INVALID_WRITE", bare()[stage](() => void tx.spawn("x"))]),
    ["INVALID_WRITE", bare().emit(() => tx.emit(Ouch()))],
  ])("%s, case %#", (code, one) => {
    expect(codeOf(one)).toMatchObject({ kind: "engine", code });
  });
});

test("an entity in a fragment stays a live handle, and is its id in JSON", () => {
  const engine = arena();
  const { data } = engine.execute(Strike, { id: "ann" });
  expect(data.target.get(Health).points).toBe(50 - data.roll);
  expect(JSON.stringify(data)).toBe(`{"target":"ann","roll":${data.roll}}`);
});

test.each([
  ["strik", {}, "UNKNOWN_ACTION", 'Did you mean "strike"?'],
  ["strike", { id: 4 }, "INVALID_PARAMS", "params.id: Invalid input: expected string"],
  ["strike", { id: "ann", sieds: 4 }, "INVALID_PARAMS", 'params.sieds: there is no such field. Did you mean "sides"?'],
])("bad input to %s is explained, and changes nothing", (key, params, code, message) => {
  const engine = arena();
  const before = bytes(engine);
  expect(engine.execute(key, params).failure).toMatchObject({ code, message: expect.stringContaining(message) });
  expect(bytes(engine)).toBe(before);
});

test("params are parsed once, before other modules' checks see them", () => {
  const doubling = command("double", z.object({ n: z.number().transform((n) => n * 2) })).calc((_, { n }) => ({ n }));
  const seen = [];
  const engine = arena({
    commands: [doubling],
    rules: [rule.check("double: look", [anything], ({ n }) => seen.push(n) && pass)],
  });
  expect([engine.execute("double", { n: 2 }).data, seen]).toEqual([{ n: 4 }, [4]]);
  expect(engine.call("double", { n: 3 })).toEqual({ n: 6 });
  expect(engine.attempt("double", {}).failure.code).toBe("INVALID_PARAMS");
});

test("other modules' checks and afters wrap a command, and a late refusal takes its effects", () => {
  const engine = arena({
    rules: [
      rule.check("strike: not Ann", [({ id }) => id === "ann"], () => refuse("Not Ann.")),
      rule.after("strike: not to death", [anything], ({ id }) =>
        world.require(id).get(Health).points < 0 ? refuse() : next(),
      ),
    ],
  });
  expect(engine.execute("strike", { id: "ann" }).failure).toMatchObject({ code: "REFUSED", message: "Not Ann." });
  expect(engine.execute("strike", { id: "bob", sides: 1e9 }).ok).toBe(false);
  expect(engine.execute("strike", { id: "bob" }).effects).toHaveLength(1);
});

test("a command that calls another returns the effects of both", () => {
  const twice = bare().mutate(
    () => void [call("strike", { id: "ann" }), call("strike", { id: "nobody" }), call("strike", { id: "bob" })],
  );
  expect(run(twice).effects).toHaveLength(2);
});

test("the actor is the host's to set", () => {
  const engine = arena({ commands: [bare().load((_acc, _params, { actor }) => ({ who: actor?.id }))] });
  expect(engine.execute("go", { actor: "ann" }).data).toEqual({ who: undefined });
  expect(engine.actingAs(engine.require("bob"), () => engine.execute("go", { actor: "ann" })).data).toEqual({
    who: "bob",
  });
});

test("execute moves the random numbers on, even when it fails; call does not", () => {
  const engine = arena({ commands: [bare().emit(() => {})] });
  const moves = (work) => {
    const before = engine.snapshot().random;
    work();
    return String(engine.snapshot().random) !== String(before);
  };
  expect([
    moves(() => engine.execute("go")),
    moves(() => engine.execute("strike", { id: "nobody" })),
    moves(() => engine.execute("crash")),
    moves(() => engine.call("go", {})),
  ]).toEqual([true, true, true, false]);
});

test("a command that asks is finished by the answer", () => {
  const engine = arena({
    commands: [bare().load(() => ({ side: ask(world.require("ann"), "Which?", ["left", "right"]) }))],
  });
  expect(engine.execute("go").failure.code).toBe("ASKED");
  expect(engine.answer("left").value).toEqual({ ok: true, data: { side: "left" }, effects: [] });
});

test("the same seed and params give the same bytes in another process", () => {
  const play = ({ command, createEngine, random, tx }, z) => {
    const roll = command("roll", z.object({ sides: z.int() }))
      .calc((_, { sides }) => ({ roll: random.int(1, sides) }))
      .mutate(() => ({ die: tx.spawn() }))
      .emit(({ roll }, _, { effects }) => effects.add(roll));
    const engine = createEngine({ modules: [{ commands: [roll] }], seed: 3 });
    return JSON.stringify([[6, 1e9, 20].map((sides) => engine.execute("roll", { sides })), engine.snapshot()]);
  };
  const script = `import * as rulewright from "rulewright"; import { z } from "zod"; console.log((${play})(rulewright, z));`;
  const elsewhere = () =>
    execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" }).trim();
  return import("rulewright").then((here) => expect(elsewhere()).toBe(play(here, z)));
});

test("an error finds a misspelt field at any depth, and says what a union expected", () => {
  const Coat = z.object({ colour: z.string().optional() });
  const Size = z.union([z.number(), z.object({ unit: z.enum(["metres", "yards"]) })]);
  const Params = z.object({ coats: z.array(Coat).default([]), size: Size.optional() }).transform((params) => params);
  const paint = command("paint", Params).calc(() => {});
  expect(run(paint, { coats: [{}, { color: "red" }] }).failure.message).toContain(
    'params.coats[1].color: there is no such field. Did you mean "colour"?',
  );
  expect(run(paint, { size: { unit: "meters" } }).failure.message).toMatch(/params.size.unit: .* mean "metres"/);
  expect(run(paint, { size: "big" }).failure.message).toMatch(/expected number.* Or .*expected object/);
  expect(run(paint, { coats: [{ remark: 1 }] }).ok).toBe(true);
});

test("a mutate stage may end with tx.spawn", () => {
  const engine = arena({ commands: [command("deal", z.object({})).mutate(() => tx.spawn("ace"))] });
  expect(engine.legalActions({ type: "deal" })).toEqual([{ type: "deal", payload: {} }]);
  expect([engine.execute("deal"), engine.require("ace").exists]).toEqual([{ ok: true, data: {}, effects: [] }, true]);
});

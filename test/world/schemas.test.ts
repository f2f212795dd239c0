import { createRequire } from "node:module";
import { command, component, createEngine, createReducer, event, fact, relation, tx, world } from "rulewright";
import { room, Standard } from "rulewright/lib/standard";
import { cheat, createSession, globals } from "rulewright/story";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import * as mini from "zod/mini";
import { z as z3 } from "zod/v3";
import { Host } from "../../src/host/host.ts";

const idle = (key: string, schema) => command(key, schema).emit(() => {});
const game = (more: object) => ({ modules: [{ requires: [Standard], world: [room("hall", "Hall")], ...more }] });

describe("a zod 3 schema", () => {
  const PLACES = {
    'component "x"': (schema) => component("x", schema),
    'component "r"': (schema) => relation("r", schema),
    'fact "x"': (schema) => fact("x", schema),
    'event "x"': (schema) => event("x", schema),
    'command "x"': (schema) => command("x", schema),
    'global "g.x"': (schema) => globals("g", { x: schema }),
    "a cheat": (schema) => cheat(schema, () => {}),
    'option "x"': (schema) => createSession(game({ options: { x: schema } })),
    'cheat "x"': (params) => new Host({ ...game({ cheats: { x: { params, run() {} } } }), cheats: true }),
  };

  test.each(Object.entries(PLACES))("is refused as %s, even inside a zod 4 schema", (owner, declare) => {
    expect(() => declare(z3.object({ to: z3.string() }))).toThrow(
      `The schema of ${owner} uses zod 3, and Rulewright needs zod 4.`,
    );
    expect(() => declare(z.object({ to: z.string(), a: z.object({ b: z3.number() }).optional() }))).toThrow(
      `The schema of ${owner} uses zod 3, at "a.b",`,
    );
  });

  const old = z3.string();
  test.each([
    ["a list", () => z.array(old)],
    ["a tuple", () => z.tuple([z.int()], old)],
    ["a record", () => z.record(z.string(), old)],
    ["a union", () => z.union([z.int(), old])],
    ["an intersection", () => z.intersection(z.string(), old)],
    ["a pipe", () => z.string().pipe(old)],
    ["a catchall", () => z.object({}).catchall(old)],
    ["an extension", () => z.object({}).extend({ old })],
    ["zod/mini", () => mini.object({ old })],
  ])("is found in %s", (_, make) => expect(() => component("x", make())).toThrow("uses zod 3"));

  test.each([
    ["z.lazy", () => z.object({ a: z.lazy(() => old).optional() })],
    [
      "a getter",
      () =>
        z.object({
          get a() {
            return old;
          },
        }),
    ],
  ])("behind %s is refused when a command is loaded, or data is written", (_, make) => {
    expect(() => createEngine({ modules: [{ commands: [idle("x", make())] }] })).toThrow('zod 3, at "a"');
    const Deferred = component("x", make());
    const engine = createEngine({ modules: [] });
    for (const id of ["a", "b"]) expect(() => engine.transact(() => tx.spawn(id, Deferred()))).toThrow('zod 3, at "a"');
  });
});

test("looking for zod 3 runs no getter early, and ends in a schema that does not", () => {
  let Later: z.ZodType;
  const endless = () => z.object({ next: z.lazy(endless).optional() });
  const schema = z.object({
    get later() {
      return Later;
    },
    chain: endless(),
    who: z.lazy(() => z.enum(world.query().map(String))).optional(),
  });
  const Early = component("early", z.object({ later: z.lazy(() => Later) }));
  const go = idle("go", schema);
  Later = z.int();
  const engine = createEngine({ modules: [{ components: [Early], commands: [go] }] });
  expect(engine.transact(() => tx.spawn("a", Early({ later: 1 }))).get(Early)).toEqual({ later: 1 });
  expect(engine.transact(() => schema.parse({ later: 1, chain: { next: {} }, who: "a" }))).toMatchObject({ who: "a" });
});

describe.each([
  ["zod/mini", mini],
  ["a second copy of zod 4", createRequire(import.meta.url)("zod")],
])("%s", (_, other) => {
  const schema = () => other.object({ count: other.optional(other.int().check(other.gte(0))) });

  test("checks writes, before and after its schema is compiled", () => {
    expect(other.object).not.toBe(z.object);
    const Tally = component("tally", schema());
    const engine = createEngine({ modules: [{ components: [Tally] }] });
    const one = engine.transact(() => tx.spawn("one", Tally()));
    for (let count = 0; count < 100; count++) {
      engine.transact(() => tx.patch(one, Tally, { count }));
      expect(() => engine.transact(() => tx.patch(one, Tally, { count: -1 }))).toThrow("count");
    }
    expect(one.get(Tally)).toEqual({ count: 99 });
  });

  test("gives a command its near names, and its part of the actions' schema", () => {
    const modules = [{ commands: [idle("add", schema())] }];
    expect(createEngine({ modules }).execute("add", { cuont: 1 }).failure?.message).toContain('Did you mean "count"?');
    const actions = createReducer({ modules }).schema;
    const tries = [undefined, { count: 1 }, { count: -1 }].map((payload) =>
      actions.safeParse({ type: "add", payload }),
    );
    expect(tries.map(({ success }) => success)).toEqual([true, true, false]);
  });
});

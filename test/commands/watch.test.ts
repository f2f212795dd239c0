import { setImmediate as nextTask } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import {
  anything,
  ask,
  call,
  command,
  component,
  createEngine,
  currentActor,
  fact,
  non,
  random,
  refuse,
  rule,
  tx,
  world,
} from "rulewright";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { bytes, Combat, Follows, Health, Hurt, Ouch, setUp } from "./support.ts";

const Asleep = component("asleep");
const Noted = fact("noted", z.object({}));
const Wake = command("wake", z.object({ id: z.enum(["ann", "bob"]) }))
  .validate((_, { id }) => (world.entity(id)?.has(Asleep) ? undefined : refuse()))
  .mutate((_, { id }) => tx.remove(world.require(id), Asleep));
const rules = [rule.given("mood", [anything], () => "alert"), rule.given("mood: asleep", [Asleep], () => "dreamy")];
const points = (id) => () => world.require(id).get(Health).points;

function setting() {
  const errors = [];
  const engine = createEngine({
    modules: [Combat, { components: [Asleep], facts: [Hurt, Noted], commands: [Wake], rules }],
    onListenerError: (error) => errors.push(error.message),
  });
  engine.transact(setUp);
  /** Watches `read`, and keeps how often it has run, and what was heard after the first value. */
  const follow = (read) => {
    const log = { runs: 0, heard: [] };
    const watched = engine.watch(() => {
      log.runs++;
      return read();
    });
    const stop = watched.subscribe((value) => log.heard.push(value));
    log.heard.length = 0;
    return Object.assign(log, watched, { stop });
  };
  const hit = (id) => engine.execute("strike", { id, sides: 1 });
  return { engine, errors, follow, hit };
}

const strike = (id) => ({ key: "strike", params: { id, sides: 1 } });

describe("what is heard", () => {
  test("the value at once, and then a commit, an undo, the same move again and a restore", () => {
    const { engine, hit } = setting();
    const saved = bytes(engine);
    const heard = [];
    const { get, subscribe } = engine.watch(points("ann"));
    subscribe((value) => heard.push([value, get()]));
    engine.checkpoint();
    hit("ann");
    engine.undo();
    hit("ann");
    engine.restore(JSON.parse(saved));
    expect(heard).toEqual([50, 49, 50, 49, 50].map((value) => [value, value]));
  });

  test.each([
    ["a change to something else", ({ hit }) => hit("bob")],
    [
      "a write of the same data",
      ({ engine }) => engine.transact(() => tx.set(world.require("ann"), Health({ points: 50 }))),
    ],
    ["a refused command", ({ hit }) => hit("nobody")],
    ["a command with a fault", ({ engine }) => engine.execute("crash")],
    ["a simulation", ({ engine, hit }) => [engine.simulate("banish", { id: "ann" }), hit("bob")]],
    ["a list of moves", ({ engine }) => engine.legalActions()],
    ["an atomic batch that fails", ({ engine }) => engine.batch([strike("ann"), strike("x")], { atomic: true })],
    ["a restore of the present", ({ engine }) => engine.restore(JSON.parse(bytes(engine)))],
    ["a bad restore", ({ engine }) => expect(() => engine.restore({})).toThrow()],
  ])("nothing of %s, which does not run the read again", (_, act) => {
    const game = setting();
    const ann = game.follow(() => new Map([["points", points("ann")()]]));
    const before = ann.get();
    act(game);
    expect(ann.get()).toBe(before);
    expect(ann).toMatchObject({ runs: 1, heard: [] });
  });

  test("nothing when the read gives equal data, which keeps its identity", () => {
    const { follow, hit } = setting();
    const ann = follow(() => ({ isAlive: [points("ann")() > 0] }));
    const before = ann.get();
    hit("ann");
    expect(ann.get()).toBe(before);
    expect(ann).toMatchObject({ runs: 2, heard: [] });
  });

  test("each command of a batch, but only the end of an atomic one", () => {
    const { engine, follow } = setting();
    const ann = follow(points("ann"));
    engine.batch([strike("ann"), strike("ann")]);
    engine.batch([strike("ann"), strike("ann")], { atomic: true });
    expect(ann.heard).toEqual([49, 48, 46]);
  });

  test("one value for a command, even of a read that draws and a command that fails", () => {
    const { follow, hit } = setting();
    const next = follow(() => [points("ann")(), random.float()]);
    hit("ann");
    hit("nobody");
    expect(next.heard.map(([left]) => left)).toEqual([49, 49]);
  });

  test("facts of the type that was read, and no others", () => {
    const { engine, follow, hit } = setting();
    const hurt = follow(() => new Set(world.facts(Hurt).map(({ data }) => data.id)));
    engine.transact(() => tx.record(Noted({})));
    engine.execute("summon");
    expect(hurt.runs).toBe(1);
    engine.checkpoint();
    hit("bob");
    engine.undo();
    expect(hurt.heard).toEqual([new Set(["bob"]), new Set()]);
  });

  test("the list of moves, which is not made again for a change that no command reads", () => {
    const { engine, follow, hit } = setting();
    const moves = follow(() => engine.legalActions({ type: "wake" }));
    hit("ann");
    expect(moves.runs).toBe(1);
    engine.transact(() => tx.set(world.require("bob"), Asleep()));
    engine.execute("wake", { id: "bob" });
    expect(moves.heard).toEqual([[{ type: "wake", payload: { id: "bob" } }], []]);
  });

  test("the spawning of one among very many that were looked for", () => {
    const { engine, follow } = setting();
    const ids = Array.from({ length: 30_000 }, (_, at) => `cell ${at}`);
    const filled = follow(() => ids.filter((id) => world.entity(id)));
    engine.transact(() => tx.spawn("cell 0"));
    expect(filled.heard).toEqual([["cell 0"]]);
  });
});

describe("get", () => {
  test("reads only when asked, if nothing listens", () => {
    const { follow, hit } = setting();
    const ann = follow(points("ann"));
    ann.stop();
    hit("ann");
    hit("ann");
    expect([ann.runs, ann.get(), ann.get(), ann.runs, ann.heard]).toEqual([1, 48, 48, 2, []]);
  });

  test("in a simulation or a rule gives what is so there, and keeps none of it", () => {
    const { engine, follow, hit } = setting();
    const ann = follow(() => [points("ann")()]);
    const before = ann.get();
    const look = () => [ann.get() === before, hit("ann").ok, ann.get()];
    expect(engine.simulate(look).result).toEqual([true, true, [49]]);
    expect(engine.transact(() => engine.simulate(look).result)).toEqual([true, true, [49]]);
    expect(ann.get()).toBe(before);
    expect(ann.heard).toEqual([]);
  });

  test("in an event's listener is up to date, even for a list of moves", () => {
    const { engine, follow, hit } = setting();
    engine.transact(() => tx.set(world.require("bob"), Asleep()));
    const both = follow(() => [points("ann")(), engine.legalActions({ type: "wake" }).length]);
    const seen = [];
    engine.on(Ouch, () => seen.push(both.get()));
    hit("ann");
    expect(seen).toEqual([[49, 1]]);
    expect(both.heard).toEqual(seen);
  });

  test("in another watch's read makes that follow it", () => {
    const { engine, follow, hit } = setting();
    const ann = engine.watch(points("ann"));
    ann.get();
    const doubled = follow(() => 2 * ann.get());
    hit("ann");
    expect(doubled.heard).toEqual([98]);
  });

  test("does not depend on who made the change", () => {
    const { engine, follow, hit } = setting();
    const seen = follow(() => [points("ann")(), currentActor()]);
    engine.actingAs(engine.require("bob"), () => hit("ann"));
    expect(seen.heard).toEqual([[49, undefined]]);
  });
});

describe("a read", () => {
  test("that throws is reported once, throws from get, and recovers", () => {
    const { engine, errors, follow, hit } = setting();
    const [ann, count] = [follow(points("ann")), follow(() => world.query(Health).length)];
    expect(engine.execute("banish", { id: "ann" }).ok).toBe(true);
    hit("bob");
    expect(ann.get).toThrow('There is no entity "ann".');
    expect(() => ann.subscribe(() => errors.push("subscribed"))).toThrow('There is no entity "ann".');
    engine.transact(() => tx.spawn("ann", Health({ points: 5 })));
    expect([errors, ann.heard, count.heard]).toEqual([['There is no entity "ann".'], [5], [1, 2]]);
  });

  test("that writes, draws or emits leaves nothing behind", () => {
    const { engine, follow } = setting();
    const events = [];
    engine.on(Ouch, (ouch) => events.push(ouch));
    const before = bytes(engine);
    const ann = follow(points("ann"));
    const meddling = follow(() => {
      tx.patch(world.require("ann"), Health, { points: random.int(1, 1) });
      tx.emit(Ouch());
      return points("ann")();
    });
    expect([meddling.get(), ann.get(), ann.heard, events, bytes(engine)]).toEqual([1, 50, [], [], before]);
  });

  test.each([
    [() => ask(world.require("ann"), "Why?"), "The function given to engine.watch cannot ask a question."],
    [async () => 1, "The function given to engine.watch returned a promise"],
    ["ann", 'engine.watch takes a function that reads the world, not "ann".'],
    [Health, "engine.watch takes a function that reads the world, not health."],
    [Hurt, "engine.watch takes a function that reads the world, not hurt."],
  ])("of the wrong kind is refused: %#", (read, message) => {
    const { engine } = setting();
    expect(() => engine.watch(read).get()).toThrow(message);
    expect(engine.question()).toBeUndefined();
  });
});

describe("a listener", () => {
  test("may stop itself or another while they are being told, and may be added twice", () => {
    const { engine, hit } = setting();
    const { subscribe } = engine.watch(points("ann"));
    const heard = [];
    const hear = (value) => heard.push(value);
    const stops = [subscribe((value) => value === 49 && [stops[0](), stops[1]()]), subscribe(hear), subscribe(hear)];
    hit("ann");
    stops[1]();
    hit("ann");
    expect(heard).toEqual([50, 50, 49, 48]);
  });

  test("that throws or rejects is reported, and the rest are told", async () => {
    const { engine, errors, follow, hit } = setting();
    const { subscribe } = engine.watch(points("ann"));
    const fail = (value) => {
      if (value < 50) throw new Error(`No ${value}.`);
    };
    subscribe(fail);
    subscribe(async (value) => fail(value));
    const ann = follow(points("ann"));
    expect(hit("ann").ok).toBe(true);
    await nextTask();
    expect([errors, ann.heard]).toEqual([["No 49.", "No 49."], [49]]);
  });

  test("that throws at once is not kept", () => {
    const { engine, errors, hit } = setting();
    expect(() => engine.watch(points("ann")).subscribe(() => JSON.parse("{"))).toThrow(SyntaxError);
    hit("ann");
    expect(errors).toEqual([]);
  });

  test("may make a move, and each listener hears every value in order", () => {
    const { engine, follow, hit } = setting();
    engine.watch(points("ann")).subscribe((value) => value < 50 && value > -3000 && hit("ann"));
    const ann = follow(points("ann"));
    hit("ann");
    expect(ann.heard).toEqual(Array.from({ length: 3050 }, (_, at) => 49 - at));
  });

  test("that moves at its first call hears of the move once that call is over", () => {
    const { follow, hit } = setting();
    const [ann, shown] = [follow(points("ann")), []];
    ann.subscribe((value) => {
      if (value === 50) hit("ann");
      shown.push(value);
    });
    expect([shown, ann.heard]).toEqual([[50, 49], [49]]);
  });

  test("that moves after an atomic batch leaves undo sound", () => {
    const { engine, errors, hit } = setting();
    const before = bytes(engine);
    engine.watch(points("ann")).subscribe((value) => value === 48 && hit("bob"));
    engine.checkpoint();
    engine.batch([strike("ann"), strike("bob"), strike("ann")], { atomic: true });
    expect(engine.transact(points("bob"))).toBe(48);
    engine.undo();
    expect([bytes(engine), errors]).toEqual([before, []]);
  });

  test("must be a function, and cannot be added in a simulation", () => {
    const { engine } = setting();
    const { subscribe } = engine.watch(points("ann"));
    expect(() => subscribe()).toThrow("subscribe takes a function, not undefined.");
    expect(() => engine.simulate(() => subscribe(() => {}))).toThrow("cannot be used from a rule or a simulation");
  });
});

test("a watch that nothing refers to is collected, unless it has a listener", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const { engine, hit } = setting();
  const heard = [];
  const abandon = (use) => {
    const read = points("ann");
    use(engine.watch(read));
    return new WeakRef(read);
  };
  const reads = [
    abandon(({ get }) => get()),
    abandon(({ subscribe }) => subscribe(() => {})()),
    abandon(({ subscribe }) => subscribe((value) => heard.push(value))),
  ];
  await nextTask();
  collect();
  expect(reads.map((read) => read.deref() !== undefined)).toEqual([false, false, true]);
  hit("ann");
  expect(heard).toEqual([50, 49]);
});

test("after any run of changes, each watch gives and has told what reading afresh gives", { tags: ["long"] }, () => {
  const ids = (entities) => entities.map(String);
  const ann = () => world.entity("ann");
  const readsOf = (engine) => [
    () => ann()?.maybe(Health),
    () => ann()?.has(Asleep),
    () => ann() && call("mood", ann()),
    () => ann() && ids(world.related(Follows, ann())),
    () => (ann()?.has(Asleep) ? world.entity("bob")?.maybe(Health) : world.entity("#1")?.maybe(Follows)),
    () => ids(world.query()),
    () => ids(world.query(Health)),
    () => ids(world.query(non(Asleep))),
    () => ids(world.query(Health, (one) => one.get(Health).points % 2 === 0)),
    () => world.facts(Hurt),
    () => world.facts(undefined, { about: "bob", last: 2 }),
    () => world.step,
    () => engine.step,
    () => random.int(1, 1000),
    () => engine.legalActions(),
  ];
  const writing =
    (write) =>
    ({ engine }, id) =>
      engine.transact(() => void (world.entity(id) && write(world.require(id))));
  const moves = {
    strike: ({ engine }, id) => engine.execute("strike", { id }),
    banish: ({ engine }, id) => engine.execute("banish", { id }),
    summon: ({ engine }, leader) => engine.execute("summon", { leader }),
    wake: ({ engine }, id) => engine.execute("wake", { id }),
    crash: ({ engine }) => engine.execute("crash"),
    spawn: ({ engine }, id) => engine.transact(() => world.entity(id) ?? tx.spawn(id, Health({ points: 9 }))),
    sleep: writing((one) => tx.set(one, Asleep())),
    follow: writing((one) => tx.set(one, Follows({ to: "ann" }))),
    respawn: writing((one) => [tx.destroy(one), tx.spawn(one.id, Health({ points: 50 }))]),
    note: ({ engine }) => engine.transact(() => tx.record(Noted({}))),
    batch: ({ engine }, id) => engine.batch([strike("ann"), strike(id)], { atomic: true }),
    checkpoint: ({ engine }) => engine.checkpoint(),
    undo: ({ engine }) => engine.undo(),
    save: ({ engine, saves }, id) => saves.set(id, bytes(engine)),
    restore: ({ engine, saves }, id) => saves.has(id) && engine.restore(JSON.parse(saves.get(id))),
  };
  const step = fc.record({
    move: fc.constantFrom(...Object.keys(moves)),
    id: fc.constantFrom("ann", "bob", "#1"),
    how: fc.constantFrom("looking", "looking", "unseen", "unseen", "simulated"),
  });
  const agrees = (steps) => {
    const { engine, errors, follow } = setting();
    const game = { engine, saves: new Map() };
    const reads = readsOf(engine);
    const afresh = () => reads.map((read) => engine.simulate(() => engine.transact(read)).result);
    const firsts = afresh();
    const [followed, unheard] = [reads.map(follow), reads.map((read) => engine.watch(read))];
    const values = (watches) => watches.map(({ get }) => get());
    for (const { move, id, how } of steps) {
      if (how === "simulated" && move !== "restore") {
        const told = followed.map(({ heard }) => heard.length);
        engine.simulate(() => [moves[move](game, id), expect(values(unheard)).toEqual(afresh())]);
        expect(followed.map(({ heard }) => heard.length)).toEqual(told);
      } else moves[move](game, id);
      const expected = afresh();
      expect(followed.map(({ heard }, at) => [firsts[at], ...heard].at(-1))).toEqual(expected);
      if (how === "looking") expect([values(followed), values(unheard)]).toEqual([expected, expected]);
    }
    expect(errors).toEqual([]);
  };
  fc.assert(fc.property(fc.array(step, { minLength: 30, maxLength: 60 }), agrees), { seed: 1, numRuns: 25 });
});

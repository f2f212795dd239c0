import fc from "fast-check";
import { any, attempt, call, createEngine, fact, non, pass, random, refuse, rule, stop, tx, world } from "rulewright";
import { expect, test } from "vitest";
import { z } from "zod";
import { Bag, bytes, In, ids, Knows, Lid, Lit, Rang } from "./support.ts";

const Tick = fact("tick", z.int(), { keep: 3 });
const Tock = fact("tock", z.int(), { keep: 1 });
const IDS = ["a", "b", "2", "__proto__"];
const COMPONENTS = [Lit, Lid, Bag, In, Knows];

const WRITES = {
  light: (e) => tx.set(e, Lit(), Lid({ open: true })),
  fill: (e, n) => tx.set(e, Bag({ coins: n, items: [] })),
  patch: (e, n) => e.has(Bag) && tx.patch(e, Bag, { coins: n }),
  update: (e, n) => e.has(Bag) && tx.update(e, Bag, (bag) => bag.items.push({ name: `${n}` })),
  move: (e, n) => tx.set(e, In({ to: IDS[n % 4] })),
  meet: (e, n) => tx.set(e, Knows({ to: [IDS[n % 4], IDS[n % 3]] })),
  remove: (e, n) => tx.remove(e, COMPONENTS[n % 5]),
  destroy: (e) => tx.destroy(e),
  spawn: (e) => tx.spawn(In({ to: e.id })),
  record: (_e, n) => tx.record((n % 3 ? Tick : Tock)(n)),
  emit: (_e, n) => tx.emit(Rang({ n })),
  draw: () => random.float(),
  // Indexes are tidied by reads, so reads belong among the writes.
  read: () => checkIndexes(world),
};
const ENDINGS = {
  keep: () => 1,
  stop,
  refuse,
  pass: () => pass,
  throw: () => null.field,
  spoil: () => tx.spawn(Lid({})),
};

const write = fc.record({ does: fc.constantFrom(...Object.keys(WRITES)), id: fc.constantFrom(...IDS), n: fc.nat(11) });
const ending = fc.constantFrom("keep", "keep", "keep", "keep", "stop", "refuse", "refuse", "pass", "throw", "spoil");
const scriptOf = (depth) =>
  fc.record({
    steps: fc.array(depth === 0 ? write : fc.oneof(write, write, write, scriptOf(depth - 1)), { maxLength: 7 }),
    ending,
  });
const scripts = fc.array(scriptOf(3), { minLength: 3, maxLength: 8 });

function checkIndexes(reader) {
  const all = reader.query();
  const indexed = [];
  const scanned = [];
  const compare = (found, holds) => indexed.push(ids(found)) && scanned.push(ids(all.filter(holds)));
  for (const type of COMPONENTS) compare(reader.query(type), (e) => e.has(type));
  compare(reader.query(any(Lit, In), non(Bag)), (e) => (e.has(Lit) || e.has(In)) && !e.has(Bag));
  for (const target of all) {
    compare(reader.related(In, target), (e) => e.maybe(In)?.to === target.id);
    compare(reader.related(Knows, target), (e) => e.maybe(Knows)?.to.includes(target.id));
  }
  for (const id of IDS) compare([reader.entity(id) ?? []].flat(), (e) => e.id === id);
  expect(indexed.join()).toBe(scanned.join());
}

const isUndone = ({ ending }) => ending !== "keep" && ending !== "stop";
const throws = (script) => ["throw", "spoil"].includes(script.ending) || (script.steps ?? []).some(throws);
const pruned = (script) =>
  script.steps
    ? { ...script, steps: script.steps.filter((step) => !step.steps || !isUndone(step)).map(pruned) }
    : script;

function start(seed = 1) {
  const play = ({ steps, ending }) => {
    for (const [at, step] of steps.entries()) {
      if (step.steps) (at % 2 ? call : attempt)("play", step);
      else WRITES[step.does](world.entity(step.id) ?? tx.spawn(step.id), step.n);
    }
    return ENDINGS[ending]();
  };
  const echo = rule.on("echo", Tock, ({ data }) => tx.record(Tick(data)));
  const engine = createEngine({
    modules: [{ components: COMPONENTS, rules: [rule.given("play", ["object"], play), echo] }],
    seed,
  });
  const heard = [];
  engine.on(Rang, ({ data }) => heard.push(data.n));
  return { engine, heard };
}

const check = (property) => fc.assert(fc.property(scripts, property), { seed: 20, numRuns: 120 });

test("a refusal, pass or throw at any depth is as if the dispatch had never been made", () => {
  check((all) => {
    const [actual, ideal] = [start(), start()];
    for (const script of all) {
      const saved = bytes(actual.engine);
      const outcome = actual.engine.attempt("play", script);
      expect(outcome.failure?.kind === "engine").toBe(throws(script));
      if (throws(script) || isUndone(script)) expect(bytes(actual.engine)).toBe(saved);
      else ideal.engine.call("play", pruned(script));
      expect([bytes(actual.engine), actual.heard]).toEqual([bytes(ideal.engine), ideal.heard]);
      checkIndexes(actual.engine);
    }
  });
});

test("undo returns exactly to each checkpoint, and play then repeats itself", () => {
  check((all) => {
    const { engine } = start();
    const saved = all.map((script) => {
      const before = bytes(engine);
      engine.checkpoint();
      engine.attempt("play", script);
      engine.attempt("play", all[0]);
      return before;
    });
    const end = bytes(engine);
    for (const expected of saved.toReversed()) {
      engine.undo();
      expect(bytes(engine)).toBe(expected);
      checkIndexes(engine);
    }
    for (const script of all.flatMap((one) => [one, all[0]])) engine.attempt("play", script);
    expect(bytes(engine)).toBe(end);
  });
});

test("a restored engine, fresh or used, goes on exactly as the original", () => {
  check((all) => {
    const [original, used] = [start().engine, start(2).engine];
    for (const script of all) {
      const fresh = start(3).engine;
      used.attempt("play", all[1]);
      for (const copy of [fresh, used]) copy.restore(JSON.parse(bytes(original)));
      original.attempt("play", script);
      for (const copy of [fresh, used]) {
        copy.attempt("play", script);
        expect(bytes(copy)).toBe(bytes(original));
        checkIndexes(copy);
      }
    }
  });
});

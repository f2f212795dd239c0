import fc from "fast-check";
import {
  a,
  any,
  anything,
  call,
  component,
  createEngine,
  equals,
  has,
  is,
  isEntity,
  next,
  non,
  pass,
  refuse,
  rule,
  stop,
  tx,
  Verdict,
  world,
} from "rulewright";
import { expect, test } from "vitest";
import { Naive } from "./naive.ts";
import { add, bytes, Count, countOf } from "./support.ts";

const TAGS = { x: component("x"), y: component("y"), z: component("z") };
const IDS = ["p", "q", "r"];
const VALUES = ["p", "", 1, 0.5, true, null, undefined, [], [1], {}];

const oneOf = fc.constantFrom;
const often = (weight, arbitrary) => ({ weight, arbitrary });
const tag = oneOf(...Object.keys(TAGS));
const atom = fc.oneof(
  often(3, fc.tuple(oneOf("component", "name", "looks"), tag)),
  often(2, fc.tuple(oneOf("is"), oneOf(...IDS))),
  fc.tuple(
    oneOf("kind"),
    oneOf("entity", "string", "number", "integer", "boolean", "array", "object", "undefined", "empty"),
  ),
  fc.tuple(oneOf("has"), fc.array(tag, { minLength: 1, maxLength: 2 })),
  fc.tuple(oneOf("equals"), oneOf(...VALUES)),
  fc.tuple(oneOf("test"), fc.nat(2)),
);
const blendOf = (part) => fc.oneof(part, fc.tuple(oneOf("a", "any", "non"), fc.array(part, { maxLength: 3 })));
const guard = fc.oneof(often(5, blendOf(blendOf(atom))), often(4, oneOf(["anything"])), oneOf(["predicate"]));
const write = fc.record({ does: oneOf("add", "add", "remove", "remove", "destroy"), tag, at: fc.nat(1) });
const argument = fc.oneof(often(4, oneOf(...IDS.map((entity) => ({ entity })))), oneOf(...VALUES));

const gameOf = (arity, phases) => {
  const exactly = (item) => fc.array(item, { minLength: arity, maxLength: arity });
  const anyRule = fc.record({
    name: oneOf("f", "f", "g"),
    phase: oneOf(...phases),
    guards: exactly(guard),
    when: oneOf(null, null, null, 0, 1),
    priority: oneOf(0, 0, 0, 1, -1),
    writes: fc.array(write, { maxLength: 2 }),
    nests: oneOf(false, false, true),
    ending: fc.oneof(
      often(8, oneOf("value", "value", "pass", "pass", "next", "next, write")),
      oneOf("refuse", "stop", "next, pass"),
    ),
  });
  return fc.record({
    modules: fc.array(fc.array(anyRule, { minLength: 2, maxLength: 7 }), { minLength: 1, maxLength: 3 }),
    predicate: blendOf(atom),
    calls: fc.array(fc.tuple(oneOf("call", "stack", "actStack"), exactly(argument)), { minLength: 25, maxLength: 25 }),
  });
};
const ALL_PHASES = ["instead", "check", "check", "before", "before", "given", "given", "given", "after", "after"];
// A function with nothing but givens takes a shorter path.
const game = fc
  .tuple(oneOf(0, 1, 1, 2, 2, 3), oneOf(ALL_PHASES, ALL_PHASES, ["given"]))
  .chain((shape) => gameOf(...shape));

const total = () => countOf(world.require("total"));

function toGuard([op, operand]) {
  const makers = {
    anything: () => anything,
    kind: () => operand,
    name: () => operand,
    component: () => TAGS[operand],
    has: () => has(...operand),
    is: () => is(operand),
    equals: () => equals(operand),
    test: () => () => total() % 3 !== operand,
    looks: () => (value) => isEntity(value) && value.has(TAGS[operand]),
    predicate: () => "special",
  };
  return makers[op]?.() ?? { a, any, non }[op](...operand.map(toGuard));
}

function perform({ does, tag }, target) {
  add(world.require("total"), 1);
  if (!isEntity(target)) return;
  if (!target.exists) tx.spawn(target.id);
  else if (does === "destroy") tx.destroy(target);
  else if (does === "add") tx.set(target, TAGS[tag]());
  else tx.remove(target, TAGS[tag]);
}

function toRule({ name, label, phase, guards, when, priority, writes, nests, ending }, log) {
  const body = (...args) => {
    log.push(label);
    for (const one of writes) perform(one, args[one.at]);
    if (nests && name === "f") log.push(call("g", ...args.toReversed()));
    if (!ending.startsWith("next"))
      return { refuse, stop, pass: () => pass, value: () => phase === "check" || label }[ending]();
    const inner = next();
    if (ending === "next, pass") return pass;
    if (inner instanceof Verdict) return inner;
    if (ending === "next, write") perform({ does: "add", tag: "x" }, args[0]);
    return phase === "check" || `${label}(${inner})`;
  };
  const options = { priority, when: when === null ? [] : () => total() % 3 !== when };
  return rule[phase](`${name}: ${label}`, guards.map(toGuard), body, options);
}

function start(modules, predicate) {
  const log = [];
  const engine = createEngine({
    modules: [
      ...modules.map((rules) => ({ rules: rules.map((one) => toRule(one, log)) })),
      { components: Object.values(TAGS), predicates: { special: toGuard(predicate) } },
    ],
  });
  const [p, q, r] = engine.transact(() => [
    tx.spawn("p"),
    tx.spawn("q", TAGS.x()),
    tx.spawn("r", TAGS.y(), TAGS.z()),
    tx.spawn("total", Count({ n: 0 })),
  ]);
  const dispatch = (mode, args) => {
    const values = args.map((value) => ({ p, q, r })[value?.entity] ?? value);
    if (mode !== "call") return { value: engine[mode]("f", ...values) };
    const outcome = engine.attempt("f", ...values);
    return outcome.ok ? { value: outcome.value } : { code: outcome.failure.code };
  };
  const state = () => ({
    total: countOf(engine.require("total")),
    tags: Object.fromEntries(
      [p, q, r].filter((e) => e.exists).map((e) => [e.id, Object.keys(TAGS).filter((name) => e.has(TAGS[name]))]),
    ),
  });
  return { engine, log, dispatch, state };
}

test("the indexed dispatcher agrees with a naive scan, and with itself when traced", () => {
  const seen = new Set();
  const property = fc.property(game, ({ modules: unlabelled, predicate, calls }) => {
    const modules = unlabelled.map((rules, m) => rules.map((one, r) => ({ ...one, label: `${m}.${r}` })));
    const [indexed, traced] = [start(modules, predicate), start(modules, predicate)];
    const naive = new Naive(modules, predicate, indexed.state());
    for (const [mode, args] of calls) {
      const result = naive.dispatch(mode, "f", args);
      seen.add(result.code ?? mode);
      const expected = [mode !== "call" && result.code ? { value: [] } : result, naive.log.splice(0), naive.state];
      expect([indexed.dispatch(mode, args), indexed.log.splice(0), indexed.state()]).toEqual(expected);
      const { value } = traced.engine.trace(() => traced.dispatch(mode, args));
      expect([value, traced.log.splice(0), traced.state()]).toEqual(expected);
    }
    expect(bytes(traced.engine)).toBe(bytes(indexed.engine));
  });
  fc.assert(property, { seed: 10, numRuns: 250 });
  expect([...seen].sort()).toEqual(["REFUSED", "STOPPED", "UNHANDLED", "actStack", "call", "stack"]);
});

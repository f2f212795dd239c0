import fc from "fast-check";
import { ask, command, createReducer, tx, world } from "rulewright";
import { expect, test } from "vitest";
import { z } from "zod";
import { arena, Combat, Follows, Health, setUp } from "./support.ts";

const fresh = (...modules) => createReducer({ modules: [Combat, ...modules], seed: 7, setUp });
const strike = (id) => ({ type: "strike", payload: { id } });

const ids = fc.constantFrom("ann", "bob", "#1", "#2", "#3", "#20");
const actions = fc.oneof(
  ids.map(strike),
  ids.map((id) => ({ type: "banish", payload: { id } })),
  { arbitrary: ids.map((leader) => ({ type: "summon", payload: { leader } })), weight: 3 },
  fc.constant({ type: "crash" }),
);

test("any state, old, branched or parsed, goes on as an engine with that history would, and never changes", {
  tags: ["long"],
}, () => {
  const steps = fc.array(fc.tuple(actions, fc.nat(), fc.constantFrom("latest", "latest", "latest", "old", "parsed")), {
    minLength: 30,
    maxLength: 70,
  });
  const property = fc.property(steps, (moves) => {
    const reducer = fresh();
    const known = [{ state: reducer.initial, history: [], json: JSON.stringify(reducer.initial) }];
    for (const [action, pick, which] of moves) {
      const from = which === "latest" ? known.at(-1) : known[pick % known.length];
      const { state } = reducer.dispatch(which === "parsed" ? JSON.parse(from.json) : from.state, action);
      known.push({ state, history: [...from.history, action], json: JSON.stringify(state) });
    }
    for (const { state, history, json } of known.filter((_, at) => at % 7 === 0).reverse()) {
      const engine = arena();
      for (const { type, payload } of history) engine.execute(type, payload);
      expect(reducer.snapshot(state)).toEqual(engine.snapshot());
      expect(reducer.inspect(state, () => world.query(Follows).map(String))).toEqual(engine.query(Follows).map(String));
      expect([JSON.stringify(state), JSON.stringify(fresh().replay(history))]).toEqual([json, json]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

function objectsIn(value, found = new Set()) {
  if (typeof value === "object" && value !== null && found.add(value))
    for (const inner of Object.values(value)) objectsIn(inner, found);
  return found;
}

test("a step in a large world makes only a path of new, frozen objects", () => {
  const crowd = () => [setUp(), Array.from({ length: 20_000 }, () => tx.spawn(Health({ points: 9 })))];
  const { initial, dispatch } = createReducer({ modules: [Combat], setUp: crowd });
  const old = objectsIn(initial);
  const made = [...objectsIn(dispatch(initial, strike("#9999")).state)].filter((object) => !old.has(object));
  expect(made.length).toBeLessThan(25);
  expect([...old, ...made].every(Object.isFrozen)).toBe(true);
});

test.each([
  [null, "An action is an object"],
  [{ type: "strike", id: "ann" }, 'no field "id". Its details belong in "payload"'],
  [{ type: "strike", paylaod: {} }, 'Did you mean "payload"?'],
  [{ type: "Strike" }, 'Did you mean "strike"?'],
  [{ type: "dance" }, "There are: strike, summon, banish, crash."],
  [{ type: "strike", payload: { id: "ann", sides: 0 } }, "payload.sides: Too small: expected number to be >=1"],
  [{ type: "paint", payload: { coats: [{ colour: "rde" }] } }, /payload\.coats\[0\]\.colour: .*Did you mean "red"\?/],
])("a bad action gives the same state and says how to mend it: %j", (action, message) => {
  const paint = command("paint", z.object({ coats: z.array(z.object({ colour: z.enum(["red", "blue"]) })) })).emit(
    () => {},
  );
  const { initial, dispatch } = action?.type === "paint" ? fresh({ commands: [paint] }) : fresh();
  const { ok, state, failure } = dispatch(initial, action);
  expect([ok, state === initial]).toEqual([false, true]);
  expect(failure.message).toMatch(message);
});

test("the schema is a discriminated union that gives JSON Schema", () => {
  const { schema } = fresh();
  expect(
    [strike("ann"), { type: "crash" }, { type: "strike" }].map((action) => schema.safeParse(action).success),
  ).toEqual([true, true, false]);
  expect(z.toJSONSchema(schema, { io: "input" }).oneOf.map(({ properties }) => properties.type.const)).toEqual([
    "strike",
    "summon",
    "banish",
    "crash",
  ]);
});

test.each([
  [(state) => Object.assign(state, { format: 2 }), "format 1 only"],
  [(state) => Object.assign(state.entities.root[0].components.health, { points: "many" }), 'health.points on "ann"'],
  [(state) => Object.assign(state.entities.root[1], { id: "ann" }), "twice"],
  [(state) => Object.assign(state.entities, { root: "tree" }), "malformed"],
  [(state) => Object.assign(state.facts[0], { total: 2 }), "do not add up"],
])("a damaged state is refused, and the reducer is none the worse: %#", (damage, message) => {
  const reducer = fresh();
  const { state } = reducer.dispatch(reducer.initial, strike("ann"));
  const copy = JSON.parse(JSON.stringify(state));
  damage(copy);
  expect(() => reducer.dispatch(copy, strike("bob"))).toThrow(message);
  expect(reducer.dispatch(state, strike("bob")).state).toEqual(fresh().replay([strike("ann"), strike("bob")]));
});

test("a question leaves the state alone until the action brings its answers", () => {
  const choose = command("choose", z.object({}))
    .load((_acc, _params, { actor }) => ({ foe: ask(actor, "Whom?", world.query(Health)), cry: ask(actor, "Saying?") }))
    .mutate(({ foe }) => tx.destroy(foe));
  const { initial, dispatch } = fresh({ commands: [choose] });
  const choosing = (...answers) => dispatch(initial, { type: "choose", answers }, "ann");
  expect(choosing()).toMatchObject({
    ok: false,
    state: initial,
    question: { who: "ann", prompt: "Whom?", choices: ["ann", "bob"] },
  });
  expect(choosing("bob").question).toEqual({ who: "ann", prompt: "Saying?", choices: null });
  expect(choosing("eve")).toMatchObject({
    state: initial,
    failure: { message: 'answers[0]: "Whom?" takes one of ["ann","bob"].' },
  });
  expect(choosing("bob", "Begone")).toMatchObject({ ok: true, data: { cry: "Begone" } });
});

test("the schema keeps an action's answers", () => {
  const action = { ...strike("ann"), answers: ["yes"] };
  expect(fresh().schema.parse(action)).toMatchObject(action);
});

test("inspect may use its own state again, but not dispatch or read another", () => {
  const reducer = fresh();
  const { initial } = reducer;
  const { state } = reducer.dispatch(initial, { type: "strike", payload: { id: "ann", sides: 1 } });
  const points = () => world.require("ann").get(Health).points;
  for (const nested of [() => reducer.dispatch(state, strike("ann")), () => reducer.inspect(initial, points)])
    expect(() => reducer.inspect(state, nested)).toThrow("cannot dispatch, or use another state");
  expect(reducer.inspect(state, () => [reducer.legalActions(state), reducer.inspect(state, points)])).toEqual([[], 49]);
  expect(reducer.inspect(initial, points)).toBe(50);
});

test.each([
  [{ setup: setUp }, 'createReducer has no option "setup". Did you mean "setUp"?'],
  [{ setUp: () => ask(tx.spawn("ann"), "Who starts?") }, "setUp cannot ask a question"],
])("a reducer that would begin with an empty world by mistake is refused, case %#", (options, message) => {
  expect(() => createReducer({ modules: [Combat], ...options })).toThrow(message);
});

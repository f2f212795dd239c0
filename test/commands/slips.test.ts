import { actingAs, createEngine, createReducer } from "rulewright";
import { createStoryReducer } from "rulewright/story";
import { expect, test } from "vitest";
import { Combat, setUp } from "./support.ts";

const modules = [Combat];
const strike = { type: "strike", payload: { id: "bob" } };

test.each([createEngine, createStoryReducer])("an unknown option is refused, case %#", (create) => {
  expect(() => create({ modules, sead: 1 })).toThrow('has no option "sead". Did you mean "seed"?');
});

test("actingAs refuses an id", () => {
  const engine = createEngine({ modules });
  expect(() => engine.actingAs("ann", () => {})).toThrow('needs an entity, not "ann"');
  expect(() => engine.transact(() => actingAs("ann", () => {}))).toThrow('needs an entity, not "ann"');
});

test("a reducer tells a result from its state", () => {
  const reducer = createReducer({ modules, setUp });
  const result = reducer.dispatch(reducer.initial, strike);
  expect(() => reducer.dispatch(result, strike)).toThrow("that result's .state");
  expect(() => reducer.legalActions(result)).toThrow("that result's .state");
});

test("an engine that is given a reducer's action says what to write", () => {
  const engine = createEngine({ modules });
  for (const { failure } of [engine.execute(strike), engine.simulate(strike).result, engine.batch([strike]).results[0]])
    expect(failure).toMatchObject({ code: "UNKNOWN_ACTION", message: expect.stringContaining("execute(key, params)") });
});

import { actingAs, createEngine, createReducer } from "rulewright";
import { room, Standard } from "rulewright/lib/standard";
import { createSession, createStoryReducer, endStory } from "rulewright/story";
import { expect, test } from "vitest";
import { Combat, setUp } from "./support.ts";

const modules = [Combat];
const strike = { type: "strike", payload: { id: "bob" } };

test.each([createEngine, createStoryReducer, createSession])("an unknown option is refused, case %#", (create) => {
  expect(() => create({ modules, sead: 1 })).toThrow('has no option "sead". Did you mean "seed"?');
});

test("so is one of a session's list of actions, or of an ending", () => {
  const session = createSession({ modules: [Standard, { name: "hall", world: [room("hall", "Hall")] }] });
  expect(() => session.legalActions({ limt: 1 })).toThrow('Did you mean "limit"?');
  expect(() => session.engine.transact(() => endStory("Done", { win: true }))).toThrow('Did you mean "won"?');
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

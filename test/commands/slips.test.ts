import { actingAs, command, createEngine, createReducer, domainFail, world } from "rulewright";
import { room, Standard } from "rulewright/lib/standard";
import { createSession, createStoryReducer, endStory } from "rulewright/story";
import { expect, test } from "vitest";
import * as z from "zod";
import { arena, Combat, Strike, setUp } from "./support.ts";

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

test.each([createEngine, createReducer, createStoryReducer, createSession])("options are needed, case %#", (create) => {
  expect(create).toThrow(`The options of ${create.name} must be an object, such as { modules: [...] }, not undefined.`);
});

test("a command is not taken for a module", () => {
  for (const wrong of [Strike, { requires: [Strike] }])
    expect(() => createEngine({ modules: [wrong] })).toThrow(
      'The command "strike" is not a module. List it in one: { commands: [...] }.',
    );
});

test("domainFail needs both a code and a message", () => {
  const Fold = command("fold", z.object({})).validate(() => domainFail("Too late."));
  expect(arena({ commands: [Fold] }).execute("fold").failure).toMatchObject({
    kind: "engine",
    message: expect.stringContaining("domainFail takes a code and a message."),
  });
});

test("legalActions takes a command as itself, as execute does", () => {
  const Fold = command("fold", z.object({})).validate(() => undefined);
  expect(arena({ commands: [Fold] }).legalActions({ type: Fold })).toEqual([{ type: "fold", payload: {} }]);
  expect(() => arena().legalActions({ type: Fold })).toThrow('There is no action "fold".');
});

test("watch says where a listener goes", () => {
  expect(() => arena().watch(() => world.step, console.log)).toThrow("engine.watch(read).subscribe(listener)");
});

export { type Command, type CommandContext, command, domainFail, type StageRule } from "./commands/command.ts";
export { type BatchResult, type CommandResult, createEngine, type Engine, type Simulation } from "./commands/engine.ts";
export type { JsonAction } from "./commands/json-actions.ts";
export { createReducer, type Reducer, type Reduction } from "./commands/reducer.ts";
export {
  type Acts,
  actingAs,
  actStack,
  ask,
  attempt,
  call,
  delegate,
  next,
  random,
  say,
  stack,
  tx,
  type World,
  world,
} from "./rules/ambient.ts";
export { draw, type Odds, odds, roll } from "./rules/chance.ts";
export { type Amendment, type Chance, type ChanceTable, chanceTable } from "./rules/chance-table.ts";
export {
  after,
  before,
  check,
  evident,
  given,
  instead,
  on,
  priority,
  replaces,
  ruleset,
  when,
} from "./rules/decorators.ts";
export { casesOf, currentActor, derived } from "./rules/derived.ts";
export type { EngineOptions, Traced } from "./rules/engine.ts";
export { EngineError, type Failure, LoadError } from "./rules/errors.ts";
export { a, any, anything, type Blend, equals, type Guard, has, is, labelled, non } from "./rules/guards.ts";
export type { Module, ModuleDefinition, RulesetOptions } from "./rules/module.ts";
export { defineOptions } from "./rules/module-options.ts";
export { declared } from "./rules/origins.ts";
export type { Outcome } from "./rules/outcome.ts";
export type { Question } from "./rules/questions.ts";
export { type RuleDefinition, rule } from "./rules/rule.ts";
export type { Signatures } from "./rules/signatures.ts";
export { type Message, Observer, type Speech } from "./rules/speech.ts";
export { restoreOnStop, stillWorking } from "./rules/stopping.ts";
export {
  type DispatchTrace,
  type EffectTrace,
  formatTrace,
  type RollTrace,
  type RuleTrace,
  type TraceStep,
} from "./rules/trace.ts";
export { pass, refuse, stop, Verdict } from "./rules/verdict.ts";
export type { Diff } from "./world/changes.ts";
export {
  type Component,
  type ComponentType,
  component,
  type EventType,
  event,
  type FactType,
  type Filled,
  fact,
  type Part,
  relation,
} from "./world/definitions.ts";
export { type Entity, isEntity } from "./world/entity.ts";
export type { Fact, FactFilter } from "./world/facts.ts";
export type { WorldState } from "./world/immutable-state.ts";
export type { Event } from "./world/journal-entries.ts";
export type { Frozen, Json } from "./world/json.ts";
export type { Snapshot } from "./world/snapshot.ts";
export { didYouMean } from "./world/suggest.ts";

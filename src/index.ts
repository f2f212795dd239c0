export {
  type Command,
  type CommandContext,
  type CommandDefinition,
  command,
  domainFail,
  type StageRule,
} from "./commands/command.ts";
export type { ActionOf, CommandsOf } from "./commands/command-types.ts";
export {
  type BatchResult,
  type CommandResult,
  createEngine,
  type Engine,
  type LegalActionsOptions,
  type SimulateOptions,
  type Simulation,
} from "./commands/engine.ts";
export type { JsonAction } from "./commands/json-actions.ts";
export { type CommandReducer, createReducer, type Reducer, type Reduction } from "./commands/reducer.ts";
export {
  type Acts,
  actingAs,
  actStack,
  ask,
  attempt,
  call,
  delegate,
  entityFor,
  handleFor,
  next,
  random,
  refuse,
  say,
  stack,
  stop,
  tx,
  type World,
  world,
} from "./rules/ambient.ts";
export { draw, type Odds, odds, roll } from "./rules/chance.ts";
export { type Amendment, type Chance, type ChanceTable, chanceTable } from "./rules/chance-table.ts";
export {
  after,
  before,
  beforehand,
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
export { casesOf, currentActor, derived, firstRule, hasRules, meets, perEngine, subjectsOf } from "./rules/derived.ts";
export type { EngineOptions } from "./rules/engine.ts";
export { EngineError, type Failure, LoadError } from "./rules/errors.ts";
export { exists } from "./rules/exists.ts";
export {
  a,
  absent,
  any,
  anything,
  type Blend,
  equals,
  type Guard,
  type Handle,
  has,
  idOf,
  is,
  isHandle,
  labelled,
  non,
  type Reference,
  type StandsForGuard,
} from "./rules/guards.ts";
export { type Hook, hook, type KindTypes, type ParamKind, type Signature, stackedHook } from "./rules/hooks.ts";
export type { Module, ModuleDefinition, RulesetOptions } from "./rules/module.ts";
export { aFunction, defineOptions } from "./rules/module-options.ts";
export { declared, declaredThrough } from "./rules/origins.ts";
export type { Outcome } from "./rules/outcome.ts";
export type { Question } from "./rules/questions.ts";
export { type RuleDefinition, rule } from "./rules/rule.ts";
export { commonTest, isNeeded, refusing } from "./rules/searching.ts";
export type { Declarations, Signatures } from "./rules/signatures.ts";
export { checkName, type SlipSite } from "./rules/slips.ts";
export { type Message, Observer, type Speech, type Wording } from "./rules/speech.ts";
export { restoreOnStop, stillWorking } from "./rules/stopping.ts";
export {
  type DispatchTrace,
  type EffectTrace,
  formatTrace,
  type RollTrace,
  type RuleTrace,
  type TraceStep,
} from "./rules/trace.ts";
export type { Traced } from "./rules/tracer.ts";
export { overrule, pass, Verdict } from "./rules/verdict.ts";
export type { Watched } from "./rules/watch.ts";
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

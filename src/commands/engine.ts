import { attempt, random } from "../rules/ambient.ts";
import { type EngineOptions, RuleEngine } from "../rules/engine.ts";
import { EngineError, type Failure } from "../rules/errors.ts";
import type { Module } from "../rules/module.ts";
import { anyList, defineOptions } from "../rules/module-options.ts";
import type { Outcome } from "../rules/outcome.ts";
import { refusePromise } from "../rules/pattern.ts";
import { show } from "../rules/show.ts";
import type { ArgumentsOf, FunctionName, ResultOf } from "../rules/signatures.ts";
import { Changes, type Diff, diffOf } from "../world/changes.ts";
import type { Entity } from "../world/entity.ts";
import type { Entry } from "../world/journal.ts";
import { isPlainObject, type Json } from "../world/json.ts";
import { generatorFor } from "../world/random.ts";
import { didYouMean } from "../world/suggest.ts";
import { whyUnlisted } from "./candidates.ts";
import type { CommandDefinition } from "./command.ts";
import type { ActionFor, CheckedKey, CommandsOf, DataFor, DispatchName, ParamsFor, ParamsIn } from "./command-types.ts";
import { legalCommands } from "./legal-commands.ts";
import { fieldsOf, parseParams, Rejection } from "./params.ts";
import { commandsOf, effectsIn, withCommandRules, withParsed } from "./pipeline.ts";
import { readOptions } from "./read-options.ts";

defineOptions(() => ({ commands: anyList() }));

export type CommandResult<Data = Record<string, unknown>> =
  | { readonly ok: true; readonly data: Data; readonly effects: readonly Json[] }
  | { readonly ok: false; readonly failure: Failure };

/** In an atomic batch that has failed, `results` ends at the failure. */
export type BatchResult<Results = readonly CommandResult[]> = { readonly effects: readonly Json[] } & (
  | { readonly ok: true; readonly results: Results }
  | { readonly ok: false; readonly results: readonly CommandResult[] }
);

export interface SimulateOptions {
  /** Random numbers come from this seed, and so tell nothing of those that the game will draw. */
  readonly seed?: number | undefined;
}

export interface LegalActionsOptions<Key = string> extends SimulateOptions {
  /** Only this command, given by its key or as itself. It throws if that cannot be listed. */
  readonly type?: Key | CommandDefinition<unknown, unknown, Key & string> | undefined;
}

export interface Simulation<Result> {
  readonly result: Result;
  readonly diff: Diff;
  readonly effects: readonly Json[];
}

/** The engine is typed by the commands that its modules' types show. A class shows none, so they can also be named. */
export function createEngine<const Modules extends readonly Module[]>(
  options: Omit<EngineOptions, "modules"> & { readonly modules: Modules },
): Engine<CommandsOf<Modules>>;
export function createEngine<Commands extends CommandDefinition>(options: EngineOptions): Engine<Commands>;
export function createEngine(options: EngineOptions): Engine {
  readOptions(options, "createEngine", ["modules", "seed", "undoLimit", "onListenerError"], "modules: [...]");
  return new Engine(options);
}

/** A world, the rules over it, and its commands. Engines share no state. */
export class Engine<Commands extends CommandDefinition = CommandDefinition> extends RuleEngine {
  readonly commands: ReadonlyMap<string, CommandDefinition>;

  /** @internal */
  constructor(options: EngineOptions) {
    super(options, withCommandRules);
    this.commands = commandsOf(this.modules);
  }

  /** Runs a command, given by its key or as itself. The random numbers move on even if it fails. */
  execute<Data, Input>(command: CommandDefinition<Data, Input>, params: NoInfer<Input>): CommandResult<Data>;
  execute<Key extends string>(
    key: CheckedKey<Commands, Key>,
    ...params: ParamsFor<Commands, Key>
  ): CommandResult<DataFor<Commands, Key>>;
  execute(which: string | CommandDefinition, params?: unknown): CommandResult<unknown> {
    return this.executeAny(which, params);
  }

  private executeAny(which: string | CommandDefinition, params: unknown): CommandResult {
    const key = keyOf(which);
    if (key === undefined) return { ok: false, failure: noKey().failure };
    const definition = this.commands.get(key);
    const parsed = definition
      ? parseParams(definition.schema, params, key, "params")
      : unknownAction(key, this.commands.keys());
    return parsed instanceof Rejection ? { ok: false, failure: parsed.failure } : this.executeParsed(key, parsed);
  }

  /** @internal */
  executeParsed(key: string, params: { readonly data: unknown }): CommandResult {
    return this.kernel.asOneChange(() => this.advanceAndRun(key, params));
  }

  private advanceAndRun(key: string, params: { readonly data: unknown }): CommandResult {
    const { journal } = this.kernel;
    try {
      this.transact(random.float);
      const result = this.transact((): CommandResult => {
        const savepoint = journal.head;
        const outcome = withParsed(params, () => attempt(key, params.data));
        if (!outcome.ok) return { ok: false, failure: outcome.failure };
        return {
          ok: true,
          data: outcome.value as Record<string, unknown>,
          effects: effectsIn(journal.since(savepoint)),
        };
      });
      return result ?? { ok: false, failure: this.asked() };
    } catch (error) {
      if (this.kernel.isOpen || !(error instanceof EngineError)) throw error;
      return { ok: false, failure: error.failure };
    }
  }

  /** An atomic batch is undone at its first failure. Any other runs to the end, and is ok if one command was. */
  batch<const Keys extends readonly string[]>(
    commands: {
      readonly [At in keyof Keys]: { readonly key: CheckedKey<Commands, Keys[At]> } & NoInfer<
        ParamsIn<"params", Commands, Keys[At]>
      >;
    },
    options?: { readonly atomic?: boolean | undefined },
  ): BatchResult<{ readonly [At in keyof Keys]: CommandResult<DataFor<Commands, Keys[At]>> }>;
  batch(
    commands: readonly { readonly key: string; readonly params?: unknown }[],
    options?: { readonly atomic?: boolean | undefined },
  ): BatchResult<readonly CommandResult<unknown>[]> {
    const { atomic = false } = readOptions(options, "batch", ["atomic"], "atomic: true");
    if (typeof commands?.[Symbol.iterator] !== "function")
      throw new TypeError(`batch takes a list, such as [{ key, params }], not ${show(commands)}.`);
    const results: CommandResult[] = [];
    const run = (): boolean => {
      for (const command of commands) {
        const result = this.executeAny(command?.key, command?.params);
        results.push(result);
        if (atomic && !result.ok) return false;
      }
      return atomic || results.some(({ ok }) => ok);
    };
    const ok = atomic ? this.kernel.tentatively(run, Boolean) : run();
    return { ok, results, effects: ok ? results.flatMap((result) => (result.ok ? result.effects : [])) : [] };
  }

  /**
   * What would come of a command, a dispatch, or a function that uses the engine. It is run and then undone:
   * no listener hears of it, and ids and random numbers are left as they were.
   */
  simulate<Result>(work: () => Result, options?: SimulateOptions): Simulation<Result>;
  simulate<Data, Input>(
    command: CommandDefinition<Data, Input>,
    params: NoInfer<Input>,
    options?: SimulateOptions,
  ): Simulation<CommandResult<Data>>;
  simulate<Name extends FunctionName>(
    name: Name & NoInfer<DispatchName<Commands, Name>>,
    ...args: ArgumentsOf<Name>
  ): Simulation<CommandResult | Outcome<ResultOf<Name>>>;
  simulate<Key extends string>(
    key: CheckedKey<Commands, Key>,
    ...rest: ParamsFor<Commands, Key, [options: SimulateOptions]>
  ): Simulation<CommandResult<DataFor<Commands, Key>>>;
  simulate(which: string | CommandDefinition | (() => unknown), ...args: unknown[]): Simulation<unknown> {
    if (typeof which === "function") return this.simulateWork(which, args[0]);
    if (typeof which === "string" && !this.commands.has(which) && this.kernel.book.has(which))
      return this.simulateWork(() => this.attempt(which, ...args), undefined);
    const [params, options] = args;
    return this.simulateWork(() => this.misplacedSeed(which, params) ?? this.executeAny(which, params), options);
  }

  /** The schema would drop it, and the simulation would show the real roll. */
  private misplacedSeed(which: string | CommandDefinition, params: unknown): CommandResult | undefined {
    if (!isPlainObject(params) || !("seed" in params)) return undefined;
    const command = this.commands.get(keyOf(which));
    if (!command || fieldsOf(command.schema)?.includes("seed") !== false) return undefined;
    const message = `"${command.key}" has no seed in its params. Write simulate(key, params, { seed }).`;
    return { ok: false, failure: new Rejection("INVALID_PARAMS", message).failure };
  }

  /** Each command that would succeed, with its params. Those that cannot be listed are left out. Nothing changes. */
  legalActions<Key extends string = Commands["key"]>(
    options?: LegalActionsOptions<CheckedKey<Commands, Key>>,
  ): ActionFor<Commands, Key>[];
  legalActions(options?: LegalActionsOptions): unknown[] {
    const { type, seed } = readOptions(options, "legalActions", ["type", "seed"]);
    const commands =
      type === undefined
        ? [...this.commands.values()].filter((one) => !whyUnlisted(one))
        : [this.listable(keyOf(type))];
    return this.undoing(() => this.transact(() => legalCommands(commands)), seed) ?? refuseQuestion();
  }

  private listable(key: string): CommandDefinition {
    const command = this.commands.get(key);
    if (command === undefined) throw new Error(unknownAction(key, this.commands.keys()).failure.message);
    const reason = whyUnlisted(command);
    if (reason === undefined) return command;
    throw new Error(`The command "${key}" cannot be listed, since ${reason}. Give it .candidates().`);
  }

  private simulateWork<Result>(work: () => Result, options: unknown): Simulation<Result> {
    const { seed } = readOptions(options as SimulateOptions | undefined, "simulate", ["seed"]);
    let made: readonly Entry[] = [];
    const result = this.undoing(work, seed, (entries) => {
      made = entries;
    });
    return { result, diff: diffOf(Changes.of(made)), effects: effectsIn(made) };
  }

  /** Runs `work`, with random numbers from `seed` if there is one, and takes back all that it did. */
  private undoing<Result>(work: () => Result, seed: number | undefined, inspect?: (made: Entry[]) => void): Result {
    const { kernel } = this;
    const generator = seed === undefined ? undefined : generatorFor(seed);
    const run = (): Result => {
      if (generator) this.transact(() => kernel.state.dice.replace(generator));
      const result = work();
      refusePromise(result, "The function given to simulate");
      return result;
    };
    return kernel.dryRun(() =>
      kernel.tentatively(run, (_, entries) => {
        inspect?.(entries());
        return false;
      }),
    );
  }

  private asked(): Failure {
    const { who, prompt } = this.question() as { who: Entity; prompt: string };
    return { kind: "domain", code: "ASKED", message: `Waiting for "${who}" to answer: ${prompt}`, rule: null };
  }
}

const keyOf = (which: string | CommandDefinition): string => (typeof which === "object" ? which?.key : which);

const noKey = (): Rejection =>
  new Rejection(
    "UNKNOWN_ACTION",
    "The command has no key. Write execute(key, params) or batch([{ key, params }]). Only a reducer takes { type, payload }.",
  );

export function unknownAction(type: unknown, known: Iterable<string>): Rejection {
  const names = [...known];
  const hint =
    didYouMean(String(type), names) || (names.length <= 20 ? ` There are: ${names.join(", ") || "none"}.` : "");
  return new Rejection("UNKNOWN_ACTION", `There is no action ${show(type)}.${hint}`);
}

function refuseQuestion(): never {
  throw new Error("A command's list of candidates cannot ask a question.");
}

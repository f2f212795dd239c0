import { attempt, random } from "../rules/ambient.ts";
import { type EngineOptions, RuleEngine } from "../rules/engine.ts";
import { EngineError, type Failure } from "../rules/errors.ts";
import { anyList, defineOptions } from "../rules/module-options.ts";
import type { Outcome } from "../rules/outcome.ts";
import { show } from "../rules/show.ts";
import type { ArgumentsOf, FunctionName, ResultOf } from "../rules/signatures.ts";
import { Changes, type Diff, diffOf } from "../world/changes.ts";
import type { Entity } from "../world/entity.ts";
import type { Json } from "../world/json.ts";
import { didYouMean } from "../world/suggest.ts";
import type { CommandDefinition } from "./command.ts";
import { parseParams, Rejection } from "./params.ts";
import { commandsOf, effectsIn, withCommandRules, withParsed } from "./pipeline.ts";

defineOptions(() => ({ commands: anyList() }));

export type CommandResult<Data = Record<string, unknown>> =
  | { readonly ok: true; readonly data: Data; readonly effects: readonly Json[] }
  | { readonly ok: false; readonly failure: Failure };

export interface BatchResult {
  readonly ok: boolean;
  /** In an atomic batch, up to and including the first failure. */
  readonly results: readonly CommandResult[];
  readonly effects: readonly Json[];
}

export interface Simulation<Result> {
  readonly result: Result;
  readonly diff: Diff;
  readonly effects: readonly Json[];
}

export function createEngine(options: EngineOptions): Engine {
  return new Engine(options);
}

/** A world, the rules over it, and its commands. Engines share no state. */
export class Engine extends RuleEngine {
  readonly commands: ReadonlyMap<string, CommandDefinition>;

  /** @internal */
  constructor(options: EngineOptions) {
    super(options, withCommandRules);
    this.commands = commandsOf(this.modules);
  }

  /** Runs a command, given by its key or, for its types, as itself. The random numbers move on even if it fails. */
  execute<Data, Input>(command: CommandDefinition<Data, Input>, params: NoInfer<Input>): CommandResult<Data>;
  execute(key: string, params?: unknown): CommandResult;
  execute(which: string | CommandDefinition, params?: unknown): CommandResult<unknown> {
    const key = typeof which === "object" ? which?.key : which;
    const definition = this.commands.get(key);
    const parsed = definition
      ? parseParams(definition.schema, params, key, "params")
      : unknownAction(key, this.commands.keys());
    return parsed instanceof Rejection ? { ok: false, failure: parsed.failure } : this.executeParsed(key, parsed);
  }

  /** @internal */
  executeParsed(key: string, params: { readonly data: unknown }): CommandResult {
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
  batch(
    commands: readonly { readonly key: string; readonly params?: unknown }[],
    { atomic = false } = {},
  ): BatchResult {
    const results: CommandResult[] = [];
    const run = (): boolean => {
      for (const command of commands) {
        const result = this.execute(command?.key, command?.params);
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
  simulate<Data, Input>(
    command: CommandDefinition<Data, Input>,
    params: NoInfer<Input>,
  ): Simulation<CommandResult<Data>>;
  simulate<Result>(work: () => Result): Simulation<Result>;
  simulate<Name extends FunctionName>(
    name: Name,
    ...args: ArgumentsOf<Name>
  ): Simulation<CommandResult | Outcome<ResultOf<Name>>>;
  simulate(which: string | CommandDefinition | (() => unknown), ...args: unknown[]): Simulation<unknown> {
    let diff: Diff | undefined;
    let effects: readonly Json[] = [];
    const run = (): unknown => {
      if (typeof which === "function") return which();
      const isDispatch = typeof which === "string" && !this.commands.has(which) && this.kernel.book.has(which);
      return isDispatch ? this.attempt(which, ...args) : this.execute(which as string, args[0]);
    };
    const result = this.kernel.tentatively(run, (_, entries) => {
      const made = entries();
      diff = diffOf(Changes.of(made));
      effects = effectsIn(made);
      return false;
    });
    return { result, diff: diff as Diff, effects };
  }

  private asked(): Failure {
    const { who, prompt } = this.question() as { who: Entity; prompt: string };
    return { kind: "domain", code: "ASKED", message: `Waiting for "${who}" to answer: ${prompt}`, rule: null };
  }
}

export function unknownAction(type: unknown, known: Iterable<string>): Rejection {
  const names = [...known];
  const hint =
    didYouMean(String(type), names) || (names.length <= 20 ? ` There are: ${names.join(", ") || "none"}.` : "");
  return new Rejection("UNKNOWN_ACTION", `There is no action ${show(type)}.${hint}`);
}

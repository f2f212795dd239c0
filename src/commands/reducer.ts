import type { ZodType } from "zod";
import type { Failure } from "../rules/errors.ts";
import type { Module } from "../rules/module.ts";
import { ImmutableState, type WorldState } from "../world/immutable-state.ts";
import type { Snapshot } from "../world/snapshot.ts";
import type { CommandDefinition } from "./command.ts";
import type { ActionFor, CheckedKey, CommandsOf, DataFor, KnownKey, ParamsIn } from "./command-types.ts";
import { type CommandResult, createEngine, type Engine, type LegalActionsOptions } from "./engine.ts";
import { actionSchema, type JsonAction, parseAction, readAnswer } from "./json-actions.ts";
import { Rejection } from "./params.ts";
import { readOptions } from "./read-options.ts";

/** A question that an action needs answered. Dispatch it again, on the same state, with one more of its `answers`. */
interface Unanswered {
  readonly ok: false;
  readonly failure: Failure;
  readonly question: { readonly who: string; readonly prompt: string; readonly choices: readonly unknown[] | null };
}

export type Reduction<Result> = (Result | Unanswered | { readonly ok: false; readonly failure: Failure }) & {
  readonly state: WorldState;
};

/** A JSON action, checked against the command of its type if that is known. */
type Action<Commands extends CommandDefinition, Key> = Pick<JsonAction, "answers"> & {
  readonly type: CheckedKey<Commands, Key>;
} & NoInfer<
    Key extends unknown ? { readonly type: CheckedKey<Commands, Key> } & ParamsIn<"payload", Commands, Key> : never
  >;

type ResultFor<Result, Commands, Key> = Key extends KnownKey<Commands> ? CommandResult<DataFor<Commands, Key>> : Result;

interface ReducerOptions<Modules extends readonly Module[] = readonly Module[]> {
  readonly modules: Modules;
  readonly seed?: number;
  /** Makes the first state, as a function given to `engine.transact` would. */
  readonly setUp?: () => void;
}

/** What a reducer drives. */
interface Driver<Result> {
  readonly engine: Engine;
  readonly schema: () => ZodType<JsonAction>;
  /** It may leave a question pending on the engine, whose answer must then give the result as its value. */
  perform(action: unknown): Result | Rejection;
}

/** A reducer over the modules' commands. It is typed by them, as an engine is. */
export function createReducer<const Modules extends readonly Module[]>(
  options: ReducerOptions<Modules>,
): CommandReducer<CommandsOf<Modules>>;
export function createReducer<Commands extends CommandDefinition>(options: ReducerOptions): CommandReducer<Commands>;
export function createReducer(options: ReducerOptions): CommandReducer {
  readOptions(options, "createReducer", ["modules", "seed", "setUp"], "modules: [...]");
  const { modules, seed, setUp } = options;
  const engine = createEngine({ modules, seed: seed ?? 0 });
  if (setUp) engine.transact(setUp);
  // It has been undone, and every action would seem to ask that question.
  if (engine.question()) throw new Error("A reducer's setUp cannot ask a question.");
  const payloads = new Map([...engine.commands].map(([key, { schema }]) => [key, schema]));
  return new CommandReducer({
    engine,
    schema: () => actionSchema(payloads),
    perform(action) {
      const parsed = parseAction(payloads, action);
      return parsed instanceof Rejection ? parsed : engine.executeParsed(parsed.type, parsed);
    },
  });
}

/** Pure functions over immutable states. Behind them is one engine, moved to each state by what differs. */
export class Reducer<Result extends object, Commands extends CommandDefinition = CommandDefinition> {
  readonly initial: WorldState;
  private readonly mirror: ImmutableState;

  /** @internal */
  constructor(private readonly driver: Driver<Result>) {
    this.mirror = new ImmutableState(driver.engine.kernel.state);
    this.initial = this.mirror.current;
  }

  /** A zod discriminated union of every action. */
  get schema(): ZodType<JsonAction> {
    return this.driver.schema();
  }

  /** The next state, with what came of the action. `actor` is the id of whoever the host says is acting. */
  readonly dispatch = <Key extends string>(
    state: WorldState,
    action: Action<Commands, Key>,
    actor?: string,
  ): Reduction<ResultFor<Result, Commands, Key>> =>
    this.reduce(state, action, actor) as Reduction<ResultFor<Result, Commands, Key>>;

  private reduce(state: WorldState, action: JsonAction, actor: string | undefined): Reduction<Result> {
    const engine = this.engineAt(state);
    if (engine.kernel.isOpen) refuseNesting();
    const perform = (): Result | Unanswered | Rejection =>
      this.answering(this.driver.perform(action), action?.answers ?? []);
    let next = state;
    const result = engine.kernel.tentatively(
      actor === undefined ? perform : () => engine.actingAs(engine.require(actor), perform),
      (outcome, entries) => {
        if (outcome instanceof Rejection || engine.question() !== undefined) return false;
        const made = entries();
        if (made.length > 0) next = this.mirror.advance(made);
        return true;
      },
    );
    return result instanceof Rejection
      ? { ok: false, failure: result.failure, state }
      : Object.assign(result, { state: next });
  }

  /** The state after a history of actions, each alone or paired with its actor. */
  replay<Key extends string>(
    history: Iterable<Action<Commands, Key> | readonly [action: Action<Commands, Key>, actor?: string]>,
    from: WorldState = this.initial,
  ): WorldState {
    let state = from;
    for (const step of history) {
      const [action, actor] = Array.isArray(step) ? step : [step];
      state = this.reduce(state, action, actor).state;
    }
    return state;
  }

  /** Runs `read` against a state, with `world`, `call` and the rest to hand. What it writes is undone. */
  inspect<Value>(state: WorldState, read: () => Value): Value {
    const engine = this.engineAt(state);
    return engine.simulate(() => engine.transact(read)).result as Value;
  }

  /** A state in the flat form that `engine.restore` takes. */
  snapshot(state: WorldState): Snapshot {
    return this.engineAt(state).snapshot();
  }

  /** @internal */
  protected engineAt(state: WorldState): Engine {
    const { engine } = this.driver;
    if (state !== this.mirror.current && Object.hasOwn(state ?? {}, "state"))
      throw new TypeError("A reducer was given the whole result of a dispatch. Give it that result's .state.");
    if (engine.kernel.isOpen && state !== this.mirror.current) refuseNesting();
    this.mirror.load(state);
    return engine;
  }

  private answering(first: Result | Rejection, answers: readonly unknown[]): Result | Unanswered | Rejection {
    const { engine } = this.driver;
    let result = first;
    for (let at = 0, question = engine.question(); question !== undefined; question = engine.question(), at++) {
      const { who, prompt } = question;
      const choices = question.choices ? (JSON.parse(JSON.stringify(question.choices)) as unknown[]) : null;
      if (at >= answers.length) {
        const failure = { kind: "domain", code: "ASKED", message: prompt, rule: null } as const;
        return { ok: false, failure, question: { who: who.id, prompt, choices } };
      }
      const answer = readAnswer(question, answers[at], at);
      if (answer instanceof Rejection) return answer;
      const outcome = engine.answer(answer.choice);
      if (outcome.ok) result = outcome.value as Result;
      else if (outcome.failure.kind === "engine") return { ok: false, failure: outcome.failure } as Unanswered;
    }
    return result;
  }
}

/** The one engine would move under the work that is reading it, and undoing that work would corrupt the new state. */
function refuseNesting(): never {
  throw new Error("A reducer cannot dispatch, or use another state, from inspect or a rule. Do that outside it.");
}

/** A reducer whose actions are all commands, and can therefore be listed. */
export class CommandReducer<Commands extends CommandDefinition = CommandDefinition> extends Reducer<
  CommandResult,
  Commands
> {
  /** As `engine.legalActions`, in this state. `actor` is the id of whoever would act. */
  legalActions<Key extends string = Commands["key"]>(
    state: WorldState,
    options?: LegalActionsOptions<CheckedKey<Commands, Key>> & { readonly actor?: string | undefined },
  ): ActionFor<Commands, Key>[];
  legalActions(
    state: WorldState,
    { actor, ...options }: LegalActionsOptions & { readonly actor?: string | undefined } = {},
  ): unknown[] {
    const engine = this.engineAt(state);
    const list = (): unknown[] => engine.legalActions(options);
    return actor === undefined ? list() : engine.actingAs(engine.require(actor), list);
  }
}

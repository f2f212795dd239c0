import type { ZodType } from "zod";
import { made } from "../rules/ambient.ts";
import { LoadError } from "../rules/errors.ts";
import { declared } from "../rules/origins.ts";
import { Verdict } from "../rules/verdict.ts";
import type { Entity } from "../world/entity.ts";
import type { Frozen } from "../world/json.ts";
import { refuseBadSchema } from "./params.ts";

export const STAGES = ["validate", "load", "calc", "mutate", "emit"] as const;
type Stage = (typeof STAGES)[number];

export interface CommandContext {
  /** Set by the host, never by the payload. None when a program calls on its own account. */
  readonly actor: Entity | undefined;
  /** Plain JSON for the caller, who gets it only if the command succeeds. */
  readonly effects: { add(effect: unknown): void };
}

// biome-ignore lint/suspicious/noConfusingVoidType: a stage with no return statement has this type
type StageResult = object | undefined | void;

/** A function for a stage. One that asks little of `Acc` and `Params` can be shared between commands. */
export type StageRule<Acc = object, Params = unknown, Result extends StageResult = StageResult> = (
  acc: Acc,
  params: Params,
  context: CommandContext,
) => Result;

/** What each stage has added so far. */
type Fragments = Record<Stage, object>;

type Through<Added extends Fragments, Last extends Stage> = Added["validate"] &
  (Last extends "validate" ? unknown : Added["load"]) &
  (Last extends "validate" | "load" ? unknown : Added["calc"]) &
  (Last extends "mutate" | "emit" ? Added["mutate"] : unknown) &
  (Last extends "emit" ? Added["emit"] : unknown);

type Sealed<Data> = {
  readonly [Key in keyof Data]: Data[Key] extends Entity | undefined ? Data[Key] : SealedValue<Data[Key]>;
};
type SealedValue<Value> = Value extends Entity | ReadonlyMap<unknown, unknown> | ReadonlySet<unknown> | Date
  ? Value
  : Value extends readonly Entity[]
    ? Readonly<Value>
    : Frozen<Value>;

type Given<Result> = Exclude<Extract<Result, object>, Verdict | Entity>;
type FragmentOf<Result> = [Given<Result>] extends [never]
  ? object
  : undefined extends Result
    ? Partial<Given<Result>>
    : Given<Result>;

type Adding<Params, Input, Added extends Fragments, Key extends string, To extends Stage> = <
  Result extends StageResult,
>(
  rule: StageRule<Sealed<Through<Added, To>>, Params, Result>,
) => Command<Params, Input, { [In in Stage]: In extends To ? Added[In] & FragmentOf<Result> : Added[In] }, Key>;

/** One way to type a command. */
export interface Typed {
  readonly lines: readonly string[];
  readonly toParams: (actor: Entity, ...nouns: never[]) => unknown;
}

type CandidateList<Input = unknown> = (context: Pick<CommandContext, "actor">) => Iterable<Input>;

/** What the engine needs of a command, whatever its types. */
export interface CommandDefinition<Data = unknown, Input = unknown, Key extends string = string> {
  readonly key: Key;
  readonly schema: ZodType<unknown, Input>;
  readonly rules: readonly { readonly stage: Stage; readonly run: StageRule<never, never> }[];
  readonly typings: readonly Typed[];
  readonly isEvident: boolean;
  readonly listCandidates?: CandidateList;
  /** Only a type: that of a success's `data`. */
  readonly data?: Data;
}

/** Each method gives a new command. Stages run in their own order, whatever the order of the calls. */
export type Command<
  Params = unknown,
  Input = Params,
  Added extends Fragments = Fragments,
  Key extends string = string,
> = CommandDefinition<Sealed<Through<Added, "emit">>, Input, Key> & {
  readonly [To in Stage]: Adding<Params, Input, Added, Key, To>;
} & {
  /** Lets players type it. `toParams` is given the actor and then what each slot of the line was filled with. */
  typed<Nouns extends unknown[]>(
    lines: string | readonly string[],
    toParams: (actor: Entity, ...nouns: Nouns) => Input,
  ): Command<Params, Input, Added, Key>;
  /** Says that it fails only for reasons that the actor can tell already, so their list of actions can go by it. */
  evident(): Command<Params, Input, Added, Key>;
  /** Gives `legalActions` the params to try, in place of all that the schema allows. `list` may read the world. */
  candidates(list: CandidateList<Input>): Command<Params, Input, Added, Key>;
};

declare module "../rules/module.ts" {
  interface RulesetOptions {
    /** Each becomes the given of the function named by its key. */
    readonly commands?: readonly CommandDefinition[];
  }
}

export function command<Params, Input, Key extends string = string>(
  key: Key,
  schema: ZodType<Params, Input>,
): Command<Params, Input, Fragments, Key> {
  if (typeof key !== "string" || key === "" || key.includes(": "))
    throw new LoadError('A command needs a key, without ": " in it.');
  refuseBadSchema(schema, `command "${key}"`);
  return builder(declared({ key, schema, rules: [], typings: [], isEvident: false })) as Command<
    Params,
    Input,
    Fragments,
    Key
  >;
}

function builder(definition: CommandDefinition): CommandDefinition {
  const changed = (changes: Partial<CommandDefinition>): CommandDefinition =>
    builder(declared({ ...definition, ...changes }, definition));
  const adding = (stage: Stage) => (run: StageRule<never, never>) => {
    if (typeof run !== "function") throw new LoadError(`The ${stage} stage of "${definition.key}" needs a function.`);
    return changed({ rules: [...definition.rules, { stage, run }] });
  };
  const built = Object.freeze({
    ...definition,
    ...Object.fromEntries(STAGES.map((stage) => [stage, adding(stage)])),
    typed: (lines: string | readonly string[], toParams: Typed["toParams"]) =>
      changed({ typings: [...definition.typings, { lines: [lines].flat(), toParams }] }),
    evident: () => changed({ isEvident: true }),
    candidates(listCandidates: CandidateList) {
      if (typeof listCandidates !== "function")
        throw new LoadError(`The candidates of "${definition.key}" need a function that lists them.`);
      return changed({ listCandidates });
    },
  });
  return declared(built, definition);
}

/** For a stage, or any rule, to return: a refusal with a code of your own. */
export function domainFail(code: string, message: string): Verdict {
  if (message === undefined) throw new TypeError("domainFail takes a code and a message.");
  return made(new Verdict("REFUSED", message, undefined, null, code));
}

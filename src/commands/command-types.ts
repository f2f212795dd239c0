// The types that tie an engine or a reducer to its game's commands. `Commands` is always a union of them.
import type { ModuleClass, ModuleDefinition } from "../rules/module.ts";
import type { Signatures } from "../rules/signatures.ts";
import type { CommandDefinition } from "./command.ts";

type Listed<Module, Option extends string> = Option extends keyof Module
  ? Extract<Module[Option], readonly unknown[]>[number]
  : never;

/** A class's type does not show its options, and `expand` may add commands. Either could therefore have any. */
type CommandsIn<Module> = Module extends ModuleClass
  ? CommandDefinition
  : "expand" extends keyof Module
    ? CommandDefinition
    : Extract<Listed<Module, "commands">, CommandDefinition> | CommandsIn<Listed<Module, "requires">>;

/** The commands of a list of modules, and of those that they require. */
export type CommandsOf<Modules extends readonly (ModuleClass | ModuleDefinition)[]> = [
  CommandsIn<Modules[number]>,
] extends [never]
  ? CommandDefinition
  : CommandsIn<Modules[number]>;

/** The keys that are known as the program is compiled. */
export type KnownKey<Commands> = Commands extends { readonly key: infer Key extends string }
  ? string extends Key
    ? never
    : Key
  : never;

/** `Key` if it may be a command's, and otherwise those that are, for the error to list. Any `string` may be one. */
export type CheckedKey<Commands extends CommandDefinition, Key> = string extends Key
  ? Key
  : Key extends Commands["key"]
    ? Key
    : Commands["key"];

/** `Name` if it may be that of a function which is not a known command. */
export type DispatchName<Commands extends CommandDefinition, Name> =
  Name extends KnownKey<Commands> ? never : string extends Name | Commands["key"] ? Name : Name & keyof Signatures;

type InputOf<Command> = Command extends CommandDefinition<unknown, infer Input> ? Input : never;
/** Picked, since `object`, the data of a command that returns none, is not a `Record`. */
type DataOf<Command> = Command extends CommandDefinition<infer Data> ? Pick<Data, keyof Data> : never;

type InputFor<Commands, Key> =
  Key extends KnownKey<Commands> ? InputOf<Extract<Commands, { readonly key: Key }>> : unknown;

export type DataFor<Commands, Key> =
  Key extends KnownKey<Commands> ? DataOf<Extract<Commands, { readonly key: Key }>> : Record<string, unknown>;

/** Params that are left out stand for nothing, or for an empty object. */
type MayBeLeftOut<Input> = undefined extends Input ? true : Record<never, never> extends Input ? true : false;

/** The arguments that follow a command's key. */
export type ParamsFor<Commands, Key, Rest extends unknown[] = []> =
  MayBeLeftOut<InputFor<Commands, Key>> extends true
    ? [params?: InputFor<Commands, Key>, ...Partial<Rest>]
    : [params: InputFor<Commands, Key>, ...Partial<Rest>];

/** An object with a command's params in this field. */
export type ParamsIn<Field extends string, Commands, Key> =
  MayBeLeftOut<InputFor<Commands, Key>> extends true
    ? { readonly [_ in Field]?: InputFor<Commands, Key> }
    : { readonly [_ in Field]: InputFor<Commands, Key> };

export type ActionFor<Commands, Key> = Key extends unknown
  ? { readonly type: Key; readonly payload: InputFor<Commands, Key> }
  : never;

/** A command's key with its params, as `legalActions` gives them. */
export type ActionOf<Commands extends CommandDefinition = CommandDefinition> = ActionFor<Commands, Commands["key"]>;

import type { ComponentType } from "../world/definitions.ts";
import type { Entity } from "../world/entity.ts";
import type { Handle } from "./guards.ts";
import type { KindTypes, Phase, TYPES } from "./hooks.ts";
import type { Verdict } from "./verdict.ts";

/**
 * The classes and tables that declare hooks and verbs, each under a key of its own. Merge into it, and rules and calls
 * in every file are checked against them:
 *
 *     declare module "rulewright" {
 *       interface Declarations { pond: Pond }
 *     }
 */
// biome-ignore lint/suspicious/noEmptyInterface: filled by declaration merging
export interface Declarations {}

/** A rule's name has a label, and its type is left alone, since that may depend on the signatures. */
type Unlabelled<Key> = Key extends `${string}: ${string}` ? never : Key;

export type NamesIn<Owner, Sort = unknown> = Owner extends unknown
  ? {
      [Key in Unlabelled<keyof Owner> & keyof Owner]: Owner[Key] extends { readonly isVerb: boolean } & Sort
        ? Key
        : never;
    }[Unlabelled<keyof Owner> & keyof Owner]
  : never;

/** The forms and result of each declaration of a name. */
export type DeclaredIn<Owner, Name> = Owner extends unknown
  ? Name extends keyof Owner
    ? Owner[Name] extends { readonly isVerb: infer IsVerb; readonly [TYPES]?: infer Types }
      ? NonNullable<Types> & { readonly isVerb: IsVerb }
      : never
    : never
  : never;

export type AllDeclarations = Declarations[keyof Declarations];

export type TypeOf<Kind> = Kind extends `${infer Present}?`
  ? TypeOf<Present> | undefined
  : Kind extends `${infer Item}[]`
    ? readonly TypeOf<Item>[]
    : Kind extends keyof KindTypes
      ? KindTypes[Kind]
      : Kind extends `[${string}]`
        ? unknown
        : never;

export type TypesOf<Form> = Extract<
  { [At in keyof Form]: Form[At] extends [unknown, infer Kind] ? TypeOf<Kind> : never },
  unknown[]
>;

type FunctionFor<Declared> = Declared extends { forms: infer Form; result: infer Result; isVerb: false }
  ? (...args: TypesOf<Form>) => TypeOf<Result>
  : never;

type Hooks = {
  [Name in NamesIn<AllDeclarations, { readonly isVerb: false }>]: FunctionFor<DeclaredIn<AllDeclarations, Name>>;
};

/** The signatures of dispatched functions: every declared hook's, and any that is merged in as a method. */
export interface Signatures extends Hooks {}

export type ArgumentsOf<Name> = Name extends keyof Signatures ? Parameters<Signatures[Name]> : unknown[];
export type ResultOf<Name> = Name extends keyof Signatures ? ReturnType<Signatures[Name]> : unknown;

/** A function's name: any string, with the declared ones offered as completions. */
export type FunctionName = keyof Signatures | (string & {});

export type WithoutLabel<Name> = Name extends `${infer Function}: ${string}` ? Function : Name;

type WithLength<Args extends unknown[], Length> = Args extends unknown
  ? Length extends Args["length"]
    ? Args
    : never
  : never;

type Returned<InPhase extends Phase, Result> = InPhase extends "check"
  ? // biome-ignore lint/suspicious/noConfusingVoidType: a check may end without a return
    boolean | Verdict | void
  : InPhase extends "given" | "instead"
    ? Result | Verdict
    : unknown;

/** Compared as a method is, so that a rule may take the narrower types that its guards ensure. */
export type Narrowable<Args extends unknown[], Result> = { rule(...args: Args): Result }["rule"];

type Ensured<Guard> = Guard extends "entity" | ComponentType | Handle
  ? Entity
  : Guard extends "string" | "number" | "integer" | "boolean"
    ? KindTypes[Guard]
    : never;

/** The type that the body of a rule with one guard for each argument must have. */
export type Body<InPhase extends Phase, Name, Guards extends readonly unknown[]> =
  WithoutLabel<Name> extends infer Function extends keyof Signatures
    ? [WithLength<ArgumentsOf<Function>, Guards["length"]>] extends [never]
      ? "a rule with one guard for each declared argument"
      : Narrowable<WithLength<ArgumentsOf<Function>, Guards["length"]>, Returned<InPhase, ResultOf<Function>>>
    : Narrowable<[...{ [At in keyof Guards]: Ensured<Guards[At]> }, ...never[]], Returned<InPhase, unknown>>;
